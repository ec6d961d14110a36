"""A stand-in for Loki's query API, with its limits, its errors, and its habit of getting a pattern wrong."""

import json
import re

import re2
from aiohttp import web

MAX_ENTRIES = 5000
MAX_RANGE_NANOSECONDS = 721 * 3600 * 10**9

STRING = r'"(?:[^"\\]|\\.)*"'
MATCHER = re.compile(rf"\s*([A-Za-z_]\w*)\s*(=~|=)\s*({STRING})\s*")
STAGE = re.compile(
    rf"\s*(?:(?P<operator>\|~|!~)\s*(?P<line>{STRING})|\|(?P<labels>{MATCHER.pattern}(?:or {MATCHER.pattern})*))"
)
QUERY = re.compile(rf"\{{(?P<selector>{MATCHER.pattern}(?:,{MATCHER.pattern})*)\}}(?P<stages>.*)", re.DOTALL)
SIMPLE = re.compile(r"(?:[\w ]|\\\W|\.\*)+")


class FakeLoki:
    """With `tenants` it is multi-tenant, and refuses a request that names none."""

    def __init__(self, *, tenants=False):
        self.tenants = tenants
        self.entries = []
        self.queries = []
        self.app = web.Application()
        self.app.router.add_get("/loki/api/v1/query_range", self._query_range)
        self.app.router.add_get("/loki/api/v1/label/{name}/values", self._label_values)

    def push(self, seconds, line, *, tenant="fake", metadata=None, **labels):
        """Structured `metadata` cannot select a stream, yet it comes back among the labels."""
        self.entries.append((round(seconds * 10**6) * 1000, line, labels, metadata or {}, tenant))

    async def _query_range(self, request):
        self.queries.append(request.query["query"])
        wanted = _parse(request.query["query"])
        limit = int(request.query.get("limit", 100))
        if limit > MAX_ENTRIES:
            raise web.HTTPBadRequest(text=f"max entries limit per query exceeded ({limit} > {MAX_ENTRIES})")
        found = [
            (at, line, labels | metadata)
            for at, line, labels, metadata in self._visible(request)
            if wanted(labels, metadata, line)
        ]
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
        values = sorted({labels[name] for _, _, labels, _ in self._visible(request) if name in labels})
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
        return [entry[:4] for entry in self.entries if start <= entry[0] < end and entry[4] in tenants]


def _nanoseconds(text):
    return int(text) * (10**9 if len(text) <= 10 else 1)


def _parse(query):
    parts = QUERY.fullmatch(query)
    if not parts or STAGE.sub("", parts["stages"]).strip():
        raise web.HTTPBadRequest(text="parse error: syntax error")
    try:
        matchers = _matchers(parts["selector"])
        stages = [_stage(stage) for stage in STAGE.finditer(parts["stages"])]
    except (ValueError, re2.error) as error:
        raise web.HTTPBadRequest(text=f"parse error: {error}") from None
    if all(pattern.fullmatch("") for _, pattern in matchers):
        raise web.HTTPBadRequest(text="queries require at least one matcher that does not match the empty string")
    return lambda labels, metadata, line: (
        all(pattern.fullmatch(labels.get(name, "")) for name, pattern in matchers)
        and all(passes(labels | metadata, line) for passes in stages)
    )


def _matchers(text):
    return [
        (name, re2.compile(json.loads(value) if operator == "=~" else re2.escape(json.loads(value))))
        for name, operator, value in MATCHER.findall(text)
    ]


def _stage(stage):
    if stage["labels"]:
        matchers = _matchers(stage["labels"])
        return lambda labels, line: any(pattern.fullmatch(labels.get(name, "")) for name, pattern in matchers)
    pattern = re2.compile(_as_simplified(json.loads(stage["line"])))
    return lambda labels, line: bool(pattern.search(line)) == (stage["operator"] == "|~")


def _as_simplified(regex):
    """Of plain alternatives that begin alike, Loki loses each `.*`: `a.*b|a.*c` is searched as `ab|ac`."""
    choices = regex.removeprefix("(?i)").split("|")
    if len(choices) > 1 and all(map(SIMPLE.fullmatch, choices)) and len({choice[0] for choice in choices}) == 1:
        return regex.replace(".*", "")
    return regex
