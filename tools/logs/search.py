"""Searches every log source at once, and compares the window with the time before it."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any, Literal

import structlog

from engine.context import Context
from engine.patterns import regex_or_text
from engine.result import Result, ToolError
from engine.text import one_line
from engine.tool import Tool, from_function
from tools import workers
from tools.logs.digest import digest, ranked
from tools.logs.excerpt import excerpt
from tools.logs.file import Span
from tools.logs.file_search import FileSearch, Guide
from tools.logs.files import LogFiles
from tools.logs.fold import Template
from tools.logs.record import Batch, FilteringSource, LogSource
from tools.logs.tally import MAX_NOTES, Question, Tally, Watch, tally_records
from tools.source import usable
from tools.window import Window

DEFAULT_WINDOW = timedelta(minutes=30)
MIN_BASELINE = timedelta(minutes=10)
MAX_BASELINE = timedelta(hours=1)
TIME_LIMIT = 25.0
HANDING_IN_SECONDS = 1  # workers stop this long before the limit, or a tenth of it, so that their findings are kept

log = structlog.get_logger()


@dataclass(frozen=True)
class Search:
    result: Result
    failures: list[str]  # a line for each source whose window could not be read to its end
    templates: list[Template]  # of the window's matching records, those that matter most first
    notes: list[str] = field(default_factory=list)  # what sources left out of the window, such as an unreadable file
    unread: set[str] = field(default_factory=set)  # services of which a limit may have left out even errors
    unreadable: set[str] = field(default_factory=set)  # services with a file that could not be read
    skimmed: set[str] = field(default_factory=set)  # services of which only warnings and errors were read


async def search(
    sources: Sequence[LogSource],
    window: Window,
    context: Context,
    *,
    query: str | None = None,
    service: str | None = None,
    baseline: Window | None = None,
    watch: Watch | None = None,
    guide: Callable[[], Guide] | None = None,
    seconds: float = TIME_LIMIT,
) -> Search:
    """After `seconds` it returns what has been read, and says so.

    By then `watch` holds what its blanks saw. `guide` makes one for each source of files, which is then read in haste.
    """
    query, service = (query or "").strip() or None, (service or "").strip() or None
    if pattern := query and query.replace(" OR ", "|"):
        regex_or_text(pattern)  # which refuses one that is too long
    baseline = baseline or Window(window.start - min(max(window.length, MIN_BASELINE), MAX_BASELINE), window.start)
    seconds = max(0, min(seconds, context.budget.seconds_left() - 1))
    deadline = time.monotonic() + seconds - min(HANDING_IN_SECONDS, seconds / 10)
    question = Question(_span(window), _span(baseline), pattern, service, deadline)
    run = _Run(window, baseline, context, Tally(question, watch), guide)
    try:
        readings = await asyncio.gather(*(run.read(source, seconds) for source in sources))
        found: Search = await run.in_thread(run.conclude, readings, query)
        return found
    finally:
        run.thread.shutdown(wait=False, cancel_futures=True)


def log_tools(sources: Sequence[LogSource], *, seconds: float = TIME_LIMIT) -> list[Tool]:
    """`seconds` should be below the executor's time limit, so that a slow search still gives what it has."""

    async def search_logs(
        context: Context,
        query: str | None = None,
        service: str | None = None,
        start: str | None = None,
        end: str | None = None,
        source: str | None = None,
    ) -> Result:
        """Digest of all logs in a window (default: last 30m), errors and new kinds of line first.
        Start with no query; a query is a case-insensitive regex. start, end: RFC 3339, or an age such as 2h."""
        chosen = [each for each in usable(sources, context) if source in (None, each.name)]
        if not chosen:
            raise ToolError(f"The source {source} may not be used in this channel.", "ERR_FORBIDDEN")
        window = Window.parse(start, end, default=DEFAULT_WINDOW)
        return (await search(chosen, window, context, query=query, service=service, seconds=seconds)).result

    if not sources:
        return []
    names: Any = tuple(source.name for source in sources)
    tool = from_function(search_logs, retype={"source": (Literal[names] | None, None) if len(names) > 1 else None})
    return [replace(tool, offered=lambda context: bool(usable(sources, context)))]


@dataclass
class _Reading:
    """How it went with one source."""

    name: str
    tally: Tally
    files: FileSearch | None = None
    reached: Literal["window", "baseline", "end"] = "window"
    error: ToolError | None = None
    baseline_notes: list[str] = field(default_factory=list)

    def says(self, text: object) -> str:
        return one_line(excerpt(f"{self.name}: {str(text).removeprefix(f'{self.name}: ')}", 300))

    def doubts_about_baseline(self) -> list[str]:
        if self.error and self.reached == "baseline":
            return [self.says(self.error)]
        notes = self.baseline_notes if self.tally.earlier_services else []
        return [self.says(note) for note in notes if note not in self.tally.notes]

    def services_in_doubt(self) -> set[str]:
        """Whose baseline may be incomplete. Of files it is known whose went unread."""
        if self.files:
            return self.tally.unread | self.tally.unreadable
        return set() if self.reached == "end" else self.tally.services


@dataclass
class _Run:
    window: Window
    baseline: Window
    context: Context
    tally: Tally
    guide: Callable[[], Guide] | None
    # One thread does all the merging in turn, so nothing needs a lock, even after a time-out.
    thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "log-search"))

    async def in_thread(self, function: Callable[..., Any], *arguments: object) -> Any:
        return await asyncio.wrap_future(self.thread.submit(function, *arguments))

    async def read(self, source: LogSource, seconds: float) -> _Reading:
        reading = _Reading(source.name, self.tally.blank())
        try:
            async with asyncio.timeout(seconds):
                if isinstance(source, LogFiles):
                    guide = self.guide() if self.guide else None
                    reading.files = FileSearch(source, reading.tally, guide, self.in_thread, self.context.language)
                    await reading.files.run()
                else:  # the window comes first, so that it is the baseline which suffers if time runs out
                    await self._drain(self._batches(source, self.window), reading)
                    reading.reached = "baseline"
                    await self._drain(self._batches(source, self.baseline), reading)
                reading.reached = "end"
        except TimeoutError:
            message = f"not read to the end within {seconds:.3g} s; ask for less time or one service"
            reading.error = ToolError(message, "ERR_TIMEOUT")
        except ToolError as error:
            reading.error = error
        except Exception as error:  # one source's fault must not cost the findings of the others
            log.exception("log_source_crashed", source=source.name)
            reading.error = ToolError(f"{type(error).__name__}: {error}", "ERR_INTERNAL")
        return reading

    def conclude(self, readings: list[_Reading], query: str | None) -> Search:
        tally, fold, service = self.tally, self.tally.fold, self.tally.question.service
        for reading in readings:
            if reading.files:
                reading.files.conclude()
            elif reading.reached == "window":
                reading.tally.unread |= reading.tally.services
            tally.merge(reading.tally)
        failed = [(each, each.error) for each in readings if each.error and each.reached == "window"]
        failures = [reading.says(error) for reading, error in failed]
        said = [(reading, note) for reading in readings for note in reading.tally.notes]
        gaps = [reading.says(note) for reading, note in said if not (reading.error and note in str(reading.error))]
        compared = tally.earlier_services.difference(*(reading.services_in_doubt() for reading in readings))
        fold.compare(compared, tally.skimmed)

        notes = [*(f"NOT CHECKED: {failure}" for failure in failures), *(f"Note: {gap}" for gap in gaps)]
        notes += [f"Baseline: {doubt}" for reading in readings for doubt in reading.doubts_about_baseline()]
        if compared:
            notes.append(f"NEW and (was N) compare with {self.baseline}.")
        elif fold.read:
            notes.append("There are no earlier logs to compare with, so nothing is marked new.")
        about = [service and f"of {excerpt(service, 60)}", query and f"for /{excerpt(query, 80)}/"]
        scope = one_line(" ".join([*filter(None, about), f"from {self.window}"]))
        share = self.baseline.length / max(self.window.length, timedelta(seconds=1))
        whole, missing = not failures and not gaps, tally.unread | tally.unreadable
        shown = scope if whole else f"{scope} (see notes)"
        result = digest(
            fold, shown, notes, baseline_share=share, whole=whole, unread=missing if failures or missing else None
        )
        if failed and len(failed) == len(readings) and not fold.read:
            result = Result(f"No logs could be read. {'; '.join(failures)}")
        if failed and (result.status == "empty" or not fold.read):  # what was not read may hold what was sought
            result = replace(result, status="error", code=failed[0][1].code)
        result = replace(result, query=f"logs {scope}")
        templates = ranked(fold.templates(), share)
        return Search(result, failures, templates, gaps, tally.unread, tally.unreadable, tally.skimmed)

    def _batches(self, source: LogSource, window: Window) -> AsyncGenerator[Batch, None]:
        question = self.tally.question
        if question.pattern and isinstance(source, FilteringSource):
            return source.read_matching(question.pattern, window, service=question.service)
        return source.read(window, self.context, service=question.service)

    async def _drain(self, batches: AsyncGenerator[Batch, None], reading: _Reading) -> None:
        tally, is_baseline = reading.tally, reading.reached == "baseline"
        async with aclosing(batches):
            async for batch in batches:
                if is_baseline:
                    reading.baseline_notes = list(dict.fromkeys(reading.baseline_notes + batch.notes))[:MAX_NOTES]
                else:
                    tally.note(*batch.notes)
                    tally.unread |= batch.unread
                if batch.records:
                    size = sum([len(record.message) for record in batch.records])
                    part = await workers.run(tally_records, tally.blank(), batch.records, is_baseline, size=size)
                    await self.in_thread(tally.merge, part)
                if tally.ran_out_of_time:
                    raise TimeoutError


def _span(window: Window) -> Span:
    return window.start.timestamp(), window.end.timestamp()
