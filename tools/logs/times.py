"""The ways that logs write a time."""

import re
import time
from datetime import datetime, timedelta, tzinfo
from functools import lru_cache

MAX_STAMP_LENGTH = 64

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = f"(?i:{'|'.join(_MONTHS)})"
_OF_DAY = r"\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?(?:\ [AP]M\b)?"
_ZONE = r"(?:[Zz]\b|\ ?[+-]\d\d:?\d\d\b(?:\ UTC\b)?|[+-]\d\d\b|\ (?:UTC|GMT)\b)?"

# For use in verbose patterns.
STAMP = rf"""(?:
    \d{{4}}[-/.]\d\d?[-/.]\d\d?[Tt_\ ]\ ?{_OF_DAY}{_ZONE}
  | (?:[A-Z][a-z]{{2}},?\ )?(?:
        \d\d?[-/\ ]{_MONTH}[-/\ ]\d{{4}}[:\ ]{_OF_DAY}{_ZONE}
      | {_MONTH}\ \ ?\d\d?,?\ (?:\d{{4}}\ )?{_OF_DAY}{_ZONE}(?:\ 20\d\d\b)? )
  | (?:\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?,?\ )?{_OF_DAY}{_ZONE}
  | 1\d{{9}}(?:\d{{3}}|\.\d{{1,9}})?\b
)"""

_PARTS = re.compile(
    r"(?P<date>.*?)(?: -)?[t_: ]+(?P<hour>\d\d?):(?P<minute>\d\d):00(?: (?P<half>[ap])m)?"
    r" ?(?P<zone>z|[+-]\d\d(?::?\d\d)?)? ?(?P<utc>utc|gmt)?(?: ?(?P<year>\d{4}))?"
)
_DATES = [
    re.compile(pattern)
    for pattern in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"(?:\w{3},? )?(?P<day>\d\d?)[-/ ](?P<month>[a-z]{3})[-/ ](?P<year>\d{4})",
        r"(?:\w{3},? )?(?P<month>[a-z]{3}) +(?P<day>\d\d?),?(?: (?P<year>\d{4}))?",
        r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4}),?",  # with slashes, either may be the month
        r"(?P<year>\d{4})?(?P<month>\d\d)(?P<day>\d\d)",  # klog, glog
    )
]
_SECONDS = re.compile(r":\d\d:([0-6]\d(?:[.,]\d+)?+)(?!:)")
_EPOCH = re.compile(r"\d{9,19}(?:\.\d+)?(?:e\+?\d\d?)?")
_LATEST = 4_102_444_800  # the year 2100


class Clock:
    """Reads times as Unix seconds. One with no zone is in `zone`; one with no year is the last before `written`."""

    def __init__(self, zone: tzinfo | None = None, written: float | None = None) -> None:
        self._zone = zone
        self._horizon = (written or time.time()) + timedelta(days=2).total_seconds()
        self._last_minute = ""
        self._minute_began: float | None = None
        self._minute = lru_cache(maxsize=16)(self._read_minute)

    def read(self, stamp: str) -> float | None:
        """None if it is no time, or does not tell the day."""
        if stamp[4:5] in ("-", "/"):
            try:
                moment = datetime.fromisoformat(stamp.replace("/", "-"))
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
            minute = self._minute(stamp[: found.start(1)] + "00" + stamp[found.end() :])
            return minute and minute + float(found[1].replace(",", "."))
        return from_epoch(float(stamp)) if _EPOCH.fullmatch(stamp) else None

    def _seconds(self, moment: datetime) -> float | None:
        return moment.replace(tzinfo=moment.tzinfo or self._zone).timestamp() if 1970 < moment.year < 2100 else None

    def _read_minute(self, stamp: str) -> float | None:
        parts = _PARTS.fullmatch(stamp.lower())
        date = parts and next(filter(None, (form.fullmatch(parts["date"]) for form in _DATES)), None)
        if not parts or not date:
            return None
        hour = int(parts["hour"]) % 12 + 12 * (parts["half"] == "p") if parts["half"] else int(parts["hour"])
        zone = (parts["zone"] or ("z" if parts["utc"] else "")).upper()
        named_year = date.groupdict().get("year") or parts["year"]
        this_year = time.gmtime(self._horizon).tm_year
        for year in [named_year] if named_year else [this_year, this_year - 1]:
            try:
                month = int(date["month"]) if date["month"].isdigit() else _MONTHS.index(date["month"]) + 1
                spelt = f"{year}-{month:02}-{date['day']:0>2}T{hour:02}:{parts['minute']}{zone}"
                seconds = self._seconds(datetime.fromisoformat(spelt))
            except (ValueError, OverflowError):
                continue
            if named_year or (seconds and seconds <= self._horizon):
                return seconds
        return None


def from_epoch(number: float) -> float | None:
    """Seconds, or milli-, micro- or nanoseconds: only one of them gives a date in this age."""
    for per_second in (1, 10**3, 10**6, 10**9):
        if 10**8 * per_second < number < _LATEST * per_second:
            return number / per_second
    return None
