"""What each release stored must open whole in this one."""

import contextlib
import json
import shutil
import sqlite3
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.settings import load_settings
from bot.store.columns import Json
from bot.store.migrate import revisions
from bot.store.store import open_store
from bot.store.tables import metadata
from tests.bot.harness import alert, running_bot, write_outage
from tests.fakes.model import says
from tests.released.record import CONFIG
from tests.support import is_within

HERE = Path(__file__).parent
FORMATS = sorted(folder.name for folder in HERE.glob("[0-9]*"))
STORE = "data/pulseagent.db"


@pytest.fixture(params=FORMATS)
def release(request):
    """Its store and notes, restored into the test's folder."""
    folder = HERE / request.param
    shutil.copytree(folder / "notes", "notes")
    Path("data").mkdir()
    with contextlib.closing(sqlite3.connect(STORE)) as store:
        store.executescript((folder / "store.sql").read_text("utf-8"))
    return folder


def raw(query):
    with contextlib.closing(sqlite3.connect(STORE)) as store:
        return [row[0] for row in store.execute(query)]


def test_each_format_has_its_folder():
    assert revisions() == FORMATS


async def test_every_row_is_read_with_every_field(release):
    tables = metadata.tables.keys() & raw("SELECT name FROM sqlite_master")
    before = {name: raw(f"SELECT count(*) FROM {name}")[0] for name in tables}
    assert all(before.values())
    async with open_store(f"sqlite:///{STORE}") as store:
        for name, count in before.items():
            table = metadata.tables[name]
            rows = await store.database.read(select(table))
            assert len(rows) == count
            for column in (column for column in table.columns if isinstance(column.type, Json)):
                for row, text in zip(rows, raw(f"SELECT {column.name} FROM {name}"), strict=True):
                    again = column.type.process_bind_param(row[column.name], None)
                    assert text is None or is_within(json.loads(text), json.loads(again)), (name, column.name)


async def test_its_history_shows_and_its_queue_is_worked_off(release):
    async with running_bot(CONFIG, script=lambda body: says("Not yet.")) as bot:
        await bot.idle()
        fixed, unfixed, queued = await bot.incidents()
        assert (fixed.report.service, fixed.fixed, unfixed.report.service) == ("payments", True, "cart")
        assert "The fix held" in await bot.said("watch:1", fixed)
        assert [ticket.state for ticket in await bot.store.proposals.of_session(unfixed.session_id)] == ["proposed"]
        assert (queued.title, queued.report.written_by) == ("DiskFull", "evidence")
        assert "Not yet." in await bot.said("answer:1", "unanswered")
        (thread,) = await bot.store.sessions.recent("slack")
        assert await bot.store.files(thread.id).read("notes.txt") == b"The pool holds 20 connections."


async def test_its_notes_still_recognise_the_fault(release):
    Path(STORE).unlink()
    write_outage()
    async with running_bot(CONFIG) as bot:
        await bot.post(alert(service="storefront"))
        assert (await bot.incident()).report.recognised
        assert "restart" in await bot.said("seen-before")


def test_its_config_means_what_it_did(release):
    config = load_settings({"PULSE_CONFIG": release / "config.yaml", "MIMIR_TOKEN": "abcd"}).config
    assert config.sources["prod-metrics"].headers["Authorization"] == "Bearer abcd"
    assert config.sources["cluster"].actions.scale.max_replicas == 8
    assert list(config.mcp_servers["flags"].approvers) == ["UALICE", "web", "terminal"]
    assert config.routes[0].channel == "#payments-oncall"
    labels = {"alertname": "HighErrorRate", "cluster": "prod"}
    assert config.actions["restart"].arguments_for(labels, "payments") == {"service": "payments"}
    assert config.triage.ignores({"alertname": "Heartbeat"})
    assert config.limits.limits.seconds == 120
