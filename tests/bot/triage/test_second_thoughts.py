"""Fixes and lessons when things do not go in a straight line: mixed threads, splits, undoing, and new pods."""

import time
from pathlib import Path

import pytest

from bot.conversations.question import Question
from bot.triage.analysis.subjects import subject_of
from engine.backoff import Backoff
from tests.bot.harness import ADA, alert, resolved, restart_action, running_bot, write_outage
from tests.bot.triage.test_fixes import PROPOSAL, VERDICT, WATCH, config, outage
from tests.bot.triage.test_reports import report
from tests.fakes.model import calls, fails, says, tool_names
from tests.servers.prometheus import prometheus


@pytest.fixture(autouse=True)
def logs():
    Path("logs").mkdir()


async def say(bot, text, incident=None):
    session = await bot.store.sessions.require((incident or await bot.incident()).session_id)
    await bot.app.conversations.answer(session, Question(text, ADA))


async def approve_and_heal(bot, firing):
    await bot.press(PROPOSAL, "Approve")
    await bot.says(WATCH, "Watching")
    await bot.post(resolved(firing))
    return await bot.says(WATCH, "The fix held")


async def lesson(bot):
    (note,) = await bot.app.toolbox.notebook.all()
    return note.extra["incident"]


async def test_a_fix_is_not_blamed_for_another_alert_in_its_thread():
    async with running_bot(config()) as bot:
        firing = await outage(bot)
        await bot.post(alert("CPUThrottlingHigh", service="storefront", severity="info"))
        assert "still fire: CPUThrottlingHigh" in await approve_and_heal(bot, firing)


async def test_splitting_off_the_diagnosed_alert_ends_its_watch_and_the_rest_is_diagnosed_anew():
    async with running_bot(config()) as bot:
        await outage(bot)
        first = await bot.incident()
        await bot.post(alert("DiskFull", service="storefront"))
        await bot.press(PROPOSAL, "Approve")
        await bot.says(WATCH, "Watching")
        await say(bot, "split HighErrorRate")
        await bot.says(VERDICT, "has been split off", first)
        await bot.says("report:2", "confidence", first)
        assert "DiskFull began to fire" in await bot.opens("report:2", incident=first)
        assert "Out of date" in await bot.said("report:1", first)
        assert await bot.app.toolbox.notebook.all() == []


async def test_a_waiting_undo_holds_up_no_other_fix_and_is_not_judged_as_one():
    settings = config(patience="1s", undo_action="put_back")
    settings["actions"] |= {"put_back": restart_action(when=None), "scale": restart_action(description="Scale up")}
    async with running_bot(settings) as bot:
        await outage(bot)
        await bot.press(PROPOSAL, "Approve")
        await bot.says("proposal:3", "Scale up")
        await bot.press("proposal:2", "Approve")
        await bot.says("watch:2", "Undone")
        assert (await lesson(bot))["failed_fixes"] == [["restart", {"service": "payments"}]]


async def test_calling_the_report_wrong_withdraws_its_fix_even_through_a_flap():
    async with running_bot(config()) as bot:
        firing = await outage(bot)
        await bot.press("report:1", "Wrong")
        assert "called wrong" in await bot.said(PROPOSAL)
        await bot.post(resolved(firing))
        await bot.post(alert(service="storefront"))
        assert await bot.store.proposals.waiting() == []


async def test_a_model_that_overrules_the_ranking_moves_the_proposal_and_its_error_is_its_own(monkeypatch):
    monkeypatch.setattr("bot.triage.stages.explain.MODEL_TROUBLE", Backoff(0.1, attempts=2))
    claim = 'storefront logs "call to payments failed"'
    replies = iter([lambda _: fails(401, "Incorrect API key."), lambda body: report(body, claim, service="storefront")])
    async with running_bot(config(), script=lambda body: next(replies)(body)) as bot:
        await outage(bot)
        assert "blamed something else" in await bot.said(PROPOSAL)
        assert "storefront\n```" in await bot.said("proposal:2")
        await bot.press("report:1", "Wrong")
        await bot.says("report:1", "Remembered")
        assert "disputed" not in await lesson(bot)


@pytest.mark.parametrize("too_late", [False, True])
async def test_a_persons_own_fix_does_not_confirm_the_report(too_late):
    def script(body):
        if "submit_report" in tool_names(body):
            return report(body)
        return says("Proposed.") if body["messages"][-1]["role"] == "tool" else calls(("restart", {"service": "cart"}))

    async with running_bot(config(when=None), script=script) as bot:
        firing = await outage(bot)
        if too_late:
            await bot.post(resolved(firing))
        await say(bot, "Restart cart")
        if too_late:
            await bot.press(PROPOSAL, "Approve")
            await bot.says(VERDICT, "had resolved before")
        else:
            await approve_and_heal(bot, firing)
            assert "cause" not in await lesson(bot)


async def test_what_fixed_one_service_is_not_offered_for_another_under_the_same_rule():
    async with running_bot(config(when={"arguments": {"service": "{labels.service}"}})) as bot:
        await bot.post(firing := alert("CrashLoop", service="cart"))
        await approve_and_heal(bot, firing)
        await bot.post(alert("CrashLoop", service="payments"))
        assert "payments\n```" in await bot.said("proposal:2")
        assert await bot.said("seen-before") == ""

        await bot.post(alert("CrashLoop", service="cart"))
        assert "No evidence shows" in await bot.said("proposal:3")
        assert "Not known" not in await bot.says("seen-before", "What worked")


async def test_a_remembered_fix_is_not_aimed_at_last_times_node():
    drain = {"parameters": {"service": {"pattern": "web-[0-9]"}}, "when": {"arguments": {"service": "{labels.node}"}}}
    write_outage()
    async with running_bot(config(**drain)) as bot:
        await bot.post(firing := alert(service="storefront", node="web-1"))
        await approve_and_heal(bot, firing)
        await bot.post(alert(service="storefront", node="web-2"))
        assert "web-2\n```" in await bot.said("proposal:2")
        assert "web-1" not in await bot.said("report:1")


async def test_the_watch_follows_a_replaced_pod_and_waits_out_the_rules_range(tmp_path):
    series = 'waiting{job="kube-state-metrics",pod="search-7d9f8b6c5-x7k2p"}', 'up{job="kube-state-metrics"}'
    history = "".join(f"{each} 1 {int(time.time()) - ago}\n" for each in series for ago in (60, 30)) + "# EOF\n"
    cases = [
        ("cart", "waiting > 0", "The fix held"),
        ("search", "waiting > 0", "did not help"),
        ("search", "max_over_time(waiting[30m]) > 0", "give it 45"),
    ]
    settings = config(patience="1s", when={"arguments": {"service": "cart"}})
    with prometheus(tmp_path / "prometheus", history=history) as url:
        async with running_bot(settings, PROMETHEUS_URL=url) as bot:
            for number, (name, expression, verdict) in enumerate(cases, 1):
                labels = {"job": "kube-state-metrics", "pod": f"{name}-5f6585d649-fnmft", "env": str(number)}
                await bot.post(alert(f"CrashLoop{number}", expression=expression, **labels))
                await bot.press(f"proposal:{number}", "Approve")
                await bot.says(f"watch:{number}", verdict)


async def test_kube_state_metrics_is_not_what_its_alerts_are_about():
    exporter = {"job": "kube-state-metrics", "pod": "kps-kube-state-metrics-5f6585d649-fnmft"}
    about = {"node": "worker-1", "job_name": "backup-29391840", "horizontalpodautoscaler": "cart"}
    async with running_bot(work=False) as bot:
        subjects = [
            subject_of(exporter | {name: about[name]}, bot.app.toolbox.analyst.diagnoser).name for name in about
        ]
    assert subjects == ["worker-1", "backup", "cart"]
