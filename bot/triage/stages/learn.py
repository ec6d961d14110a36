"""Turns a fix's verdict, and people's word on a report, into a lesson."""

from bot.incidents.incident import Feedback, Incident
from bot.incidents.report import Report
from bot.incidents.sameness import names_of_culprit, top_suspect
from bot.store.jobs import Job
from bot.store.payloads import Learn
from bot.store.proposals import Ticket
from bot.text.cards import Press
from bot.text.times import date_and_time
from bot.triage.analysis.lessons import Lesson, revise_lesson
from bot.triage.analysis.subjects import place_of, subject_of
from bot.triage.history import did_not_fix
from bot.triage.parts import Triage
from engine.language import Phrase
from engine.redact import redact
from engine.result import ToolError
from engine.text import clip, one_line

REMEMBERED = Phrase("Remembered in {file}.", "已记录到 {file}。")
NOT_REMEMBERED = Phrase("I could not write the note: {why}", "未能写入笔记：{why}")
SAID_RIGHT = Phrase("{who} confirmed this report.", "{who} 确认了此报告。")
SAID_WRONG = Phrase("{who} said that this report is wrong.", "{who} 认为此报告有误。")
IT_WAS = Phrase(" It was: {cause}", " 实际原因：{cause}")
WAS_WRONG = Phrase(
    "Blaming {service} for evidence like this was wrong before.", "此前根据类似证据归因于 {service} 是错误的。"
)
NOBODY = Phrase("nobody", "无")
OUTDATED = Phrase("There is a newer report below. Please judge that one.", "下方有更新的报告，请对其进行评价。")


async def vote(triage: Triage, press: Press) -> str | None:
    """`right` or `wrong`, under a report. What it returns is for the person who pressed, alone."""
    language, turn = triage.language, press.value.partition(":")[2]
    feedback: Feedback = "right" if press.action == "right" else "wrong"
    correction = clip(one_line(redact(press.answer)), 300) if feedback == "wrong" else ""
    said = (SAID_RIGHT if feedback == "right" else SAID_WRONG)(language, who=press.person.name)
    said += IT_WAS(language, cause=correction) if correction else ""
    async with triage.lifecycle() as lifecycle:
        incident = await triage.store.incidents.get(press.number) if press.number else None
        if incident is None or incident.report is None or str(incident.round) != turn:
            return OUTDATED(language)
        if (incident.feedback, incident.correction) != (feedback, correction):
            await lifecycle.vote(incident, feedback, correction, said)
    return None


async def run(triage: Triage, job: Job[Learn]) -> None:
    incident = await triage.store.incidents.get(job.payload.incident)
    if incident and incident.feedback:
        await triage.threads.show_report(incident, await remember(triage, incident))
        if incident.feedback == "wrong":
            await triage.threads.offer_export(incident)


async def remember(triage: Triage, incident: Incident, ticket: Ticket | None = None) -> str:
    """Revise the incident's note, and say how that went. Doing so twice changes nothing more."""
    language, report, diagnosis = triage.language, incident.report, incident.diagnosis
    if report is None or diagnosis is None:
        return ""
    culprit = names_of_culprit(diagnosis)
    link = await triage.threads.link_to(incident) or f"{incident.title}, {date_and_time(incident.started_at)}"
    seen = date_and_time(incident.opened_at)

    def change(lesson: Lesson) -> None:
        if link not in lesson.links:
            lesson.links.append(link)
            lesson.times += 1
        lesson.last_seen = max(lesson.last_seen, seen)
        if report.service in culprit and lesson.suspect != report.service:  # the note knows it by another name
            lesson.service = report.service if lesson.service in culprit else lesson.service
            lesson.suspect = top_suspect(diagnosis)
        wrong = WAS_WRONG(language, service=report.service or NOBODY(language))
        if incident.feedback == "wrong":
            _retract(lesson, report)
            _warn(lesson, wrong + (IT_WAS(language, cause=incident.correction) if incident.correction else ""))
        elif incident.feedback == "right" or (ticket and _bears_out(ticket, report)):
            _confirm(lesson, report)
            lesson.warnings = [warning for warning in lesson.warnings if not warning.startswith(wrong)]
        if ticket:
            _judge_fix(lesson, ticket, incident.labels, did_not_fix(ticket, language))

    subject = subject_of(incident.labels, triage.analyst.diagnoser).name
    try:
        note = await revise_lesson(triage.analyst.notebook, incident.title, subject, diagnosis, change, language)
    except ToolError as error:
        return NOT_REMEMBERED(language, why=error)
    return REMEMBERED(language, file=note.file)


def _bears_out(ticket: Ticket, report: Report) -> bool:
    """A fix that a person aimed at something else says nothing for the report, however well it held."""
    return ticket.verdict == "held" and (ticket.asker is None or report.service in ticket.proposal.arguments.values())


def _confirm(lesson: Lesson, report: Report) -> None:
    if report.service or report.written_by == "model":  # "nothing stands out" is no cause
        lesson.disputed, lesson.service = False, report.service
        if not (report.recognised and lesson.cause):  # else the report only repeats the note
            lesson.cause = report.cause if report.written_by == "model" else report.summary
        lesson.evidence = [claim.text for claim in report.claims if claim.verified]


def _retract(lesson: Lesson, report: Report) -> None:
    """A model that overruled the ranking, and was wrong, is no reason to doubt the ranking."""
    lesson.disputed |= report.service == lesson.suspect
    if report.service == lesson.service:
        lesson.service, lesson.cause, lesson.evidence = None, None, []


def _judge_fix(lesson: Lesson, ticket: Ticket, labels: dict[str, str], warning: str) -> None:
    lesson.failed_fixes = [call for call in lesson.failed_fixes if call != ticket.call]
    if ticket.verdict == "held":
        targets = [value for value in ticket.proposal.arguments.values() if value != lesson.suspect]
        lesson.fix = ticket.call
        lesson.fix_for = place_of(labels) | {name: value for name, value in labels.items() if value in targets}
        lesson.warnings = [each for each in lesson.warnings if each != warning]
    elif ticket.did_not_fix:
        if lesson.fix == ticket.call:  # it was all that vouched for the cause, so the next time gets a fresh look
            lesson.fix = lesson.cause = None
        lesson.failed_fixes.append(ticket.call)
        _warn(lesson, warning)


def _warn(lesson: Lesson, warning: str) -> None:
    if warning not in lesson.warnings:
        lesson.warnings.append(warning)
