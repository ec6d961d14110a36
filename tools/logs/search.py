"""Searches every log source at once, and compares the window with the time before it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import TYPE_CHECKING, Any, Literal

from engine.context import Context
from engine.patterns import regex_or_text
from engine.result import Result, ToolError
from engine.tool import Tool, from_function
from tools.logs.guide import Guide
from tools.logs.outcome import Search
from tools.logs.record import LogSource
from tools.source import usable
from tools.window import Window

if TYPE_CHECKING:
    from tools.logs.tally import Watch

DEFAULT_WINDOW = timedelta(minutes=30)
MIN_BASELINE = timedelta(minutes=10)
MAX_BASELINE = timedelta(hours=1)
TIME_LIMIT = 25.0


async def search(
    sources: Sequence[LogSource],
    window: Window,
    context: Context,
    *,
    query: str | None = None,
    service: str | None = None,
    baseline: Window | None = None,
    watch: "Watch | None" = None,
    guide: Callable[[], Guide] | None = None,
    seconds: float = TIME_LIMIT,
) -> Search:
    """After `seconds` it returns what has been read, and says so.

    By then `watch` holds what its blanks saw. `guide` makes one for each source of files, which is then read in haste.
    """
    query, service = (query or "").strip() or None, (service or "").strip() or None
    if pattern := query and query.replace(" OR ", "|"):
        regex_or_text(pattern)  # which refuses one that is too long
    baseline = baseline or Window(window.start - min(max(window.length, MIN_BASELINE), MAX_BASELINE), window.start)
    seconds = max(0, min(seconds, context.budget.seconds_left() - 1))
    from tools.logs.run import Run  # with all the parsers, which a site that has no logs need not load

    return await Run(window, baseline, context, seconds, query, pattern, service, watch, guide).read_all(sources)


def log_tools(sources: Sequence[LogSource], *, seconds: float = TIME_LIMIT) -> list[Tool]:
    """`seconds` should be below the executor's time limit, so that a slow search still gives what it has."""

    async def search_logs(
        context: Context,
        query: str | None = None,
        service: str | None = None,
        start: str | None = None,
        end: str | None = None,
        source: str | None = None,
    ) -> Result:
        """Digest of all logs in a window (default: last 30m), errors and new kinds of line first.
        Start with no query; a query is a case-insensitive regex. start, end: RFC 3339, or an age such as 2h."""
        chosen = [each for each in usable(sources, context) if source in (None, each.name)]
        if not chosen:
            raise ToolError(f"The source {source} may not be used in this channel.", "ERR_FORBIDDEN")
        window = Window.parse(start, end, default=DEFAULT_WINDOW)
        return (await search(chosen, window, context, query=query, service=service, seconds=seconds)).result

    if not sources:
        return []
    names: Any = tuple(source.name for source in sources)
    tool = from_function(search_logs, retype={"source": (Literal[names] | None, None) if len(names) > 1 else None})
    return [replace(tool, offered=lambda context: bool(usable(sources, context)))]
