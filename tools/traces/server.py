"""What is asked of a server that keeps traces."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from engine.language import Phrase
from tools.source import source_error
from tools.traces.span import Trace
from tools.window import Window

T = TypeVar("T")

_JAEGER_ITSELF = ("jaeger", "jaeger-query", "jaeger-all-in-one")

NOT_TRACES = Phrase(
    "the answer is not that of a {server}. Is the URL right?", "响应不是 {server} 的格式。URL 是否正确？"
)


@dataclass(frozen=True)
class Search:
    """For traces in which one span meets all of this."""

    service: str
    operation: str | None = None
    failed: bool = False
    min_ms: int | None = None

    def is_met_by(self, trace: Trace) -> bool:
        """As far as a server may have got it wrong: some releases of Jaeger's v3 cannot search for errors."""
        return any(span.error for span in trace if span.service == self.service) if self.failed else bool(trace)


class TraceServer(Protocol):
    """Every error is a `ToolError` that begins with the source's name."""

    @property
    def link(self) -> str:
        """To any trace, with `TRACE_ID` in the place of its id."""

    async def services(self, window: Window) -> list[str]: ...

    async def search(self, search: Search, window: Window, limit: int) -> list[Trace]:
        """Which of them, if there are more, is the server's choice."""

    async def trace(self, id: str) -> Trace:
        """Empty if there is none."""

    async def close(self) -> None: ...


async def services_in(server: TraceServer, window: Window) -> list[str]:
    """Less Jaeger itself, which traces the searches that it is asked."""
    return [name for name in await server.services(window) if name not in _JAEGER_ITSELF]


async def parsed(source: str, server: str, parse: Callable[[Any], T], answer: object) -> T:
    try:
        return await asyncio.to_thread(parse, answer)
    except (AttributeError, LookupError, TypeError, ValueError, OverflowError):
        raise source_error(source, NOT_TRACES.both(server=server), "ERR_BAD_RESPONSE") from None
