"""One series of each metric from each job: to learn its labels, whether it is a native histogram, and its pace."""

import statistics
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property, partial
from itertools import pairwise

from engine.result import ToolError
from tools.diagnosis.map.naming import job_of
from tools.diagnosis.observe.probes import scope_labels
from tools.diagnosis.observe.pushed import pacers
from tools.diagnosis.observe.survey import either_spelling, place_labels
from tools.prometheus.client import Series, in_parts
from tools.prometheus.promql import label_list, one_of, selector

MAX_JOBS_TIMED = 50  # of the scraped, and as many of the rest
MAX_SILENT_JOBS = 100
MAX_VALUE_LENGTH = 100  # of a label to select by; a program's whole command line can be one
PLACE = "pulse_metric"  # a label that tells which metric a series came from, once a function has dropped its name


@dataclass
class Sampler:
    ask: Callable[[str], Awaitable[list[Series]]]
    names: Sequence[str]
    durations: Sequence[str]  # those that may be native histograms
    alert: Mapping[str, str]

    @cached_property
    def _job_labels(self) -> list[str]:
        return ["job", *either_spelling(["service.name"], [*self.names, *self.durations])]

    async def samples(self, jobs: Collection[str], since: timedelta) -> list[Series]:
        """`jobs` are known to have had metrics of late."""
        found = await self._one_of_each(None, [[]])
        # A job that is down or overloaded just now has only its `up`, if that, and is the one that matters most.
        heard = {job_of(each.labels) for each in self.here(found) if each.labels["__name__"] != "up"}
        scraped = {job_of(each.labels) for each in self.here(found)} - heard
        gone = sorted(set(jobs) - heard - scraped)[:MAX_SILENT_JOBS]
        if silent := [*sorted(scraped)[:MAX_SILENT_JOBS], *gone]:
            choices = [[one_of("job", silent)]]
            choices += [['job=""', one_of(label, gone)] for label in self._job_labels[1:] if gone]
            found += await self._one_of_each(f"[{since.total_seconds():.0f}s]", choices)
        return _one_kind_of_each(found)

    def here(self, samples: Sequence[Series]) -> list[Series]:
        """Those that are not of another cluster or environment than the alert."""
        place = {label: self.alert[label] for label in place_labels(self.alert)}
        return [each for each in samples if all(each.labels.get(k, value) == value for k, value in place.items())]

    async def intervals(self, samples: Sequence[Series]) -> dict[str, float]:
        """The seconds between two samples of each job, from the raw samples of a few series."""
        paced = [sample for _, sample in sorted(pacers(samples).items())]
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
        return await self.ask(f"{selector({}, *(one_of(label, values[label]) for label in short))}[20m]")

    async def _one_of_each(self, past: str | None, choices: Sequence[Sequence[str]]) -> list[Series]:
        """Of now, or of a past range."""
        found = []
        number, histogram = (f"{function}({{}}{past})" if past else "{}" for function in ("last_over_time", "rate"))
        for matchers in choices:
            found += await in_parts(self.names, partial(self._numbers, number, matchers))
            found += await in_parts(self.durations, partial(self._histograms, histogram, matchers))
        return found

    async def _numbers(self, form: str, matchers: Sequence[str], names: Sequence[str]) -> list[Series]:
        # cAdvisor's largest series is that of the whole machine, which lacks the labels of a container.
        of_containers = {name for name in names if name.startswith("container_")}
        groups = [(of_containers, ['image!=""']), (set(names) - of_containers, [])]
        chosen = (selector({}, one_of("__name__", group), *more, *matchers) for group, more in groups if group)
        return await self.ask(" or ".join(self._top(form.format(each)) for each in chosen))

    async def _histograms(self, form: str, matchers: Sequence[str], names: Sequence[str]) -> list[Series]:
        """`topk` skips native histograms, and `histogram_count` all else."""
        tops = (self._top(f"histogram_count({form.format(selector({}, *matchers, metric=name))})") for name in names)
        parts = (f'label_replace({top}, "{PLACE}", "{place}", "", "")' for place, top in enumerate(tops))
        try:
            rows = await self.ask(" or ".join(parts))
        except ToolError as error:
            if error.code == "ERR_BAD_QUERY" and "histogram_count" in str(error):
                return []  # a server without the function has no such histograms
            raise
        for row in rows:
            row.labels["__name__"] = names[int(row.labels.pop(PLACE))]
        return [replace(row, is_histogram=True) for row in rows]

    def _top(self, series: str) -> str:
        return f"topk by ({label_list(['__name__', *self._job_labels, *scope_labels(self.alert)])}) (1, {series})"


def _one_kind_of_each(samples: Sequence[Series]) -> list[Series]:
    """A job may have one histogram in both forms. And Prometheus 2 takes a native one for a gauge of 0."""
    had = {(each.labels["__name__"], job_of(each.labels), each.is_histogram) for each in samples}

    def is_spare(sample: Series) -> bool:
        name, job = sample.labels["__name__"], job_of(sample.labels)
        return (f"{name}_count", job, False) in had if sample.is_histogram else (name, job, True) in had

    return [each for each in samples if not is_spare(each)]
