"""Input past each limit gets a clear refusal from the real process, under a cap on its memory."""

import asyncio
import json
import resource
import sys

import aiohttp
import pytest

from bot.incidents.webhook import MAX_ALERTS, MAX_LABELS
from tests.acceptance.process import pulseagent_run
from tests.bot.harness import alert, webhook
from tests.fakes.slack import fake_slack
from tests.support import eventually

MEMORY_CAP = 1_000_000_000  # of private memory, each thread's stack included
ENDLESS_BYTES = 4 * MEMORY_CAP


async def endless(opening=b""):
    yield opening
    for _ in range(ENDLESS_BYTES // 2**20):
        yield b"a" * 2**20
        await asyncio.sleep(0)


def encoded(value):
    return json.dumps(value).encode()


def cases():
    upload = b'--x\r\nContent-Disposition: form-data; name="file"; filename="big.log"\r\n\r\n'
    many_labels = {f"label{number}": "x" for number in range(MAX_LABELS)}
    yield "/api/alerts", endless(), "5 MB"
    yield "/api/alerts", b"[" * 4_000_000, "not JSON"
    yield "/api/alerts", encoded(webhook(*[alert()] * (MAX_ALERTS + 1))), f"at most {MAX_ALERTS}"
    yield "/api/alerts", encoded(webhook(alert(**many_labels))), f"at most {MAX_LABELS}"
    yield "/api/changes", endless(), "larger"
    yield "/chat", endless(), "larger"
    yield "/chat", b'{"message":' + b"[" * 50_000, "JSON"
    yield "/api/upload", endless(upload), "50 MB"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can cap another process")
async def test_each_is_refused_and_the_bot_goes_on():
    async with fake_slack() as slack, pulseagent_run(**slack.env) as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        for path, body, why in cases():
            kind = "multipart/form-data; boundary=x" if path == "/api/upload" else "application/json"
            async with aiohttp.request(
                "POST", server.url + path, data=body, headers={"Content-Type": kind}
            ) as response:
                assert response.status in (400, 413), path
                assert why in (await response.json())["error"]

        question = await slack.mention("read this", files={"big.log": bytes(60_000_000)})
        await eventually(lambda: "50 MB" in slack.said_in(question))

        largest = [alert("Down", job="node", instance=f"host{number}:9100") for number in range(MAX_ALERTS)]
        assert await server.post("/api/alerts", webhook(*largest)) == 200
        await eventually(lambda: slack.threads() and f"{MAX_ALERTS} alerts firing" in slack.threads()[0][0].shown, 60)
        assert "Traceback" not in server.log.read_text()
