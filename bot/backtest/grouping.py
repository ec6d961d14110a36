"""Puts past alerts into threads in the order that they came. The rules are the server's; only the store is missing."""

import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace

from bot.backtest.looks import Arrival, Look
from bot.incidents.alert import Episode
from bot.incidents.incident import Incident, Kind, Outline
from bot.incidents.sameness import differs, is_a_stranger, is_news, is_sure, is_surer, recurs, top_suspect
from bot.settings.triage import TriageConfig
from bot.triage.grouping.merging import share_a_fault, within_reach
from bot.triage.grouping.placement import FLOOD_SECONDS, Scene, flaps_in


@dataclass(frozen=True)
class Verdict:
    """What was said of one alert by itself."""

    episode: Episode
    service: str | None
    kind: str | None
    confidence: str
    nothing_worse: bool


@dataclass
class Thread:
    id: int
    kind: Kind
    opening: Arrival
    standing: Look  # the look whose report the thread shows by now
    verdicts: list[Verdict] = field(default_factory=list)

    @property
    def episodes(self) -> list[Episode]:
        return [each.episode for each in self.verdicts]

    @property
    def began(self) -> float:
        return self.opening.episodes[0].began

    @property
    def ended(self) -> float | None:
        end = max(each.episode.ends_at or math.inf for each in self.verdicts)
        return None if end == math.inf else end

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(each.episode.name for each in self.verdicts))

    def as_at(self, now: float) -> Incident:
        """As the server would have held it, which knows of no end before it comes."""
        lead, diagnosis, ended = self.opening.episodes[0], self.standing.diagnosis, self.ended
        return Incident(
            id=self.id, kind=self.kind, route=self.opening.route, labels=lead.labels, severity=lead.severity,
            started_at=self.began, opened_at=self.began, active_at=max(each.began for each in self.episodes),
            resolved_at=ended if ended and ended <= now else None, session_id="", title=lead.name,
            suspect=top_suspect(diagnosis) if is_sure(diagnosis) else None, diagnosis=diagnosis,
        )  # fmt: skip


class Grouping:
    def __init__(self, config: TriageConfig, look_again: Callable[[Look, float], Awaitable[Look]]) -> None:
        self._config, self._look_again = config, look_again
        self._threads: dict[int, Thread] = {}
        self._last: dict[str, Episode] = {}  # of each alert
        self._opened = 0

    @property
    def threads(self) -> list[Thread]:
        """Oldest first."""
        return list(self._threads.values())

    async def take(self, arrival: Arrival) -> None:
        lead, route, own = arrival.episodes[0], arrival.route, arrival.look
        scene = self._scene(lead.began)
        homes = (flaps_in(each, self._last.get(each.fingerprint), self._config) for each in arrival.episodes)
        if (number := next(filter(None, homes), None)) is None:
            found = scene.home_of(arrival.episodes, route)
            found = found or (scene.summary_in(route, lead.began) if scene.is_flooded(route) else None)
            number = found.id if found else None
        if number is None:
            return await self._open(arrival, "flood" if scene.is_flooded(route) else "alert")
        home = self._threads[number]
        incident = home.as_at(lead.began)
        may_leave = scene.has_room_beside(incident)
        if incident.resolved_at:
            is_same = recurs(home.standing.diagnosis, own.diagnosis)
            if not is_same and may_leave:
                return await self._open(arrival, "alert", parted_from=home.id)
            if not is_same or differs(home.standing.diagnosis, own.diagnosis):
                home.standing = own
        elif home.kind != "flood" and not lead.is_like(home.opening.episodes[0]):
            if self._is_a_stranger(arrival, home):
                await self._review(home, own.as_of)
            if not self._is_a_stranger(arrival, home):
                home.standing = own if is_surer(home.standing.diagnosis, own.diagnosis) else home.standing
            elif may_leave:
                return await self._open(arrival, "alert", parted_from=home.id)
        return self._join(home, _verdicts(arrival))

    async def _open(self, arrival: Arrival, kind: Kind, parted_from: int | None = None) -> None:
        self._opened += 1
        thread = self._threads[self._opened] = Thread(self._opened, kind, arrival, arrival.look)
        self._join(thread, _verdicts(arrival))
        now = thread.began
        incident = thread.as_at(now)
        rivals = [each for each in self._scene(now).rivals_of(incident) if each.id != parted_from]
        same = []
        for other in (self._threads[each.id] for each in within_reach(incident, rivals, self._subjects)):
            is_doubted = incident.suspect and is_sure(other.standing.diagnosis)
            if is_doubted and not share_a_fault(incident, other.as_at(now), self._subjects):
                await self._review(other, arrival.look.as_of)
            if share_a_fault(incident, other.as_at(now), self._subjects):
                same.append(other)
        oldest, *newer = [*(same if incident.suspect else same[:1]), thread]
        for each in newer:
            self._join(oldest, self._threads.pop(each.id).verdicts)
            if is_surer(oldest.standing.diagnosis, each.standing.diagnosis):
                oldest.standing = each.standing

    async def _review(self, thread: Thread, as_of: float) -> None:
        """Its look may have come too early, and blamed a victim."""
        symptom = thread.standing.case.symptom
        its_own = [each for each in thread.episodes if each.labels == symptom.labels]
        if as_of > thread.standing.as_of and (its_own[-1].ends_at or math.inf) > as_of:
            look = await self._look_again(thread.standing, as_of)
            if is_news(thread.standing.diagnosis, look.diagnosis):
                thread.standing = look

    def _is_a_stranger(self, arrival: Arrival, home: Thread) -> bool:
        own, later = arrival.look.diagnosis, arrival.episodes[0].began - home.began
        return is_a_stranger(own, home.standing.diagnosis, home.opening.subjects, seconds_later=later)

    def _join(self, thread: Thread, verdicts: list[Verdict]) -> None:
        thread.verdicts = sorted(thread.verdicts + verdicts, key=lambda each: each.episode.began)
        for episode in (each.episode for each in verdicts):
            if episode.began >= self._last.get(episode.fingerprint, episode).began:
                self._last[episode.fingerprint] = replace(episode, incident_id=thread.id)

    def _scene(self, now: float) -> Scene:
        recent = [each for each in self.threads if (each.ended or math.inf) > now - FLOOD_SECONDS]
        scene = Scene(self._config, {each.id: each.as_at(now) for each in recent}, lambda: now)
        for thread in recent:
            if not (incident := scene.incidents[thread.id]).resolved_at:
                scene.add(incident, thread.episodes)
        return scene

    def _subjects(self, incident: Outline) -> set[str]:
        return self._threads[incident.id].opening.subjects


def _verdicts(arrival: Arrival) -> list[Verdict]:
    report, nothing_worse = arrival.look.report, arrival.look.diagnosis.nothing_worse
    return [Verdict(each, report.service, report.kind, report.confidence, nothing_worse) for each in arrival.episodes]
