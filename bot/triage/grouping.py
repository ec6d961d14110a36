"""One fault is one thread: decides which incident an alert belongs to. Call inside a `GROUPING` transaction."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.cards import Card, Priority
from bot.clock import time_of_day
from bot.markdown import literal
from bot.store.incidents import Episode, Incident, Kind
from bot.store.outbox import HEAD
from bot.store.store import Store
from bot.triage.config import Route, TriageConfig, channel_for
from bot.triage.head import joined_card
from bot.triage.subjects import same_place
from bot.triage.threads import Threads
from bot.triage.webhook import urgency
from engine.language import Phrase
from engine.text import clip

# While another incident is open, a new one's head waits this long at most for its own diagnosis, which may show
# that the two are one. Slack cannot merge threads afterwards.
HOLD_SECONDS = 8

FIRED = Phrase("{alerts} began to fire.", "{alerts} 开始告警。")
FIRED_AGAIN = Phrase("{alerts} is firing again since {time}.", "{alerts} 自 {time} 起再次告警。")
ALSO_FIRING = Phrase("Also firing since {time}: {alerts}", "自 {time} 起另有告警：{alerts}")
JOINED = Phrase("{alerts} joined: it has the same top suspect.", "{alerts} 的首要嫌疑相同，已并入。")
SPLIT = Phrase("{who} split off {alerts}.", "{who} 拆分出 {alerts}。")


@dataclass(frozen=True)
class Grouping:
    store: Store
    threads: Threads
    config: TriageConfig
    routes: Sequence[Route]
    default_channel: str | None

    async def place(self, begun: Sequence[tuple[Episode, Episode | None]]) -> dict[int, float]:
        """Store these episodes. Returns each incident that they went to, with how long to hold its head."""
        together: dict[tuple[str, str | None, int | None], list[Episode]] = defaultdict(list)
        for episode, last in sorted(
            begun, key=lambda pair: (urgency(pair[0].labels.get("severity", "")), pair[0].starts_at)
        ):
            flapped = (
                last and last.ends_at and episode.starts_at - last.ends_at <= self.config.flap_within.total_seconds()
            )
            route = channel_for(episode.labels, self.routes, self.default_channel)
            together[route, episode.service, last.incident_id if last and flapped else None].append(episode)

        placed: dict[int, float] = {}
        for (route, _, earlier), episodes in together.items():
            neighbours = [each for each in await self.store.incidents.unresolved(200) if each.route == route]
            incident = await self._flapping(earlier, episodes) or await self._related(episodes, neighbours)
            if incident:
                await self._join(incident, episodes)
                placed.setdefault(incident.id, 0)
            else:
                incident = await self._begin(episodes, route, neighbours)
                may_join = incident.kind == "alert" and any(self._may_share_a_suspect(incident, n) for n in neighbours)
                placed.setdefault(incident.id, incident.opened_at + HOLD_SECONDS if may_join else 0)
            await self.store.episodes.save([replace(episode, incident_id=incident.id) for episode in episodes])
        return placed

    async def rivals(self, incident: Incident) -> list[Incident]:
        """The older incidents that this one could still turn out to be part of, oldest first."""
        others = await self.store.incidents.unresolved(200) if incident.kind == "alert" else []
        return [
            each for each in reversed(others) if each.id < incident.id and self._may_share_a_suspect(incident, each)
        ]

    async def merge(self, incident: Incident, into: Incident) -> None:
        episodes = await self.store.episodes.of_incident(incident.id)
        await self.store.episodes.move(incident.id, into.id)
        await self.store.incidents.update(into.id, unseen=into.unseen | incident.unseen, **_grown(into, episodes))
        await self.threads.tell(into, "alert", JOINED(self.threads.language, alerts=_names(episodes)))
        await self.threads.refresh(into.id)
        head = await self.store.outbox.get(incident.session_id, HEAD)
        if head and head.due_at and head.due_at > time.time() + 1 and not head.delivery:
            await self.store.sessions.delete(incident.session_id)  # nobody has seen it
        else:
            await self.store.incidents.update(incident.id, joined=into.id, resolved_at=time.time())
            card = joined_card(incident, into, await self.threads.link_to(into), self.threads.language)
            await self.threads.say(incident, HEAD, card, Priority.HEAD)

    async def split(self, incident: Incident, episodes: Sequence[Episode], who: str) -> Incident:
        """Give these alerts an incident of their own, which is never merged back."""
        own = await self._open("split", episodes, incident.route)
        await self.store.episodes.save([replace(episode, incident_id=own.id) for episode in episodes])
        await self.threads.tell(incident, "alert", SPLIT(self.threads.language, who=who, alerts=_names(episodes)))
        if any(episode.labels == incident.labels for episode in episodes):
            lead = (await self.store.episodes.of_incident(incident.id, limit=1))[0]
            await self.store.incidents.update(
                incident.id, title=lead.name, labels=lead.labels, generator_url=lead.generator_url
            )
        await self.threads.refresh(incident.id)
        return await self.threads.refresh(own.id)

    async def _flapping(self, incident_id: int | None, episodes: Sequence[Episode]) -> Incident | None:
        incident = await self.store.incidents.get(incident_id) if incident_id else None
        if incident is None or (incident.fixed and incident.resolved_at):
            return None  # after a fix that held, the same alert is the same fault happening anew
        if incident.resolved_at is None:
            return incident
        language, start = self.threads.language, episodes[0].starts_at
        said = FIRED_AGAIN(language, alerts=_names(episodes), time=time_of_day(start))
        await self.threads.say(incident, f"again:{incident.round}", Card(f"🔁 {literal(said)}"))
        await self.threads.queue_diagnosis(incident, "again")
        return await self.store.incidents.update(incident.id, resolved_at=None, active_at=start)

    async def _related(self, episodes: Sequence[Episode], neighbours: Sequence[Incident]) -> Incident | None:
        """The open incident of their group; or one close in time that shares their service or node, or blames it."""
        first, sharing = episodes[0], self.store.episodes.open_incidents_with
        if not neighbours:
            return None
        in_group = await sharing(group_key=first.group_key, service=first.service)
        by_service = await sharing(service=first.service) if first.service else set()
        nodes = {episode.node for episode in episodes}
        by_node = await sharing(node=first.node) if first.node and len(nodes) == 1 else set()

        def shares_a_cause(incident: Incident) -> bool:
            blamed = incident.id in by_service or (incident.suspect and incident.suspect in (first.service, first.node))
            return (
                incident.kind in ("alert", "flood")
                and self._close(incident, first.starts_at)
                and (
                    (bool(blamed) and same_place(incident.labels, first.labels, "namespace"))
                    or (incident.id in by_node and same_place(incident.labels, first.labels))
                )
            )

        oldest_first = sorted(neighbours, key=lambda incident: (incident.id not in in_group, incident.id))
        return next((each for each in oldest_first if each.id in in_group or shares_a_cause(each)), None)

    async def _begin(self, episodes: Sequence[Episode], route: str, neighbours: Sequence[Incident]) -> Incident:
        lately = await self.store.incidents.opened_since(time.time() - 60, limit=200)
        if sum(each.route == route and each.kind == "alert" for each in lately) < self.config.threads_per_minute:
            return await self._open("alert", episodes, route)
        if flood := next(
            (each for each in neighbours if each.kind == "flood" and self._close(each, episodes[0].starts_at)), None
        ):
            await self._join(flood, episodes)
            return flood
        return await self._open("flood", episodes, route)

    async def _open(self, kind: Kind, episodes: Sequence[Episode], route: str) -> Incident:
        lead = episodes[0]
        incident = await self.threads.open(
            kind, lead.name, lead.labels, route=route, started_at=lead.starts_at, generator_url=lead.generator_url
        )
        await self.threads.tell(
            incident, "alert", FIRED(self.threads.language, alerts=_names(episodes)), at=lead.starts_at
        )
        return incident

    async def _join(self, incident: Incident, episodes: Sequence[Episode]) -> None:
        language, start = self.threads.language, episodes[0].starts_at
        if incident.kind != "flood":
            await self.store.incidents.note(incident.id, "alert", FIRED(language, alerts=_names(episodes)), start)
        if not self._close(incident, start):  # an edit of the head would go unnoticed
            said = ALSO_FIRING(language, alerts=_names(episodes), time=time_of_day(start))
            await self.threads.say(incident, f"also:{start}", Card(f"➕ {literal(said)}"))
        await self.store.incidents.update(incident.id, **_grown(incident, episodes))

    def _may_share_a_suspect(self, incident: Incident, other: Incident) -> bool:
        return (
            other.kind == "alert"
            and other.route == incident.route
            and bool(other.suspect or other.report is None)
            and self._close(other, incident.started_at)
            and same_place(incident.labels, other.labels)
        )

    def _close(self, incident: Incident, moment: float) -> bool:
        reach = self.config.join_within.total_seconds()
        return incident.started_at - reach <= moment <= incident.active_at + reach


def _grown(incident: Incident, episodes: Sequence[Episode]) -> dict[str, object]:
    severities = [incident.severity, *(episode.labels.get("severity", "") for episode in episodes)]
    return {
        "active_at": max([incident.active_at, *(episode.starts_at for episode in episodes)]),
        "severity": min(filter(None, severities), key=urgency, default=""),
    }


def _names(episodes: Sequence[Episode]) -> str:
    names = (" ".join(filter(None, (episode.name, episode.service or episode.node))) for episode in episodes)
    return clip(", ".join(dict.fromkeys(names)), 200)
