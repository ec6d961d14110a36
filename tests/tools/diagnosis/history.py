"""A past for Prometheus to load, with series shaped like those of real exporters."""

import random
from datetime import UTC, datetime

from tools.prometheus.promql import selector

ALERTED = datetime(2026, 3, 2, 3, 15, tzinfo=UTC)
BUCKETS = ("0.005", "0.01", "0.025", "0.05", "0.1", "0.25", "0.5", "1", "2.5", "5", "+Inf")


class History:
    """Each series has one value before the fault and another after it. `None` is no sample at all."""

    def __init__(self, *, interval=15, minutes=30, fault_seconds=120, labels=None):
        end = int(ALERTED.timestamp())
        self.times = range(end - minutes * 60, end + 61, interval)
        self.fault = end - fault_seconds
        self.count = 0
        self.labels = labels or {}
        self._series = []
        self._random = random.Random(1)

    def gauge(self, name, labels, before, after=..., *, noise=0.0):
        self._add(name, labels, zip(self.times, self._values(before, after, noise), strict=True))

    def ramp(self, name, labels, before, at_alert):
        """Steady, and then growing from the fault on."""
        pace = (at_alert - before) / (ALERTED.timestamp() - self.fault)
        self._add(name, labels, ((at, before + pace * max(0, at - self.fault)) for at in self.times))

    def counter(self, name, labels, before, after=..., *, reset_at=None, noise=0.05):
        """`before` and `after` are rates per second."""
        total, points = 0, []
        for at, rate in zip(self.times, self._values(before, after, noise), strict=True):
            total = 0 if at == reset_at else total + (rate or 0) * self.times.step
            points.append((at, None if rate is None else total))
        self._add(name, labels, points)

    def histogram(self, name, labels, before, after=None, *, rate=20, buckets=()):
        """`before` and `after` are mean durations."""
        self.counter(f"{name}_count", labels, rate)
        self.counter(f"{name}_sum", labels, rate * before, rate * (after or before))
        for bound in buckets:
            shares = [float(mean <= float(bound)) for mean in (before, after or before)]
            self.counter(f"{name}_bucket", labels | {"le": bound}, *(rate * share for share in shares))

    def service(self, job, *, failing=0.0, seconds=0.02, cores=0.1, up=1, **labels):
        """What a client library exports. The keywords are the values after the fault."""
        labels = {"job": job, "instance": f"{job}:8080"} | labels
        self.gauge("up", labels, 1, up)
        self.counter("http_requests_total", labels | {"code": "200"}, 20, 20 * (1 - failing) if up else None)
        self.counter("http_requests_total", labels | {"code": "500"}, None, 20 * failing or None)
        self.histogram("http_request_duration_seconds", labels, 0.02, seconds)
        self.counter("process_cpu_seconds_total", labels, 0.1, cores)
        self.gauge("process_resident_memory_bytes", labels, 2e8, noise=0.02)

    def __str__(self):
        return "".join(self._series) + "# EOF\n"

    def _values(self, before, after, noise):
        for at in self.times:
            value = before if at < self.fault or after is ... else after
            yield value and value * self._random.uniform(1 - noise, 1 + noise)

    def _add(self, name, labels, points):
        series = selector(labels | self.labels, metric=name)
        self._series.append("".join(f"{series} {value:.10g} {at}\n" for at, value in points if value is not None))
        self.count += bool(self._series[-1])
