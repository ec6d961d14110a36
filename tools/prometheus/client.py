"""Prometheus's HTTP API."""

import asyncio
import json
import math
import re
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

from engine.language import Phrase
from engine.result import ToolError
from engine.text import clip, counted
from tools.health import Check
from tools.http import HttpStatusError, JsonClient
from tools.prometheus.alert import Alert
from tools.prometheus.config import PrometheusConfig
from tools.prometheus.graphs import Graphs
from tools.source import source_error
from tools.window import Window

POINTS_PER_RANGE = 240
RECENT = timedelta(hours=1)
LONG_QUERY_BYTES = 16_384  # the most that VictoriaMetrics takes by default
# VictoriaMetrics would hide the last 30 s, and move a range's points to suit its cache. Others ignore these.
_AS_IT_IS = {"latency_offset": "1ms", "nocache": "1"}
_REPEATED_QUERY = re.compile(r'^error when executing query="(?:[^"\\]|\\.)*+" [^:]*: ')
_NOTE = "PromQL info:"  # late versions of Prometheus 2 send these among their warnings
_PARTIAL = "some of its storage nodes did not answer"

Point = tuple[float, float]  # Unix seconds, value
Item = TypeVar("Item")

OTHER_API = Phrase("the answer is not from this API. Is the URL right?", "响应并非来自此 API。URL 是否正确？")
CHECK_URL = Phrase(
    "Check its url, which ends just before /api/v1 (for Mimir, in /prometheus), and its headers.",
    "请检查 url 和 headers。url 写到 /api/v1 之前为止（Mimir 以 /prometheus 结尾）。",
)
PARTLY_DOWN = Phrase("Some of its stores do not answer.", "它的部分存储没有响应。")
ONLY_PUSHED = Phrase("no targets, and {metrics}", "没有抓取目标，有 {n:,} 个推送的指标")
NO_METRICS = Phrase("it answers, but has no metrics", "有响应，但没有任何指标")
CHECK_TARGETS = Phrase("Check its targets, or the tenant.", "请检查抓取目标或租户。")
TARGETS = Phrase("{count:.0f} targets", "{count:.0f} 个抓取目标")


@dataclass(frozen=True)
class Series:
    labels: dict[str, str]
    points: list[Point]  # a value may be NaN or infinite
    is_histogram: bool = False  # a native one, whose points are its counts


@dataclass(frozen=True)
class Answer:
    series: list[Series]
    warnings: list[str]  # with any of these, the series may be only a part of the truth
    notes: list[str] = field(default_factory=list)  # on the query itself, such as that it skips histograms


@dataclass(frozen=True)
class Rule:
    name: str
    expression: str
    pending_seconds: float  # its `for`
    labels: dict[str, str]
    annotations: dict[str, str] = field(default_factory=dict, compare=False)  # templates, as they are written


class QueryTooLongError(ToolError):
    """It may be answered in parts."""


async def in_parts(items: Sequence[Item], ask: Callable[[Sequence[Item]], Awaitable[list[Series]]]) -> list[Series]:
    """All in one query, or in as few as the server's limit on a query's length allows."""
    try:
        return await ask(items) if items else []
    except QueryTooLongError:
        if not (half := len(items) // 2):
            raise
    return await in_parts(items[:half], ask) + await in_parts(items[half:], ask)


@contextmanager
def understood(name: str) -> Iterator[None]:
    """Around the reading of a reply, which may be JSON from some other kind of server."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError):
        raise source_error(name, OTHER_API.both(), "ERR_BAD_RESPONSE") from None


class Prometheus:
    def __init__(self, name: str, config: PrometheusConfig) -> None:
        self.name = name
        self.config = config
        self._http = JsonClient(name, config)

    async def query(self, expr: str, at: datetime | None = None, *, timeout: float | None = None) -> Answer:
        return await self._evaluate("query", expr, {"time": _seconds(at)} if at else {}, timeout)

    async def query_range(
        self, expr: str, window: Window, step: float | None = None, *, timeout: float | None = None
    ) -> Answer:
        step = step or max(1, math.ceil(window.length.total_seconds() / POINTS_PER_RANGE))
        return await self._evaluate("query_range", expr, _span(window) | {"step": f"{step:.3f}"}, timeout)

    async def metric_names(self, window: Window, match: str | None = None) -> list[str]:
        return await self.label_values("__name__", window, match)

    async def label_values(self, label: str, window: Window, match: str | None = None) -> list[str]:
        reply = await self._get(f"label/{label}/values", _span(window) | ({"match[]": match} if match else {}))
        with understood(self.name):
            return sorted(map(str, reply["data"] or []))

    async def metadata(self) -> dict[str, dict[str, str]]:
        """The type and help of each metric whose exporter declared them."""
        reply = await self._get("metadata", {"limit_per_metric": "1"})
        with understood(self.name):
            return {name: dict(entries[0]) for name, entries in (reply["data"] or {}).items() if entries}

    async def rules(self, name: str | None = None) -> list[Rule]:
        """The alerting rules, or those of one name."""
        reply = await self._get("rules", {"type": "alert"} | ({"rule_name[]": name} if name else {}))
        with understood(self.name):
            return [
                Rule(
                    rule["name"],
                    rule["query"],
                    float(rule.get("duration", 0)),
                    rule.get("labels") or {},
                    rule.get("annotations") or {},
                )
                for group in reply["data"]["groups"] or []
                for rule in group["rules"]
                if name in (None, rule["name"])  # older servers ignore the filter
            ]

    async def alerts(self, labels: Mapping[str, str] | None = None) -> list[Alert]:
        """The firing and pending alerts that have these labels. They carry no external labels."""
        reply = await self._get("alerts", {})
        with understood(self.name):
            alerts = [
                Alert(
                    dict(alert["labels"]),
                    datetime.fromisoformat(alert["activeAt"]),
                    dict(alert.get("annotations") or {}),
                    pending=alert["state"] == "pending",
                )
                for alert in reply["data"]["alerts"] or []
            ]
        return [alert for alert in alerts if alert.has(labels or {})]

    async def require_rules(self) -> None:
        """A server that evaluates no rules says that nothing fires, whatever does."""
        if not await self.rules():
            remedy = "Set ALERTMANAGER_URL, or for VictoriaMetrics its -vmalert.proxyURL."
            message = f"{self.name}: it has no alerting rules, so it cannot tell which alerts fire. {remedy}"
            raise ToolError(message, "ERR_UNAVAILABLE")

    def link(self, exprs: str | Sequence[str], window: Window, grafana_url: str | None = None) -> str:
        """To a graph of these expressions over the window."""
        return self.graphs(window, grafana_url).link([exprs] if isinstance(exprs, str) else exprs)

    def graphs(self, window: Window, grafana_url: str | None = None) -> Graphs:
        if grafana_url and (uid := self.config.grafana_uid):
            return Graphs(grafana_url.rstrip("/"), window, uid)
        return Graphs(self.config.public_url, window)

    async def check(self) -> list[Check]:
        try:
            answer, now = await self.query("count(up)"), datetime.now(UTC)
            pushed = [] if answer.series or answer.warnings else await self.metric_names(Window(now - RECENT, now))
        except ToolError as error:
            return [Check.failure(self.name, error, CHECK_URL.both())]
        if answer.warnings:
            return [Check(self.name, "warning", answer.warnings[0], PARTLY_DOWN.both())]
        if pushed:
            return [
                Check(self.name, "ok", ONLY_PUSHED.both(metrics=counted(len(pushed), "pushed metric"), n=len(pushed)))
            ]
        if not answer.series:
            return [Check(self.name, "warning", NO_METRICS.both(), CHECK_TARGETS.both())]
        return [Check(self.name, "ok", TARGETS.both(count=answer.series[0].points[0][1]))]

    async def close(self) -> None:
        await self._http.close()

    async def _get(self, path: str, params: Mapping[str, str]) -> Any:
        return await self._http.request("GET", f"/api/v1/{path}", params=params)

    async def _evaluate(self, path: str, expr: str, when: dict[str, str], timeout: float | None) -> Answer:
        # Told the time limit, the server stops working on an answer that nobody waits for.
        form = {"query": expr, "timeout": f"{timeout or self.config.timeout:.3f}", **when, **_AS_IT_IS}
        try:
            reply = await self._http.request("POST", f"/api/v1/{path}", form=form)
        except HttpStatusError as error:
            if error.status in (413, 422) and len(expr.encode()) > LONG_QUERY_BYTES:
                message = f"{self.name}: it refused a query of {len(expr.encode())} bytes. Ask for less at a time."
                raise QueryTooLongError(message, "ERR_BAD_QUERY") from None
            raise self._explained(error) from None
        with understood(self.name):
            return await asyncio.to_thread(_answer, reply)

    def _explained(self, error: HttpStatusError) -> ToolError:
        try:
            reply = json.loads(error.body)
            code = "ERR_TIMEOUT" if reply["errorType"] == "timeout" else error.code
            return ToolError(f"{self.name}: {_cause(reply['error'])}", code)
        except (ValueError, LookupError, TypeError):  # a proxy's page
            return error


def _cause(error: str) -> str:
    """VictoriaMetrics repeats the whole query before it says what is wrong."""
    return clip(_REPEATED_QUERY.sub("", error), 500)


def _answer(reply: Any) -> Answer:
    kind, result = reply["data"]["resultType"], reply["data"]["result"]
    said = [str(warning) for warning in reply.get("warnings") or []]
    notes = [str(note) for note in reply.get("infos") or []] + [each for each in said if each.startswith(_NOTE)]
    warnings = [each for each in said if not each.startswith(_NOTE)]
    warnings += [_PARTIAL] if reply.get("isPartial") else []
    if kind == "string":
        return Answer([Series({"text": result[1]}, [(result[0], math.nan)])], warnings)
    if kind == "scalar":
        result = [{"metric": {}, "value": result}]
    return Answer(list(map(_series, result or [])), warnings, notes)


def _series(series: Any) -> Series:
    values = [series["value"]] if "value" in series else series.get("values", [])
    histograms = [series["histogram"]] if "histogram" in series else series.get("histograms", [])
    points = [(at, float(value)) for at, value in values]
    if histograms:
        points = sorted(points + [(at, float(histogram["count"])) for at, histogram in histograms])
    return Series(dict(series["metric"]), points, is_histogram=bool(histograms))


def _seconds(moment: datetime) -> str:
    return f"{moment.timestamp():.3f}"


def _span(window: Window) -> dict[str, str]:
    return {"start": _seconds(window.start), "end": _seconds(window.end)}
