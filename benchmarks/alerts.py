"""How soon an alert has its thread and its evidence, and what a storm does to a question.

    python -m benchmarks.alerts

The real process, at Slack's real rates, with an instant model. The storm runs twice: on a bot with no
sources, and on one that diagnoses the live shop meanwhile.
"""

import asyncio
import contextlib
import sqlite3
import statistics
import tempfile
import time
from pathlib import Path

from bot.demo.monitoring import monitor
from bot.demo.scenarios import SCENARIOS
from bot.demo.shop import Shop
from tests.acceptance.process import pulseagent_run
from tests.bot.harness import alert, resolved, webhook
from tests.fakes.model import calls, fake_model, says, tool_names
from tests.fakes.slack import fake_slack
from tests.support import free_port

SINGLE_ALERTS = 5
WEBHOOKS, ALERTS_IN_EACH, SENDERS, SERVICES = 1000, 10, 10, 100
REPORT = {"summary": "Unclear.", "cause": "Unclear.", "confidence": "low", "claims": [], "next_steps": []}


def instant_model(body):
    return calls(("submit_report", REPORT)) if "submit_report" in tool_names(body) else says("Still here.")


async def seconds_until(is_done, since):
    async with asyncio.timeout(600):
        while not is_done():
            await asyncio.sleep(0.005)
    return time.monotonic() - since


async def one_alert(server, slack):
    """Seconds from sending the webhook until Slack shows the head, and the report that names the top suspect."""
    before, firing, sent = len(slack.threads()), alert(service="storefront"), time.monotonic()
    await server.post("/api/alerts", webhook(firing))
    to_head = await seconds_until(lambda: len(slack.threads()) > before, sent)
    head = slack.threads()[-1][0]
    to_evidence = await seconds_until(lambda: "payments" in slack.said_in(head), sent)
    await server.post("/api/alerts", webhook(resolved(firing)))
    await asyncio.sleep(6)  # for the rest of its thread to be posted
    return to_head, to_evidence


async def storm(server, slack, results):
    bodies = iter(
        webhook(*(alert(f"Rule{n}", service=f"service{n % SERVICES}", shard=str(k)) for k in range(ALERTS_IN_EACH)))
        for n in range(WEBHOOKS)
    )
    waits, started, before = [], time.monotonic(), len(slack.threads())

    async def send():
        for body in bodies:
            sent = time.monotonic()
            assert await server.post("/api/alerts", body) == 200
            waits.append(time.monotonic() - sent)

    await asyncio.gather(*(send() for _ in range(SENDERS)))
    acknowledged, asked = time.monotonic() - started, time.monotonic()
    question = await slack.mention("are you there?", channel="#alerts")
    answered = await seconds_until(lambda: "Still here." in slack.said_in(question), asked)
    with contextlib.closing(sqlite3.connect("data/pulseagent.db")) as store:
        while store.execute("SELECT 1 FROM jobs WHERE kind = 'alerts'").fetchone():
            await asyncio.sleep(0.5)
        (stored,) = store.execute("SELECT count(*) FROM alerts WHERE name LIKE 'Rule%'").fetchone()
    median, p99 = statistics.median(waits) * 1000, statistics.quantiles(waits, n=100)[98] * 1000
    results.append(
        f"{WEBHOOKS} webhooks acknowledged in {acknowledged:.1f} s: median {median:.0f} ms, p99 {p99:.0f} ms"
    )
    results.append(f"a mention right after, in the same channel, was answered in {answered:.1f} s")
    results.append(
        f"{stored} of {WEBHOOKS * ALERTS_IN_EACH} alerts in their incidents after {time.monotonic() - started:.0f} s"
    )
    await asyncio.sleep(15)
    results.append(f"{len(slack.threads()) - before - 1} threads, {len(slack.rate_limited)} rate-limited calls")


async def without_sources(results):
    async with (
        fake_slack() as slack,
        fake_model(instant_model) as model,
        pulseagent_run({}, **settings_for(slack, model)) as server,
    ):
        await storm(server, slack, results)


async def with_the_shop(results):
    nowhere = f"http://127.0.0.1:{free_port()}"  # the benchmark sends the webhooks itself, to know when
    async with (
        fake_slack() as slack,
        fake_model(instant_model) as model,
        Shop(Path("shop").absolute()) as shop,
        monitor(shop, Path("watch").absolute(), nowhere) as watch,
    ):
        sources = {"PROMETHEUS_URL": watch.prometheus_url or "", "LOG_FILES": shop.log_glob}
        async with pulseagent_run({"triage": {"flap_within": "1s"}}, **settings_for(slack, model), **sources) as server:
            await watch.warm_up(60)
            await shop.inject(SCENARIOS["errors"])
            await asyncio.sleep(8)
            timings = [await one_alert(server, slack) for _ in range(SINGLE_ALERTS)]
            for name, seconds in zip(("thread", "report"), zip(*timings, strict=True), strict=True):
                median = statistics.median(seconds)
                results.append(f"webhook to {name}: median {median:.2f} s, slowest {max(seconds):.2f} s")
            await storm(server, slack, results)


def settings_for(slack, model):
    return slack.env | {"OPENAI_BASE_URL": model.url, "OPENAI_MODEL": model.name, "PULSE_DATA_DIR": "data"}


if __name__ == "__main__":
    for part in (without_sources, with_the_shop):
        lines = [part.__name__.replace("_", " ").capitalize()]
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), contextlib.redirect_stdout(None):
            asyncio.run(part(lines))
        print("\n  ".join(lines), flush=True)
