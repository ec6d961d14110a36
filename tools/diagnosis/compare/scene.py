"""All the clues, by component, and what they say of each one's requests."""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import Self

from tools.diagnosis.compare.bursts import in_logs
from tools.diagnosis.compare.clues import CLEAR, FAILING, FAINT, SLOW, Clue, Sign, strength
from tools.diagnosis.compare.metrics import in_metrics
from tools.diagnosis.compare.request_paths import lost_steps, slow_hops
from tools.diagnosis.compare.shifts import shifts
from tools.diagnosis.map.graph import CallGraph
from tools.diagnosis.map.sitemap import MACHINE
from tools.diagnosis.observations import Complaint, Observations
from tools.diagnosis.trends import current


@dataclass(frozen=True)
class Scene:
    clues: dict[str, dict[Sign, Clue]]  # each component's strongest of each sign, the strongest first
    graph: CallGraph  # with the calls that new error lines speak of
    alerting: str | None
    needed: set[str]  # all that the alerting component is known to depend on
    affected: set[str]  # their requests clearly got worse
    well: set[str]  # their requests are measured, and go as well as ever
    blaming: set[str]  # their new error lines name a callee
    busier: dict[str, float]  # how much their requests have grown, as a strength
    with_cpu: set[str]  # their CPU is measured, and still is

    @classmethod
    def of(cls, seen: Observations) -> Self:
        moved, lines = shifts(seen), list(in_logs(seen))
        blames = {
            (clue.origin.service, clue.component)
            for clue in lines
            if clue.sign == "blamed" and clue.strength >= CLEAR and isinstance(clue.origin, Complaint)
        }
        graph = CallGraph(seen.map.graph().calls | blames)
        requests = [*slow_hops(seen.requests, seen.now), *lost_steps(seen.requests, seen.now)]
        machines = {each.name for each in seen.map.of(MACHINE)}  # left to their inspector, which knows who uses them
        clues: dict[str, dict[Sign, Clue]] = defaultdict(dict)
        for clue in sorted([*in_metrics(moved, graph), *lines, *requests], key=lambda c: (-c.strength, c.clause.en)):
            if clue.component not in machines:
                clues[clue.component].setdefault(clue.sign, clue)

        def measured(*kinds: str) -> set[str]:
            return {shift.signal.service for shift in moved if shift.signal.kind in kinds}

        def worse(by: float, *signs: Sign) -> set[str]:
            return {name for name, own in clues.items() if strength(own, *signs) >= by}

        blaming = {writer for writer, _ in blames}
        traffic = [shift for shift in moved if shift.signal.kind == "traffic" and not shift.signal.caller]
        return cls(
            dict(clues),
            graph,
            alerting=seen.service,
            needed=graph.dependencies(seen.service) if seen.service else set(),
            affected=worse(CLEAR, *SLOW, *FAILING) | blaming,
            well=measured("latency", "errors") - worse(FAINT, *SLOW, *FAILING, "logs") - blaming,
            blaming=blaming,
            busier={
                each.signal.service: math.log(each.now / each.before) for each in traffic if each.now > each.before > 0
            },
            with_cpu={s.service for s in seen.signals if s.kind == "cpu" and current(s.points, seen) is not None},
        )
