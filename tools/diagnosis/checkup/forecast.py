"""What will run out, and when. Pure functions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import pairwise

from engine.language import Phrase
from tools.diagnosis.checkup.findings import Ahead, Present
from tools.diagnosis.checkup.gather import Usage
from tools.diagnosis.checkup.gauges import CERTIFICATE, MACHINE_MEMORY, MEMORY, QUOTA
from tools.diagnosis.checkup.growth import DAY
from tools.diagnosis.checkup.leaks import WARMING, Leak, leak
from tools.diagnosis.checkup.owners import Owners
from tools.diagnosis.words import Words, amount, duration, say, sentences
from tools.kubernetes.inspectors.quotas import quota_kind

HORIZON = 28 * DAY  # short of the 30 days at which certificates are renewed by themselves
URGENT, URGENT_CERTIFICATE = DAY, 7 * DAY
# How many times its own length a trend is carried forward. Much that lasts minutes is a job that will end.
REACH, SHORT_REACH, WARMING_REACH, SHORT = 50, 20, 10, 600
MACHINE_REACH = 3  # for less than an hour: every program that starts there takes some
# Memory that has grown so many times, and by so many bytes, leaks however far its limit. A short trend needs more.
SWOLLEN, SWOLLEN_SOON, SWOLLEN_BY = 1.5, 2, 100e6

_GROWN = Phrase("{title} has grown from {before} to {now} in {length}.", "{title}在 {length}内从 {before} 增至 {now}。")
_RESET = Phrase(
    "{title} grows by {gain} in {length}, and is at {now}. Restarts keep resetting it: {count} in a row.",
    "{title}每 {length}增长 {gain}，当前为 {now}；重启一再将其清零，已连续 {count} 次。",
)
_REACHES = Phrase(
    "At that pace it reaches its limit of {limit} in about {left}.", "照此速度，约 {left}后达到上限 {limit}。"
)
_EXHAUSTS = Phrase(
    "At that pace {machine} runs out of memory in about {left}.", "照此速度，{machine} 的内存约 {left}后耗尽。"
)
_NO_LIMIT = Phrase("I know of no limit, so I cannot tell how long it has.", "上限未知，无法判断还能撑多久。")
_EXPIRES = Phrase("{title} expires in {left}, on {date} UTC.", "{title}将在 {left}后（{date} UTC）过期。")


@dataclass
class Outlook:
    ahead: list[Ahead] = field(default_factory=list)
    leaks: list[Present] = field(default_factory=list)  # with no known limit, and so no date


def forecast(usages: Sequence[Usage], owners: Owners) -> Outlook:
    ahead: dict[str, Ahead] = {}
    leaks: dict[str, Present] = {}
    explained, limited = set(), set()
    for usage in _distinct(usages):
        if not (owner := owners.of(usage)):
            continue
        if usage.gauge is CERTIFICATE:
            found: Ahead | Present | None = _expiry(usage, owner)
        else:
            machine = owners.machine_of(usage, owner) if usage.gauge.is_resident else None
            found = _running_out(usage, owner, machine)
            explained |= {machine[0]} if machine and found else set()
            limited |= {_key(usage, owner)} if usage.limit or machine else set()
        if isinstance(found, Present):
            leaks.setdefault(found.key, found)
        elif found and (found.key not in ahead or found.due < ahead[found.key].due):
            ahead[found.key] = found
    # A machine whose memory is taken by a known leak is no second trouble.
    echoes = {
        _key(each, name)
        for each in usages
        if each.gauge is MACHINE_MEMORY and (name := owners.of(each) or "") in explained
    }
    soonest = sorted((each for key, each in ahead.items() if key not in echoes), key=lambda each: (each.due, each.key))
    return Outlook(soonest, [each for key, each in leaks.items() if key not in limited])


def _distinct(usages: Sequence[Usage]) -> Iterator[Usage]:
    """A device that is mounted in several places is told of by the shortest."""
    told = set()
    for usage in sorted(usages, key=lambda each: len(each.labels.get("mountpoint", ""))):
        others = frozenset(item for item in usage.labels.items() if item[0] != "mountpoint")
        if not usage.labels.get("device", "").startswith("/") or (usage.gauge, others) not in told:
            told.add((usage.gauge, others))
            yield usage


def _running_out(usage: Usage, owner: str, machine: tuple[str, Usage] | None) -> Ahead | Present | None:
    gauge, (now, used) = usage.gauge, usage.points[-1]
    shared = machine and used + (machine[1].limit or 0) - machine[1].points[-1][1]
    limit = min(filter(None, (usage.limit, shared)), default=None)
    if not (limit or gauge.is_resident) or not (found := leak(usage, limit)):
        return None
    grown, values = found.growth, {"name": owner, "part": _part(usage)}
    level = grown.floor if gauge.is_collected else grown.peak
    is_swollen = gauge.resource == MEMORY and gauge is not MACHINE_MEMORY and _is_swollen(found)
    story, step = _story(usage, found, say(gauge.title, **values)), say(gauge.step, **values)
    if not limit:
        summary = sentences(story, say(_NO_LIMIT))
        return Present(_key(usage, owner), owner, gauge.kind, summary, step) if is_swollen or found.resets else None
    left = max(0, (limit - level) / grown.pace)
    if left > HORIZON or not (left <= _reach(usage, found) * grown.length or found.resets or is_swollen):
        return None
    if machine and limit != usage.limit:
        end = say(_EXHAUSTS, machine=machine[0], left=duration(left))
    else:
        end = say(_REACHES, limit=_figure(limit, usage), left=duration(left))
    kind = quota_kind(usage.labels.get("resource", "")) if gauge is QUOTA else gauge.kind
    due = datetime.fromtimestamp(round(now + left), UTC)
    return Ahead(_key(usage, owner), owner, kind, sentences(story, end), step, due, left <= URGENT, usage.query)


def _reach(usage: Usage, found: Leak) -> float:
    if usage.gauge is MACHINE_MEMORY and found.growth.length < WARMING:
        return MACHINE_REACH
    return WARMING_REACH if found.may_be_warming else SHORT_REACH if found.growth.length < SHORT else REACH


def _is_swollen(found: Leak) -> bool:
    grown = found.growth
    times = SWOLLEN if grown.length >= SHORT and not found.may_be_warming else SWOLLEN_SOON
    is_large = grown.gain >= SWOLLEN_BY and grown.floor >= times * (grown.floor - grown.gain)
    return is_large and (grown.length >= SHORT or not found.may_be_warming)


def _story(usage: Usage, found: Leak, title: Words) -> Words:
    grown, title = found.growth, _spaced(title)
    now = grown.floor if usage.gauge.is_collected else usage.points[-1][1]
    values = {"title": title, "now": _figure(now, usage), "length": duration(grown.length)}
    if found.resets:
        return say(_RESET, gain=_figure(grown.gain, usage), count=found.resets, **values)
    before = min(value for at, value in usage.points if at >= grown.start)
    return say(_GROWN, before=_figure(before, usage), **values)


def _expiry(usage: Usage, owner: str) -> Ahead | None:
    """One that has expired is a fault. One that is renewed every few days is left alone until that is overdue."""
    now, expires = usage.points[-1]
    changes = [(at, old, new) for (_, old), (at, new) in pairwise(usage.points) if old != new]
    left_at_renewal = next((old - at for at, old, new in changes[-1:] if new > old), 0)
    if not 0 < (left := expires - now) <= HORIZON or 0 < left_at_renewal < 2 * left:
        return None
    due, title = datetime.fromtimestamp(round(expires), UTC), say(usage.gauge.title, part=_part(usage))
    summary = say(_EXPIRES, title=title, left=duration(left), date=f"{due:%Y-%m-%d %H:%M}")
    step, is_urgent = say(usage.gauge.step), left <= URGENT_CERTIFICATE
    return Ahead(_key(usage, owner), owner, usage.gauge.kind, summary, step, due, is_urgent, usage.query)


def _part(usage: Usage) -> str:
    labels = usage.labels
    if usage.gauge is CERTIFICATE:
        return next(filter(None, map(labels.get, ("name", "subject_CN", "cn", "instance"))), "")
    return "/".join(labels.get(label, "") for label in usage.gauge.part)


def _key(usage: Usage, owner: str) -> str:
    return f"ahead:{owner}:{usage.gauge.resource}:{_part(usage)}"


def _figure(value: float, usage: Usage) -> str:
    resource = usage.labels.get("resource", "")
    if usage.gauge.unit == "bytes" or resource.endswith(("memory", "storage")):
        return amount(value, "bytes")
    return amount(value if resource.endswith("cpu") else round(value), "")


def _spaced(title: Words) -> Words:
    """Chinese sets a Latin word apart from what follows."""
    return Words(title.en, f"{title.zh} " if title.zh[-1:].isascii() else title.zh)
