"""How often the diagnosis names the culprit of recorded incidents and its kind of fault, and what each input adds.

    python -m benchmarks.diagnosis FOLDER [--as-big]

FOLDER holds sets of cases: SET/answers.json maps each case to its "service", "fault" and "injected_at", and SET/CASE/
holds alert.json (a webhook), metrics.om.xz (OpenMetrics) and perhaps logs/*.log.xz. Each case is observed once, from a
real Prometheus. A third of each set is held out: choose rules by the other rows alone. `--as-big` reads each site as
one that is too big to read whole.
"""

import argparse
import asyncio
import hashlib
import json
import lzma
import random
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from statistics import fmean

from benchmarks.as_big import take_every_site_for_big
from engine.scratch import scratch_context
from tests.servers.prometheus import prometheus
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.explain.choose import explain
from tools.diagnosis.observations import Observations, Signal
from tools.diagnosis.types import Symptom
from tools.logs.config import FilesConfig
from tools.logs.files import LogFiles
from tools.prometheus.client import Prometheus
from tools.prometheus.config import PrometheusConfig

# The other labels name a symptom, and not a fault.
KINDS = {
    **dict.fromkeys(("pod_cpu_overload", "cpu_contention", "cpu_consumed", "cpu"), "resource.cpu"),
    **dict.fromkeys(("pod_network_delay", "network_delay"), "network.delay"),
    **dict.fromkeys(("exception", "return"), "code.errors"),
    "mem": "resource.memory",
}
MARGIN_SECONDS = 5
LOGGED_MARGIN_SECONDS = 60  # where there are request ids, the logs show that injection times can be this far off


@dataclass(frozen=True)
class Case:
    group: str
    culprit: str
    kind: str | None
    injected_at: float
    held_out: bool
    seen: Observations


async def observe(case: Path, folder: Path) -> Observations:
    alert = json.loads((case / "alert.json").read_text())["alerts"][0]
    for log in case.glob("logs/*.log.xz"):
        (folder / log.stem).write_bytes(lzma.decompress(log.read_bytes()))
    history = lzma.decompress((case / "metrics.om.xz").read_bytes()).decode()
    # Backfilled series have no staleness markers, so look back just far enough to bridge one step.
    times = sorted({float(line.rpartition(" ")[2]) for line in history.splitlines() if not line.startswith("#")})
    lookback = max(60, round(1.5 * (times[-1] - times[-2])))
    with prometheus(folder / "server", history=history, flags=[f"--query.lookback-delta={lookback}s"]) as url:
        metrics = Prometheus("metrics", PrometheusConfig(url=url))
        diagnoser = Diagnoser(prometheus=[metrics], logs=[LogFiles("logs", FilesConfig(paths=[f"{folder}/*.log"]))])
        symptom = Symptom(datetime.fromisoformat(alert["startsAt"]), alert["labels"])
        seen = await diagnoser.observe(symptom, scratch_context())
        await metrics.close()
    assert seen.signals, (case, seen.gaps)
    return seen


def load(data: Path) -> list[Case]:
    cases = []
    for path in sorted(data.glob("*/answers.json")):
        answers = json.loads(path.read_text())
        held_out = sorted(answers, key=lambda name: hashlib.sha256(name.encode()).digest())[: len(answers) // 3]
        for name, answer in sorted(answers.items()):
            with tempfile.TemporaryDirectory() as folder:
                seen = asyncio.run(observe(path.parent / name, Path(folder)))
            began = datetime.fromisoformat(answer["injected_at"]).timestamp()
            kind = KINDS.get(answer["fault"])
            cases.append(Case(path.parent.name, answer["service"], kind, began, name in held_out, seen))
    return cases


def without(unwanted: Callable[[Signal], object]) -> Callable[[Observations], Observations]:
    return lambda seen: replace(seen, signals=[signal for signal in seen.signals if not unwanted(signal)])


def without_calls(seen: Observations) -> Observations:
    return replace(without(lambda signal: signal.caller)(seen), map=replace(seen.map, calls={}))


def until(seen: Observations, end: float) -> Observations:
    signals = [replace(each, points=[point for point in each.points if point[0] <= end]) for each in seen.signals]
    complaints = [
        replace(each, per_second=Counter({at: lines for at, lines in each.per_second.items() if at <= end}))
        for each in seen.complaints
    ]
    return replace(
        seen,
        signals=[each for each in signals if each.points],
        complaints=[each for each in complaints if each.per_second],
        log_spans={name: (first, min(last, end)) for name, (first, last) in seen.log_spans.items() if first < end},
        requests=[steps for steps in seen.requests if steps[-1].at <= end],
    )


def before_the_fault(case: Case) -> Observations:
    seen = until(case.seen, case.injected_at - (LOGGED_MARGIN_SECONDS if case.seen.requests else MARGIN_SECONDS))
    return replace(seen, at=max(signal.points[-1][0] for signal in seen.signals))


def with_a_hog(case: Case, kind: str) -> Case | None:
    """In the healthy time, one service on the path takes a core, or memory and half a core. No request slows."""
    seen = before_the_fault(case)
    measured = {signal.service for signal in seen.signals if signal.kind == "cpu"}
    if not (services := sorted(seen.map.graph().dependencies(seen.service or "") & measured)):
        return None
    hog = random.Random(case.injected_at).choice(services)
    times = sorted({at for signal in seen.signals for at, _ in signal.points})
    start = min(times[-2], seen.at - min(60, (seen.at - times[0]) / 3))

    def hogged(signal: Signal, value: float) -> float:
        if signal.kind == "cpu" and "throttl" not in signal.metric:
            return max(value, 0.95 if kind == "resource.cpu" else 0.5)
        if signal.kind == "memory" and kind == "resource.memory":
            return max(value, 0.95) if signal.unit == "ratio" else 2 * value + (4e8 if signal.unit == "bytes" else 0)
        return value

    signals = [
        replace(each, points=[(at, hogged(each, value) if at >= start else value) for at, value in each.points])
        if each.service == hog
        else each
        for each in seen.signals
    ]
    return replace(case, culprit=hog, kind=kind, seen=replace(seen, signals=signals))


CHANGES: dict[str, Callable[[Observations], Observations]] = {
    "without latency": without(lambda signal: signal.kind == "latency"),
    "without error rates": without(lambda signal: signal.kind == "errors"),
    "without resources": without(lambda signal: signal.kind in ("cpu", "memory", "disk", "saturation")),
    "without traffic": without(lambda signal: signal.kind == "traffic"),
    "without callers' views": without(lambda signal: signal.caller),
    "without any calls": without_calls,
    "without logs": lambda seen: replace(seen, complaints=[], requests=[], log_spans={}),
    "without request ids": lambda seen: replace(seen, requests=[]),
    "with no data after the alert": lambda seen: until(seen, seen.at),
}


def score(label: str, cases: list[Case], change: Callable[[Observations], Observations] = lambda seen: seen) -> None:
    first, in_three, with_kind, sure = defaultdict(list), defaultdict(list), defaultdict(list), []
    for case in cases:
        result = explain(change(case.seen))
        names = [suspect.component for suspect in result.suspects]
        first[case.group].append(named := case.culprit in names[:1])
        in_three[case.group].append(case.culprit in names[:3])
        right = named and case.kind in (None, result.suspects[0].kind)
        if case.kind:
            with_kind[case.group].append(right)
        if result.confidence == "high":
            sure.append((named, right))
    means = "".join(
        f"{fmean(map(fmean, hits.values())):10.3f}" if hits else f"{'-':>10}" for hits in (first, in_three, with_kind)
    )
    by_set = " ".join(f"{fmean(hits):.2f}" for hits in first.values())
    high = f"{len(sure):6}{sum(named for named, _ in sure):9}{sum(right for _, right in sure):10}"
    print(f"{label:32}{len(cases):4}{means}{high}   {by_set}", flush=True)


def main(data: Path) -> None:
    if not (cases := load(data)):
        sys.exit(f"{data} holds no SET/answers.json.")
    print(f"The sets are {', '.join(dict.fromkeys(case.group for case in cases))}.")
    print(f"{'':32}{'n':>4}{'top-1':>10}{'top-3':>10}{'and kind':>10}  high  culprit  and kind   top-1 by set")
    score("in view", [case for case in cases if not case.held_out])
    score("held out", [case for case in cases if case.held_out])
    score("all", cases)
    for label, change in CHANGES.items():
        score(label, cases, change)
    for kind in ("resource.cpu", "resource.memory"):
        score(f"planted {kind}", [planted for case in cases if (planted := with_a_hog(case, kind))])
    named = Counter(result.confidence for case in cases if (result := explain(before_the_fault(case))).suspects)
    print(f"Before the fault, somebody is named in {named.total()} cases. By confidence: {dict(named)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--as-big", action="store_true")
    asked = parser.parse_args()
    if asked.as_big:
        take_every_site_for_big()
    main(asked.folder)
