"""Rows as they are read, within bounds, and the text that the model gets for them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.result import Result
from engine.text import clip, clip_bytes
from tools.database.passwords import mask

MAX_BYTES = 1_000_000
MAX_VALUE_LENGTH = 100_000  # room for InnoDB's status, which is one value
SHOWN_BYTES = 8000
SHOWN_VALUE_LENGTH = 300
SHOWN_LONE_ROW_BYTES = 16_000


@dataclass
class Table:
    max_rows: int
    columns: Sequence[str] = ()
    rows: list[list[str]] = field(default_factory=list)
    stopped_at: str | None = None  # the limit that ended the reading
    has_cut_values: bool = False
    _size: int = 0

    def add(self, values: Sequence[str | None]) -> bool:
        """Keep a row, or return False if there is no room for it."""
        if len(self.rows) >= self.max_rows or self._size >= MAX_BYTES:
            self.stopped_at = f"{MAX_BYTES // 10**6} MB" if self._size >= MAX_BYTES else f"{self.max_rows} rows"
            return False
        self.has_cut_values |= any(len(value or "") > MAX_VALUE_LENGTH for value in values)
        masked = mask(self.columns, [value and clip(value, MAX_VALUE_LENGTH) for value in values])
        row = ["NULL" if value is None else value for value in masked]
        self._size += sum(len(value.encode()) for value in row)
        self.rows.append(row)
        return True

    def as_result(self, notes: Sequence[str] = ()) -> Result:
        if not self.rows:
            return Result("\n".join([f"No rows. Columns: {', '.join(self.columns)}", *notes]), "empty")
        head = [f"{len(self.rows)} row{'s' * (len(self.rows) > 1)}", *notes]
        if self.stopped_at:
            head[0] += f", and there are more: reading stopped at {self.stopped_at}. Filter or aggregate."
        if self.has_cut_values:
            head.append(f"Values were cut at {MAX_VALUE_LENGTH} characters.")
        whole, shown = self._lone_row() if len(self.rows) == 1 else self._grid()
        if shown == whole:
            return Result("\n".join([*head, whole]))
        rest = "Shortened here; read_evidence has all that was read."
        return Result("\n".join([*head, shown, rest]), detail="\n".join([*head, whole]))

    def _lone_row(self) -> tuple[str, str]:
        """A column to a line, since a lone row tends to be wide (replica status) or long (a plan, a definition)."""
        whole = "\n".join(f"{column}: {value}" for column, value in zip(self.columns, self.rows[0], strict=True))
        return whole, clip_bytes(whole, SHOWN_LONE_ROW_BYTES)

    def _grid(self) -> tuple[str, str]:
        whole = [_line(row, MAX_VALUE_LENGTH * 2) for row in (self.columns, *self.rows)]
        shown: list[str] = []
        room = SHOWN_BYTES
        for row in (self.columns, *self.rows):
            if room <= 0:
                shown.append(f"… and {len(whole) - len(shown)} more rows")
                break
            shown.append(clip_bytes(_line(row, SHOWN_VALUE_LENGTH), SHOWN_BYTES))
            room -= len(shown[-1].encode()) + 1
        return "\n".join(whole), "\n".join(shown)


def _line(values: Sequence[str], length: int) -> str:
    return " | ".join(clip("\\n".join(value.splitlines()), length) for value in values)
