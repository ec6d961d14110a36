import asyncio
import math
import signal
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from prometheus_client import REGISTRY
from sqlalchemy import func, select, text

from bot.store.payloads import Explain
from bot.store.sessions import Session
from bot.store.store import open_store
from bot.text.cards import Card
from bot.toolbox.metering import MeteredModel
from bot.web.gauges import refresh
from engine.messages import Message, ToolCall
from engine.model import ModelError, Request
from engine.providers import ModelConfig, open_model
from engine.scratch import scratch_context
from tests.bot.harness import alert, running_bot, write_outage
from tests.fakes.model import NAME, calls, fails, fake_model, says, stalls
from tests.servers.postgres import postgres
from tests.support import eventually

QUESTION = Request("Be brief.", [Message("user", "Is it up?")])


def value(name, **labels):
    return REGISTRY.get_sample_value(f"pulseagent_{name}", labels)


def growth(name, **labels):
    """The registry outlives each test, so only what a test adds to it means anything."""
    before = value(name, **labels) or 0
    return lambda: value(name, **labels) - before


@pytest.mark.parametrize(
    ("reply", "outcome", "tokens"),
    [
        (says("It is.", prompt_tokens=700), "ok", 700),
        (fails(401, "Incorrect API key provided."), "error", 0),
        (fails(400, "This model's maximum context length is 8192 tokens."), "overflow", 0),
        (stalls(), "cancelled", 0),
    ],
)
async def test_counts_each_call_to_the_model_by_its_outcome(reply, outcome, tokens):
    called = growth("model_calls_total", model=NAME, outcome=outcome)
    sent = growth("model_tokens_total", model=NAME, kind="prompt")
    async with fake_model([reply]) as provider:
        model = MeteredModel(open_model(ModelConfig(provider.url, None, NAME)))
        asking = asyncio.create_task(model.complete(QUESTION))
        if outcome == "cancelled":
            await eventually(lambda: provider.requests)
            asking.cancel()
        with suppress(ModelError, asyncio.CancelledError):
            await asking
        await model.close()
    assert (called(), sent()) == (1, tokens)


async def test_an_invented_tool_does_not_become_a_label():
    unknown = growth("tool_calls_total", tool="(unknown)", status="error")
    refused = growth("tool_calls_total", tool="read_evidence", status="error")
    async with running_bot(work=False) as bot:
        assert value("tool_calls_total", tool="read_evidence", status="empty") is not None
        for name in ("invented_1", "invented_2", "read_evidence"):
            await bot.app.toolbox.executor.call(ToolCall("call-1", name, "{}"), scratch_context())
    assert (unknown(), refused()) == (2, 1)
    assert "invented" not in str([sample.labels for metric in REGISTRY.collect() for sample in metric.samples])


async def test_times_the_first_report_of_each_writer_once():
    reports = [growth("alert_to_report_seconds_count", written_by=writer) for writer in ("evidence", "model")]
    report = {"summary": "Payments is down.", "cause": "Its pool.", "service": "payments", "confidence": "low"}
    report |= {"claims": [{"text": "The alert fired.", "evidence": ["E1"]}], "next_steps": ["Restart it."]}
    write_outage()
    async with running_bot(script=lambda body: calls(("submit_report", report))) as bot:
        firing = alert(service="storefront")
        await bot.post(firing)
        await bot.post(firing)
    assert [count() for count in reports] == [1, 1]


async def test_gauges_follow_the_queue_and_the_outbox():
    async with open_store(f"sqlite:///{Path('store.db').absolute()}") as store:
        await store.jobs.add(Explain(incident=1, round=1, failures=1), delay=-90)
        await store.jobs.add(Explain(incident=1, round=1, failures=1))
        await store.jobs.add(Explain(incident=1, round=1, failures=1), delay=3600)
        await store.sessions.open(Session("thread", "slack", "A thread", "C1"))
        await store.outbox.put("thread", "answer", Card("Hello."))
        await refresh(store)
        assert (value("queue_depth", kind="explain"), value("outbox_backlog"), value("store_up")) == (2, 1, 1)
        assert value("queue_age_seconds", kind="explain") >= 90

        await store.jobs.take(Explain, 10)
        await refresh(store)
        assert value("queue_depth", kind="explain") == value("queue_age_seconds", kind="explain") == 0

        await store.database.write(text("DROP TABLE jobs"))
        await refresh(store)
        assert (value("store_up"), value("queue_depth", kind="explain")) == (0, None)
        assert math.isnan(value("outbox_backlog"))


async def test_scrapes_outlast_a_store_that_hangs_and_do_not_pile_up_on_it():
    with postgres() as url:
        async with open_store(f"{url}/postgres") as store:
            backend = psutil.Process(await store.database.value(select(func.pg_backend_pid())))
            backend.send_signal(signal.SIGSTOP)
            try:
                await asyncio.gather(*(refresh(store) for _ in range(20)))
                assert value("store_up") == 0
                clients = text("SELECT query FROM pg_stat_activity WHERE backend_type = 'client backend'")
                queries = [row["query"] for row in await store.database.read(clients)]
                assert len([each for each in queries if not each.startswith(("LISTEN", "NOTIFY"))]) == 2
            finally:
                backend.send_signal(signal.SIGCONT)

            async def has_recovered():
                await refresh(store)
                return value("store_up")

            await eventually(has_recovered)
