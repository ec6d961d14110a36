"""Backing up and restoring, with the very commands that the manual gives."""

import asyncio
import re
import subprocess
from pathlib import Path

import asyncpg
import pytest
from sqlalchemy import select

from bot.store.store import open_store
from bot.store.tables import metadata
from tests.acceptance.process import PULSEAGENT, environment
from tests.bot.harness import alert, restart_action, restarts, running_bot, write_outage
from tests.support import ROOT, need

MANUAL = (ROOT / "docs/operating.md").read_text("utf-8")
CONFIG = {"actions": {"restart": restart_action()}}


async def run(command, **variables):
    done = await asyncio.to_thread(subprocess.run, command, env=environment(**variables), capture_output=True)
    assert done.returncode == 0, done.stderr


async def as_the_manual_says(program, **variables):
    need(program, install="apt-get install postgresql sqlite3")
    await run(["sh", "-c", re.search(rf"^{program} .*", MANUAL, re.MULTILINE)[0]], **variables)


async def every_row(url):
    async with open_store(url) as store:
        tables = metadata.tables.items()
        return {name: await store.database.read(select(each).order_by(*each.primary_key)) for name, each in tables}


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
async def test_a_dump_restores_whole_under_another_role_and_the_bot_carries_on_without_repeating_a_fix(
    url, postgres_server
):
    write_outage()
    async with running_bot(CONFIG, PULSE_STORE_URL=url) as bot:
        await bot.post(alert(service="storefront"))
        await bot.store.files((await bot.incident()).session_id).save("日志.bin", bytes(range(256)))
        await bot.idle(but=())
    async with running_bot(CONFIG, work=False, PULSE_STORE_URL=url) as bot:
        await bot.press("proposal:1", "Approve")
        await as_the_manual_says("pg_dump", PULSE_STORE_URL=url)

    admin = await asyncpg.connect(url)
    await admin.execute("CREATE ROLE heir LOGIN")
    await admin.execute("CREATE DATABASE restored OWNER heir")
    await admin.close()
    restored = f"{postgres_server.replace('postgres@', 'heir@')}/restored"
    await as_the_manual_says("pg_restore", PULSE_STORE_URL=restored)
    assert await every_row(restored) == await every_row(url)

    await run([*PULSEAGENT, "pause"], PULSE_STORE_URL=restored)
    async with running_bot(CONFIG, PULSE_STORE_URL=restored) as bot:
        await bot.idle()
        assert ((await bot.store.proposals.get(1)).state, restarts()) == ("withdrawn", [])
        await bot.command("resume")
        await bot.post(alert("DiskFull", at=1_000_000_000, instance="elsewhere:9100"))
        assert [each.id for each in await bot.incidents()] == [1, 2]


async def test_a_backup_of_sqlite_holds_what_a_running_bot_has_just_written():
    async with running_bot() as bot:
        await bot.post(alert())
        await as_the_manual_says("sqlite3")
    for file in Path("data").glob("pulseagent.db*"):
        if file.is_file():
            file.unlink()
    Path("pulseagent.backup.db").rename("data/pulseagent.db")
    async with running_bot() as bot:
        assert "HighErrorRate" in await bot.said("head")
