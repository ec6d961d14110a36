"""After an action: did it hold?"""

import json
import time
from dataclasses import dataclass

from bot.approvals.service import Approvals
from bot.cards import Card, Priority
from bot.clock import duration, moment
from bot.markdown import literal
from bot.store.incidents import GROUPING, Incident
from bot.store.jobs import Job
from bot.store.proposals import Ticket, Verdict
from bot.store.store import Store
from bot.store.worker import Handler, Later
from bot.triage.analyst import Analyst
from bot.triage.case import spell
from bot.triage.config import TriageConfig
from bot.triage.learning import Learning
from bot.triage.readings import Gauge
from bot.triage.threads import Threads
from engine.language import Phrase
from engine.messages import ToolCall
from tools.window import Window

LONGEST_POLL_SECONDS = 15

WATCHING = Phrase("👀 Watching whether {fix} holds.", "👀 正在观察 {fix} 是否奏效。")
STILL_FIRING = Phrase("Not clear yet. I will give it {time}.", "尚未恢复，最多等待 {time}。")
CLEAR_SO_FAR = Phrase("Clear now. It must stay so for {time}.", "目前已恢复，需保持 {time}。")
VERDICTS: dict[Verdict, Phrase] = {
    "held": Phrase("✅ The fix held", "✅ 修复有效"),
    "did_not_help": Phrase("❌ The fix did not help", "❌ 修复无效"),
    "came_back": Phrase("🔁 The problem came back", "🔁 问题再次出现"),
    "cannot_tell": Phrase("❓ I cannot tell whether the fix held", "❓ 无法判断修复是否有效"),
}
STAYED_CLEAR = Phrase("The alert has been clear for {time} since {fix}.", "执行 {fix} 后，告警已恢复 {time}。")
ERRORS_STOPPED = Phrase("The new errors in the log have stopped.", "日志中的新错误已停止。")
NEVER_CLEARED = Phrase(
    "It is still going on {time} after {fix}. I am looking again.", "执行 {fix} {time} 后问题仍在，正在重新排查。"
)
RELAPSED = Phrase(
    "It cleared after {fix}, and then returned. I am looking again.", "执行 {fix} 后曾恢复，随后复发，正在重新排查。"
)
ERRORS_GO_ON = Phrase(
    "The alert is clear, but the new errors in the log go on.", "告警已恢复，但日志中的新错误仍在继续。"
)
NO_SIGNAL = Phrase(
    "The metrics or logs that would show it are missing or out of reach.", "所需的指标或日志缺失或无法访问。"
)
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
        return {"watch": Handler(self._work, slots=4)}

    async def _work(self, job: Job) -> None:
        ticket = await self.store.proposals.get(job.payload["proposal"])
        incident = await self.store.incidents.of_session(ticket.session_id) if ticket else None
        if ticket is None or incident is None:
            return
        if self._is_silence(ticket):
            await self.store.proposals.advance(ticket.id, "done", verdict="cannot_tell")
            await self.threads.say(incident, f"watch:{ticket.id}", Card(ONLY_SILENCED(self.threads.language)))
            return
        if "verdict" not in job.payload:
            verdict, why = await self._look(job, ticket, incident)
            await self.store.jobs.save(job, verdict=verdict, why=why)
        await self._announce(job, ticket, incident, job.payload["verdict"], job.payload["why"])

    async def _look(self, job: Job, ticket: Ticket, incident: Incident) -> tuple[Verdict, str]:
        """Raises `Later` until there is a verdict."""
        assert ticket.ran_at
        language, now, fix = self.threads.language, time.time(), spell(ticket.call)
        patience, hold = self.config.fix_works_within.total_seconds(), self.config.fix_holds_for.total_seconds()
        later = [
            each
            for each in await self.store.proposals.of_session(ticket.session_id)
            if (each.ran_at or 0) > ticket.ran_at
        ]
        if any(each.is_action and each.state != "failed" and not self._is_silence(each) for each in later):
            return "cannot_tell", SUPERSEDED(language, fix=fix)

        session = await self.store.sessions.require(ticket.session_id)
        gauge = Gauge(self.analyst.diagnoser, self.store.context(session, self.approvals))
        episodes = await self.store.episodes.of_incident(incident.id)
        lately = Window(moment(now - hold / 2), moment(now))
        reading = (
            await gauge.alerts(incident, episodes) if episodes else await gauge.errors(incident, lately) or "unknown"
        )
        clear_since = job.payload.get("clear_since")
        before = {episode.fingerprint for episode in episodes if episode.starts_at < ticket.ran_at}
        refired = any(each.fingerprint in before and each.starts_at > (clear_since or now) for each in episodes)

        # A restart can blank an expression for a moment, and that is not a recovery to come back from.
        if clear_since and (refired or (reading == "firing" and job.payload["clear_at"] - clear_since >= hold / 5)):
            return "came_back", RELAPSED(language, fix=fix)
        if reading == "firing" and now - ticket.ran_at >= patience:
            return "did_not_help", NEVER_CLEARED(language, fix=fix, time=duration(now - ticket.ran_at, language))
        if reading == "unknown" and now - ticket.ran_at >= patience + hold:
            return "cannot_tell", NO_SIGNAL(language)
        if reading == "clear" and clear_since and now - clear_since >= hold:
            errors = await gauge.errors(incident, lately)
            if errors != "firing":
                said = [STAYED_CLEAR(language, fix=fix, time=duration(now - clear_since, language))] if episodes else []
                return "held", " ".join(said + ([ERRORS_STOPPED(language)] if errors == "clear" else []))
            if now - ticket.ran_at >= patience + hold:
                return "cannot_tell", ERRORS_GO_ON(language)

        clear_since = (clear_since or now) if reading == "clear" else None
        await self.store.jobs.save(job, clear_since=clear_since, clear_at=now)
        status = (
            CLEAR_SO_FAR(language, time=duration(hold, language))
            if clear_since
            else STILL_FIRING(language, time=duration(patience, language))
        )
        await self.threads.say(
            incident, f"watch:{ticket.id}", Card(WATCHING(language, fix=literal(fix)), status), Priority.PROGRESS
        )
        raise Later(min(LONGEST_POLL_SECONDS, hold / 10))

    async def _announce(self, job: Job, ticket: Ticket, incident: Incident, verdict: Verdict, why: str) -> None:
        language, headline = self.threads.language, VERDICTS[verdict](self.threads.language)
        judged = await self.store.proposals.advance(ticket.id, "done", verdict=verdict) or ticket
        if verdict == "held":
            incident = await self.store.incidents.update(incident.id, fixed=True)
        remembered = await self.learning.learn(incident, judged) if verdict != "cannot_tell" else ""
        parts = [f"**{headline}**", literal(why)]
        if judged.did_not_fix and (undo := ticket.proposal.plan.undo):
            parts.append(TO_UNDO(language, undo=literal(undo)))
        await self.threads.say(incident, f"watch:{ticket.id}", Card("\n\n".join(parts), remembered))
        if judged.did_not_fix:
            await self.approvals.rules.stop(ticket, incident)
            await self._offer_undo(ticket)
        async with self.store.transaction(lock=GROUPING):
            await self.store.audit.add(verdict, "PulseAgent", ticket, why)
            await self.threads.tell(incident, "verdict", f"{headline}. {why}")
            if judged.did_not_fix:
                await self.threads.queue_diagnosis(incident, "fix_failed")
            await self.store.jobs.finish(job)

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
