"""What redaction hides, and how fast: `python -m benchmarks.redaction FOLDER...`.

Give it text that holds no secrets, and each line that it lists was hidden needlessly.
"""

import gzip
import lzma
import re
import sys
import time
from collections import Counter
from pathlib import Path

from engine.redact import MASK, redact

OPENERS = {".gz": gzip.open, ".xz": lzma.open}
SUFFIXES = {".log", ".md", ".txt", ".json", ".jsonl", ".yaml", ".yml"}
BYTES_OF_A_FILE = 200_000


def lines_in(folder):
    for path in sorted(Path(folder).rglob("*")):
        if path.is_file() and not SUFFIXES.isdisjoint(path.suffixes):
            with OPENERS.get(path.suffix, open)(path, "rb") as file:
                yield from file.read(BYTES_OF_A_FILE).decode(errors="replace").splitlines()


def measure(folder):
    lines = list(lines_in(folder))
    started = time.process_time()
    changed = [safe for line in lines if (safe := redact(line)) != line]
    speed = len(lines) / (time.process_time() - started)
    print(f"{folder}: {len(changed):,} of {len(lines):,} lines changed, {speed:,.0f} lines per CPU-second")
    places = Counter(re.sub(r"\d+", "0", safe.partition(MASK)[0][-40:]).strip() for safe in changed)
    for before, count in places.most_common(15):
        print(f"  {count:6,} after {before!r}")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        measure(argument)
