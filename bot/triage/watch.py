"""After an action: did it hold?"""

import json
import time
from dataclasses import dataclass

from bot.approvals.service import Approvals
from bot.cards import Card, Priority
from bot.clock import moment
from bot.markdown import literal
from bot.store.incidents import GROUPING, Episode, Incident
from bot.store.jobs import Job
from bot.store.proposals import Ticket, Verdict
from bot.store.store import Store
from bot.store.worker import Handler, Later
from bot.triage.analyst import Analyst
from bot.triage.case import spell
from bot.triage.config import TriageConfig
from bot.triage.history import fixes_in
from bot.triage.learning import Learning
from bot.triage.readings import Gauge, memory_of
from bot.triage.threads import Threads
from bot.triage.verdicts import VERDICTS, Finding, Trial, alerts_to_watch
from engine.language import Phrase
from engine.messages import ToolCall
from engine.redact import redact
from engine.text import clip
from tools.window import Window

LONGEST_POLL_SECONDS = 15
RANGE_MARGIN = 1.5  # the fix needs time to take effect before a rule's range can begin to empty

WATCHING = Phrase("👀 Watching whether {fix} holds.", "👀 正在观察 {fix} 是否奏效。")
ALREADY_OVER = Phrase("The alert had resolved before {fix}.", "执行 {fix} 之前告警已恢复。")
SPLIT_OFF = Phrase("The alert that {fix} was for has been split off.", "{fix} 所针对的告警已被拆分出去。")
OTHERS_FIRING = Phrase("Other alerts here still fire: {names}.", "本帖中仍有其他告警未恢复：{names}。")
BROKE_DOWN = Phrase("I could not go on watching: {why}", "无法继续观察：{why}")
UNDONE = Phrase("↩️ Undone. Things stand as they did before the fix.", "↩️ 已撤销，已回到执行修复之前的状态。")
SUPERSEDED = Phrase("Another action ran before {fix} had proved itself.", "在 {fix} 得到验证前又执行了其他操作。")
ONLY_SILENCED = Phrase(
    "🔕 Silenced. That is not a fix: the problem may be going on.", "🔕 已静默。静默不是修复，问题可能仍在持续。"
)
TO_UNDO = Phrase("To undo it: {undo}", "如需撤销：{undo}")
UNDO_REASON = Phrase("It undoes {fix}, which did not help.", "用于撤销无效的 {fix}。")


@dataclass(frozen=True)
class Watch:
    """The job runs again and again. What it has seen is in its payload, so a restart changes nothing."""

    store: Store
    threads: Threads
    analyst: Analyst
    approvals: Approvals
    learning: Learning
    config: TriageConfig

    @property
    def handlers(self) -> dict[str, Handler]:
        return {"watch": Handler(self._work, slots=4, give_up=self._give_up)}

    async def _work(self, job: Job) -> None:
        ticket = await self.store.proposals.get(job.payload["proposal"])
        incident = await self.store.incidents.of_session(ticket.session_id) if ticket else None
        if ticket is None or incident is None:
            return
        if self._is_silence(ticket):
            await self._close_unjudged(ticket, incident, ONLY_SILENCED(self.threads.language))
        elif ticket.id not in {fix.id for fix in await fixes_in(incident, self.store, self.analyst.actions)}:
            await self._close_unjudged(ticket, incident, UNDONE(self.threads.language))
        else:
            if "verdict" not in job.payload:
                verdict, why = await self._look(job, ticket, incident)
                await self.store.jobs.save(job, verdict=verdict, why=why)
            await self._announce(job, ticket, incident, job.payload["verdict"], job.payload["why"])

    async def _look(self, job: Job, ticket: Ticket, incident: Incident) -> Finding:
        """Raises `Later` until there is a verdict."""
        language, episodes = self.threads.language, await self.store.episodes.of_incident(incident.id)
        trial = self._trial(job, ticket, incident, alerts_to_watch(incident, episodes, ticket))
        if episodes and not trial.alerts:
            return "cannot_tell", ALREADY_OVER(language, fix=trial.fix)
        if incident.joined or job.payload.get("labels", incident.labels) != incident.labels:
            return "cannot_tell", SPLIT_OFF(language, fix=trial.fix)
        if await self._is_superseded(ticket):
            return "cannot_tell", SUPERSEDED(language, fix=trial.fix)

        session = await self.store.sessions.require(ticket.session_id)
        gauge = Gauge(self.analyst.diagnoser, self.store.context(session, self.approvals))
        lately = Window(moment(trial.now - trial.hold / 2), moment(trial.now))
        reading = await (gauge.alerts(incident, trial.alerts) if episodes else gauge.errors(incident, lately))
        reading = reading or "unknown"
        errors = await gauge.errors(incident, lately) if trial.has_stayed_clear(reading) else None
        if finding := trial.judge(reading, errors):
            return finding

        clear_since = (trial.clear_since or trial.now) if reading == "clear" else None
        await self.store.jobs.save(job, clear_since=clear_since, clear_at=trial.now, labels=incident.labels)
        card = Card(WATCHING(language, fix=literal(trial.fix)), trial.status(reading))
        await self.threads.say(incident, _key(ticket), card, Priority.PROGRESS)
        raise Later(min(LONGEST_POLL_SECONDS, trial.hold / 10))

    def _trial(self, job: Job, ticket: Ticket, incident: Incident, alerts: list[Episode]) -> Trial:
        assert ticket.ran_at
        hold = self.config.fix_holds_for.total_seconds()
        return Trial(
            fix=spell(ticket.call),
            language=self.threads.language,
            alerts=alerts,
            ran_at=ticket.ran_at,
            patience=max(self.config.fix_works_within.total_seconds(), memory_of(incident, alerts) * RANGE_MARGIN),
            hold=hold,
            now=time.time(),
            clear_since=job.payload.get("clear_since"),
            last_look=job.payload.get("clear_at", 0),
        )

    async def _is_superseded(self, ticket: Ticket) -> bool:
        tickets = await self.store.proposals.of_session(ticket.session_id)
        later = (each for each in tickets if (each.ran_at or 0) > (ticket.ran_at or 0))
        return any(each.is_action and each.state != "failed" and not self._is_silence(each) for each in later)

    async def _announce(self, job: Job, ticket: Ticket, incident: Incident, verdict: Verdict, why: str) -> None:
        language, headline = self.threads.language, VERDICTS[verdict](self.threads.language)
        judged = await self.store.proposals.advance(ticket.id, "done", verdict=verdict) or ticket
        if verdict == "held":
            incident = await self.store.incidents.update(incident.id, fixed=True)
        remembered = await self.learning.learn(incident, judged) if verdict != "cannot_tell" else ""
        parts = [f"**{headline}**", literal(why)]
        if verdict == "held" and (others := await self._others_firing(ticket, incident)):
            parts.append(OTHERS_FIRING(language, names=literal(clip(", ".join(others), 200))))
        if judged.did_not_fix and (undo := ticket.proposal.plan.undo):
            parts.append(TO_UNDO(language, undo=literal(undo)))
        await self.threads.say(incident, _key(ticket), Card("\n\n".join(parts), remembered))
        if judged.did_not_fix:
            await self.approvals.rules.stop(ticket, incident)
            await self._offer_undo(ticket)
        async with self.store.transaction(lock=GROUPING):
            await self.store.audit.add(verdict, "PulseAgent", ticket, why)
            await self.threads.tell(incident, "verdict", f"{headline}. {why}")
            if judged.did_not_fix:
                await self.threads.queue_diagnosis(incident, "fix_failed")
            await self.store.jobs.finish(job)

    async def _others_firing(self, ticket: Ticket, incident: Incident) -> list[str]:
        episodes = await self.store.episodes.of_incident(incident.id)
        watched = {each.fingerprint for each in alerts_to_watch(incident, episodes, ticket)}
        return sorted({each.name for each in episodes if each.ends_at is None and each.fingerprint not in watched})

    async def _close_unjudged(self, ticket: Ticket, incident: Incident, said: str) -> None:
        await self.store.proposals.advance(ticket.id, "done", verdict="cannot_tell")
        await self.threads.say(incident, _key(ticket), Card(said))

    async def _give_up(self, job: Job, why: str) -> None:
        ticket = await self.store.proposals.get(job.payload["proposal"])
        if ticket and not ticket.verdict and (incident := await self.store.incidents.of_session(ticket.session_id)):
            await self._close_unjudged(ticket, incident, BROKE_DOWN(self.threads.language, why=literal(redact(why))))

    async def _offer_undo(self, ticket: Ticket) -> None:
        action = self.analyst.actions.get(ticket.proposal.tool)
        if action and action.undo_action:
            context = self.store.context(await self.store.sessions.require(ticket.session_id), self.approvals)
            call = ToolCall("undo", action.undo_action, json.dumps(ticket.proposal.arguments, ensure_ascii=False))
            await self.analyst.executor.call(
                call, context, reason=UNDO_REASON(context.language, fix=spell(ticket.call))
            )

    def _is_silence(self, ticket: Ticket) -> bool:
        action = self.analyst.actions.get(ticket.proposal.tool)
        return bool(action and action.silence)


def _key(ticket: Ticket) -> str:
    return f"watch:{ticket.id}"
