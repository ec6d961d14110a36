"""One fault is one thread: the rules for which open incident an alert belongs to. No I/O."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.store.incidents import Episode, Membership, Outline
from bot.triage.config import TriageConfig
from bot.triage.subjects import same_place

FLOOD_SECONDS = 60


@dataclass
class Scene:
    """The incidents that are open or just opened, read once for a whole batch of alerts and kept up as it is placed."""

    config: TriageConfig
    incidents: dict[int, Outline]
    members: set[Membership] = field(default_factory=set)

    def add(self, incident: Outline, episodes: Sequence[Episode]) -> None:
        self.incidents[incident.id] = incident
        self.members |= {Membership(incident.id, each.group_key, each.service, each.node) for each in episodes}

    def home_of(self, episodes: Sequence[Episode], route: str) -> Outline | None:
        """For alerts of one group and service: that group's incident, or one that shares or blames their subject."""
        first = episodes[0]
        node = first.node if all(each.node == first.node for each in episodes) else None
        of_service = [each for each in self.members if each.service == first.service]
        in_group = {each.incident_id for each in of_service if each.group_key == first.group_key}
        by_service = {each.incident_id for each in of_service if first.service}
        by_node = {each.incident_id for each in self.members if node and each.node == node}

        def shares_a_cause(incident: Outline) -> bool:
            if incident.kind not in ("alert", "flood") or not self.is_close(incident, first.starts_at):
                return False
            if incident.id in by_service or (incident.suspect and incident.suspect in (first.service, node)):
                return same_place(incident.labels, first.labels, "namespace")
            return incident.id in by_node and same_place(incident.labels, first.labels)

        candidates = sorted(self._open_in(route), key=lambda incident: incident.id not in in_group)
        return next((each for each in candidates if each.id in in_group or shares_a_cause(each)), None)

    def is_flooded(self, route: str) -> bool:
        since = time.time() - FLOOD_SECONDS
        lately = [each for each in self.incidents.values() if each.route == route and each.opened_at >= since]
        return sum(each.kind == "alert" for each in lately) >= self.config.threads_per_minute

    def summary_in(self, route: str, moment: float) -> Outline | None:
        return next(
            (each for each in self._open_in(route) if each.kind == "flood" and self.is_close(each, moment)), None
        )

    def rivals_of(self, incident: Outline) -> list[Outline]:
        """The other incidents that could still turn out to be the same fault as this one."""
        return [
            other
            for other in self._open_in(incident.route)
            if other.kind == incident.kind == "alert"
            and other.id != incident.id
            and (self.is_close(other, incident.started_at) or self.is_close(incident, other.started_at))
            and same_place(incident.labels, other.labels)
        ]

    def is_close(self, incident: Outline, moment: float) -> bool:
        reach = self.config.join_within.total_seconds()
        return incident.started_at - reach <= moment <= incident.active_at + reach

    def _open_in(self, route: str) -> list[Outline]:
        """Oldest first."""
        found = (each for each in self.incidents.values() if each.route == route and each.resolved_at is None)
        return sorted(found, key=lambda incident: incident.id)
