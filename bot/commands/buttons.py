"""The buttons on an incident's head. What each returns is for the person who pressed, alone."""

import time
from collections.abc import Awaitable, Callable

from bot.approvals.service import IS_PAUSED, NOT_YOURS, may_decide
from bot.incidents.incident import Incident
from bot.store.payloads import Diagnose
from bot.store.switches import PAUSED
from bot.text.cards import Card, Press
from bot.text.markdown import link, literal
from bot.text.times import date_and_time
from bot.triage.grouping.merging import awaiting_diagnosis
from bot.triage.parts import Triage
from engine.language import Language, Phrase
from engine.redact import redact
from engine.result import ToolError

MAX_SILENCED = 20  # alerts, with one press

IS_OVER = Phrase("This incident is over.", "此事件已结束。")
LOOKING = Phrase("I am looking again.", "正在重新排查。")
NOT_LISTED = Phrase(
    "Alertmanager lists none of these alerts, so it cannot silence them.", "Alertmanager 中没有这些告警，无法静默。"
)
TOO_MANY = Phrase(
    "That is more than {most} alerts. Write one silence for them in {where}.",
    "告警超过 {most} 条，请在 {where} 中统一静默。",
)
NOT_SILENCED = Phrase("I could not silence it: {why}", "未能静默：{why}")
SILENCED = Phrase(
    "🔕 {who} silenced {what} until {time}. That is not a fix.", "🔕 {who} 已将 {what} 静默至 {time}。静默不是修复。"
)


async def press_on_head(triage: Triage, press: Press) -> str | None:
    incident = await triage.current(press.number) if press.number else None
    if incident is None or incident.resolved_at:
        return IS_OVER(triage.language)
    return await ON_HEAD[press.action](triage, incident, press)


async def look_again(
    triage: Triage, incident: Incident, press: Press | None = None, language: Language | None = None
) -> str:
    language = language or triage.language
    if incident.kind != "asked" and (pauser := await _paused_by(triage, incident, press, "look again")):
        return IS_PAUSED(language, who=literal(pauser))
    async with triage.lifecycle() as lifecycle:
        if not await awaiting_diagnosis(triage.store, [incident.id]):
            await lifecycle.queue(incident, Diagnose(incident=incident.id, occasion="asked"))
    return LOOKING(language)


async def _paused_by(triage: Triage, incident: Incident, press: Press | None, what: str) -> str | None:
    """A press that a pause refuses goes into the audit log."""
    if (pauser := await triage.store.switches.get(PAUSED)) and press:
        detail = f"{what}: paused by {pauser}"
        await triage.store.audit.add("refused", press.person.signature, detail=detail, session_id=incident.session_id)
    return pauser


async def _take(triage: Triage, incident: Incident, press: Press) -> None:
    async with triage.lifecycle() as lifecycle:
        await lifecycle.take(await triage.store.incidents.require(incident.id), press.person.name)


async def _close(triage: Triage, incident: Incident, press: Press) -> None:
    async with triage.lifecycle() as lifecycle:
        if (incident := await triage.store.incidents.require(incident.id)).kind == "asked" and not incident.resolved_at:
            await lifecycle.close(incident, press.person.name)


async def _silence(triage: Triage, incident: Incident, press: Press) -> str | None:
    """Each alert by the labels that Alertmanager has for it: ours may be redacted, and fewer would hide more."""
    store, language, length = triage.store, triage.language, triage.config.silence_for
    approvers = triage.threads.silencers
    if not triage.threads.can_silence or (approvers is not None and not await may_decide(approvers, press)):
        await store.audit.add("refused", press.person.signature, detail="silence", session_id=incident.session_id)
        return NOT_YOURS(language, approvers=literal(", ".join(approvers or ())))
    if pauser := await _paused_by(triage, incident, press, "silence"):
        return IS_PAUSED(language, who=literal(pauser))
    firing = {each.fingerprint for each in await store.episodes.of_incident(incident.id) if each.ends_at is None}
    silenced, refusal = [], None
    try:
        listed = [
            (server, alert)
            for server in triage.analyst.diagnoser.alertmanagers
            for alert in await server.alerts()
            if alert.fingerprint in firing
        ]
        if len(listed) > MAX_SILENCED:
            return TOO_MANY(language, most=MAX_SILENCED, where=link(listed[0][0].name, listed[0][0].link()))
        for server, alert in listed:
            author, comment = f"PulseAgent for {press.person.signature}", f"Incident {incident.id}"
            silence = await server.silence(alert.labels, length, author, comment)
            await store.audit.add("silenced", press.person.signature, detail=silence, session_id=incident.session_id)
            silenced.append((redact(alert.name), server.link(silence)))
    except ToolError as error:
        refusal = NOT_SILENCED(language, why=literal(redact(str(error))))
    if not silenced:
        return refusal or NOT_LISTED(language)
    until = date_and_time(time.time() + length.total_seconds())
    names, links = (", ".join(each) for each in zip(*((name, link(name, url)) for name, url in silenced), strict=True))
    await triage.threads.tell(incident, "silence", SILENCED(language, who=press.person.name, what=names, time=until))
    said = SILENCED(language, who=literal(press.person.name), what=links, time=until)
    await triage.threads.say(incident, "silenced", Card(said))
    return refusal


ON_HEAD: dict[str, Callable[[Triage, Incident, Press], Awaitable[str | None]]] = {
    "take": _take,
    "look": look_again,
    "silence": _silence,
    "close": _close,
}
