"""Reads a suspect's clues as a kind of fault."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.language import Phrase
from tools.diagnosis.compare.clues import CLEAR, FAINT, RESOURCES, Clue, Sign
from tools.diagnosis.observations import Signal
from tools.diagnosis.words import Words, say, since

TIMEOUT_SECONDS = 1.0  # few callers give up sooner

_KINDS: dict[Sign, str] = {
    "cpu": "resource.cpu",
    "memory": "resource.memory",
    "disk": "resource.disk",
    "saturation": "resource.pool",
}
_LIKELY_DELAY = Phrase(
    "{clause}{since}, with no more CPU: network delay is the likeliest reading, but slow code cannot be ruled out.",
    "{clause}{since}，而 CPU 用量未增加：最可能是网络延迟，但不能排除代码变慢。",
)


class Reading(NamedTuple):
    kind: str | None
    clue: Clue  # the one that it rests on
    summary: Words
    shown: bool  # False where it is only the likeliest reading


def read(clues: Mapping[Sign, Clue], has_cpu: bool) -> Reading:
    """`clues` has the strongest of each sign. `has_cpu` says that the suspect's CPU is measured."""

    def strength(*signs: Sign) -> float:
        return max((clues[sign].strength for sign in signs if sign in clues), default=0)

    def by(kind: str | None, *signs: Sign, shown: bool = True) -> Reading:
        clue = max((clues[sign] for sign in signs if sign in clues), key=lambda clue: clue.strength)
        return Reading(kind, clue, clue.sentence, shown and kind is not None and clue.strength >= CLEAR)

    slow, failing = strength("latency", "way"), strength("errors", "logs", "steps")
    # Filling memory takes CPU, but computing takes little memory. Both fill up pools, as does any wait.
    for sign in ("memory", "cpu"):
        if strength(sign) >= CLEAR and strength(sign) >= strength(*RESOURCES) / 3:
            return by(_KINDS[sign], sign)
    if strength("way") >= CLEAR:
        return by("network.delay", "way")
    if failing >= FAINT and failing > slow / 2 and not _times_out(clues.get("latency")):
        return by("code.errors", "errors", "logs", "steps")
    if strength("latency") >= max(FAINT, strength(*RESOURCES), strength("blamed") / 2):
        clue = clues["latency"]
        if _is_own_measure(clue):
            return by("code.slow", "latency", shown=has_cpu)
        if not has_cpu:
            return by(None, "latency")
        if strength("cpu") >= FAINT:
            return by("resource.cpu", "cpu")
        return Reading("network.delay", clue, say(_LIKELY_DELAY, clause=clue.clause, since=since(clue.since)), False)
    strongest = max(clues, key=strength)
    return by(_KINDS.get(strongest), strongest)


def _times_out(latency: Clue | None) -> bool:
    """Then its errors follow from its slowness."""
    if not latency or latency.strength < 2 * CLEAR or not isinstance(latency.origin, Signal):
        return False
    return max(value for at, value in latency.origin.points if at >= (latency.since or 0)) >= TIMEOUT_SECONDS


def _is_own_measure(latency: Clue) -> bool:
    """A program's own histogram or log leaves out the network. A mesh's, or a gauge of unknown make, may not."""
    signal = latency.origin
    if not isinstance(signal, Signal) or signal.caller or signal.metric.startswith(("istio_", "envoy_")):
        return False
    return signal.metric.endswith("_count") or not signal.query
