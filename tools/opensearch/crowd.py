"""Reads a window that holds too many lines, giving each service its share, and says what was left out."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass
from itertools import chain

from engine.language import Phrase
from engine.text import clip
from tools.logs.record import Batch, Record, batched
from tools.opensearch.census import Census, Service, take_census
from tools.opensearch.dsl import Json, all_of
from tools.opensearch.mapping import Mapping
from tools.opensearch.sampling import Estimate, Sample
from tools.opensearch.severity import severities
from tools.opensearch.shares import gravest_first
from tools.opensearch.timeline import Timeline

MAX_APART = 20  # loud services that are sampled one by one. Further ones are sampled together
AT_ONCE = 3
MAX_ESTIMATED = 300_000
MAX_NAMED = 5

COUNTED = Phrase(
    "the server counts {total:,} lines. Errors/warnings/lines: all {errors:,}/{warnings:,}/{total:,}, {services}",
    "服务器共计 {total:,} 行。错误/警告/总行数：全部 {errors:,}/{warnings:,}/{total:,}，{services}",
)
OTHERS_SAMPLED = Phrase(
    "all errors and warnings were read; other lines of {services} were sampled, so their counts here are too low",
    "已读取全部错误和警告；{services} 的其他日志为抽样读取，因此其计数偏低",
)
GRAVE_SAMPLED = Phrase(
    "errors or warnings of {services} were sampled: counts of the common ones are estimates, and others too low",
    "{services} 的错误或警告为抽样读取：常见类型的计数为估算值，其余计数偏低",
)
TOO_MANY = Phrase(
    "even the estimates show only {share:.1%} of those errors and warnings; compare the server's counts instead",
    "估算值也只体现了这些错误和警告的 {share:.1%}；请改为比较服务器的计数",
)


@dataclass(frozen=True)
class _Group:
    """Services that are read together. The numbers are for errors, warnings and the rest."""

    services: list[Service]
    counts: list[int]
    room: list[int]

    @property
    def lacks_grave_lines(self) -> bool:
        return self.room[:2] != self.counts[:2]


async def read_crowd(timeline: Timeline, mapping: Mapping, scope: Json, room: int) -> AsyncGenerator[Batch, None]:
    kinds = severities(mapping)
    census = await take_census(timeline.server, mapping, scope, kinds)
    groups = _groups(census, room)
    unnamed = timeline.server.name
    unread = {service.name or unnamed for group in groups if group.lacks_grave_lines for service in group.services}
    yield Batch([], _notes(census, groups, unnamed), unread)
    turns = asyncio.Semaphore(AT_ONCE)

    async def read(group: _Group) -> tuple[list[Record], list[Estimate]]:
        sample = Sample(timeline)
        async with turns:
            await sample.read(all_of(scope, census.lines_of(group.services)), kinds, group.counts, group.room)
            records = await asyncio.to_thread(sample.records)
            return records, await asyncio.to_thread(sample.estimates, records)

    tasks = [asyncio.create_task(read(group)) for group in groups]
    estimates: list[Estimate] = []
    try:
        for task in asyncio.as_completed(tasks):
            records, more = await task
            estimates += more
            for some in batched(records):
                yield Batch(some)
    finally:
        for each in tasks:
            each.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    share = min(1, MAX_ESTIMATED / max(1, sum(each.count for each in estimates)))
    if share < 1:
        yield Batch([], [TOO_MANY.both(share=share)])
    batches = batched(chain.from_iterable(each.records(share) for each in estimates))
    while some := await asyncio.to_thread(next, batches, []):
        yield Batch(some)


def _groups(census: Census, room: int) -> list[_Group]:
    """The quiet services first, which are read whole, and then the loud ones with the most errors."""
    shares = zip(census.services, gravest_first([each.counts for each in census.services], room), strict=True)
    each = [_Group([service], service.counts, list(share)) for service, share in shares if any(service.counts)]
    quiet = [group for group in each if group.room == group.counts]
    loud = sorted((group for group in each if group.room != group.counts), key=lambda group: group.counts, reverse=True)
    return [_joined(groups) for groups in (quiet, *([one] for one in loud[:MAX_APART]), loud[MAX_APART:]) if groups]


def _joined(groups: Sequence[_Group]) -> _Group:
    return _Group(
        [service for group in groups for service in group.services],
        [sum(counts) for counts in zip(*(group.counts for group in groups), strict=True)],
        [sum(rooms) for rooms in zip(*(group.room for group in groups), strict=True)],
    )


def _notes(census: Census, groups: list[_Group], unnamed: str) -> list[str]:
    def listed(services: list[Service], *, with_counts: bool = False) -> str:
        worst = sorted((each for each in services if any(each.counts)), key=lambda each: each.counts, reverse=True)
        said = [
            clip(each.name or unnamed, 30)
            + with_counts * f" {each.counts[0]:,}/{each.counts[1]:,}/{sum(each.counts):,}"
            for each in worst[:MAX_NAMED]
        ]
        return ", ".join(said) + (", …" if len(worst) > MAX_NAMED else "")

    errors, warnings, _ = totals = census.totals
    services = listed(census.services, with_counts=True)
    counted = COUNTED.both(total=sum(totals), errors=errors, warnings=warnings, services=services)
    if grave := [service for group in groups if group.lacks_grave_lines for service in group.services]:
        return [counted, GRAVE_SAMPLED.both(services=listed(grave))]
    sampled = [service for group in groups if group.room != group.counts for service in group.services]
    return [counted, OTHERS_SAMPLED.both(services=listed(sampled))]
