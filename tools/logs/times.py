"""The ways that logs write a time."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from functools import lru_cache
from itertools import repeat
from operator import sub

from tools.logs.zones import ZONE, Zones

MAX_STAMP_LENGTH = 90

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = f"(?i:{'|'.join(_MONTHS)})[a-z]{{0,6}}+"
_OF_DAY = rf"\d\d?:\d\d:\d\d(?:[.,]\d{{1,9}}|:\d{{3}}\b)?+(?:\ [AP]M\b)?+{ZONE}"

# For use in verbose patterns.
STAMP = rf"""(?:
    \d{{4}}[-/.年]\d\d?[-/.月]\d\d?(?:[Tt_\ 日,]\ ?|-){_OF_DAY}
  | (?:[A-Z][a-z]{{2,8}}+,?\ )?(?:
        \d\d?[-/\ ]{_MONTH}[-/\ ]\d{{4}},?[:\ ]{_OF_DAY}
      | {_MONTH}\ \ ?\d\d?,?\ (?:\d{{4}},?\ (?:[@]\ |at\ )?)?{_OF_DAY}(?:\ 20\d\d\b)? )
  | (?:\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?,?\ |20\d{{6}}[T\ -]|\d{{6}}\ \ ?)?{_OF_DAY}
  | 20\d{{6}}T\d{{6}}(?:\.\d{{1,9}})?{ZONE}
  | 1\d{{9}}(?:\d{{3}}|\.\d{{1,9}})?\b
)"""

_PARTS = re.compile(
    r"(?P<date>.*?)(?: -| @| at)?[-Tt_:, 日]+(?P<hour>\d\d?):(?P<minute>\d\d):00(?: ?(?P<half>[APap])[Mm]\b)?"
    r"(?: ?(?P<zone>\S.*?))??(?: (?P<year>\d{4}))?"
)
_WEEKDAY = r"(?:[a-z]{3,9},? )?"
_DATES = [
    re.compile(pattern)
    for pattern in (
        r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)",
        _WEEKDAY + r"(?P<day>\d\d?)[-/ ](?P<month>[a-z]{3})[a-z]*[-/ ](?P<year>\d{4})",
        _WEEKDAY + r"(?P<month>[a-z]{3})[a-z]* +(?P<day>\d\d?),?(?: (?P<year>\d{4}))?",
        r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",
        r"(?P<year>\d{4}|\d\d)?(?P<month>\d\d)-?(?P<day>\d\d)",  # klog, glog, MySQL 5, Android
    )
]
_IN_ANY_ORDER = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d\d|\d{4})")
_SECONDS = re.compile(r":\d\d:([0-6]\d(?:[.,]\d+|:\d{3}\b)?+)(?!:)")
_EPOCH = re.compile(r"(?:/Date\()?(\d{9,19}(?:\.\d+)?(?:e\+?\d\d?)?)(?:(?:[+-]\d{4})?\)/)?")  # also as .NET wraps it
_A_WEEK = 604_800  # too short for clocks to change and change back
_LATEST = 4_102_444_800  # the year 2100


class Clock:
    """Reads times as Unix seconds. One with no zone is in `zone`; one with no year is the last before `written`."""

    def __init__(self, zone: tzinfo | None = None, written: float | None = None, day_first: bool | None = None) -> None:
        self._zone = zone
        self.zones = Zones(zone)
        self.met_unclear_date = False
        self.day_first = day_first
        self._horizon = (written or time.time()) + timedelta(days=2).total_seconds()
        self._last_minute = ""
        self._minute_began: float | None = None
        self._minute = lru_cache(maxsize=16)(self._read_minute)

    def read(self, stamp: str) -> float | None:
        """None if it is no time, or does not tell the day."""
        if (mark := stamp[4:5]) in ("-", "/") or stamp[8:9] == "T":
            try:
                moment = datetime.fromisoformat(stamp.replace("/", "-") if mark == "/" else stamp)
                if moment.tzinfo:
                    return moment.timestamp() if 1970 < moment.year < 2100 else None
                if stamp[:16] != self._last_minute:  # looking up the zone is the dear part
                    self._last_minute, self._minute_began = (
                        stamp[:16],
                        self._seconds(moment.replace(second=0, microsecond=0)),
                    )
                return self._minute_began and self._minute_began + moment.second + moment.microsecond / 1e6
            except (ValueError, OverflowError):
                pass
        if len(stamp) > MAX_STAMP_LENGTH:
            return None
        if found := _SECONDS.search(stamp):  # the slow way, so it is done once for each minute
            minute = self._minute(stamp[: found.start(1)] + "00" + stamp[found.end() :].partition(" m=")[0])
            return minute and minute + float(found[1].replace(",", ".").replace(":", "."))
        return from_epoch(float(epoch[1])) if (epoch := _EPOCH.fullmatch(stamp)) else None

    def read_all(self, stamps: list[str]) -> Sequence[float | None]:
        """As `read`, for many times that are written alike."""
        with suppress(ValueError, OverflowError):
            if times := self._read_all_by_the_first(stamps):
                return times
        known = {stamp: self.read(stamp) for stamp in dict.fromkeys(stamps)}
        return list(map(known.__getitem__, stamps))

    def _read_all_by_the_first(self, stamps: list[str]) -> list[float] | None:
        """ISO's times, each by its distance from the first. None if the zone's clocks may have changed between."""
        if (mark := stamps[0][4:5]) not in ("-", "/") or (first := self.read(stamps[0])) is None:
            return None
        spelt = stamps if mark == "-" else "\n".join(stamps).replace("/", "-").split("\n")
        epoch = datetime.fromisoformat(spelt[0]).replace(microsecond=0) - timedelta(seconds=int(first))
        times = list(map(timedelta.total_seconds, map(sub, map(datetime.fromisoformat, spelt), repeat(epoch))))
        earliest, latest = min(times), max(times)
        agree = all(self.read(stamps[times.index(each)]) == each for each in (earliest, latest))
        return times if agree and latest - earliest < _A_WEEK else None

    def read_as(self, stamp: str, layout: str) -> float | None:
        """By a layout of `strptime`."""
        has_year = "%y" in layout.lower()
        for year in self._recent_years():
            try:
                spelt = (stamp, layout) if has_year else (f"{year} {stamp}", f"%Y {layout}")
                seconds = self._seconds(datetime.strptime(*spelt))  # noqa: DTZ007 (the zone is given next)
            except (ValueError, OverflowError):
                continue
            if has_year or (seconds and seconds <= self._horizon):
                return seconds
        return None

    def _seconds(self, moment: datetime) -> float | None:
        return moment.replace(tzinfo=moment.tzinfo or self._zone).timestamp() if 1970 < moment.year < 2100 else None

    def _recent_years(self) -> tuple[int, int]:
        this_year = time.gmtime(self._horizon).tm_year
        return this_year, this_year - 1

    def _read_minute(self, stamp: str) -> float | None:
        parts = _PARTS.fullmatch(stamp)
        if not parts or not (date := self._date(parts["date"].lower())):
            return None
        hour = int(parts["hour"]) % 12 + 12 * (parts["half"] in "Pp") if parts["half"] else int(parts["hour"])
        named_year, month, day = date[0] or int(parts["year"] or 0), *date[1:]
        for year in [named_year] if named_year else self._recent_years():
            try:
                moment = datetime(year + 2000 * (year < 100), month, day, hour, int(parts["minute"]))  # noqa: DTZ001
                seconds = self._seconds(self.zones.place(moment, parts["zone"] or ""))
            except (ValueError, OverflowError):
                continue
            if named_year or (seconds and seconds <= self._horizon):
                return seconds
        return None

    def _date(self, text: str) -> tuple[int, int, int] | None:
        """Year, month and day. The year is 0 where there is none."""
        if date := next(filter(None, (form.fullmatch(text) for form in _DATES)), None):
            if date["month"].isdigit() or date["month"] in _MONTHS:
                month = int(date["month"]) if date["month"].isdigit() else _MONTHS.index(date["month"]) + 1
                return int(date["year"] or 0), month, int(date["day"])
        elif numbers := _IN_ANY_ORDER.fullmatch(text):
            first, second, last = map(int, numbers.groups())
            # As Spark writes it. Of two numbers that may be the year, it is the later one that is not yet to come.
            this_year = self._recent_years()[0] % 100
            if last < 100 and first <= this_year and second <= 12 and not first < last <= this_year:
                return first, second, last
            if max(first, second) > 12:
                self.day_first = first > 12
            if self.day_first is not None or first == second:
                return (last, second, first) if self.day_first else (last, first, second)
            self.met_unclear_date = True
        return None


def from_epoch(number: float) -> float | None:
    """Seconds, or milli-, micro- or nanoseconds: only one of them gives a date in this age."""
    for per_second in (1, 10**3, 10**6, 10**9):
        if 10**8 * per_second < number < _LATEST * per_second:
            return number / per_second
    return None
