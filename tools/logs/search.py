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
from engine.patterns import matcher
from engine.result import Result, ToolError
from engine.text import one_line
from engine.tool import Tool, from_function
from tools.logs.digest import digest, ranked
from tools.logs.excerpt import excerpt
from tools.logs.fold import Fold, Template
from tools.logs.record import Batch, FilteringSource, LogSource, Record
from tools.source import usable
from tools.window import Window

DEFAULT_WINDOW = timedelta(minutes=30)
MIN_BASELINE = timedelta(minutes=10)
MAX_BASELINE = timedelta(hours=1)
TIME_LIMIT = 25.0
MAX_NOTES_PER_SOURCE = 20
MAX_SERVICES = 10_000

Observer = Callable[[list[Record]], None]

log = structlog.get_logger()


@dataclass(frozen=True)
class Search:
    result: Result
    failures: list[str]  # a line for each source whose window could not be read to its end
    templates: list[Template]  # of the window's matching records, those that matter most first
    notes: list[str] = field(default_factory=list)  # what sources left out of the window, such as an unreadable file


async def search(
    sources: Sequence[LogSource],
    window: Window,
    context: Context,
    *,
    query: str | None = None,
    service: str | None = None,
    baseline: Window | None = None,
    observe: Observer | None = None,
    seconds: float = TIME_LIMIT,
) -> Search:
    """`observe` is given every batch of the window and the baseline, in a thread, one call at a time.

    After `seconds` it returns what has been read, and says so.
    """
    query, service = (query or "").strip() or None, (service or "").strip() or None
    pattern = query and query.replace(" OR ", "|")
    baseline = baseline or Window(window.start - min(max(window.length, MIN_BASELINE), MAX_BASELINE), window.start)
    seconds = max(0, min(seconds, context.budget.seconds_left() - 1))
    fold = Fold(matcher(pattern) if pattern else None, time.monotonic() + seconds)
    run = _Run(window, baseline, context, pattern, service, observe, fold)
    try:
        readings = await asyncio.gather(*(run.read(source, seconds) for source in sources))
        return await asyncio.wrap_future(run.thread.submit(run.conclude, readings, query))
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
class _Stretch:
    """What one source gave for the window, or for the baseline."""

    services: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)


@dataclass
class _Reading:
    """How it went with one source."""

    name: str
    reached: Literal["window", "baseline", "end"] = "window"
    error: ToolError | None = None
    window: _Stretch = field(default_factory=_Stretch)
    baseline: _Stretch = field(default_factory=_Stretch)

    def says(self, text: object) -> str:
        return one_line(excerpt(f"{self.name}: {str(text).removeprefix(f'{self.name}: ')}", 300))

    def doubts_about_baseline(self) -> list[str]:
        if self.error and self.reached == "baseline":
            return [self.says(self.error)]
        return [
            self.says(note) for note in self.baseline.notes if self.baseline.services and note not in self.window.notes
        ]


@dataclass
class _Run:
    window: Window
    baseline: Window
    context: Context
    pattern: str | None
    service: str | None
    observe: Observer | None
    fold: Fold
    # One thread does all the folding in turn, so nothing needs a lock, even after a time-out.
    thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "log-search"))

    async def read(self, source: LogSource, seconds: float) -> _Reading:
        """The window comes first, so that it is the baseline which suffers if time runs out."""
        reading = _Reading(source.name)
        try:
            async with asyncio.timeout(seconds):
                await self._drain(self._batches(source, self.window), reading.window, self._take_window)
                reading.reached = "baseline"
                await self._drain(self._batches(source, self.baseline), reading.baseline, self._take_baseline)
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
        failed = [(each, each.error) for each in readings if each.error and each.reached == "window"]
        failures = [reading.says(error) for reading, error in failed]
        gaps = [reading.says(note) for reading in readings for note in reading.window.notes]
        unsure = {name for reading in readings if reading.reached != "end" for name in reading.window.services}
        compared = {name for reading in readings for name in reading.baseline.services} - unsure
        self.fold.compare(compared)

        notes = [*(f"NOT CHECKED: {failure}" for failure in failures), *(f"Note: {gap}" for gap in gaps)]
        notes += [f"Baseline: {doubt}" for reading in readings for doubt in reading.doubts_about_baseline()]
        if compared:
            notes.append(f"NEW and (was N) compare with {self.baseline}.")
        elif self.fold.read:
            notes.append("There are no earlier logs to compare with, so nothing is marked new.")
        about = [self.service and f"of {excerpt(self.service, 60)}", query and f"for /{excerpt(query, 80)}/"]
        scope = one_line(" ".join([*filter(None, about), f"from {self.window}"]))
        share = self.baseline.length / max(self.window.length, timedelta(seconds=1))
        whole = not failures and not gaps
        result = digest(self.fold, scope if whole else f"{scope} (see notes)", notes, baseline_share=share, whole=whole)
        if failed and len(failed) == len(readings) and not self.fold.read:
            result = Result(f"No logs could be read. {'; '.join(failures)}")
        if failed and (result.status == "empty" or not self.fold.read):  # what was not read may hold what was sought
            result = replace(result, status="error", code=failed[0][1].code)
        return Search(replace(result, query=f"logs {scope}"), failures, ranked(self.fold.templates(), share), gaps)

    def _batches(self, source: LogSource, window: Window) -> AsyncGenerator[Batch, None]:
        if self.pattern and isinstance(source, FilteringSource):
            return source.read_matching(self.pattern, window, service=self.service)
        return source.read(window, self.context, service=self.service)

    async def _drain(
        self, batches: AsyncGenerator[Batch, None], stretch: _Stretch, take: Callable[[list[Record]], list[Record]]
    ) -> None:
        def take_and_show(batch: Batch) -> None:
            records = take(batch.records)
            if len(stretch.services) < MAX_SERVICES:
                stretch.services.update([record.service for record in records])
            if self.observe and records:
                self.observe(records)

        async with aclosing(batches):
            async for batch in batches:
                stretch.notes = list(dict.fromkeys(stretch.notes + batch.notes))[:MAX_NOTES_PER_SOURCE]
                if batch.records:
                    await asyncio.wrap_future(self.thread.submit(take_and_show, batch))
                if self.fold.ran_out_of_time:
                    raise TimeoutError

    def _take_window(self, records: list[Record]) -> list[Record]:
        self.fold.add(records)
        return records

    def _take_baseline(self, records: list[Record]) -> list[Record]:
        # A record with no time, or on the border, has already been counted in the window.
        start, end = self.window.start.timestamp(), self.window.end.timestamp()
        records = [record for record in records if record.time and not start <= record.time <= end]
        self.fold.add_baseline(records)
        return records
