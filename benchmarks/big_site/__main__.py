"""Diagnoses a generated site of 300 services in a real Prometheus.

    python -m benchmarks.big_site [shapes] [samples] [report] [--seed N] [--keep FOLDER]

Writing and loading the series takes some minutes, which `--keep` saves the next time.
Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from benchmarks.big_site import shapes, size

PARTS = ("shapes", "samples", "report")

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default, all")
parser.add_argument("--seed", type=int, default=0, help="draws another site, with other faults")
parser.add_argument("--only", default="", help="the shapes whose title has this")
parser.add_argument("--keep", type=Path)
asked = parser.parse_args()
if unknown := set(asked.parts) - set(PARTS):
    parser.error(f"there is no part {min(unknown)}")

with tempfile.TemporaryDirectory() as scratch:
    folder = (asked.keep or Path(scratch)).absolute()
    runs = {
        "shapes": lambda: shapes.run(folder, asked.seed, asked.only),
        "samples": lambda: size.samples(folder, asked.seed),
        "report": lambda: size.to_report(folder, asked.seed),
    }
    met = [asyncio.run(runs[part]()) for part in asked.parts or PARTS]
sys.exit(not all(met))
