"""Deletes what has outlived the retention setting. Conversations, reports and the audit log are kept."""

import time

from sqlalchemy import ColumnElement, Table, delete, select, tuple_

from bot.store.database import Database
from bot.store.observations import emptied
from bot.store.tables import alerts, changes, evidence, files, observations, receipts

DAY = 86_400
RECEIPT_DAYS = 2  # far longer than Slack goes on retrying an event
BATCH = 200  # so that no transaction keeps others waiting


async def prune(database: Database, days: float) -> None:
    cutoff = time.time() - days * DAY
    for table in (evidence, files, changes):
        await _delete(database, table, table.c.at < cutoff)
    await _empty_observations(database, cutoff)
    await _delete(database, alerts, alerts.c.incident_id.is_(None) & (alerts.c.seen_at < cutoff))
    await _delete(database, receipts, receipts.c.at < time.time() - RECEIPT_DAYS * DAY)


async def _empty_observations(database: Database, cutoff: float) -> None:
    """One at a time, since each may be megabytes."""
    key = observations.primary_key.columns
    one = select(*key).where(observations.c.at < cutoff, observations.c.size > 0).limit(1)
    while await database.write(emptied(tuple_(*key).in_(one), "expired").returning(*key)):
        pass


async def _delete(database: Database, table: Table, old: ColumnElement[bool]) -> None:
    key = table.primary_key.columns
    some = delete(table).where(tuple_(*key).in_(select(*key).where(old).limit(BATCH))).returning(*key)
    while len(await database.write(some)) == BATCH:
        pass
