"""A real Jaeger on loopback, which takes the spans of OpenTelemetry's SDK."""

from contextlib import contextmanager

from benchmarks.lab.apps.zipkin import ZipkinExporter
from benchmarks.lab.jaeger import INSTALL, PROGRAM, Jaeger
from tests.support import free_port, need, running


@contextmanager
def jaeger(folder, spans=()):
    """Yield the URL of a server that has stored these spans."""
    need(str(PROGRAM), install=INSTALL)
    server = Jaeger(iter(free_port, None))
    with running(server.command, folder / "jaeger.log", env=server.environment):
        server.await_start()
        if spans:
            ZipkinExporter(server.spans_url).export(spans)
            last = spans[-1].context
            server.await_span(f"{last.trace_id:032x}", f"{last.span_id:016x}")
        yield server.url
