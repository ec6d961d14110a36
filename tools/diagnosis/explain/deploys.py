"""A deploy is a cause only if it is still live, and the fault began with it."""

import re
from dataclasses import replace

from tools.change import Change
from tools.commits.release import Release
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.look import Look, Site
from tools.diagnosis.observations import Observations

_UNDOING = re.compile(r"roll(?:ed|ing)?[ -]?back|revert|回滚", re.IGNORECASE)
_BY_A_DEPLOY = ("code.", "process.", "resource.", "routing.", "database.credentials", "database.address", "queue.")


def deploy_behind(fault: Fault, site: Site) -> Change | None:
    """Of its own component; or, for a slow query, of whoever sends it."""
    if fault.deploy or any(proof.tool == "inspect_kubernetes" for proof in fault.proofs):  # it knows what was changed
        return fault.deploy
    if fault.kind == "database.slow_query":
        began = [(site[name], slow[1].since) for name in sorted(fault.victims) if (slow := site[name].health.slow)]
    else:
        began = [(site[fault.component], fault.since)] if fault.kind.startswith(_BY_A_DEPLOY) else []
    return next((deploy for look, at in began if at and (deploy := live_deploy(look, at))), None)


def live_deploy(look: Look, began: float) -> Change | None:
    """CI and the program itself may both tell of one deploy: the one has its link, and the other its version."""
    seen = look.seen
    early, late = _margins(seen)
    deploys = [each for each in look.changes if each.kind == "deploy" and each.at.timestamp() <= seen.now + seen.step]
    with_it = [each for each in deploys if began - early <= each.at.timestamp() <= began + late]
    if not with_it or deploys[-1] not in with_it or is_undoing(deploys[-1]):
        return None
    with_it = with_it[max((place + 1 for place, each in enumerate(with_it) if is_undoing(each)), default=0) :]
    told = next((each for each in reversed(with_it) if each.link), with_it[-1])
    versions = [
        each.summary for each in with_it if "→" in each.summary and each.summary.rpartition(" ")[2] not in told.summary
    ]
    return replace(told, summary=f"{told.summary} ({versions[-1]})") if versions else told


def releases_in(deploy: Change, site: Site) -> list[Release]:
    """Those of about its time, and none of an earlier deploy that a flag's flip has followed."""
    seen = site.seen
    names = {deploy.service, *site[deploy.service].component.aliases}
    about = sum(_margins(seen))
    return [r for r in seen.releases if r.service in names and abs((r.at - deploy.at).total_seconds()) <= about]


def is_undoing(change: Change) -> bool:
    return change.is_rollback or bool(_UNDOING.search(change.summary))


def _margins(seen: Observations) -> tuple[float, float]:
    """How long before a fault, and how long after, a deploy may be dated and yet have brought it."""
    return max(seen.lead / 2, 4 * seen.step), max(3 * seen.step, seen.lead / 5)
