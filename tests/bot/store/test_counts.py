"""No count is the length of a list that has a limit."""

import time
from dataclasses import replace

from bot.commands.digest import digest
from bot.incidents.incident import Incident, Vote
from bot.store.incident_search import Search
from bot.store.incident_writer import IncidentWriter
from bot.store.sessions import Session


async def add_incident(store, name, channel="C1", **fields):
    await store.sessions.open(Session(name, "incident", channel=channel, link="https://slack.test/thread"))
    times = dict.fromkeys(("started_at", "opened_at", "active_at"), time.time())
    usual = Incident(id=0, session_id=name, kind="alert", title=name, labels={}, route="", severity="warning", **times)
    return await IncidentWriter(store.database).add(replace(usual, **fields))


async def test_votes_are_counted_whatever_people_wrote_with_them(store):
    wrong, right = Vote("wrong", '"feedback": "right"', "db", None, "high"), Vote("right", "对", None, None, "low")
    assert await store.incidents.feedback(Search()) == {}
    await add_incident(store, "a", earlier_votes=[wrong, wrong, right], feedback="wrong")
    await add_incident(store, "b", feedback="right")
    await add_incident(store, "c")
    assert await store.incidents.feedback(Search()) == {"right": 2, "wrong": 3}


async def test_the_digests_heading_counts_what_its_lines_leave_out(store, monkeypatch):
    monkeypatch.setattr("bot.commands.digest.PAGE", 2)
    monkeypatch.setattr("bot.commands.digest.MAX_INCIDENTS", 2)
    for number in range(5):
        await add_incident(store, str(number), resolved_at=time.time() if number == 0 else None)
    said = await digest(store, "en")
    assert "7 days: 5.** Still open: 4." in said
    assert "of the newest 2" in said


async def test_what_needs_an_end_or_a_person_is_found_behind_any_number_of_newer_incidents(store):
    asked, cut_short = (
        await add_incident(store, "a", "C2", kind="asked"),
        await add_incident(store, "b", unseen={"g": 1}),
    )
    await add_incident(store, "c")
    await add_incident(store, "d", "C3", resolved_at=time.time())
    assert [each.id for each in await store.incidents.without_an_end(limit=2)] == [asked.id, cut_short.id]
    assert await store.incidents.channels_in_need(10) == ["C1", "C2"]
    assert [each.id for each in await store.incidents.most_pressing(1, channels=("C2",))] == [asked.id]
