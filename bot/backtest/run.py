"""One backtest: read the alerts, diagnose each, and group them."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable

from bot.backtest.episodes import Past, read_past
from bot.backtest.grouping import Grouping
from bot.backtest.looks import AT_A_TIME, Arrival, Looker, that_came_together
from bot.backtest.rules import why_unreadable
from bot.backtest.summary import Summary
from bot.settings import Settings
from bot.text.errors import Failure, SettingsError
from bot.triage.analysis.analyst import Analyst
from engine.context import Context
from engine.language import Phrase
from engine.redact import redact
from tools.source import usable
from tools.window import Window

NO_PROMETHEUS = Phrase(
    "PROMETHEUS_URL: set it to the Prometheus that evaluates your alerting rules.",
    "PROMETHEUS_URL：请设置为负责评估告警规则的 Prometheus。",
)


class Backtest:
    """It can be cancelled at any point, and `summary` then holds what was done."""

    def __init__(self, analyst: Analyst, context: Context, settings: Settings, window: Window) -> None:
        self._diagnoser, self._context, self._settings, self._window = analyst.diagnoser, context, settings, window
        self._looker = Looker(analyst, context, settings, window.end.timestamp())
        self._grouping = Grouping(settings.config.triage, self._looker.again)
        self._past, self._is_complete = Past(), False
        self._not_checked: Counter[str] = Counter()

    async def run(self, limit: int, progress: Callable[[int, int], None]) -> None:
        """`progress` is told how many alerts are done, and how many there are."""
        language, ignores = self._context.language, self._settings.config.triage.ignores
        if not (sources := usable(self._diagnoser.prometheus, self._context)):
            raise SettingsError(NO_PROMETHEUS(language))
        past = self._past = await read_past(sources, self._window, ignores=ignores, limit=limit, language=language)
        if not past.sources_read:
            raise Failure("; ".join(past.gaps))
        faults = await asyncio.to_thread(list, map(why_unreadable, past.firings))
        past.gaps += dict.fromkeys(filter(None, faults))
        past.firings = [firing for firing, fault in zip(past.firings, faults, strict=True) if not fault]
        waiting = deque(that_came_together(past.firings, self._diagnoser, self._settings))
        ahead: deque[asyncio.Task[Arrival]] = deque()
        progress(done := 0, len(past.firings))
        try:
            while waiting or ahead:
                while waiting and len(ahead) <= AT_A_TIME:
                    ahead.append(asyncio.create_task(self._looker.meet(waiting.popleft())))
                arrival = await ahead.popleft()
                await self._grouping.take(arrival)
                self._not_checked.update(dict.fromkeys(arrival.look.report.not_checked, len(arrival.episodes)))
                progress(done := done + len(arrival.episodes), len(past.firings))
        finally:
            for task in ahead:
                task.cancel()
            await asyncio.gather(*ahead, return_exceptions=True)
        self._is_complete = True

    @property
    def summary(self) -> Summary:
        return Summary(
            self._window,
            self._grouping.threads,
            found=len(self._past.firings),
            left_out=self._past.left_out,
            is_complete=self._is_complete,
            unread=list(map(redact, self._past.gaps)),
            not_checked=self._not_checked,
            language=self._context.language,
        )
