"""Puts alerts into incidents, and merges and splits those. Call inside a `GROUPING` transaction."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.cards import Card, Priority
from bot.clock import time_of_day
from bot.markdown import literal, prose
from bot.store.incidents import Episode, Incident, Kind, Outline
from bot.store.outbox import HEAD
from bot.store.store import Store
from bot.store.switches import PAUSED
from bot.triage.config import Route, TriageConfig, channel_for
from bot.triage.episodes import Beginning
from bot.triage.head import joined_card
from bot.triage.placement import FLOOD_SECONDS, Scene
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
JOINED = Phrase("{alerts} joined: it is the same fault.", "{alerts} 属于同一故障，已并入。")
PARTED = Phrase(
    "{alerts} moved to incident {id}: it is not the same fault.", "{alerts} 并非同一故障，已移至事件 {id}。"
)
SPLIT = Phrase("{who} split off {alerts}.", "{who} 拆分出 {alerts}。")
MOVED = Phrase("Its alert has moved to another thread.", "对应的告警已移至其他帖子。")

_Together = tuple[str, int | None, str, str | None]  # a route, the incident that they flap in, a group, a service


@dataclass(frozen=True)
class Grouping:
    store: Store
    threads: Threads
    config: TriageConfig
    routes: Sequence[Route]
    default_channel: str | None

    async def place(self, begun: Sequence[Beginning]) -> dict[int, float]:
        """Store these episodes. Returns each incident that they went to, with how long to hold its head."""
        if not begun:
            return {}
        scene = await self._scene()
        subjects = {name: {getattr(each, name) for each, _ in begun} for name in ("group_key", "service", "node")}
        scene.members = await self.store.episodes.memberships(**subjects)
        holds: dict[int, float] = {}
        joined: dict[int, list[Episode]] = defaultdict(list)
        newcomers: dict[int, list[Episode]] = defaultdict(list)
        placed: list[Episode] = []
        for (route, earlier, *_), episodes in self._that_go_together(begun).items():
            home = await self._flapping(earlier, episodes) or scene.home_of(episodes, route)
            if flooded := home is None and scene.is_flooded(route):
                home = scene.summary_in(route, episodes[0].starts_at)
            if home:
                await self._say_if_late(home, episodes, scene)
                joined[home.id] += episodes
                home = replace(home, **_grown(home, episodes))
            else:
                home = (await self._open("flood" if flooded else "alert", episodes, route)).outline
                holds[home.id] = home.opened_at + HOLD_SECONDS if scene.rivals_of(home) else 0
            # A thread that opens, or opens again, is about to be diagnosed for its first alert in any case.
            was_open = home.id in scene.incidents and scene.incidents[home.id].resolved_at is None
            newcomers[home.id] += [each for each in episodes if was_open or not each.is_like(episodes[0])]
            scene.add(home, episodes)
            placed += [replace(episode, incident_id=home.id) for episode in episodes]

        await self.store.episodes.save(placed)
        for incident_id, episodes in joined.items():
            await self._note_joined(scene.incidents[incident_id], episodes)
        for incident_id, episodes in newcomers.items():
            if episodes and scene.incidents[incident_id].kind != "flood":
                await self.threads.queue_review(scene.incidents[incident_id], episodes)
        return dict.fromkeys(joined, 0.0) | holds

    async def rivals(self, incident: Incident) -> list[Outline]:
        return (await self._scene()).rivals_of(incident.outline)

    async def merge(self, incident: Incident, into_id: int) -> None:
        into = await self.store.incidents.require(into_id)
        episodes = await self.store.episodes.of_incident(incident.id)
        await self.store.episodes.move(incident.id, into.id)
        await self.store.incidents.update(
            into.id, unseen=into.unseen | incident.unseen, **_grown(into.outline, episodes)
        )
        await self.threads.tell(into, "alert", JOINED(self.threads.language, alerts=_names(episodes)))
        await self.threads.refresh(into.id)
        head = await self.store.outbox.get(incident.session_id, HEAD)
        if head and head.due_at and head.due_at > time.time() + 1 and not head.delivery:
            await self.store.sessions.delete(incident.session_id)  # nobody has seen it
        else:
            await self.threads.ledger.withdraw_all(incident.session_id, MOVED(self.threads.language))
            await self.store.incidents.update(incident.id, joined=into.id, resolved_at=time.time())
            card = joined_card(incident, into, await self.threads.link_to(into), self.threads.language)
            await self.threads.say(incident, HEAD, card, Priority.HEAD)

    async def split(self, incident: Incident, episodes: Sequence[Episode], who: str) -> Incident:
        """Give these alerts an incident of their own, which is never merged back."""
        own = await self._open("split", episodes, incident.route)
        await self.store.episodes.save([replace(episode, incident_id=own.id) for episode in episodes])
        await self.threads.tell(incident, "alert", SPLIT(self.threads.language, who=who, alerts=_names(episodes)))
        if any(episode.labels == incident.labels for episode in episodes):
            await self._change_lead(incident)
        await self.threads.refresh(incident.id)
        return await self.threads.refresh(own.id)

    async def part(self, incident: Incident, episodes: Sequence[Episode], *, reopened: bool = False) -> bool:
        """Give these alerts a thread for their own fault, unless threads are opening too fast.

        If they had `reopened` this incident, it ends when it did before.
        """
        if incident.kind == "flood" or (await self._scene()).is_flooded(incident.route):
            return False
        own = await self._open("alert", episodes, incident.route, parted_from=incident.id)
        await self.store.episodes.save([replace(episode, incident_id=own.id) for episode in episodes])
        await self.store.incidents.update(own.id, **_grown(own.outline, episodes))
        if others := [episode for episode in episodes if not episode.is_like(episodes[0])]:
            await self.threads.queue_review(own.outline, others)
        await self.threads.tell(incident, "alert", PARTED(self.threads.language, alerts=_names(episodes), id=own.id))
        if reopened:
            ends = (each.ends_at for each in await self.store.episodes.of_incident(incident.id) if each.ends_at)
            await self.store.incidents.update(incident.id, resolved_at=max(ends, default=time.time()))
        await self.threads.refresh(incident.id)
        await self.threads.refresh(own.id, hold_until=own.opened_at + HOLD_SECONDS)
        return True

    async def say_fired_again(self, incident: Incident, episodes: Sequence[Episode], headline: str = "") -> None:
        said = FIRED_AGAIN(self.threads.language, alerts=_names(episodes), time=time_of_day(episodes[0].starts_at))
        await self.threads.say(
            incident, f"again:{incident.round}", Card(f"🔁 {literal(said)} {prose(headline)}".strip())
        )

    async def _change_lead(self, incident: Incident) -> None:
        """Its report and its proposals were about the alert that has left."""
        lead = (await self.store.episodes.of_incident(incident.id, limit=1))[0]
        await self.store.incidents.update(
            incident.id, title=lead.name, labels=lead.labels, generator_url=lead.generator_url, suspect=None
        )
        await self.threads.withdraw(await self.store.proposals.of_session(incident.session_id), MOVED)
        await self.threads.queue_diagnosis(incident, "split")

    async def _scene(self) -> Scene:
        return Scene(self.config, await self.store.incidents.outlines(time.time() - FLOOD_SECONDS))

    def _that_go_together(self, begun: Sequence[Beginning]) -> dict[_Together, list[Episode]]:
        """The most severe first, so that those get the threads that a flood leaves room for."""
        together: dict[_Together, list[Episode]] = defaultdict(list)
        for episode, last in sorted(begun, key=lambda pair: (urgency(_severity(pair[0])), pair[0].starts_at)):
            ended_since = episode.starts_at - self.config.flap_within.total_seconds()
            earlier = last.incident_id if last and (last.ends_at or 0) >= ended_since else None
            route = channel_for(episode.labels, self.routes, self.default_channel)
            together[route, earlier, episode.group_key, episode.service].append(episode)
        return together

    async def _flapping(self, incident_id: int | None, episodes: Sequence[Episode]) -> Outline | None:
        incident = await self.store.incidents.get(incident_id) if incident_id else None
        if incident is None or (incident.fixed and incident.resolved_at):
            return None  # after a fix that held, the same alert is the same fault happening anew
        if incident.resolved_at is None:
            return incident.outline
        if await self.store.switches.get(PAUSED):  # else its diagnosis says so, once it has seen the same fault
            await self.say_fired_again(incident, episodes)
        start = episodes[0].starts_at
        await self.threads.queue_diagnosis(incident, "again")
        return (await self.store.incidents.update(incident.id, resolved_at=None, active_at=start)).outline

    async def _open(
        self, kind: Kind, episodes: Sequence[Episode], route: str, parted_from: int | None = None
    ) -> Incident:
        lead = episodes[0]
        incident = await self.threads.open(
            kind,
            lead.name,
            lead.labels,
            route=route,
            started_at=lead.starts_at,
            generator_url=lead.generator_url,
            parted_from=parted_from,
        )
        await self.threads.tell(
            incident, "alert", FIRED(self.threads.language, alerts=_names(episodes)), at=lead.starts_at
        )
        return incident

    async def _say_if_late(self, home: Outline, episodes: Sequence[Episode], scene: Scene) -> None:
        """Long after the thread was last active, an edit of its head would go unnoticed."""
        if not scene.is_close(home, start := episodes[0].starts_at):
            said = ALSO_FIRING(self.threads.language, alerts=_names(episodes), time=time_of_day(start))
            await self.threads.say(
                await self.store.incidents.require(home.id), f"also:{start}", Card(f"➕ {literal(said)}")
            )

    async def _note_joined(self, home: Outline, episodes: Sequence[Episode]) -> None:
        await self.store.incidents.update(home.id, active_at=home.active_at, severity=home.severity)
        said = FIRED(self.threads.language, alerts=_names(episodes))
        await self.store.incidents.note(home.id, "alert", said, episodes[0].starts_at)


def _grown(incident: Outline, episodes: Sequence[Episode]) -> dict[str, Any]:
    return {
        "active_at": max([incident.active_at, *(episode.starts_at for episode in episodes)]),
        "severity": min(filter(None, [incident.severity, *map(_severity, episodes)]), key=urgency, default=""),
    }


def _severity(episode: Episode) -> str:
    return episode.labels.get("severity", "")


def _names(episodes: Sequence[Episode]) -> str:
    names = (" ".join(filter(None, (episode.name, episode.service or episode.node))) for episode in episodes)
    return clip(", ".join(dict.fromkeys(names)), 200)
