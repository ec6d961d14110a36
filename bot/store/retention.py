"""Deletes what has outlived the retention setting. Conversations, reports and the audit log are kept."""

import time

from sqlalchemy import ColumnElement, Executable, Table, delete, select, tuple_

from bot.store.database import Database
from bot.store.observations import emptied
from bot.store.space import give_back
from bot.store.tables import alerts, changes, evidence, files, observations, receipts

DAY = 86_400
RECEIPT_DAYS = 2  # far longer than Slack goes on retrying an event
SPELL_SECONDS = 5


async def prune(database: Database, days: float, seconds: float = SPELL_SECONDS) -> bool:
    """Delete, and then give the room back, for about so long. False if there is more to do."""
    deadline = time.monotonic() + seconds
    for step in _steps(time.time() - days * DAY):
        while await database.write(step):
            if time.monotonic() > deadline:
                return False
    return await give_back(database, deadline - time.monotonic())


def _steps(cutoff: float) -> list[Executable]:
    """The larger a table's rows may be, the fewer go at once, so that no transaction keeps others waiting."""
    old_round = _some(observations, (observations.c.at < cutoff) & (observations.c.size > 0), 1)
    return [
        _delete(evidence, evidence.c.at < cutoff, 10),
        _delete(files, files.c.at < cutoff, 1),
        emptied(old_round, "expired").returning(observations.c.round),
        _delete(changes, changes.c.at < cutoff, 200),
        _delete(alerts, alerts.c.incident_id.is_(None) & (alerts.c.seen_at < cutoff), 200),
        _delete(receipts, receipts.c.at < time.time() - RECEIPT_DAYS * DAY, 200),
    ]


def _delete(table: Table, old: ColumnElement[bool], rows: int) -> Executable:
    return delete(table).where(_some(table, old, rows)).returning(*table.primary_key.columns)


def _some(table: Table, wanted: ColumnElement[bool], rows: int) -> ColumnElement[bool]:
    key = table.primary_key.columns
    return tuple_(*key).in_(select(*key).where(wanted).limit(rows))
