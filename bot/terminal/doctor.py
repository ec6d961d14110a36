"""`pulseagent doctor`: tries everything at once, and says how to mend what fails."""

import asyncio
import sys
from collections import Counter
from collections.abc import Awaitable, Iterator
from dataclasses import asdict, replace

from bot.settings import Settings
from bot.slack.check import check_slack
from bot.terminal.checks import check_model, check_notes, check_sign_in, check_store
from bot.terminal.live import Waiting, watching
from bot.terminal.output import console, harmless, print_json, say
from bot.toolbox.toolbox import Toolbox, open_toolbox
from engine.language import Phrase
from engine.redact import redact
from engine.scratch import scratch_context
from engine.text import clip, one_line
from tools.documents.programs import check_programs
from tools.health import Check
from tools.network.tools import check_icmp

CHECKING = Phrase("Trying each connection…", "正在检查各项连接…")
SUMMARY = Phrase(
    "Passed: {ok}. Warnings: {warning}. Failed: {failed}.", "通过 {ok} 项，警告 {warning} 项，失败 {failed} 项。"
)

NO_SLACK = Check("Slack", "warning", "not set", "For Slack, set SLACK_BOT_TOKEN and SLACK_APP_TOKEN.")
NO_SOURCES = Check(
    "sources", "warning", "none is set, so an alert has no evidence", "Set PROMETHEUS_URL, LOKI_URL or LOG_FILES."
)
_COLOURS = {"ok": "green", "warning": "yellow", "failed": "bold red"}


async def run_doctor(settings: Settings, *, as_json: bool) -> int:
    with watching(Waiting(CHECKING(settings.pulse_language))):
        async with open_toolbox(settings) as toolbox:
            trials = (_try(name, trial, settings.max_tool_timeout) for name, trial in _trials(settings, toolbox))
            checks = [_fit_to_show(check) for found in await asyncio.gather(*trials) for check in found]
    checks += [] if settings.config.sources else [NO_SOURCES]
    checks += [] if settings.slack_bot_token else [NO_SLACK]
    states = Counter[str](check.state for check in checks)
    if as_json:
        print_json([asdict(check) for check in checks])
    else:
        (_draw if sys.stdout.isatty() else _print)(checks)
        say("\n" + SUMMARY(settings.pulse_language, **{state: states[state] for state in _COLOURS}))
    return 1 if states["failed"] else 0


def _trials(settings: Settings, toolbox: Toolbox) -> Iterator[tuple[str, Awaitable[list[Check]]]]:
    yield "model", check_model("model", settings.model, with_tool=True)
    if settings.small_model:
        yield "small model", check_model("small model", settings.small_model, with_tool=False)
    yield "Slack", check_slack(settings)
    for source in toolbox.sources.all:
        yield source.name, source.check()
    if settings.config.sources:
        place = scratch_context(channel=frozenset({"terminal"}), language=settings.pulse_language)
        yield "map", toolbox.analyst.diagnoser.check_map(place)
    yield "MCP", toolbox.sources.mcp.check()
    yield "store", check_store(settings)
    yield "notes", check_notes(toolbox.notebook)
    yield "server", check_sign_in(settings)
    yield "ICMP", check_icmp()
    yield "programs", check_programs()


async def _try(name: str, trial: Awaitable[list[Check]], seconds: float) -> list[Check]:
    """One that hangs or crashes must not hide the others."""
    try:
        return await asyncio.wait_for(trial, seconds)
    except TimeoutError:
        remedy = "Check its address, and any firewall or proxy on the way. If it is only slow, raise MAX_TOOL_TIMEOUT."
        return [Check(name, "failed", f"no answer within {seconds:g} s", remedy)]
    except Exception as error:
        remedy = "Check its settings. If they are right, this is a fault in PulseAgent."
        return [Check(name, "failed", f"{type(error).__name__}: {error}", remedy)]


def _fit_to_show(check: Check) -> Check:
    name, detail, remedy = (
        clip(one_line(harmless(redact(text))), 2000) for text in (check.name, check.detail, check.remedy)
    )
    return replace(check, name=name, detail=detail, remedy=remedy)


def _print(checks: list[Check]) -> None:
    for check in checks:
        say(f"{check.state:8}{check.name}: {check.detail}" + (f"\n{'':8}→ {check.remedy}" if check.remedy else ""))


def _draw(checks: list[Check]) -> None:
    from rich.table import Column, Table
    from rich.text import Text

    table = Table.grid(Column(no_wrap=True), Column(style="bold"), Column(overflow="fold"), padding=(0, 2))
    for check in checks:
        remedy = [(f"\n→ {check.remedy}", "cyan")] if check.remedy else []
        table.add_row(Text(check.state, _COLOURS[check.state]), check.name, Text.assemble(check.detail, *remedy))
    console().print(table)
