"""What the page needs of incidents beyond the API: the head, what belongs on top, the counts, and the filters."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from aiohttp import web
from pydantic import BaseModel, Field

from bot.app import App
from bot.approvals.card import card_key
from bot.incidents.incident import Incident
from bot.incidents.report import Report
from bot.store.incident_search import Search
from bot.store.proposals import Ticket
from bot.store.switches import PAUSED
from bot.text.cards import Card
from bot.triage.cards.head import head_buttons, head_card
from bot.triage.cards.report import PROOFS_SHOWN, has_own_cause
from bot.triage.replay.recording import statement
from bot.web.commands import run_as_visitor
from bot.web.incidents import in_brief, in_full, incident_at
from bot.web.render import as_html, as_text, card_view
from bot.web.state import APP, VISITOR
from bot.web.wire import Refusal, language_asked, read_json, reply
from engine.language import Language

IN_THE_SIDEBAR = 8
ALERTS_IN_A_HEAD = 300


class _Subject(BaseModel):
    what: str = Field(max_length=300, pattern=r"\S")


async def show_open(request: web.Request) -> web.Response:
    """How many incidents are open, and the most pressing of them. The newest of the rest fill the list."""
    store = request.app[APP].store
    listed = await store.incidents.most_pressing(IN_THE_SIDEBAR)
    listed += await store.incidents.recent(IN_THE_SIDEBAR - len(listed), search=Search(state="over"))
    counts = {state: await store.incidents.count(Search(state=state)) for state in ("open", "firing")}
    return reply({**counts, "incidents": await in_brief(listed, store)})


async def show_filters(request: web.Request) -> web.Response:
    """The services and the kinds of fault that incidents can be filtered by."""
    incidents = request.app[APP].store.incidents
    return reply({"services": await incidents.services(), "faults": await incidents.faults()})


async def investigate(request: web.Request) -> web.Response:
    """Begin an investigation of `what`, and give its `id`."""
    said = await run_as_visitor(request, f"investigate {(await read_json(request, _Subject)).what}")
    if said.incident is None:
        raise Refusal(400, as_text(said.markdown))
    return reply({"id": said.incident})


async def show_page_of(request: web.Request) -> web.Response:
    """An incident as in the API, with its head, its proofs, and the keys of the cards that belong on top."""
    app, incident = request.app[APP], await incident_at(request)
    head = await head_of(incident, app, language_asked(request, app.settings.pulse_language))
    first_line, _, rest = head.markdown.partition("\n\n")
    report, silencers = incident.report, app.triage.threads.silencers
    view = await in_full(incident, app.store) | {
        "proofs": [each.model_dump() for each in report.proofs[:PROOFS_SHOWN]] if report else [],
        "has_own_cause": bool(report and has_own_cause(report)),
        "export_holds": statement(language_asked(request, app.settings.pulse_language)),
        "on_top": _on_top(incident, await app.store.proposals.of_session(incident.session_id)),
    }

    def draw() -> web.Response:
        barred = {"silence": silencers} if silencers is not None and VISITOR.id not in silencers else {}
        shown = card_view(replace(head, markdown=rest), barred)
        words = first_line.partition(" ")[2]  # less its coloured mark, for which the page has one of its own
        is_told = bool(report and _is_told(report, as_text(head.markdown)))
        return reply(view | {"head": {"key": "head", "title": as_html(words), **shown}, "head_has_summary": is_told})

    return await asyncio.to_thread(draw)


async def head_of(incident: Incident, app: App, language: Language) -> Card:
    """Made now, since the stored one is in the server's language, and may predate a pause or this release."""
    store = app.store
    episodes = await store.episodes.of_incident(incident.id, ALERTS_IN_A_HEAD)
    census, paused = await store.episodes.census(incident.id), bool(await store.switches.get(PAUSED))
    card = head_card(incident, episodes, census, language, page=None, paused=paused and incident.kind != "asked")
    return replace(card, buttons=head_buttons(incident, language, app.triage.threads.silence_seconds))


def _is_told(report: Report, head: str) -> bool:
    """Whether the head has all of the report's first line, which it gives in two parts: the fault and its impact."""
    parts = report.summary.partition(report.fault.summary) if report.fault else (report.summary,)
    return all(part.replace("`", "").strip() in head for part in parts)


def _on_top(incident: Incident, tickets: Sequence[Ticket]) -> list[str]:
    """A look that broke down, the newest verdict, what waits for a decision, and then the newest fix itself."""
    begun = ("approved", "running", "done", "failed", "unknown")
    fixes = [each for each in tickets if each.is_action and each.state in begun]
    return [
        f"failed:{incident.round}",
        *(f"verdict:{each.id}" for each in fixes[-1:]),
        *(card_key(each) for each in reversed(tickets) if each.state == "proposed"),
        *(key for each in fixes[-1:] for key in (card_key(each), f"watch:{each.id}")),
    ]
