"""The `Silence` button's work: a silence in Alertmanager for each of an incident's alerts that has none."""

import time
from collections.abc import Sequence

from bot.incidents.incident import Incident
from bot.text.cards import Card, Person
from bot.text.markdown import link, literal
from bot.text.times import date_and_time
from bot.triage.history import firing_in
from bot.triage.parts import Triage
from engine.language import Phrase
from engine.redact import redact
from engine.result import ToolError
from tools.prometheus.alert import Alert
from tools.prometheus.alertmanager import Alertmanager

MAX_SILENCED = 20  # alerts, with one press

NOT_LISTED = Phrase(
    "Alertmanager lists none of these alerts, so it cannot silence them.", "Alertmanager 中没有这些告警，无法静默。"
)
ALREADY = Phrase("It is already silenced. Change that in {where}.", "已处于静默中，如需修改请前往 {where}。")
TOO_MANY = Phrase(
    "That is more than {most} alerts. Write one silence for them in {where}.",
    "告警超过 {most} 条，请在 {where} 中统一静默。",
)
NOT_SILENCED = Phrase("I could not silence it: {why}", "未能静默：{why}")
SILENCED = Phrase(
    "🔕 {who} silenced {what} until {time}. That is not a fix.", "🔕 {who} 已将 {what} 静默至 {time}。静默不是修复。"
)

_Listed = tuple[Alertmanager, Alert]


async def silence(triage: Triage, incident: Incident, person: Person) -> str | None:
    """What it returns is for that person alone. Presses take turns, so each sees the silences of the one before."""
    language = triage.language
    try:
        async with triage.store.leases.hold(f"silence:{incident.id}", to_the_end=True):
            if not (listed := await _listed(triage, incident)):
                return NOT_LISTED(language)
            server, first = listed[0]
            if not (loud := [(each, alert) for each, alert in listed if not alert.silenced_by]):
                return ALREADY(language, where=link(server.name, server.link(first.silenced_by[0])))
            if len(loud) > MAX_SILENCED:
                return TOO_MANY(language, most=MAX_SILENCED, where=link(server.name, server.link()))
            await _silence_each(triage, incident, person, loud)
    except ToolError as error:
        return NOT_SILENCED(language, why=literal(redact(str(error))))
    return None


async def _listed(triage: Triage, incident: Incident) -> list[_Listed]:
    """With the labels that Alertmanager has for them: ours may be redacted, and fewer would hide more."""
    firing = {each.fingerprint for each in await firing_in(incident, triage.store)}
    servers = triage.analyst.diagnoser.alertmanagers
    return [(server, alert) for server in servers for alert in await server.alerts() if alert.fingerprint in firing]


async def _silence_each(triage: Triage, incident: Incident, person: Person, loud: Sequence[_Listed]) -> None:
    """If one is refused, the thread still hears of those before it."""
    author, comment, addresses = f"PulseAgent for {person.signature}", f"Incident {incident.id}", []
    try:
        for server, alert in loud:
            made = await server.silence(alert.labels, triage.config.silence_for, author, comment)
            await triage.store.audit.add("silenced", person.signature, detail=made, session_id=incident.session_id)
            addresses.append((redact(alert.name), server.link(made)))
    finally:
        if addresses:
            await _say_so(triage, incident, person.name, addresses)


async def _say_so(triage: Triage, incident: Incident, who: str, addresses: Sequence[tuple[str, str]]) -> None:
    language, until = triage.language, date_and_time(time.time() + triage.config.silence_for.total_seconds())
    names, links = ", ".join(name for name, _ in addresses), ", ".join(link(*each) for each in addresses)
    await triage.threads.tell(incident, "silence", SILENCED(language, who=who, what=names, time=until))
    await triage.threads.say(incident, "silenced", Card(SILENCED(language, who=literal(who), what=links, time=until)))
