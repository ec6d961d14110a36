"""One series of each metric from each service: to learn its labels, whether it is a native histogram, and its pace."""

import statistics
from collections import defaultdict
from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, partial
from itertools import pairwise

from engine.result import ToolError
from tools.diagnosis.map.naming import CALL_LABELS, SERVICE_LABELS, WORKLOAD_LABELS, Naming, job_of
from tools.diagnosis.observe.asking import Asking
from tools.diagnosis.observe.probes import STATUS_LABELS, WORKLOAD, scope_labels, with_workload
from tools.diagnosis.observe.pushed import pacers
from tools.diagnosis.observe.survey import PLACE_LABELS, either_spelling, within
from tools.prometheus.client import Series, in_parts
from tools.prometheus.promql import PART, label_list, one_of, selector, together

MAX_JOBS_TIMED = 50  # of the scraped, and as many of the rest
MAX_SILENT = 100  # jobs, and as many targets
MAX_VALUE_LENGTH = 100  # of a label to select by; a program's whole command line can be one
_DOTTED = ("service.name", "http.response.status_code", "rpc.grpc.status_code", "k8s.cluster.name")


def owner_labels(naming: Naming) -> list[str]:
    """Those that tell one service's samples from another's. Teams that share a job do not share conventions."""
    return [*naming.config.service_labels, *SERVICE_LABELS, *WORKLOAD_LABELS, "pod", "exported_job", "job"]


@dataclass
class Sampled:
    series: list[Series] = field(default_factory=list)
    names: set[str] = field(default_factory=set)  # that were looked for
    instances: set[str] = field(default_factory=set)  # that there were
    intervals: dict[str, float] = field(default_factory=dict)  # by job


@dataclass
class Sampler:
    asking: Asking
    at: datetime
    names: Sequence[str]
    durations: Sequence[str]  # those that may be native histograms
    alert: Mapping[str, str]
    naming: Naming

    @cached_property
    def _job_labels(self) -> list[str]:
        return ["job", *either_spelling(["service.name"], [*self.names, *self.durations])]

    @cached_property
    def _owner_labels(self) -> list[str]:
        return [*self._job_labels, *(label for label in owner_labels(self.naming) if label != "pod"), WORKLOAD]

    async def add_to(self, sampled: Sampled, jobs: Collection[str], instances: set[str]) -> None:
        """Only for the metrics and targets that are new to it. `jobs` have had metrics of late; the nearest first."""
        if sampled.series:
            fresh = await self._one_of_each(None, [[]], sampled.names)
            newcomers = instances - sampled.instances
            fresh += await self._one_of_each(None, [[one_of("instance", newcomers)]] if newcomers else [])
        else:
            fresh = await self._one_of_each(None, [[]])
            fresh += await self._of_the_silent(within(self.alert, fresh), jobs)
        for each in fresh:
            each.labels.pop(WORKLOAD, None)
        sampled.series = _one_kind_of_each([*sampled.series, *fresh])
        sampled.names, sampled.instances = {*self.names, *self.durations}, instances

    async def _of_the_silent(self, found: Sequence[Series], jobs: Collection[str]) -> list[Series]:
        """What is down or overloaded just now has only its `up`, if that, and is the one that matters most."""

        def owner(sample: Series) -> tuple[str | None, ...]:
            return tuple(map(sample.labels.get, self._owner_labels))

        others = [each for each in found if each.labels["__name__"] != "up"]
        heard_jobs, heard = {job_of(each.labels) for each in others}, set(map(owner, others))
        scraped = {job_of(each.labels) for each in found} - heard_jobs
        silent = [job for job in dict.fromkeys([*jobs, *sorted(scraped)]) if job not in heard_jobs][:MAX_SILENT]
        gone = [job for job in silent if job not in scraped]
        ups = sorted((each for each in found if owner(each) not in heard), key=lambda up: up.points[-1][1])
        alone = [each.labels.get("instance", "") for each in ups if job_of(each.labels) in heard_jobs]
        choices = [[one_of("job", silent)]] if silent else []
        choices += [['job=""', one_of(label, gone)] for label in self._job_labels[1:] if gone]
        choices += [
            [one_of("instance", instances)] for instances in [list(filter(None, alone))[:MAX_SILENT]] if instances
        ]
        since = self.at - self.asking.sweep.window.start
        return await self._one_of_each(f"[{since.total_seconds():.0f}s]", choices)

    async def intervals(self, samples: Sequence[Series], nearest: Collection[str]) -> dict[str, float]:
        """The seconds between two samples of each job, from the raw samples of a few series."""
        by_job = pacers(samples)
        paced = [by_job[job] for job in dict.fromkeys([*nearest, *sorted(by_job)]) if job in by_job]
        scraped = [each for each in paced if each.labels["__name__"] == "up"]
        others = [each for each in paced if each.labels["__name__"] != "up"]
        gaps: dict[str, list[float]] = defaultdict(list)
        for few in (scraped, others):
            for series in await in_parts(few[:MAX_JOBS_TIMED], self._raw):
                gaps[job_of(series.labels)] += (b - a for (a, _), (b, _) in pairwise(series.points[-10:]))
        return {job: max(1, round(statistics.median_low(seconds))) for job, seconds in gaps.items() if seconds}

    async def _raw(self, samples: Sequence[Series]) -> list[Series]:
        labels = sorted({label for each in samples for label in each.labels})
        values = {label: {each.labels.get(label, "") for each in samples} for label in labels}
        short = (label for label in labels if label == "__name__" or max(map(len, values[label])) <= MAX_VALUE_LENGTH)
        return await self._ask(f"{selector({}, *(one_of(label, values[label]) for label in short))}[20m]")

    async def _ask(self, query: str) -> list[Series]:
        return await self.asking.instant(query, self.at)

    async def _one_of_each(
        self, past: str | None, choices: Sequence[Sequence[str]], but: Container[str] = ()
    ) -> list[Series]:
        """Of now, or of a past range."""
        found = []
        number, histogram = (f"{function}({{}}{past})" if past else "{}" for function in ("last_over_time", "rate"))
        for matchers in choices:
            found += await in_parts(
                [each for each in self.names if each not in but], partial(self._numbers, number, matchers)
            )
            found += await in_parts(
                [each for each in self.durations if each not in but], partial(self._histograms, histogram, matchers)
            )
        return found

    async def _numbers(self, form: str, matchers: Sequence[str], names: Sequence[str]) -> list[Series]:
        # cAdvisor's largest series is that of the whole machine, which lacks the labels of a container.
        of_containers = {name for name in names if name.startswith("container_")}
        groups = [(of_containers, ['image!=""']), (set(names) - of_containers, [])]
        chosen = (selector({}, one_of("__name__", group), *more, *matchers) for group, more in groups if group)
        return await self._ask(" or ".join(self._top(form.format(each)) for each in chosen))

    async def _histograms(self, form: str, matchers: Sequence[str], names: Sequence[str]) -> list[Series]:
        """`topk` skips native histograms, and `histogram_count` all else."""
        tops = (self._top(f"histogram_count({form.format(selector({}, *matchers, metric=name))})") for name in names)
        try:
            rows = await self._ask(together(tops))
        except ToolError as error:
            if error.code == "ERR_BAD_QUERY" and "histogram_count" in str(error):
                return []  # a server without the function has no such histograms
            raise
        for row in rows:
            row.labels["__name__"] = names[int(row.labels.pop(PART))]
        return [replace(row, is_histogram=True) for row in rows]

    def _top(self, series: str) -> str:
        callees = [callee for _, callee in CALL_LABELS]
        labels = ["__name__", *self._owner_labels, *callees, *STATUS_LABELS, "namespace", *PLACE_LABELS]
        labels += [*scope_labels(self.alert), *either_spelling(_DOTTED, [*self.names, *self.durations])]
        return f"topk by ({label_list(labels)}) (1, {with_workload(series, 'pod')})"


def _one_kind_of_each(samples: Sequence[Series]) -> list[Series]:
    """A job may have one histogram in both forms. And Prometheus 2 takes a native one for a gauge of 0."""
    had = {(each.labels["__name__"], job_of(each.labels), each.is_histogram) for each in samples}

    def is_spare(sample: Series) -> bool:
        name, job = sample.labels["__name__"], job_of(sample.labels)
        return (f"{name}_count", job, False) in had if sample.is_histogram else (name, job, True) in had

    return [each for each in samples if not is_spare(each)]
