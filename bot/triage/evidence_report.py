"""The report that code writes: posted at once, and final where there is no model."""

from collections.abc import Collection

from bot.triage.case import Case, spell
from bot.triage.claims import faults_of
from bot.triage.lessons import Remembered, top_suspect
from bot.triage.report import Citation, Claim, Report, Suspect
from engine.context import Context
from engine.language import Language, Phrase
from tools.diagnosis.types import Diagnosis, Kind
from tools.window import stamp

MAX_CLAIMS = 5

LIKELY = Phrase("{service} is the likely cause of {title}.", "{title} 的原因很可能是 {service}。")
MAYBE = Phrase("{service} may be the cause of {title}.", "{title} 的原因可能是 {service}。")
NOBODY = Phrase("No service stands out as the cause of {title}.", "未发现导致 {title} 的明显服务。")
NOTHING_FOUND = Phrase(
    "Not known. Nothing that was checked points at one service.", "原因未知：已检查的数据未指向任何服务。"
)
LOOK_AT_GAPS = Phrase("Look by hand at what could not be checked.", "请人工查看未能检查的数据源。")
QUESTION_THE_ALERT = Phrase(
    "Check whether users are affected. If not, the alert's threshold may be too tight.",
    "确认用户是否受影响；若无影响，告警阈值可能过于敏感。",
)
REPEAT_THE_FIX = Phrase("{fix} fixed it last time.", "上次通过 {fix} 修复。")
READ_THE_RUNBOOK = Phrase("Follow the runbook: {runbook}", "参照运行手册：{runbook}")
LOOK_AT = Phrase("Look at {service} first ({ids}).", "先查看 {service}（{ids}）。")
STEPS: dict[Kind, Phrase] = {
    "deploy": Phrase("{service} was just changed: consider rolling that back.", "{service} 刚有变更，可考虑回滚。"),
    "surge": Phrase("Find who is sending {service} more requests.", "查明是谁向 {service} 发送了更多请求。"),
    "down": Phrase("Find out why {service} stopped, and start it.", "查明 {service} 停止的原因并将其启动。"),
    "restarts": Phrase("Read why {service} last exited.", "查看 {service} 上次退出的原因。"),
    "logs": Phrase("Read the new errors in the log of {service} ({ids}).", "查看 {service} 日志中的新错误（{ids}）。"),
    "saturation": Phrase(
        "See what is holding the pool or queue of {service}.", "查看是什么占满了 {service} 的连接池或队列。"
    ),
    "cpu": Phrase("See what {service} spends its CPU on, or scale it up.", "查看 {service} 的 CPU 消耗，或为其扩容。"),
    "memory": Phrase(
        "Check {service} for a memory leak. A restart buys time.", "检查 {service} 是否内存泄漏，重启可争取时间。"
    ),
    "disk": Phrase("Check the disk of {service}.", "检查 {service} 的磁盘。"),
    "latency": Phrase("See what {service} is waiting for ({ids}).", "查看 {service} 在等待什么（{ids}）。"),
}


async def evidence_report(case: Case, diagnosis: Diagnosis, context: Context) -> Report:
    language, service = context.language, top_suspect(diagnosis)
    findings = diagnosis.suspects[0].findings[:MAX_CLAIMS] if service else ()
    claims = [
        await checked(f"{service}: {finding.text}", list(finding.evidence), context, services_in(diagnosis))
        for finding in findings
    ]
    verdict = NOBODY if service is None else MAYBE if diagnosis.confidence == "low" else LIKELY
    return Report(
        summary=verdict(language, service=service, title=case.title),
        cause=f"{service}: {'; '.join(each.text for each in findings[:2])}" if service else NOTHING_FOUND(language),
        confidence=diagnosis.confidence,
        written_by="evidence",
        suspects=[
            Suspect(
                service=suspect.service,
                score=round(suspect.score, 2),
                evidence=list(dict.fromkeys(cited for finding in suspect.findings for cited in finding.evidence)),
            )
            for suspect in diagnosis.suspects
        ],
        claims=claims,
        next_steps=_steps(diagnosis, language),
        not_checked=list(diagnosis.not_checked),
        evidence=[Citation.of(evidence) for evidence in diagnosis.evidence],
        service=service,
        since=stamp(diagnosis.onset or case.at),
        affected=list(diagnosis.affected),
        warnings=list(case.warnings),
    )


async def checked(text: str, ids: list[str], context: Context, services: Collection[str]) -> Claim:
    return Claim(text=text, evidence=ids, verified=not await faults_of(text, ids, context.evidence, services))


def services_in(diagnosis: Diagnosis) -> set[str]:
    return {*diagnosis.affected, *(suspect.service for suspect in diagnosis.suspects)}


def apply_runbook(report: Report, runbook: str, language: Language) -> None:
    report.runbook = runbook
    report.next_steps.append(READ_THE_RUNBOOK(language, runbook=runbook))


def apply_lesson(report: Report, case: Case, remembered: Remembered, language: Language) -> None:
    """Add what was learned the last time that the evidence looked like this."""
    lesson = remembered.lesson
    report.warnings += [warning for warning in lesson.warnings[-3:] if warning not in report.warnings]
    if lesson.disputed:
        report.confidence = "low"
    elif lesson.cause and report.service and not case.warnings:
        report.recognised = remembered.note.file
        if lesson.service and lesson.service != report.service:  # the confirmed report disagreed with the ranking
            report.service, report.cause = lesson.service, lesson.cause
            report.summary = LIKELY(language, service=lesson.service, title=case.title)
    if (fix := lesson.fix_at(case.symptom.labels)) and fix not in case.tried:
        report.next_steps.insert(0, REPEAT_THE_FIX(language, fix=spell(fix)))


def _steps(diagnosis: Diagnosis, language: Language) -> list[str]:
    if not diagnosis.suspects:
        return [(LOOK_AT_GAPS if diagnosis.not_checked else QUESTION_THE_ALERT)(language)]
    suspect = diagnosis.suspects[0]
    cited = {finding.kind: ", ".join(finding.evidence) for finding in reversed(suspect.findings)}
    steps = [step(language, service=suspect.service, ids=cited[kind]) for kind, step in STEPS.items() if kind in cited]
    return steps[:2] or [LOOK_AT(language, service=suspect.service, ids=next(iter(cited.values()), ""))]
