"""Writes the pages beside this script from the code: `uv run python docs/reference/generate.py`."""

import asyncio
import inspect
import json
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import typer.main
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from bot.cli import app
from bot.commands.pulse import USAGE
from bot.commands.thread import IN_ENGLISH
from bot.settings import Settings
from bot.settings.config_file import ConfigFile
from bot.terminal.chat import COMMANDS, OWN_USAGE
from bot.toolbox.toolbox import open_toolbox
from bot.web.routes import ROUTES, guard_of
from engine.text import one_line
from engine.tool import Tool
from tools.registry import TYPES, VARIABLES
from tools.source import SourceConfig

NOTICE = "<!-- Written by generate.py from the code. Change the code, and run that. -->"
NOWHERE = "http://127.0.0.1:9"  # tools are only listed, so nothing connects to it

# One source of each kind that brings tools, with every built-in action turned on.
EVERYTHING = {
    "sources": {
        "metrics": {"type": "prometheus", "url": NOWHERE},
        "alerts": {"type": "alertmanager", "url": NOWHERE},
        "database": {"type": "mysql", "url": "mysql://127.0.0.1:9/shop"},
        "cluster": {
            "type": "kubernetes",
            "actions": {name: {"approvers": "web"} for name in ("restart", "scale", "rollback")},
        },
    }
}

WORDS = {
    "look again": "Diagnoses the incident anew, with the data up to now",
    "resume": "Ends a pause, as `/pulse resume` does",
    "help": "Lists these words",
    "reset": "Forgets the conversation so far.",
    "context": "Shows the conversation's size, persona and model.",
    "stop": "Stops the answer or investigation under way.",
    "postmortem": "In an incident's thread, drafts one from the timeline.",
    "split": "In an incident's thread, and followed by an alert, service or node: gives it a thread of its own.",
}


def pages() -> dict[str, str]:
    makers = {"settings": settings_page, "commands": commands_page, "tools": tools_page, "routes": routes_page}
    return {f"{name}.md": "\n\n".join([NOTICE, *make()]) + "\n" for name, make in makers.items()}


def settings_page() -> Iterator[str]:
    yield "# Settings"
    yield "## Variables"
    yield "The environment wins over `.env` in the current folder. An empty value counts as not set."
    variables = {name.upper(): field for name, field in Settings.model_fields.items() if name != "config"}
    yield fields_table("Variable", variables)
    yield "Each of these is shorthand for one entry under `sources:`, named after its type."
    rows = [(f"`{each.name}`", f"`{name}`", each.description) for name, each in VARIABLES.items()]
    yield table(("Variable", "Type", "Meaning"), rows)
    yield "## The config file"
    yield (
        "`${NAME}` and `${NAME:-default}` are filled in from the variables, and `$${NAME}` is left as `${NAME}`. "
        "A block named `x-…` is ignored, and can hold YAML anchors. Put a channel's `#` in quotes. "
        "A length of time is written as `90s`, `10m`, `4h` or `1d`. "
        "[pulseagent.example.yaml](../../deploy/pulseagent.example.yaml) shows every block."
    )
    yield from block_sections(ConfigFile, "")


def block_sections(block: type[BaseModel], path: str) -> Iterator[str]:
    fields = {field.alias or name: field for name, field in block.model_fields.items()}
    if path.endswith("sources.NAME"):
        yield f"### `{path}` of type {choices(get_args(fields.pop('type').annotation))}"
    elif path:
        yield f"### `{path}`"
    if path and block.__doc__:
        yield one_line(block.__doc__)
    yield fields_table("Key", fields)
    for key, field in fields.items():
        for suffix, inner in blocks_in(field.annotation):
            yield from block_sections(inner, f"{path}.{key}{suffix}".lstrip("."))


def blocks_in(annotation: Any, suffix: str = "") -> Iterator[tuple[str, type[BaseModel]]]:
    if annotation is SourceConfig:
        yield from ((suffix, config) for config in dict.fromkeys(each.config for each in TYPES.values()))
    elif get_origin(annotation) is None and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield suffix, annotation
    for inner in get_args(annotation):
        yield from blocks_in(inner, suffix + {dict: ".NAME", list: "[]"}.get(get_origin(annotation), ""))


def fields_table(heading: str, fields: dict[str, FieldInfo]) -> str:
    rows = [
        (f"`{name}`", default_of(field), f"{field.description} {bounds_of(field)}") for name, field in fields.items()
    ]
    return table((heading, "Default", "Meaning"), rows)


def default_of(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    if field.default_factory or field.default in (None, "", [], {}):
        return ""
    if isinstance(field.default, timedelta):
        seconds = int(field.default.total_seconds())
        return next(
            f"`{seconds // size}{unit}`" for unit, size in (("h", 3600), ("m", 60), ("s", 1)) if not seconds % size
        )
    return f"`{field.default if isinstance(field.default, str) else json.dumps(field.default)}`"


def bounds_of(field: FieldInfo) -> str:
    if get_origin(field.annotation) is Literal:
        unnamed = [choice for choice in get_args(field.annotation) if f"`{choice}`" not in str(field.description)]
        return f"One of {choices(get_args(field.annotation))}." if unnamed else ""
    words = {"ge": "at least", "gt": "above", "le": "at most"}
    bounds = [
        f"{word} {getattr(rule, key):,}" for rule in field.metadata for key, word in words.items() if hasattr(rule, key)
    ]
    return f"{', '.join(bounds).capitalize()}." if bounds else ""


def commands_page() -> Iterator[str]:
    yield "# Commands"
    yield "## `pulseagent …`"
    yield "Exit status: 0 done, 1 failed, 2 wrong usage or settings, 130 stopped by Ctrl-C."
    yield table(("Command", "Does", "Arguments and options"), command_rows(typer.main.get_command(app)))
    yield "`--json` prints one JSON value, and all else on standard error. `pulseagent --version` prints the version."
    yield "## `/pulse …` in Slack, and `/…` in `pulseagent chat`"
    rows = [
        (*usage("en").split(": ", 1), "chat" if word in OWN_USAGE else "both" if word in COMMANDS else "Slack")
        for word, usage in (USAGE | OWN_USAGE).items()
    ]
    yield table(("Command", "Does", "Where"), rows)
    yield "## Words in a thread"
    yield "A message that holds nothing else is a command, in a Slack thread, on the page and in the terminal."
    yield table(("Word", "In Chinese", "Does"), [(f"`{en}`", f"`{zh}`", WORDS[en]) for zh, en in IN_ENGLISH.items()])


def command_rows(group: Any, prefix: str = "") -> Iterator[tuple[str, ...]]:
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from command_rows(command, f"{name} ")
            continue
        spelt = {each: spelling(each) for each in command.params}
        usage = " ".join([prefix + name, *(word if each.required else f"[{word}]" for each, word in spelt.items())])
        notes = [f"`{word}`: {each.help}" for each, word in spelt.items() if word != "--json"]
        yield f"`{usage}`", command.help, "<br>".join(notes)


def spelling(parameter: Any) -> str:
    flag = parameter.opts[0] if parameter.param_type_name == "option" else None
    return " ".join(filter(None, (flag, parameter.metavar)))


def tools_page() -> Iterator[str]:
    yield "# Tools"
    yield (
        "Each built-in tool, as the model is told of it. A tool is offered only when its source is set, and also takes "
        "`source` where there are several. `pulseagent tools` lists yours, with your [actions](../actions.md), "
        "[MCP tools](../mcp.md) and [plugins](../plugins.md), and `pulseagent call TOOL ARGS_JSON` runs one. "
        "In [triage](../triage.md) the model also has `submit_report`, to hand in its report."
    )
    for tool in asyncio.run(built_in_tools()):
        yield f"## `{tool.name}`"
        yield one_line(tool.description) + (" **Runs only once a person approves.**" if tool.changes else "")
        required = tool.schema.get("required", ())
        rows = [
            (
                f"`{name}`",
                kind_of(each),
                "required" if name in required else default_in(each),
                each.get("description", ""),
            )
            for name, each in tool.schema["properties"].items()
        ]
        if rows:
            yield table(("Argument", "Type", "Default", "Notes"), rows)


async def built_in_tools() -> list[Tool]:
    with tempfile.TemporaryDirectory() as folder:
        given = {"pulse_data_dir": folder, "openai_base_url": NOWHERE, "config": EVERYTHING}
        async with open_toolbox(Settings.model_validate(given)) as toolbox:
            return list(toolbox.executor.tools())


def kind_of(schema: dict[str, Any]) -> str:
    if "enum" in schema:
        return choices(schema["enum"])
    kind = schema.get("type") or " or ".join(map(kind_of, schema.get("anyOf", ()))) or "object"
    return f"{kind}, at most {schema['maximum']:g}" if "maximum" in schema else kind


def default_in(schema: dict[str, Any]) -> str:
    return f"`{json.dumps(schema['default'])}`" if "default" in schema else ""


def routes_page() -> Iterator[str]:
    yield "# HTTP routes"
    yield (
        "A token goes in `Authorization: Bearer …`. On loopback, a token that is not set is not asked for. "
        "Routes under `/ui/` are the page's own and change with it, so they are not listed."
    )
    rows = [
        (f"`{route.method} {route.path}`", inspect.getdoc(route.handler), inspect.getdoc(guard_of(route.handler)))
        for route in ROUTES
        if not route.path.startswith("/ui/")
    ]
    yield table(("Route", "Does", "Needs"), rows)


def choices(values: Iterable[object]) -> str:
    return ", ".join(f"`{value}`" for value in values)


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [
        [one_line(str(cell)).replace("|", "\\|") for cell in row] for row in (heading, ["---"] * len(heading), *rows)
    ]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


if __name__ == "__main__":
    for name, text in pages().items():
        Path(__file__).with_name(name).write_text(text, "utf-8")
