"""A query's answer in a few lines: for each series, what it was, what it is, and when that changed."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import accumulate, pairwise

from engine.result import Result
from engine.text import clip
from tools.prometheus.client import Answer, Point, Series
from tools.prometheus.promql import selector
from tools.window import Window, stamp

MAX_SERIES_SHOWN = 20
MAX_SERIES_STORED = 2000
MAX_POINTS_STORED = 40_000
MIN_STEP_IN_NOISES = 5  # the best split of pure noise stays under this
MIN_RELATIVE_STEP = 0.05


@dataclass(frozen=True)
class Step:
    before: float
    after: float
    at: float

    @property
    def size(self) -> float:
        """From 0 to 2, whatever the unit."""
        return abs(self.after - self.before) / (max(abs(self.before), abs(self.after)) or 1)


def number(value: float) -> str:
    """Three significant digits, and no exponent for a count that a person could read."""
    return f"{value:.0f}" if 100 <= abs(value) < 1e15 else f"{value:.3g}"


def moment(seconds: float) -> str:
    return stamp(datetime.fromtimestamp(seconds, UTC))


def largest_step(points: Sequence[Point]) -> Step | None:
    """The split into two levels that fits best, if they differ by more than the noise."""
    values = [value for _, value in points]
    if (count := len(values)) < 2:
        return None
    sums = list(accumulate(values))
    split = max(range(1, count), key=lambda n: abs(sums[n - 1] - sums[-1] * n / count) / math.sqrt(n * (count - n)))
    step = Step(statistics.median(values[:split]), statistics.median(values[split:]), points[split][0])
    noise = statistics.median(abs(value - (step.before if n < split else step.after)) for n, value in enumerate(values))
    return (
        step if step.size >= MIN_RELATIVE_STEP and abs(step.after - step.before) > MIN_STEP_IN_NOISES * noise else None
    )


def digest_instant(answer: Answer) -> Result:
    if any(len(series.points) > 1 for series in answer.series):  # such as `up[5m]`
        times = [at for series in answer.series for at, _ in series.points]
        return digest_range(answer, Window(*(datetime.fromtimestamp(at, UTC) for at in (min(times), max(times)))))
    values = sorted(((series.points[0][1], series) for series in answer.series), key=lambda pair: _descending(pair[0]))
    lines = [f"{_name(series.labels)} {number(value)}" for value, series in values]
    return _result(answer, f"{len(lines)} series, largest first.", lines, lines)


def digest_range(answer: Answer, window: Window) -> Result:
    shared = _shared_labels(answer.series)
    stories = sorted((_story(series, shared, window) for series in answer.series), key=lambda story: -story[0])
    heading = f"{len(stories)} series from {window}, most changed first."
    if shared:
        heading += f" All are {_name(shared)}."
    whole, room = [], MAX_POINTS_STORED
    for _, line, series in stories[:MAX_SERIES_STORED]:
        whole.append(line)
        if (room := room - len(series.points)) >= 0:
            whole.append("  " + ", ".join(f"{moment(at)} {number(value)}" for at, value in series.points))
    return _result(answer, heading, [line for _, line, _ in stories], whole)


def _story(series: Series, shared: dict[str, str], window: Window) -> tuple[float, str, Series]:
    """How much the series changed, and a line that says how."""
    name = _name({label: value for label, value in series.labels.items() if label not in shared})
    points = [point for point in series.points if math.isfinite(point[1])]
    if not points:
        return 0, f"{name} has no finite value: it is {number(series.points[-1][1])}", series
    (first_at, _), (last_at, last) = points[0], points[-1]
    (low_at, low), (high_at, high) = min(points, key=lambda p: p[1]), max(points, key=lambda p: p[1])
    if step := largest_step(points):
        change, text = step.size, f"before {number(step.before)}, changed at {moment(step.at)} to {number(step.after)}"
    else:
        change, text = 0, f"typically {number(statistics.median(value for _, value in points))}"
    text += f", now {number(last)}"
    if low != high:
        text += f"; min {number(low)} at {moment(low_at)}, max {number(high)} at {moment(high_at)}"
        change += 0.1 * Step(low, high, high_at).size  # a spike, but below any lasting change
    slack = 2 * min((b[0] - a[0] for a, b in pairwise(points)), default=window.length.total_seconds() / 10)
    if first_at - window.start.timestamp() > slack:
        change, text = change + 0.5, f"{text}; no data before {moment(first_at)}"
    if window.end.timestamp() - last_at > slack:
        change, text = change + 1, f"{text.replace(', now ', ', last ')}; no data after {moment(last_at)}"
    return change, f"{name} {text}", series


def _result(answer: Answer, heading: str, lines: list[str], whole: list[str]) -> Result:
    warnings = [f"Warning, so this may be incomplete: {clip(warning, 300)}" for warning in answer.warnings[:5]]
    if not lines and warnings:
        return Result("\n".join(warnings), status="error", code="ERR_UNAVAILABLE")
    notes = [clip(note, 300) for note in answer.notes[:5]]
    if not lines:
        text = "\n".join(["No series matched. Check the names and labels with list_metrics.", *notes])
        return Result(text, status="empty")
    shown = lines[:MAX_SERIES_SHOWN]
    if len(lines) > len(shown):
        shown.append(f"… and {len(lines) - len(shown)} more. Aggregate them, or see read_evidence.")
    return Result("\n".join([heading, *warnings, *shown, *notes]), detail="\n".join(whole))


def _shared_labels(all_series: Sequence[Series]) -> dict[str, str]:
    if len(all_series) < 2:
        return {}
    return dict(set.intersection(*(set(series.labels.items()) for series in all_series)))


def _name(labels: dict[str, str]) -> str:
    return clip(selector(labels), 400)


def _descending(value: float) -> float:
    return math.inf if math.isnan(value) else -value
