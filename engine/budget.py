"""How much a run may spend, and how much it has."""

import json
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from engine.messages import ToolCall

Limit = Literal["steps", "seconds", "tokens", "repeats"]


@dataclass(frozen=True)
class Limits:
    steps: int = 20
    seconds: float = 300
    tokens: int = 400_000
    repeats: int = 3  # of one call with the same arguments


@dataclass
class Budget:
    """One run's spending. A sub-agent counts its own steps, but spends its parent's time and tokens."""

    limits: Limits = field(default_factory=Limits)
    parent: "Budget | None" = None
    steps: int = 0
    tokens: int = 0
    _started: float = field(default_factory=time.monotonic)
    _calls: Counter[tuple[str, str]] = field(default_factory=Counter)

    def spend(self, tokens: int) -> None:
        self.tokens += tokens
        if self.parent:
            self.parent.spend(tokens)

    def count_step(self, calls: Iterable[ToolCall]) -> None:
        self.steps += 1
        self._calls.update((call.name, _canonical(call.arguments)) for call in calls)

    def seconds_left(self) -> float:
        own = self.limits.seconds - (time.monotonic() - self._started)
        return min(own, self.parent.seconds_left()) if self.parent else own

    def tokens_left(self) -> int:
        own = self.limits.tokens - self.tokens
        return min(own, self.parent.tokens_left()) if self.parent else own

    def limit_met(self) -> Limit | None:
        if self.seconds_left() <= 0:
            return "seconds"
        if self.tokens_left() <= 0:
            return "tokens"
        if max(self._calls.values(), default=0) >= self.limits.repeats:
            return "repeats"
        return "steps" if self.steps >= self.limits.steps else None


def _canonical(arguments: str) -> str:
    try:
        return json.dumps(json.loads(arguments), sort_keys=True)
    except (ValueError, RecursionError):
        return arguments
