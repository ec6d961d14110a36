"""Numbers and times as people write them, compared with allowance for rounding and units."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

ROUND_NUMBER_SLACK = 0.05  # "400" may stand for 412, but "100" not for 140
BOUND_SLACK = 0.9  # "over 1 s" may stand for 1.9 s, but not for 10
MAX_COMBINED = 8

_BYTES = {f"{prefix}b": 1000**power for power, prefix in enumerate("kmgt", 1)}
_BYTES |= {f"{prefix}i{b}": 1024**power for power, prefix in enumerate("kmgt", 1) for b in ("b", "")}
_UNITS: dict[str, tuple[str, float]] = {
    name: (dimension, scale)
    for dimension, scale, names in (
        ("share", 0.01, "% ％ percent percentage"),
        ("count", 1, "series"),  # so that "1 series" is not taken for 100%, or for a second
        ("time", 1e-6, "us µs 微秒"),
        ("time", 1e-3, "ms millisecond milliseconds 毫秒"),
        ("time", 1, "s sec secs second seconds 秒"),
        ("time", 60, "m min mins minute minutes 分钟"),
        ("time", 3600, "h hr hour hours 小时"),
        ("time", 86400, "d day days 天"),
        ("size", 1, "b byte bytes 字节"),
        *(("size", scale, name) for name, scale in _BYTES.items()),
        ("", 1e3, "k thousand"),
        ("", 1e4, "万"),
        ("", 1e6, "million"),
        ("", 1, "x"),
    )
    for name in names.split()
}
_UNIT = "|".join(sorted(map(re.escape, _UNITS), key=len, reverse=True))
_NUMBER = re.compile(
    rf"(?<![a-z0-9_.])x?(\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d{{1,30}})(?:\.(\d{{1,30}}))?(e[+-]?\d{{1,2}})?"
    rf"(?:[ -]?({_UNIT}))?(?![a-z0-9_]|\.\d)",
    re.IGNORECASE,
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_CLOCK = re.compile(r"(?<![\d:])(\d?\d):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?!\d)")
_ZONE = re.compile(r"(T[\d:.]{5,18})[+-]\d\d:\d\d")
_DAY = re.compile(r"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]* \d\d?\b(?!:)|\d\d?月\d\d?日")
_PLACE = re.compile(r"\(\d\)|#\d\b|\btop[ -]\d\b", re.IGNORECASE)  # in a list, where it counts nothing
_AT_LEAST = re.compile(r"(?:\b(?:over|above|more than|at least)|[>≥]|超过) ?$", re.IGNORECASE)
_DOTTED = re.compile(r"\d+(?:\.\d+){2,}")  # an address or a version


@dataclass(frozen=True)
class _Quantity:
    written: str
    number: float
    slack: float  # how far off the true number may be, given the digits that were written
    dimension: str
    scale: float
    is_lower_bound: bool = False

    def could_be(self, other: "_Quantity") -> bool:
        exact = other.number * other.scale
        if self.dimension and other.dimension:
            readings = [exact / self.scale] if self.dimension == other.dimension else []
        else:  # a bare number may be in the base unit, as Prometheus writes, or in the other's
            readings = [exact / self.scale] + ([other.number] if self.dimension or self.scale == 1 else [])
        below, above = (0, self.number * BOUND_SLACK) if self.is_lower_bound else (self.slack, self.slack)
        return any(-below * 1.000001 <= reading - self.number <= above * 1.000001 for reading in readings)


def unsupported_quantities(claim: str, evidence: str) -> list[str]:
    """The claim's numbers, times and addresses that the evidence does not hold."""
    claim, evidence = _ZONE.sub(r"\1", _PLACE.sub(" ", _DAY.sub(" ", claim))), _ZONE.sub(r"\1", evidence)
    missing = [each for pattern in (_DATE, _DOTTED) for each in pattern.findall(claim) if each not in evidence]
    times = {_seconds(clock) for clock in _CLOCK.finditer(evidence)}
    for clock in _CLOCK.finditer(claim):
        early, late = (0, 1) if clock[3] else (30, 60)  # without its seconds, a time is cut or rounded
        if not any(-early <= time - _seconds(clock) < late for time in times):
            missing.append(clock[0])
    known, claimed = set(_quantities(evidence)), _quantities(claim)
    copied = [each for each in claimed if any(map(each.could_be, known))]
    derived = {*_worked_out(copied), *(span for line in (claim, *evidence.splitlines()) for span in _spans(line))}
    return missing + [
        each.written
        for each in claimed
        if each not in copied
        and not any(each.dimension == other.dimension and each.could_be(other) for other in derived)
    ]


def _worked_out(figures: Sequence[_Quantity]) -> Iterator[_Quantity]:
    """What a reader can work out from the claim itself: "57 of 354, or 16%", "from 0.2 s to 1.6 s, 8x"."""
    for first, second in permutations(figures[:MAX_COMBINED], 2):
        if second.number and first.dimension == second.dimension:
            one, other = first.number * first.scale, second.number * second.scale
            ratio = one / other
            yield _Quantity("", abs(one - other), 0, first.dimension, 1)
            yield _Quantity("", ratio, 0, "", 1)
            yield _Quantity("", ratio, 0, "share", 1)
            yield _Quantity("", abs(ratio - 1), 0, "share", 1)


def _spans(line: str) -> Iterator[_Quantity]:
    """The time between two moments in one line, as in "the last 5 minutes" of a window."""
    for first, second in combinations([_seconds(clock) for clock in _CLOCK.finditer(line)][:MAX_COMBINED], 2):
        apart = abs(second - first)
        yield _Quantity("", min(apart, 86400 - apart), 0, "time", 1)


def _quantities(text: str) -> list[_Quantity]:
    for pattern in (_CLOCK, _DATE, _DOTTED):
        text = pattern.sub(" ", text)
    return [_quantity(match) for match in _NUMBER.finditer(text)]


def _quantity(match: re.Match[str]) -> _Quantity:
    whole, fraction, exponent, unit = match[1].replace(",", ""), match[2] or "", match[3] or "", match[4] or "x"
    number = float(f"{whole}.{fraction}0{exponent}")
    slack = float(f"5e-{len(fraction) + 1}") * float(f"1{exponent}")
    if not fraction and (zeros := len(whole) - len(whole.rstrip("0"))):
        slack = max(slack, min(10**zeros / 2, number * ROUND_NUMBER_SLACK))
    dimension, scale = ("", 1e6) if unit == "M" else _UNITS.get(unit.lower(), ("", 1))
    if dimension == "size" and scale > 1:
        slack = max(slack, number * 0.08)  # people write MB for MiB
    is_lower_bound = bool(_AT_LEAST.search(match.string[max(0, match.start() - 12) : match.start()]))
    return _Quantity(match[0], number, slack, dimension, scale, is_lower_bound)


def _seconds(clock: re.Match[str]) -> int:
    return int(clock[1]) * 3600 + int(clock[2]) * 60 + int(clock[3] or 0)
