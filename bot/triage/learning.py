"""Turns a fix's verdict, and people's word on a report, into a lesson."""

from dataclasses import dataclass

from bot.cards import Press
from bot.clock import date_and_time
from bot.store.incidents import GROUPING, Incident
from bot.store.jobs import Job
from bot.store.proposals import Ticket
from bot.store.store import Store
from bot.store.worker import Handler
from bot.triage.analyst import Analyst
from bot.triage.history import did_not_fix, fixes_in
from bot.triage.lessons import Lesson, revise_lesson
from bot.triage.report import Report
from bot.triage.report_cards import report_card
from bot.triage.sameness import names_of_culprit, top_suspect
from bot.triage.subjects import place_of, subject_of
from bot.triage.threads import Threads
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
DISPUTED = Phrase("The report behind it was called wrong.", "其依据的报告已被判定有误。")
OUTDATED = Phrase("There is a newer report below. Please judge that one.", "下方有更新的报告，请对其进行评价。")


@dataclass(frozen=True)
class Learning:
    store: Store
    threads: Threads
    analyst: Analyst

    @property
    def handlers(self) -> dict[str, Handler]:
        return {"learn": Handler(self._work)}

    async def press(self, press: Press) -> str | None:
        """`right` or `wrong`, under a report."""
        language, (number, _, turn) = self.threads.language, press.value.partition(":")
        correction = clip(one_line(redact(press.answer)), 300) if press.action == "wrong" else ""
        said = (SAID_RIGHT if press.action == "right" else SAID_WRONG)(language, who=press.person.name)
        said += IT_WAS(language, cause=correction) if correction else ""
        async with self.store.transaction(lock=GROUPING):
            incident = await self.store.incidents.get(int(number)) if number.isdecimal() and len(number) < 18 else None
            if incident is None or incident.report is None or str(incident.round) != turn:
                return OUTDATED(language)
            if (incident.feedback, incident.correction) != (press.action, correction):
                await self.store.incidents.update(incident.id, feedback=press.action, correction=correction)
                await self.threads.tell(incident, "feedback", said)
                if press.action == "wrong":  # nothing more may be joined to it, or run, on that suspicion
                    await self.store.incidents.update(incident.id, suspect=None)
                    await self.threads.withdraw(await fixes_in(incident, self.store, self.analyst.actions), DISPUTED)
                await self.threads.refresh(incident.id)
                await self.store.jobs.add("learn", {"incident": incident.id, "said": said}, lane=f"learn:{incident.id}")
        return None

    async def learn(self, incident: Incident, ticket: Ticket | None = None) -> str:
        """Revise the incident's note, and say how that went. Doing so twice changes nothing more."""
        language, report, diagnosis = self.threads.language, incident.report, incident.diagnosis
        if report is None or diagnosis is None:
            return ""
        culprit = names_of_culprit(diagnosis)
        link = await self.threads.link_to(incident) or f"{incident.title}, {date_and_time(incident.started_at)}"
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

        subject = subject_of(incident.labels, self.analyst.diagnoser).name
        try:
            note = await revise_lesson(self.analyst.notebook, incident.title, subject, diagnosis, change, language)
        except ToolError as error:
            return NOT_REMEMBERED(language, why=error)
        return REMEMBERED(language, file=note.file)

    async def _work(self, job: Job) -> None:
        incident = await self.store.incidents.require(job.payload["incident"])
        if incident.feedback and incident.report:
            status = f"{job.payload['said']} {await self.learn(incident)}"
            card = report_card(
                incident.report, self.threads.language, status=status, vote_on=f"{incident.id}:{incident.round}"
            )
            await self.threads.say(incident, f"report:{incident.round}", card)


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
