"""What triage may advise and propose, given how sure its report is. No I/O."""

import re
from collections.abc import Collection

from bot.triage.case import Call
from bot.triage.report import Report
from tools.actions.config import ActionConfig

_ROLLBACK = re.compile(
    r"\broll(?:s|ing|ed)?(?:[ _-]?back|(?: \S+){1,4} back\b)|\brevert|\bdowngrad|\brollout undo|回滚|回退",
    re.IGNORECASE,
)


def drop_rollback_if_unsure(report: Report) -> None:
    if report.confidence == "low":
        report.next_steps = [step for step in report.next_steps if not _ROLLBACK.search(step)]
        report.deploy = None


def is_warranted(call: Call, report: Report, aliases: Collection[str], action: ActionConfig | None) -> bool:
    """For a fix that was remembered, or that the model chose. `aliases` are those of the component that it blames."""
    when = action.when if action else None
    targets = {part for value in call[1].values() for part in str(value).casefold().split("/")}  # `deployment/cart`
    culprit = {name.casefold() for name in (report.service, *aliases) if name}
    if report.confidence == "low":
        suspected = culprit | {suspect.service.casefold() for suspect in report.suspects}
        return targets.isdisjoint(suspected) and not (when and when.needs_suspect) and not rolls_back(call[0], action)
    if targets.isdisjoint(culprit) or when is None or report.kind is None:
        return True
    return when.mends(report.kind, report.blames_its_deploy(aliases))


def rolls_back(name: str, action: ActionConfig | None) -> bool:
    return bool(_ROLLBACK.search(f"{name} {action.description if action else ''}".replace("_", " ")))
