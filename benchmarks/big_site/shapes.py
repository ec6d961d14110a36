"""Culprit and kind at 300 services, in each shape that big sites have."""

import time
from pathlib import Path

from engine.scratch import scratch_context
from tests.tools.diagnosis.company import Company, Shape
from tools.diagnosis.diagnoser import Diagnoser
from tools.logs.config import FilesConfig
from tools.logs.files import LogFiles
from tools.prometheus.client import Prometheus
from tools.prometheus.config import PrometheusConfig

SHAPES = {
    "a job for each": Shape(),
    "one job, mixed labels": Shape(one_job=True, calls="clients"),
    "prefixed names": Shape(one_job=True, prefixed=True, calls="clients"),
    "mesh": Shape(calls="mesh", fan_out=14),
    "twenty namespaces": Shape(one_job=True, calls="mesh", namespaces=20),
    "calls only in logs": Shape(one_job=True, calls=None),
}
ROTATED_COPIES = 6


async def run(folder: Path, seed: int, only: str) -> bool:
    all_right = True
    for number, (title, shape) in enumerate(SHAPES.items()):
        if only not in title:
            continue
        company, here = Company(shape, seed=seed + number), folder / f"shape{number}-seed{seed}"
        logs = []
        if not shape.calls:
            company.write_logs(here / "logs", every=5, copies=ROTATED_COPIES)
            logs = [LogFiles("logs", FilesConfig(paths=[f"{here}/logs/*"]))]
        print(f"{title}: {sum(map(len, company.callees.values()))} calls", flush=True)
        with company.served(here) as url:
            source = Prometheus("metrics", PrometheusConfig(url=url))
            for fault in company.faults:
                began = time.monotonic()
                found = await Diagnoser([source], logs=logs).diagnose(company.symptom(fault), scratch_context())
                said = next(((each.service, each.fault and each.fault.kind) for each in found.suspects), None)
                all_right &= (is_right := said == (fault.culprit, fault.kind))
                verdict = "right" if is_right else f"WRONG: {said}, not {fault.culprit}"
                depth, seconds = len(fault.chain) - 1, time.monotonic() - began
                print(f"  {fault.kind} at depth {depth}: {verdict} ({found.confidence}, {seconds:.1f} s)", flush=True)
                for gap in [each for each in found.not_checked if "no source is set up" not in each]:
                    print(f"    not checked: {gap}")
            await source.close()
    return all_right
