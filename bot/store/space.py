"""Gives the disk what an SQLite store no longer needs. On PostgreSQL that is left to the server's own vacuum."""

import asyncio
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import structlog

from bot.store.database import Database
from bot.store.switches import Switches

STEP_PAGES = 256  # a megabyte: all that another writer may have to wait for
MAX_WAL_PAGES = 8 * STEP_PAGES
REBUILD_SECONDS = 60  # half of what the Kubernetes manifest allows for a start
REBUILD_TRIED, RETRY_SECONDS = "rebuild-tried", 86_400
SPARE_BYTES = 100_000_000
INCREMENTAL = 2  # of `auto_vacuum`

log = structlog.get_logger()


async def make_shrinkable(database: Database) -> None:
    """A file can shrink in steps only once it has been rebuilt for that, and meanwhile nobody can write.

    So call it before any work is taken in. The rebuild is one transaction: if it is cut off, nothing has changed.
    """
    if not (file := database.file) or await asyncio.to_thread(_is_shrinkable, file):
        return
    switches = Switches(database)
    # Or a supervisor that kills slow starts would never see one end.
    if abs(time.time() - float(await switches.get(REBUILD_TRIED) or 0)) < RETRY_SECONDS:
        return
    try:
        await asyncio.to_thread(_check_room, file)
        await switches.set(REBUILD_TRIED, str(time.time()))
        async with database.turn_to_write():
            await asyncio.to_thread(_rebuild, file)
    except (sqlite3.Error, OSError) as error:
        remedy = f"stop the bot and run: sqlite3 {file} 'PRAGMA auto_vacuum = INCREMENTAL; VACUUM'"
        log.warning("store_cannot_shrink", error=str(error), remedy=remedy)
    else:
        await switches.clear(REBUILD_TRIED)


async def give_back(database: Database, seconds: float) -> bool:
    """Cut the free pages off the file, for about so long. False if it should go on soon."""
    if not (file := database.file) or not await asyncio.to_thread(_is_shrinkable, file):
        return True
    deadline = time.monotonic() + seconds
    try:
        while time.monotonic() < deadline:
            if await asyncio.to_thread(_write_back, file) > MAX_WAL_PAGES:
                return False  # a long read, such as a backup, pins the log, and each step would only add to it
            async with database.turn_to_write():
                if not await asyncio.to_thread(_cut, file):
                    return True
    except sqlite3.Error as error:  # a step needs a little room itself
        log.warning("store_not_shrunk", error=str(error))
        return True
    return False


def _opened(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(file, isolation_level=None))


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def _is_shrinkable(file: Path) -> bool:
    with _opened(file) as connection:
        return _pragma(connection, "auto_vacuum") == INCREMENTAL


def _check_room(file: Path) -> None:
    """What is in use is written twice: to a temporary file, and from there to the log."""
    with _opened(file) as connection:
        pages = _pragma(connection, "page_count") - _pragma(connection, "freelist_count")
        needed = 2 * pages * _pragma(connection, "page_size") + SPARE_BYTES
    if (free := shutil.disk_usage(file.parent).free) < needed:
        raise OSError(f"rebuilding it needs {needed // 10**6} MB of free disk, and there are {free // 10**6} MB")


def _rebuild(file: Path) -> None:
    began, folder = time.monotonic(), str(file.parent).replace("'", "''")
    say = log.info if (megabytes := file.stat().st_size // 10**6) else log.debug  # a new store goes through it too
    say("store_rebuilding", megabytes=megabytes)
    with _opened(file) as connection:
        # In a container, the usual place for temporary files is small.
        connection.execute(f"PRAGMA temp_store_directory = '{folder}'")
        connection.set_progress_handler(lambda: time.monotonic() - began > REBUILD_SECONDS, 100)
        try:
            connection.executescript("PRAGMA auto_vacuum = INCREMENTAL; VACUUM")
        finally:
            connection.set_progress_handler(None, 0)
            connection.executescript("PRAGMA temp_store_directory = ''; PRAGMA wal_checkpoint(TRUNCATE)")
    say("store_rebuilt", megabytes=file.stat().st_size // 10**6, seconds=round(time.monotonic() - began, 1))


def _write_back(file: Path) -> int:
    """From the log to the file, which shrinks only now. It holds up nobody. Returns the pages that must wait."""
    with _opened(file) as connection:
        _, logged, written = connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    return int(logged - written)


def _cut(file: Path) -> bool:
    """False if there was nothing to cut."""
    with _opened(file) as connection:
        if has_free_pages := _pragma(connection, "freelist_count") > 0:
            connection.executescript(f"PRAGMA incremental_vacuum({STEP_PAGES})")
    return has_free_pages
