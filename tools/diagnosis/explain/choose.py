"""From the alert down through the faults that account for each other, to the one that nothing accounts for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tools.diagnosis.advice import advice
from tools.diagnosis.compare.rank import Comparison, Suspicion, compare
from tools.diagnosis.explain.course import Course, course_of
from tools.diagnosis.explain.deploys import deploy_behind
from tools.diagnosis.explain.links import Link, link
from tools.diagnosis.explain.stated import stand_in, stated_by_rule, states
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.inspect.look import Site
from tools.diagnosis.inspect.registry import INSPECTORS, faults_in
from tools.diagnosis.kinds import KINDS, RESIDUAL, SYMPTOMS
from tools.diagnosis.observations import Observations
from tools.diagnosis.types import Confidence

MAX_FAULTS = 400  # the links between them are worked out in pairs
# Comparing judges these too, and weighs them against the noise of the whole site.
BY_CHANGE = (*RESIDUAL, "network.delay", "network.loss", "resource.cpu", "resource.memory", "traffic.surge")


@dataclass(frozen=True)
class Explanation:
    site: Site
    course: Course
    comparison: Comparison
    faults: list[Fault]  # all that were found
    cause: Fault | Suspicion | None = None  # the latter has changed, but nothing shows what is wrong with it
    confidence: Confidence = "low"
    effects: list[Fault] = field(default_factory=list)  # the nearest to the cause first
    rivals: list[Fault] = field(default_factory=list)  # would account for the alert too, if less well
    is_presumed: bool = False  # no link from the alert to the cause is shown
    has_ended: bool = False


def explain(seen: Observations, inspectors: Sequence[Inspector] = INSPECTORS) -> Explanation:
    """If nothing is wrong at the moment asked about, what was when the alert fired, or when its symptom began."""
    found = _as_of(seen, inspectors)
    if isinstance(found.cause, Fault) or (found.course.trend == "flat" and seen.later is None):
        return found
    began = course_of(replace(seen, later=None), found.site.topic).since
    for moment in filter(None, (seen.later and seen.at, began and began + 2 * seen.step)):
        if moment < seen.now - 2 * seen.step:
            then = _as_of(replace(seen, at=min(seen.at, moment), later=moment), inspectors)
            if isinstance(then.cause, Fault):
                return replace(
                    then, has_ended=True, confidence="medium" if then.confidence == "high" else then.confidence
                )
    return found


def _as_of(seen: Observations, inspectors: Sequence[Inspector]) -> Explanation:
    site = Site(seen, [each.technology for each in inspectors if each.technology])
    near = {seen.service, *site.graph.dependencies(seen.service or "")}
    faults = sorted(faults_in(site, inspectors), key=lambda each: (each.component not in near, not each.harmful))
    found = Explanation(site, course_of(seen, site.topic), compare(seen), faults[:MAX_FAULTS])
    found = _with_comparison(_by_faults(found))
    if isinstance(cause := found.cause, Fault) and (deploy := deploy_behind(cause, site)):
        is_sure = found.confidence == "medium" and not found.is_presumed and not found.rivals and cause.kind in RESIDUAL
        found = replace(found, cause=replace(cause, deploy=deploy), confidence="high" if is_sure else found.confidence)
    return replace(found, confidence="medium") if seen.blind and found.confidence == "high" else found


def _by_faults(found: Explanation) -> Explanation:
    site, faults = found.site, found.faults
    starts, placeholder = _starts(found), stand_in(site, found.course)
    if not starts and found.course.trend != "flat" and placeholder:
        starts = [placeholder]
    roots = [(each, how) for each, how in _roots(starts, faults, site) if each is not placeholder]
    if not roots:
        return _stated(found)
    roots.sort(key=lambda root: _merit(*root), reverse=True)
    (cause, how), *others = roots
    rivals = [(each, its) for each, its in others if (each.component, each.kind) != (cause.component, cause.kind)]
    close = [
        each
        for each, its in rivals
        if _merit(each, its)[:3] == _merit(cause, how)[:3] and each.component != cause.component
    ]
    if how == Link.SHOWN:
        confidence: Confidence = "high" if cause.shown and not close else "medium"
    else:
        confidence = "low" if close else "medium"
    effects = _effects(cause, faults, site)
    rivals_left = [each for each, _ in rivals if each not in effects and each.component != cause.component]
    return replace(
        found, cause=cause, confidence=confidence, effects=effects, rivals=rivals_left, is_presumed=how < Link.SHOWN
    )


def _starts(found: Explanation) -> list[Fault]:
    """The faults that the alert states; or else, if it tells of a symptom, whatever ails its subject."""
    site = found.site
    stated = [each for each in found.faults if states(each, site)]
    if found.course.trend == "flat":  # nothing is new, so only what is wrong by any standard counts
        return [each for each in stated if each.since is None or each.kind not in (*BY_CHANGE, "database.slow_query")]
    own = [each for each in found.faults if each.component == site.seen.service and each.harmful]
    if found.course.since:
        own = [each for each in own if each.since or each.undated]
    return stated or own


def _roots(starts: Sequence[Fault], faults: Sequence[Fault], site: Site) -> list[tuple[Fault, Link]]:
    """Each with the weakest link on the best way to it. A presumed link is followed only where none is shown."""
    reached = {id(each): (each, Link.SHOWN) for each in starts}
    causes: dict[int, list[tuple[Fault, Link]]] = {}
    todo = list(starts)
    while todo:
        effect = todo.pop(0)
        if id(effect) not in causes:
            links = [(each, how) for each in faults if (how := link(each, effect, site))]
            links = [(each, how) for each, how in links if not _loses_to(each, effect, site)]
            away = max(
                (how for each, how in links if each.component != effect.component or each.kind not in RESIDUAL),
                default=Link.NONE,
            )
            causes[id(effect)] = [(each, how) for each, how in links if how >= away]
        for cause, how in causes[id(effect)]:
            weakest = min(how, reached[id(effect)][1])
            if id(cause) not in reached or reached[id(cause)][1] < weakest:
                reached[id(cause)] = cause, weakest
                todo.append(cause)
    ends = [(each, how) for each, how in reached.values() if not causes[id(each)]]
    # A bare symptom is no answer while the same component has another that leads further.
    passed_on = {
        each.component
        for each, _ in reached.values()
        if any(c.component != each.component for c, _ in causes[id(each)])
    }
    telling = [
        (each, how) for each, how in ends if each.shown or each.kind not in RESIDUAL or each.component not in passed_on
    ]
    return telling or ends or list(reached.values())


def _loses_to(cause: Fault, effect: Fault, site: Site) -> bool:
    """Where each would account for the other, the deeper does."""
    return link(effect, cause, site) == Link.SHOWN and _merit(cause, Link.SHOWN) < _merit(effect, Link.SHOWN)


def _merit(fault: Fault, how: Link) -> tuple[bool, Link, bool, int, float]:
    is_specific = fault.kind not in RESIDUAL
    return (
        is_specific and fault.shown and how == Link.SHOWN,
        how,
        fault.shown,
        KINDS[fault.kind].depth,
        fault.delay or 0,
    )


def _effects(cause: Fault, faults: Sequence[Fault], site: Site) -> list[Fault]:
    found = [cause]
    for each in found:  # grows as it is walked
        found += [
            other
            for other in faults
            if other not in found
            and (how := link(each, other, site))
            and (
                how == Link.SHOWN
                or other.component in (site.seen.service, *site.graph.dependencies(site.seen.service or ""))
            )
        ]
    return found[1:]


def _stated(found: Explanation) -> Explanation:
    """No inspector's limit is reached, but whoever wrote the rule has set one."""
    if found.course.trend == "flat":
        return found
    site = found.site
    quiet = [each for each in found.faults if each.component == site.seen.service and (each.since or each.undated)]
    if (
        site.topic not in SYMPTOMS - {"down"}
        and site.topic != "traffic"
        and (fault := stated_by_rule(site, found.course))
    ):
        return replace(found, cause=fault, confidence="medium")
    if site.topic in (None, "down", "restarts") and (quiet := [each for each in quiet if each.kind not in BY_CHANGE]):
        return replace(found, cause=quiet[0], confidence="low" if site.topic is None else "medium")
    return found


def _with_comparison(found: Explanation) -> Explanation:
    """Comparing has the last word where the inspectors found only what suffers, or a weak chain of it."""
    cause, site, comparison = found.cause, found.site, found.comparison
    subject = site[site.seen.service or ""]
    is_felt = site.topic in (None, *SYMPTOMS) or subject.health.suffers
    if not comparison.suspects or found.course.trend == "flat" or not is_felt:
        return found
    top = comparison.suspects[0]
    if isinstance(cause, Fault):
        if cause.kind not in BY_CHANGE or (site.topic not in (None, *SYMPTOMS) and states(cause, site)):
            return found
        if cause.component == top.component:
            return (
                found
                if cause.shown or not top.kind or (top.kind == cause.kind and not top.shown)
                else _taken(found, top)
            )
        if found.confidence == "high" and not found.rivals and comparison.confidence != "high":
            return found
    return _taken(found, top)


def _taken(found: Explanation, top: Suspicion) -> Explanation:
    site, steps = found.site, advice(top.kind, top.component)
    on_path = top.component in {site.seen.service, *site.graph.dependencies(site.seen.service or "")}
    cause = (
        Fault(top.kind, top.component, top.summary, top.since, top.proofs, steps, shown=top.shown, victims=top.victims)
        if top.kind
        else top
    )
    effects = [each for each in found.faults if each.component in top.victims and each.kind in RESIDUAL]
    rivals = [
        each for each in (found.cause, *found.rivals) if isinstance(each, Fault) and each.component != top.component
    ]
    confidence = found.comparison.confidence if top.kind else "low"
    return replace(found, cause=cause, confidence=confidence, effects=effects, rivals=rivals, is_presumed=not on_path)
