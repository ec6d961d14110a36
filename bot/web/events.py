"""A run, as server-sent events."""

import asyncio
import time
from collections import deque
from contextlib import suppress

from aiohttp import web

from bot.web.history import evidence_view
from bot.web.render import as_html
from bot.web.wire import as_json
from engine.events import Draft, Event, ToolFinished, ToolStarted

MIN_PAUSE_SECONDS = 0.06
PAUSE_PER_SECOND_RENDERING = 10  # so a long answer is sent less often, and never takes a whole core
KEEP_ALIVE_SECONDS = 15  # proxies drop a connection that is silent for 60
WRITE_SECONDS = 30


class EventStream:
    """Listens to a run. Of the drafts that arrive between two writes, only the last is sent."""

    def __init__(self) -> None:
        self.response = web.StreamResponse(headers={"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"})
        self._waiting: deque[Event] = deque()  # bounded by the run's limit on steps
        self._news = asyncio.Event()

    def __call__(self, event: Event) -> None:
        if isinstance(event, Draft) and self._waiting and isinstance(self._waiting[-1], Draft):
            self._waiting.pop()
        self._waiting.append(event)
        self._news.set()

    async def follow(self, run: asyncio.Task[object]) -> None:
        run.add_done_callback(lambda _: self._news.set())
        while self._waiting or not run.done():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), KEEP_ALIVE_SECONDS)
            if not self._news.is_set():
                await self._write(b": still here\n\n")
            self._news.clear()
            started = time.monotonic()
            for _ in range(len(self._waiting)):
                name, fields = await asyncio.to_thread(_describe, self._waiting.popleft())
                await self.send(name, **fields)
            pause = min(1, (time.monotonic() - started) * PAUSE_PER_SECOND_RENDERING)
            await asyncio.wait([run], timeout=max(MIN_PAUSE_SECONDS, pause))

    async def send(self, name: str, /, **fields: object) -> None:
        await self._write(b"event: %s\ndata: %s\n\n" % (name.encode(), as_json({"type": name, **fields})))

    async def _write(self, data: bytes) -> None:
        await asyncio.wait_for(self.response.write(data), WRITE_SECONDS)


def _describe(event: Event) -> tuple[str, dict[str, object]]:
    match event:
        case Draft(text=text):
            return "text", {"text": text, "html": as_html(text)}
        case ToolStarted(call_id, tool, arguments, parent):
            return "tool_start", {"call_id": call_id, "parent": parent, "tool": tool, "arguments": arguments}
        case ToolFinished(call_id, evidence, seconds, parent):
            result = evidence_view(evidence) | {"text": evidence.text}
            return "tool_end", {"call_id": call_id, "parent": parent, "seconds": round(seconds, 3), "evidence": result}
