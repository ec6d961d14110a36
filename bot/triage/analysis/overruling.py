"""How much of code's report a model's may replace, so that a weak model makes it no worse. No I/O.

`proofs` are those of the model's claims that are verified, and quote or count something.
"""

from collections.abc import Collection, Sequence

from bot.incidents.report import Claim, Report
from bot.triage.analysis.claims import mentions


def shows_a_fault(draft: Report) -> bool:
    return draft.fault is not None and draft.confidence != "low"


def why_not_overruled(draft: Report, service: str, proofs: Sequence[Claim], is_faultless: bool) -> str:
    """For a model that blames `service` where code does not. Empty if it may."""
    if not shows_a_fault(draft):
        return "" if proofs else "To disagree with code takes a claim that quotes or counts what the evidence shows."
    alert = draft.evidence[0].id  # which names the victim as often as the culprit
    from_sources = (claim for claim in proofs if set(claim.evidence) - {alert})
    if service and is_faultless and any(mentions(claim.text, [service]) for claim in from_sources):
        return ""
    return (
        f"Code has shown a fault in {draft.service}. Give that as `service`, or blame another with claims that all"
        " hold, one of which names it and quotes or counts what a source shows of it."
    )


def adds_nothing(report: Report, draft: Report, proofs: Sequence[Claim], culprit: Collection[str]) -> bool:
    """For a model that agrees with code: it proves nothing, and its summary is no better."""
    is_told = report.claims and report.summary not in _unverified(report) and mentions(report.summary, culprit)
    return bool(draft.service) and not proofs and not is_told


def keep_the_better(report: Report, draft: Report, proofs: Sequence[Claim], culprit: Collection[str]) -> None:
    """For a model that agrees with code. Where its part is unsupported or missing, code's stays."""
    is_vague = shows_a_fault(draft) and not mentions(f"{report.summary} {report.cause}", culprit)
    if is_vague or report.summary in _unverified(report):
        report.summary = draft.summary
    if report.cause in _unverified(report):
        report.cause = draft.cause
    if draft.service and not proofs:
        report.claims += draft.claims
        report.confidence = "low" if draft.confidence == "low" else "medium"
    if not report.next_steps or (draft.service and not proofs):
        report.next_steps, report.risk, report.undo = list(draft.next_steps), "", ""


def keep_in_sight(report: Report, draft: Report) -> None:
    """A fault that was overruled is still there."""
    if draft.fault:
        text = f"{draft.service}: {draft.fault.summary}"
        report.asides.insert(0, Claim(text=text, evidence=draft.suspects[0].evidence, verified=True))


def _unverified(report: Report) -> set[str]:
    return {claim.text for claim in report.claims if not claim.verified}
