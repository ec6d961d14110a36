"""The release is killed in the middle of everything, and today's code carries on from its store."""

import math
import random
import sqlite3
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.acceptance.process import pulseagent_run
from tests.acceptance.shift import CHANNELS, night_shift
from tests.bot.harness import alert, resolved
from tests.fakes import model, model_rules
from tests.fakes.slack import ALICE
from tests.servers.prometheus import prometheus
from tests.support import ROOT, eventually

RELEASE = "977a8d0"
KINDS = {"alerts", "diagnose", "explain", "chart", "act", "watch", "learn", "answer"}
KINDS |= {"slack-message", "slack-command", "slack-press"}
SPEED = 30
HOUR = 3600

# Each fault, by what the release is in the middle of.
WATCHED, ACTING, APPROVED, PRESSED, OFFERED, EXPLAINING, OPENED, RECEIVED, CHARTED = FAULTS = range(1, 10)

# At Slack's real rates the edits alone would take minutes. No setting changes those.
PROGRAM = f"""
import os, bot.cli, bot.slack.pace as pace
assert bot.cli.__file__.startswith(os.environ["PYTHONPATH"])
pace.PER_MINUTE.update({{method: calls * {SPEED} for method, calls in pace.PER_MINUTE.items()}})
bot.cli.main()
"""


@pytest.fixture
def release(tmp_path_factory):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"the release's commit {RELEASE} is not in this checkout: run `git fetch --unshallow`")
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return folder


@pytest.fixture
def metrics(tmp_path, monkeypatch):
    """For a chart to draw."""
    with prometheus(tmp_path / "prometheus") as url:
        monkeypatch.setenv("PROMETHEUS_URL", url)
        yield


def faults_but_for_grammar(body):
    """The release's tools were too large for llama.cpp's grammars, so its model is another provider's."""
    return (fault for fault in model_rules.chat_faults(body) if "grammar" not in fault)


@asynccontextmanager
async def run_from(source, shift):
    places = {"PULSE_DATA_DIR": "data", "PULSE_MEMORY_DIR": "notes", "PYTHONPATH": source}
    async with pulseagent_run(shift.config, program=[sys.executable, "-c", PROGRAM], **shift.env, **places) as server:
        shift.urls = [server.url]
        await eventually(lambda: shift.slack.sockets)
        yield server
    assert "Traceback" not in server.log.read_text()


def sql(statement):
    with closing(sqlite3.connect("data/pulseagent.db", timeout=20)) as store, store:
        return [row[0] for row in store.execute(statement)]


def queued():
    return set(sql("SELECT kind FROM jobs")) - {"housekeeping", "hold"}  # a hold is the sender's lease


def hold_back(kind):
    """These wait for nothing outside, so nothing else can keep them in the queue. Only their time is touched."""
    postpone = f"UPDATE jobs SET due_at = due_at + {HOUR} WHERE id = new.id"
    sql(f"CREATE TRIGGER 'hold {kind}' AFTER INSERT ON jobs WHEN new.kind = '{kind}' BEGIN {postpone}; END")


def let_go():
    for trigger in sql("SELECT name FROM sqlite_master WHERE name LIKE 'hold %'"):
        sql(f"DROP TRIGGER '{trigger}'")
    sql(f"UPDATE jobs SET due_at = due_at - {HOUR} WHERE due_at > created_at + {HOUR} - 1")


def firing(number):
    expression = quote("vector(time()) > 1") if number == CHARTED else None
    return alert(f"Fault{number}x", expression=expression, service=f"svc{number}", team=f"t{number % CHANNELS}")


async def card(shift, number, words):
    return (await eventually(lambda: shift.replies(number, words)))[0]


async def approve(shift, number):
    assert await shift.slack.press(await card(shift, number, "/restart/"), "Approve", user=ALICE)


async def leave_work_undone(shift, alerts):
    """Returns the command that is still owed its reply."""
    slack = shift.slack
    hold_back("chart")
    shift.stuck = {f"Fault{EXPLAINING}x", "question-1"}
    await shift.post(*(alerts[number] for number in FAULTS if number not in (OPENED, RECEIVED)))
    shift.conversations.append([await slack.mention("why question-1?", channel="#team1")])
    for number in (WATCHED, ACTING, APPROVED, PRESSED, OFFERED):
        await card(shift, number, "/restart/")
    await card(shift, CHARTED, "Written by")
    await eventually(lambda: all(2 in dict(shift.steps[name]) for name in shift.stuck))

    shift.stuck.add(f"Fault{ACTING}x")
    await approve(shift, WATCHED)
    await approve(shift, ACTING)
    await card(shift, WATCHED, "Watching")
    await eventually(lambda: shift.restarts[ACTING])
    hold_back("act")
    await approve(shift, APPROVED)
    await card(shift, APPROVED, "Approved by")
    hold_back("learn")
    await slack.press(await card(shift, CHARTED, "Written by"), "Right")
    await eventually(lambda: "learn" in queued() and "slack-press" not in queued())
    hold_back("slack-press")
    await approve(shift, PRESSED)

    # One post arrives and its reply is lost. No other gets through.
    slack.fail("chat.postMessage", "hang", after=True, when=lambda body: f"Fault{OPENED}x" in body["text"])
    slack.fail("chat.postMessage", "ratelimited", times=math.inf)
    hold_back("diagnose")
    await shift.post(alerts[OPENED])
    await eventually(lambda: shift.threads(OPENED))
    shift.conversations.append([await slack.mention("why question-2?", channel="#team2")])
    await eventually(lambda: sql("SELECT id FROM outbox WHERE card LIKE '%found out about question-2.%'"))
    hold_back("alerts")
    await shift.post(alerts[RECEIVED])

    slack.fail("download", "hang", times=math.inf)
    slack.fail("respond", 503, times=math.inf)
    shift.conversations.append([await slack.mention("why question-3?", channel="#team3", files={"a.txt": b"pool: 20"})])
    command = await slack.command("help")
    await eventually(lambda: sql("SELECT id FROM jobs WHERE kind = 'slack-command' AND payload LIKE '%markdown%'"))
    await slack.settled()
    return command


@pytest.mark.usefixtures("metrics")
async def test_what_the_release_left_undone_is_finished_once_and_its_buttons_work(release, monkeypatch):
    Path("notes").mkdir()
    alerts = {number: firing(number) for number in FAULTS}
    async with night_shift(random.Random(0), speed=SPEED) as shift:
        slack = shift.slack
        monkeypatch.setattr(model, "chat_faults", faults_but_for_grammar)
        async with run_from(release, shift) as old:
            command = await leave_work_undone(shift, alerts)
            old.process.kill()
        assert queued() == KINDS
        assert (slack.replies(shift.conversations[1][0]), command.replies) == ([], [])
        assert not any(reply.files for reply in slack.messages if reply.from_bot)
        let_go()
        monkeypatch.setattr(model, "chat_faults", model_rules.chat_faults)
        slack.mend()
        shift.stuck.clear()
        shift.kills += 1
        cards = "SELECT title FROM outbox JOIN sessions ON sessions.id = session_id"
        older = sql(f"{cards} WHERE key LIKE 'evidence%' OR key LIKE 'watch%'")
        shift.older_messages.update(int(title.removeprefix("Fault")[:-1]) for title in older)

        async with run_from(ROOT, shift):
            report = await card(shift, CHARTED, "alice confirmed this report. Remembered in")
            await slack.press(report, "Wrong, it was…", answer="the cache")
            await eventually(lambda: any("the cache" in note.read_text() for note in Path("notes").rglob("*.md")))
            for number in (OFFERED, EXPLAINING, OPENED, RECEIVED):
                await approve(shift, number)
            shift.faults = [number for number in FAULTS if number != CHARTED]
            for number in shift.faults:
                await card(shift, number, "outcome unknown" if number == ACTING else "and done")
            await shift.post(*map(resolved, alerts.values()))
            await eventually(lambda: not queued())
            assert await shift.broken_promises() == []

        assert shift.restarts == dict.fromkeys(shift.faults, 1)
        [charted] = shift.threads(CHARTED)
        assert [slack.files[file][0]["name"] for reply in charted for file in reply.pictures] == ["chart-1.png"]
        assert not any(reply.files for reply in charted)
        assert ["investigate" in reply.shown for reply in command.replies] == [True]
        assert any("a.txt" in str(body["messages"]) for body in shift.model.requests)
