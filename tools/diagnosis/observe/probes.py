"""Turns recipes into PromQL that aggregates on the server, going by the labels of a few sample series."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tools.diagnosis.map.addresses import address_of
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.naming import (
    ADDRESS_LABELS,
    HOST_LABELS,
    PEER_LABELS,
    POD_LABELS,
    Naming,
    call_labels,
    first_of,
    is_placeholder,
    job_label,
    job_of,
    plain,
)
from tools.diagnosis.observe.catalogue import STANDARD, Purpose, Recipe
from tools.diagnosis.observe.opentelemetry import RESOURCE, WITH_ERROR_TYPE, labels_like
from tools.diagnosis.observe.survey import place_labels
from tools.prometheus.client import Series
from tools.prometheus.promql import escaped, label_list, label_name, quoted, selector
from tools.services import POD_SUFFIX

WORKLOAD = "pod_of"  # a label that our queries make: a pod's name less its suffix

# A client's mistake, such as a 404 or NOT_FOUND, is no failure of the service.
_FAILED = "(?i)5..|.*error|.*fail.*|timeout|unavailable|internal|deadline_?exceeded|resource_?exhausted"
_FAILED_GRPC = "2|4|8|13|14|15"
STATUS_LABELS = {
    **dict.fromkeys(("code", "status", "status_code", "response_code", "http_status_code", "http_status"), _FAILED),
    **dict.fromkeys(("http_response_status_code", "grpc_code", "result", "classification"), _FAILED),
    "rpc_grpc_status_code": _FAILED_GRPC,
}
REVISION_LABELS = ("revision", "commit", "git_commit", "git_sha", "sha", "vcs_ref_head_revision")
_ERROR_TYPE = '"error.type"!~"|4.."'  # a call that got no answer has this, and no status
_OF_REQUESTS = ("errors", "latency", "traffic", "calls")
# Under a cap on queries, each purpose takes turns in this order, and the first three have two turns a round.
_TURNS: tuple[Purpose, ...] = (
    *("errors", "latency", "cpu", "errors", "latency", "cpu"),
    *("down", "calls", "memory", "restarts", "saturation", "disk", "traffic", "versions", "placement"),
)


@dataclass(frozen=True)
class Shape:
    """Which labels of a series say whom it describes."""

    owner: str
    caller: str | None = None
    detail: str | None = None  # a version, or the machine that a pod runs on
    revision: str | None = None  # the commit behind a version

    @property
    def labels(self) -> list[str]:
        return [label for label in (self.caller, self.owner, self.detail, self.revision) if label]


@dataclass(frozen=True)
class Probe:
    recipe: Recipe
    shapes: tuple[Shape, ...]
    scope: tuple[str, ...]  # matchers that keep it to the alert's cluster and namespace
    failed: tuple[str, ...]  # matchers, any of which marks a request as failed
    jobs: frozenset[str]
    owners: frozenset[str]  # whose samples showed the metric
    among: tuple[tuple[str, ...], ...] = ()  # if any, only series that fit one of these sets of matchers are read

    def expression(self, seconds: float, row: Mapping[str, str] | None = None) -> str:
        """With `row`, the labels of one series of the answer, the query for only that one."""
        if self.among and not row:
            parts = (replace(self, scope=(*self.scope, *matchers), among=()) for matchers in self.among)
            return " or ".join(f"({part.expression(seconds)})" for part in parts)
        recipe, span = self.recipe, f"[{math.ceil(seconds)}s]"
        pod = next((label for shape in self.shapes for label in shape.labels if _column(label) == WORKLOAD), "")
        wanted = {label: value for label, value in (row or {}).items() if label != WORKLOAD}
        matchers = [*self.scope, *recipe.matchers]
        if row and WORKLOAD in row:
            matchers.append(f"{label_name(pod)}=~" + quoted(f"{escaped(row[WORKLOAD])}({POD_SUFFIX})?"))
        labels = dict.fromkeys(_column(label) for shape in self.shapes for label in shape.labels)

        def series(metric: str = recipe.metric, *more: str) -> str:
            return selector(wanted, *matchers, *more, metric=metric)

        def over(operator: str, inner: str) -> str:
            if row:
                return f"{operator}({inner})"
            if pod:  # renaming is dear for the server, so each pod's series are first made one
                by_pod = label_list(label for shape in self.shapes for label in shape.labels)
                inner = with_workload(f"{operator} by ({by_pod}) ({inner})", pod)
            return f"{operator} by ({label_list(labels)}) ({inner})"

        def rate(metric: str = recipe.metric, *more: str, part: str = "count") -> str:
            whole = f"rate({series(metric, *more)}{span})"
            return f"histogram_{part}({whole})" if recipe.native else whole

        scaled = f" / {recipe.divisor:g}" if recipe.divisor != 1 else ""
        match recipe.form:
            case "level":
                return over("max", series()) + scaled
            case "shortfall":
                return f"1 - {over('avg', series())}{scaled}"
            case "rate":
                return over("sum" if recipe.unit == "per second" else "max", rate())
            case "mean":
                return f"{over('sum', rate(recipe.other or recipe.metric, part='sum'))} / {over('sum', rate())}{scaled}"
            case "failures" | "rate share":
                part = " or ".join(rate(recipe.metric, matcher) for matcher in self.failed) or rate()
                whole = over("sum", rate(recipe.other or recipe.metric))
                return f"({over('sum', part)} or 0 * {whole}) / {whole}"  # a counter is absent until its first failure
            case "share":
                return over("max", f"{series()} / {series(recipe.other)}")
            case "used":
                return f"1 - {over('min', f'{series()} / {series(recipe.other)}')}"
            case "changes":  # VictoriaMetrics's own `changes` counts a new series' first sample
                return over("count", f"max_over_time({series()}{span}) - min_over_time({series()}{span}) >= 1")
            case "presence":
                return over("group", series())

    def subject(self, row: Mapping[str, str], directory: Directory) -> tuple[str, str | None, Shape] | None:
        """The service, caller and shape of one series of the answer."""

        def named(label: str) -> str:
            return directory.by_label(label, row[_column(label)])

        for shape in self.shapes:
            if all(row.get(_column(label)) for label in shape.labels):
                service, caller = named(shape.owner), named(shape.caller) if shape.caller else None
                if caller and service not in directory.site.components:
                    service = _peer(row[_column(shape.owner)], directory)
                elif not caller and self.recipe.purpose in _OF_REQUESTS and self.recipe.stores:
                    service, caller = directory.sole(*self.recipe.stores) or service, service
                if is_placeholder(service):
                    return None
                known = caller and caller != service and not is_placeholder(caller)
                return service, caller if known else None, shape
        return None


def with_workload(series: str, pod_label: str) -> str:
    return f'label_replace({series}, "{WORKLOAD}", "$1", {quoted(pod_label)}, "(.+?)(?:{POD_SUFFIX})?")'


def _peer(name: str, directory: Directory) -> str:
    """A client names its peer as it pleases: by an address, a replica's host or a technology."""
    address = address_of(name)
    return (address and directory.at(address)) or directory.guess(name) or directory.resolve(name)


def plan(
    recipes: Iterable[Recipe], samples: Sequence[Series], alert: Mapping[str, str], directory: Directory
) -> list[Probe]:
    """The probes that these samples allow, the most useful first."""
    by_metric = defaultdict(list)
    for sample in samples:
        by_metric[sample.labels.get("__name__"), sample.is_histogram].append(sample)
    service = directory.subject(alert)
    queues: dict[Purpose, list[Probe]] = defaultdict(list)
    for recipe in recipes:
        if probe := _probe(recipe, by_metric[recipe.metric, recipe.native], alert, directory):
            queues[recipe.purpose].append(probe)

    def worth(probe: Probe) -> tuple[bool, bool, int]:
        between_services = any(shape.caller for shape in probe.shapes)
        return probe.recipe in STANDARD or between_services, service in probe.owners, len(probe.owners)

    best_first = {
        purpose: sorted(_without_repeats(queue), key=worth, reverse=True) for purpose, queue in queues.items()
    }
    return list(_in_turns(best_first))


def _in_turns(queues: dict[Purpose, list[Probe]]) -> Iterator[Probe]:
    while any(queues.values()):
        yield from (queues[purpose].pop(0) for purpose in _TURNS if queues.get(purpose))


def _without_repeats(probes: Sequence[Probe]) -> list[Probe]:
    """A histogram's count says the same as the request counter beside it, such as `http_requests_total`."""

    def sense(probe: Probe) -> object:
        recipe = probe.recipe
        return recipe.form, recipe.name.partition("_")[0], probe.shapes, probe.jobs, probe.owners

    counted = {sense(probe) for probe in probes if probe.recipe.name.endswith("_total")}
    return [
        probe
        for probe in probes
        if not (probe.recipe.native or probe.recipe.metric.endswith("_count")) or sense(probe) not in counted
    ]


def scope_labels(alert: Mapping[str, str]) -> list[str]:
    return [*place_labels(alert), *(["namespace"] if "namespace" in alert else [])]


def _probe(recipe: Recipe, samples: Sequence[Series], alert: Mapping[str, str], directory: Directory) -> Probe | None:
    if not samples:
        return None
    naming, scope = directory.naming, []
    for label in scope_labels(alert):
        values = {sample.labels.get(label) for sample in samples}
        if values == {None} or (label == "namespace" and recipe.of_machine):
            continue  # an external label is on the alert and on no series
        if alert[label] in values:
            scope.append(f"{label_name(label)}={quoted(alert[label])}")
            samples = [sample for sample in samples if sample.labels.get(label) == alert[label]]
        elif label != "namespace" or not any(_reaches_in(sample.labels, naming) for sample in samples):
            return None
    shaped = [(shape, sample.labels) for sample in samples if (shape := _shape(recipe, sample.labels, naming))]
    shapes = {shape for shape, _ in shaped}
    sides = ((shape.owner if call_labels(labels) else shape.caller or shape.owner, labels) for shape, labels in shaped)
    statuses = {status for sample in samples if (status := first_of(STATUS_LABELS, sample.labels))}
    failed = [f"{label_name(label)}=~{quoted(STATUS_LABELS[plain(label)])}" for label in sorted(statuses)]
    if recipe.name.removesuffix("_count") in WITH_ERROR_TYPE:
        failed.append(labels_like(recipe.metric, _ERROR_TYPE))
    if not shapes or (recipe.form == "failures" and not failed):
        return None
    return Probe(
        recipe,
        shapes=tuple(
            sorted(
                shapes,
                key=lambda shape: (not shape.caller, naming.precedence(shape.owner), not shape.revision, shape.labels),
            )
        ),
        scope=tuple(scope),
        failed=tuple(failed) if recipe.form == "failures" else (),
        jobs=frozenset(job_of(sample.labels) for sample in samples),
        owners=frozenset(directory.by_label(label, labels[label]) for label, labels in sides),
    )


def _reaches_in(labels: Mapping[str, str], naming: Naming) -> bool:
    """Does a series from another namespace matter? A collector's namespace is not that of the spans it counts."""
    declared = {callee for callees in naming.config.dependencies.values() for callee in callees}
    return (
        bool(call_labels(labels)) or bool(first_of(["service_name"], labels)) or naming.service_of(labels) in declared
    )


def _shape(recipe: Recipe, labels: Mapping[str, str], naming: Naming) -> Shape | None:
    if call := call_labels(labels):
        return Shape(owner=call[1], caller=call[0])
    owner = first_of(HOST_LABELS, labels) if recipe.of_machine else naming.owner_label(labels)
    if recipe.metric == RESOURCE:  # it has labels, such as its pod, that the program's other series lack
        owner = job_label(labels)
    if not owner:
        return None
    if recipe.purpose in _OF_REQUESTS:
        # On a server's own metric, OpenTelemetry's `server_address` is the server itself.
        if peer := first_of((*PEER_LABELS, *ADDRESS_LABELS) if recipe.outbound else PEER_LABELS, labels):
            return Shape(owner=peer, caller=owner)
        if recipe.outbound and not recipe.stores:
            return None  # it says that the service waits for someone, and not for whom
    if recipe.detail:
        detail = first_of(recipe.detail, labels)
        revision = first_of(REVISION_LABELS, labels) if recipe.purpose == "versions" else None
        return Shape(owner, detail=detail, revision=revision if revision != detail else None) if detail else None
    return None if recipe.purpose == "calls" else Shape(owner)


def _column(label: str) -> str:
    return WORKLOAD if plain(label) in POD_LABELS else label
