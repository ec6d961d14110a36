"""A stand-in for Tempo's query API, with its limits, its errors, and its spelling of ids."""

import json
import re
from collections import defaultdict

from aiohttp import web
from google.protobuf.json_format import MessageToDict
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans

MAX_RANGE_SECONDS = 168 * 3600

STRING = r'"(?:[^"\\]|\\.)*"'
CONDITION = re.compile(rf"(resource\.service\.name|name) = ({STRING})|status = (error)|duration >= (\d+)ms")
QUERY = re.compile(rf"\{{ (?:{CONDITION.pattern})(?: && (?:{CONDITION.pattern}))* \}}")


class FakeTempo:
    """It holds the SDK's spans. With a `tenant` it is multi-tenant, and refuses a request that names none."""

    def __init__(self, spans=(), *, tenant=None):
        self.tenant, self.queries = tenant, []
        self.expired = set()  # ids that a search still finds
        self.traces = defaultdict(list)
        for span in spans:
            self.traces[span.context.trace_id].append(span)
        self.app = web.Application()
        self.app.router.add_get("/api/search", self._search)
        self.app.router.add_get("/api/search/tag/service.name/values", self._services)
        self.app.router.add_get("/api/traces/{id}", self._trace)
        self.app.router.add_get("/{rest:.*}", self._no_page)

    async def _search(self, request):
        if unknown := request.query.keys() - {"q", "limit", "spss", "start", "end"}:
            raise web.HTTPBadRequest(text=f"invalid request: can't specify tags and q: {unknown}")
        self.queries.append(query := request.query["q"])
        if not QUERY.fullmatch(query):
            raise web.HTTPBadRequest(text="invalid TraceQL query: parse error")
        conditions = [found.groups() for found in CONDITION.finditer(query)]
        found = [
            {"traceID": f"{id:x}", "startTimeUnixNano": str(min(span.start_time for span in spans))}
            for id, spans in self._visible(request)
            if any(all(_meets(span, *each) for each in conditions) for span in spans)
        ]
        # It returns the first that it comes upon, and not the newest. Like any protobuf, it leaves out an empty list.
        found = found[: int(request.query.get("limit", 20))]
        return web.json_response(
            {"metrics": {"completedJobs": 1, "totalJobs": 1}} | ({"traces": found} if found else {})
        )

    async def _services(self, request):
        names = list({_service(span) for _, spans in self._visible(request) for span in spans})
        return web.json_response({"metrics": {}} | ({"tagValues": names} if names else {}))

    async def _trace(self, request):
        if not re.fullmatch(r"[\da-fA-F]{1,32}", text := request.match_info["id"]):
            raise web.HTTPBadRequest(text="trace IDs can only contain hex characters")
        if (id := int(text, 16)) in self.expired or not (spans := dict(self._visible(request)).get(id)):
            raise web.HTTPNotFound(text="")
        return web.json_response({"batches": MessageToDict(encode_spans(spans))["resourceSpans"]})

    async def _no_page(self, request):
        raise web.HTTPNotFound(text="404 page not found\n")

    def _visible(self, request):
        named = request.headers.get("X-Scope-OrgID")
        if self.tenant and not named:
            raise web.HTTPUnauthorized(text="no org id\n")
        if self.tenant and named != self.tenant:
            return []
        if "start" not in request.query:
            return list(self.traces.items())
        if not all(re.fullmatch(r"\d{1,10}", request.query.get(name, "")) for name in ("start", "end")):
            raise web.HTTPBadRequest(text="invalid start: strconv.ParseUint: value out of range")
        start, end = (int(request.query[name]) for name in ("start", "end"))
        if end <= start:
            raise web.HTTPBadRequest(text="http parameter start must be before end")
        if end - start > MAX_RANGE_SECONDS:
            raise web.HTTPBadRequest(text="range specified by start and end exceeds 168h0m0s")
        return [
            (id, spans)
            for id, spans in self.traces.items()
            if any(span.start_time <= end * 10**9 and span.end_time >= start * 10**9 for span in spans)
        ]


def _service(span):
    return span.resource.attributes["service.name"]


def _meets(span, field, value, status, milliseconds):
    if field:
        return json.loads(value) == (span.name if field == "name" else _service(span))
    return not span.status.is_ok if status else span.end_time - span.start_time >= int(milliseconds) * 10**6
