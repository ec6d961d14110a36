"""Runs one call: validate, ask permission, limit the time, run, redact, record."""

import asyncio
import difflib
import json
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace

import structlog
from pydantic_core import to_jsonable_python

from engine.context import Context, Proposal
from engine.events import ToolFinished, ToolStarted
from engine.evidence import Evidence, record
from engine.messages import ToolCall
from engine.redact import redact
from engine.result import Result, Status, ToolError
from engine.text import clip, one_line
from engine.tool import Arguments, Tool

CALL_LOG = "pulseagent.tool_calls"
PREVIEW_LENGTH = 300

log = structlog.get_logger(CALL_LOG)


@dataclass(frozen=True)
class Executor:
    tools: Callable[[], Iterable[Tool]]  # asked each time, because a tool server can come and go
    timeout: float = 60
    observe: Callable[[Tool | None, Status, float], None] = lambda tool, status, seconds: None  # None: no such tool

    def offered(self, context: Context) -> list[Tool]:
        return [tool for tool in self.tools() if tool.offered(context)]

    def plus(self, *extra: Tool) -> "Executor":
        return replace(self, tools=lambda: [*self.tools(), *extra])

    def only(self, keep: Callable[[Tool], bool]) -> "Executor":
        return replace(self, tools=lambda: filter(keep, self.tools()))

    async def call(self, call: ToolCall, context: Context, *, reason: str = "") -> Evidence:
        """Run a tool that reads, or propose one that changes. A failure is a result, never an exception."""

        async def read_or_propose(tool: Tool, arguments: Arguments, context: Context) -> Result | str:
            if tool.plan is None:
                return await tool.run(arguments, context)
            plan = await tool.plan(arguments, context)
            proposal = Proposal(tool.name, to_jsonable_python(arguments), plan, reason)
            return await context.approver.propose(proposal, context)

        return await self._execute(call, context, read_or_propose)

    async def carry_out(self, proposal: Proposal, context: Context) -> Evidence:
        """Run what a person approved, provided that it is still what they were shown."""

        async def run_as_shown(tool: Tool, arguments: Arguments, context: Context) -> Result | str:
            if tool.plan is None or (await tool.plan(arguments, context)).exactly != proposal.plan.exactly:
                raise ToolError("Not run: it would no longer do what was approved. Propose it again.", "ERR_CHANGED")
            return await tool.run(arguments, context)

        call = ToolCall("approved", proposal.tool, json.dumps(proposal.arguments, ensure_ascii=False))
        return await self._execute(call, context, run_as_shown)

    async def _execute(
        self, call: ToolCall, context: Context, act: Callable[[Tool, Arguments, Context], Awaitable[Result | str]]
    ) -> Evidence:
        started = time.monotonic()
        name, shown = clip(call.name, 64), redact(clip(call.arguments, 4000))
        context.emit(ToolStarted(call.id, name, shown))
        tool, seconds = None, self.timeout
        try:
            tool = self._find(call.name, context)
            seconds = max(0, min(tool.timeout or seconds, context.budget.seconds_left()))
            async with asyncio.timeout(seconds):
                outcome = await act(tool, tool.validate(_parse(call.arguments)), replace(context, call_id=call.id))
            result = outcome if isinstance(outcome, Result) else Result(str(outcome))
        except ToolError as error:
            result = error.as_result()
        except TimeoutError:
            result = Result(f"{name} gave no answer within {seconds:.3g} s. Ask for less.", "error", code="ERR_TIMEOUT")
        except Exception as error:
            log.debug("tool_crashed", tool=name, exc_info=True)
            result = Result(f"{name} failed: {type(error).__name__}: {error}", "error", code="ERR_INTERNAL")

        evidence = await record(context.evidence, name, replace(result, query=result.query or shown))
        elapsed = time.monotonic() - started
        self.observe(tool, evidence.status, elapsed)
        log.info(
            "tool_call",
            tool=name,
            asker=context.asker or "triage",
            session=context.session_id,
            arguments=shown,
            seconds=round(elapsed, 3),
            status=evidence.status,
            code=evidence.code,
            evidence=evidence.id,
            preview=one_line(clip(evidence.text, PREVIEW_LENGTH)),
        )
        context.emit(ToolFinished(call.id, evidence, elapsed))
        return evidence

    def _find(self, name: str, context: Context) -> Tool:
        tools = {tool.name: tool for tool in self.offered(context)}
        if name in tools:
            return tools[name]
        nearest = difflib.get_close_matches(name[:64], tools, n=1)
        hint = f"Did you mean {nearest[0]}?" if nearest else f"There are: {', '.join(tools)}."
        raise ToolError(f"No tool here is named {clip(name, 64)!r}. {hint}", "ERR_UNKNOWN_TOOL")


def _parse(arguments: str) -> Arguments:
    try:
        parsed = json.loads(arguments.strip() or "null")
    except (ValueError, RecursionError) as error:
        raise ToolError(f"The arguments are not valid JSON: {error}.", "ERR_BAD_ARGUMENTS") from None
    if not isinstance(parsed, dict | None):
        raise ToolError("The arguments must be a JSON object.", "ERR_BAD_ARGUMENTS")
    return parsed or {}
