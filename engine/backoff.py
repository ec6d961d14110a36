"""The one rule for trying again. Whoever uses it names only its numbers."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Backoff:
    """Each pause is `growth` times the one before. All times are in seconds."""

    first: float
    longest: float = math.inf
    growth: float = 2
    attempts: float = math.inf  # the first one included
    within: float = math.inf  # of the first attempt

    def pause(self, failures: int) -> float:
        return min(self.first * self.growth ** min(failures - 1, 50), self.longest)

    def is_spent(self, failures: int, waited: float = 0) -> bool:
        return failures >= self.attempts or waited >= self.within
