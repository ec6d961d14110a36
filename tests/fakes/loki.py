"""A stand-in for Loki's query API, with its limits and its errors."""

import json
import re

import re2
from aiohttp import web

MAX_ENTRIES = 5000
MAX_RANGE_NANOSECONDS = 721 * 3600 * 10**9

STRING = r'"(?:[^"\\]|\\.)*"'
MATCHER = re.compile(rf"\s*([A-Za-z_]\w*)\s*(=~|=)\s*({STRING})\s*")
QUERY = re.compile(rf"\{{(?P<selector>{MATCHER.pattern}(?:,{MATCHER.pattern})*)\}}(?P<filters>(?:\s*\|~\s*{STRING})*)")


class FakeLoki:
    """With `tenants` it is multi-tenant, and refuses a request that names none."""

    def __init__(self, *, tenants=False):
        self.tenants = tenants
        self.entries = []
        self.queries = []
        self.app = web.Application()
        self.app.router.add_get("/loki/api/v1/query_range", self._query_range)
        self.app.router.add_get("/loki/api/v1/label/{name}/values", self._label_values)

    def push(self, seconds, line, *, tenant="fake", **labels):
        self.entries.append((round(seconds * 10**6) * 1000, line, labels, tenant))

    async def _query_range(self, request):
        self.queries.append(request.query["query"])
        wanted = _parse(request.query["query"])
        limit = int(request.query.get("limit", 100))
        if limit > MAX_ENTRIES:
            raise web.HTTPBadRequest(text=f"max entries limit per query exceeded ({limit} > {MAX_ENTRIES})")
        found = [(at, line, labels) for at, line, labels in self._visible(request) if wanted(labels, line)]
        found.sort(key=lambda entry: entry[0])
        if request.query.get("direction", "backward").lower() == "backward":
            found.reverse()
        streams = {}
        for at, line, labels in found[:limit]:
            stream = streams.setdefault(repr(sorted(labels.items())), {"stream": labels, "values": []})
            stream["values"].append([str(at), line])
        result = [streams[key] for key in sorted(streams)]
        return web.json_response({"status": "success", "data": {"resultType": "streams", "result": result}})

    async def _label_values(self, request):
        name = request.match_info["name"]
        values = sorted({labels[name] for _, _, labels in self._visible(request) if name in labels})
        return web.json_response({"status": "success"} | ({"data": values} if values else {}))

    def _visible(self, request):
        named = request.headers.get("X-Scope-OrgID")
        if self.tenants and not named:
            raise web.HTTPUnauthorized(text="no org id\n")
        tenants = named.split("|") if self.tenants else ["fake"]
        start, end = (_nanoseconds(request.query[name]) for name in ("start", "end"))
        if end <= start:
            raise web.HTTPBadRequest(text="end timestamp must not be before or equal to start time")
        if end - start > MAX_RANGE_NANOSECONDS:
            raise web.HTTPBadRequest(text="the query time range exceeds the limit (limit: 30d1h)")
        return [entry[:3] for entry in self.entries if start <= entry[0] < end and entry[3] in tenants]


def _nanoseconds(text):
    return int(text) * (10**9 if len(text) <= 10 else 1)


def _parse(query):
    parts = QUERY.fullmatch(query)
    if not parts:
        raise web.HTTPBadRequest(text="parse error: syntax error")
    try:
        matchers = [
            (name, re2.compile(json.loads(value) if operator == "=~" else re2.escape(json.loads(value))))
            for name, operator, value in MATCHER.findall(parts["selector"])
        ]
        filters = [re2.compile(json.loads(value)) for value in re.findall(STRING, parts["filters"])]
    except (ValueError, re2.error) as error:
        raise web.HTTPBadRequest(text=f"parse error: {error}") from None
    if all(pattern.fullmatch("") for _, pattern in matchers):
        raise web.HTTPBadRequest(text="queries require at least one matcher that does not match the empty string")
    return lambda labels, line: (
        all(pattern.fullmatch(labels.get(name, "")) for name, pattern in matchers)
        and all(pattern.search(line) for pattern in filters)
    )
