"""Asks every source at once, and keeps each answer as evidence. A source that fails is a gap, never good news."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

import structlog

from engine.context import Context
from engine.evidence import Evidence, record
from engine.language import Phrase
from engine.result import Result, ToolError
from engine.text import clip, counted, one_line
from tools.change import Change, ChangeFeed
from tools.diagnosis.map.mentions import callee_of
from tools.diagnosis.map.naming import Naming
from tools.diagnosis.map.sitemap import MACHINE
from tools.diagnosis.map.spans import calls_in
from tools.diagnosis.observations import Observations, Spells
from tools.diagnosis.observe.alert_rule import AlertRule, find_rule, measure
from tools.diagnosis.observe.log_watch import LogWatch
from tools.diagnosis.observe.sweep import LEADS_SEEN, MAX_SECONDS, MAX_SECONDS_AFTER, SILENT, Sweep, Sweeper
from tools.diagnosis.types import Symptom
from tools.logs.record import LogSource
from tools.logs.search import search
from tools.prometheus.alert import Alert, digest_alerts
from tools.prometheus.alertmanager import Alertmanager
from tools.prometheus.client import Prometheus
from tools.prometheus.tools import active_alerts
from tools.window import Window, stamp

RULE_SECONDS = 3  # everything else waits for it
SOURCE_SECONDS = MAX_SECONDS + 5
MIN_LOG_BASELINE = timedelta(minutes=10)
CHANGES_SINCE = timedelta(hours=1)
STILL_LIVE = timedelta(minutes=10)  # for an older alert, what fires now says nothing
MAX_CHANGES = 500
MAX_CHANGES_SHOWN = 30

_NO_METRICS = Phrase("Metrics: no source is set up for this alert", "指标：没有适用于此告警的数据源")
_NO_LOGS = Phrase("Logs: no source is set up for this alert", "日志：没有适用于此告警的数据源")

log = structlog.get_logger()


@dataclass(frozen=True)
class Sources:
    prometheus: Sequence[Prometheus]
    alertmanagers: Sequence[Alertmanager]
    logs: Sequence[LogSource]
    feeds: Sequence[ChangeFeed]
    grafana_url: str | None


@dataclass
class Gathering:
    sources: Sources
    naming: Naming
    symptom: Symptom
    context: Context
    rule: AlertRule = field(default_factory=AlertRule)
    sweeps: dict[str, Sweep] = field(default_factory=dict)  # by source
    evidence: dict[str, Evidence] = field(default_factory=dict)  # by topic
    gaps: list[str] = field(default_factory=list)
    blind: bool = False  # a whole source could not be read
    _results: dict[str, tuple[str, Result]] = field(default_factory=dict)
    _feeds_read: set[str] = field(default_factory=set)

    async def run(self) -> Observations:
        sources, language = self.sources, self.context.language
        try:
            self.rule = await asyncio.wait_for(find_rule(self.symptom, sources.prometheus), RULE_SECONDS)
        except TimeoutError:
            self.rule = await find_rule(self.symptom, [])
        seen = Observations(
            self.symptom.at.timestamp(), self.rule.lead.total_seconds(), self.naming.service_of(self.symptom.labels)
        )
        seen.labels = self.symptom.labels
        earlier = self._earlier_trouble()
        watch = LogWatch(self.naming, earlier)
        await asyncio.gather(
            *(self._guarded(source.name, self._metrics(source, seen)) for source in sources.prometheus),
            *(self._guarded(feed.name, self._changes(feed, seen)) for feed in sources.feeds),
            self._guarded("alerts", self._alerts(seen)),
            self._guarded("logs", self._logs(watch)),
        )
        await asyncio.to_thread(seen.leave_out, earlier)
        await asyncio.to_thread(watch.add_to, seen)
        name = self.naming.canonical
        for caller, callees in self.naming.config.dependencies.items():
            for callee in callees:
                seen.map.link(name(caller), name(callee), "settings")
        for caller, callee in calls_in(seen.requests):
            seen.map.link(caller, callee, "request ids")
        services = {*seen.log_spans, *(signal.service for signal in seen.signals), *seen.map.components}
        calls = set(seen.map.graph().calls)
        for complaint in seen.complaints:
            complaint.callee = callee_of(complaint, services, calls, name)
        if seen.changes or sources.feeds:
            self._results["changes"] = ("changes", self._digest_changes(seen.changes))
        self.gaps += [] if sources.prometheus else [_NO_METRICS(language)]
        self.gaps += [] if sources.logs else [_NO_LOGS(language)]
        for topic in ("symptom", "alerts", "logs", "changes"):  # so that ids do not depend on who answered first
            if topic in self._results:
                await self.keep(topic, *self._results[topic])
        return seen

    async def keep(self, topic: str, tool: str, result: Result) -> str:
        self.evidence[topic] = replace(await record(self.context.evidence, tool, result), detail=None)
        return self.evidence[topic].id

    @property
    def _end(self) -> datetime:
        after = min(timedelta(seconds=MAX_SECONDS_AFTER), self.rule.lead)
        return min(self.symptom.at + after, max(self.symptom.at, datetime.now(UTC)))

    def _earlier_trouble(self) -> Spells:
        """Each time that the alert fired before, with its build-up and its tail, but never this time's build-up."""
        at, lead, spans = self.symptom.at, self.rule.lead, []
        for fired in self.symptom.earlier:
            until = min(fired.end + min(lead, (at - fired.end) / 4), at - lead)
            spans.append(((fired.start - lead).timestamp(), until.timestamp()))
        return Spells(tuple(spans))

    async def _guarded(self, source: str, work: Awaitable[None]) -> None:
        try:
            await asyncio.wait_for(work, SOURCE_SECONDS)
        except ToolError as error:
            self._failed(str(error))
        except TimeoutError:
            self._failed(SILENT(self.context.language, source=source, seconds=SOURCE_SECONDS))
        except Exception as error:  # one source's fault must not cost the findings of the others
            log.exception("source_crashed", source=source)
            self._failed(f"{source}: {type(error).__name__}: {error}")

    def _failed(self, why: str) -> None:
        self.gaps.append(why)
        self.blind = True

    async def _metrics(self, source: Prometheus, seen: Observations) -> None:
        symptom = self.symptom
        sweep = await Sweeper(
            source, self.naming, symptom.labels, symptom.at, self.rule.lead, self.context.language
        ).run()
        self.sweeps[source.name] = sweep
        self.gaps += sweep.gaps
        found = sweep.readings
        self.blind |= not found.signals
        seen.signals += found.signals
        for caller, callee in found.calls:
            seen.map.link(caller, callee, "metrics")
        seen.changes += found.changes
        for machine in found.machines:
            seen.map.add(machine, MACHINE)
        for service, machine in found.placements:
            if machine in found.machines and service != machine:
                seen.map.add(service).machines.add(machine)
        if self.rule.condition:
            grafana_url = self.sources.grafana_url
            try:
                result, points = await measure(
                    self.rule.condition, symptom, source, sweep.window, sweep.step, grafana_url
                )
            except ToolError as error:
                self.gaps.append(str(error))
                return
            if not seen.symptom:
                seen.symptom, self._results["symptom"] = points, ("query_prometheus", result)

    async def _logs(self, watch: LogWatch) -> None:
        if not self.sources.logs:
            return
        window = Window(self.symptom.at - self.rule.lead, self._end)
        baseline = Window(window.start - max(self.rule.lead, MIN_LOG_BASELINE), window.start)
        found = await search(
            self.sources.logs, window, self.context, baseline=baseline, observe=watch, seconds=MAX_SECONDS
        )
        self._results["logs"] = ("search_logs", found.result)
        self.gaps += found.notes
        for failure in found.failures:
            self._failed(failure)

    async def _changes(self, feed: ChangeFeed, seen: Observations) -> None:
        namespace = self.symptom.labels.get("namespace")
        changes = await feed.changes(self._change_window, self.context, namespace=namespace)
        latest = sorted(changes, key=lambda change: (change.kind == "deploy", change.at))[-MAX_CHANGES:]
        seen.changes += [replace(change, service=self.naming.canonical(change.service)) for change in latest]
        self._feeds_read.add(feed.name)

    @property
    def _change_window(self) -> Window:
        return Window(self.symptom.at - self.rule.lead - CHANGES_SINCE, self._end)

    def _digest_changes(self, changes: Sequence[Change]) -> Result:
        unread = [feed.name for feed in self.sources.feeds if feed.name not in self._feeds_read]
        notes = [f"Not checked: {', '.join(unread)}."] if unread else []
        asked = str(self._change_window)
        if not changes:
            text = " ".join([*notes, f"No changes were seen from {asked}."])
            return Result(text, "error" if unread else "empty", query=asked, code="ERR_UNAVAILABLE" if unread else None)
        ordered = sorted(changes, key=lambda change: (change.kind != "deploy", -change.at.timestamp()))
        lines = [f"{stamp(c.at)} {c.service} {c.kind}: {clip(one_line(c.summary), 200)}" for c in ordered]
        heading = f"{counted(len(lines), 'change')} from {asked}, deploys first."
        text = "\n".join([heading, *notes, *lines[:MAX_CHANGES_SHOWN]])
        link = next(filter(None, (change.link for change in ordered)), None)
        return Result(text, detail="\n".join(lines), query=asked, link=link)

    async def _alerts(self, seen: Observations) -> None:
        sources = self.sources
        if datetime.now(UTC) - self.symptom.at > STILL_LIVE and sources.prometheus:
            alerts, result = await self._past_alerts()
        elif sources.prometheus or sources.alertmanagers:
            alerts, result, failures = await active_alerts(sources.prometheus, sources.alertmanagers)
            self.gaps += failures
        else:
            return
        self._results["alerts"] = ("query_prometheus_alerts", result)
        seen.alerts = [
            (service, alert.name, alert.starts_at.timestamp())
            for alert in alerts
            if alert.starts_at <= self._end and (service := self.naming.service_of(alert.labels))
        ]

    async def _past_alerts(self) -> tuple[list[Alert], Result]:
        query = 'ALERTS{alertstate="firing"}'
        window = Window(self.symptom.at - LEADS_SEEN * self.rule.lead, self._end)
        step = max(1, window.length.total_seconds() // 30)
        answers = await asyncio.gather(*(each.query_range(query, window, step) for each in self.sources.prometheus))
        alerts = [
            Alert(
                {label: value for label, value in series.labels.items() if label not in ("__name__", "alertstate")},
                datetime.fromtimestamp(series.points[0][0], UTC),
            )
            for answer in answers
            for series in answer.series
            if series.points[-1][0] >= self.symptom.at.timestamp() - step
        ]
        result = digest_alerts(alerts) if alerts else Result("Prometheus recorded no alerts at that time.", "empty")
        link = self.sources.prometheus[0].link(query, window, self.sources.grafana_url)
        return alerts, replace(result, query=query, link=link)
