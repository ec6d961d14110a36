"""The real process, while each thing that it depends on fails in each way. A start is slow, so each test tries many."""

import asyncio
import json
import re
import resource
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import pytest

from bot.store.jobs import LEASE_SECONDS
from tests.acceptance.process import pulseagent_run
from tests.bot.harness import alert, webhook
from tests.fakes.loki import FakeLoki
from tests.fakes.model import DROP, calls, chunk, fails, fake_model, says, stalls, streams
from tests.fakes.slack import ALICE, fake_slack
from tests.fakes.wire import wire_to
from tests.servers.postgres import postgres
from tests.servers.prometheus import alertmanager, prometheus
from tests.support import eventually, serving

pytestmark = pytest.mark.timeout(400)

ANSWER = "It is the disk."
SECONDS = 90


def answers_at_once(body):
    return says(ANSWER)


@asynccontextmanager
async def bot_with(script=answers_at_once, config=None, **variables):
    async with fake_slack(speed=30, retry_delays=[0, *[2] * 40]) as slack, fake_model(script) as model:
        variables |= slack.env | {"OPENAI_BASE_URL": model.url, "OPENAI_MODEL": model.name}
        async with pulseagent_run(config, **variables) as server:
            yield slack, server
        assert "Traceback" not in server.log.read_text()


async def ask(slack, text, name):
    """In a channel of its own, since Slack's rates are by channel."""
    return await slack.mention(text, channel=slack.add_channel(name))


async def hears(slack, question, words):
    return await eventually(lambda: words in slack.said_in(question) and slack.said_in(question), SECONDS)


async def is_answered_once(slack, question):
    await eventually(lambda: ANSWER in [reply.shown for reply in slack.replies(question)], SECONDS)
    assert len(slack.replies(question)) == 1


async def fire(server, name):
    return await server.post("/api/alerts", webhook(alert(name, service=name)))


def heads(slack, name):
    return [thread[0] for thread in slack.threads() if name in thread[0].shown]


async def test_slack_in_trouble_delays_messages_and_doubles_none():
    async with bot_with() as (slack, server):
        troubles = [(how, after) for how in (500, "drop", "hang", "nonsense") for after in (False, True)]
        questions = []
        for number, (how, after) in enumerate([*troubles, (429, False)]):
            channel = slack.add_channel(f"team{number}")
            slack.fail("chat.postMessage", how, after=after, when=lambda body, to=channel: body["channel"] == to)
            questions.append(await slack.mention("why?", channel=channel))
        for question in questions:
            await hears(slack, question, ANSWER)

        slack.down = True
        await slack.cut_sockets()
        questions.append(await slack.mention("are you there?"))
        assert await fire(server, "DiskFull") == 200
        await eventually(lambda: "slack_not_connected" in server.log.read_text())
        assert not await server.is_ready()
        slack.mend()
        await eventually(lambda: heads(slack, "DiskFull"), SECONDS)

        await hears(slack, questions[-1], ANSWER)
        await eventually(lambda: has_sent_all(server), SECONDS)
        for question in questions:
            await is_answered_once(slack, question)
        assert len(heads(slack, "DiskFull")) == 1


async def has_sent_all(server):
    async with server.http.get(f"{server.url}/metrics") as response:
        return "pulseagent_outbox_backlog 0.0" in await response.text()


async def test_a_model_in_trouble_is_said_so_and_the_answer_follows_in_the_same_message():
    passing = {
        "down": (fails(503), "provider is failing"),
        "limited": (fails(429, "Slow down.", {"Retry-After": "1"}), "limiting requests"),
        "cut": (streams(chunk(content="It is"), DROP), "I could not answer"),
        "nonsense": (streams("{]"), "broken JSON"),
    }
    lasting = {
        "hung": (stalls(), "within the limit of 10 s"),
        "endless": (says("On and on. " * 500, delay=0.5), "within the limit of 10 s"),
        "locked": (fails(401, "Incorrect API key."), "Check OPENAI_API_KEY"),
    }
    troubles = passing | lasting

    def script(body):
        name = re.search(r"(?i)trouble_([a-z]+)", str(body["messages"]))[1]
        return troubles[name][0] if name in troubles else says(ANSWER)

    async with bot_with(script, {"limits": {"time": "10s"}}) as (slack, server):
        await is_answered_once(slack, await slack.mention("trouble_none"))  # the first call also imports the client
        questions = {name: await ask(slack, f"trouble_{name}", name) for name in troubles}
        assert await fire(server, "Trouble_hung") == 200
        for name in passing:
            assert troubles[name][1] in await hears(slack, questions[name], "I will keep trying")
            del troubles[name]
        for name, (_, words) in lasting.items():
            assert "keep trying" not in await hears(slack, questions[name], words)
        for name in passing:
            await is_answered_once(slack, questions[name])
        await hears(slack, heads(slack, "Trouble_hung")[0], "the model failed")


@asynccontextmanager
async def sources_on_wires(folder):
    """Real servers, but for Loki. Yields the config, and each one's wire."""
    async with AsyncExitStack() as stack:
        urls = {
            "prometheus": stack.enter_context(prometheus(folder / "prometheus")),
            "alertmanager": stack.enter_context(alertmanager(folder / "alertmanager")),
            "loki": await stack.enter_async_context(serving(FakeLoki().app)),
            "postgres": stack.enter_context(postgres()) + "/postgres",
        }
        wires = {kind: await stack.enter_async_context(wire_to(url)) for kind, url in urls.items()}
        yield {"sources": {kind: {"type": kind, "url": wire.url, "timeout": 4} for kind, wire in wires.items()}}, wires


def looks_at_every_source(body):
    """Says only how each call went."""
    if results := [each["content"] for each in body["messages"] if each["role"] == "tool"]:
        return says(json.dumps(sorted(re.match(r"\[E\d+\]( ERR_\w+)?", each)[1] or " ok" for each in results)))
    reads = ("query_prometheus", {"query": "vector(1)"}), ("query_database", {"sql": "SELECT 1"})
    return calls(*reads, ("query_prometheus_alerts", {}), ("search_logs", {}))


async def test_sources_in_trouble_are_named_and_used_again_once_they_are_back(tmp_path):
    async with (
        sources_on_wires(tmp_path) as (config, wires),
        bot_with(looks_at_every_source, config) as (slack, server),
    ):
        for how in ("down", "hung", "rate-limited", "nonsense", "slow", None):
            for wire in wires.values():
                wire.fail(how)
            question = await ask(slack, "how are things?", f"sources-{how}")
            if how not in ("slow", None):
                assert await fire(server, f"While_{how}") == 200
                head, *_ = await eventually(lambda: heads(slack, f"While_{how}"), SECONDS)  # noqa: B023
                gaps = (await hears(slack, head, "Not checked")).partition("Not checked")[2]
                assert [kind for kind in ("prometheus", "alertmanager", "loki") if kind not in gaps] == [], how
            results = await hears(slack, question, '"]')
            assert results.count("ERR_") == (0 if how in ("slow", None) else 4), (how, results)
            assert "ERR_INTERNAL" not in results, how


async def test_a_full_disk_is_a_503_and_an_apology_and_work_goes_on_once_there_is_room():
    async with bot_with() as (slack, server):
        assert await fire(server, "Before") == 200
        await eventually(lambda: heads(slack, "Before"), SECONDS)

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        assert [await fire(server, "During") for _ in range(3)] == [503] * 3
        question = await slack.mention("why?")
        (apology,) = await eventually(lambda: slack.private)
        assert "my store is failing" in apology.shown
        assert slack.unacknowledged

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert await fire(server, "After") == 200
        await is_answered_once(slack, question)
        await eventually(lambda: heads(slack, "After"), SECONDS)
        assert [len(heads(slack, name)) for name in ("Before", "During", "After")] == [1, 0, 1]


async def test_a_store_in_trouble_acknowledges_nothing_and_lets_an_action_finish():
    waits = "import os, time\nopen('began', 'a').write('once')\nwhile not os.path.exists('go'): time.sleep(0.1)\n"
    mend = {
        "description": "Mend the database",
        "command": [sys.executable, "-c", waits + "open('ended', 'w'); print('mended')"],
        "approvers": [ALICE],
        "timeout": 300,
        "when": {"alert": "Slow"},
    }
    with postgres() as url:
        async with (
            wire_to(f"{url}/postgres") as store,
            bot_with(config={"actions": {"mend": mend}}, PULSE_STORE_URL=store.url) as (slack, server),
        ):
            store.fail("slow")
            assert await fire(server, "Slow") == 200
            store.mend()
            (card,) = await eventually(lambda: [each for each in slack.messages if "Approve" in each.buttons], SECONDS)
            await slack.press(card, "Approve")
            await eventually(Path("began").exists)

            questions = []
            for how in ("down", "nonsense", "hung"):
                store.mend()
                await eventually(server.is_ready)
                store.fail(how)
                failed_at = time.monotonic()
                questions.append(await ask(slack, "why?", how))
                assert await fire(server, "Lost") == 503, how
                assert not await server.is_ready()
            await asyncio.sleep(failed_at + LEASE_SECONDS + 2 - time.monotonic())  # the action's lease runs out
            Path("go").touch()
            await eventually(Path("ended").exists)
            store.mend()

            await eventually(lambda: "and done" in card.shown and "mended" in card.shown, SECONDS)
            for question in questions:
                await is_answered_once(slack, question)
            assert Path("began").read_text() == "once"
            assert not heads(slack, "Lost")
