"""The shape of one trace: where a service takes a request up, and where it calls out."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from tools.traces.span import Span, Trace


@dataclass(frozen=True)
class Call:
    sent: Span | None  # the caller's span. None if its client is not instrumented
    served: Span | None  # the callee's. None if it sent none
    start: float  # by the caller's clock, like the end
    end: float

    @property
    def way(self) -> float | None:
        """Of two lengths, and no two moments, so the machines' clocks need not agree."""
        if not self.served:
            return None
        return max(0, self.sent.seconds - self.served.seconds) if self.sent else 0

    @property
    def error(self) -> str:
        span = self.sent or self.served
        return span.error if span else ""


class Tree:
    def __init__(self, trace: Trace) -> None:
        self.spans = {span.id: span for span in sorted(trace, key=lambda span: span.start)}  # one may be sent twice
        self.children: dict[str, list[Span]] = defaultdict(list)
        for span in self.spans.values():
            self.children[span.parent].append(span)
        self.tops = [span for span in self.spans.values() if span.parent not in self.spans]
        self._leads_out: set[str] = set()
        for _, span in reversed(list(self.walk())):
            if any(self.is_entry(each) or each.id in self._leads_out for each in self.children[span.id]):
                self._leads_out.add(span.id)

    def walk(self, *tops: Span) -> Iterator[tuple[int, Span]]:
        """Each with its depth, a parent before its children. Spans that are each other's parents are never reached."""
        todo = [(0, span) for span in reversed(tops or self.tops)]
        while todo:
            yield (found := todo.pop())
            todo += [(found[0] + 1, child) for child in reversed(self.children[found[1].id])]

    def is_entry(self, span: Span) -> bool:
        """Whether a service's work on a request begins with it."""
        if not (parent := self.spans.get(span.parent)):
            return not span.parent or span.kind in ("server", "consumer")
        is_called = span.kind == "server" and parent.kind == "client"
        return span.service != parent.service or span.kind == "consumer" or is_called

    def work_of(self, entry: Span) -> tuple[list[Span], list[Call]]:
        """The spans in which it works by itself, and its calls."""
        steps, calls, todo = [], [], [entry]
        for span in todo:  # grows as it is walked
            children = self.children[span.id]
            served = [each for each in children if self.is_entry(each) and each.kind != "consumer"]
            is_sending = span.kind == "producer" or (span.kind == "client" and span.id not in self._leads_out)
            if is_sending or (span.kind == "client" and served):
                answer = None if is_sending else max(served, key=lambda each: each.seconds)
                calls.append(Call(span, answer, span.start, span.end))
            else:
                steps.append(span)
                calls += [_unsent(span, each) for each in served]
                todo += [each for each in children if not self.is_entry(each)]
        return steps, calls


def _unsent(parent: Span, served: Span) -> Call:
    """The callee's clock may be wrong, so its span is moved to lie within its parent."""
    start = max(parent.start, min(served.start, parent.end - served.seconds))
    return Call(None, served, start, start + served.seconds)
