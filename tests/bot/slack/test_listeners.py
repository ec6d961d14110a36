"""What Bolt must and must not do."""

import asyncio
import logging
import subprocess
import sys

import pytest

from bot.slack import socket
from tests.bot.slack.harness import running_bot
from tests.fakes.slack import fake_slack
from tests.support import ROOT, eventually, free_port


async def test_nothing_is_acknowledged_before_it_is_stored_and_only_so_much_waits(monkeypatch):
    monkeypatch.setattr(socket, "MAX_UNACKNOWLEDGED", 2)
    async with fake_slack(retry_delays=[600]) as slack, running_bot(slack) as bot:
        async with bot.store.transaction():  # SQLite has one writer
            for number in range(5):
                await slack.dm(f"why {number}?")
            await asyncio.sleep(0.5)
            assert slack.unacknowledged == 5
        await eventually(lambda: len(bot.asked) and slack.unacknowledged <= 3)
        await asyncio.sleep(0.3)
        assert slack.unacknowledged == 3


async def test_what_the_store_refuses_is_not_acknowledged(slack, bot, monkeypatch):
    monkeypatch.setattr("bot.store.jobs.MAX_QUEUED", 0)
    await slack.dm("why?")
    assert not (await slack.command("status")).acknowledged
    assert slack.unacknowledged == 1
    assert ["my store is failing" in each.shown for each in slack.private] == [True, True]


async def test_a_listener_that_breaks_is_not_acknowledged_and_what_none_wants_is(slack, bot):
    slack.emit({"type": "message", "user": "U0ALICE"})
    slack.emit({"type": "reaction_added", "user": "U0ALICE"})
    await eventually(lambda: slack.unacknowledged < 2)
    await asyncio.sleep(0.3)
    assert slack.unacknowledged == 1


@pytest.mark.parametrize("more", [{}, {"SLACK_CLIENT_ID": "1.2", "SLACK_CLIENT_SECRET": "another-app"}])
async def test_bolt_makes_no_call_and_logs_no_message_whatever_the_environment(slack, monkeypatch, caplog, more):
    for name, value in (slack.env | more).items():
        monkeypatch.setenv(name, value)
    caplog.set_level(logging.DEBUG)
    async with running_bot(slack) as bot:
        slack.emit({"type": "reaction_added", "text": "hunter2"})
        question = await slack.mention("why hunter2?")
        await bot.idle(slack)
    assert slack.said_in(question) == "It is the disk."
    assert (slack.count("auth.test"), slack.count("apps.connections.open")) == (1, 1)
    assert [each.getMessage() for each in caplog.records if "slack" in each.name] == []


async def test_the_socket_keeps_clear_of_a_proxy_that_no_proxy_rules_out(slack, monkeypatch):
    for name in ("HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.setenv(name, "127.0.0.1")
    async with running_bot(slack):
        assert (await slack.command("help")).acknowledged


def test_bolt_is_not_loaded_without_slack():
    program = "import sys, bot.cli, bot.server, bot.terminal.doctor; sys.exit('slack_bolt' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0
