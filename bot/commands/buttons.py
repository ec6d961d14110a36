"""The buttons on an incident's head. What each returns is for the person who pressed, alone."""

from collections.abc import Awaitable, Callable

from bot.approvals.service import IS_PAUSED, NOT_YOURS, may_decide
from bot.commands.silence import silence
from bot.incidents.incident import Incident
from bot.store.payloads import Diagnose
from bot.store.switches import PAUSED
from bot.text.cards import Press
from bot.text.markdown import literal
from bot.triage.grouping.merging import awaiting_diagnosis
from bot.triage.parts import Triage
from engine.language import Language, Phrase

IS_OVER = Phrase("This incident is over.", "此事件已结束。")
LOOKING = Phrase("I am looking again.", "正在重新排查。")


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
    store, language = triage.store, triage.language
    approvers = triage.threads.silencers
    if not triage.threads.can_silence or (approvers is not None and not await may_decide(approvers, press)):
        await store.audit.add("refused", press.person.signature, detail="silence", session_id=incident.session_id)
        return NOT_YOURS(language, approvers=literal(", ".join(approvers or ())))
    if pauser := await _paused_by(triage, incident, press, "silence"):
        return IS_PAUSED(language, who=literal(pauser))
    return await silence(triage, incident, press.person)


ON_HEAD: dict[str, Callable[[Triage, Incident, Press], Awaitable[str | None]]] = {
    "take": _take,
    "look": look_again,
    "silence": _silence,
    "close": _close,
}
