"""Triage goes on with the notes and the open threads that a release left."""

from pathlib import Path

from bot.triage.cards.report import report_card
from tests.bot.harness import alert, running_bot, write_outage
from tests.released.record import CONFIG
from tests.released.test_released import STORE, raw, release

__all__ = ["release"]  # a fixture


async def test_its_notes_know_a_component_by_the_name_that_it_had_then(release):
    Path(STORE).unlink()
    write_outage()
    async with running_bot(CONFIG | {"diagnosis": {"names": {"payments": "billing"}}}) as bot:
        await bot.post(alert(service="storefront"))
        found = (await bot.incident()).report
        assert (found.service, bool(found.recognised), bool(found.kind)) == ("billing", True, True)
        assert [ticket.call for ticket in await bot.store.proposals.waiting()] == [("restart", {"service": "payments"})]


async def test_its_reports_are_shown_and_its_open_thread_is_joined(release):
    async with running_bot(CONFIG, SLACK_ALERT_CHANNEL=raw("SELECT route FROM incidents")[1]) as bot:
        await bot.idle()
        fixed, unfixed, _ = await bot.incidents()
        assert fixed.report.summary in report_card(fixed.report, "en").markdown
        assert "payments" in fixed.diagnosis.brief()
        await bot.post(alert("AlsoFailing", at=unfixed.active_at, service=unfixed.labels["service"]))
        assert "2 of 2 alerts firing" in await bot.said("head", unfixed)
