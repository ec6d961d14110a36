"""Chooses the fault that accounts for the alert, from what the inspectors found and what comparing did."""

from collections.abc import Sequence
from dataclasses import replace

from tools.diagnosis.advice import advice
from tools.diagnosis.compare.rank import Suspicion, compare
from tools.diagnosis.explain.chain import follow_chain
from tools.diagnosis.explain.course import Course, course_of
from tools.diagnosis.explain.deploys import deploy_behind, live_deploy
from tools.diagnosis.explain.explanation import Explanation
from tools.diagnosis.explain.links import link
from tools.diagnosis.explain.stated import states
from tools.diagnosis.faults import Fault
from tools.diagnosis.health import health_of, worth_following
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.inspect.look import Site
from tools.diagnosis.inspect.registry import INSPECTORS, faults_in
from tools.diagnosis.inspect.service import new_errors
from tools.diagnosis.kinds import BY_CHANGE, RESIDUAL, SYMPTOMS
from tools.diagnosis.map.sitemap import MACHINE
from tools.diagnosis.observations import Observations

LEVEL = 0.9  # of the best score: between two so close, a deploy decides
MAX_FAULTS = 200  # the links between them are worked out in pairs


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
                return replace(_less_sure(then), has_ended=True)
    return found


def _as_of(seen: Observations, inspectors: Sequence[Inspector]) -> Explanation:
    site = Site(seen, [each.technology for each in inspectors if each.technology])
    faults, mistakes = faults_in(site, inspectors)
    near = {site.subject.name, *site.reach(site.subject.name)} if len(faults) > MAX_FAULTS else site.path
    faults.sort(key=lambda each: (each.component not in near, each.component not in site.path, not each.harmful))
    course, harm = course_of(seen, site.topic), site.subject.health.harm
    if course.trend == "flat" and harm:  # the rule may measure the wrong thing, and yet fire at the right time
        course = Course()
    # A rule that is not known may have waited longer than most, and the healthy time ends where the harm begins.
    began = course.since or (harm.since if harm and not seen.condition else None)
    lead = max(seen.lead, seen.at - began + seen.step) if began else seen.lead
    found = Explanation(site, course, compare(replace(seen, lead=lead)), faults[:MAX_FAULTS], mistakes)
    found = _with_deploy(_with_comparison(follow_chain(found)))
    # What is said for want of a deeper cause is in doubt while a source that might have shown one is unread.
    is_residual = found.cause and found.cause.kind in RESIDUAL
    is_in_doubt = is_residual and (seen.blind or mistakes or _may_be_its_data(found))
    is_cut = any(each.harmful and each.component in near for each in faults[MAX_FAULTS:])
    return _less_sure(found) if is_in_doubt or is_cut or _may_be_a_lock(found) or _passes_the_unread(found) else found


def _passes_the_unread(found: Explanation) -> bool:
    """Whether a limit left out something of the cause, or of a component that the alert's trouble may come through."""
    site = found.site
    if not site.seen.unread or not found.cause:
        return False
    trail = [site.subject.name, found.cause.component]
    for name in trail:  # grows as it is walked
        if name in site.seen.unread:
            return True
        callees = {each: health_of(site[each].signals, site.seen) for each in site.graph.callees(name)}
        trail += [each for each in worth_following(callees) if each not in trail]
    return False


def _may_be_a_lock(found: Explanation) -> bool:
    """A query that waits for a lock is logged as slow too. Only the database's sessions tell the two apart."""
    if not found.cause or found.cause.kind != "database.slow_query":
        return False
    store = found.site[found.cause.component]
    return store.component.technology in ("postgresql", "mysql") and not (store.activity and not store.activity.failure)


def _may_be_its_data(found: Explanation) -> bool:
    """Its errors are a store's answers, and it was not deployed. So it may be the schema or the data that changed."""
    if not isinstance(cause := found.cause, Fault) or cause.kind != "code.errors" or cause.deploy:
        return False
    callees = (each.complaint.callee for each in new_errors(found.site[cause.component])[:1])
    return any((technology := found.site[name].technology) and technology.is_store for name in callees if name)


def _with_comparison(found: Explanation) -> Explanation:
    """Comparing has the last word where the inspectors found only what suffers, or a weak chain of it."""
    cause, comparison = found.cause, found.comparison
    if found.course.trend == "flat" or not (found.site.topic in (None, *SYMPTOMS) or found.site.subject.health.suffers):
        return found
    if not isinstance(cause, Fault):
        return _taken(found, _favourite(found)) if comparison.suspects else found
    if _is_beyond_comparing(cause, found):
        return found
    if not comparison.suspects:  # on a noisy site, something has always just doubled
        guess = replace(found, cause=cause if found.site.subject.health.suffers else None, confidence="low")
        return found if _is_felt(cause, found) else guess
    top = _favourite(found)
    if cause.component != top.component:
        return found if _outweighs(cause, top, found) else _taken(found, top)
    if cause.kind == top.kind:
        return replace(found, confidence="high", is_presumed=False) if comparison.confidence == "high" else found
    return found if not top.kind or found.confidence == "high" else _taken(found, top)


def _is_beyond_comparing(cause: Fault, found: Explanation) -> bool:
    """It knows nothing of limits, of what an alert states, or of the machine that its suspects share."""
    site = found.site
    is_background = not (cause.shown or cause.since or cause.undated)
    if cause.kind not in BY_CHANGE and not is_background:
        return True
    if site.topic not in (None, *SYMPTOMS) and states(cause, site):
        return True
    return site[cause.component].component.technology == MACHINE and _slows_strangers(found)


def _is_felt(cause: Fault, found: Explanation) -> bool:
    return found.course.trend == "worse" or states(cause, found.site)


def _outweighs(cause: Fault, top: Suspicion, found: Explanation) -> bool:
    culprit = found.site[cause.component]
    is_unmeasured = not culprit.signals and culprit.component.technology != MACHINE
    is_victim = any(each.component == top.component for each in found.effects)
    only_suffers = is_victim and top.kind in (None, *RESIDUAL)
    if (is_victim and cause.is_traced) or (only_suffers and (is_unmeasured or top.component in cause.victims)):
        return True
    is_surer = found.confidence == "high" and not found.rivals and found.comparison.confidence != "high"
    return _is_felt(cause, found) and (is_surer or _is_bystander(top, found))


def _slows_strangers(found: Explanation) -> bool:
    """Two that do not wait for each other have turned slow together."""
    slow = {each.component for each in found.effects if found.site[each.component].health.slow}
    return sum(slow.isdisjoint(found.site.graph.dependencies(name)) for name in slow) > 1


def _favourite(found: Explanation) -> Suspicion:
    suspects = found.comparison.suspects
    suspects = [each for each in suspects if not _fails_quickly_elsewhere(each, found.site)] or suspects
    level = (each for each in suspects if each.score >= LEVEL * suspects[0].score)
    return next(
        (each for each in level if each.since and live_deploy(found.site[each.component], each.since)), suspects[0]
    )


def _fails_quickly_elsewhere(suspect: Suspicion, site: Site) -> bool:
    """Which does not make the alert's component slow, if that is all that ails it."""
    alerting, own = site.subject.health, site[suspect.component].health
    is_quick = suspect.kind == "code.errors" and own.is_timed and not own.slow
    return is_quick and suspect.component not in site.path and bool(alerting.slow) and not alerting.failing


def _is_bystander(suspect: Suspicion, found: Explanation) -> bool:
    """It is off the known path, or only its log has changed while it serves as well as ever."""
    site = found.site
    is_off_path = len(site.path) > 1 and suspect.component not in site.path and not suspect.victims
    if (technology := site[suspect.component].technology) and technology.is_store and suspect.kind == "code.errors":
        return True  # what it logs are its clients' mistakes, or faults that its inspector knows
    return is_off_path or (suspect.kind == "code.errors" and suspect.component not in found.comparison.affected)


def _taken(found: Explanation, top: Suspicion) -> Explanation:
    effects = [each for each in found.faults if each.component in top.victims and each.kind in RESIDUAL]
    rivals = [f for f in (found.cause, *found.rivals) if isinstance(f, Fault) and f.component != top.component]
    found = replace(found, effects=effects, rivals=rivals, is_presumed=top.component not in found.site.path)
    if not top.kind:
        return replace(found, cause=top, confidence="low")
    steps = advice(top.kind, top.component)
    cause = Fault(
        top.kind, top.component, top.summary, top.since, top.proofs, steps, shown=top.shown, victims=top.victims
    )
    # An inspector's account of the same thing says more.
    cause = next((f for f in found.faults if (f.component, f.kind) == (top.component, top.kind) and f.since), cause)
    own = (f for f in found.faults if f.component == top.component and f.shown and f.kind not in BY_CHANGE)
    cause = next((f for f in own if top.kind in RESIDUAL and link(f, cause, found.site)), cause)
    if found.is_presumed and _is_bystander(top, found):
        return replace(found, cause=cause, confidence="low")
    is_first = top is found.comparison.suspects[0]
    return replace(found, cause=cause, confidence=found.comparison.confidence if is_first else "medium")


def _with_deploy(found: Explanation) -> Explanation:
    """Trouble that began with a deploy of the very component that has it needs no deeper cause."""
    if not isinstance(cause := found.cause, Fault) or not (deploy := deploy_behind(cause, found.site)):
        return found
    is_sure = found.confidence == "medium" and cause.kind in RESIDUAL and not (found.is_presumed or found.rivals)
    is_sure &= not any(each.complaint.callee for each in new_errors(found.site[cause.component]))
    return replace(found, cause=replace(cause, deploy=deploy), confidence="high" if is_sure else found.confidence)


def _less_sure(found: Explanation) -> Explanation:
    return replace(found, confidence="medium") if found.confidence == "high" else found
