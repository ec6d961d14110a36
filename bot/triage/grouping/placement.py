"""The rules for which open incident an alert belongs to, by its labels alone."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Self

from bot.incidents.alert import Episode
from bot.incidents.incident import Outline
from bot.settings import Settings
from bot.settings.triage import TriageConfig, route_for
from bot.triage.analysis.subjects import same_place
from bot.triage.parts import Triage

FLOOD_SECONDS = 60


def channel_for(labels: Mapping[str, str], settings: Settings) -> str:
    return route_for(labels, settings.config.routes).channel or settings.slack_alert_channel or ""


def flaps_in(episode: Episode, last: Episode | None, config: TriageConfig) -> int | None:
    """The incident of the same alert's last episode, if that ended only a little while ago."""
    ended = last and (last.seen_at if last.is_dated_ahead else last.ends_at)
    return last.incident_id if last and ended and ended >= episode.began - config.flap_within.total_seconds() else None


class Scene:
    """The incidents that are open or just opened, read once for a whole batch of alerts and kept up as it is placed."""

    def __init__(self, config: TriageConfig, incidents: Mapping[int, Outline], clock: Callable[[], float]) -> None:
        self.incidents = dict(sorted(incidents.items()))
        self._config, self._clock = config, clock
        self._by_group: dict[tuple[str, str | None], set[int]] = defaultdict(set)  # and service
        self._by_service: dict[str | None, set[int]] = defaultdict(set)
        self._by_node: dict[str | None, set[int]] = defaultdict(set)

    @classmethod
    async def read(cls, triage: Triage, to_place: Sequence[Episode] = ()) -> Self:
        scene = cls(triage.config, await triage.store.incidents.outlines(time.time() - FLOOD_SECONDS), time.time)
        for kin in await triage.store.episodes.kin_of(to_place) if to_place else ():
            scene._tie(*kin)
        return scene

    def add(self, incident: Outline, episodes: Sequence[Episode]) -> None:
        active_at = max(incident.active_at, *(each.began for each in episodes))
        self.incidents[incident.id] = replace(incident, active_at=active_at, resolved_at=None)
        for each in episodes:
            self._tie(incident.id, each.group_key, each.service, each.node)

    def home_of(self, episodes: Sequence[Episode], route: str) -> Outline | None:
        """For alerts of one group and service: that group's incident, or one that shares or blames their subject."""
        first = episodes[0]
        node = first.node if all(each.node == first.node for each in episodes) else None

        def shares_a_cause(incident: Outline) -> bool:
            is_suspect = incident.suspect and incident.suspect in (first.service, node)
            if is_suspect or (first.service and incident.id in self._by_service[first.service]):
                return same_place(incident.labels, first.labels, "namespace")
            return bool(node) and incident.id in self._by_node[node] and same_place(incident.labels, first.labels)

        in_group = (each for each in self._open_in(route) if each.id in self._by_group[first.group_key, first.service])
        near = (each for each in self._open_in(route, "alert", "flood") if shares_a_cause(each))
        return next(in_group, None) or next((each for each in near if self.is_close(each, first.began)), None)

    def is_flooded(self, route: str) -> bool:
        now = self._clock()
        threads = (each for each in self.incidents.values() if each.route == route and each.kind == "alert")
        return sum(0 <= now - each.opened_at <= FLOOD_SECONDS for each in threads) >= self._config.threads_per_minute

    def has_room_beside(self, incident: Outline) -> bool:
        """Whether some of its alerts may be given a thread of their own."""
        return incident.kind != "flood" and not self.is_flooded(incident.route)

    def summary_in(self, route: str, moment: float) -> Outline | None:
        return next((each for each in self._open_in(route, "flood") if self.is_close(each, moment)), None)

    def rivals_of(self, incident: Outline) -> list[Outline]:
        """The other incidents that could still turn out to be the same fault as this one."""
        return [
            other
            for other in self._open_in(incident.route, "alert")
            if incident.kind == "alert"
            and other.id != incident.id
            and (self.is_close(other, incident.started_at) or self.is_close(incident, other.started_at))
            and same_place(incident.labels, other.labels)
        ]

    def is_close(self, incident: Outline, moment: float) -> bool:
        reach = self._config.join_within.total_seconds()
        return incident.started_at - reach <= moment <= incident.active_at + reach

    def _tie(self, incident_id: int, group: str, service: str | None, node: str | None) -> None:
        for tied in (self._by_group[group, service], self._by_service[service], self._by_node[node]):
            tied.add(incident_id)

    def _open_in(self, route: str, *kinds: str) -> Iterable[Outline]:
        """Oldest first."""
        found = (each for each in self.incidents.values() if each.route == route and each.resolved_at is None)
        return (each for each in found if not kinds or each.kind in kinds)
