"""After an action: did it hold? The job runs again and again, and keeps what it has seen in its payload."""

import json
import time
from collections.abc import Sequence
from dataclasses import replace

from bot.approvals.card import card_key, proposal_card
from bot.approvals.ledger import BOT
from bot.incidents.alert import Episode
from bot.incidents.incident import Incident
from bot.store.jobs import Job
from bot.store.payloads import Diagnose, Verify
from bot.store.proposals import Ticket, Verdict
from bot.store.worker import Later
from bot.text.cards import Card, Priority
from bot.text.markdown import literal
from bot.text.times import moment
from bot.triage.analysis.case import spell
from bot.triage.analysis.recovery import Gauge, memory_of
from bot.triage.analysis.verdicts import VERDICTS, Finding, Trial, alerts_to_watch
from bot.triage.history import fixes_in
from bot.triage.parts import Triage
from bot.triage.stages.learn import remember
from engine.language import Phrase
from engine.messages import ToolCall
from engine.redact import redact
from engine.text import clip
from tools.window import Window

LONGEST_POLL_SECONDS = 15
RANGE_MARGIN = 1.5  # the fix needs time to take effect before a rule's range can begin to empty

WATCHING = Phrase("👀 Watching whether it holds.", "👀 正在观察是否奏效。")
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


async def run(triage: Triage, job: Job[Verify]) -> None:
    store, watch = triage.store, job.payload
    ticket = await store.proposals.get(watch.proposal)
    incident = await store.incidents.of_session(ticket.session_id) if ticket else None
    if ticket is None or incident is None:
        return None
    if _is_silence(triage, ticket):
        return await _close_unjudged(triage, ticket, incident, ONLY_SILENCED(triage.language))
    if ticket.id not in {fix.id for fix in await fixes_in(incident, store, triage.analyst.actions)}:
        return await _close_unjudged(triage, ticket, incident, UNDONE(triage.language))
    episodes = await store.episodes.of_incident(incident.id)
    verdict, why = (watch.verdict, watch.why) if watch.verdict else await _look(triage, job, ticket, incident, episodes)
    async with triage.lifecycle() as lifecycle:
        if not watch.verdict and _firing(await store.episodes.of_incident(incident.id)) - _firing(episodes):
            raise Later(0)  # an alert has begun since the look
        incident = await store.incidents.require(incident.id)
        if not watch.verdict or ticket.verdict != verdict:
            incident = await lifecycle.judge_fix(incident, ticket, verdict)
        watch.verdict, watch.why = verdict, why
        await store.jobs.save(job)
    await _announce(triage, job, replace(ticket, verdict=verdict), incident, verdict, episodes)
    return None


async def failed(triage: Triage, job: Job[Verify], why: str) -> None:
    ticket = await triage.store.proposals.get(job.payload.proposal)
    if ticket and not ticket.verdict and (incident := await triage.store.incidents.of_session(ticket.session_id)):
        await triage.store.proposals.advance(ticket.id, "done", verdict="cannot_tell")
        parts = [
            f"**{VERDICTS['cannot_tell'](triage.language)}**",
            BROKE_DOWN(triage.language, why=literal(redact(why))),
        ]
        await _call_for_a_person(triage, incident, ticket, parts)


async def _look(
    triage: Triage, job: Job[Verify], ticket: Ticket, incident: Incident, episodes: Sequence[Episode]
) -> Finding:
    """Raises `Later` until there is a verdict."""
    language, watch = triage.language, job.payload
    trial = _trial(triage, watch, ticket, incident, alerts_to_watch(incident, episodes, ticket))
    if episodes and not trial.alerts:
        return "cannot_tell", ALREADY_OVER(language, fix=trial.fix)
    if incident.phase == "merged" or watch.labels not in (None, incident.labels):
        return "cannot_tell", SPLIT_OFF(language, fix=trial.fix)
    if await _is_superseded(triage, ticket):
        return "cannot_tell", SUPERSEDED(language, fix=trial.fix)

    session = await triage.store.sessions.require(ticket.session_id)
    gauge = Gauge(triage.analyst.diagnoser, triage.store.context(session, triage.approvals))
    lately = Window(moment(trial.now - trial.hold / 2), moment(trial.now))
    reading = await (gauge.alerts(incident, trial.alerts) if episodes else gauge.errors(incident, lately)) or "unknown"
    errors = await gauge.errors(incident, lately) if trial.has_stayed_clear(reading) else None
    if finding := trial.judge(reading, errors):
        return finding

    watch.clear_since = (trial.clear_since or trial.now) if reading == "clear" else None
    watch.since, watch.clear_at, watch.labels = trial.ran_at, trial.now, incident.labels
    await triage.store.jobs.save(job)
    await _show(triage, incident, ticket, "", f"{WATCHING(language)} {trial.status(reading)}")
    raise Later(min(LONGEST_POLL_SECONDS, trial.hold / 10))


def _trial(triage: Triage, watch: Verify, ticket: Ticket, incident: Incident, alerts: list[Episode]) -> Trial:
    assert ticket.ran_at
    now = time.time()  # nothing is taken to be later than this: the clock may have stepped back
    return Trial(
        fix=spell(ticket.call),
        language=triage.language,
        alerts=alerts,
        ran_at=min(watch.since or ticket.ran_at, now),
        patience=max(triage.config.fix_works_within.total_seconds(), memory_of(incident, alerts) * RANGE_MARGIN),
        hold=triage.config.fix_holds_for.total_seconds(),
        now=now,
        clear_since=watch.clear_since and min(watch.clear_since, now),
        last_look=min(watch.clear_at, now),
    )


async def _is_superseded(triage: Triage, ticket: Ticket) -> bool:
    tickets = await triage.store.proposals.of_session(ticket.session_id)
    later = (each for each in tickets if (each.ran_at or 0) > (ticket.ran_at or 0))
    return any(each.is_action and each.state != "failed" and not _is_silence(triage, each) for each in later)


async def _announce(
    triage: Triage, job: Job[Verify], ticket: Ticket, incident: Incident, verdict: Verdict, episodes: Sequence[Episode]
) -> None:
    language, why = triage.language, job.payload.why
    remembered = await remember(triage, incident, ticket) if verdict != "cannot_tell" else ""
    parts = [f"**{VERDICTS[verdict](language)}**", literal(why)]
    others = _firing(episodes) - _firing(alerts_to_watch(incident, episodes, ticket))
    if verdict == "held" and (names := sorted({name for name, *_ in others})):
        parts.append(OTHERS_FIRING(language, names=literal(clip(", ".join(names), 200))))
    if ticket.did_not_fix and (undo := ticket.proposal.plan.undo):
        parts.append(TO_UNDO(language, undo=literal(undo)))
    if verdict == "held":
        await _show(triage, incident, ticket, "\n\n".join(parts), remembered)
    else:
        await _call_for_a_person(triage, incident, ticket, parts, remembered)
    if ticket.did_not_fix:
        await triage.approvals.rules.stop(ticket, incident)
        await _offer_undo(triage, ticket)
    async with triage.lifecycle() as lifecycle:
        await triage.store.audit.add(verdict, BOT, ticket, why)
        await triage.threads.tell(incident, "verdict", f"{VERDICTS[verdict](language)}. {why}")
        if ticket.did_not_fix:
            await lifecycle.queue(incident, Diagnose(incident=incident.id, occasion="fix_failed"))
        await triage.store.jobs.finish(job)


async def _close_unjudged(triage: Triage, ticket: Ticket, incident: Incident, said: str) -> None:
    await triage.store.proposals.advance(ticket.id, "done", verdict="cannot_tell")
    await _show(triage, incident, ticket, said)


async def _show(triage: Triage, incident: Incident, ticket: Ticket, said: str, status: str = "") -> None:
    """The proposal's message goes on as the watch's, so that a fix is one message from its offer to its verdict."""
    store, session, key = triage.store, await triage.store.sessions.require(incident.session_id), f"watch:{ticket.id}"
    async with store.transaction():
        await store.outbox.rename(session.id, card_key(ticket), key)
        if not await store.outbox.get(session.id, card_key(ticket)):  # else an earlier release posted them apart
            said = f"{proposal_card(ticket, session.language).markdown}\n\n{said}".strip()
        await triage.threads.say(incident, key, Card(said, status), Priority.APPROVAL)


async def _call_for_a_person(
    triage: Triage, incident: Incident, ticket: Ticket, parts: list[str], status: str = ""
) -> None:
    """In a new reply, since an edit notifies nobody."""
    await _show(triage, incident, ticket, parts[0])
    card = Card("\n\n".join(parts), status, mentions=tuple(triage.threads.route_of(incident).notify))
    await triage.threads.say(incident, f"verdict:{ticket.id}", card)


async def _offer_undo(triage: Triage, ticket: Ticket) -> None:
    action = triage.analyst.actions.get(ticket.proposal.tool)
    if action and action.undo_action:
        context = triage.store.context(await triage.store.sessions.require(ticket.session_id), triage.approvals)
        call = ToolCall("undo", action.undo_action, json.dumps(ticket.proposal.arguments, ensure_ascii=False))
        await triage.analyst.executor.call(call, context, reason=UNDO_REASON(context.language, fix=spell(ticket.call)))


def _firing(episodes: Sequence[Episode]) -> set[tuple[str, str, float]]:
    return {(each.name, each.fingerprint, each.starts_at) for each in episodes if each.ends_at is None}


def _is_silence(triage: Triage, ticket: Ticket) -> bool:
    action = triage.analyst.actions.get(ticket.proposal.tool)
    return bool(action and action.silence)
