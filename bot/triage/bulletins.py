"""What triage posts under an incident's head: the report as it ripens, its evidence, and its chart."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.cards import Card, Priority
from bot.markdown import link, literal
from bot.metrics import count_report
from bot.store.incidents import GROUPING, Incident
from bot.store.jobs import Job
from bot.store.store import Store
from bot.triage.case import spell
from bot.triage.lessons import Lesson
from bot.triage.report import Report
from bot.triage.report_cards import evidence_card, report_card
from bot.triage.threads import Threads
from engine.language import Phrase
from engine.redact import redact

SEEN_BEFORE = Phrase("🧠 This has happened before ({link}).", "🧠 此告警此前出现过（{link}）。")
LAST_TIME = Phrase("last time", "上一次")
CAUSE_THEN = Phrase("The cause then: {cause}", "当时的原因：{cause}")
WHAT_WORKED = Phrase("What worked: {fix}", "当时有效的操作：{fix}")
INVESTIGATING = Phrase("Evidence first; the model is investigating. {activity}", "先给出证据，模型正在排查。{activity}")
FAILED = Phrase("❌ I could not finish looking into this: {why}", "❌ 未能完成排查：{why}")
SUPERSEDED = Phrase("Out of date: there is a newer report below.", "已过时，请看下方更新的报告。")


@dataclass(frozen=True)
class Bulletins:
    store: Store
    threads: Threads

    async def seen_before(self, incident: Incident, lessons: Sequence[Lesson]) -> None:
        if lesson := next((each for each in lessons if each.cause or each.fix), None):
            language = self.threads.language
            parts = [SEEN_BEFORE(language, link=link(LAST_TIME(language), lesson.links[-1] if lesson.links else None))]
            parts += [CAUSE_THEN(language, cause=literal(lesson.cause))] if lesson.cause else []
            parts += [WHAT_WORKED(language, fix=literal(spell(lesson.fix)))] if lesson.fix else []
            await self.threads.say(incident, "seen-before", Card("\n\n".join(parts)))

    async def draft(self, incident: Incident, report: Report) -> None:
        await self._publish(incident, report, INVESTIGATING(self.threads.language, activity=""))

    async def progress(self, incident: Incident, draft: Report, activity: str) -> None:
        language = self.threads.language
        card = report_card(draft, language, status=INVESTIGATING(language, activity=activity))
        await self.threads.say(incident, f"report:{incident.round}", card, Priority.PROGRESS)

    async def final(self, incident: Incident, report: Report) -> None:
        await self._publish(incident, report)

    async def retire(self, incident: Incident, report: Report) -> None:
        """It stays in the thread, without its buttons."""
        card = report_card(report, self.threads.language, status=SUPERSEDED(self.threads.language))
        await self.threads.say(incident, f"report:{incident.round}", card)

    async def failed(self, job: Job, why: str) -> None:
        incident, language = await self.store.incidents.require(job.payload["incident"]), self.threads.language
        if incident.report:
            await self.threads.say(incident, f"report:{incident.round}", report_card(incident.report, language))
        await self.threads.say(incident, f"failed:{incident.round}", Card(FAILED(language, why=literal(redact(why)))))

    async def draw(self, job: Job) -> None:
        incident = await self.store.incidents.require(job.payload["incident"])
        if incident.round != job.payload["round"] or not incident.diagnosis or not incident.diagnosis.chart:
            return
        from tools.diagnosis.chart import render

        picture = await asyncio.to_thread(render, incident.diagnosis.chart, self.threads.language)
        name = await self.store.files(incident.session_id).save(f"chart-{incident.round}.png", picture)
        async with self.store.transaction(lock=GROUPING):
            if post := await self.store.outbox.get(incident.session_id, f"evidence:{incident.round}"):
                await self.threads.say(incident, post.key, replace(post.card, image=name))

    async def _publish(self, incident: Incident, report: Report, status: str = "") -> None:
        language, turn = self.threads.language, incident.round
        card = report_card(report, language, status=status, vote_on=None if status else f"{incident.id}:{turn}")
        await self.threads.say(incident, f"report:{turn}", card)
        below = await self.store.outbox.get(incident.session_id, f"evidence:{turn}")
        chart = below.card.image if below else None
        await self.threads.say(incident, f"evidence:{turn}", evidence_card(report, language, chart))
        if below is None and incident.diagnosis and incident.diagnosis.chart:
            await self.store.jobs.add("chart", {"incident": incident.id, "round": turn})
        if await self.store.jobs.first_time(f"told:{incident.session_id}:{turn}:{report.written_by}"):
            count_report(incident, report)
            by_code = report.written_by == "evidence" and incident.diagnosis
            more = by_code.brief() if by_code else report.model_dump_json(include={"cause", "claims", "next_steps"})
            await self.threads.tell(incident, "report", report.summary, more=more)
        await self.threads.refresh(incident.id)
