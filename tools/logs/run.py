"""One search: reads every source at once, merges what each gave, and says what went unread."""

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
from engine.result import Result, ToolError
from engine.text import one_line
from tools import workers
from tools.logs.digest import digest, ranked
from tools.logs.excerpt import excerpt
from tools.logs.file import Span
from tools.logs.file_search import FileSearch
from tools.logs.files import LogFiles
from tools.logs.guide import Guide
from tools.logs.outcome import Search
from tools.logs.record import Batch, FilteringSource, LogSource
from tools.logs.tally import MAX_NOTES, Question, Tally, Watch, tally_records
from tools.window import Window

HANDING_IN_SECONDS = 1  # workers stop this long before the limit, or a tenth of it, so that their findings are kept

log = structlog.get_logger()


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
class Run:
    window: Window
    baseline: Window
    context: Context
    seconds: float
    query: str | None  # as it was asked
    pattern: str | None
    service: str | None
    watch: Watch | None
    guide: Callable[[], Guide] | None
    # One thread does all the merging in turn, so nothing needs a lock, even after a time-out.
    thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "log-search"))

    def __post_init__(self) -> None:
        deadline = time.monotonic() + self.seconds - min(HANDING_IN_SECONDS, self.seconds / 10)
        question = Question(_span(self.window), _span(self.baseline), self.pattern, self.service, deadline)
        self.tally = Tally(question, self.watch)

    async def read_all(self, sources: Sequence[LogSource]) -> Search:
        try:
            readings = await asyncio.gather(*map(self._read, sources))
            found: Search = await self._in_thread(self._conclude, readings)
            return found
        finally:
            self.thread.shutdown(wait=False, cancel_futures=True)

    async def _in_thread(self, function: Callable[..., Any], *arguments: object) -> Any:
        return await asyncio.wrap_future(self.thread.submit(function, *arguments))

    async def _read(self, source: LogSource) -> _Reading:
        reading = _Reading(source.name, self.tally.blank())
        try:
            async with asyncio.timeout(self.seconds):
                if isinstance(source, LogFiles):
                    guide = self.guide() if self.guide else None
                    reading.files = FileSearch(source, reading.tally, guide, self._in_thread, self.context.language)
                    await reading.files.run()
                else:  # the window comes first, so that it is the baseline which suffers if time runs out
                    await self._drain(self._batches(source, self.window), reading)
                    reading.reached = "baseline"
                    await self._drain(self._batches(source, self.baseline), reading)
                reading.reached = "end"
        except TimeoutError:
            message = f"not read to the end within {self.seconds:.3g} s; ask for less time or one service"
            reading.error = ToolError(message, "ERR_TIMEOUT")
        except ToolError as error:
            reading.error = error
        except Exception as error:  # one source's fault must not cost the findings of the others
            log.exception("log_source_crashed", source=source.name)
            reading.error = ToolError(f"{type(error).__name__}: {error}", "ERR_INTERNAL")
        return reading

    def _conclude(self, readings: list[_Reading]) -> Search:
        tally, fold, service, query = self.tally, self.tally.fold, self.service, self.query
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
        if self.pattern and isinstance(source, FilteringSource):
            return source.read_matching(self.pattern, window, service=self.service)
        return source.read(window, self.context, service=self.service)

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
                    await self._in_thread(tally.merge, part)
                if tally.ran_out_of_time:
                    raise TimeoutError


def _span(window: Window) -> Span:
    return window.start.timestamp(), window.end.timestamp()
