"""Many traces, or one, in a few lines for the model."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from engine.result import Result
from engine.text import counted
from tools.diagnosis.health import SLOWER_BY
from tools.diagnosis.words import amount
from tools.traces.calls import Request, TracedCall
from tools.traces.server import Search
from tools.traces.span import Span, Trace
from tools.traces.tree import Tree
from tools.window import Window

MAX_OPERATIONS, MAX_CALLEES, MAX_ERRORS = 6, 4, 5
MAX_SPAN_LINES, MAX_INDENT = 40, 12

Measure = Callable[[Request], float | None]


@dataclass(frozen=True)
class _Operation:
    call: TracedCall
    now: list[Request]
    before: list[Request]

    def mean(self, measure: Measure, unit: str = "seconds") -> str:
        """`before → now`."""
        means = (_mean(requests, measure) for requests in (self.before, self.now))
        return (
            " → ".join(amount(round(mean, 4 if unit else 1), unit) for mean in means if mean is not None) or "unknown"
        )

    def added(self, measure: Measure) -> float:
        before, now = _mean(self.before, measure), _mean(self.now, measure)
        return 0 if before is None or now is None else now - before

    def hears_from(self, callee: str) -> bool:
        return any(wait.callee == callee and wait.way is not None for each in self.now for wait in each.waits)

    def places(self) -> Iterator[tuple[str, Measure]]:
        yield "its own time", lambda request: request.own
        for callee in sorted({wait.callee for each in self.now for wait in each.waits}):
            is_heard = self.hears_from(callee)
            yield (f"on the way to {callee}", _way(callee)) if is_heard else (f"waiting for {callee}", _waited(callee))

    @property
    def weight(self) -> tuple[float, float]:
        """What it has added to all requests, and else what it takes of them."""
        now = sum(each.took for each in self.now)
        usual = len(self.now) * (_mean(self.before, lambda each: each.took) or 0)
        return now - usual if now > 1.5 * usual else 0, now


def digest_calls(calls: Sequence[TracedCall], search: Search, window: Window, notes: Sequence[str]) -> Result:
    start = window.start.timestamp()
    split = (
        _Operation(call, [r for r in call.requests if r.at >= start], [r for r in call.requests if r.at < start])
        for call in calls
    )
    operations = sorted((each for each in split if each.now), key=lambda each: each.weight, reverse=True)
    now = len({request.id for each in operations for request in each.now})
    before = len({request.id for call in calls for request in call.requests if request.at < start})
    which = " that match the filter" if search.failed or search.min_ms else ""
    opening = [
        f"A sample of {counted(now, 'trace')} of {search.service}{which}, {window}, and {before} from as long before.",
        *notes,
        *_grown(operations),
        "Means for a request, before → now. `own` is in none of its calls; `on the way` is outside the callee's span.",
    ]
    blocks, errors = [list(_lines(each)) for each in operations], list(_errors(operations))
    shown = [line for block in blocks[:MAX_OPERATIONS] for line in block[: 1 + MAX_CALLEES]]
    if len(blocks) > MAX_OPERATIONS:
        shown.append(f"And {counted(len(blocks) - MAX_OPERATIONS, 'more operation')}.")
    heading = ["Errors, by where they begin:" if errors else "No span in the sample failed."]
    first = operations[0]
    return Result(
        "\n".join([*opening, *shown, *heading, *errors[:MAX_ERRORS]]),
        detail="\n".join([*opening, *(line for block in blocks for line in block), *heading, *errors]),
        link=first.call.link_to(_slowest(first.now)),
    )


def _lines(operation: _Operation) -> Iterator[str]:
    call, now, slowest = operation.call, operation.now, _slowest(operation.now)
    step = Counter(each.step for each in now).most_common(1)[0][0]
    failed = sum(bool(each.error) for each in now)
    yield (
        f"{call.service} {call.operation} ×{len(now)}: {operation.mean(lambda each: each.took)},"
        f" own {operation.mean(lambda each: each.own)}{f' (most in {step})' if step else ''}"
        f"{f', {failed} failed' if failed else ''}; slowest {amount(slowest.took, 'seconds')} in {slowest.id}"
    )
    waited: dict[str, Counter[str]] = defaultdict(Counter)
    for wait in (wait for request in now for wait in request.waits):
        waited[wait.callee][wait.operation] += round(wait.seconds * 1e6)
    for callee in sorted(waited, key=lambda callee: -waited[callee].total()):
        yield _callee_line(operation, callee, waited[callee].most_common(1)[0][0])


def _callee_line(operation: _Operation, callee: str, longest: str) -> str:
    way = f"on the way {operation.mean(_way(callee))}" if operation.hears_from(callee) else "it sent no spans"
    seconds, calls = operation.mean(_waited(callee)), operation.mean(_calls(callee), "")
    return f"  waits for {callee} ({longest}): {seconds} in {calls} calls, {way}"


def _waited(callee: str) -> Measure:
    return lambda request: sum(wait.seconds for wait in request.waits if wait.callee == callee)


def _calls(callee: str) -> Measure:
    return lambda request: sum(wait.calls for wait in request.waits if wait.callee == callee)


def _way(callee: str) -> Measure:
    """Unknown for a request whose callee's span is missing."""

    def measure(request: Request) -> float | None:
        waits = [wait for wait in request.waits if wait.callee == callee]
        return None if any(wait.way is None for wait in waits) else sum(wait.held_on_the_way for wait in waits)

    return measure


def _grown(operations: Sequence[_Operation]) -> Iterator[str]:
    """The one place that has added most time, if that is felt. Waiting for a callee's own spans is no place."""
    places = [(each, *place) for each in operations for place in each.places()]
    for each, place, measure in sorted(places, key=lambda p: -p[0].added(p[2]) * len(p[0].now))[:1]:
        if each.added(measure) >= SLOWER_BY:
            yield f"Grew most: {each.call.service} {each.call.operation}, {place}: {each.mean(measure)}."


def _errors(operations: Sequence[_Operation]) -> Iterator[str]:
    now, before = defaultdict(list), Counter[str]()
    for each in operations:
        before.update(place for request in each.before for place, _ in _origins(each.call, request))
        for request in each.now:
            for place, error in _origins(each.call, request):
                now[place].append((error, request.id))
    for place, found in sorted(now.items(), key=lambda pair: before[pair[0]] - len(pair[1])):
        error, trace = found[-1]
        yield f'  {place} ×{len(found)} (before ×{before[place]}): "{error}" in {trace}'


def _origins(call: TracedCall, request: Request) -> Iterator[tuple[str, str]]:
    """An error that a callee's own span has is told there, and not again for each caller."""
    failed = [wait for wait in request.waits if wait.error]
    if request.error and not failed:
        yield f"{call.service} {call.operation}", request.error
    yield from ((f"{call.service} calling {wait.callee}", wait.error) for wait in failed if not wait.callee_failed)


def _mean(requests: Sequence[Request], measure: Measure) -> float | None:
    values = [value for each in requests if (value := measure(each)) is not None]
    return fmean(values) if values else None


def _slowest(requests: Sequence[Request]) -> Request:
    return max(requests, key=lambda each: each.took)


def digest_trace(trace: Trace) -> Result:
    """A run of like spans is one line. If there are still too many, the failed and the longest are shown."""
    tree = Tree(trace)
    began = min(span.start for span in trace)
    runs = groupby(tree.walk(), lambda pair: (pair[0], pair[1].service, pair[1].name, pair[1].peer, pair[1].error))
    rows = [(key[0], [span for _, span in run]) for key, run in runs]
    lines = [_span_line(depth, spans, began) for depth, spans in rows]
    order = sorted(range(len(rows)), key=lambda n: (not rows[n][1][0].error, -sum(s.seconds for s in rows[n][1])))
    heading = f"Trace {trace[0].trace}: {counted(len(tree.spans), 'span')}. Starts are by each machine's own clock."
    shown = [lines[n] for n in sorted(order[:MAX_SPAN_LINES])]
    more = [f"And {counted(len(lines) - len(shown), 'shorter line')}."] if len(lines) > len(shown) else []
    return Result("\n".join([heading, *shown, *more]), detail="\n".join([heading, *lines]))


def _span_line(depth: int, spans: Sequence[Span], began: float) -> str:
    span = spans[0]
    parts = [
        f"+{amount(span.start - began, 'seconds')} {span.service} {span.name}",
        f"→ {span.peer}" if str(span.peer) else "",
        f"×{len(spans)}" if len(spans) > 1 else "",
        amount(sum(each.seconds for each in spans), "seconds"),
        f'failed: "{span.error}"' if span.error else "",
    ]
    return " " * min(depth, MAX_INDENT) + " ".join(filter(None, parts))
