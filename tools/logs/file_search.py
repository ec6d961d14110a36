"""Shares a source's files out among the workers, and spends each limit on the most telling."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from time import monotonic
from typing import Any

from engine.language import Language, Phrase
from engine.result import ToolError
from tools import workers
from tools.logs.file import FoundFile, Piece
from tools.logs.files import LogFiles
from tools.logs.guide import FAR, URGENT, Guide
from tools.logs.naming import ServiceFilter
from tools.logs.record import Level
from tools.logs.tally import Tally, pieces_of, tally_piece

MAX_FILES = 5000
FILES_AT_A_TIME = 40
SEEKING_BYTES = 20_000  # finding a window in a file takes as long as parsing so many
QUIET_SECONDS = 30
STOPPED = 1.5  # the distance at which a service is read if it no longer writes, as after a crash
MAX_NAMED = 5
# With a guide, files beyond these bytes are only skimmed. The nearest may take several times as many.
WHOLE_BYTES, URGENT_SHARE = 50_000_000, 3
# Once both of these are spent as well, only the nearest are read in full, and the far are not begun.
LATE_SECONDS, LATE_BYTES = 2.5, 32_000_000

SKIMMED = Phrase(
    "there is too much to read in full, so only the warnings and errors of {services} were read",
    "日志量过大，无法全部读取，{services} 只读取了警告和错误",
)
UNREAD = Phrase(
    "{count:,} of {total:,} files were not read, or not to the end: those of {services}",
    "{total:,} 个文件中有 {count:,} 个未读取或未读完：属于 {services}",
)
AND_MORE = Phrase("{names} and {count:,} more", "{names} 及另外 {count:,} 个服务")

InThread = Callable[..., Awaitable[Any]]


@dataclass(frozen=True)
class _Turn:
    piece: Piece
    number: int  # 0 for a file's latest piece
    file_bytes: int  # of all its file's pieces


class FileSearch:
    """Results are merged in the order of asking, so which worker ends first changes nothing."""

    def __init__(
        self, source: LogFiles, tally: Tally, guide: Guide | None, in_thread: InThread, language: Language
    ) -> None:
        self._source, self._tally, self._guide, self._in_thread = source, tally, guide, in_thread
        self._language = language
        self._chosen = ServiceFilter(tally.question.service)
        self._began = monotonic()
        self._files: list[FoundFile] = []
        self._stopped: set[str] = set()
        self._pieces_left: dict[str, int] = {}  # by path
        self._waiting: list[_Turn] = []  # the next is last
        self._is_skimmed: dict[str, bool] = {}  # by path
        self._skimmed_services: set[str] = set()
        self._whole_bytes = self._begun_bytes = 0
        self._faults: dict[str, str] = {}  # by path
        self._lost: ToolError | None = None

    async def run(self) -> None:
        """Raises `ToolError` or `TimeoutError`, with what was read in the tally. Either way, `conclude` follows."""
        finding = await self._source.find(self._tally.question.service)
        self._tally.note(*finding.notes)
        self._chosen.meet(*(file.service for file in finding.files))
        files = finding.written_since(min(start for start, _ in self._tally.question.spans))
        await self._locate((await self._in_thread(self._rank_files, files))[:MAX_FILES])
        await self._read()
        if self._lost:
            raise self._lost
        if self._tally.ran_out_of_time and any(self._distance(file.service) < FAR for file in self._unread()):
            raise TimeoutError
        if self._faults and len(self._faults) == len(files):
            raise ToolError(f"{self._source.name}: {next(iter(self._faults.values()))}", "ERR_UNAVAILABLE")

    def conclude(self) -> None:
        """Says what was left out, ahead of the other notes."""
        tally, notes = self._tally, []
        if unread := self._unread():
            tally.unread |= (services := {file.service for file in unread})
            counts = {"count": len(unread), "total": len(self._files)}
            notes.append(UNREAD(self._language, services=self._named(services), **counts))
        if skimmed := tally.skimmed - tally.unread:
            notes.append(SKIMMED(self._language, services=self._named(skimmed)))
        self._chosen.meet(*tally.met)
        tally.notes = [*notes, *tally.notes, *([] if unread else self._chosen.notes())]

    def _unread(self) -> list[FoundFile]:
        return [file for file in self._files if self._pieces_left.get(file.path, 1)]

    def _rank_files(self, files: list[FoundFile]) -> list[FoundFile]:
        last_writes: dict[str, float] = {}
        for file in files:
            last_writes[file.service] = max(file.written, last_writes.get(file.service, 0))
        now = min(self._tally.question.window[1], max(last_writes.values(), default=0))
        self._stopped = {service for service, written in last_writes.items() if written < now - QUIET_SECONDS}
        # Each service's live file comes before any one's copies. Among equals, the small leave time for the most.
        self._files = sorted(
            files, key=lambda file: (self._distance(file.service), file.written < last_writes[file.service], file.size)
        )
        return self._files

    def _distance(self, service: str) -> float:
        if self._guide:
            distance = self._guide.distance(service)
        else:  # any file may hold lines that name the service, but its own come first
            distance = 0 if self._tally.question.service and self._chosen.wants(service) else 2
        return min(distance, STOPPED) if service in self._stopped else distance

    async def _locate(self, files: list[FoundFile]) -> None:
        some = [files[start : start + FILES_AT_A_TIME] for start in range(0, len(files), FILES_AT_A_TIME)]
        size, question, turns = len(files) * SEEKING_BYTES, self._tally.question, asyncio.Semaphore(workers.cores())

        async def locate(files: list[FoundFile]) -> list[list[Piece]]:
            async with turns:  # so that another search need not wait for all of them
                try:
                    return await workers.run(pieces_of, files, question, size=size)
                except workers.WorkerLost as error:
                    self._lost = error
                    return []

        for pieces in (pieces for found in await asyncio.gather(*map(locate, some)) for pieces in found):
            self._pieces_left[pieces[0].file.path], file_bytes = len(pieces), sum(piece.size for piece in pieces)
            self._waiting += [_Turn(piece, number, file_bytes) for number, piece in enumerate(pieces)]
        self._tally.ran_out_of_time |= monotonic() > question.deadline
        self._waiting.reverse()
        await self._in_thread(self._rank_pieces)

    def _rank_pieces(self) -> None:
        """Files take turns, so that a huge one starves no other. If time runs out, it is the baseline that suffers."""
        self._waiting.sort(key=lambda turn: (self._distance(turn.piece.file.service), turn.number), reverse=True)

    async def _read(self) -> None:
        size, ahead = sum(turn.piece.size for turn in self._waiting), 2 * workers.cores()
        running: deque[tuple[Piece, asyncio.Task[Tally]]] = deque()
        try:
            while True:
                while len(running) < ahead and (turn := self._next_turn()):
                    blank = self._tally.blank(self._must_skim(turn))
                    call = workers.run(tally_piece, blank, turn.piece, size=size)
                    running.append((turn.piece, asyncio.create_task(call)))
                if not running:
                    return
                piece, task = running.popleft()
                try:
                    await self._in_thread(self._merge, piece, await task)
                except workers.WorkerLost as error:
                    self._lost = error
        finally:
            for _, task in running:
                task.cancel()
            await asyncio.gather(*(task for _, task in running), return_exceptions=True)

    def _is_late(self, since: float) -> bool:
        return monotonic() - since > LATE_SECONDS and self._begun_bytes > LATE_BYTES

    def _next_turn(self) -> _Turn | None:
        if not self._waiting:
            return None
        if monotonic() > self._tally.question.deadline:
            self._tally.ran_out_of_time = True
            return None
        is_far = self._distance(self._waiting[-1].piece.file.service) >= FAR
        if is_far and self._guide and self._is_late(self._guide.began):
            return None
        self._begun_bytes += self._waiting[-1].piece.size
        return self._waiting.pop()

    def _must_skim(self, turn: _Turn) -> bool:
        file = turn.piece.file
        if self._guide and file.path not in self._is_skimmed:
            is_urgent = self._distance(file.service) < URGENT or file.service in self._stopped
            allowed = URGENT_SHARE * WHOLE_BYTES if is_urgent else 0 if self._is_late(self._began) else WHOLE_BYTES
            fits = self._whole_bytes + turn.file_bytes <= allowed
            self._is_skimmed[file.path] = not fits or file.service in self._skimmed_services
            if self._is_skimmed[file.path]:
                self._skimmed_services.add(file.service)
            else:
                self._whole_bytes += turn.file_bytes
        return self._is_skimmed.get(file.path, False)

    def _merge(self, piece: Piece, part: Tally) -> None:
        self._tally.merge(part)
        self._pieces_left[piece.file.path] -= not part.ran_out_of_time
        if part.fault:
            self._faults[piece.file.path] = part.fault
        if self._guide and self._guide.heed([each for each in part.fold.templates() if each.level >= Level.ERROR]):
            self._rank_pieces()

    def _named(self, services: Iterable[str]) -> str:
        nearest = sorted(services, key=lambda service: (self._distance(service), service))
        names, more = ", ".join(nearest[:MAX_NAMED]), len(nearest) - MAX_NAMED
        return AND_MORE(self._language, names=names, count=more) if more > 0 else names
