"""`pulseagent doctor`: tries everything at once, and says how to mend what fails."""

import asyncio
import sys
from collections import Counter
from collections.abc import Awaitable, Iterator
from dataclasses import asdict, replace

from rich.cells import cell_len

from bot.settings import Settings
from bot.slack.check import check_slack
from bot.terminal.checks import (
    MODEL,
    NOTES,
    SERVER,
    SMALL_MODEL,
    STORE,
    check_model,
    check_notes,
    check_sign_in,
    check_store,
)
from bot.terminal.live import Waiting, watching
from bot.terminal.output import console, harmless, print_json, say
from bot.toolbox.toolbox import Toolbox, open_toolbox
from engine.language import Language, Phrase
from engine.redact import redact
from engine.scratch import scratch_context
from engine.text import clip, one_line
from tools.diagnosis.map.placing import MAP
from tools.documents.programs import check_programs
from tools.health import NO_ANSWER, Check
from tools.network.tools import check_icmp

CHECKING = Phrase("Trying each connection…", "正在检查各项连接…")
SUMMARY = Phrase(
    "Passed: {ok}. Warnings: {warning}. Failed: {failed}.", "通过 {ok} 项，警告 {warning} 项，失败 {failed} 项。"
)
STATES = {"ok": Phrase("ok", "通过"), "warning": Phrase("warning", "警告"), "failed": Phrase("failed", "失败")}
PROGRAMS = Phrase("programs", "外部程序")
SOURCES = Phrase("sources", "数据源")
NO_SOURCES = Phrase("none is set, so an alert has no evidence", "未配置，因此告警不会有证据")
SET_SOURCES = Phrase("Set PROMETHEUS_URL, LOKI_URL or LOG_FILES.", "请设置 PROMETHEUS_URL、LOKI_URL 或 LOG_FILES。")
NO_SLACK = Phrase("not set", "未配置")
SET_SLACK = Phrase(
    "For Slack, set SLACK_BOT_TOKEN and SLACK_APP_TOKEN.", "要使用 Slack，请设置 SLACK_BOT_TOKEN 和 SLACK_APP_TOKEN。"
)
IF_SILENT = Phrase(
    "Check its address, and any firewall or proxy on the way. If it is only slow, raise MAX_TOOL_TIMEOUT.",
    "请检查它的地址，以及途中的防火墙或代理。如果只是慢，请调大 MAX_TOOL_TIMEOUT。",
)
IF_CRASHED = Phrase(
    "Check its settings. If they are right, this is a fault in PulseAgent.",
    "请检查它的设置。如果设置无误，这是 PulseAgent 的缺陷。",
)

_COLOURS = {"ok": "green", "warning": "yellow", "failed": "bold red"}
_STATE_COLUMNS = 8


async def run_doctor(settings: Settings, *, as_json: bool) -> int:
    language = settings.pulse_language
    with watching(Waiting(CHECKING(language))):
        async with open_toolbox(settings) as toolbox:
            trials = (attempt(name, trial, settings.max_tool_timeout) for name, trial in _trials(settings, toolbox))
            checks = [check for found in await asyncio.gather(*trials) for check in found]
    if not settings.config.sources:
        checks.append(Check(SOURCES.both(), "warning", NO_SOURCES.both(), SET_SOURCES.both()))
    if not settings.slack_bot_token:
        checks.append(Check("Slack", "warning", NO_SLACK.both(), SET_SLACK.both()))
    states = Counter[str](check.state for check in checks)
    if as_json:  # scripts go by the names, so those stay in English
        print_json([asdict(_fit_to_show(replace(check, name=str(check.name)), language)) for check in checks])
    else:
        show_checks(checks, language)
        say("\n" + SUMMARY(language, **{state: states[state] for state in STATES}))
    return 1 if states["failed"] else 0


def _trials(settings: Settings, toolbox: Toolbox) -> Iterator[tuple[str, Awaitable[list[Check]]]]:
    yield MODEL.both(), check_model(MODEL.both(), settings.model, with_tool=True)
    if settings.small_model:
        yield SMALL_MODEL.both(), check_model(SMALL_MODEL.both(), settings.small_model, with_tool=False)
    yield "Slack", check_slack(settings)
    for source in toolbox.sources.all:
        yield source.name, source.check()
    if settings.config.sources:
        place = scratch_context(channel=frozenset({"terminal"}), language=settings.pulse_language)
        yield MAP.both(), toolbox.analyst.diagnoser.check_map(place)
    yield "MCP", toolbox.sources.mcp.check()
    yield STORE.both(), check_store(settings)
    yield NOTES.both(), check_notes(toolbox.notebook)
    yield SERVER.both(), check_sign_in(settings)
    yield "ICMP", check_icmp()
    yield PROGRAMS.both(), check_programs()


async def attempt(name: str, trial: Awaitable[list[Check]], seconds: float) -> list[Check]:
    """One that hangs or crashes must not hide the others."""
    try:
        return await asyncio.wait_for(trial, seconds)
    except TimeoutError:
        return [Check(name, "failed", NO_ANSWER.both(seconds=seconds), IF_SILENT.both())]
    except Exception as error:
        return [Check(name, "failed", f"{type(error).__name__}: {error}", IF_CRASHED.both())]


def show_checks(checks: list[Check], language: Language) -> None:
    (_draw if sys.stdout.isatty() else _print)([_fit_to_show(check, language) for check in checks], language)


def _fit_to_show(check: Check, language: Language) -> Check:
    said = check.said_in(language)
    name, detail, remedy = (
        clip(one_line(harmless(redact(text))), 2000) for text in (said.name, said.detail, said.remedy)
    )
    return replace(check, name=name, detail=detail, remedy=remedy)


def _print(checks: list[Check], language: Language) -> None:
    for check in checks:
        state = STATES[check.state](language)
        say(f"{state}{' ' * (_STATE_COLUMNS - cell_len(state))}{check.name}: {check.detail}")
        if check.remedy:
            say(f"{'':{_STATE_COLUMNS}}→ {check.remedy}")


def _draw(checks: list[Check], language: Language) -> None:
    from rich.table import Column, Table
    from rich.text import Text

    table = Table.grid(Column(no_wrap=True), Column(style="bold"), Column(overflow="fold"), padding=(0, 2))
    for check in checks:
        state = Text(STATES[check.state](language), _COLOURS[check.state])
        remedy = [(f"\n→ {check.remedy}", "cyan")] if check.remedy else []
        table.add_row(state, check.name, Text.assemble(check.detail, *remedy))
    console().print(table)
