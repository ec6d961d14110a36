"""What a service's metric measures, going by its name. Some are listed; all else is read by its words."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tools.diagnosis.map.technology import Technology
from tools.diagnosis.observations import Measure, Unit
from tools.diagnosis.observe.opentelemetry import RESOURCE, SERVED, Metadata, conventional, spellings

Form = Literal[
    "level",  # a gauge
    "shortfall",  # a gauge of success, turned over
    "rate",  # a counter
    "mean",  # a histogram's or a summary's sum over its count
    "failures",  # the share of a counter whose status label says that it failed
    "rate share",  # one counter over another
    "share",  # one gauge over another
    "used",  # one less the share that is free
    "changes",  # how often its value moved
    "presence",  # only its labels matter
]
Purpose = Measure | Literal["restarts", "versions", "calls", "placement"]


@dataclass(frozen=True)
class Recipe:
    metric: str
    purpose: Purpose
    form: Form
    unit: Unit = ""
    other: str = ""  # the second metric of a share or a mean
    divisor: float = 1  # from the metric's unit to ours
    matchers: tuple[str, ...] = ()
    detail: tuple[str, ...] = ()  # for a presence: labels, the first of which to be found is what we want to know
    native: bool = False  # a histogram that is one series, with no `_count` or `_sum`

    @property
    def name(self) -> str:
        """That of its metric by Prometheus's conventions, however the server spells it."""
        return conventional(self.metric)

    @property
    def of_machine(self) -> bool:
        return self.metric.startswith(("node_", "kube_node_"))

    @property
    def of_process(self) -> bool:
        """Under an exporter's job, such a metric describes the exporter."""
        return self.name.startswith("process_") or self.purpose == "versions"

    @property
    def stores(self) -> tuple[str, ...]:
        """The technologies that it may time calls to, as `db_query_duration_seconds` does."""
        return next((_STORES[word] for word in sorted(_words(self.metric)) if word in _STORES), ())

    @property
    def outbound(self) -> bool:
        return not _OUTBOUND.isdisjoint(_words(self.metric))


_CONTAINERS = ('container!="POD"', 'image!=""')  # leaves out the sandbox, and the totals of whole cgroups
STANDARD = (
    Recipe("kube_deployment_status_replicas_unavailable", "down", "share", "ratio", "kube_deployment_spec_replicas"),
    Recipe("kube_statefulset_status_replicas_ready", "down", "used", "ratio", "kube_statefulset_replicas"),
    Recipe("kube_pod_container_status_restarts_total", "restarts", "changes"),
    Recipe("process_start_time_seconds", "restarts", "changes"),
    Recipe("kube_pod_info", "placement", "presence", detail=("node",)),
    Recipe("kube_pod_info", "placement", "presence", detail=("host_ip",)),
    Recipe("container_cpu_usage_seconds_total", "cpu", "rate", "cores", matchers=_CONTAINERS),
    Recipe(
        "container_cpu_cfs_throttled_periods_total", "cpu", "rate share", "ratio", "container_cpu_cfs_periods_total"
    ),
    Recipe("container_memory_working_set_bytes", "memory", "level", "bytes", matchers=_CONTAINERS),
    Recipe("process_cpu_seconds_total", "cpu", "rate", "cores"),
    Recipe("process_resident_memory_bytes", "memory", "level", "bytes"),
    Recipe("jvm_cpu_time_seconds_total", "cpu", "rate", "cores"),
    Recipe(RESOURCE, "versions", "presence", detail=("service_version",)),
)

# Families whose useful metrics are listed above or are an inspector's, and the monitoring's own plumbing.
_COVERED = re.compile(
    r"(?:container|kube|kubelet|machine|go|python|process_(?:virtual|max|open)|jvm|erlang|namedprocess|\w*exporter|node_(?!\w*(?:usage|utili[sz]ation))"
    r"|process_memory_virtual|system_(?:memory|swap|paging|filesystem|cpu_time|cpu_utilization)|otel_sdk"
    r"|prometheus|promhttp|alertmanager|scrape|net_conntrack|otelcol|grafana|loki|thanos|cortex|ALERTS)(?:_|$|(?<=_))"
)
_COUNTS_REQUESTS = re.compile(r"(?:requests_total|(?:request|server|server_call)_duration_\w*seconds(?:_count)?)$")
_NOT_A_READING = {"bucket", "sum", "created", "info", "max", "min", "limit", "limits", "capacity", "timestamp", "last"}
_NOT_A_READING |= {"config", "target", "threshold", "free", "available", "idle", "committed", "init", "start", "uptime"}
_LATENCY = {"latency", "latencies", "duration", "rtt"}
_REQUESTS = {"request", "requests", "call", "calls", "response", "responses", "handled", "handling", "rpc", "rq"}
_FAILURES = {"error", "errors", "failed", "failure", "failures", "exceptions", "timeouts", "rejected", "5xx"}
_SUCCESS = {"success", "availability"}
_OUTBOUND = {"client", "outbound", "outgoing", "upstream", "downstream", "dependency", "external", "egress"}
_STORES = {
    **dict.fromkeys(("db", "database", "sql", "jdbc"), ("postgresql", "mysql")),
    **dict.fromkeys(("postgres", "postgresql", "pgx"), ("postgresql",)),
    **dict.fromkeys(("mysql", "mariadb"), ("mysql",)),
    "cache": ("redis", "memcached"),
    "redis": ("redis",),
    "memcached": ("memcached",),
}
_RESOURCES: dict[Measure, set[str]] = {
    "cpu": {"cpu", "throttled"},
    "memory": {"memory", "mem", "heap", "rss"},
    "disk": {"disk", "filesystem"},
    "saturation": {"pool", "queue", "queued", "backlog", "lag", "pending", "waiting", "connections", "threads"},
}
_UNITS: dict[str, tuple[Unit, float]] = {
    "percent": ("ratio", 100),
    "ratio": ("ratio", 1),
    "seconds": ("seconds", 1),
    "milliseconds": ("seconds", 1e3),
    "ms": ("seconds", 1e3),
    "microseconds": ("seconds", 1e6),
    "bytes": ("bytes", 1),
    "cores": ("cores", 1),
    "millicores": ("cores", 1e3),
}


def counts_requests(name: str) -> bool:
    return bool(_COUNTS_REQUESTS.search(conventional(name))) and _OUTBOUND.isdisjoint(_words(name))


def may_be_native(name: str) -> bool:
    """By its name, a native histogram of durations looks like a gauge. Only a sample tells."""
    words = _words(name := conventional(name))
    return _is_latency(words) and not name.endswith(("_count", "_total")) and words.isdisjoint(_NOT_A_READING)


def recipes_for(names: Collection[str], metadata: Metadata, technologies: Sequence[Technology]) -> list[Recipe]:
    """The names alone are enough for metrics that follow the conventions."""
    found = []
    for stored in spellings(names, metadata):
        types = {name: metadata.get(own, {}).get("type", "") for name, own in stored.items()}
        recipes = _recipes(stored, types, technologies)
        if RESOURCE not in names and f"{SERVED}_count" in stored:  # then every series says what its program is
            recipes.append(Recipe(f"{SERVED}_count", "versions", "presence", detail=("service_version",)))
        found += [replace(each, metric=stored[each.metric], other=stored.get(each.other, "")) for each in recipes]
    return found


def native_recipes(names: Collection[str], metadata: Metadata, technologies: Sequence[Technology]) -> list[Recipe]:
    """Those that each would have as a classic histogram."""
    return [
        replace(recipe, metric=name, other="", native=True)
        for name in sorted(names)
        for recipe in _recipes([conventional(name, metadata) + part for part in ("_count", "_sum")], {}, technologies)
    ]


def _recipes(names: Collection[str], types: Mapping[str, str], technologies: Sequence[Technology]) -> list[Recipe]:
    theirs = tuple(prefix for technology in technologies for prefix in technology.prefixes)
    shared = {name for technology in technologies for name in technology.signals}
    known = {name for name in names if name in shared or not name.startswith(theirs)}
    standard = [recipe for recipe in STANDARD if {recipe.metric, recipe.other or recipe.metric} <= known]
    others = sorted(known - {recipe.metric for recipe in STANDARD})
    return standard + [each for name in others if not _COVERED.match(name) for each in _read(name, known, types)]


def _read(name: str, known: set[str], types: Mapping[str, str]) -> Iterator[Recipe]:
    words = _words(name)
    family = name.removesuffix("_count")
    if name.endswith(("build_info", "version_info")):
        yield Recipe(name, "versions", "presence", detail=("version", "revision", "commit"))
    elif words & _NOT_A_READING or f"{name}_count" in known:  # the latter: a summary's quantiles
        return
    elif family != name and f"{family}_sum" in known:
        yield from _of_distribution(name, words, f"{family}_sum")
    elif types.get(name) == "counter" or (name.endswith("_total") and types.get(name) != "gauge"):
        yield from _of_counter(name, words, known)
    else:
        yield from _of_gauge(name, words)


def _of_distribution(count: str, words: set[str], total: str) -> Iterator[Recipe]:
    """The mean costs two series where a quantile costs a dozen, and does not jump from bucket to bucket."""
    unit, divisor = _unit(words)
    if _is_latency(words):
        yield Recipe(count, "latency", "mean", unit, total, divisor)
        yield Recipe(count, "errors", "failures", "ratio")
        yield Recipe(count, "traffic", "rate", "per second")


def _is_latency(words: set[str]) -> bool:
    timed = _unit(words)[0] == "seconds" and words & (_REQUESTS | {"query", "wait", "acquire"})
    return bool(words & _LATENCY or timed)


def _of_counter(name: str, words: set[str], known: set[str]) -> Iterator[Recipe]:
    if failure := words & _FAILURES:
        whole = name.replace(f"_{min(failure)}", "")
        if whole != name and whole in known:
            yield Recipe(name, "errors", "rate share", "ratio", whole)
        else:
            yield Recipe(name, "errors", "rate", "per second")
    elif words & _REQUESTS and not words & {"bytes", "size", "seconds"}:
        yield Recipe(name, "errors", "failures", "ratio")
        yield Recipe(name, "traffic", "rate", "per second")
        yield Recipe(name, "calls", "presence")
    elif words & _RESOURCES["cpu"] and "seconds" in words:
        yield Recipe(name, "cpu", "rate", "cores")
    elif "restarts" in words:
        yield Recipe(name, "restarts", "changes")


def _of_gauge(name: str, words: set[str]) -> Iterator[Recipe]:
    unit, divisor = _unit(words)
    if words & _SUCCESS and unit == "ratio":
        yield Recipe(name, "errors", "shortfall", unit, divisor=divisor)
    elif words & _FAILURES and (unit == "ratio" or "rate" in words):
        yield Recipe(name, "errors", "level", unit, divisor=divisor)
    elif words & _LATENCY or (unit == "seconds" and words & _REQUESTS):
        yield Recipe(name, "latency", "level", unit, divisor=divisor)
    elif resource := next((kind for kind, signs in _RESOURCES.items() if words & signs), None):
        yield Recipe(name, resource, "level", unit, divisor=divisor)
    elif words & _REQUESTS and words & {"per", "rate"}:
        yield Recipe(name, "traffic", "level")


def _unit(words: set[str]) -> tuple[Unit, float]:
    return next((unit for word, unit in _UNITS.items() if word in words), ("", 1))


def _words(name: str) -> set[str]:
    """A recording rule's `rate5m` is the word `rate`."""
    return set(re.split(r"[_:.]+", re.sub(r"rate\d+[smh]", "rate", name.lower())))
