"""A thread says what is broken, what to do and who has it, in few messages."""

import asyncio
import time
from pathlib import Path

import aiohttp
import pytest
import time_machine
from hypothesis import given
from hypothesis import strategies as st

from bot.conversations.question import Question
from bot.settings import SettingsError
from bot.triage.analysis.runbook_text import as_shown
from engine.memory.note import Note
from engine.text import shorten
from tests.bot.harness import ADA, BOB, alert, resolved, running_bot, write_outage
from tests.bot.triage.test_fixes import PROPOSAL, VERDICT, WATCH, config, fix_that_holds, outage
from tests.servers.prometheus import alertmanager

RUNBOOK = """---
title: Errors at the storefront
aliases: [HighErrorRate]
---
It pages when checkouts fail.

## Diagnosis

- Look at `kubectl -n $NAMESPACE logs <pod>`.
- Then run:

  ```
  $ curl {{ $labels.instance }}/health
  ```
- Call the team.
"""


@pytest.fixture(autouse=True)
def folders():
    Path("logs").mkdir()
    Path("notes").mkdir()


async def say(bot, words):
    session = await bot.store.sessions.require((await bot.incident()).session_id)
    card = await bot.app.conversations.answer(session, Question(words, ADA))
    await bot.idle()
    return card.markdown


async def test_the_head_comes_to_state_the_fault_its_impact_and_who_has_it():
    write_outage()
    async with running_bot() as bot:
        await bot.post(alert(service="storefront", queue="checkout", prometheus="monitoring/k8s"))
        first_line, rest = (await bot.said("head")).split("\n", 1)
        assert "payments" in first_line
        assert "connection pool exhausted" in first_line
        assert all(words in rest for words in ("storefront", "HighErrorRate", "`queue=checkout`", "Nobody has it"))
        assert "monitoring/k8s" not in rest
        for person in (ADA, BOB):
            await bot.press("head", "I'm on it", person)
            assert f"{person.name} is on it" in await bot.said("head")


async def test_from_alert_to_verdict_is_three_messages_with_no_empty_field():
    async with running_bot(config()) as bot:
        await fix_that_holds(bot)
        assert list(cards := await bot.cards()) == ["head", "report:1", WATCH]
        assert "storefront → **payments**" in cards["report:1"].markdown
        assert len(cards["report:1"].markdown) < 900
        assert "Looked at" in await bot.opens("report:1")
        assert "Risk" not in cards[WATCH].markdown
        assert cards["head"].buttons == ()


async def test_only_a_route_causes_a_mention_and_a_failed_fix_is_a_new_reply():
    settings = config(patience="1s") | {"routes": [{"match": {"service": "storefront"}, "notify": ["SONCALL"]}]}
    async with running_bot(settings) as bot:
        await bot.post(other := alert("Other", service="mail", notify="UEVERYONE"))
        assert (await bot.cards())["head"].mentions == ()
        await bot.post(resolved(other))
        await outage(bot)
        await bot.press(PROPOSAL, "Approve")
        await bot.says(VERDICT, "did not help")
        assert {key for key, card in (await bot.cards()).items() if card.mentions} == {"head", VERDICT}


async def test_a_name_in_place_of_an_id_is_refused():
    with pytest.raises(SettingsError, match="@oncall is no Slack id"):
        async with running_bot({"routes": [{"notify": ["@oncall"]}]}):
            pass


async def test_a_critical_incident_that_nobody_takes_is_recalled_once():
    settings = {"routes": [{"notify": "SONCALL", "remind_after": "5m"}]}
    async with running_bot(settings) as bot:
        await bot.post(alert("Taken", service="a"), over := alert("Over", service="b"))
        await bot.press("head", "I'm on it", incident=(await bot.incidents())[0])
        await bot.post(resolved(over), alert("Mild", service="c", severity="warning"))
        await bot.post(alert("Left", service="d"), alert("Grows", service="e", severity="warning"))
        await bot.post(alert("Worse", service="e"))
    async with running_bot(settings) as bot:
        with time_machine.travel(time.time() + 301):
            await bot.idle(but=["housekeeping"])
        reminded = {
            incident.title: [card.mentions for key, card in (await bot.cards(incident)).items() if "reminder" in key]
            for incident in await bot.incidents()
        }
    assert reminded == {"Taken": [], "Over": [], "Mild": [], "Left": [("SONCALL",)], "Grows": [("SONCALL",)]}


async def test_looking_again_says_that_nothing_changed_or_gives_a_new_report():
    async with running_bot() as bot:
        await outage(bot)
        await asyncio.gather(*(bot.press("head", "Look again") for _ in range(3)))
        await bot.idle()
        (looked,) = [card for key, card in (await bot.cards()).items() if key not in ("head", "report:1")]
        assert "find the same" in looked.markdown

        Path("logs/payments.log").write_text("")
        write_outage("cart", "the basket table is corrupt")
        await say(bot, "Look again.")
        assert "basket table is corrupt" in await bot.said("report:2")


async def test_a_pause_is_ended_from_the_thread_where_there_is_no_slash_command():
    async with running_bot() as bot:
        await bot.command("pause")
        await bot.post(alert(), wait=False)
        await bot.idle(but=["diagnose"])
        told = [await bot.said("head"), await bot.press("head", "Look again"), await bot.press("head", "I'm on it")]
        assert all("resume" in each and "/pulse" not in each for each in told[:2])
        assert "resumed" in await say(bot, "resume")
        assert (await bot.incident()).report


async def test_with_no_model_a_question_about_a_component_gets_what_code_finds_there():
    write_outage("cart", "the basket table is corrupt", ())
    async with running_bot() as bot:
        await bot.post(alert("Other", service="mail"))
        assert "the basket table is corrupt" in await say(bot, "What about Cart?")
        assert "I have no model" in await say(bot, "what about lunch?")

        session = await bot.store.sessions.require((await bot.incident()).session_id)
        await bot.app.conversations.submit(session, Question("cart怎么样？", ADA), "1")
        assert "未配置模型" in await bot.says("answer:1", "the basket table is corrupt")


async def test_an_investigation_can_be_closed():
    async with running_bot() as bot:
        await bot.command("investigate cart")
        await bot.idle()
        await bot.press("head", "Close")
        assert "closed" in await bot.said("head")
        assert (await bot.incident()).phase == "resolved"


async def test_silence_is_for_exactly_its_alerts_and_for_those_who_may(tmp_path):
    ours = {"alertname": "Down", "service": "cart", "token": "hunter2222"}
    with alertmanager(tmp_path / "alertmanager") as url:
        async with (
            running_bot({"triage": {"silencers": [ADA.id]}}, ALERTMANAGER_URL=url) as bot,
            aiohttp.ClientSession(url, raise_for_status=True) as http,
        ):

            async def listed():
                return {each["labels"]["token"]: each for each in await (await http.get("/api/v2/alerts")).json()}

            await http.post("/api/v2/alerts", json=[{"labels": ours}, {"labels": ours | {"token": "another"}}])
            await bot.post(alert() | {"labels": ours, "fingerprint": (await listed())["hunter2222"]["fingerprint"]})
            assert "not an approver" in await bot.press("head", "Silence", BOB)
            replies = await asyncio.gather(bot.press("head", "Silence"), bot.press("head", "Silence"))
            assert "already silenced" in next(filter(None, replies))
            (made,) = await (await http.get("/api/v2/silences")).json()
            await http.delete(f"/api/v2/silence/{made['id']}")
            assert await bot.press("head", "Silence") is None
            states = {token: each["status"]["state"] for token, each in (await listed()).items()}
            assert states == {"hunter2222": "suppressed", "another": "active"}
            assert "Ada silenced" in await bot.said("silenced")

            await bot.post(alert("FromGrafana", service="search"))
            assert "lists none of these" in await bot.press("head", "Silence")


async def test_without_an_alertmanager_there_is_no_silence():
    async with running_bot() as bot:
        await bot.post(alert())
        assert [each.label for each in (await bot.cards())["head"].buttons] == ["I'm on it", "Look again"]


async def test_a_notes_first_steps_stand_in_the_report_with_the_labels_filled_in():
    Path("notes/errors.md").write_text(RUNBOOK)
    async with running_bot() as bot:
        await bot.post(alert(service="storefront", namespace="shop", pod="web-7", instance="10.0.0.7:80"))
        report = await bot.said("report:1")
        assert "Errors at the storefront\n- Look at `kubectl -n shop logs web-7`.\n" in report
        assert "- Then run: `curl 10.0.0.7:80/health`" in report
        assert "Call the team." in await bot.opens("report:1", "Runbook")


async def test_the_alerts_own_runbook_wins_over_any_note():
    Path("notes/errors.md").write_text(RUNBOOK)
    async with running_bot() as bot:
        await bot.post(alert(at=time.time()) | {"annotations": {"runbook_url": "https://wiki.test/checkout"}})
        assert "**Runbook:** [https://wiki.test/checkout](https://wiki.test/checkout)" in await bot.said("report:1")
        assert "kubectl" not in await bot.said("report:1")


async def test_a_note_that_only_shares_words_is_a_button_and_no_advice():
    Path("notes/errors.md").write_text(RUNBOOK)
    async with running_bot() as bot:
        await bot.post(alert("StorefrontErrors"))
        assert "Runbook" not in await bot.said("report:1")
        assert "Call the team." in await bot.opens("report:1", "📄 Errors at the storefront")


@pytest.mark.parametrize("value", ["x; rm -rf /", "$(id)", "`id`", "--all", "[a](http://evil.test)", ""])
def test_a_label_that_a_shell_would_run_is_not_filled_in(value):
    shown = as_shown(Note(title="t", body="- Run `ls $PATH $POD`"), "Alert", {"pod": value, "path": "/api"})
    assert shown.steps == ["Run `ls $PATH $POD`"]


def test_what_is_shortened_keeps_its_point():
    error = 'connection to server at "10.0.0.5", port 5432 failed: FATAL: remaining connection slots are reserved'
    assert shorten(error, 90) == 'connection to server at "10.0.0.5", … remaining connection slots are reserved'


@given(st.text("ab ,。"), st.integers(10, 40))
def test_shortening_keeps_to_its_length_and_both_ends(text, length):
    head, _, tail = shorten(text, length).partition(" … ")
    assert len(shorten(text, length)) <= length
    assert (text.startswith(head), text.endswith(tail)) == (True, True)
