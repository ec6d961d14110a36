"""Whether memory, tasks and open files stay flat under steady work, and old evidence is pruned.

    python -m benchmarks.soak [MINUTES]

Every ten seconds the real process gets an alert that it triages, an approval, the alert's end, and two questions,
one with an upload. Evidence and uploads are kept for two minutes.
"""

import asyncio
import contextlib
import itertools
import re
import sqlite3
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.acceptance.process import pulseagent_run
from tests.bot.harness import alert, resolved, restart_action, restarts, webhook, write_outage
from tests.fakes.model import calls, fake_model, says, tool_names
from tests.fakes.slack import ALICE, fake_slack
from tests.servers.prometheus import prometheus

ROUND_SECONDS = 10
SAMPLES = 10
REPORT = {
    "summary": "It is payments.",
    "cause": "Its pool.",
    "service": "payments",
    "confidence": "low",
    "next_steps": [],
}


def model(body):
    last = body["messages"][-1]
    if last["role"] != "tool":
        return calls(("search_logs", {}), ("query_prometheus", {"query": "vector(1)", "start": "1h"}))
    claims = [{"text": "payments has errors", "evidence": re.findall(r"\[(E\d+)\] search_logs", str(body))}]
    return (
        calls(("submit_report", REPORT | {"claims": claims})) if "submit_report" in tool_names(body) else says("Seen.")
    )


async def one_round(number, server, slack):
    write_outage()
    firing = alert(f"Rule{number}", service="storefront")
    await server.post("/api/alerts", webhook(firing))
    await slack.mention("what is wrong?")
    await slack.mention("and this?", files={"app.log": f"ERROR round {number} failed\n".encode() * 5000})
    await asyncio.sleep(ROUND_SECONDS * 0.7)
    for card in [message for message in slack.messages[-20:] if "Approve" in message.buttons]:
        await slack.press(card, "Approve", user=ALICE)
    await asyncio.sleep(ROUND_SECONDS * 0.2)
    await server.post("/api/alerts", webhook(resolved(firing)))
    await asyncio.sleep(ROUND_SECONDS * 0.1)


async def sample(server, minute):
    process = psutil.Process(server.process.pid)
    async with server.http.get(f"{server.url}/metrics") as response:
        tasks = float(re.search(r"^pulseagent_tasks (\S+)", await response.text(), re.MULTILINE)[1])
    with contextlib.closing(sqlite3.connect("data/pulseagent.db")) as store:
        rows = [
            store.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in ("evidence", "files", "incidents")
        ]
    figures = (
        minute,
        process.memory_info().rss / 2**20,
        tasks,
        process.num_fds(),
        process.num_threads(),
        *rows,
        len(restarts()),
    )
    print("".join(f"{figure:12.0f}" for figure in figures), flush=True)


async def main(minutes, metrics):
    timing = {"fix_holds_for": "2s", "fix_works_within": "20s", "join_within": "1s", "tokens_per_day": 10**9}
    config = {"actions": {"restart": restart_action(approvers=[ALICE])}, "triage": timing}
    async with fake_slack() as slack, fake_model(model) as fake:
        settings = slack.env | {"OPENAI_BASE_URL": fake.url, "OPENAI_MODEL": fake.name, "PROMETHEUS_URL": metrics}
        settings |= {"LOG_FILES": "logs/*.log", "PULSE_DATA_DIR": "data", "PULSE_RETENTION_DAYS": 2 / 1440}
        async with pulseagent_run(config, PULSE_LOG_LEVEL="warning", **settings) as server:
            headings = "minute MiB tasks open_files threads evidence uploads incidents actions"
            print("".join(f"{heading:>12}" for heading in headings.split()))
            started, rounds = time.monotonic(), itertools.count()
            for share in range(1, SAMPLES + 1):
                while time.monotonic() - started < minutes * 60 * share / SAMPLES:
                    await one_round(next(rounds), server, slack)
                    fake.requests.clear()
                await sample(server, (time.monotonic() - started) / 60)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), prometheus(Path(folder, "metrics")) as url:
        asyncio.run(main(float(sys.argv[1]) if sys.argv[1:] else 30, url))
