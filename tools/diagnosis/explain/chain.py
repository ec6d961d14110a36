"""From the alert down through the faults that account for each other, to the one that nothing accounts for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tools.diagnosis.explain.course import Course
from tools.diagnosis.explain.explanation import Explanation
from tools.diagnosis.explain.links import RECENT, Link, link
from tools.diagnosis.explain.stated import stand_in, stated_by_rule, states
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.look import Site
from tools.diagnosis.kinds import BY_CHANGE, KINDS, RESIDUAL
from tools.diagnosis.types import Confidence


class _Lead(NamedTuple):
    fault: Fault
    how: Link  # the weakest link on the best way to it

    @property
    def standing(self) -> tuple[bool, Link, bool]:
        """Two of the same standing are equally well proven."""
        fault = self.fault
        return fault.kind not in RESIDUAL and fault.shown and self.how == Link.SHOWN, self.how, fault.shown

    @property
    def merit(self) -> tuple[tuple[bool, Link, bool], int, float]:
        return self.standing, KINDS[self.fault.kind].depth, self.fault.delay or 0


def follow_chain(found: Explanation) -> Explanation:
    site, starts = found.site, _starts(found)
    if found.course.trend == "unknown" and (traced := [each for each in starts if each.is_traced]):
        began = min(filter(None, (each.since for each in traced)), default=None)
        found = replace(found, course=Course("worse", began))  # there is no rule to measure, but its requests show it
    placeholder = stand_in(site, found.course) if not starts and found.course.trend != "flat" else None
    roots = _roots([placeholder] if placeholder else starts, found.faults, site)
    if not (roots := [each for each in roots if each.fault is not placeholder]):
        return _as_stated(found)
    long_ago = site.seen.at - site.seen.lead - RECENT
    roots = [each for each in roots if not each.fault.since or each.fault.since >= long_ago] or roots
    best, *others = sorted(roots, key=lambda each: each.merit, reverse=True)
    cause, effects = best.fault, _effects(best.fault, found.faults, site)
    others = [each for each in others if each.fault.component != cause.component]
    is_close = any(each.standing == best.standing for each in others)
    # An error somewhere beneath a subject that shows nothing itself may be anybody's background job.
    is_sure = cause.shown and not is_close and not (placeholder and cause.kind in RESIDUAL)
    if best.how == Link.SHOWN:
        confidence: Confidence = "high" if is_sure else "medium"
    else:
        confidence = "low" if is_close else "medium"
    rivals, is_presumed = [each.fault for each in others if each.fault not in effects], best.how < Link.SHOWN
    return replace(found, cause=cause, confidence=confidence, effects=effects, rivals=rivals, is_presumed=is_presumed)


def root_of(fault: Fault, faults: Sequence[Fault], site: Site) -> Fault:
    """The best proven of those that account for it, and that nothing accounts for. It may be its own."""
    return max(_roots([fault], faults, site), key=lambda each: each.merit).fault


def _starts(found: Explanation) -> list[Fault]:
    """The faults that the alert states; or else whatever ails its subject."""
    site = found.site
    if not site.seen.labels:  # somebody asks what is wrong anywhere
        fresh = [f for f in found.faults if f.harmful and (f.undated or (f.since or 0) >= site.seen.at - RECENT)]
        if any(each.shown and each.kind not in BY_CHANGE for each in fresh):
            return fresh
        if not site.seen.service and (traced := [each for each in fresh if each.is_traced]):
            return traced
    stated = [each for each in found.faults if states(each, site)]
    if found.course.trend == "flat":  # nothing is new, so only what is wrong by any standard counts
        return [each for each in stated if each.since is None or each.kind not in (*BY_CHANGE, "database.slow_query")]
    own = [each for each in found.faults if each.component == site.seen.service and each.harmful]
    return stated or [each for each in own if each.since or each.undated or not found.course.since]


def _roots(starts: Sequence[Fault], faults: Sequence[Fault], site: Site) -> list[_Lead]:
    reached = {id(each): _Lead(each, Link.SHOWN) for each in starts}  # a fault has no hash
    causes: dict[int, list[_Lead]] = {}
    todo = list(starts)
    for effect in todo:  # grows as it is walked
        if id(effect) not in causes:
            causes[id(effect)] = _causes(effect, faults, site)
        for cause, how in causes[id(effect)]:
            weakest = min(how, reached[id(effect)].how)
            if id(cause) not in reached or reached[id(cause)].how < weakest:
                reached[id(cause)] = _Lead(cause, weakest)
                todo.append(cause)
    ends = [lead for key, lead in reached.items() if not causes[key]]
    # A bare symptom is no answer while the same component has another that leads further.
    passed_on = {
        lead.fault.component
        for key, lead in reached.items()
        if any(each.fault.component != lead.fault.component for each in causes[key])
    }
    telling = [e for e in ends if e.fault.shown or e.fault.kind not in RESIDUAL or e.fault.component not in passed_on]
    return telling or ends or list(reached.values())


def _causes(effect: Fault, faults: Sequence[Fault], site: Site) -> list[_Lead]:
    """A presumed link is followed only where none that says more is shown."""
    leads = [_Lead(each, how) for each in faults if (how := link(each, effect, site))]
    leads = [each for each in leads if not _loses_to(each.fault, effect, site)]
    telling = (how for each, how in leads if each.component != effect.component or each.kind not in RESIDUAL)
    best = max(telling, default=Link.NONE)
    return [each for each in leads if each.how >= best]


def _loses_to(cause: Fault, effect: Fault, site: Site) -> bool:
    """Where each would account for the other, the deeper does."""
    is_lesser = _Lead(cause, Link.SHOWN).merit < _Lead(effect, Link.SHOWN).merit
    return is_lesser and link(effect, cause, site) == Link.SHOWN


def _effects(cause: Fault, faults: Sequence[Fault], site: Site) -> list[Fault]:
    found = [cause]
    for each in found:  # grows as it is walked
        near = site.path | site.seen.map.tenants(each.component)
        needed = {other.component: Link.PRESUMED if other.component in near else Link.SHOWN for other in faults}
        found += [
            other for other in faults if other not in found and link(each, other, site) >= needed[other.component]
        ]
    return found[1:]


def _as_stated(found: Explanation) -> Explanation:
    """No inspector's limit is reached, but whoever wrote the rule has set one."""
    site = found.site
    if found.course.trend == "flat":
        return found
    if fault := stated_by_rule(site, found.course):
        return replace(found, cause=fault, confidence="medium")
    own = (each for each in found.faults if each.component == site.seen.service and each.kind not in BY_CHANGE)
    if site.topic in (None, "down", "restarts") and (quiet := next((f for f in own if f.since or f.undated), None)):
        return replace(found, cause=quiet, confidence="low" if site.topic is None else "medium")
    return found
