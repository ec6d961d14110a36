"""How often the ranking names the culprit of recorded incidents, and what each of its parts adds.

    python -m benchmarks.diagnosis FOLDER

FOLDER holds sets of cases: SET/answers.json maps each case to its "service", and SET/CASE/ holds alert.json (a
webhook), metrics.om.xz (OpenMetrics) and perhaps logs/*.log.xz. Each case is gathered once, from a real Prometheus,
and then ranked again with one part taken away.
"""

import asyncio
import json
import lzma
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from engine.scratch import scratch_context
from tests.servers.prometheus import prometheus
from tools.diagnosis.compare import detect, rank
from tools.diagnosis.config import DiagnosisConfig
from tools.diagnosis.map.naming import Naming
from tools.diagnosis.observations import Observations
from tools.diagnosis.observe.gather import Gathering, Sources
from tools.diagnosis.types import Symptom
from tools.logs.config import FilesConfig
from tools.logs.files import LogFiles
from tools.prometheus.client import Prometheus
from tools.prometheus.config import PrometheusConfig


@dataclass(frozen=True)
class Case:
    group: str
    culprit: str
    seen: Observations


def no_signals(*kinds: str) -> Callable[[Observations], Observations]:
    return lambda seen: replace(seen, signals=[signal for signal in seen.signals if signal.kind not in kinds])


WITHOUT_INPUT: dict[str, Callable[[Observations], Observations]] = {
    "latency": no_signals("latency"),
    "error rates": no_signals("errors"),
    "resources": no_signals("cpu", "memory", "disk", "saturation"),
    "traffic": no_signals("traffic"),
    "the call graph": lambda seen: replace(seen, calls=set()),
    "callers' views": lambda seen: replace(seen, signals=[signal for signal in seen.signals if not signal.caller]),
    "logs": lambda seen: replace(seen, complaints=[], requests=[], log_spans={}),
    "request ids": lambda seen: replace(seen, requests=[]),
}
WITHOUT_RULE = {
    "common callers": patch.object(detect, "MIN_SLOW_CALLEES", sys.maxsize),
    "the discount for a late onset": patch.object(detect, "LATE_WEIGHT", 1),
    "the discount for tail latency": patch.object(detect, "TAIL_WEIGHT", 1),
    "the discounts for bystanders": patch.multiple(rank, UNRELATED_WEIGHT=1, HARMLESS_WEIGHT=1),
}


async def gather(case: Path, folder: Path) -> Observations:
    alert = json.loads((case / "alert.json").read_text())["alerts"][0]
    for log in case.glob("logs/*.log.xz"):
        (folder / log.stem).write_bytes(lzma.decompress(log.read_bytes()))
    history = lzma.decompress((case / "metrics.om.xz").read_bytes()).decode()
    # Backfilled series have no staleness markers, so look back just far enough to bridge one step.
    times = sorted({float(line.rpartition(" ")[2]) for line in history.splitlines() if not line.startswith("#")})
    lookback = max(60, round(1.5 * (times[-1] - times[-2])))
    with prometheus(folder / "server", history=history, flags=[f"--query.lookback-delta={lookback}s"]) as url:
        metrics = Prometheus("metrics", PrometheusConfig(url=url))
        sources = Sources([metrics], [], [LogFiles("logs", FilesConfig(paths=[f"{folder}/*.log"]))], [], None)
        symptom = Symptom(datetime.fromisoformat(alert["startsAt"]), alert["labels"])
        seen = await Gathering(sources, Naming(DiagnosisConfig()), symptom, scratch_context()).run()
        await metrics.close()
    return seen


def score(
    label: str,
    cases: list[Case],
    change: Callable[[Observations], Observations] = lambda seen: seen,
    rules: AbstractContextManager[object] | None = None,
) -> None:
    first, in_three, sure = defaultdict(list), defaultdict(list), []
    with rules or nullcontext():
        for case in cases:
            ranking = rank.rank(change(case.seen))
            names = [suspect.service for suspect in ranking.suspects]
            first[case.group].append(case.culprit in names[:1])
            in_three[case.group].append(case.culprit in names[:3])
            if ranking.confidence == "high":
                sure.append(case.culprit in names[:1])
    by_set = " ".join(f"{fmean(hits):.2f}" for hits in first.values())
    means = (fmean(map(fmean, hits.values())) for hits in (first, in_three))
    print(f"{label:40}{next(means):7.3f}{next(means):7.3f}{f'{sum(sure)} of {len(sure)}':>15}   {by_set}", flush=True)


def main(data: Path) -> None:
    cases = []
    for answers in sorted(data.glob("*/answers.json")):
        for name, answer in sorted(json.loads(answers.read_text()).items()):
            with tempfile.TemporaryDirectory() as folder:
                seen = asyncio.run(gather(answers.parent / name, Path(folder)))
            cases.append(Case(answers.parent.name, answer["service"], seen))
    if not cases:
        sys.exit(f"{data} holds no SET/answers.json.")
    print(f"{len(cases)} cases; the sets are {', '.join(dict.fromkeys(case.group for case in cases))}")
    print(f"{'':40}{'top-1':>7}{'top-3':>7}{'high: right':>15}   top-1 by set")
    score("everything", cases)
    for label, change in WITHOUT_INPUT.items():
        score(f"without {label}", cases, change)
    for label, rules in WITHOUT_RULE.items():
        score(f"without {label}", cases, rules=rules)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
