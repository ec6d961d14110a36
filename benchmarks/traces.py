"""The CPU time that a sample of large traces takes, from Jaeger's JSON to a diagnosis, and the size that is kept.

A gateway calls 40 services, each of which asks a database three times. One of them turns slow.
"""

import asyncio
import json
import random
import time
from datetime import UTC, datetime

from aiohttp import web
from pydantic import TypeAdapter

from engine.scratch import scratch_context
from tests.support import serving
from tools.connections import Connections
from tools.diagnosis.conclude import conclude
from tools.diagnosis.config import DiagnosisConfig
from tools.diagnosis.types import Symptom
from tools.traces.calls import TracedCall
from tools.traces.config import JaegerConfig

ALERTED = datetime(2026, 3, 2, 3, 15, tzinfo=UTC)
SERVICES = [f"service-{letter}{other}" for letter in "abcdefgh" for other in "vwxyz"]
CULPRIT = SERVICES[-1]


def trace(start: int) -> dict[str, object]:
    id, spans = f"{random.getrandbits(128):032x}", []

    def add(service: str, kind: str, parent: str, at: int, took: int, **tags: str) -> str:
        references = [{"refType": "CHILD_OF", "traceID": id, "spanID": parent}] if parent else []
        pairs = [{"key": key, "value": value} for key, value in {"span.kind": kind, **tags}.items()]
        span = {"traceID": id, "spanID": f"{len(spans) + 1:016x}", "operationName": "GET /items", "tags": pairs}
        spans.append(span | {"references": references, "processID": service, "startTime": at, "duration": took})
        return spans[-1]["spanID"]

    added = 900_000 * (start / 1e6 > ALERTED.timestamp() - 120)
    root = add("gateway", "server", "", start, 5000 * len(SERVICES) + added)
    for place, service in enumerate(SERVICES):
        at, took = start + 5000 * place, 4000 + added * (service == CULPRIT)
        served = add(service, "server", add("gateway", "client", root, at, took + 500), at, took)
        for query in range(3):
            add(service, "client", served, at + 1000 * query, 900, **{"db.system": "postgresql"})
    return {"spans": spans, "processes": {name: {"serviceName": name} for name in ("gateway", *SERVICES)}}


async def main() -> None:
    spent, sent = 0.0, 0  # by the stand-in

    async def search(request: web.Request) -> web.Response:
        nonlocal spent, sent
        began, end, limit = time.thread_time(), int(request.query["end"]), int(request.query["limit"])
        is_filtered = request.query.keys() & {"tags", "minDuration"}
        traces = [] if is_filtered else [trace(end - 100_000 * each) for each in range(1, limit + 1)]
        body = json.dumps({"data": traces})
        spent, sent = spent + time.thread_time() - began, sent + sum(len(each["spans"]) for each in traces)
        return web.Response(text=body)

    async def services(_: web.Request) -> web.Response:
        return web.json_response({"data": ["gateway", *SERVICES]})

    app, connections = web.Application(), Connections()
    app.add_routes([web.get("/api/traces", search), web.get("/api/services", services)])
    async with serving(app) as url:
        connections.open({"jaeger": JaegerConfig(url=url)})
        diagnoser, began = connections.diagnoser(DiagnosisConfig()), time.process_time()
        seen = await diagnoser.observe(Symptom(ALERTED, {"service": "gateway"}), scratch_context())
        found = await conclude(seen, diagnoser.inspectors, scratch_context())
        seconds = time.process_time() - began - spent
        await connections.close()
    kept = len(TypeAdapter(list[TracedCall]).dump_json(seen.traces))
    print(f"{sent:,} spans: {seconds:.1f} s of CPU, {kept / 1e6:.1f} MB kept\n{found.headline}", *seen.gaps, sep="\n")
    if found.suspects[0].service != CULPRIT:
        raise SystemExit("The culprit was missed.")


if __name__ == "__main__":
    asyncio.run(main())
