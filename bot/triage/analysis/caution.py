"""What triage may advise and propose, given how sure its report is. No I/O."""

import re
from collections.abc import Collection, Mapping, Sequence

from bot.incidents.incident import Incident
from bot.incidents.report import Report
from bot.store.proposals import Ticket
from bot.triage.analysis.case import Call
from engine.language import Phrase
from tools.actions.config import ActionConfig

OVERRULED = Phrase("The report has since blamed something else.", "报告此后已改为其他结论。")
IN_DOUBT = Phrase("The report is no longer sure enough of the cause.", "报告对原因已不再有足够把握。")

_ROLLBACK = re.compile(
    r"\broll(?:s|ing|ed)?(?:[ _-]?back|(?: \S+){1,4} back\b)|\brevert|\bdowngrad|\brollout undo|回滚|回退",
    re.IGNORECASE,
)


def drop_rollback_if_unsure(report: Report) -> None:
    if report.confidence == "low":
        report.next_steps = [step for step in report.next_steps if not advises_rollback(step)]
        report.deploy = None


def advises_rollback(step: str) -> bool:
    return bool(_ROLLBACK.search(step))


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


def outdated_by(
    report: Report, incident: Incident, fixes: Sequence[Ticket], actions: Mapping[str, ActionConfig]
) -> tuple[list[Ticket], Phrase]:
    """The fixes that the incident's last report warranted and this one does not, and why."""
    why = IN_DOUBT if report.confidence == "low" else OVERRULED
    if (last := incident.report) and (last.service, last.kind) != (report.service, report.kind):
        # As a guess, the last one would warrant nothing that is aimed at its suspects.
        report, why = last.model_copy(update={"confidence": "low"}), OVERRULED
    aliases = incident.diagnosis.aliases if incident.diagnosis else ()
    return [fix for fix in fixes if not is_warranted(fix.call, report, aliases, actions.get(fix.proposal.tool))], why


def rolls_back(name: str, action: ActionConfig | None) -> bool:
    return bool(_ROLLBACK.search(f"{name} {action.description if action else ''}".replace("_", " ")))
