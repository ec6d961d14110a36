"""How a component's requests are going."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from tools.diagnosis import trends
from tools.diagnosis.observations import Observations, Signal
from tools.diagnosis.trends import Spell

FAILING = 0.02  # of requests, more than usually fail
BROKEN = 0.25  # of requests: too many, even if it has been so all along
SLOWER, SLOWER_BY = 2, 0.03  # times, and seconds: less is lost in the noise of a busy machine
FELT_DELAY = 0.25  # seconds
BUSIER = 2  # times the usual traffic: about what a service keeps spare
MINOR = 0.3  # of the harm that a caller's worst callee shows

Worse = tuple[Signal, Spell]


@dataclass(frozen=True)
class Health:
    failing: Worse | None = None
    slow: Worse | None = None
    busier: Worse | None = None
    is_timed: bool = False
    counts_errors: bool = False

    @property
    def suffers(self) -> bool:
        return bool(self.failing or self.slow)

    @property
    def harm(self) -> Spell | None:
        """A change that its users cannot have missed."""
        felt = [self.failing, self.slow if self.delay >= FELT_DELAY else None]
        return next((spell for _, spell in filter(None, felt) if spell.since), None)

    @property
    def is_well(self) -> bool:
        """Seen to be, and not merely unmeasured."""
        return self.is_timed and not self.suffers

    @property
    def delay(self) -> float:
        return self.slow[1].added if self.slow else 0

    @property
    def failures(self) -> float:
        """The share of its requests that fail, beyond the usual. One that was always broken may fail less now."""
        return max(0, self.failing[1].added) if self.failing and self.failing[0].unit == "ratio" else 0

    @property
    def growth(self) -> float:
        return self.busier[1].level / max(self.busier[1].usual, 1e-9) if self.busier else 1


def health_of(signals: Sequence[Signal], seen: Observations) -> Health:
    errors = [each for each in signals if each.kind == "errors"]
    latency = [each for each in signals if each.kind == "latency"]
    traffic = [each for each in signals if each.kind == "traffic"]
    return Health(
        _worst((each, _failing(each, seen)) for each in errors),
        _worst((each, _slow(each, seen)) for each in latency),
        _worst((each, trends.rise(each.points, seen, times=BUSIER, by=1, quantile=0.5)) for each in traffic),
        is_timed=any(trends.current(each.points, seen) is not None for each in latency),
        counts_errors=any(each.unit == "ratio" and trends.current(each.points, seen) is not None for each in errors),
    )


def worth_following(callees: Mapping[str, Health]) -> list[str]:
    """Those of one caller that its trouble may come through. In a mesh, most suffer a little from any fault."""
    delay = max((each.delay for each in callees.values()), default=0)
    failures = max((each.failures for each in callees.values()), default=0)

    def is_minor(health: Health) -> bool:
        if health.failing and not health.failures:  # a count of errors, or an old failure: neither can be compared
            return False
        shares = [own / worst for own, worst in ((health.delay, delay), (health.failures, failures)) if own]
        return max(shares) < MINOR if shares else health.is_well

    return sorted(name for name, health in callees.items() if not is_minor(health))


def _failing(signal: Signal, seen: Observations) -> Spell | None:
    if signal.unit != "ratio":
        return trends.rise(signal.points, seen, times=4, by=0.2)
    risen = trends.rise(signal.points, seen, times=2, by=FAILING)
    return risen or trends.spell(signal.points, lambda share: share >= BROKEN, seen, least=2)


def _slow(signal: Signal, seen: Observations) -> Spell | None:
    return trends.rise(signal.points, seen, times=SLOWER, by=SLOWER_BY)


def _worst(found: Iterable[tuple[Signal, Spell | None]]) -> Worse | None:
    """A share says more than a count, and what has changed more than what has not."""
    worse = [(signal, spell) for signal, spell in found if spell]
    return max(worse, key=lambda w: (w[1].since is not None, w[0].unit == "ratio", w[1].added), default=None)
