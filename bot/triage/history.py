"""An incident as triage and the API see it, put together from what the store holds."""

from bot.clock import moment
from bot.store.incidents import Incident
from bot.store.proposals import Ticket
from bot.store.store import Store
from bot.triage.case import Case, spell
from bot.triage.report import Action, Report
from engine.language import Language, Phrase
from tools.diagnosis.types import Symptom

DID_NOT_FIX = Phrase("{fix} was tried, and did not fix it.", "已尝试 {fix}，未能解决。")


async def case_of(incident: Incident, store: Store) -> Case:
    episodes = await store.episodes.of_incident(incident.id, limit=200)
    episodes.sort(key=lambda each: (each.labels != incident.labels, -each.starts_at))
    at = episodes[0].starts_at if episodes else incident.started_at
    actions = [ticket for ticket in await store.proposals.of_session(incident.session_id) if ticket.is_action]
    language = (await store.sessions.require(incident.session_id)).language
    return Case(
        incident.title,
        Symptom(moment(at), incident.labels, incident.generator_url),
        episodes,
        tried=[ticket.call for ticket in actions if ticket.state not in ("withdrawn", "expired")],
        warnings=[did_not_fix(ticket, language) for ticket in actions if ticket.did_not_fix],
    )


def did_not_fix(ticket: Ticket, language: Language) -> str:
    return DID_NOT_FIX(language, fix=spell(ticket.call))


async def report_of(incident: Incident, store: Store) -> Report | None:
    """With its newest action as that now stands."""
    actions = [ticket for ticket in await store.proposals.of_session(incident.session_id) if ticket.is_action]
    if incident.report is None or not actions:
        return incident.report
    last = actions[-1]
    action = Action(name=last.proposal.tool, arguments=last.proposal.arguments, state=last.state, verdict=last.verdict)
    return incident.report.model_copy(update={"action": action})
