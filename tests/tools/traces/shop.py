"""A shop's traces, made by OpenTelemetry's SDK with the times given: shop → cart → PostgreSQL, and shop → payments."""

import random
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from opentelemetry.sdk.trace.id_generator import IdGenerator
from opentelemetry.trace import SpanKind, StatusCode, set_span_in_context

from tools.connections import Connections
from tools.diagnosis.config import DiagnosisConfig
from tools.registry import source_config

ALERTED = datetime.now(UTC).replace(microsecond=0) - timedelta(minutes=5)
FAULT = -120  # seconds from the alert
CART = {"server.address": "cart.shop.svc.cluster.local", "server.port": 8080}
DATABASE = {"db.system": "postgresql", "net.peer.name": "10.0.0.7", "net.peer.port": 5432}
PAYMENTS = {"url.full": "https://pay.example.com/charges?key=1"}


@dataclass
class Serve:
    """A service's work on a request. Its parts follow each other, but those in a list run at once."""

    service: str
    name: str
    own: float
    parts: list = field(default_factory=list)
    error: str | None = None
    skew: float = 0  # of its clock
    kind: SpanKind = SpanKind.SERVER
    resource: dict = field(default_factory=dict)


@dataclass
class Send:
    name: str
    peer: dict
    seconds: float  # outside the callee's span, if it has one
    callee: Serve | None = None
    error: str | None = None
    is_lost: bool = False  # its span never reaches the server
    is_awaited: bool = True
    kind: SpanKind = SpanKind.CLIENT


@dataclass
class Visit:
    """One request, whose parts a scene changes."""

    def __post_init__(self):
        self.query = Send("SELECT carts", DATABASE, 0.004)
        self.cart = Serve("cart", "GET /carts/{id}", 0.01, [Send("BEGIN", DATABASE, 0.001), self.query])
        self.to_cart = Send("GET", CART, 0.002, self.cart)
        self.to_payments = Send("POST", PAYMENTS, 0.03)
        self.shop = Serve("shop", "POST /checkout", 0.02, [self.to_cart, self.to_payments])

    def fail(self, call, error, status=None):
        """And so does shop."""
        call.error, self.shop.error = error, ""
        call.peer = call.peer | ({"http.response.status_code": status} if status else {})


class Recorder(IdGenerator):
    def __init__(self, seed=0):
        self.random, self._exporter, self._tracers = random.Random(seed), InMemorySpanExporter(), {}

    def generate_span_id(self):
        return self.random.getrandbits(63) + 1

    def generate_trace_id(self):
        return self.random.getrandbits(self.random.choice((120, 128)))  # servers drop leading zeros

    @property
    def spans(self):
        return [span for span in self._exporter.get_finished_spans() if "lost" not in span.attributes]

    def visits(self, change=lambda visit, second: None, *, alerted=ALERTED, seconds=range(-900, 0, 6)):
        for second in seconds:
            change(visit := Visit(), second)
            self.serve(visit.shop, alerted.timestamp() + second)
        return self

    def serve(self, work, start, parent=None):
        """Returns how long it took."""
        tracer = self._tracer(work)
        span = tracer.start_span(work.name, parent, work.kind, start_time=int((start + work.skew) * 1e9))
        now = start + work.own * self.random.uniform(0.8, 1.3)
        for part in work.parts:
            at_once = part if isinstance(part, list) else [part]
            now += max(self._part(each, work, now, set_span_in_context(span)) for each in at_once)
        self._end(span, work.error, now + work.skew)
        return now - start

    def _part(self, part, owner, start, parent):
        if isinstance(part, Serve):
            return self.serve(part, start, parent)
        attributes = part.peer | ({"lost": True} if part.is_lost else {})
        began = int((start + owner.skew) * 1e9)
        span = self._tracer(owner).start_span(part.name, parent, part.kind, attributes, start_time=began)
        took = part.seconds * self.random.uniform(0.8, 1.3)
        inside = self.serve(part.callee, start + took / 2, set_span_in_context(span)) if part.callee else 0
        took += 0 if part.kind is SpanKind.PRODUCER else inside
        self._end(span, part.error, start + took + owner.skew)
        return took if part.is_awaited else 0

    def _tracer(self, work):
        resource = Resource({"service.name": work.service, **work.resource})
        if resource not in self._tracers:
            provider = TracerProvider(resource=resource, id_generator=self, shutdown_on_exit=False)
            provider.add_span_processor(SimpleSpanProcessor(self._exporter))
            self._tracers[resource] = provider.get_tracer("shop")
        return self._tracers[resource]

    @staticmethod
    def _end(span, error, at):
        if error is not None:
            span.set_status(StatusCode.ERROR, error)
        span.end(int(at * 1e9))


@asynccontextmanager
async def opened(*sources, grafana_url=None):
    """Yield the diagnoser, the tools and the sources that these settings give."""
    connections = Connections(grafana_url=grafana_url)
    connections.open({each["type"]: source_config(each) for each in sources})
    diagnoser = connections.diagnoser(DiagnosisConfig())
    try:
        yield diagnoser, connections.tools(diagnoser, 10), connections.all
    finally:
        await connections.close()
