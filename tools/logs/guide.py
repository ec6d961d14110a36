"""How a caller that cannot wait for all the logs says whose matter most."""

from typing import Protocol

from tools.logs.fold import Template

URGENT = 1  # a service nearer than this is read in full when others no longer are
FAR = 10  # one this far is not read at all once it is late


class Guide(Protocol):
    began: float  # by the monotonic clock: patience with the far runs from here, which may be before the search

    def distance(self, service: str) -> float:
        """From 0, for the one that matters most."""

    def heed(self, errors: list[Template]) -> bool:
        """Takes errors that were read, and says whether they change a distance."""
