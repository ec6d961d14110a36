"""Turns declared actions into tools."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from engine.context import Context, Plan
from engine.redact import redact
from engine.result import Result, ToolError
from engine.tool import Arguments, Tool, schema_of, validator_of
from tools.actions.command import Command
from tools.actions.config import ActionConfig
from tools.actions.mcp_call import CallMcp, McpCall
from tools.actions.request import Request
from tools.actions.silence import Silence
from tools.actions.step import Step, hide_secrets
from tools.prometheus.alertmanager import Alertmanager

# An action ends itself this long before the executor would, so that it can say "outcome unknown".
MARGIN_SECONDS = 5


def action_tools(
    actions: Mapping[str, ActionConfig], *, alertmanagers: Sequence[Alertmanager], call_mcp: CallMcp
) -> list[Tool]:
    """Raises `ValueError`, with a message for the operator, if a silence has no Alertmanager to go to."""
    tools = []
    for name, action in actions.items():
        prepare: Callable[[Arguments], Step]
        places = [action.open_to]
        if action.command:
            hide_secrets(action.env)
            prepare = partial(Command, action.command, action.env)
        elif action.http:
            hide_secrets(action.http.headers)
            prepare = partial(Request, action.http)
        elif action.mcp:
            prepare = partial(McpCall, action.mcp, call_mcp)
        else:
            alertmanager = _chosen(alertmanagers, name, action.silence.source if action.silence else None)
            places.append(alertmanager.config.open_to)
            prepare = partial(Silence, alertmanager)
        tools.append(_tool(name, action, prepare, places))
    return tools


def _tool(
    name: str, action: ActionConfig, prepare: Callable[[Arguments], Step], places: Sequence[Callable[[Context], bool]]
) -> Tool:
    def shown(arguments: Arguments) -> str:
        written = prepare(arguments).exactly
        exactly = redact(written)
        if exactly == written or not arguments:
            return exactly
        # A mask can cover a value, as in `--secret {name}`, and the approver must still see what was chosen.
        return f"{exactly}\n\nChosen: {', '.join(f'{key} is {value!r}' for key, value in arguments.items())}"

    async def plan(arguments: Arguments, context: Context) -> Plan:
        return Plan(action.description, shown(arguments), action.risk, action.undo, tuple(action.approvers))

    async def run(arguments: Arguments, context: Context) -> Result:
        seconds = min(action.timeout, context.budget.seconds_left() - MARGIN_SECONDS)
        if seconds <= 0:
            raise ToolError("Nothing ran: this run has no time left.", "ERR_TIMEOUT")
        return replace(await prepare(arguments).run(seconds, context), query=shown(arguments))

    return Tool(
        name,
        f"{action.description}\nCalling this only proposes it. It runs if a person approves.",
        schema_of(action.arguments_model),
        validator_of(action.arguments_model),
        run,
        plan,
        timeout=action.timeout + MARGIN_SECONDS,
        offered=lambda context: all(open_to(context) for open_to in places),
    )


def _chosen(alertmanagers: Sequence[Alertmanager], action: str, wanted: str | None) -> Alertmanager:
    found = [each for each in alertmanagers if wanted in (None, each.name)]
    if len(found) == 1:
        return found[0]
    names = ", ".join(each.name for each in alertmanagers)
    advice = (
        f"set silence.source to one of: {names}" if names else "a silence needs an Alertmanager; set ALERTMANAGER_URL"
    )
    raise ValueError(f"actions.{action}: {advice}")
