"""A case: how to cause and mend something, and the truth about it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Case:
    cause: Callable[[Any], Iterator[None]]  # given the site, it causes the fault, yields, and mends it
    culprit: str | None = None  # one of the site's `names`; None when nothing is wrong
    kind: str | None = None
    also: tuple[tuple[str, str], ...] = ()  # other pairs of culprit and kind that are just as true
    written_last: bool = False  # after the rules that it tries were finished

    @property
    def name(self) -> str:
        return self.cause.__name__

    def answers(self, names: dict[str, list[str]]) -> list[dict[str, Any]]:
        """Every right answer, the best first. There is none when nothing is wrong."""
        pairs = [(self.culprit, self.kind), *self.also] if self.culprit else []
        return [{"culprit": culprit, "aliases": names[culprit], "kind": kind} for culprit, kind in pairs]
