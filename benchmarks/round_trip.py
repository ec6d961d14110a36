"""Whether an exported incident replays as it was diagnosed, plain and with its names replaced, and what it weighs.

    python -m benchmarks.round_trip LAB_RUN CLUSTERS

LAB_RUN is a folder that `benchmarks.lab --record` wrote, and CLUSTERS one that `benchmarks.cluster_faults` reads.
"""

import asyncio
import gzip
import io
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median
from unittest.mock import patch

from benchmarks import cluster_faults
from benchmarks.lab import record
from benchmarks.lab.replay import replay as diagnose_lab
from bot.triage.analysis.case import Case
from bot.triage.analysis.evidence_report import report_on
from bot.triage.replay.packing import packed
from bot.triage.replay.reading import Refused, parsed
from bot.triage.replay.recording import Alert, Recording
from bot.triage.replay.renaming import gist, pseudonyms_for, renamed_report, with_names_replaced
from bot.triage.replay.replaying import replay
from bot.triage.replay.writing import written
from engine.context import Context
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.types import Diagnosis, Symptom

figures: dict[str, list[float]] = defaultdict(list)


async def diagnose_and_export(diagnoser: Diagnoser, symptom: Symptom, context: Context) -> Diagnosis:
    case = Case(symptom.labels["alertname"], symptom, [Alert(symptom.labels, {})])
    seen = await diagnoser.observe(symptom, context)
    diagnosis, direct = await report_on(case, seen, diagnoser.inspectors, context)
    began = time.thread_time()
    stored = packed(Recording.of(case, seen, direct, "en", []))
    figures["ms of CPU to store"].append((time.thread_time() - began) * 1000)
    figures["kB in the store"].append(len(stored) / 1000)
    figures["kB as a file"].append(len(content := gzip.decompress(stored)) / 1000)
    again = await replay(recording := parsed(content))
    figures["same report"].append(again.model_copy(update={"footnote": ""}) == direct)
    try:
        renamed = parsed(written(await with_names_replaced(recording)))
    except Refused:
        figures["same diagnosis, renamed"].append(False)
    else:
        is_same = gist(await replay(renamed)) == gist(renamed_report(direct, pseudonyms_for(recording)))
        figures["same diagnosis, renamed"].append(is_same and not renamed.words_kept)
    return diagnosis


def show(title: str) -> None:
    print(title)
    for name, values in figures.items():
        is_count = name.startswith("same")
        said = f"{sum(values)} of {len(values)}" if is_count else f"median {median(values):.0f}, most {max(values):.0f}"
        print(f"  {name:26}{said}")
    figures.clear()


def main(run: Path, clusters: Path) -> None:
    with patch.object(Diagnoser, "diagnose", diagnose_and_export), tempfile.TemporaryDirectory() as scratch:
        with redirect_stdout(io.StringIO()):
            for site in sorted(each.parent for each in run.glob("*/cases")):
                diagnose_lab(site, [case["name"] for case in record.load_cases(site)])
        show("The lab")
        with redirect_stdout(io.StringIO()):
            asyncio.run(cluster_faults.main(clusters, Path(scratch, "kubeconfig")))
        show("Clusters")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
