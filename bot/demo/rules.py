"""The storefront's alerts, each said twice: in PromQL, and as a test of what customers met."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.demo.load import USUAL_RATE, Visit

WINDOW_SECONDS = 5
PENDING_SECONDS = 1
MAX_FAILED_SHARE = 0.15
QUANTILE, MAX_SECONDS = 0.8, 0.75
MAX_RATE = USUAL_RATE * 1.6


@dataclass(frozen=True)
class Rule:
    name: str
    severity: str
    summary: str
    expression: str
    holds: Callable[[Sequence[Visit]], bool]  # of the visits in the window

    @property
    def labels(self) -> dict[str, str]:
        return {"service": "storefront", "severity": self.severity}


def _rate(metric: str, matchers: str = "", by: str = "service") -> str:
    return f'sum by ({by}) (rate({metric}{{service="storefront"{matchers}}}[{WINDOW_SECONDS}s]))'


_REQUESTS = _rate("http_requests_total")
_FAILURES = _rate("http_requests_total", ',status=~"5.."')
_DURATIONS = _rate("http_request_duration_seconds_bucket", by="service, le")

RULES = (
    Rule(
        "HighErrorRate",
        "critical",
        f"More than {MAX_FAILED_SHARE:.0%} of the storefront's requests are failing",
        f"{_FAILURES} / {_REQUESTS} > {MAX_FAILED_SHARE}",
        lambda visits: sum(visit.failed for visit in visits) > MAX_FAILED_SHARE * len(visits),
    ),
    Rule(
        "HighLatency",
        "critical",
        f"The storefront's p{QUANTILE * 100:.0f} latency is above {MAX_SECONDS} s",
        f"histogram_quantile({QUANTILE}, {_DURATIONS}) > {MAX_SECONDS}",
        lambda visits: sum(visit.seconds > MAX_SECONDS for visit in visits) > (1 - QUANTILE) * len(visits),
    ),
    Rule(
        "HighTraffic",
        "warning",
        f"The storefront is taking more than {MAX_RATE:g} requests a second",
        f"{_REQUESTS} > {MAX_RATE:g}",
        lambda visits: len(visits) > MAX_RATE * WINDOW_SECONDS,
    ),
)
