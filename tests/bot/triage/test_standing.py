"""A weak model, a vague note or a bad alert never costs what code had got right."""

import json
from pathlib import Path

import pytest
from structlog.testing import capture_logs

from bot.triage.webhook import parse_webhook
from tests.bot.harness import alert, restart_action, running_bot, write_outage
from tests.bot.triage.test_reports import logs_id, report
from tests.fakes.model import calls

UNFOUNDED = {
    "no claims": {"service": "storefront", "claims": []},
    "an invented quotation": {"service": "storefront", "claim": 'storefront logs "out of memory"'},
    "nothing to check": {"service": "storefront", "claim": "`storefront` is at fault"},
    "a proof about another": {"service": "storefront"},
    "only the alert": {"service": "storefront", "claims": ['"HighErrorRate" fires for storefront [E1]']},
    "nobody": {"service": "", "summary": "All is well."},
    "agreement with nothing to it": {"claims": [], "confidence": "low"},
}


@pytest.mark.parametrize("fields", UNFOUNDED.values(), ids=UNFOUNDED)
async def test_a_shown_fault_and_its_fix_outlast_an_unfounded_report(fields):
    def script(body):
        return report(body, **fields) if body["messages"][2:] else calls(("restart", {"service": "storefront"}))

    write_outage()
    async with running_bot({"actions": {"restart": restart_action()}}, script=script) as bot:
        await bot.post(alert(service="storefront"))
        incident = await bot.incident()
        found, diagnosis = incident.report, incident.diagnosis
        assert (found.summary, found.confidence) == (diagnosis.headline, diagnosis.confidence)
        assert (found.service, found.kind, found.written_by) == ("payments", "resource.pool", "evidence")
        assert "did not support the model's report" in await bot.said("report:1")
        assert "Not accepted" in bot.model.requests[-1]["messages"][-1]["content"]
        assert [ticket.call for ticket in await bot.store.proposals.waiting()] == [("restart", {"service": "payments"})]


@pytest.mark.parametrize(("claim", "verified"), [('payments logs "disk full"', False), ("It has errors.", True)])
async def test_a_model_that_agrees_and_proves_nothing_leaves_codes_proofs_and_steps(claim, verified):
    write_outage()
    async with running_bot(script=lambda body: report(body, claim, confidence="low")) as bot:
        await bot.post(alert(service="storefront"))
        incident = await bot.incident()
        assert [claim.verified for claim in incident.report.claims][:2] == [verified, True]
        assert (incident.report.next_steps, incident.report.confidence) == (list(incident.diagnosis.steps), "medium")


async def test_of_two_reports_handed_in_at_once_the_accepted_one_stays():
    write_outage()
    async with running_bot(script=lambda body: calls(*report(body).calls, *report(body, service="cart").calls)) as bot:
        await bot.post(alert(service="storefront"))
        found = (await bot.incident()).report
        assert (found.written_by, found.service, found.confidence) == ("model", "payments", "high")


async def test_a_report_whose_lists_come_as_strings_is_taken():
    def script(body):
        claims = [{"text": 'payments logs "connection pool exhausted"', "evidence": [logs_id(body)]}]
        return report(body, claims=json.dumps(claims), next_steps='["Enlarge the pool.", "Watch it."]')

    write_outage()
    async with running_bot(script=script) as bot:
        await bot.post(alert(service="storefront"))
        found = (await bot.incident()).report
        assert (found.confidence, found.next_steps) == ("high", ["Enlarge the pool.", "Watch it."])


@pytest.mark.parametrize(("aliases", "is_offered"), [("[]", False), ("[QueueBacklog]", True)])
async def test_the_alerts_own_runbook_comes_first(aliases, is_offered):
    Path("notes").mkdir()
    Path("notes/queue.md").write_text(
        f"---\ntitle: Draining a queue backlog\naliases: {aliases}\n---\nThe queue has a backlog."
    )
    annotations = {"summary": "The queue has a backlog", "runbook_url": "https://wiki.example.test/mail"}
    async with running_bot() as bot:
        await bot.post(alert("QueueBacklog", service="mail") | {"annotations": annotations})
        found = (await bot.incident()).report
        assert found.runbook == annotations["runbook_url"]
        assert ("queue.md" in [each.file for each in found.runbook_notes]) == is_offered


@pytest.mark.parametrize(
    "flaw", [{"startsAt": "0001-01-01T00:00:00Z"}, {"labels": {}}, {"status": "pending"}, {"annotations": {"a": []}}]
)
def test_a_bad_alert_costs_only_itself_and_is_logged(flaw):
    body = {"alerts": [alert("First"), alert("Bad") | flaw, None, alert("Last")]}
    with capture_logs() as logs:
        webhook = parse_webhook(json.dumps(body).encode())
    assert [each.name for each in webhook.alerts] == ["First", "Last"]
    assert [(entry["event"], entry["count"], entry["first"][:8]) for entry in logs] == [
        ("alerts_skipped", 2, "alerts.1")
    ]
