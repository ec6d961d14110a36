"""How much of a source's log is understood, for `pulseagent doctor`."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.language import Phrase
from engine.text import counted
from tools.logs.record import Record

SAMPLE_LINES = 500

REMEDY = Phrase("Describe their layout under the source's `formats`.", "请在该数据源的 `formats` 下描述日志格式。")
UNDERSTOOD = Phrase(
    "of {lines}, {dated}% have a time and {levelled}% state a level",
    "最近 {n:,} 行中，{dated}% 带有时间，{levelled}% 标明了级别",
)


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
        if not self.lines:
            return []
        dated, levelled = (100 * count // self.lines for count in (self.dated, self.levelled))
        return [UNDERSTOOD.both(lines=counted(self.lines, "recent line"), n=self.lines, dated=dated, levelled=levelled)]
