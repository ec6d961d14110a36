"""Searches every log source at once, and compares the window with the time before it."""

import asyncio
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
from tools.logs.fold import Fold, Template, excerpt
from tools.logs.record import Batch, FilteringSource, LogSource, Record
from tools.source import usable
from tools.window import Window

DEFAULT_WINDOW = timedelta(minutes=30)
MIN_BASELINE = timedelta(minutes=10)
MAX_BASELINE = timedelta(hours=1)
TIME_LIMIT = 25.0
MAX_NOTES_PER_SOURCE = 20

Observer = Callable[[list[Record]], None]

log = structlog.get_logger()


@dataclass(frozen=True)
class Search:
    result: Result
    failures: list[str]  # a line for each source whose window could not be read to its end
    templates: list[Template]  # of the window's matching records, those that matter most first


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
    run = _Run(window, baseline, context, pattern, service, observe, Fold(matcher(pattern) if pattern else None))
    try:
        readings = await asyncio.gather(*(run.read(source, seconds) for source in sources))
        return await run.in_turn(lambda: run.conclude(readings, query))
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
    reached: Literal["window", "baseline", "end"] = "window"
    error: ToolError | None = None
    notes: dict[str, str] = field(default_factory=dict)  # each with the stage that first gave it
    services: set[str] = field(default_factory=set)
    baseline_services: set[str] = field(default_factory=set)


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

    async def in_turn(self, work: Callable[[], Search]) -> Search:
        return await asyncio.wrap_future(self.thread.submit(work))

    async def read(self, source: LogSource, seconds: float) -> _Reading:
        """The window comes first, so that it is the baseline which suffers if time runs out."""
        reading = _Reading(source.name)
        try:
            async with asyncio.timeout(seconds):
                await self._drain(self._batches(source, self.window), reading, self._take_window)
                reading.reached = "baseline"
                await self._drain(self._batches(source, self.baseline), reading, self._take_baseline)
                reading.reached = "end"
        except TimeoutError:
            message = f"{source.name}: not read to the end within {seconds:.3g} s; ask for less time or one service"
            reading.error = ToolError(message, "ERR_TIMEOUT")
        except ToolError as error:
            reading.error = error
        except Exception as error:  # one source's fault must not cost the findings of the others
            log.exception("log_source_crashed", source=source.name)
            reading.error = ToolError(f"{source.name}: {type(error).__name__}: {error}", "ERR_INTERNAL")
        return reading

    def conclude(self, readings: list[_Reading], query: str | None) -> Search:
        failed = [reading.error for reading in readings if reading.error and reading.reached == "window"]
        failures = [_brief(str(error)) for error in failed]
        asked = " ".join(
            filter(None, [query and f"/{query}/", self.service and f"in {self.service}", str(self.window)])
        )
        if failed and len(failed) == len(readings) and not self.fold.read:
            result = Result(f"No logs could be read. {'; '.join(failures)}", "error", query=asked, code=failed[0].code)
            return Search(result, failures, [])

        unsure = {name for reading in readings if reading.reached != "end" for name in reading.services}
        compared = {name for reading in readings for name in reading.baseline_services} - unsure
        self.fold.compare(compared)
        notes = [f"NOT CHECKED: {failure}" for failure in failures]
        for reading in readings:
            notes += (
                _brief(f"{stage}{reading.name}: {note.removeprefix(f'{reading.name}: ')}")
                for note, stage in reading.notes.items()
            )
            if reading.error and reading.reached == "baseline":
                notes.append(_brief(f"No baseline: {reading.error}"))
        if compared:
            notes.append(f"NEW and (was N) compare with {self.baseline}.")
        elif self.fold.read:
            notes.append("There are no earlier logs to compare with, so nothing is marked new.")
        if failed:
            self.fold.forget_stopped()

        about = [self.service and f"of {excerpt(self.service, 60)}", query and f"for /{excerpt(query, 80)}/"]
        scope = " ".join([*filter(None, about), f"from {self.window}", *(["(incomplete)"] if failed else [])])
        share = self.baseline.length / max(self.window.length, timedelta(seconds=1))
        result = replace(digest(self.fold, one_line(scope), notes, baseline_share=share), query=asked)
        if failed and result.status == "empty":  # what was not read may hold what was sought
            result = replace(result, status="error", code=failed[0].code)
        return Search(result, failures, ranked(self.fold.templates(), share))

    def _batches(self, source: LogSource, window: Window) -> AsyncGenerator[Batch, None]:
        if self.pattern and isinstance(source, FilteringSource):
            return source.read_matching(self.pattern, window, service=self.service)
        return source.read(window, self.context, service=self.service)

    async def _drain(
        self, batches: AsyncGenerator[Batch, None], reading: _Reading, take: Callable[[list[Record], _Reading], None]
    ) -> None:
        async with aclosing(batches):
            async for batch in batches:
                for note in batch.notes[: MAX_NOTES_PER_SOURCE - len(reading.notes)]:
                    reading.notes.setdefault(note, "Note: " if reading.reached == "window" else "Baseline: ")
                if batch.records:
                    await asyncio.wrap_future(self.thread.submit(take, batch.records, reading))

    def _take_window(self, records: list[Record], reading: _Reading) -> None:
        self.fold.add(records)
        self._note(records, reading.services)

    def _take_baseline(self, records: list[Record], reading: _Reading) -> None:
        # A record with no time, or on the border, has already been counted in the window.
        start, end = self.window.start.timestamp(), self.window.end.timestamp()
        records = [record for record in records if record.time and not start <= record.time <= end]
        self.fold.add_baseline(records)
        self._note(records, reading.baseline_services)

    def _note(self, records: list[Record], services: set[str]) -> None:
        if len(services) < 10_000:
            services.update([record.service for record in records])
        if self.observe and records:
            self.observe(records)


def _brief(note: str) -> str:
    return one_line(excerpt(note, 300))
