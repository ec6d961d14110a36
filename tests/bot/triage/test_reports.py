"""Evidence first, then the model, whose claims are checked."""

import asyncio
import re
from pathlib import Path

from bot.conversations.question import Question
from tests.bot.harness import ADA, alert, running_bot, write_outage
from tests.fakes.model import calls, fails, says, stalls, tool_names
from tests.support import eventually, free_port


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
        assert "connection pool exhausted" in await bot.said("evidence:1")
        assert "Likely cause: **payments**" in await bot.said("head")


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
        assert "Requests in flight fail." in await bot.said("evidence:1")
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
        assert "**Unverified:** payments lost 7731 orders." in await bot.said("evidence:1")
        assert "does not support: 1" in await bot.said("report:1")
        assert (await bot.said("report:1")).startswith("⚠️ **Unverified:** **payments lost")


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


async def test_a_model_that_hands_in_nothing_is_asked_once_more_and_then_code_writes():
    write_outage()
    async with running_bot(script=lambda body: says("It is probably fine.")) as bot:
        await bot.post(alert(service="storefront"))
        assert tool_names(bot.model.requests[-1]) == ["submit_report"]
        assert len(bot.model.requests) == 2
        assert "the model handed in no report" in await bot.said("report:1")
        assert (await bot.incident()).report.service == "payments"


async def test_a_failing_model_leaves_the_evidence_report_and_is_tried_again(monkeypatch):
    monkeypatch.setattr("bot.triage.pipeline.MODEL_RETRY_SECONDS", (2,))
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
        assert list(await bot.cards()) == ["head", "report:1", "evidence:1"]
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
        assert "是 payments" in await bot.said("report:1")
        assert all(claim.verified for claim in (await bot.incident()).report.claims)
