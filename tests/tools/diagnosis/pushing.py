"""Programs with OpenTelemetry's metrics, and their way into each kind of server.

VictoriaMetrics gets OTLP itself. Debian builds Prometheus without its OTLP receiver, so it gets by remote write what
that receiver would store, under each of its translation strategies.
"""

import math
import random
import struct
import uuid
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise

from tests.servers.prometheus import PROMETHEUS_3, SYSTEM, VICTORIA, flush, post, prometheus
from tests.tools.diagnosis.history import ALERTED

FAULT = -300  # seconds from the alert
SCALE = 2  # four buckets for each doubling
ENVIRONMENT = "deployment.environment.name"


@dataclass(frozen=True)
class Storage:
    kind: str
    dots: bool
    suffixes: bool

    def label(self, name):
        return name if self.dots else name.replace(".", "_")

    def metric(self, name, unit, form="histogram"):
        unit = {"s": "_seconds", "By": "_bytes"}.get(unit, "")
        return self.label(name) + (unit + "_total" * (form == "counter")) * self.suffixes


STORAGES = {
    "prometheus2": Storage(SYSTEM, dots=False, suffixes=True),
    "prometheus3-with-dots": Storage(PROMETHEUS_3, dots=True, suffixes=True),
    "prometheus3-untranslated": Storage(PROMETHEUS_3, dots=True, suffixes=False),
    "victoriametrics": Storage(VICTORIA, dots=True, suffixes=False),
    "victoriametrics-translated": Storage(VICTORIA, dots=False, suffixes=True),
}


class Program:
    """One instance. Each value is a pair: before the fault, and after it."""

    def __init__(self, name, environment, *, namespace="shop", version="1.0", since=-1800, until=60, every=60):
        self._random = random.Random(f"{environment} {namespace} {name} {since}")
        instance = str(uuid.UUID(int=self._random.getrandbits(128)))
        self.resource = {"service.namespace": namespace, "service.name": name, "service.instance.id": instance}
        self.resource |= {"service.version": version, ENVIRONMENT: environment}
        start = int(ALERTED.timestamp()) - self._random.randrange(10)  # programs push out of step
        self._moments = [(start + second, second > FAULT) for second in range(since, until + 1, every)]
        self._every, self.streams = every, []

    def gauge(self, name, unit, values, attributes=None):
        self.streams.append(("gauge", name, unit, attributes or {}, [(at, values[bad]) for at, bad in self._moments]))

    def counter(self, name, unit, rates):
        total = 0
        points = [(at, total := total + rates[bad] * self._every) for at, bad in self._moments]
        self.streams.append(("counter", name, unit, {}, points))

    def histogram(self, name, durations, attributes=None):
        """Each of `durations` has, for each length in seconds, how many a second take that long."""
        buckets, total, points = Counter(), 0, []
        for at, bad in self._moments:
            for seconds, rate in durations[bad].items():
                count = round(rate * self._every * self._random.uniform(0.95, 1.05))
                buckets[math.ceil(math.log2(seconds) * 2**SCALE)] += count
                total += count * seconds
            if buckets:
                counts = [buckets[index] for index in range(min(buckets), max(buckets) + 1)]
                points.append((at, (total, min(buckets), counts)))
        self.streams.append(("histogram", name, "s", attributes or {}, points))

    def as_otlp(self):
        def attributes(field, pairs):
            return b"".join(
                _nested(field, _nested(1, key), _nested(2, _nested(1, value))) for key, value in pairs.items()
            )

        metrics = []
        for form, name, unit, labels, points in self.streams:
            data = b""
            for at, value in points:
                if form == "histogram":
                    total, first, counts = value
                    buckets = _nested(8, _signed(1, first - 1), _nested(2, *map(_varint, counts)))
                    fields = _fixed(4, sum(counts), "<Q"), _fixed(5, total), _signed(6, SCALE), buckets
                    data += _nested(1, attributes(1, labels), _fixed(3, at * 10**9, "<Q"), *fields)
                else:
                    data += _nested(1, attributes(7, labels), _fixed(3, at * 10**9, "<Q"), _fixed(4, value))
            cumulative, monotonic = _whole(2, 2), _whole(3, 1)
            field, *more = {"gauge": [5], "counter": [7, cumulative, monotonic], "histogram": [10, cumulative]}[form]
            metrics.append(_nested(2, _nested(1, name), _nested(3, unit), _nested(field, data, *more)))
        return _nested(1, _nested(1, attributes(1, self.resource)), _nested(2, *metrics))

    def as_remote_write(self, storage):
        about = dict(self.resource)
        target = {"job": f"{about.pop('service.namespace')}/{about.pop('service.name')}"}
        target |= {"instance": about.pop("service.instance.id"), ENVIRONMENT: about[ENVIRONMENT]}
        written = b""
        info = ("gauge", "target_info", "", about, [(at, 1) for at, _ in self._moments])
        for form, name, unit, attributes, points in [*self.streams, info]:
            labels = {storage.label(key): value for key, value in (target | attributes).items()}
            labels["__name__"] = storage.metric(name, unit, form)
            series = [_nested(1, _nested(1, key), _nested(2, value)) for key, value in sorted(labels.items())]
            for at, value in points:
                if form == "histogram":
                    total, first, counts = value
                    span = _nested(11, _signed(1, first), _whole(2, len(counts)))
                    steps = (_signed(12, b - a) for a, b in pairwise([0, *counts]))
                    fields = _whole(1, sum(counts)), _fixed(3, total), _signed(4, SCALE), _whole(6, 0), span, *steps
                    series.append(_nested(4, *fields, _whole(15, at * 1000)))
                else:
                    series.append(_nested(2, _fixed(1, value), _whole(2, at * 1000)))
            written += _nested(1, *series)
        return written


@contextmanager
def pushed(folder, programs, storage, history=None):
    """Yield the URL of a server that was sent all that these programs measured."""
    protobuf = {"Content-Type": "application/x-protobuf"}
    flags = ["--web.enable-remote-write-receiver", "--enable-feature=native-histograms"]
    if storage.kind == VICTORIA:
        flags = [] if storage.dots else ["-opentelemetry.usePrometheusNaming"]
    with prometheus(folder, history=history, flags=flags, kind=storage.kind) as url:
        if storage.kind == VICTORIA:
            post(f"{url}/opentelemetry/v1/metrics", b"".join(each.as_otlp() for each in programs), protobuf)
            flush(url)
        else:
            body = b"".join(each.as_remote_write(storage) for each in programs)
            one_literal = _varint(len(body)) + b"\xfc" + struct.pack("<I", len(body) - 1) + body
            post(f"{url}/api/v1/write", one_literal, protobuf | {"Content-Encoding": "snappy"})
        yield url


def _varint(number):
    low, high = number % 128, number // 128
    return bytes([low + 128]) + _varint(high) if high else bytes([low])


def _whole(field, number):
    return _varint(field * 8) + _varint(number)


def _signed(field, number):
    return _whole(field, 2 * number if number >= 0 else -2 * number - 1)


def _fixed(field, number, layout="<d"):
    return _varint(field * 8 + 1) + struct.pack(layout, number)


def _nested(field, *parts):
    content = b"".join(part.encode() if isinstance(part, str) else part for part in parts)
    return _varint(field * 8 + 2) + _varint(len(content)) + content
