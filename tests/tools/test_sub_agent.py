import asyncio

import pytest

from engine.budget import Budget, Limits
from engine.compaction import Compactor
from engine.events import Draft, ToolStarted
from engine.executor import Executor
from engine.loop import Agent
from engine.messages import Message, ToolCall
from engine.scratch import ScratchTranscript, scratch_context
from engine.tool import tool
from tests.engine.model_support import connected, ping
from tests.fakes.model import calls, fails, says, stalls, tool_names
from tests.support import call_tool
from tools.sub_agent import sub_agent_tool


@tool(changes=True, approvers=("terminal",))
async def restart() -> str:
    """Restart it."""
    return "restarted"


def with_workers(model, *tools, timeout=60):
    """An executor whose workers are handed that same executor, `sub_agent` and all."""
    offered = list(tools)
    executor = Executor(lambda: offered, timeout)
    offered.append(sub_agent_tool(model, executor, Compactor()))
    return executor


async def delegate(model, *tools, context=None, task="Check db"):
    return await call_tool(with_workers(model, *tools).tools(), "sub_agent", context, task=task)


async def test_workers_run_at_once_and_only_findings_come_back():
    both = asyncio.Barrier(2)

    @tool
    async def look(host: str) -> str:
        """Look at a host."""
        await both.wait()
        return f"raw output of {host}"

    def script(body):
        task, last = body["messages"][1]["content"], body["messages"][-1]
        if task == "Compare them":
            both_tasks = calls(("sub_agent", {"task": "db"}), ("sub_agent", {"task": "cache"}))
            return says("Both are fine.") if last["role"] == "tool" else both_tasks
        assert tool_names(body) == ["look"]
        return says(f"{task} is healthy") if last["role"] == "tool" else calls(("look", {"host": task}))

    events = []
    context = scratch_context(transcript=ScratchTranscript([Message("user", "Compare them")]), emit=events.append)
    async with connected(script) as (model, server):
        await Agent(model, with_workers(model, look, restart), "Lead.").run(context)

    seen = str(server.requests[-1])
    assert all(words in seen for words in ("db is healthy", "cache is healthy", "[E1] look", "[E2] look"))
    assert "raw output" not in seen
    assert context.evidence.items["E1"].text.startswith("raw output")
    started = [event for event in events if isinstance(event, ToolStarted)]
    assert {e.parent for e in started if e.tool == "look"} == {e.call_id for e in started if e.tool == "sub_agent"}
    assert all("Both are fine.".startswith(event.text) for event in events if isinstance(event, Draft))


async def test_a_worker_can_neither_change_things_nor_start_workers():
    context = scratch_context()
    async with connected([calls(("restart", {}), ("sub_agent", {"task": "x"})), says("I cannot.")]) as (model, _):
        await delegate(model, ping, restart, context=context)
    assert [item.code for item in context.evidence.items.values()] == ["ERR_UNKNOWN_TOOL", "ERR_UNKNOWN_TOOL", None]
    assert not context.approver.proposals


async def test_a_worker_spends_its_parents_tokens_and_stops_when_they_run_out():
    context = scratch_context(budget=Budget(Limits(tokens=1000)))
    async with connected([calls(("ping", {}), prompt_tokens=1500), says("It answers.")]) as (model, _):
        evidence = await delegate(model, ping, context=context)
    assert "It answers.\n(The worker stopped at its limit on tokens.)" in evidence.text
    assert (context.budget.tokens > 1500, context.budget.steps) == (True, 0)


async def test_a_worker_may_outlast_the_limit_on_one_tool():
    async with connected([says("Slow but sure.", delay=0.1)]) as (model, _):
        executor = with_workers(model, timeout=0.05)
        context = scratch_context()
        evidence = await executor.call(ToolCall("1", "sub_agent", '{"task": "Think"}'), context)
    assert evidence.text == "Slow but sure.\nThe worker gathered no evidence."


async def test_when_the_model_fails_the_evidence_so_far_still_comes_back():
    async with connected([calls(("ping", {})), fails(401)]) as (model, _):
        evidence = await delegate(model, ping)
    assert evidence.code == "ERR_UNAVAILABLE"
    assert "[E1] ping" in evidence.text


async def test_a_worker_that_hangs_ends_before_its_parents_time_does():
    async with connected([stalls()]) as (model, _):
        evidence = await delegate(model, context=scratch_context(budget=Budget(Limits(seconds=1))))
    assert evidence.text.startswith("The worker ran out of time.")


async def test_stopping_the_parent_stops_the_worker():
    began, ended = asyncio.Event(), asyncio.Event()

    @tool
    async def wait() -> str:
        """Wait for ever."""
        began.set()
        try:
            return await asyncio.Future()
        finally:
            ended.set()

    async with connected([calls(("wait", {}))]) as (model, _):
        parent = asyncio.create_task(delegate(model, wait))
        await began.wait()
        parent.cancel()
        with pytest.raises(asyncio.CancelledError):
            await parent
    assert ended.is_set()


async def test_a_blank_task_is_refused():
    async with connected([]) as (model, _):
        assert (await delegate(model, task=" ")).code == "ERR_BAD_ARGUMENTS"
