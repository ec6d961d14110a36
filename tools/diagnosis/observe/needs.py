"""The inspectors' needs as PromQL that one server understands, and its answers as readings."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from string import Template

from tools.diagnosis.inspect.inspector import Need
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.naming import target_labels, with_target
from tools.diagnosis.map.sitemap import Target
from tools.diagnosis.observations import Reading
from tools.diagnosis.observe.opentelemetry import Metadata, labels_like, spellings
from tools.diagnosis.observe.survey import place_of
from tools.prometheus.client import Series
from tools.prometheus.promql import PART, label_list, label_name, one_of, quoted, selector, together

_METRIC = re.compile(r"([A-Za-z_:][\w:]*)\{")
_RATE_OF_PART = re.compile(r"rate\([\w:]+_(sum|count)\{[^}]*\}\[\$span\]\)")
_BY_TARGET = "by (job, instance"
_BY_BUCKET = re.compile(r"\ble\)")

Needs = Sequence[Need] | Callable[[Collection[str]], Iterable[Need]]


@dataclass(frozen=True)
class Dialect:
    """Inspectors write by Prometheus's conventions. This says the same of the series that one server has."""

    classic: list[dict[str, str]]  # from conventional names to stored ones
    native: list[dict[str, str]]  # the same, for the parts that each native histogram would have
    stand_ins: set[tuple[str, str]]  # for `job` and `instance`, where series have neither

    @classmethod
    def of(cls, names: Iterable[str], metadata: Metadata, samples: Sequence[Series]) -> "Dialect":
        natives = spellings({each.labels["__name__"] for each in samples if each.is_histogram}, metadata)
        parts = ("_bucket", "_count", "_sum")
        return cls(
            spellings(names, metadata),
            [{name + part: own for name, own in stored.items() for part in parts} for stored in natives],
            {target_labels(each.labels) for each in samples if not each.labels.get("job")} - {("job", "instance")},
        )

    def needs(self, wanted: Needs) -> list[Need]:
        """Those that this server can meet."""
        found = [
            replace(need, query=self._spelt(need.query, stored, is_native))
            for is_native, spelling in enumerate((self.classic, self.native))
            for stored in filter(None, spelling)
            for need in (wanted(stored.keys()) if callable(wanted) else wanted)
            if all(metric in stored for metric in metrics_in(need))
        ]
        return list(dict.fromkeys(found))

    def matchers(self, targets: Iterable[Target]) -> list[str]:
        instances = {target.instance for target in targets}
        ids = sorted({label for _, label in self.stand_ins} - {"instance"})
        return [one_of(label, instances | ({""} if self.stand_ins else set())) for label in ("instance", *ids)]

    def _spelt(self, query: str, stored: Mapping[str, str], is_native: int) -> str:
        query = labels_like(next(iter(stored.values())), query)
        if is_native:
            query = _RATE_OF_PART.sub(r"histogram_\1(\g<0>)", query)
        query = _BY_BUCKET.sub("le, vmrange)", query)  # VictoriaMetrics has buckets of its own
        if self.stand_ins:
            labels = ["job", "instance", *(label for pair in sorted(self.stand_ins) for label in pair)]
            query = query.replace(_BY_TARGET, f"by ({label_list(labels)}")
        return _METRIC.sub(lambda metric: _opening(stored[metric[1]]), query)


def _opening(metric: str) -> str:
    """Of a selector, up to its first matcher."""
    return selector({}, "", metric=metric).removesuffix("}").replace("$", "$$")


def metrics_in(need: Need) -> list[str]:
    return _METRIC.findall(need.query)


def query_for(needs: Sequence[Need], mine: str, seconds: float) -> str:
    return together(_filled(need, mine, seconds) for need in needs)


def readings_in(
    rows: Sequence[Series], needs: Sequence[Need], seconds: float, directory: Directory, source: str
) -> Iterator[Reading]:
    for row in rows:
        labels = with_target({label: value for label, value in row.labels.items() if label not in (PART, "__name__")})
        need, points = needs[int(row.labels[PART])], [point for point in row.points if math.isfinite(point[1])]
        if points and (component := directory.target(labels)):
            job, instance = labels.get("job", ""), labels.get("instance", "")
            of_exporter = Target(job, instance, source, True) in directory.site.components[component].targets
            own = zip(target_labels(row.labels), (job, instance), strict=True)
            mine = ",".join([*(f"{label_name(label)}={quoted(value)}" for label, value in own), *place_of(labels)])
            query = _filled(need, mine, seconds)
            yield Reading(component, need.name, labels, points, need.unit, query, source, of_exporter)


def _filled(need: Need, mine: str, seconds: float) -> str:
    return Template(need.query).substitute(mine=mine, span=f"{math.ceil(seconds)}s")
