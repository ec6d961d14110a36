"""Reads the logs for a diagnosis, and puts what they showed on the map."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from engine.language import Phrase
from engine.redact import redact
from engine.text import clip, one_line
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.map.addresses import without_tips
from tools.diagnosis.map.sitemap import SERVICE
from tools.diagnosis.observations import Complaint, Digest, Observations, Signal, Spells, Step
from tools.diagnosis.observe.enquiry import Enquiry
from tools.diagnosis.observe.log_guide import LogGuide
from tools.diagnosis.observe.log_watch import EXAMPLE_LENGTH, IDS, READ_LENGTH, Count, Kind, LogWatch, is_notice
from tools.logs.outcome import Search
from tools.logs.record import Level, LogSource
from tools.logs.search import search
from tools.logs.template import gist

MAX_SECONDS = 15
MAX_COMPLAINTS_PER_COMPONENT = 300
MAX_COMPLAINTS = 10_000
MAX_NAMED = 5
TRACE_LENGTH = 3000
DURATION_POINTS = 90
DURATION_METRIC = "durations in its log"

_ONLY_THE_SLOW = ("postgresql", "mysql")  # log only their slow statements, which say nothing of the rest

_TOO_VARIED = Phrase(
    "Logs: there are too many services or kinds of warning and error to keep all those of {names}",
    "日志：服务或警告与错误的种类过多，{names} 的内容未能全部保留",
)


class LogReading:
    def __init__(self, enquiry: Enquiry, inspectors: Sequence[Inspector], seen: Observations, earlier: Spells) -> None:
        self._enquiry, self._seen, self._notices = enquiry, seen, _notices(inspectors)
        self._of_log = cache(enquiry.directory.of_log)
        self._found: Search | None = None
        on_the_map, path = enquiry.directory.site.components, enquiry.nearness.path
        near = frozenset(path).union(*(on_the_map[name].aliases for name in path if name in on_the_map))
        anyones = "|".join(filter(None, self._notices.values()))
        self._watch = LogWatch(enquiry.window.start.timestamp(), anyones, earlier.spans, near)

    async def read(self, sources: Sequence[LogSource]) -> None:
        if not sources:
            return
        asked, seen = self._enquiry, self._seen
        found = self._found = await search(
            sources,
            asked.window,
            asked.context,
            baseline=asked.baseline,
            watch=self._watch,
            guide=lambda: LogGuide(asked, self._of_log),
            seconds=MAX_SECONDS,
        )
        seen.digests["logs"] = Digest("search_logs", found.result)
        seen.gaps += [*found.notes, *found.failures]
        # Where there is no file, nothing went unread.
        seen.blind |= bool(found.failures) and found.result.code != "ERR_NOT_FOUND"

    def settle(self) -> dict[str, set[str]]:
        """Adds what was read, once the metrics are in. Returns the routes that each component was seen to serve."""
        if not self._found:
            return {}
        seen, watch, found = self._seen, self._watch, self._found
        partly_read = found.unread | found.unreadable | found.skimmed
        components = {alias: self._component_of(alias) for alias in {*watch.logs, *watch.cut, *partly_read}}
        timed = {signal.service for signal in seen.signals if signal.kind == "latency" and not signal.caller}
        merged, untimed = watch.blank(), set()
        for alias in sorted(watch.logs, key=lambda alias: self._enquiry.nearness.distance(components[alias])):
            name, log, technology = components[alias], watch.logs[alias], self._technology_of(alias, components[alias])
            seen.map.add(name, technology, alias)
            notices = "|".join(filter(None, {each: self._notices.get(each) for each in (SERVICE, technology)}.values()))
            log.counts = {kind: count for kind, count in log.counts.items() if _tells(kind, count, notices)}
            untimed |= {name} if technology in _ONLY_THE_SLOW else set()
            merged.take(name, log)
        for name, log in sorted(merged.logs.items()):
            seen.log_spans[name] = (log.first, log.last)
            if log.durations and name not in timed | untimed:
                seen.signals.append(_latency(name, log.durations))
        cut = self._add_complaints(merged) | merged.cut | {components[alias] for alias in watch.cut}
        seen.requests = [
            [
                Step(at, components[alias], opening, is_error, None if components[alias] in untimed else took)
                for _, at, _, alias, opening, is_error, took in sightings
            ]
            for sightings in watch.requests()
        ]
        seen.unread |= {components[alias] for alias in partly_read}
        self._own_up(cut, {components[alias] for alias in found.unread})
        return {name: log.routes for name, log in merged.logs.items()}

    def _component_of(self, alias: str) -> str:
        """A cluster adds its own names to the map, and then gives their logs."""
        is_new = alias in self._seen.map.components and alias not in self._enquiry.directory.site.components
        return alias if is_new else self._of_log(alias)

    def _technology_of(self, alias: str, component: str) -> str:
        directory = self._enquiry.directory
        known = directory.technology_of(component) or directory.technology_called(alias)
        return known.name if known else SERVICE

    def _add_complaints(self, merged: LogWatch) -> set[str]:
        """Returns the components that had too many."""
        began, ranked, cut = merged.began, [], set()
        for name, log in merged.logs.items():  # nearest first
            own = sorted(log.counts.items(), key=lambda each: _dullness(each[0], each[1], began))
            cut |= {name} if len(own) > MAX_COMPLAINTS_PER_COMPONENT else set()
            ranked += [(name, kind, count) for kind, count in own[:MAX_COMPLAINTS_PER_COMPONENT]]
        ranked.sort(key=lambda each: _dullness(each[1], each[2], began)[:2])
        kept = sorted(ranked[:MAX_COMPLAINTS], key=lambda each: (each[0], min(each[2].per_second), each[1]))
        self._seen.complaints += [_complaint(*each) for each in kept]
        for complaint in self._seen.complaints:
            complaint.came_before = complaint.template in self._watch.left_out
        return cut | {name for name, _, _ in ranked[MAX_COMPLAINTS:]}

    def _own_up(self, cut: set[str], unread: set[str]) -> None:
        seen, enquiry = self._seen, self._enquiry
        seen.unread |= cut
        if unread - enquiry.directory.site.components.keys():  # such a file may hold the lines of any that has none
            seen.unread |= enquiry.nearness.path.keys() - seen.log_spans.keys()
        if cut:
            names = enquiry.nearness.nearest_first(sorted(cut))
            listed = ", ".join(names[:MAX_NAMED]) + ", …" * (len(names) > MAX_NAMED)
            seen.gaps.append(_TOO_VARIED(enquiry.context.language, names=listed))


def _notices(inspectors: Sequence[Inspector]) -> dict[str, str]:
    """By technology, a pattern for the lines that tell whatever their level."""
    wanted: dict[str, list[str]] = defaultdict(list)
    for each in inspectors:
        wanted[each.technology.name if each.technology else SERVICE] += filter(None, [each.lines])
    return {technology: "|".join(patterns) for technology, patterns in wanted.items()}


def _tells(kind: Kind, count: Count, notices: str) -> bool:
    return kind.level >= Level.WARNING or is_notice(notices, count.latest.message.partition("\n")[0])


def _dullness(kind: Kind, count: Count, began: float) -> tuple[bool, bool, bool, int, Kind]:
    """Least for an error of the window that is new and frequent."""
    is_over, is_old = (count.latest.time or 0) < began, min(count.per_second) < int(began)
    return is_over, kind.level < Level.ERROR, is_old, -count.per_second.total(), kind


def _complaint(component: str, kind: Kind, count: Count) -> Complaint:
    record = count.latest
    said = " | ".join(filter(None, gist(record.message)))
    example = clip(one_line(redact(IDS.sub("", without_tips(said[:4000])))), EXAMPLE_LENGTH)
    # Some languages put the point of a trace first, and some last. The cut comes after redaction, to halve no secret.
    whole, half = redact(record.message), TRACE_LENGTH // 2
    trace = whole if len(whole) <= TRACE_LENGTH else f"{whole[:half]}\n…\n{whole[-half:]}"
    context = clip(redact(record.extra[:4000]), READ_LENGTH)
    per_second = Counter(dict(sorted(count.per_second.items())))
    return Complaint(
        component, kind.template, example, kind.level, count.in_request, per_second, trace, context=context
    )


def _latency(service: str, seconds: Mapping[int, tuple[float, int]]) -> Signal:
    width = max(1, (max(seconds) - min(seconds)) // DURATION_POINTS)
    buckets = defaultdict(list)
    for second, sums in sorted(seconds.items()):
        buckets[(second // width + 1) * width].append(sums)
    points = [(float(at), sum(t for t, _ in sums) / sum(n for _, n in sums)) for at, sums in sorted(buckets.items())]
    return Signal(service, "latency", DURATION_METRIC, "seconds", points)
