"""Declares an action as an operator would, and takes it through proposal and approval."""

import yaml
from pydantic import TypeAdapter

from engine.executor import Executor
from engine.scratch import scratch_context
from tests.support import call_tool
from tools.actions.config import Actions
from tools.actions.tools import action_tools

FREE_TEXT = {"value": {"max_length": 200}}


def load(actions):
    return TypeAdapter(Actions).validate_python(yaml.safe_load(actions) if isinstance(actions, str) else actions)


def declare(*, alertmanagers=(), call_mcp=None, **action):
    actions = load({"act": {"description": "Act", "approvers": ["U1"]} | action})
    return action_tools(actions, alertmanagers=alertmanagers, call_mcp=call_mcp)


async def propose(tools, **arguments):
    context = scratch_context()
    evidence = await call_tool(tools, tools[0].name, context, **arguments)
    assert evidence.code == "ERR_NEEDS_APPROVAL", evidence.text
    return context.approver.proposals[0]


async def approve(tools, context=None, **arguments):
    return await Executor(lambda: tools).carry_out(await propose(tools, **arguments), context or scratch_context())


async def refusal(tools, **arguments):
    evidence = await call_tool(tools, "act", **arguments)
    assert evidence.code == "ERR_BAD_ARGUMENTS", evidence.text
    return evidence.text
