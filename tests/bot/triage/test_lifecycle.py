"""An incident stays true to its alerts, its fixes and people's word, however they arrive."""

import asyncio
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
import time_machine

from bot.conversations.question import Question
from bot.store.jobs import Job
from bot.store.payloads import Propose
from bot.store.worker import Later
from bot.triage.stages import propose
from bot.triage.stages.receive import PART_ALERTS
from tests.bot.harness import ADA, BOB, alert, resolved, restarts, running_bot, write_outage
from tests.bot.triage.test_fixes import PROPOSAL, VERDICT, WATCH, config, outage
from tests.fakes.model import says
from tests.support import eventually

DAY = 86_400


@pytest.fixture(autouse=True)
def logs():
    Path("logs").mkdir()


async def phases(bot):
    return [incident.phase for incident in await bot.incidents()]


async def say(bot, words):
    session = await bot.store.sessions.require((await bot.incidents())[0].session_id)
    card = await bot.app.conversations.answer(session, Question(words, ADA))
    await bot.idle()
    return card.markdown


@pytest.mark.parametrize("starts", [(10, 0), (0, 10)])
@pytest.mark.parametrize("resolved_as", [0, 10])
async def test_replicas_that_disagree_on_the_start_tell_of_one_alert(starts, resolved_as):
    began = time.time() - 300
    async with running_bot() as bot:
        for late in starts:
            await bot.post(alert(at=began + late))
        await bot.post(resolved(alert(at=began + resolved_as)))
        await bot.post(alert(at=began + 20))  # a third replica's, which was held up
        assert await phases(bot) == ["resolved"]


@pytest.mark.parametrize("has_resolved", [False, True])
async def test_an_episode_that_is_dated_ahead_mutes_nothing(has_resolved):
    ahead, real = alert(at=time.time() + DAY), alert(at=time.time() - 60)
    async with running_bot() as bot:
        await bot.post(ahead)
        assert (await bot.incident()).started_at <= time.time()
        if has_resolved:
            await bot.post(resolved(ahead, time.time() + DAY + 60))
        await bot.post(real)
        assert await phases(bot) == ["reported"]
        await bot.post(resolved(real))
        assert await phases(bot) == ["resolved"]


async def test_a_bad_alert_costs_only_itself():
    async with running_bot() as bot:
        await bot.post(alert("Undated") | {"startsAt": "0001-01-01T00:00:00Z"}, alert("Good"))
        assert [each.title for each in await bot.incidents()] == ["Good"]


async def test_a_large_webhook_is_grouped_in_parts_as_if_it_were_one():
    many = [alert(service=f"service-{n}", severity="warning", at=time.time() - 60) for n in range(2 * PART_ALERTS + 1)]
    critical = alert(service="checkout")
    async with running_bot({"triage": {"threads_per_minute": 1}}, work=False) as bot:
        await bot.post(*many, critical, wait=False)
        assert [each.jobs for each in await bot.store.jobs.backlog()] == [3]
    async with running_bot({"triage": {"threads_per_minute": 1}}) as bot:
        await bot.idle()
        own, summary = await bot.incidents()
        assert (own.labels["service"], summary.kind) == ("checkout", "flood")
        assert f"{len(many)} of {len(many)} alerts firing" in await bot.said("head", summary)
        assert f"and {len(many) - 12} more" in await bot.said("head", summary)

        await bot.post(*map(resolved, many), critical)
        assert await phases(bot) == ["reported", "resolved"]


async def test_a_fix_has_not_held_if_its_alert_returns_while_another_keeps_the_incident_open():
    async with running_bot(config()) as bot:
        firing = await outage(bot)
        await bot.post(alert("CertificateExpiring", service="storefront"))
        await bot.press(PROPOSAL, "Approve")
        await bot.says(WATCH, "Watching")
        Path("logs/payments.log").write_text("")
        await bot.post(resolved(firing))
        await bot.says(WATCH, "The fix held")
        assert await phases(bot) == ["fixed"]

        await outage(bot)
        await bot.says(VERDICT, "The problem came back")
        await bot.says("report:2", "payments")
        assert await phases(bot) == ["reported"]
        assert "did not fix it" in await bot.said("report:2")


async def test_a_head_drops_the_fault_of_an_alert_that_has_left_it_even_if_no_diagnosis_follows():
    async with running_bot(config()) as bot:
        await outage(bot)
        await bot.post(alert("Other", service="storefront"))
        assert "payments" in await bot.said("head")
        await bot.command("pause")
        session = await bot.store.sessions.require((await bot.incident()).session_id)
        await bot.app.conversations.obey(session, Question("split HighErrorRate", ADA))
        first = (await bot.incidents())[0]
        head = await bot.said("head", first)
        assert ("Other" in head, "payments" in head) == (True, False)
        assert "Out of date" in await bot.said("report:1", first)


async def test_wrong_outlives_a_new_diagnosis():
    async with running_bot(config()) as bot:
        await outage(bot)
        await bot.post(alert("Other", service="storefront"))
        await bot.press("report:1", "Wrong", answer="DNS")
        await say(bot, "split HighErrorRate")
        first = (await bot.incidents())[0]
        assert "is wrong. It was: DNS Out of date" in await bot.said("report:1", first)
        assert "agreed with 0 of the 1 diagnoses" in await bot.command("incidents")
        # The new report gives the same answer, so it is no more to be acted on.
        assert (first.round, first.report.service, first.suspect) == (2, "payments", None)
        assert [each.state for each in await bot.store.proposals.of_session(first.session_id)] == ["withdrawn"]

        await bot.press("report:2", "Right", incident=first)
        assert "agreed with 1 of the 2 diagnoses" in await bot.command("incidents")


async def test_right_after_wrong_brings_the_proposal_back():
    async with running_bot(config()) as bot:
        await outage(bot)
        await bot.press("report:1", "Wrong")
        assert "Withdrawn" in await bot.said(PROPOSAL)
        await bot.press("report:1", "Right")
        await bot.idle()
        assert (await bot.incident()).suspect == "payments"
        await bot.press(PROPOSAL, "Approve")
        assert await eventually(restarts) == ["payments"]


async def test_an_action_that_failed_can_be_offered_again_once():
    script = "import sys; open('ready'); open('restarts', 'a').write(sys.argv[1])"
    async with running_bot(config(command=[sys.executable, "-c", script, "{service}"])) as bot:
        await outage(bot)
        await bot.press(PROPOSAL, "Approve")
        await bot.says(PROPOSAL, "but it failed")
        Path("ready").touch()
        assert "not an approver" in await bot.press(PROPOSAL, "Offer again", BOB)
        replies = await asyncio.gather(*(bot.press(PROPOSAL, "Offer again") for _ in range(2)))
        assert sorted(map(bool, replies)) == [False, True]
        assert restarts() == []
        await bot.press("proposal:2", "Approve")
        assert await eventually(restarts) == ["payments"]


async def test_what_remains_after_a_split_has_its_own_severity_and_start():
    now, name = round(time.time()), "High error rate on the checkout page"
    async with running_bot() as bot:
        await bot.post(alert(name, service="cart", at=now - 200))
        await bot.post(alert("Slow", service="cart", severity="warning", at=now - 20))
        assert "no model" in await say(bot, "split the traffic between the two zones")
        assert "Split off as incident 2" in await say(bot, f"split {name}")
        assert [(each.title, each.severity, each.started_at) for each in await bot.incidents()] == [
            ("Slow", "warning", now - 20),
            (name, "critical", now - 200),
        ]


@pytest.mark.parametrize("reason", ["MissingSeries", "RuleDeleted"])
async def test_an_alert_that_grafana_lost_sight_of_is_no_proof_of_a_fix(reason):
    async with running_bot(config(patience="1s")) as bot:
        write_outage()
        await bot.post(firing := alert(service="storefront"))
        await bot.press(PROPOSAL, "Approve")
        Path("logs/payments.log").write_text("")
        await bot.post(resolved(firing) | {"annotations": {"grafana_state_reason": reason}})
        await bot.says(VERDICT, "I cannot tell")
        assert not (await bot.incident()).fixed
        assert f"without seeing it recover ({reason})" in await bot.said("head")


async def test_a_clock_that_steps_back_holds_up_no_verdict():
    async with running_bot(config(patience="2s")) as bot:
        await outage(bot)
        await bot.press(PROPOSAL, "Approve")
        await bot.says(WATCH, "Watching")
        with time_machine.travel(time.time() - 3600):
            await bot.says(VERDICT, "did not help")


async def test_a_clock_that_stepped_back_while_nothing_ran_holds_up_no_housekeeping():
    async with running_bot(work=False) as bot:
        await bot.app.housekeeping.start()
    with time_machine.travel(time.time() - 3600) as clock:
        async with running_bot(work=False) as bot:
            await bot.app.housekeeping.start()
            clock.shift(bot.store.jobs.lease_seconds)
            assert (await bot.store.jobs.outlook()).kinds_due == {"housekeeping"}


async def test_a_start_that_is_dated_ahead_does_not_outlive_an_end_that_was_slow_to_come():
    real = alert(at=time.time() - 60)
    async with running_bot() as bot:
        await bot.post(alert(at=time.time() + DAY))
        await bot.post(real)
        await bot.post(resolved(real, time.time() - 20))
        assert await phases(bot) == ["resolved"]


async def test_why_grafana_began_an_alert_is_not_why_it_ended():
    firing = alert() | {"annotations": {"grafana_state_reason": "NoData"}}
    async with running_bot() as bot:
        await bot.post(firing)
        await bot.post(resolved(firing) | {"annotations": {}})
        assert "resolved after" in (head := await bot.said("head"))
        assert "without seeing it recover" not in head


@pytest.mark.parametrize("vanished", [0, 1])
async def test_of_alerts_that_end_together_one_that_vanished_is_told_of(vanished):
    firing = [alert(service="cart", pod=f"cart-{n}", at=time.time() - 60 + n) for n in range(2)]
    ends = [resolved(each) for each in firing]
    ends[vanished]["annotations"] = {"grafana_state_reason": "MissingSeries"}
    async with running_bot() as bot:
        await bot.post(*firing)
        await bot.post(*ends)
        assert "without seeing it recover (MissingSeries)" in await bot.said("head")


async def test_a_fix_that_held_leaves_with_its_alert():
    async with running_bot(config()) as bot:
        firing = await outage(bot)
        await bot.post(other := alert("CertificateExpiring", service="storefront"))
        await bot.press(PROPOSAL, "Approve")
        await bot.says(WATCH, "Watching")
        Path("logs/payments.log").write_text("")
        await bot.post(resolved(firing))
        await bot.says(WATCH, "The fix held")
        await say(bot, "split HighErrorRate")
        assert await phases(bot) == ["reported", "resolved"]

        await bot.post(resolved(other))
        await bot.post(alert("CertificateExpiring", service="storefront", at=time.time() + 1))
        assert await phases(bot) == ["reported", "resolved"]


@pytest.mark.parametrize("words", ["拆分Slow", "拆分　Slow。", "split Slow.", "Split `slow`!"])
async def test_split_is_understood_as_people_type_it(words):
    async with running_bot() as bot:
        await bot.post(alert(service="cart"), alert("Slow", service="cart"))
        await say(bot, words)
        assert [each.title for each in await bot.incidents()] == ["HighErrorRate", "Slow"]


@pytest.mark.parametrize("ending", ["stop", "Close"])
async def test_an_investigation_that_is_ended_before_the_model_begins_asks_no_model(ending):
    write_outage()
    async with running_bot(work=False) as bot:
        await bot.command("investigate payments")
        session = await bot.store.sessions.require((await bot.incident()).session_id)
        if ending == "stop":
            assert (await bot.app.conversations.answer(session, Question("stop", ADA))).markdown == "Stopping."
        else:
            await bot.press("head", "Close")
    async with running_bot(script=lambda body: says("It is the disk.")) as bot:
        await bot.idle()
        assert bot.model.requests == []
        assert "the model was stopped" in await bot.said("report:1")


def proposing(incident):
    return Job(0, Propose, {"incident": incident.id, "round": incident.round}, 1, time.time())


async def test_no_fix_is_offered_on_a_report_whose_alert_has_been_split_off():
    async with running_bot(config()) as bot:
        await outage(bot)
        await bot.post(alert("Other", service="storefront"))
    async with running_bot(config(), work=False) as bot:
        incident = await bot.incident()
        session = await bot.store.sessions.require(incident.session_id)
        await bot.app.conversations.answer(session, Question("split HighErrorRate", ADA))
        with suppress(Later):
            await propose.run(bot.app.triage, proposing(incident))
        assert [each.state for each in await bot.store.proposals.of_session(session.id)] == ["withdrawn"]


async def test_wrong_withdraws_a_fix_that_was_just_being_offered():
    async with running_bot() as bot:
        await outage(bot)
    async with running_bot(config(), work=False) as bot:
        incident = await bot.incident()
        offering = asyncio.create_task(propose.run(bot.app.triage, proposing(incident)))
        async with bot.store.incidents.locked():
            await asyncio.sleep(0.5)  # it reads the report, and then waits for this lock
            await bot.press("report:1", "Wrong")
        await offering
        assert "proposed" not in [each.state for each in await bot.store.proposals.of_session(incident.session_id)]


@pytest.mark.parametrize(
    ("words", "looking", "over"),
    [
        ("Look again, please.", "I am looking again.", "This incident is over."),
        ("please look again", "I am looking again.", "This incident is over."),
        ("请重新排查", "正在重新排查。", "此事件已结束。"),
    ],
)
async def test_look_again_is_understood_when_it_is_polite_and_when_it_is_too_late(words, looking, over):
    async with running_bot() as bot:
        await bot.post(firing := alert())
        assert await say(bot, words) == looking
        await bot.post(resolved(firing))
        assert await say(bot, words) == over
