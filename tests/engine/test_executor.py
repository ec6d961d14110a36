import asyncio
from typing import Annotated, Literal

import pytest
from pydantic import Field

from engine.context import Context
from engine.events import ToolFinished, ToolStarted
from engine.evidence import MAX_TEXT_BYTES
from engine.executor import Executor
from engine.messages import ToolCall
from engine.result import Result, ToolError
from engine.scratch import scratch_context
from engine.tool import tool
from tests.support import call_tool
from tools.evidence import read_evidence


@tool
async def lookup(
    context: Context, host: str, kind: Literal["A", "MX"] = "A", tries: Annotated[int, Field(le=3)] | None = None
) -> str:
    """Look a host up."""
    return f"{context.asker} asked for {kind} of {host}"


@tool
async def misbehave(how: str) -> Result:
    """Go wrong."""
    if how == "hang":
        await asyncio.sleep(60)
    if how == "refuse":
        raise ToolError("The source is down.", "ERR_UNAVAILABLE")
    if how == "leak":
        return Result("password=hunter2222", detail="token=hunter2222", link="http://u:hunter2222@host/")
    if how == "flood":
        return Result("\n".join(f"第 {number} 行" for number in range(20_000)))
    raise KeyError("password=hunter2222")


async def run(name, arguments, context=None, tools=(lookup, misbehave)):
    return await Executor(lambda: tools, timeout=0.2).call(ToolCall("1", name, arguments), context or scratch_context())


def test_the_schema_comes_from_the_signature_and_leaves_the_context_out():
    assert lookup.description == "Look a host up."
    assert lookup.schema == {
        "type": "object",
        "required": ["host"],
        "properties": {
            "host": {"type": "string"},
            "kind": {"type": "string", "enum": ["A", "MX"], "default": "A"},
            "tries": {"type": "integer", "maximum": 3},
        },
    }


def test_a_function_that_cannot_be_a_tool_says_why():
    async def undocumented(): ...

    async def untyped(host):
        """Has a docstring."""

    with pytest.raises(TypeError, match="docstring"):
        tool(undocumented)
    with pytest.raises(TypeError, match="host has no type"):
        tool(untyped)
    with pytest.raises(ValueError, match="needs approvers"):
        tool(changes=True)


async def test_a_call_is_numbered_stored_and_announced():
    events = []
    context = scratch_context(asker="Ada", emit=events.append)
    evidence = await run("lookup", '{"host": "db", "kind": null}', context)
    assert evidence.for_model() == "[E1] Ada asked for A of db"
    assert await context.evidence.get("E1") == evidence
    assert [type(event) for event in events] == [ToolStarted, ToolFinished]


@pytest.mark.parametrize(
    ("name", "arguments", "code", "advice"),
    [
        ("lookup", '{"host": "db"', "ERR_BAD_ARGUMENTS", "not valid JSON"),
        ("lookup", '["db"]', "ERR_BAD_ARGUMENTS", "JSON object"),
        ("lookup", "[" * 100_000, "ERR_BAD_ARGUMENTS", "not valid JSON"),
        ("lookup", "", "ERR_BAD_ARGUMENTS", "host: Field required"),
        ("lookup", '{"host": "db", "tries": 9}', "ERR_BAD_ARGUMENTS", "less than or equal to 3"),
        ("lookup", '{"host": "db", "port": 1}', "ERR_BAD_ARGUMENTS", "takes host, kind, tries"),
        ("look_up", "{}", "ERR_UNKNOWN_TOOL", "Did you mean lookup?"),
        ("misbehave", '{"how": "hang"}', "ERR_TIMEOUT", "within 0.2 s"),
        ("misbehave", '{"how": "refuse"}', "ERR_UNAVAILABLE", "The source is down."),
        ("misbehave", '{"how": "crash"}', "ERR_INTERNAL", "KeyError"),
    ],
    ids=lambda value: value[:24],
)
async def test_a_failure_is_a_result_that_the_model_can_act_on(name, arguments, code, advice):
    evidence = await run(name, arguments)
    assert (evidence.status, evidence.code) == ("error", code)
    assert advice in evidence.text


@pytest.mark.parametrize("how", ["leak", "crash"])
async def test_no_part_of_a_result_keeps_a_secret(how):
    assert "hunter2222" not in repr(await run("misbehave", f'{{"how": "{how}"}}'))


async def test_all_of_a_huge_result_can_be_paged_into():
    context = scratch_context()
    evidence = await run("misbehave", '{"how": "flood"}', context)
    assert len(evidence.text.encode()) <= MAX_TEXT_BYTES

    first = await call_tool([read_evidence], "read_evidence", context, id="e1")
    count = int(first.text.partition("\n")[0].rpartition(" ")[2])
    pages = [await call_tool([read_evidence], "read_evidence", context, id="E1", page=n + 1) for n in range(count)]
    assert "".join(page.text.partition("\n")[2] for page in pages).rstrip() == evidence.detail

    found = await call_tool([read_evidence], "read_evidence", context, id="E1", pattern="1999[89]")
    assert found.text.splitlines()[1:] == ["第 19998 行", "第 19999 行"]
    assert (await call_tool([read_evidence], "read_evidence", context, id="E1", pattern="(a+)+(")).status == "empty"
    assert (await call_tool([read_evidence], "read_evidence", context, id="E999")).code == "ERR_NOT_FOUND"


async def test_a_changing_tool_only_proposes_and_later_runs_as_shown():
    restarted = []

    @tool(changes=True, approvers=("terminal",))
    async def restart(service: str) -> str:
        """Restart a service."""
        restarted.append(service)
        return "Done."

    context, executor = scratch_context(), Executor(lambda: [restart])
    await executor.call(ToolCall("1", "restart", '{"service": "cart"}'), context)
    (proposal,) = context.approver.proposals
    assert (proposal.plan.exactly, restarted) == ("restart(service='cart')", [])

    await executor.carry_out(proposal, context)
    proposal.arguments["service"] = "payments"
    assert (await executor.carry_out(proposal, context)).code == "ERR_CHANGED"
    assert restarted == ["cart"]
