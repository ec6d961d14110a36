"""OpenTelemetry's names. A server may keep their dots, and may leave out the suffixes that tell unit and type."""

import re
from collections.abc import Iterable, Mapping

from tools.diagnosis.inspect.inspector import Need
from tools.diagnosis.map.naming import plain

Metadata = Mapping[str, Mapping[str, str]]

RESOURCE = "target_info"  # where Prometheus puts what a program says of itself
SERVED = "http_server_request_duration_seconds"
WITH_ERROR_TYPE = (SERVED, "http_client_request_duration_seconds", "db_client_operation_duration_seconds")
OF_A_PROCESS = ("process_cpu_time_seconds_total", "process_memory_usage_bytes", "jvm_cpu_time_seconds_total")

# By the semantic conventions, since a server need not keep the metadata of what is pushed.
_SUFFIXES = {
    **dict.fromkeys(("http_server_request_duration", "http_client_request_duration"), "_seconds"),
    **dict.fromkeys(("rpc_server_call_duration", "rpc_client_call_duration", "jvm_gc_duration"), "_seconds"),
    **dict.fromkeys(("db_client_operation_duration", "messaging_process_duration"), "_seconds"),
    **dict.fromkeys(("http_server_duration", "http_client_duration"), "_milliseconds"),
    **dict.fromkeys(("rpc_server_duration", "rpc_client_duration"), "_milliseconds"),
    **dict.fromkeys(("process_cpu_time", "jvm_cpu_time"), "_seconds_total"),
    **dict.fromkeys(("process_memory_usage", "jvm_memory_used", "jvm_memory_limit"), "_bytes"),
    "traces_span_metrics_calls": "_total",
}
_UNITS = {"s": "_seconds", "ms": "_milliseconds", "us": "_microseconds", "By": "_bytes", "%": "_percent"}
_PART = re.compile(r"(?P<family>.*?)(?P<part>_bucket|_count|_sum|)", re.DOTALL)
_DOTTED_LABEL = re.compile(r'"([a-z_]+(?:\.[a-z_]+)+)"')


def conventional(name: str, metadata: Metadata | None = None) -> str:
    """As Prometheus's conventions have it: `process.cpu.time` is `process_cpu_time_seconds_total`."""
    found = _PART.fullmatch(name)
    family, part = (found["family"], found["part"]) if found else (name, "")
    stem = plain(family)
    if stem in _SUFFIXES:
        return f"{stem}{_SUFFIXES[stem]}{part}"
    if stem != family and (about := (metadata or {}).get(family)):
        suffixes = _UNITS.get(about.get("unit", ""), ""), "_total" if about.get("type") == "counter" else ""
        stem += "".join(suffix for suffix in suffixes if suffix not in stem)
    return stem + part


def spellings(names: Iterable[str], metadata: Metadata | None = None) -> list[dict[str, str]]:
    """From conventional names to stored ones: first of the plain, then of the dotted, as one site may have both."""
    found: list[dict[str, str]] = [{}, {}]
    for name in names:
        found[is_dotted(name)][conventional(name, metadata)] = name
    return found


def is_dotted(name: str) -> bool:
    """Or has any other character that only quotes allow."""
    return plain(name) != name


def labels_like(metric: str, query: str) -> str:
    """The quoted, dotted labels of a query, spelt as a server that spells this metric so has them."""
    return query if is_dotted(metric) else _DOTTED_LABEL.sub(lambda label: plain(label[1]), query)


_HEAP = 'sum by (job, instance) (jvm_memory_{}_bytes{{$mine,"jvm.memory.type"="heap"}})'
_POOL = 'sum by (job, instance, "db.client.connection.pool.name") (db_client_connection_{})'
_POOL_USED, _POOL_SIZE = _POOL.format('count{$mine,"db.client.connection.state"="used"}'), _POOL.format("max{$mine}")

# What the inspectors ask of other client libraries, under the same names.
NEEDS = (
    Need("heap in use", f"{_HEAP.format('used')} / {_HEAP.format('limit')}", "fullness"),
    Need("time collecting", "sum by (job, instance) (rate(jvm_gc_duration_seconds_sum{$mine}[$span]))", "ratio"),
    Need("threads", "sum by (job, instance) (jvm_thread_count{$mine})"),
    Need("goroutines", "go_goroutine_count{$mine}"),
    Need("pool in use", f"{_POOL_USED} / ({_POOL_SIZE} > 0)", "fullness"),
    Need("pool size", _POOL_SIZE),
)
