"""Stands in for Tencent's cls-mcp-server 1.0.3 over SSE: its arguments, its answers and its limits.

It is written by hand on the wire, and knows only the older handshake, as that server does.
"""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web

from tests.support import serving

REGION = "ap-guangzhou"
TOPIC, TOPIC_ID = "shop", "3f1c2a9e-5b7d-4c10-9a6e-2d8f0b4c7e51"

_TEXT, _NUMBER = {"type": "string"}, {"type": "number"}
_SEARCH = {"From": _NUMBER, "To": _NUMBER, "Query": _TEXT, "TopicId": _TEXT, "Limit": _NUMBER, "Offset": _NUMBER}
_ARGUMENTS = {
    "SearchLog": _SEARCH | {"Sort": _TEXT},
    "GetTopicInfoByName": {"searchText": _TEXT, "preciseSearch": {"type": "boolean"}, "bizType": _NUMBER},
    "DescribeIndex": {"TopicId": _TEXT},
}
_TERM = re.compile(r'(?:([\w.]+):)?("(?:[^"\\]|\\.)*"|\w+)|(\()|(\))|(\*)|\s+')


class RefusalError(Exception):
    pass


@dataclass
class FakeCls:
    url: str = ""
    hits: list = field(default_factory=list)
    searches: list = field(default_factory=list)
    max_length: int | None = None
    has_full_text_index: bool = True

    def log(self, at, fields):
        hit = {"Time": round(at.timestamp() * 1000), "Source": "10.0.0.7", "FileName": "/app.log", "PkgId": "A1"}
        self.hits.append(hit | {"PkgLogId": len(self.hits), "LogJson": json.dumps(fields), "HostName": "node-1"})

    def call(self, name, arguments):
        try:
            if arguments.pop("Region", None) != REGION:
                raise RefusalError("[InvalidParameterValue] the region is wrong")
            assert arguments.keys() <= _ARGUMENTS[name].keys()
            answer = self._search(arguments) if name == "SearchLog" else self._topics(arguments)
        except RefusalError as refusal:
            answer = {"message": f"Error: {refusal}", "stack": "at Client.request (abstract_client.js:1)"}
        text = json.dumps(answer, ensure_ascii=False, separators=(",", ":"))
        if self.max_length and len(text) > self.max_length:
            text = text[: self.max_length] + "...(truncated)"
        return {"content": [{"type": "text", "text": text}], "isError": "stack" in answer}

    def _topics(self, arguments):
        return {"Topics": [{"TopicName": TOPIC, "TopicId": TOPIC_ID}] if arguments["searchText"] == TOPIC else []}

    def _search(self, arguments):
        self.searches.append(arguments)
        limit, offset = arguments.get("Limit", 10), arguments.get("Offset", 0)
        if arguments["TopicId"] != TOPIC_ID:
            raise RefusalError("[ResourceNotFound.TopicNotExist] the topic does not exist")
        if limit > 1000 or arguments["From"] < 10**12:
            raise RefusalError("[InvalidParameter] Limit is at most 1000, and times are milliseconds")
        if "| select" in arguments["Query"].lower():
            return ['{"count":1}']
        matches = self._matcher(arguments["Query"])
        found = [hit for hit in self.hits if arguments["From"] <= hit["Time"] <= arguments["To"] and matches(hit)]
        found.sort(key=lambda hit: hit["Time"], reverse=arguments.get("Sort", "desc") == "desc")
        return found[offset : offset + limit]

    def _matcher(self, query):
        """The CQL that is needed here: brackets joined by AND, each with terms joined by OR."""
        if _TERM.sub("", query):
            raise RefusalError("[FailedOperation.SyntaxError] the query cannot be parsed")
        groups = [[]]
        for key, value, *_ in _TERM.findall(query):
            if value == "AND":
                groups.append([])
            elif value and value != "OR":
                if not key and not self.has_full_text_index:
                    raise RefusalError("[FailedOperation.QueryError] full-text index is not enabled")
                groups[-1].append((key, json.loads(value) if value[0] == '"' else value))

        def holds(hit, key, value):
            if not key:
                return value.lower() in hit["LogJson"].lower()
            found = json.loads(hit["LogJson"])
            for part in key.split("."):
                found = found.get(part, {})
            return found == value

        return lambda hit: all(any(holds(hit, *term) for term in group) for group in groups if group)


@asynccontextmanager
async def fake_cls():
    cls, replies = FakeCls(), asyncio.Queue()

    def answer(method, params):
        match method:
            case "initialize":
                about = {"name": "cls-mcp-server", "version": "1.0.3"}
                return {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": about}
            case "tools/list":  # one to a page, and none marked read-only
                number = int(params.get("cursor") or 0)
                name, arguments = list(_ARGUMENTS.items())[number]
                schema = {"type": "object", "properties": arguments | {"Region": _TEXT}, "required": ["Region"]}
                page = {"tools": [{"name": name, "description": "日志服务的工具。", "inputSchema": schema}]}
                return page | ({"nextCursor": str(number + 1)} if number + 1 < len(_ARGUMENTS) else {})
            case "tools/call":
                return cls.call(params["name"], params["arguments"])

    async def stream(request):
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        await response.write(b"event: endpoint\ndata: /messages?sessionId=1\n\n")
        while True:
            await response.write(f"event: message\ndata: {json.dumps(await replies.get())}\n\n".encode())

    async def post(request):
        message = await request.json()
        if "id" in message:
            result = answer(message["method"], message.get("params") or {})
            outcome = {"result": result} if result else {"error": {"code": -32601, "message": "Method not found"}}
            replies.put_nowait({"jsonrpc": "2.0", "id": message["id"], **outcome})
        return web.Response(status=202)

    app = web.Application()
    app.add_routes([web.get("/sse", stream), web.post("/messages", post)])
    async with serving(app) as url:
        cls.url = f"{url}/sse"
        yield cls
