"""Changes incidents and their alerts. The import contract lets only the lifecycle use it."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import insert, update

from bot.incidents.alert import Episode
from bot.incidents.incident import NEXT_PHASES, Incident
from bot.store.database import Database
from bot.store.incident_search import search_columns
from bot.store.tables import alerts, incidents

_CHANGEABLE = ("incident_id", "annotations", "ends_at", "seen_at", "polled")


class IncidentWriter:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, draft: Incident) -> Incident:
        """Store it under a new id."""
        row = {name: value for name, value in vars(draft).items() if name != "id"} | search_columns(draft)
        (added,) = await self._database.write(insert(incidents).values(row).returning(incidents.c.id))
        return replace(draft, id=added["id"])

    async def change(self, before: Incident, after: Incident) -> Incident:
        if after.phase not in {before.phase, *NEXT_PHASES[before.phase]}:
            raise ValueError(f"incident {before.id} cannot go from {before.phase} to {after.phase}")
        if changes := {name: value for name, value in vars(after).items() if value is not vars(before)[name]}:
            changes |= dict(search_columns(after).items() - search_columns(before).items())
            await self._database.write(update(incidents).filter_by(id=before.id).values(changes))
        return after

    async def save_episodes(self, episodes: Sequence[Episode]) -> None:
        if episodes:
            statement = self._database.upsert(alerts)
            newer = {name: statement.excluded[name] for name in _CHANGEABLE}
            statement = statement.on_conflict_do_update(index_elements=["fingerprint", "starts_at"], set_=newer)
            await self._database.write(statement, [vars(episode) for episode in episodes])

    async def move_episodes(self, from_incident: int, to_incident: int) -> None:
        await self._database.write(update(alerts).filter_by(incident_id=from_incident).values(incident_id=to_incident))
