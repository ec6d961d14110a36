"""Maps the site, then asks every source at once. A source that fails is a gap, never good news."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Collection, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

import structlog

from engine.context import Context
from engine.language import Phrase
from engine.result import ToolError
from tools.change import ChangeFeed
from tools.database.activity import Activity
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.graph import Call
from tools.diagnosis.map.naming import Naming
from tools.diagnosis.map.nearness import Nearness
from tools.diagnosis.map.routes import ROUTE_LABELS, route_in
from tools.diagnosis.map.settle import settle, subject_of
from tools.diagnosis.map.sitemap import MACHINE
from tools.diagnosis.map.targets import draw
from tools.diagnosis.map.technology import Technology
from tools.diagnosis.observations import Digest, Observations, Spells
from tools.diagnosis.observe.alert_rule import AlertRule, find_rule, history, measure
from tools.diagnosis.observe.asking import MAX_SECONDS, SILENT, Sweep
from tools.diagnosis.observe.enquiry import Enquiry
from tools.diagnosis.observe.events import digest_changes, past_alerts
from tools.diagnosis.observe.learned import Learned
from tools.diagnosis.observe.log_reading import LogReading
from tools.diagnosis.observe.samples import Sampled
from tools.diagnosis.observe.sources import Archive, DatabaseSource, Observer, Sources
from tools.diagnosis.observe.survey import Survey, survey
from tools.diagnosis.observe.sweep import LEADS_SEEN, MAX_SECONDS_AFTER, Sweeper
from tools.diagnosis.observe.walk import WHOLE_SITE
from tools.diagnosis.types import Symptom
from tools.prometheus.client import Prometheus
from tools.prometheus.tools import active_alerts
from tools.window import Window

RULE_SECONDS = 3  # everything else waits for it, and for the map
MAP_SECONDS = 8
SOURCE_SECONDS = MAX_SECONDS + 5
DATABASE_SECONDS = 4  # its own lists come at once, or it is in no state to give them
MIN_BASELINE = timedelta(minutes=10)
MAX_WINDOW = timedelta(minutes=30)  # beyond the rule's lead, when looking again long after the alert
CHANGES_SINCE = timedelta(hours=1)
STILL_LIVE = timedelta(minutes=10)  # of an older alert, how things are now says nothing
JUST_NOW = timedelta(seconds=10)
MAX_CHANGES = 500

_NO_METRICS = Phrase("Metrics: no source is set up for this alert", "指标：没有适用于此告警的数据源")
_NO_LOGS = Phrase("Logs: no source is set up for this alert", "日志：没有适用于此告警的数据源")
_ONLY_THE_PRESENT = Phrase("{sources}: only the present can be asked about", "{sources}：只能查询当前状态")
_TOO_MANY_TARGETS = Phrase("{source}: {count} targets are not on the map", "{source}：{count} 个目标未纳入拓扑")

log = structlog.get_logger()


@dataclass
class Gathering:
    sources: Sources
    naming: Naming
    inspectors: Sequence[Inspector]
    symptom: Symptom
    context: Context
    grafana_url: str | None = None
    for_map: bool = False  # only what bears on the map is wanted
    learned: dict[str, Learned] = field(default_factory=dict)  # by source. Drawing a big site's map renews it
    known_calls: Collection[Call] = ()  # from earlier maps
    rule: AlertRule = field(default_factory=AlertRule)
    sweeps: dict[str, Sweep] = field(default_factory=dict)  # by source
    digests: dict[str, Digest] = field(default_factory=dict)  # by topic
    gaps: list[str] = field(default_factory=list)
    _began: float = field(default_factory=time.monotonic)
    _blind: bool = False
    _surveys: dict[str, Survey] = field(default_factory=dict)
    _sweepers: dict[str, Sweeper] = field(default_factory=dict)
    _feeds_read: set[str] = field(default_factory=set)

    @property
    def technologies(self) -> list[Technology]:
        return [each.technology for each in self.inspectors if each.technology]

    async def run(self) -> Observations:
        sources, symptom = self.sources, self.symptom
        await asyncio.gather(
            self._find_rule(),
            *(self._guarded(each.name, self._survey(each), MAP_SECONDS) for each in sources.prometheus),
        )
        seen = Observations(symptom.at.timestamp(), self.rule.lead.total_seconds(), labels=symptom.labels)
        seen.condition, seen.later = self.rule.condition, self._end.timestamp() if symptom.until else None
        seen.expression, seen.gaps, seen.digests = self.rule.expression, self.gaps, self.digests
        directory = await asyncio.to_thread(self._draw, seen)
        seen.service = subject_of(symptom.labels, self.rule.expression, directory)
        earlier, enquiry = self._earlier_trouble(), self._enquiry(seen, directory)
        metrics = asyncio.gather(*(self._guarded(p.name, self._metrics(p, seen, enquiry)) for p in sources.prometheus))
        if len(seen.map.components) > WHOLE_SITE:  # not all can be read, and the metrics tell where to look
            await metrics
            enquiry = self._enquiry(seen, directory)
        logs = LogReading(enquiry, self.inspectors, seen, earlier)
        await asyncio.gather(
            metrics,
            *(self._guarded(each.name, self._changes(each, seen, enquiry)) for each in sources.feeds),
            self._guarded("alerts", self._alerts()),
            self._guarded("logs", logs.read(sources.logs)),
            self._look_back(sources.archives, seen, enquiry),
            self._present(seen),
        )
        await asyncio.to_thread(self._settle, seen, logs, directory, earlier)
        for name, sweeper in sorted(self._sweepers.items()):
            await self._guarded(name, self._more_metrics(sweeper, seen, earlier))
            seen.unread |= self.sweeps[name].unread
        if sources.follow_ups and not self.for_map:
            directory = await asyncio.to_thread(Directory, seen.map, self.naming, self.technologies)
            await self._look_back(sources.follow_ups, seen, self._enquiry(seen, directory))
        if seen.changes or sources.feeds:
            unread = [feed.name for feed in sources.feeds if feed.name not in self._feeds_read]
            self.digests["changes"] = Digest("changes", digest_changes(seen.changes, self._change_window, unread))
        if not (self.for_map or symptom.is_checkup):
            self.gaps += [] if sources.prometheus else [_NO_METRICS(self.context.language)]
            self.gaps += [] if sources.logs else [_NO_LOGS(self.context.language)]
        seen.blind |= self._blind
        return seen

    async def _find_rule(self) -> None:
        try:
            self.rule = await asyncio.wait_for(find_rule(self.symptom, self.sources.prometheus), RULE_SECONDS)
        except TimeoutError:
            self.rule = await find_rule(self.symptom, [])

    async def _survey(self, source: Prometheus) -> None:
        earlier = learned.survey if (learned := self._learned_of(source)) else None
        found = await survey(source, self._end, self.symptom.labels, self.technologies, earlier)
        self._surveys[source.name] = found
        if found.left_out:
            self.gaps.append(_TOO_MANY_TARGETS(self.context.language, source=source.name, count=found.left_out))

    def _learned_of(self, source: Prometheus) -> Learned | None:
        learned = self.learned.get(source.name)
        return learned if learned and learned.serves(self.symptom) and not self.for_map else None

    def _draw(self, seen: Observations) -> Directory:
        """Returns one of a copy, for threads to read while observers add to the map itself."""
        for source, found in sorted(self._surveys.items()):
            draw(seen.map, found.signs, source, self.naming, self.technologies)
        directory = Directory(site := deepcopy(seen.map), self.naming, self.technologies)
        declared = ((caller, callee) for caller, its in self.naming.config.dependencies.items() for callee in its)
        for caller, callee in (*self.known_calls, *(map(directory.resolve, call) for call in declared)):
            site.calls.setdefault(caller, {}).setdefault(callee, "")  # only to show the way
        return directory

    def _enquiry(self, seen: Observations, directory: Directory) -> Enquiry:
        lead, onset = self.rule.lead, self.symptom.at - self.rule.lead
        window = Window(max(onset, self._end - lead - MAX_WINDOW), self._end)
        baseline = Window(onset - max(lead, MIN_BASELINE), onset)
        calls = [*seen.map.graph().calls, *(call for each in self.sweeps.values() for call in each.probed.calls)]
        well = {name for each in self.sweeps.values() for name in each.well}
        troubled = {name for each in self.sweeps.values() for name in each.troubled}
        nearness = Nearness.to(seen.service, directory.site, calls, well - troubled, troubled)
        # Where the metrics gave no lead, the logs are all that is left, and get their whole time.
        began = self._began if troubled - {seen.service} else time.monotonic()
        return Enquiry(window, baseline, directory, nearness, self.context, self.for_map, began)

    def _settle(self, seen: Observations, logs: LogReading, directory: Directory, earlier: Spells) -> None:
        site = seen.map
        for _, sweep in sorted(self.sweeps.items()):
            _take(seen, sweep)
        seen.leave_out(earlier)
        routes = defaultdict(set, logs.settle())
        for series in (series for found in self._surveys.values() for series in found.routes):
            if server := directory.target(series.labels):
                routes[server] |= set(filter(None, (route_in(series.labels.get(each, "")) for each in ROUTE_LABELS)))
        settle(seen, routes, self.naming, self.technologies)
        if seen.service not in site.components:
            directory = Directory(site, self.naming, self.technologies)
            seen.service = subject_of(self.symptom.labels, self.rule.expression, directory) or seen.service

    @property
    def _end(self) -> datetime:
        usual = self.symptom.at + min(timedelta(seconds=MAX_SECONDS_AFTER), self.rule.lead)
        return min(self.symptom.until or usual, max(self.symptom.at, datetime.now(UTC)))

    @property
    def _is_live(self) -> bool:
        """Whether how things are now is what was asked about."""
        until, now = self.symptom.until, datetime.now(UTC)
        return now - until <= JUST_NOW if until else now - self.symptom.at <= STILL_LIVE

    @property
    def _change_window(self) -> Window:
        return Window(self.symptom.at - self.rule.lead - CHANGES_SINCE, self._end)

    def _earlier_trouble(self) -> Spells:
        """Each time that the alert fired before, with its build-up and its tail, but never this time's build-up."""
        at, lead, spans = self.symptom.at, self.rule.lead, []
        for fired in self.symptom.earlier:
            until = min(fired.end + min(lead, (at - fired.end) / 4), at - lead)
            spans.append(((fired.start - lead).timestamp(), until.timestamp()))
        return Spells(tuple(spans))

    async def _guarded(self, source: str, work: Awaitable[None], seconds: float = SOURCE_SECONDS) -> None:
        try:
            await asyncio.wait_for(work, seconds)
        except ToolError as error:
            self._failed(str(error))
        except TimeoutError:
            self._failed(SILENT(self.context.language, source=source, seconds=seconds))
        except Exception as error:  # one source's fault must not cost the findings of the others
            log.exception("source_crashed", source=source)
            self._failed(f"{source}: {type(error).__name__}: {error}")

    def _failed(self, why: str) -> None:
        self.gaps.append(why)
        self._blind = True

    async def _metrics(self, source: Prometheus, seen: Observations, enquiry: Enquiry) -> None:
        if not (found := self._surveys.get(source.name)):
            return
        symptom, condition, learned = self.symptom, self.rule.condition, self._learned_of(source)
        inspectors = () if self.for_map else self.inspectors
        question = Observations(seen.at, seen.lead, seen.service, later=seen.later)
        sampled = replace(learned.sampled) if learned else Sampled()
        sweeper = Sweeper(source, found, enquiry, inspectors, symptom, question, sampled)
        sweep = await sweeper.run()
        self.sweeps[source.name], self._sweepers[source.name] = sweep, sweeper
        if self.for_map and sampled.series and len(enquiry.directory.site.components) > WHOLE_SITE:
            self.learned[source.name] = Learned(symptom.at, found, sampled)
        seen.graphs[source.name] = source.graphs(sweep.window, self.grafana_url)
        self.gaps += sweep.gaps
        self._blind |= not sweep.probed.signals and not sweep.needed
        if not condition:
            return
        try:
            result, points = await measure(condition, symptom, source, sweep.window, sweep.step, self.grafana_url)
        except ToolError as error:
            self.gaps.append(str(error))
            return
        if not seen.symptom:
            seen.symptom, self.digests["symptom"] = points, Digest("query_prometheus", result)
            with suppress(ToolError):  # without it, less is claimed about the past
                seen.symptom_history = await history(condition, symptom, source)

    async def _more_metrics(self, sweeper: Sweeper, seen: Observations, earlier: Spells) -> None:
        """Logs, traces, databases and clusters show calls that no metric does."""
        more = await sweeper.go_on(seen.map.graph().calls)
        self.gaps += more.gaps
        if more.probed.signals or more.needed:
            _take(seen, more)
            for signal in more.probed.signals:
                seen.map.add(signal.service)
            await asyncio.to_thread(seen.leave_out, earlier)

    async def _changes(self, feed: ChangeFeed, seen: Observations, enquiry: Enquiry) -> None:
        namespace = self.symptom.labels.get("namespace")
        changes = list(await feed.changes(self._change_window, self.context, namespace=namespace))
        changes.sort(
            key=lambda c: (-enquiry.nearness.distance(enquiry.directory.resolve(c.service)), c.kind == "deploy", c.at)
        )
        seen.changes += sorted(changes[-MAX_CHANGES:], key=lambda change: (change.kind == "deploy", change.at))
        seen.unread.update(
            enquiry.directory.resolve(change.service) for change in changes[:-MAX_CHANGES] if change.kind == "deploy"
        )
        self._feeds_read.add(feed.name)

    async def _alerts(self) -> None:
        sources = self.sources
        if self.for_map or self.symptom.is_checkup:
            return
        if not self._is_live and sources.prometheus:
            window = Window(self.symptom.at - LEADS_SEEN * self.rule.lead, self._end)
            result = await past_alerts(
                sources.prometheus, window, self.symptom.until or self.symptom.at, self.grafana_url
            )
        elif self._is_live and (sources.prometheus or sources.alertmanagers):
            _, result, failures = await active_alerts(sources.prometheus, sources.alertmanagers)
            self.gaps += failures
        else:
            return
        self.digests["alerts"] = Digest("query_prometheus_alerts", result)

    async def _look_back(self, archives: Sequence[Archive], seen: Observations, enquiry: Enquiry) -> None:
        async def ask(archive: Archive) -> None:
            gaps = await archive.look_back(seen, enquiry)
            self.gaps += gaps

        await asyncio.gather(*(self._guarded(each.name, ask(each)) for each in archives))

    async def _present(self, seen: Observations) -> None:
        """Databases and clusters keep no past."""
        databases, observers = self.sources.databases, self.sources.observers
        if self._is_live:
            await asyncio.gather(
                *(self._guarded(each.name, self._activity(each, seen)) for each in databases),
                *(self._guarded(each.name, self._observed(each, seen)) for each in observers),
            )
        elif names := [each.name for each in (*databases, *observers)]:
            self.gaps.append(_ONLY_THE_PRESENT(self.context.language, sources=", ".join(names)))

    async def _activity(self, database: DatabaseSource, seen: Observations) -> None:
        """A database that will not answer is a finding, and does not leave the diagnosis blind."""
        try:
            seen.databases.append(await asyncio.wait_for(database.activity(), DATABASE_SECONDS))
        except (ToolError, TimeoutError) as error:
            why = str(error) or SILENT(self.context.language, source=database.name, seconds=DATABASE_SECONDS)
            config = database.config
            seen.databases.append(Activity(database.name, config.dialect, config.address, time.time(), failure=why))
            self.gaps.append(why)

    async def _observed(self, observer: Observer, seen: Observations) -> None:
        gaps = await observer.observe(seen, self.context)
        self.gaps += gaps


def _take(seen: Observations, sweep: Sweep) -> None:
    site, found = seen.map, sweep.probed
    seen.signals += found.signals
    seen.readings += sweep.needed
    seen.changes += found.changes
    seen.step = max(seen.step, sweep.step if found.signals or sweep.needed else 0)
    for (caller, callee), metric in sorted(found.calls.items()):
        site.link(caller, callee, metric)
    for machine in found.machines:
        site.add(machine, MACHINE)
    for service, machine in found.placements:
        site.add(service).machines |= {each.name for each in site.of(MACHINE) if machine in {each.name, *each.aliases}}
