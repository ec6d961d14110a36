"""What traces show, and how that is held against what metrics and logs suggest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.inspect.look import Look

# Metrics tell these two apart by comparing averages, which may not time the same thing. Traces time each call twice.
_RIVALS = {"code.slow": "network.delay", "network.delay": "code.slow"}


def inspect(look: Look) -> Iterator[Fault]:
    if look.traces:  # most sites have none, and need not load the rest
        from tools.diagnosis.inspect.trace_delays import delays
        from tools.diagnosis.inspect.trace_failures import failures

        yield from failures(look)
        yield from delays(look)


def reconciled(faults: Sequence[Fault]) -> list[Fault]:
    """What traces and others both found is one fault, and what traces disprove is none."""
    traced = defaultdict(list)
    for fault in filter(lambda each: each.is_traced, faults):
        traced[fault.component, fault.kind].append(fault)
    shown = {key for key, alike in traced.items() if any(each.shown for each in alike)}
    disproved = {(name, _RIVALS[kind]) for name, kind in shown if kind in _RIVALS} - traced.keys()
    kept = [
        _joined(traced.pop(key, []), fault)
        for fault in faults
        if not fault.is_traced and (key := (fault.component, fault.kind)) not in disproved
    ]
    return kept + [_joined(alike[1:], alike[0]) for alike in traced.values()]


def _joined(traced: Sequence[Fault], first: Fault) -> Fault:
    """Of time, traces tell best, and of all else whoever shows it. A service's own account comes before a caller's."""
    if not traced:
        return first
    alike = [first, *traced]
    told = max(alike, key=lambda f: (f.is_traced and f.kind in _RIVALS, f.shown, not (f.is_traced and f.victims)))
    return replace(
        told,
        since=min(filter(None, (each.since for each in alike)), default=None),
        proofs=tuple(dict.fromkeys(proof for each in (told, *alike) for proof in each.proofs)),
        harmful=any(each.harmful for each in alike),
        victims=frozenset().union(*(each.victims for each in alike)),
    )


INSPECTOR = Inspector(each=inspect)
