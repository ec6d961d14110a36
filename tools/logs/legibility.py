"""How much of a source's log is understood, for `pulseagent doctor`."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.text import counted
from tools.logs.record import Record

SAMPLE_LINES = 500
REMEDY = "Describe their layout under the source's `formats`."


@dataclass
class Legibility:
    """The lines of a stack trace count with their record."""

    lines: int = 0
    dated: int = 0
    levelled: int = 0

    def add(self, records: Iterable[Record]) -> "Legibility":
        for record in records:
            lines = record.message.count("\n") + 1
            self.lines += lines
            self.dated += lines * record.has_own_time
            self.levelled += lines * record.has_stated_level
        return self

    @property
    def is_mostly_undated(self) -> bool:
        return self.dated < self.lines / 2

    def said(self) -> list[str]:
        return [str(self)] if self.lines else []

    def __str__(self) -> str:
        dated, levelled = (100 * count // self.lines for count in (self.dated, self.levelled))
        return f"of {counted(self.lines, 'recent line')}, {dated}% have a time and {levelled}% state a level"
