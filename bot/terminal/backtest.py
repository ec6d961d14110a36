"""`pulseagent backtest`: what triage would have said of the alerts of the last days."""

import asyncio
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from rich import box
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from bot.backtest import summary as words
from bot.backtest.grouping import Thread
from bot.backtest.page import write_page
from bot.backtest.run import Backtest
from bot.backtest.summary import Summary, counted_names, later_look, outcome_of
from bot.incidents.outcome import Outcome
from bot.settings import Settings
from bot.terminal.output import console, harmless, print_json, say
from bot.terminal.workbench import open_workbench
from bot.text.errors import Failure, SettingsError
from bot.text.times import moment
from bot.triage.cards.report import CONFIDENCE
from engine.language import Language, Phrase
from engine.redact import redact
from engine.result import ToolError
from engine.text import one_line
from tools.window import Window, parse_time, stamp

USUAL_WINDOW, MAX_WINDOW = timedelta(days=7), timedelta(days=400)
PROGRESS_SECONDS = 5  # between two lines, where they cannot be redrawn
INTERRUPTED = 130

READING = Phrase("Reading the alerts that Prometheus recorded…", "正在读取 Prometheus 记录的告警…")
DIAGNOSING = Phrase("Diagnosing", "正在诊断")
WRITTEN = Phrase("Wrote {path}", "已写入 {path}")
NOT_BEFORE = Phrase("--since: {since} is not before {until}.", "--since：{since} 不早于 {until}。")
TOO_LONG = Phrase("--since: at most {days} days can be read at once.", "--since：一次最多读取 {days} 天。")
CANNOT_WRITE = Phrase("--html: no file can be written at {path}.", "--html：无法写入文件 {path}。")

_COLOURS: dict[Outcome, str] = {"fault": "", "harmless": "green", "unsure": "yellow"}


async def run_backtest(
    settings: Settings, *, since: str | None, until: str | None, limit: int, html: Path | None, as_json: bool
) -> int:
    language = settings.pulse_language
    window = _window(since, until, language)
    if html and not await asyncio.to_thread(_can_write, html):  # now, and not after minutes of work
        raise SettingsError(CANNOT_WRITE(language, path=html))
    without_cache = settings.model_copy(update={"pulse_embedding_dir": None})
    async with open_workbench(without_cache, asker=None, starter_notes=False) as (toolbox, context):
        backtest = Backtest(toolbox.analyst, context, settings, window)
        try:
            await toolbox.ready()
            with _progress(language) as progress:
                await backtest.run(limit, progress)
        except asyncio.CancelledError:  # Ctrl-C
            if task := asyncio.current_task():
                task.uncancel()
    summary = backtest.summary
    if as_json:
        print_json(summary.as_json())
    elif summary.threads:
        _show(summary)
    for warning in summary.warnings:
        say(warning, stderr=as_json)
    if html:
        try:
            await asyncio.to_thread(write_page, summary, html)
        except OSError as error:
            raise Failure(f"--html: {html}: {error.strerror}") from None
        say(WRITTEN(language, path=html), stderr=True)
    return 0 if summary.is_complete else INTERRUPTED


def _window(since: str | None, until: str | None, language: Language) -> Window:
    now = datetime.now(UTC)

    def time_of(flag: str, text: str) -> datetime:
        try:
            return parse_time(text, now)
        except ToolError as error:
            raise SettingsError(f"{flag}: {error}") from None

    end = now if until is None else min(time_of("--until", until), now)
    start = end - USUAL_WINDOW if since is None else time_of("--since", since)
    if start >= end:
        raise SettingsError(NOT_BEFORE(language, since=stamp(start), until=stamp(end)))
    if end - start > MAX_WINDOW:
        raise SettingsError(TOO_LONG(language, days=MAX_WINDOW.days))
    return Window(start, end)


def _can_write(path: Path) -> bool:
    return not path.is_dir() and path.parent.is_dir() and os.access(path if path.exists() else path.parent, os.W_OK)


@contextmanager
def _progress(language: Language) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and a line now and then in a pipe."""
    if sys.stderr.isatty():
        columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
        with Progress(*columns, console=console(stderr=True), transient=True, refresh_per_second=4) as bar:
            task = bar.add_task(READING(language), total=None)
            yield lambda done, total: bar.update(task, description=DIAGNOSING(language), completed=done, total=total)
        return
    due = 0.0

    def tell(done: int, total: int) -> None:
        nonlocal due
        if total and (done == total or time.monotonic() >= due):
            say(f"{DIAGNOSING(language)} {done}/{total}", stderr=True)
            due = time.monotonic() + PROGRESS_SECONDS

    say(READING(language), stderr=True)
    yield tell


def _show(summary: Summary) -> None:
    language = summary.language
    headings = [each(language) for each in (words.WHEN, words.ALERTS, words.FAULT, words.SURE)]
    if sys.stdout.isatty():
        table = Table(box=box.HORIZONTALS, show_lines=True, show_edge=False, border_style="dim", pad_edge=False)
        for heading in headings:
            table.add_column(heading, overflow="fold", no_wrap=heading in (headings[0], headings[-1]))
        for thread in summary.threads:
            cells = (Text(harmless(redact("\n".join(lines)))) for lines in _row(thread, summary))
            table.add_row(*cells, style=_COLOURS[outcome_of(thread.standing)])
        console().print(table)
    else:  # a line to a thread, for `grep` and `cut`
        rows = ([" ".join(lines) for lines in _row(thread, summary)] for thread in summary.threads)
        say("\n".join(redact("\t".join(row)) for row in [headings, *rows]))
    counts = " · ".join(f"{said(language)} {summary.outcomes[each]}" for each, said in words.OUTCOMES.items())
    say(f"\n{words.TOTALS(language, alerts=summary.alerts, threads=len(summary.threads))} · {counts}")
    noise = [
        f"{one_line(rule.name)}: {words.NOISE(language, harmless=rule.harmless, fired=rule.fired)}"
        for rule in summary.noisy_rules
    ]
    for title, lines in ((words.NOISY, noise or [words.NO_NOISE(language)]), (words.UNKNOWN, summary.unknowns)):
        say("\n  ".join([f"\n{title(language)}", *lines]))


def _row(thread: Thread, summary: Summary) -> list[list[str]]:
    language, first = summary.language, thread.opening.look.report
    said = [words.FLOOD(language)] * (thread.kind == "flood") + [one_line(first.summary)]
    sureness = CONFIDENCE[first.confidence](language)
    if later := later_look(thread):
        at = f"{moment(later.as_of):%H:%M:%S}"
        said.append(words.LATER(language, time=at, summary=one_line(later.report.summary)))
        sureness += f" → {CONFIDENCE[later.report.confidence](language)}"
    when = [f"{moment(thread.began):%m-%d %H:%M:%S}", f"({summary.lasted(thread)})"]
    return [when, counted_names(thread), said, [sureness]]
