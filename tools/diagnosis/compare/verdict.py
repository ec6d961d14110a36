"""Reads a suspect's clues as a kind of fault."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.language import Phrase
from tools.diagnosis.compare.clues import CLEAR, FAILING, FAINT, SLOW, Clue, Clues, Sign, strength
from tools.diagnosis.compare.metrics import is_own_measure
from tools.diagnosis.observations import Signal
from tools.diagnosis.words import Words, say, since

_KINDS: dict[Sign, str] = {
    "cpu": "resource.cpu",
    "memory": "resource.memory",
    "disk": "resource.disk",
    "saturation": "resource.pool",
    "way": "network.delay",
}
_LIKELY_DELAY = Phrase(
    "{clause}{since}, with no rise in CPU: network delay is the likeliest reading, but slow code cannot be ruled out.",
    "{clause}{since}，而 CPU 用量未见上升：最可能是网络延迟，但不能排除代码变慢。",
)


class Verdict(NamedTuple):
    kind: str | None
    clue: Clue  # the one that it rests on
    summary: Words
    shown: bool  # False where it is only the likeliest reading


def judge(clues: Clues, beneath: Sequence[Clues], has_cpu: bool) -> Verdict:
    """`beneath` has the clues of all that the suspect depends on. `has_cpu` says that its CPU is measured."""

    def by(kind: str | None, *signs: Sign, shown: bool = True) -> Verdict:
        clue = max((clues[sign] for sign in signs if sign in clues), key=lambda clue: clue.strength)
        return Verdict(kind, clue, clue.sentence, shown and kind is not None and clue.strength >= CLEAR)

    def is_passed_up(*signs: Sign) -> bool:
        return any(strength(below, *signs) >= max(FAINT, strength(clues, *signs) / 3) for below in beneath)

    # In this order, since filling memory takes CPU, and a program that is short of CPU is slow to pick up its calls.
    if strength(clues, "memory") >= CLEAR:
        return by(
            "resource.memory", "memory", shown=strength(clues, "memory") >= min(2 * CLEAR, strength(clues, "cpu"))
        )
    for sign in ("cpu", "way"):
        if strength(clues, sign) >= CLEAR:
            return by(_KINDS[sign], sign)
    slow, failing = strength(clues, "latency"), strength(clues, "errors", "logs", "steps")
    # Where it is both slow and failing, the failures are likely to be timeouts.
    if failing >= FAINT and failing > slow * (2 if slow >= CLEAR else 1):
        return by("code.errors", "errors", "logs", "steps", shown=slow < CLEAR and not is_passed_up(*FAILING, *SLOW))
    if slow >= max(FAINT, strength(clues, "disk", "cpu", "memory")):
        clue = clues["latency"]
        if strength(clues, "cpu") >= max(FAINT, slow / 4):
            return by("resource.cpu", "cpu")
        if is_passed_up(*SLOW) and "hub" not in clues:
            return by(None, "latency")
        if isinstance(clue.origin, Signal) and is_own_measure(clue.origin):
            return by("code.slow", "latency", shown=has_cpu and failing < CLEAR)
        if not has_cpu:
            return by(None, "latency")
        return Verdict("network.delay", clue, say(_LIKELY_DELAY, clause=clue.clause, since=since(clue.since)), False)
    # A pool fills, and a disk is busy, under any other fault too.
    strongest = max(clues, key=lambda sign: clues[sign].strength)
    return by(_KINDS.get(strongest), strongest, shown=False)
