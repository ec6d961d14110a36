"""Whether two diagnoses tell of one fault. No I/O."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from tools.diagnosis.kinds import KINDS
from tools.diagnosis.types import Confidence, Diagnosis
from tools.logs.template import recognises

MIN_LIKENESS = 0.5  # the share of two signatures that they must have in common
TOGETHER = timedelta(minutes=2)  # a fault and what it brings about begin within this of each other

_SURENESS: dict[Confidence, int] = {"low": 0, "medium": 1, "high": 2}
_ENDING = {"process.down", "process.crashing"}  # which of the two a crash loop shows depends on when one looks


def top_suspect(diagnosis: Diagnosis) -> str | None:
    return diagnosis.suspects[0].service if diagnosis.suspects else None


def names_of_culprit(diagnosis: Diagnosis) -> set[str]:
    return {diagnosis.suspects[0].service, *diagnosis.aliases} if diagnosis.suspects else set()


def kind_of(diagnosis: Diagnosis) -> str | None:
    fault = diagnosis.suspects[0].fault if diagnosis.suspects else None
    return fault.kind if fault else None


def reach_of(diagnosis: Diagnosis) -> set[str]:
    """The culprit by all its names, and those that suffer from it."""
    return names_of_culprit(diagnosis) | set(diagnosis.affected)


def is_sure(diagnosis: Diagnosis) -> bool:
    """Whether it names a culprit by more than a guess."""
    return bool(diagnosis.suspects) and diagnosis.confidence != "low"


def same_culprit(first: Diagnosis, second: Diagnosis) -> bool:
    return top_suspect(first) in names_of_culprit(second) or top_suspect(second) in names_of_culprit(first)


def one_fault(first: Diagnosis, second: Diagnosis) -> bool:
    """For two alerts that fire at the same time. One may show the fault, and the other what it did to its component."""
    if not (is_sure(first) and is_sure(second) and same_culprit(first, second)):
        return False
    kinds = {kind_of(first), kind_of(second)}
    if None in kinds or len(kinds) == 1 or kinds == _ENDING:
        return True
    natures = [KINDS[kind] for kind in kinds if kind in KINDS]
    if len(natures) < 2:
        return False
    shallow, deep = sorted(natures, key=lambda nature: nature.depth)
    can_follow = shallow.follows or not set(shallow.topics).isdisjoint(deep.topics)
    began, other_began = first.suspects[0].onset, second.suspects[0].onset
    return can_follow and began is not None and other_began is not None and abs(began - other_began) <= TOGETHER


def may_speak_for(sure: Diagnosis, unsure: Diagnosis, subjects: Collection[str], *, seconds_later: float) -> bool:
    """Whether a later alert's fault can stand as the answer for an earlier alert, about `subjects`, that has none."""
    if seconds_later <= TOGETHER.total_seconds():
        return True
    return not unsure.nothing_worse and not set(subjects).isdisjoint(sure.affected)


def is_a_stranger(own: Diagnosis, standing: Diagnosis, subjects: Collection[str], *, seconds_later: float) -> bool:
    """Whether an alert that has joined an incident about `subjects` has a fault of its own."""
    if not is_sure(own):
        return False
    if is_sure(standing):
        return not one_fault(standing, own)
    return not may_speak_for(own, standing, subjects, seconds_later=seconds_later)


def recurs(before: Diagnosis, now: Diagnosis) -> bool:
    """For an alert that has resolved and fired again. Two that name nobody count as one."""
    if not before.suspects or not now.suspects:
        return not before.suspects and not now.suspects
    if not same_culprit(before, now):
        return False
    kinds = {kind_of(before), kind_of(now)}
    if None in kinds and not (is_sure(before) and is_sure(now)):
        return True
    return kinds == _ENDING or is_like(kind_of(before), before.signature, now)


def is_like(kind: str | None, signature: Sequence[str], diagnosis: Diagnosis) -> bool:
    """Whether its culprit has the fault that this kind and signature describe. Without a kind, the signature tells."""
    if kind is None or kind_of(diagnosis) is None:
        return _alike(signature, diagnosis.signature)
    if kind != kind_of(diagnosis):
        return False
    return kind != "code.errors" or _overlap(_lines_in(signature), _lines_in(diagnosis.signature))


def says_the_same(before: Diagnosis, now: Diagnosis) -> bool:
    """Whether whoever has read the one would do nothing different for the other."""
    is_one_answer = same_culprit(before, now) and (kind_of(before), before.deploy) == (kind_of(now), now.deploy)
    return is_sure(before) and is_one_answer and recurs(before, now)


def is_surer(before: Diagnosis, now: Diagnosis) -> bool:
    if not is_sure(now):
        return False
    gained = _SURENESS[now.confidence] - _SURENESS[before.confidence]
    return not is_sure(before) or gained > 0 or (gained == 0 and kind_of(before) is None and kind_of(now) is not None)


def is_news(before: Diagnosis, now: Diagnosis) -> bool:
    """Whether a second look has found a different fault, or has made a surer case for the same one."""
    if is_surer(before, now) or (is_sure(now) and not same_culprit(before, now)):
        return True
    if not is_sure(now) or now.confidence != before.confidence:
        return False
    says_less = one_fault(before, now) and _depth(now) < _depth(before)  # it has seen only what the fault brings about
    return (kind_of(now) not in (None, kind_of(before)) and not says_less) or bool(now.deploy and not before.deploy)


def differs(before: Diagnosis, now: Diagnosis) -> bool:
    has_its_commit = _tied_commit(now) not in (None, _tied_commit(before))
    return is_news(before, now) or before.nothing_worse != now.nothing_worse or has_its_commit


def _tied_commit(diagnosis: Diagnosis) -> str | None:
    return next((each.id for each in diagnosis.shipped.commits if each.why), None) if diagnosis.shipped else None


def _depth(diagnosis: Diagnosis) -> int:
    nature = KINDS.get(kind_of(diagnosis) or "")
    return nature.depth if nature else 0


def _alike(first: Sequence[str], second: Sequence[str]) -> bool:
    """Many faults raise errors, so where there are log lines it is they that tell."""
    lines = _lines_in(first), _lines_in(second)
    return _overlap(*lines) if any(lines) else _overlap(set(first), set(second))


def _lines_in(signature: Sequence[str]) -> set[str]:
    return {part for part in signature if " " in part}


def _as_written_now(stored: str, parts: set[str]) -> str:
    """An earlier release may have made another template of the same line."""
    same = (part for part in sorted(parts) if recognises(stored.removeprefix("log: "), part.removeprefix("log: ")))
    return stored if stored in parts else next(same, stored)


def _overlap(ones: set[str], others: set[str]) -> bool:
    ones = {_as_written_now(one, others) for one in ones}
    return len(ones & others) >= MIN_LIKENESS * len(ones | others)
