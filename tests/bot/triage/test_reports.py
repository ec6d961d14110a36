"""Evidence first, then the model, whose claims are checked."""

import asyncio
import re
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bot.conversations.question import Question
from bot.text.markdown import prose
from engine.backoff import Backoff
from tests.bot.harness import ADA, alert, iso, restart_action, running_bot, write_outage
from tests.fakes.model import calls, fails, says, stalls, tool_names
from tests.support import eventually, free_port
from tools.change import Change


def logs_id(body):
    return re.search(r"\[(E\d+)\] search_logs", body["messages"][1]["content"])[1]


def report(body, claim='payments logs "connection pool exhausted"', **fields):
    arguments = {
        "summary": "payments ran out of connections.",
        "cause": "The pool of payments is exhausted.",
        "service": "payments",
        "confidence": "high",
        "claims": [{"text": claim, "evidence": [logs_id(body)]}],
        "next_steps": ["Restart payments."],
    }
    return calls(("submit_report", arguments | fields))


async def test_with_no_model_the_thread_gets_the_evidence_and_what_could_not_be_checked():
    write_outage()
    Path("notes").mkdir()
    Path("notes/errors.md").write_text("---\ntitle: Errors\naliases: [HighErrorRate]\n---\nLook downstream.")
    async with running_bot(PROMETHEUS_URL=f"http://127.0.0.1:{free_port()}") as bot:
        await bot.post(alert(service="storefront"))
        found = (await bot.incident()).report
        assert (found.service, found.written_by, found.runbook) == ("payments", "evidence", "errors.md")
        assert found.claims
        assert all(claim.verified for claim in found.claims)
        said = await bot.said("report:1")
        assert "written by code: no model is set" in said
        assert re.search("Not checked.*prometheus: connection refused", said)
        assert "connection pool exhausted" in await bot.opens("report:1")
        assert (await bot.said("head")).startswith("🔴 **A pool of payments has run dry")


async def test_the_evidence_is_posted_before_the_model_answers():
    write_outage()
    release = asyncio.Event()

    async def script(body):
        await release.wait()
        return report(body, risk="Requests in flight fail.")

    async with running_bot(script=script) as bot:
        await bot.post(alert(service="storefront"), wait=False)
        await eventually(lambda: bot.model.requests)
        assert "payments" in await bot.says("report:1", "the model is investigating")
        release.set()
        await bot.idle()
        found = (await bot.incident()).report
        assert (found.written_by, found.confidence, found.claims[0].verified) == ("model", "high", True)
        assert "ran out of connections" in await bot.said("report:1")
        assert "Requests in flight fail." in await bot.opens("report:1")
        assert len(bot.model.requests) == 1


async def test_a_failed_claim_goes_back_once_and_can_be_corrected():
    write_outage()

    def script(body):
        return report(body) if body["messages"][-1]["role"] == "tool" else report(body, 'payments logs "disk full"')

    async with running_bot(script=script) as bot:
        await bot.post(alert(service="storefront"))
        assert '"disk full" is not in' in bot.model.requests[1]["messages"][-1]["content"]
        assert (await bot.incident()).report.confidence == "high"


async def test_a_claim_that_fails_twice_stays_marked_and_caps_the_confidence():
    write_outage()
    async with running_bot(script=lambda body: report(body, summary="payments lost 7731 orders.")) as bot:
        await bot.post(alert(service="storefront"))
        found = (await bot.incident()).report
        assert (len(bot.model.requests), found.confidence) == (2, "medium")
        assert [claim.verified for claim in found.claims] == [True, False]
        assert "**Unverified:** payments lost 7731 orders." in await bot.opens("report:1")
        assert "does not support: 1" in await bot.said("report:1")
        assert found.summary == (await bot.incident()).diagnosis.headline


async def test_the_model_may_dig_and_disagree():
    write_outage()

    def script(body):
        last = body["messages"][-1]
        if last["role"] != "tool":
            return calls(("search_logs", {"service": "storefront"}))
        claims = [{"text": 'storefront logs "call to payments failed"', "evidence": [last["content"][:5]]}]
        return report(body, service="storefront", claims=claims, runbook="invented.md")

    async with running_bot(script=script) as bot:
        await bot.post(alert(service="storefront"))
        found = (await bot.incident()).report
        assert [suspect.service for suspect in found.suspects] == ["storefront", "payments"]
        assert found.claims[0].evidence[0] in [citation.id for citation in found.evidence]
        assert found.runbook is None
        assert (found.suspects[0].fault, found.confidence) == (None, "medium")
        assert "connection pool exhausted" in (await bot.said("report:1")).partition("Also seen")[2]


async def test_the_report_leads_with_the_fault_and_its_cause_adds_the_proof():
    write_outage()
    async with running_bot() as bot:
        await bot.post(alert(service="storefront"))
        incident = await bot.incident()
        found = incident.report.model_dump(mode="json")
        assert found["summary"] == incident.diagnosis.headline
        assert found["suspects"][0]["fault"].keys() == {"kind", "summary"}
        assert found["next_steps"] == list(incident.diagnosis.steps) != []
        assert (await bot.said("report:1")).count(fault := prose(found["suspects"][0]["fault"]["summary"])) == 1
        assert fault in await bot.said("head")
        assert "call to payments failed" in found["cause"]
        assert (await bot.said("report:1")).count("connection pool exhausted") == 1


async def test_a_deploy_that_is_the_cause_is_in_the_first_message_with_its_version_and_link():
    write_outage(error="KeyError: currency")
    async with running_bot() as bot:
        at = datetime.now(UTC) - timedelta(seconds=62)
        await bot.store.changes.add(Change("payments", "v2.4.1", at, link="https://ci.example.com/runs/7"))
        await bot.post(alert(service="storefront"))
        for message in ("head", "report:1"):
            assert "[payments: v2.4.1](https://ci.example.com/runs/7)" in await bot.said(message)


@pytest.mark.parametrize(("deployed", "offered"), [("payments", "roll_back"), ("cart", "restart")])
async def test_a_bad_release_is_rolled_back_and_not_restarted(deployed, offered):
    write_outage(error="KeyError: currency")
    actions = {
        name: restart_action(description=name, when={"deploy": deploy, "arguments": {"service": "{suspect}"}})
        for name, deploy in (("restart", False), ("roll_back", True))
    }
    async with running_bot({"actions": actions}) as bot:
        await bot.store.changes.add(Change(deployed, "v2.4.1", datetime.now(UTC) - timedelta(seconds=62)))
        await bot.post(alert(service="storefront"))
        assert [ticket.call for ticket in await bot.store.proposals.waiting()] == [(offered, {"service": "payments"})]


async def test_a_lone_new_error_is_quoted_though_nobody_is_blamed():
    now, line = time.time(), "could not open the ledger for the settlement run: checksum mismatch in the header"
    Path("logs").mkdir()
    lines = [f"{iso(now - tick / 10)} INFO served request {tick}" for tick in range(12_000, 20, -1)]
    Path("logs/cart.log").write_text("\n".join([*lines, f"{iso(now - 2)} ERROR {line}", ""]))
    async with running_bot() as bot:
        await bot.post(alert("Slow", service="cart"))
        assert (await bot.incident()).report.service is None
        assert line in (await bot.said("report:1")).partition("Also seen")[2]
        assert prose((await bot.incident()).report.summary) in await bot.said("head")
        assert "No cause was found" not in await bot.said("report:1")


@pytest.mark.parametrize(("confidence", "is_sure"), [("low", False), ("medium", True)])
async def test_the_models_fix_and_its_rollback_wait_for_its_confidence(confidence, is_sure):
    write_outage()

    def script(body):
        if body["messages"][-1]["role"] != "tool":
            return calls(("restart", {"service": "payments"}), text="It is stuck.")
        return report(body, confidence=confidence, next_steps=["Roll back payments.", "Read its log."])

    async with running_bot({"actions": {"restart": restart_action()}}, script=script) as bot:
        await bot.post(alert(service="storefront"))
        assert ("It is stuck." in await bot.said("proposal:1")) == is_sure
        assert len(await bot.store.proposals.waiting()) == is_sure
        assert ("Roll back" in await bot.said("report:1")) == is_sure


async def test_a_restart_is_not_offered_for_a_fault_that_it_cannot_mend():
    write_outage(error="KeyError: currency")
    actions = {
        name: restart_action(description=name, when={"fault": fault, "arguments": {"service": "{suspect}"}})
        for name, fault in (("restart", "process.*"), ("drain", "code.errors"))
    }
    async with running_bot({"actions": actions}) as bot:
        await bot.post(alert(service="storefront"))
        assert [ticket.call for ticket in await bot.store.proposals.waiting()] == [("drain", {"service": "payments"})]


async def test_a_model_that_hands_in_nothing_is_asked_once_more_and_then_code_writes():
    write_outage()
    async with running_bot(script=lambda body: says("It is probably fine.")) as bot:
        await bot.post(alert(service="storefront"))
        assert tool_names(bot.model.requests[-1]) == ["submit_report"]
        assert len(bot.model.requests) == 2
        assert "the model handed in no report" in await bot.said("report:1")
        assert (await bot.incident()).report.service == "payments"


async def test_a_failing_model_leaves_the_evidence_report_and_is_tried_again(monkeypatch):
    monkeypatch.setattr("bot.triage.stages.explain.MODEL_TROUBLE", Backoff(2, attempts=2))
    write_outage()
    replies = iter([lambda body: fails(401, "Incorrect API key."), report])
    async with running_bot(script=lambda body: next(replies)(body)) as bot:
        await bot.post(alert(service="storefront"), wait=False)
        await eventually(lambda: bot.model.requests)
        assert "payments" in await bot.says("report:1", "the model failed")
        await bot.says("report:1", "ran out of connections")


async def test_a_restart_does_not_pay_for_finished_steps_again():
    write_outage()
    async with running_bot(script=[calls(("search_logs", {"query": "pool"})), stalls()]) as bot:
        await bot.post(alert(service="storefront"), wait=False)
        await eventually(lambda: len(bot.model.requests) == 2)
    async with running_bot(script=report) as bot:
        await bot.idle()
        assert [body["messages"][-1]["role"] for body in bot.model.requests] == ["tool"]
        assert list(await bot.cards()) == ["head", "report:1"]
        assert (await bot.incident()).report.written_by == "model"


async def test_stop_ends_the_investigation_and_a_follow_up_knows_the_evidence():
    write_outage()
    async with running_bot(script=[stalls(), says("It is payments.")]) as bot:
        await bot.post(alert(service="storefront"), wait=False)
        await eventually(lambda: bot.model.requests)
        session = await bot.store.sessions.require((await bot.incident()).session_id)
        await bot.app.conversations.submit(session, Question("stop", ADA), "1")
        await bot.says("report:1", "the model was stopped")
        await bot.app.conversations.submit(session, Question("So what is it?", ADA), "2")
        await bot.says("answer:2", "It is payments.")
        assert "connection pool exhausted" in str(bot.model.requests[-1]["messages"])


async def test_reports_follow_the_language_setting():
    write_outage()
    async with running_bot(PULSE_LANGUAGE="zh") as bot:
        await bot.post(alert(service="storefront"))
        found = (await bot.incident()).report
        assert "payments" in found.summary
        assert all(re.search("[一-鿿]", text) for text in (found.summary, found.cause, *found.next_steps))
        assert all(claim.verified for claim in (await bot.incident()).report.claims)
