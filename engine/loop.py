"""The agent: ask the model, run its calls, repeat.

Each message is stored before the next step begins, and a run starts from whatever the transcript holds.
So a run that was killed is resumed by running it again, and a run is stopped by cancelling it.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from engine.budget import Limit
from engine.compaction import Compactor
from engine.context import Context, Summary, Transcript
from engine.events import Draft
from engine.executor import Executor
from engine.messages import Message, ToolCall, open_calls
from engine.model import ContextOverflow, Model, ModelError, Reply, Request
from engine.redact import redact
from engine.tool import Tool

MAX_PARALLEL_CALLS = 8
MAX_SQUEEZES = 2

_LAST_ANSWER = (
    "You have met this run's limit on {limit}, and have no more tools. "
    "Answer now from the evidence so far, and say what you could not check."
)


@dataclass(frozen=True)
class Outcome:
    text: str
    limit: Limit | None = None
    cut_short: bool = False


@dataclass(frozen=True)
class Agent:
    model: Model
    executor: Executor
    system: str
    compactor: Compactor = field(default_factory=Compactor)

    async def run(self, context: Context, *, until: Callable[[], bool] = lambda: False) -> Outcome:
        """Work until the model answers in words, a limit is met, or `until` says that a tool ended the job."""
        history = await context.transcript.load()
        cut_short = False
        while not _is_answered(history):
            if calls := open_calls(history):
                history += await self._run_calls(calls, history[-1].text, context)
            if until():
                return Outcome("")
            history += await context.transcript.admit_waiting()
            if limit := context.budget.limit_met():
                return await self._last_answer(history, limit, context)

            reply = await self._ask(history, self.executor.offered(context), context)
            context.budget.count_step(reply.message.calls)
            await context.transcript.append(reply.message)
            history.append(reply.message)
            cut_short = reply.cut_short
        return Outcome(history[-1].text, cut_short=cut_short)

    async def _ask(self, history: Sequence[Message], tools: Sequence[Tool], context: Context) -> Reply:
        squeeze, summary = 0, None
        while True:
            request = Request(self.system, await self.compactor.view(history, context, squeeze=squeeze), tools)
            try:
                reply = await self.model.complete(request, lambda text: context.emit(Draft(text)))
            except ModelError as error:
                if isinstance(error, ContextOverflow) and (squeeze := squeeze + 1) <= MAX_SQUEEZES:
                    summary = summary or await context.transcript.load_summary() or Summary("", 0)
                    continue
                if summary:  # sending less did not help, so nothing is given up for it
                    await context.transcript.save_summary(summary)
                raise
            else:
                context.budget.spend(reply.prompt_tokens + reply.completion_tokens)
                self.compactor.observe(request, reply.prompt_tokens)
                return replace(reply, message=replace(reply.message, text=redact(reply.message.text)))

    async def _run_calls(self, calls: Sequence[ToolCall], reason: str, context: Context) -> list[Message]:
        results: list[Message] = []
        slots, storing = asyncio.Semaphore(MAX_PARALLEL_CALLS), asyncio.Lock()

        async def run(call: ToolCall) -> None:
            async with slots:
                evidence = await self.executor.call(call, context, reason=reason)
            result = Message("tool", evidence.for_model(), call_id=call.id, evidence_id=evidence.id)
            async with storing:  # the stored order is the order sent, which keeps providers' caches warm
                await context.transcript.append(result)
                results.append(result)

        async with asyncio.TaskGroup() as group:
            for call in calls:
                group.create_task(run(call))
        return results

    async def _last_answer(self, history: Sequence[Message], limit: Limit, context: Context) -> Outcome:
        reply = await self._ask([*history, Message("user", _LAST_ANSWER.format(limit=limit))], [], context)
        await context.transcript.append(Message("assistant", reply.message.text))
        return Outcome(reply.message.text, limit, reply.cut_short)


async def close_run(transcript: Transcript, note: str) -> None:
    """End the history of a run that was stopped or failed, so that the next one does not resume it."""
    history = await transcript.load()
    for call in open_calls(history):
        await transcript.append(Message("tool", f"Not finished. {note}", call_id=call.id))
    if history and not _is_answered(history):
        await transcript.append(Message("assistant", note))


def _is_answered(history: Sequence[Message]) -> bool:
    return bool(history) and history[-1].role == "assistant" and not history[-1].calls
