"""Who calls whom, from the durations that the log lines of one request report."""

from collections import Counter
from collections.abc import Sequence

from tools.diagnosis.map.graph import Call
from tools.diagnosis.observations import Step

MIN_REQUESTS = 3  # before a pattern means anything
MAX_TIMED_STEPS = 50  # of one request
CLOCK_SLACK = 0.002


def calls_in(requests: Sequence[Sequence[Step]]) -> set[Call]:
    """A line that reports a duration is a span. The shortest span around it, in another service, is its caller's."""
    seen: Counter[Call] = Counter()
    for steps in requests:
        spans = [(step.took, step.at, step.service) for step in steps if step.took][:MAX_TIMED_STEPS]
        for took, end, service in spans:
            around = [
                (other_took, other)
                for other_took, other_end, other in spans
                if other_took > took
                and other_end - other_took - CLOCK_SLACK <= end - took
                and end <= other_end + CLOCK_SLACK
            ]
            if around and (caller := min(around)[1]) != service:
                seen[caller, service] += 1
    return {call for call, count in seen.items() if count >= MIN_REQUESTS and count > seen[call[1], call[0]]}
