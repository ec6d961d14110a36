"""Whether one fault accounts for another, and how surely."""

from enum import IntEnum

from tools.diagnosis import trends
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.look import Site
from tools.diagnosis.kinds import KINDS, RESIDUAL, ROOT_DEPTH
from tools.diagnosis.map.sitemap import MACHINE

FELT = (*RESIDUAL, "resource.pool")  # what a caller shows when its callee is in trouble
ENDS = {"process.down", "process.crashing", "workload.init_failed"}
SHORTAGES = ("resource.cpu", "resource.memory")
RECENT = 3600  # seconds: a cluster's fault may take this long to be felt, as old pods go on serving
ON_PATH_SHARE, OFF_PATH_SHARE = 0.1, 0.4  # of a caller's delay, for a callee's to account for it
TIMEOUT = 0.3  # seconds: few callers give up sooner
STARVED = 30  # times slower is more than a busy machine makes a program


class Link(IntEnum):
    NONE = 0
    PRESUMED = 1  # they began together, and nothing says that the one does not use the other
    SHOWN = 2


def link(cause: Fault, effect: Fault, site: Site) -> Link:
    if cause is effect or not _is_in_time(cause, effect, site):
        return Link.NONE
    if cause.component in effect.waits_on and cause.component != effect.component:
        alike = cause.kind in (effect.kind, "resource.cpu")
        if alike or (cause.harmful and KINDS[effect.kind].follows):
            return Link.SHOWN
    if not cause.harmful:
        return Link.NONE
    if cause.component == effect.component:
        return Link.SHOWN if _goes_deeper(cause, effect, site) else Link.NONE
    if _is_named(cause, effect, site):
        return Link.SHOWN
    if effect.kind not in FELT or _is_long_before(cause, effect, site):
        return Link.NONE
    if KINDS[cause.kind].depth >= ROOT_DEPTH and not cause.victims.isdisjoint(site.reach(effect.component)):
        return Link.SHOWN if _spreads(cause, effect) else Link.NONE  # it holds up something that the other calls
    if site[cause.component].component.technology == MACHINE:
        return Link.PRESUMED if _starves(cause, effect, site) else Link.NONE
    if cause.component in site.reach(effect.component):
        return Link.SHOWN if _spreads(cause, effect) else Link.NONE
    return Link.PRESUMED if _may_be_beneath(cause, effect, site) else Link.NONE


def _is_in_time(cause: Fault, effect: Fault, site: Site) -> bool:
    """What has always been so does not explain what is new, nor the later the earlier."""
    if cause.undated or effect.undated:
        return True
    if cause.since is None or effect.since is None:
        return cause.since is None and effect.since is None
    return cause.since <= effect.since + max(site.seen.lead / 2, 4 * site.seen.step)


def _is_long_before(cause: Fault, effect: Fault, site: Site) -> bool:
    is_gradual = cause.kind in ("resource.memory", "resource.disk", "database.connections", "resource.pool")
    return bool(cause.since and effect.since and not is_gradual and cause.since < effect.since - site.seen.lead)


def _goes_deeper(cause: Fault, effect: Fault, site: Site) -> bool:
    nature = KINDS[effect.kind]
    if effect.kind in RESIDUAL and _is_long_before(cause, effect, site):
        return False
    if effect.is_traced and effect.kind == "code.slow" and effect.waits_on and cause.kind in SHORTAGES:
        return False  # its time is seen to go elsewhere
    if {cause.kind, effect.kind} & ENDS and max(KINDS[cause.kind].depth, nature.depth) >= ROOT_DEPTH:
        return effect.kind in ENDS  # even a likely reason says more than that it ended
    if cause.shown != effect.shown and cause.kind not in RESIDUAL:
        return cause.shown
    deeper = KINDS[cause.kind].depth > nature.depth
    return cause.kind in nature.after or (
        deeper and cause.shown >= effect.shown and (nature.follows or not effect.shown)
    )


def _is_named(cause: Fault, effect: Fault, site: Site) -> bool:
    """The evidence ties the two: the cause's own, or what the other is writing in its log."""
    nature = KINDS[effect.kind]
    if cause.kind in RESIDUAL and effect.kind not in FELT:
        return False
    if effect.component in cause.victims:
        return nature.follows or not effect.shown or cause.kind in nature.after or KINDS[cause.kind].depth >= ROOT_DEPTH
    lines = [each for each in site[cause.component].mentions if each.service == effect.component]
    burst = trends.burst(lines, site.seen) if lines and nature.follows else None
    return bool(burst and (burst.since or effect.since is None))


def _spreads(cause: Fault, effect: Fault) -> bool:
    """Along a call that is known."""
    if effect.shown and effect.kind in RESIDUAL:  # it has an error of its own, or its calls are as quick as ever
        return effect.kind == "code.errors" and cause.shown and cause.kind not in RESIDUAL and cause.delay is None
    if cause.kind == "code.errors":
        return effect.kind == "code.errors"
    if cause.delay is None:
        return True
    if effect.kind == "code.errors" and not effect.undated:
        return cause.delay >= TIMEOUT or cause.kind not in RESIDUAL
    return cause.delay >= ON_PATH_SHARE * (effect.delay or 0)


def _may_be_beneath(cause: Fault, effect: Fault, site: Site) -> bool:
    """Few sites record every call. But a coincidence is all there is to go by, so it must be a close one."""
    above, below = site[effect.component], site[cause.component]
    is_store = bool(below.technology and below.technology.is_store)
    if effect.shown and effect.kind in RESIDUAL:
        return False
    if below.name in site.graph.dependents(above.name) or (above.technology and above.technology.is_store):
        return False
    if effect.undated or cause.undated:
        is_unmapped = site.seen.clusters and not site.graph.callees(above.name)
        age = max(2 * site.seen.lead, RECENT if is_unmapped else 0)
        is_new = cause.undated or (cause.since or 0) >= site.seen.at - age
        return is_new and (cause.shown or below.health.suffers) and (cause.kind not in RESIDUAL or below.health.suffers)
    if (below.technology and below.technology.is_proxy) or (above.times_its_calls and not is_store):
        return False
    if cause.kind not in (*RESIDUAL, "resource.cpu", "resource.memory", "network.delay"):
        return (cause.shown and (is_store or effect.kind == "code.errors" or below.health.suffers)) or (
            is_store and _together(cause, effect, site)
        )
    if cause.kind == "code.errors":
        return (
            effect.kind == "code.errors"
            and cause.shown
            and bool(below.health.failing)
            and _together(cause, effect, site)
        )
    # A callee is quicker than its caller, on a good day.
    slow, slower = below.health.slow, above.health.slow
    is_quicker = not slow or not slower or slow[1].usual <= slower[1].usual
    enough = (cause.delay or 0) >= (OFF_PATH_SHARE * effect.delay if effect.delay else TIMEOUT)
    return is_quicker and enough and (cause.kind == "resource.memory" or _together(cause, effect, site))


def _starves(machine: Fault, effect: Fault, site: Site) -> bool:
    tenant = site[effect.component]
    runs_there = machine.component in tenant.component.machines or (
        not tenant.component.machines and len(site.of(MACHINE)) == 1
    )
    slow = tenant.health.slow
    within_reach = machine.kind != "resource.cpu" or bool(slow and slow[1].level <= STARVED * slow[1].usual)
    is_its_own = effect.shown and effect.kind != "code.slow"
    return runs_there and within_reach and not is_its_own and (effect.undated or _together(machine, effect, site))


def _together(cause: Fault, effect: Fault, site: Site) -> bool:
    slack = 4 * site.seen.step or site.seen.lead / 4
    return cause.since is not None and effect.since is not None and abs(cause.since - effect.since) <= slack
