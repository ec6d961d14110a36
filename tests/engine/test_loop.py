import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from engine.budget import Budget, Limits
from engine.context import Context
from engine.events import Draft
from engine.executor import Executor
from engine.language import language_of
from engine.loop import Agent, close_run
from engine.messages import Message, ToolCall
from engine.providers import ModelConfig, open_model
from engine.scratch import ScratchTranscript, scratch_context
from engine.tool import tool
from tests.fakes.model import calls, fake_model, says, tool_names
from tests.support import eventually


@tool
async def echo(text: str) -> str:
    """Say it back."""
    return text


@tool
async def wait() -> str:
    """Take for ever."""
    await asyncio.Event().wait()


@asynccontextmanager
async def agent_with(script, *tools):
    async with fake_model(script) as fake, AsyncExitStack() as stack:
        model = open_model(ModelConfig(fake.url, model=fake.name))
        stack.push_async_callback(model.close)
        yield Agent(model, Executor(lambda: [echo, wait, *tools]), "Be brief."), fake
        assert fake.refused == []


def asked(*earlier, **fields):
    return scratch_context(transcript=ScratchTranscript([Message("user", "Why?"), *earlier]), **fields)


async def test_it_calls_tools_and_streams_the_answer():
    events = []
    async with agent_with([calls(("echo", {"text": "disk full"})), says("The disk is full [E1].")]) as (agent, fake):
        outcome = await agent.run(asked(emit=events.append))
    assert (outcome.text, outcome.limit) == ("The disk is full [E1].", None)
    assert fake.requests[1]["messages"][-1]["content"] == "[E1] disk full"
    assert [event.text for event in events if isinstance(event, Draft)][-2:] == ["The disk is", outcome.text]


async def test_calls_of_one_step_run_at_once():
    both = asyncio.Barrier(2)

    @tool
    async def meet(name: str) -> str:
        """Wait for the other."""
        await both.wait()
        return "met"

    context = asked()
    async with agent_with([calls(("meet", {"name": "a"}), ("meet", {"name": "b"})), says("Done.")], meet) as (agent, _):
        await agent.run(context)
    assert [each.text for each in context.evidence.items.values()] == ["met", "met"]


@pytest.mark.parametrize(
    ("limit", "limits", "call"),
    [
        ("steps", Limits(steps=2), lambda number: ("echo", {"text": str(number)})),
        ("tokens", Limits(tokens=10), lambda number: ("echo", {"text": str(number)})),
        ("repeats", Limits(), lambda number: ("echo", '{"text":' + " " * number + '"same"}')),
        ("seconds", Limits(seconds=5), lambda number: ("wait", {})),
    ],
)
async def test_at_a_limit_it_asks_once_more_without_tools(limit, limits, call):
    def script(body):
        return calls(call(len(body["messages"]))) if tool_names(body) else says("So far: nothing.")

    async with agent_with(script) as (agent, fake):
        outcome = await agent.run(asked(budget=Budget(limits)))
    assert (outcome.text, outcome.limit) == ("So far: nothing.", limit)
    assert f"limit on {limit}" in fake.requests[-1]["messages"][-1]["content"]


async def test_a_message_that_arrives_mid_run_joins_the_next_step():
    @tool
    async def interrupt(context: Context) -> str:
        """Let somebody speak."""
        context.transcript.waiting.append(Message("user", "Only in eu-west."))
        return "ok"

    async with agent_with([calls(("interrupt", {})), says("Noted.")], interrupt) as (agent, fake):
        await agent.run(asked())
    assert [each["content"] for each in fake.requests[1]["messages"][-2:]] == ["[E1] ok", "Only in eu-west."]


async def test_a_killed_run_resumes_without_repeating_finished_work():
    first, second = ToolCall("a", "echo", '{"text": "one"}'), ToolCall("b", "echo", '{"text": "two"}')
    context = asked(Message("assistant", calls=(first, second)), Message("tool", "one", call_id="a"))
    async with agent_with([says("Both.")]) as (agent, fake):
        assert (await agent.run(context)).text == "Both."
        assert (await agent.run(context)).text == "Both."
    assert [each.text for each in context.evidence.items.values()] == ["two"]
    assert len(fake.requests) == 1


async def test_a_stopped_run_leaves_a_history_that_providers_accept():
    context = asked()
    async with agent_with([calls(("echo", {"text": "quick"}), ("wait", {})), says("Hello again.")]) as (agent, _):
        run = asyncio.create_task(agent.run(context))
        await eventually(lambda: len(context.transcript.messages) == 3)
        run.cancel()
        await asyncio.wait([run])
        await close_run(context.transcript, "Stopped.")
        await context.transcript.append(Message("user", "Hello?"))
        assert (await agent.run(context)).text == "Hello again."
    assert [each.text for each in context.transcript.messages[2:5]] == [
        "[E1] quick",
        "Not finished. Stopped.",
        "Stopped.",
    ]


async def test_a_secret_that_the_model_writes_is_neither_shown_nor_stored():
    events = []
    context = asked(emit=events.append)
    async with agent_with([says("Use password=hunter2222 now")]) as (agent, _):
        await agent.run(context)
    assert "hunter" not in repr(context.transcript.messages) + "".join(event.text for event in events)


@pytest.mark.parametrize(
    ("text", "default", "language"),
    [
        ("payments 为什么这么慢", "en", "zh"),
        ('what does "连接池已耗尽" mean here', "zh", "en"),
        ("stop", "zh", "zh"),
        ("看下 `connection refused by the upstream peer on port`", "en", "zh"),
    ],
)
def test_the_askers_language(text, default, language):
    assert language_of(text, default) == language
