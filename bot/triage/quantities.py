"""Numbers and times as people write them, compared with allowance for rounding and units."""

import re
from dataclasses import dataclass

ROUND_NUMBER_SLACK = 0.05  # "400" may stand for 412, but "100" not for 140

_BYTES = {f"{prefix}b": 1000**power for power, prefix in enumerate("kmgt", 1)}
_BYTES |= {f"{prefix}i{b}": 1024**power for power, prefix in enumerate("kmgt", 1) for b in ("b", "")}
_UNITS: dict[str, tuple[str, float]] = {
    name: (dimension, scale)
    for dimension, scale, names in (
        ("share", 0.01, "% ％ percent"),
        ("time", 1e-6, "us µs 微秒"),
        ("time", 1e-3, "ms millisecond milliseconds 毫秒"),
        ("time", 1, "s sec secs second seconds 秒"),
        ("time", 60, "m min mins minute minutes 分钟"),
        ("time", 3600, "h hr hour hours 小时"),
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
_CLOCK = re.compile(r"(?<![\d:])(\d?\d):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?!\d)(?:[+-]\d\d:\d\d)?")
_DOTTED = re.compile(r"\d+(?:\.\d+){2,}")  # an address or a version


@dataclass(frozen=True)
class _Quantity:
    written: str
    number: float
    slack: float  # how far off the true number may be, given the digits that were written
    dimension: str
    scale: float

    def could_be(self, other: "_Quantity") -> bool:
        exact = other.number * other.scale
        if self.dimension and other.dimension:
            readings = [exact / self.scale] if self.dimension == other.dimension else []
        else:  # a bare number may be in the base unit, as Prometheus writes, or in the other's
            readings = [exact / self.scale] + ([other.number] if self.dimension or self.scale == 1 else [])
        return any(abs(reading - self.number) <= self.slack * 1.000001 for reading in readings)


def unsupported_quantities(claim: str, evidence: str) -> list[str]:
    """The claim's numbers, times and addresses that the evidence does not hold."""
    missing = [each for pattern in (_DATE, _DOTTED) for each in pattern.findall(claim) if each not in evidence]
    times = {_seconds(clock) for clock in _CLOCK.finditer(evidence)}
    for clock in _CLOCK.finditer(claim):
        early, late = (0, 1) if clock[3] else (30, 60)  # without its seconds, a time is cut or rounded
        if not any(-early <= time - _seconds(clock) < late for time in times):
            missing.append(clock[0])
    known = set(_quantities(evidence))
    return missing + [each.written for each in _quantities(claim) if not any(map(each.could_be, known))]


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
    return _Quantity(match[0], number, slack, dimension, scale)


def _seconds(clock: re.Match[str]) -> int:
    return int(clock[1]) * 3600 + int(clock[2]) * 60 + int(clock[3] or 0)
