"""A program that pushes its metrics has no `up`. That its samples keep coming stands in for one."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from tools.diagnosis.map.naming import job_label, job_of
from tools.diagnosis.observe.catalogue import counts_requests
from tools.diagnosis.observe.opentelemetry import OF_A_PROCESS, RESOURCE, conventional
from tools.prometheus.client import Point, Series
from tools.prometheus.promql import label_name, one_of, selector
from tools.window import Window

MISSED_PUSHES = 2.5  # one lost push is no death
MIN_SILENCE = 60  # seconds; a collector holds samples back, to send them in batches


@dataclass(frozen=True)
class Pulse:
    """Of a whole job: its instances get new ids at each start, so one that ends alone may only have been replaced."""

    job: str
    label: str  # that holds the job
    metric: str
    interval: float
    serves: bool

    def span(self, step: float) -> int:
        return math.ceil(max(MISSED_PUSHES * self.interval, MIN_SILENCE, step))

    def query(self, step: float, jobs: Collection[str], place: Sequence[str]) -> str:
        series = selector({}, one_of(self.label, jobs), *place, metric=self.metric)
        return f"group by ({label_name(self.label)}) (count_over_time({series}[{self.span(step)}s]))"

    def as_up(self, heard: Sequence[Point], window: Window, step: float) -> list[Point]:
        """0 from the first push that did not come. Nothing for what only ran for a while, as a batch does."""
        start = window.start.timestamp()
        present = {round((at - start) / step) for at, _ in heard}
        if not present or (min(present) * step > self.span(step) and not self.serves):
            return []
        last = round(window.length.total_seconds() / step)
        late = max(0, math.floor((self.span(step) - self.interval) / step))  # for so long, the range still has a sample
        return [
            (start + n * step, float(all(each in present for each in range(n, min(n + late, last) + 1))))
            for n in range(min(present), last + 1)
        ]


def pacers(samples: Iterable[Series]) -> dict[str, Series]:
    """For each job, the series most sure to get a sample at every scrape or push."""

    @cache
    def doubt(name: str) -> tuple[bool, bool, bool, bool, str]:
        return name != "up", name != RESOURCE, conventional(name) not in OF_A_PROCESS, not counts_requests(name), name

    return {
        job_of(each.labels): each
        for each in sorted(samples, key=lambda each: doubt(each.labels["__name__"]), reverse=True)
    }


def pulses_of(samples: Sequence[Series], jobs: Collection[str], intervals: Mapping[str, float]) -> list[list[Pulse]]:
    """Of those among these jobs that have no `up`, in groups that one query can read."""
    serving = {job_of(each.labels) for each in samples if counts_requests(each.labels["__name__"])}
    groups = defaultdict(list)
    for job, sample in sorted(pacers(samples).items()):
        metric, label = sample.labels["__name__"], job_label(sample.labels)
        if metric != "up" and label and job in jobs and job in intervals:
            groups[label, metric, intervals[job]].append(Pulse(job, label, metric, intervals[job], job in serving))
    return list(groups.values())


def fell_silent_together(ups: Mapping[Pulse, Sequence[Point]], step: float) -> float | None:
    """Since when, if all did: then it is what carries their metrics that has failed."""
    if len(ups) < 2 or any(points[-1][1] for points in ups.values()):
        return None
    ends = [max((at for at, up in points if up), default=points[0][0]) for points in ups.values()]
    return max(ends) if max(ends) - min(ends) <= max(pulse.interval for pulse in ups) + step else None
