"""A pattern for the lines that are read just as a given one is, but for their time, numbers and ids.

It knows no format. It changes each number and id of the line in turn, and sees whether the parser minds.
"""

import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta, timezone
from typing import NamedTuple

from cachetools import LRUCache, cached

from tools.logs.levels import BY_NAME, FAILURE_WORDS
from tools.logs.parse import record_begun_by
from tools.logs.record import Level
from tools.logs.template import template_of
from tools.logs.times import STAMP, Clock

MAX_LINE_LENGTH = 2000
MAX_SLOTS = 60
MAX_REMEMBERED = 2000
VARYING = b"0123456789abcdef"
SHORT_NUMBER = 9  # digits. A longer one may be a time

_SLOT = re.compile(
    rf"""(?P<escape>\\u[0-9a-f]{{4}})
      | (?:(?<![0-9A-Za-z])|(?<=0x)) (?=[a-f]*+[0-9])
        (?P<id>[0-9a-f]{{8}}(?:-[0-9a-f]{{4}}){{3}}-[0-9a-f]{{12}} | (?=[0-9]*+[a-f])[0-9a-f]{{6,}}+) (?![0-9A-Za-z])
      | (?=[0-9A-Z])(?P<stamp>{STAMP})
      | (?P<number>[0-9]++)""",
    re.VERBOSE | re.ASCII,
)
_IN_A_STAMP = re.compile(r"(?P<fraction>(?<=:\d\d[.,])\d++|(?<=\d{10}\.)\d++)|(?P<digits>\d++)|\D++")
_LAST_OF_THE_SECONDS = re.compile(r"(?:(?<=:\d\d:\d)|(?<=\d{9})|(?<=T\d{5}))\d")
_HEX = re.compile("[0-9a-f]++")
# A count of no errors, a level, an HTTP status, and the longest.
_TELLING_NUMBERS = ("0", "50", "503", "9" * SHORT_NUMBER)
_WORD = re.compile("[A-Za-z]{3,}+")
# Without the letters that vary, `file` and `failed` are one word.
_GRAVE_WORDS = {
    spelt.encode().translate(None, VARYING): spelt
    for word in (*(name for name, level in BY_NAME.items() if level >= Level.WARNING), *FAILURE_WORDS.split("|"))
    for spelt in (word, word.title())
}
_ODD_ZONE = timezone(timedelta(hours=5, minutes=17))  # so that a time without its zone cannot pass for one with it


@dataclass(frozen=True)
class Stencil:
    pattern: re.Pattern[str]  # its groups are the time, and the numbers that matter, such as a status
    time_group: int

    def apply(self, lines: Sequence[str]) -> tuple[list[str], list[tuple[str, ...]]]:
        """Each line's time, empty if the line does not fit, and its numbers that matter if there are any."""
        found = self.pattern.findall("\n".join(lines) + "\n")
        if self.pattern.groups == 1:
            return found, []
        columns = list(zip(*found, strict=True))
        return list(columns.pop(self.time_group)), list(zip(*columns, strict=True))


class _Slot(NamedTuple):
    before: str  # the fixed text since the last slot
    value: str
    kind: str
    pattern: str


class _Reading(NamedTuple):
    time: float | None
    service: str
    level: Level
    template: str
    stream: str


def stencil_of(line: str) -> Stencil | None:
    """None unless the line begins a record, and holds its time in one piece."""
    if len(line) > MAX_LINE_LENGTH:
        return None
    slots, tail = _slots_in(line)
    return _learn(slots, tail) if len(slots) <= MAX_SLOTS else None


def may_be_graver(line: str, clock: Clock) -> bool:
    """Whether it might be a warning or worse with other numbers in it, or other letters from a to f."""
    if len(line) > MAX_LINE_LENGTH:
        return True
    gaps = _SLOT.sub(lambda slot: "\n" if 0 < len(slot["number"] or "") <= SHORT_NUMBER else slot[0], line)
    graver = _WORD.sub(lambda word: _GRAVE_WORDS.get(word[0].encode().translate(None, VARYING), word[0]), line)
    others = {gaps.replace("\n", "50"), gaps.replace("\n", "503"), graver} - {line}
    return any(not (begun := record_begun_by(each, "", clock)) or begun[0].level >= Level.WARNING for each in others)


def _slots_in(line: str) -> tuple[list[_Slot], str]:
    """And the text after the last."""
    slots, end = [], 0
    for found in _SLOT.finditer(line):
        if (kind := str(found.lastgroup)) != "escape":
            slots.append(_Slot(line[end : found.start()], found[0], kind, _pattern_of(kind, found[0])))
            end = found.end()
    return slots, line[end:]


def _filled(slots: list[_Slot], tail: str, changes: dict[int, str]) -> str:
    return "".join([slot.before + changes.get(place, slot.value) for place, slot in enumerate(slots)]) + tail


def _pattern_of(kind: str, value: str) -> str:
    if kind == "id":
        return "(?=[a-f]*+[0-9])" + _HEX.sub(lambda run: f"[0-9a-f]{{{len(run[0])}}}+", value)
    if kind == "stamp":
        return _IN_A_STAMP.sub(_pattern_in_a_stamp, value)
    return f"[0-9]{{1,{SHORT_NUMBER}}}+" if len(value) <= SHORT_NUMBER else f"[0-9]{{{len(value)}}}"


def _pattern_in_a_stamp(part: re.Match[str]) -> str:
    return "[0-9]{1,9}+" if part["fraction"] else "[0-9]" * len(part[0]) if part["digits"] else re.escape(part[0])


def _skeleton(slots: list[_Slot], tail: str) -> tuple[object, ...]:
    return *((slot.before, slot.pattern) for slot in slots), tail


@cached(LRUCache(MAX_REMEMBERED), key=_skeleton, lock=threading.Lock())
def _learn(slots: list[_Slot], tail: str) -> Stencil | None:
    clock = Clock(_ODD_ZONE)

    def read(changes: dict[int, str]) -> _Reading | None:
        if not (begun := record_begun_by(_filled(slots, tail, changes), "", clock)):
            return None
        record, stream = begun
        return _Reading(record.time, record.service, record.level, template_of(record.message), stream)

    def is_the_time(place: int, slot: _Slot) -> bool:
        moved = _moved(slot.value)
        return clock.read(slot.value) == usual.time and read({place: moved}) == usual._replace(time=clock.read(moved))

    if (first := read({})) is None:
        return None
    usual = first
    time = next((place for place, slot in enumerate(slots) if slot.kind == "stamp" and is_the_time(place, slot)), None)
    if time is None:
        return None
    kept = [n for n, slot in enumerate(slots) if n == time or any(read({n: other}) != usual for other in _others(slot))]
    numbers = [n for n, slot in enumerate(slots) if _is_short_number(slot) and n not in kept]
    # The parser reads only so much of a line, so a word may count or not by how long the numbers before it are.
    if any(read(dict.fromkeys(numbers, number)) != usual for number in ("1", "9" * SHORT_NUMBER)):
        return None
    parts = []
    for place, slot in enumerate(slots):
        minds_a_zero = place in numbers and read({place: "012"}) != usual  # as JSON does
        pattern = f"({slot.pattern})" if place in kept else "(?!0[0-9])" * minds_a_zero + slot.pattern
        parts += [re.escape(slot.before), pattern]
    return Stencil(re.compile(f"{''.join(parts)}{re.escape(tail)}\n|.*+\n"), kept.index(time))


def _is_short_number(slot: _Slot) -> bool:
    return slot.kind == "number" and len(slot.value) <= SHORT_NUMBER


def _others(slot: _Slot) -> Sequence[str]:
    if _is_short_number(slot):
        return _TELLING_NUMBERS
    if slot.kind == "stamp":
        return [_moved(slot.value)]
    rest = _HEX.sub(lambda run: "7" * len(run[0]), slot.value[1:])
    return [f"{first}{rest}" for first in ("1a" if slot.kind == "id" else "19")]


def _moved(stamp: str) -> str:
    """A little earlier or later."""
    return _LAST_OF_THE_SECONDS.sub(lambda digit: str(int(digit[0]) ^ 1), stamp, count=1)
