"""The report that code writes: posted at once, and final where there is no model."""

from collections.abc import Collection, Sequence

from bot.incidents.report import Citation, Claim, Deploy, Fault, Report, Suspect
from bot.incidents.sameness import names_of_culprit, top_suspect
from bot.triage.analysis.case import Case
from bot.triage.analysis.caution import drop_rollback_if_unsure
from bot.triage.analysis.claims import faults_of
from bot.triage.analysis.lessons import Lesson, Remembered
from engine.context import Context
from engine.evidence import record
from engine.language import Language, Phrase
from tools.diagnosis.conclude import conclude
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.observations import Observations
from tools.diagnosis.types import Diagnosis, Finding
from tools.window import stamp

MAX_CLAIMS = 5
MAX_ASIDES = 5
PROOFS_IN_CAUSE = 2

BY_CODE = Phrase("Evidence report, written by code: {why}", "证据报告，由程序生成：{why}")
NO_CAUSE = Phrase("No cause was found in what was checked.", "已检查的数据中未发现原因。")
AS_LAST_TIME = Phrase(
    "{service} is the likely cause, as it was the last time that the evidence looked like this.",
    "原因很可能是 {service}：上次出现同样的证据时即是如此。",
)
SENTENCE = Phrase("{text}.", "{text}。")
AND_THEN = Phrase("; ", "；")


async def report_on(
    case: Case, seen: Observations, inspectors: Sequence[Inspector], context: Context
) -> tuple[Diagnosis, Report]:
    """It asks no source, so a replay gives the same."""
    alert = await record(context.evidence, "alert", case.as_result())
    diagnosis = await conclude(seen, inspectors, context)
    report = await evidence_report(case, diagnosis, context)
    report.evidence.insert(0, Citation.of(alert))
    return diagnosis, report


async def evidence_report(case: Case, diagnosis: Diagnosis, context: Context) -> Report:
    async def checked(finding: Finding) -> Claim:
        return await _checked(finding, context, services_in(diagnosis))

    findings = diagnosis.suspects[0].findings[:MAX_CLAIMS] if diagnosis.suspects else ()
    change = diagnosis.deploy
    report = Report(
        summary=diagnosis.headline,
        cause="",
        confidence=diagnosis.confidence,
        written_by="evidence",
        suspects=[
            Suspect(
                service=suspect.service,
                score=round(suspect.score, 2),
                evidence=list(dict.fromkeys(cited for finding in suspect.findings for cited in finding.evidence)),
                fault=Fault(kind=suspect.fault.kind, summary=suspect.fault.summary) if suspect.fault else None,
            )
            for suspect in diagnosis.suspects
        ],
        claims=[await checked(finding) for finding in findings],
        next_steps=list(diagnosis.steps),
        not_checked=list(diagnosis.not_checked),
        evidence=[Citation.of(evidence) for evidence in diagnosis.evidence],
        service=top_suspect(diagnosis),
        since=stamp(diagnosis.onset or case.at),
        affected=list(diagnosis.affected),
        warnings=list(case.warnings),
        deploy=Deploy.of(change, diagnosis.shipped) if change else None,
        asides=[await checked(finding) for finding in diagnosis.asides[:MAX_ASIDES]],
        path=list(diagnosis.path),
    )
    report.cause = _sentence((report.proofs or report.claims)[:PROOFS_IN_CAUSE], context.language)
    return report


def _sentence(proofs: Sequence[Claim], language: Language) -> str:
    if not (text := AND_THEN(language).join(each.text.rstrip(".。") for each in proofs)):
        return NO_CAUSE(language)
    return text if text.endswith('."') else SENTENCE(language, text=text)


async def _checked(finding: Finding, context: Context, services: Collection[str]) -> Claim:
    ids = list(finding.evidence)
    return Claim(
        text=finding.text, evidence=ids, verified=not await faults_of(finding.text, ids, context.evidence, services)
    )


def services_in(diagnosis: Diagnosis) -> set[str]:
    return {*diagnosis.affected, *(suspect.service for suspect in diagnosis.suspects)}


def apply_lesson(report: Report, case: Case, diagnosis: Diagnosis, remembered: Remembered, language: Language) -> None:
    """Add what was learned the last time that this fault was seen."""
    lesson = remembered.lesson
    report.warnings += [warning for warning in lesson.warnings[-3:] if warning not in report.warnings]
    if lesson.disputed:
        report.confidence = "low"
        drop_rollback_if_unsure(report)
    elif lesson.cause and report.service and not case.warnings:
        report.recognised = remembered.note.file
        if lesson.service and lesson.service not in names_of_culprit(diagnosis):
            _overrule(report, lesson, language)


def _overrule(report: Report, lesson: Lesson, language: Language) -> None:
    """The confirmed report disagreed with code, and nothing shows that component's fault this time either."""
    report.blame(lesson.service, evidence=[])
    report.summary, report.cause = AS_LAST_TIME(language, service=lesson.service), lesson.cause or ""
    report.confidence = "low" if report.confidence == "low" else "medium"
    report.next_steps = []
