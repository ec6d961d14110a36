"""Reads the signals of the components that a walk leads to."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.language import Phrase
from tools.diagnosis.map.graph import Call
from tools.diagnosis.observe.catalogue import Purpose
from tools.diagnosis.observe.prober import OF_HEALTH, Prober
from tools.diagnosis.observe.walk import MAX_RINGS, OF_EACH_SORT, RING, Walk, idle_at_a_glance, worse_at_a_glance
from tools.window import Window

_SHOW_THE_WAY: tuple[Purpose, ...] = (*OF_HEALTH, "down", "calls", "placement")
_THE_REST: tuple[Purpose, ...] = ("cpu", "memory", "disk", "saturation", "traffic", "restarts", "versions")
WITH_TRAFFIC: tuple[Purpose, ...] = (*_SHOW_THE_WAY, "traffic")

_NOT_REACHED = Phrase(
    "{source}: {count} components that may be behind the alert are over the limit, and were not read: {names}",
    "{source}：{count} 个可能与告警有关的组件超出上限，未读取：{names}",
)


@dataclass
class Walker:
    walk: Walk
    prober: Prober
    everybody: set[str]  # that this source has metrics of
    glanced: Window

    @property
    def open_ends(self) -> list[str]:
        return [name for name in self.walk.open_ends() if name in self.everybody]

    async def over_the_whole_site(self) -> None:
        """All of the alert's namespace, and then whatever the trouble leads to beyond it."""
        walk, prober, here = self.walk, self.prober, self.prober.alert.get("namespace")
        await prober.everywhere()
        named = {*self.everybody, *walk.site.components, *(each.service for each in walk.found.signals)}
        named.update(*walk.found.calls, *walk.found.placements)
        walk.read += sorted(name for name in named if not here or prober.layout.home(name, here) in (here, None))
        if beyond := await self._follow(may_glance=False):
            await prober.among(beyond, _THE_REST)
        self._own_up()

    async def from_the_alert(self, down: Iterable[str]) -> None:
        walk, prober, here = self.walk, self.prober, self.prober.alert.get("namespace")
        beside = sorted(name for name in self.everybody if here and prober.layout.home(name, here) == here)
        await self._read([*filter(None, [walk.question.service]), *(beside if len(beside) <= RING else [])])
        await self._follow(may_glance=True)
        bystanders = walk.bystanders(down)
        await prober.among(walk.read, _THE_REST)
        await self._read_bystanders(bystanders)
        self._own_up()

    async def along(self, calls: Iterable[Call]) -> None:
        """Those that other sources have shown. A walk that has met a limit goes no further."""
        walk, has_met_a_limit = self.walk, bool(self.open_ends)
        known, walk.told = set(walk.callers()), set(calls)
        if has_met_a_limit:
            return
        if self.open_ends:
            await self.prober.among(await self._follow(may_glance=False), _THE_REST)
        unread = self.everybody.difference(walk.read, known)
        if callers := [name for name in walk.callers() if name in unread]:
            await self._read_bystanders(callers[:OF_EACH_SORT])
        self._own_up()

    async def _follow(self, may_glance: bool) -> list[str]:
        """Returns those that it read."""
        walk, before = self.walk, len(self.walk.read)
        await asyncio.to_thread(walk.judge)
        for _ in range(MAX_RINGS):
            if may_glance and walk.is_in_the_dark():
                purposes = _SHOW_THE_WAY if walk.begins_at_a_service else WITH_TRAFFIC
                may_glance, glance = False, await self.prober.glance(purposes, self.glanced)
                walk.noticed, walk.idle = worse_at_a_glance(glance.signals), idle_at_a_glance(glance.signals)
                walk.found.calls |= glance.calls
            if not (ring := walk.next_ring()):
                break
            await self._read(ring)
        return walk.read[before:]

    async def _read(self, components: Sequence[str]) -> None:
        components = list(dict.fromkeys(components))
        await self.prober.among(components, _SHOW_THE_WAY, self.walk.question.service)
        await self._count_as_read(components)

    async def _read_bystanders(self, components: Sequence[str]) -> None:
        await self.prober.among(components, (*_SHOW_THE_WAY, *_THE_REST), with_calls=False)
        await self._count_as_read(components)

    async def _count_as_read(self, components: Sequence[str]) -> None:
        self.walk.read += components
        await asyncio.to_thread(self.walk.judge)

    def _own_up(self) -> None:
        if open_ends := self.open_ends:
            self.prober.asking.left_out(_NOT_REACHED, open_ends)
