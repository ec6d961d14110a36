"""What a service exports: the same as any instrumented HTTP service, and no more."""

from collections.abc import Iterator

import psutil
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector


class _Process(Collector):
    """The library's own collector reads /proc, so on macOS it exports nothing."""

    def collect(self) -> Iterator[Metric]:
        me = psutil.Process()
        times = me.cpu_times()
        yield CounterMetricFamily("process_cpu_seconds", "CPU time spent.", times.user + times.system)
        yield GaugeMetricFamily("process_resident_memory_bytes", "Resident memory.", me.memory_info().rss)
        yield GaugeMetricFamily("process_open_fds", "Open file descriptors.", me.num_fds())
        yield GaugeMetricFamily("process_start_time_seconds", "When the process started.", me.create_time())


REGISTRY = CollectorRegistry()
REGISTRY.register(_Process())

BUILD = Gauge("app_build_info", "The release that is running.", ["version"], registry=REGISTRY)
REQUESTS = Counter("http_requests_total", "Requests answered.", ["route", "status"], registry=REGISTRY)
DURATION = Histogram("http_request_duration_seconds", "Time taken to answer.", ["route"], registry=REGISTRY)
IN_FLIGHT = Gauge("http_requests_in_flight", "Requests being answered.", registry=REGISTRY)
CALLS = Counter("http_client_requests_total", "Requests sent.", ["upstream", "status"], registry=REGISTRY)
CALL_DURATION = Histogram("http_client_request_duration_seconds", "Time waited.", ["upstream"], registry=REGISTRY)
POOL_IN_USE = Gauge("db_pool_connections_in_use", "Connections taken from the pool.", registry=REGISTRY)
POOL_SIZE = Gauge("db_pool_connections_max", "The size of the pool.", registry=REGISTRY)
