"""From traces to requests: for each, its own time, and what it waited for. Pure functions."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from tools.traces.calls import Request, TracedCall, Wait
from tools.traces.span import Peer, Span, Trace
from tools.traces.tree import Call, Tree

MAX_WAITS = 20  # of one request: those that failed, and the longest
MAX_STRAYS = 20


def calls_in(
    traces: Sequence[Trace], service_name: Callable[[str], str] = str, peer_name: Callable[[Peer], str] = str
) -> list[TracedCall]:
    """`peer_name` is asked about callees that never sent a span."""
    work = [(tree, entry, *tree.work_of(entry)) for tree in map(Tree, traces) for entry in _entries(tree)]
    listeners = _listeners(call for *_, calls in work for call in calls)

    def callee_of(call: Call) -> str:
        if call.served:
            return service_name(call.served.service)
        peer = call.sent.peer if call.sent else Peer()
        return service_name(listeners[peer]) if peer in listeners else peer_name(peer)

    found = defaultdict(list)
    for tree, entry, steps, calls in work:
        found[service_name(entry.service), entry.name].append(_request(tree, entry, steps, calls, callee_of))
    return [TracedCall(*key, sorted(requests, key=lambda each: each.at)) for key, requests in sorted(found.items())]


def _entries(tree: Tree) -> Iterator[Span]:
    return (span for _, span in tree.walk() if tree.is_entry(span))


def _listeners(calls: Iterator[Call]) -> dict[Peer, str]:
    """A call that got no answer was meant for whoever answers the others at that address."""
    heard = defaultdict(set)
    for call in calls:
        if call.sent and call.served and str(call.sent.peer):
            heard[call.sent.peer].add(call.served.service)
    return {peer: services.pop() for peer, services in heard.items() if len(services) == 1}


def _request(
    tree: Tree, entry: Span, steps: list[Span], calls: list[Call], callee_of: Callable[[Call], str]
) -> Request:
    held = _held_up(entry, calls)
    alike = defaultdict(list)
    for place, call in enumerate(calls):
        span = call.served or call.sent or entry
        alike[callee_of(call), span.name].append((call, held[place]))
    # A call that does not say where it goes cannot be laid on anybody, and is not the caller's own time either.
    waits = [_wait(callee, operation, each) for (callee, operation), each in alike.items() if callee]
    waits.sort(key=lambda wait: (not wait.error, -wait.seconds))
    own = None if _has_strays(tree, entry) else round(max(0, entry.seconds - sum(held.values())), 6)
    busiest = max(steps, key=lambda step: step.seconds - sum(c.seconds for c in tree.children[step.id]), default=entry)
    return Request(
        round(entry.start, 3),
        entry.trace,
        round(entry.seconds, 6),
        own,
        tuple(waits[:MAX_WAITS]),
        entry.error and next((each.error for each in reversed(steps) if ": " in each.error), entry.error),
        "" if busiest is entry else busiest.name,
        entry.instance,
    )


def _held_up(entry: Span, calls: Sequence[Call]) -> dict[int, float]:
    """By each call's place. Of calls under way at once, the time goes to the one that ends last."""
    held: dict[int, float] = defaultdict(float)
    coming = sorted(enumerate(calls), key=lambda pair: -pair[1].start)
    under_way: list[tuple[float, int]] = []
    moments = {min(max(moment, entry.start), entry.end) for call in calls for moment in (call.start, call.end)}
    for start, end in pairwise(sorted(moments)):
        while coming and coming[-1][1].start <= start:
            place, call = coming.pop()
            heapq.heappush(under_way, (-call.end, place))
        if under_way and -under_way[0][0] >= end:
            held[under_way[0][1]] += end - start
    return held


def _wait(callee: str, operation: str, calls: Sequence[tuple[Call, float]]) -> Wait:
    ways = [call.way for call, _ in calls if call.way is not None]
    errors = Counter(call.error for call, _ in calls if call.error)
    telling = max((call for call, _ in calls), key=lambda call: errors[call.error])
    return Wait(
        callee,
        operation,
        len(calls),
        round(sum(held for _, held in calls), 6),
        round(sum(call.end - call.start for call, _ in calls), 6),
        round(sum(ways), 6) if ways else None,
        telling.error,
        telling.sent.status if telling.sent and telling.error else None,
        bool(telling.served.error) if telling.served else None,
        telling.sent.peer.address if telling.sent else "",
    )


def _has_strays(tree: Tree, entry: Span) -> bool:
    """A span whose parent is lost, and that ran meanwhile, may be what it waited for."""
    strays = (span for span in tree.tops[:MAX_STRAYS] if span.parent and span is not entry)
    return any(entry.start < span.start and span.end < entry.end for span in strays)
