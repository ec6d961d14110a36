"""A span of time, read from the ways that people and models write one."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Self

from engine.result import ToolError

_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_AMOUNT = r"(\d{1,9}(?:\.\d+)?)\s*(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)\s*"
_DURATION = re.compile(f"(?:{_AMOUNT})+")
_AGE = re.compile(rf"(?:now\s*)?-?\s*((?:{_AMOUNT})+)(?:ago)?")


@dataclass(frozen=True)
class Window:
    start: datetime
    end: datetime

    @classmethod
    def parse(cls, start: str | None, end: str | None, *, default: timedelta) -> Self:
        """With no end it runs to now. With no start it is `default` long."""
        now = datetime.now(UTC)
        until = parse_time(end, now) if end else now
        since = parse_time(start, now) if start else until - default
        if since > until:
            raise ToolError(f"The start, {stamp(since)}, is after the end, {stamp(until)}.", "ERR_BAD_ARGUMENTS")
        return cls(since, until)

    @property
    def length(self) -> timedelta:
        return self.end - self.start

    def __str__(self) -> str:
        return f"{stamp(self.start)} to {stamp(self.end)}"


def parse_duration(text: str) -> timedelta:
    """`90s`, `1h30m`, `2 days`."""
    spelt = text.strip().lower()
    if not _DURATION.fullmatch(spelt):
        raise ValueError(f"{text!r} is not a duration such as 90s, 30m or 2h")
    return timedelta(seconds=sum(float(n) * _UNIT_SECONDS[unit[0]] for n, unit in re.findall(_AMOUNT, spelt)))


def parse_time(text: str, now: datetime) -> datetime:
    """RFC 3339 (UTC if it names no zone), Unix seconds, `now`, or an age such as `30m`."""
    spelt = text.strip().lower()
    try:
        if spelt == "now":
            moment = now
        elif age := _AGE.fullmatch(spelt):
            moment = now - parse_duration(age[1])
        elif re.fullmatch(r"\d{9,10}(\.\d+)?", spelt):
            moment = datetime.fromtimestamp(float(spelt), UTC)
        else:
            moment = datetime.fromisoformat(spelt.upper().removesuffix(" UTC"))
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
        if moment.year >= 1970:
            return moment
    except (ValueError, OverflowError):
        pass
    advice = "Use RFC 3339, such as 2026-01-31T03:00:00Z, or an age such as 30m."
    raise ToolError(f"{text[:60]!r} is not a time. {advice}", "ERR_BAD_ARGUMENTS")


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
