"""From a posted deploy to the commit in the report, the model's brief and the exported file."""

import json
import time
from datetime import UTC, datetime

import pytest

from bot.triage.replay.exporting import export
from tests.bot.harness import alert, running_bot, write_outage
from tests.bot.replay.files import assert_replays
from tests.fakes.model import calls, says
from tests.fakes.repositories import Repo
from tests.support import free_port
from tests.tools.commits.sites import BROKEN, CHARGES, TRACE, bad_release
from tools.change import Change

PAGE = "https://code.example.com/moneybags/tillwork"


@pytest.fixture
def repo(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.triage.replay.keeper.REPORT_FIRST_SECONDS", 0)
    write_outage(error=TRACE)
    return Repo(tmp_path / "tillwork")


def reading(repo, **more):
    return {"sources": {"code": {"type": "git", "repository": str(repo.folder), "link_url": PAGE, "wait": 15} | more}}


async def triaged(bot, *changes):
    """Each change is a summary, and how many seconds ago it was. The errors began a minute ago."""
    for summary, ago in changes or [("Deployed v1.0.0", 86_400), ("Deployed v1.1.0", 62)]:
        await bot.store.changes.add(Change("payments", summary, datetime.fromtimestamp(time.time() - ago, UTC)))
    await bot.post(alert(service="storefront"))
    return (await bot.incident()).report


async def test_the_report_names_the_commit_and_the_model_can_read_it(repo):
    commit = bad_release(repo).id_of("Require a currency")

    def model(body):
        is_first = body["messages"][-1]["role"] == "user" and "The deploy:" in body["messages"][-1]["content"]
        return calls(("read_commit", {"service": "payments", "commit": commit[:7]})) if is_first else says("Hm.")

    async with running_bot(reading(repo), script=model) as bot:
        report = await triaged(bot)
        card, details = await bot.said("report:1"), await bot.opens("report:1")
        sent = json.dumps(bot.model.requests)
    why = "wrote line 7 of `payments/charges.py`, where the error is raised"
    shipped = report.model_dump(mode="json")["deploy"]["shipped"]
    assert (shipped["before"], shipped["after"], shipped["total"]) == ("v1.0.0", "v1.1.0", 3)
    link = f"{PAGE}/commit/{commit}"
    first = {"id": commit, "subject": "Require a currency", "author": "payments team", "link": link, "why": why}
    assert shipped["commits"][0] == first
    assert [each.tool for each in report.evidence if each.id in shipped["evidence"]] == ["read_commit"]
    assert f"- [{commit[:7]}]({link}) Require a currency (payments team): it {why}" in card
    assert ("Raise the fee" in card, "Raise the fee" in details) == (False, True)
    assert "3 commits from v1.0.0 to v1.1.0. What ties one to the fault is a lead, not proof." in card
    assert (why in sent, "+    return order[" in sent) == (True, True)


async def test_where_nothing_ties_a_commit_none_is_singled_out_and_its_words_stay_text(repo):
    repo.commit("Begin", {"a.py": "1"}, tag="v1.0.0")
    repo.commit("[Click](https://evil.example) <!channel>", {"a.py": "2"}, by="*ops*", tag="v1.1.0").save()
    async with running_bot(reading(repo), PULSE_LANGUAGE="zh") as bot:
        report, card = await triaged(bot), await bot.said("report:1")
    assert "**代码变更：** 从 v1.0.0 到 v1.1.0 有 1 个提交。已读取的内容中没有与故障相关联的提交。" in card
    assert r"\[Click\](https://evil.example) \<!channel>（\*ops\*）" in card
    assert [each.why for each in report.deploy.shipped.commits] == [None]


async def test_a_flags_flip_does_not_bring_an_earlier_deploys_commits(repo):
    async with running_bot(reading(bad_release(repo))) as bot:
        report = await triaged(bot, ("v1.0.0 → v1.1.0", 1800), ("Turned a flag on", 62))
    assert (report.deploy.summary, report.deploy.shipped) == ("Turned a flag on", None)


async def test_a_missing_version_and_a_dead_server_are_not_checked_and_cost_no_confidence(repo):
    config = reading(repo.commit("Begin", {"a.py": "1"}, tag="v1.0.0").save())
    config["sources"]["hub"] = {"type": "github", "repository": "a/b", "url": f"http://127.0.0.1:{free_port()}"}
    async with running_bot(config) as bot:
        report = await triaged(bot)
    assert (report.service, report.confidence, report.deploy.shipped) == ("payments", "high", None)
    gaps = "\n".join(report.not_checked)
    assert "hub: connection refused" in gaps
    assert "code: tillwork has no commit or tag for v1.1.0; the clone may be behind" in gaps


async def test_an_export_replays_holds_no_code_and_can_lose_its_names(repo):
    repo.commit("Begin", {"payments/charges.py": CHARGES}, tag="v1.0.0")
    files = {"payments/charges.py": f"{BROKEN}unrelated_line = 'of code'\n", ".env": "planted_name=planted"}
    repo.commit("Require it, with token=planted-1234567", files, by="QA on call", tag="v1.1.0").save()
    async with running_bot(reading(repo)) as bot:
        report = await triaged(bot)
        real, renamed = [await export(bot.store, await bot.incident(), replace_names=each) for each in (False, True)]
    await assert_replays(real.content, report)
    assert [word for word in (b"planted", b"unrelated_line") if word in real.content] == []
    assert b"QA on call" in real.content
    assert [word for word in (b"QA", b"tillwork", b"moneybags", b"payments") if word in renamed.content] == []
    (commit,) = json.loads(renamed.content)["report"]["deploy"]["shipped"]["commits"]
    assert (commit["author"], commit["why"][:12]) == ("author 1", "wrote line 7")
