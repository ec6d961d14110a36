"""What the bot tells Prometheus about its model and its tools.

Every label takes its values from the code or the settings, never from a model, an alert or a person.
"""

import asyncio
import time
from collections.abc import Callable, Iterable
from typing import get_args

from prometheus_client import Counter, Histogram, disable_created_metrics

from engine.language import reworded
from engine.model import ContextOverflow, Model, ModelError, Reply, Request
from engine.result import Status
from engine.tool import Tool

UNKNOWN_TOOL = "(unknown)"

_SECONDS = (0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 30, 60, 120, 300, 600)

disable_created_metrics()  # type: ignore[no-untyped-call]  # a second series for each counter, which nothing reads

MODEL_CALLS = Counter("pulseagent_model_calls", "Calls to the model, retries counted as one.", ["model", "outcome"])
MODEL_TOKENS = Counter("pulseagent_model_tokens", "Tokens sent and received.", ["model", "kind"])
MODEL_SECONDS = Histogram("pulseagent_model_call_seconds", "Time to a whole reply.", ["model"], buckets=_SECONDS)
TOOL_CALLS = Counter("pulseagent_tool_calls", "Tool calls.", ["tool", "status"])
TOOL_SECONDS = Counter("pulseagent_tool_seconds", "Time spent in tools.", ["tool"])


class MeteredModel:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.last_call: tuple[float, str | None] | None = None  # when it ended, and its error if it failed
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
            outcome, self.last_call = "ok", (time.time(), None)
        except ContextOverflow:
            outcome = "overflow"
            raise
        except ModelError as error:
            self.last_call = time.time(), reworded(error, str.strip)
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


def count_tool_call(tool: Tool | None, status: Status, seconds: float) -> None:
    name = tool.name if tool else UNKNOWN_TOOL
    TOOL_CALLS.labels(name, status).inc()
    TOOL_SECONDS.labels(name).inc(seconds)
