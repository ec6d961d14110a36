"""One sweep's requests to a Prometheus, made gently, as it may be suffering too; and what they came to."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from engine.language import Language, Phrase
from engine.text import clip
from tools.diagnosis.observations import Reading
from tools.diagnosis.observe.probe_results import ProbeResults
from tools.prometheus.client import Answer, Prometheus, Series
from tools.window import Window

MAX_PARALLEL = 4  # a fifth of what a default Prometheus runs at once
MAX_SECONDS = 15
USUAL_INTERVAL = 60  # Prometheus's and OpenTelemetry's default
INTERVALS_PER_RATE = 2.5  # `rate` needs two samples; a longer range would blur the onset

SILENT = Phrase("{source}: no answer within {seconds} s", "{source}：{seconds} 秒内没有响应")
SKIPPED = Phrase(
    "{source}: {count} metrics over the limit of queries: {names}", "{source}：{count} 个指标超出查询上限：{names}"
)
TOO_MANY = Phrase(
    "{source}: only {kept} of {count} series of {metric}", "{source}：{metric} 的 {count} 条序列中只读取了 {kept} 条"
)


@dataclass
class Sweep:
    window: Window
    step: float = USUAL_INTERVAL
    probed: ProbeResults = field(default_factory=ProbeResults)
    needed: list[Reading] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    unread: set[str] = field(default_factory=set)  # components of which something was left out
    well: set[str] = field(default_factory=set)
    troubled: set[str] = field(default_factory=set)


@dataclass
class Asking:
    prometheus: Prometheus
    sweep: Sweep
    language: Language = "en"
    intervals: dict[str, float] = field(default_factory=dict)  # between two samples, by job
    failures: dict[str, list[str]] = field(default_factory=dict)  # each error, with what it cost
    _turn: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(MAX_PARALLEL))

    async def instant(self, query: str, at: datetime) -> list[Series]:
        async with self._turn:
            return self._heeded(await self.prometheus.query(query, at, timeout=MAX_SECONDS))

    async def ranged(self, query: str, window: Window | None = None, step: float | None = None) -> list[Series]:
        window, step = window or self.sweep.window, step or self.sweep.step
        async with self._turn:
            return self._heeded(await self.prometheus.query_range(query, window, step, timeout=MAX_SECONDS))

    def rate_range(self, interval: float) -> float:
        return max(INTERVALS_PER_RATE * interval, self.sweep.step + interval)

    def failed(self, error: Exception, names: Sequence[str]) -> None:
        self.failures.setdefault(str(error), []).extend(names)

    def left_out(self, phrase: Phrase, names: Sequence[str]) -> None:
        self.say(phrase, count=len(set(names)), names=listed(names))

    def say(self, phrase: Phrase, seconds: int = MAX_SECONDS, **values: object) -> None:
        self.sweep.gaps.append(phrase(self.language, source=self.prometheus.name, seconds=seconds, **values))

    def _heeded(self, answer: Answer) -> list[Series]:
        self.sweep.gaps += [f"{self.prometheus.name}: {clip(warning, 200)}" for warning in answer.warnings]
        return answer.series


def listed(names: Sequence[str]) -> str:
    return clip(", ".join(dict.fromkeys(names)), 150)
