"""What the bot tells Prometheus about its own work. HTTP and Slack count their own traffic.

Every label takes its values from the code or the settings, never from a model, an alert or a person.
"""

import asyncio
import time
from collections.abc import Callable, Iterable
from typing import get_args

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

from bot.store.database import StoreError
from bot.store.incidents import Incident
from bot.store.store import Store
from bot.triage.report import Report
from engine.model import ContextOverflow, Model, Reply, Request
from engine.result import Status
from engine.tool import Tool

STORE_SECONDS = 2  # well inside a scrape's 5
UNKNOWN_TOOL = "(unknown)"

_SECONDS = (0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 30, 60, 120, 300, 600)

disable_created_metrics()  # type: ignore[no-untyped-call]  # a second series for each counter, which nothing reads

MODEL_CALLS = Counter("pulseagent_model_calls", "Calls to the model, retries counted as one.", ["model", "outcome"])
MODEL_TOKENS = Counter("pulseagent_model_tokens", "Tokens sent and received.", ["model", "kind"])
MODEL_SECONDS = Histogram("pulseagent_model_call_seconds", "Time to a whole reply.", ["model"], buckets=_SECONDS)
TOOL_CALLS = Counter("pulseagent_tool_calls", "Tool calls.", ["tool", "status"])
TOOL_SECONDS = Counter("pulseagent_tool_seconds", "Time spent in tools.", ["tool"])
TIME_TO_REPORT = Histogram(
    "pulseagent_alert_to_report_seconds",
    "Time from an alert's arrival to its first report.",
    ["written_by"],
    buckets=_SECONDS,
)
QUEUE_DEPTH = Gauge("pulseagent_queue_depth", "Jobs that are due and not yet taken.", ["kind"])
QUEUE_AGE = Gauge("pulseagent_queue_age_seconds", "How long the oldest of them has waited.", ["kind"])
OUTBOX_BACKLOG = Gauge("pulseagent_outbox_backlog", "Messages that Slack does not show yet.")
TASKS = Gauge("pulseagent_tasks", "Tasks on the event loop.")
STORE_UP = Gauge("pulseagent_store_up", "Whether the store answered during this scrape.")

_kinds_seen: set[str] = set()
_readings: dict[Store, asyncio.Task[bool]] = {}


class MeteredModel:
    def __init__(self, model: Model) -> None:
        self._model = model
        for outcome in ("ok", "error", "overflow", "cancelled"):
            MODEL_CALLS.labels(self.name, outcome)
        for kind in ("prompt", "completion"):
            MODEL_TOKENS.labels(self.name, kind)
        MODEL_SECONDS.labels(self.name)

    @property
    def name(self) -> str:
        return self._model.name

    async def prepare(self) -> None:
        await self._model.prepare()

    async def complete(self, request: Request, on_draft: Callable[[str], None] | None = None) -> Reply:
        started, outcome = time.monotonic(), "error"
        try:
            reply = await self._model.complete(request, on_draft)
            outcome = "ok"
        except ContextOverflow:
            outcome = "overflow"
            raise
        except asyncio.CancelledError:
            outcome = "cancelled"
            raise
        finally:
            MODEL_CALLS.labels(self.name, outcome).inc()
        MODEL_SECONDS.labels(self.name).observe(time.monotonic() - started)
        MODEL_TOKENS.labels(self.name, "prompt").inc(reply.prompt_tokens)
        MODEL_TOKENS.labels(self.name, "completion").inc(reply.completion_tokens)
        return reply

    async def close(self) -> None:
        await self._model.close()


def start_at_zero(tools: Iterable[Tool]) -> None:
    """`rate` cannot see the event that a series is born with, and here events are rare."""
    for name in (UNKNOWN_TOOL, *(tool.name for tool in tools)):
        TOOL_SECONDS.labels(name)
        for status in get_args(Status):
            TOOL_CALLS.labels(name, status)
    for written_by in ("evidence", "model"):
        TIME_TO_REPORT.labels(written_by)


def count_tool_call(tool: Tool | None, status: Status, seconds: float) -> None:
    name = tool.name if tool else UNKNOWN_TOOL
    TOOL_CALLS.labels(name, status).inc()
    TOOL_SECONDS.labels(name).inc(seconds)


def count_report(incident: Incident, report: Report) -> None:
    if incident.round == 1 and incident.kind in ("alert", "flood"):
        TIME_TO_REPORT.labels(report.written_by).observe(max(0, time.time() - incident.opened_at))


async def refresh(store: Store) -> None:
    """Read the gauges from the store. If it fails or is slow they become unknown, and the scrape goes on."""
    TASKS.set(len(asyncio.all_tasks()))
    if store not in _readings:  # scrapes share one reading, so that they never use up the store's connections
        _readings[store] = asyncio.create_task(_read(store))
        _readings[store].add_done_callback(lambda _: _readings.pop(store))
    done, _ = await asyncio.wait([_readings[store]], timeout=STORE_SECONDS)
    STORE_UP.set(answered := any(reading.result() for reading in done))
    if not answered:
        QUEUE_DEPTH.clear()
        QUEUE_AGE.clear()
        OUTBOX_BACKLOG.set(float("nan"))


async def _read(store: Store) -> bool:
    try:
        waiting, unsent = {each.kind: each for each in await store.jobs.backlog()}, await store.outbox.backlog()
    except StoreError:
        return False
    _kinds_seen.update(waiting)
    for kind in _kinds_seen:
        backlog = waiting.get(kind)
        QUEUE_DEPTH.labels(kind).set(backlog.jobs if backlog else 0)
        QUEUE_AGE.labels(kind).set(max(0, time.time() - backlog.oldest_due_at) if backlog else 0)
    OUTBOX_BACKLOG.set(unsent)
    return True
