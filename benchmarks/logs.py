"""How fast logs are digested, and in how much memory: `python -m benchmarks.logs [speed] [memory] [needle] [seek]`.

Times are CPU seconds of the whole process, so that a busy machine changes them little.
"""

import asyncio
import gc
import json
import multiprocessing
import random
import resource
import sys
import tempfile
import time
import uuid
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.cli import GC_THRESHOLD
from engine.scratch import scratch_context
from tools.logs.config import FilesConfig
from tools.logs.files import LogFiles
from tools.logs.search import search
from tools.window import Window

END = datetime(2026, 1, 31, 3, tzinfo=UTC)
DAY = Window(END - timedelta(days=1), END)
LAST_HOUR = Window(END - timedelta(hours=1), END)
NEEDLE = "ledger refused the connection"


def message(chance):
    number = chance.randrange(10**6)
    return chance.choice(
        [
            f"order {number} accepted total={chance.random() * 100:.2f} items={number % 9}",
            f"GET /api/orders/{number} took {number % 300}ms from 10.0.{number % 255}.{number % 199}",
            f"cache hit for cart {uuid.UUID(int=chance.getrandbits(128))}",
            f"charged customer {number} through the card gateway in {number % 900} ms",
        ]
    )


def plain(at, level, text):
    return f"{at:%Y-%m-%d %H:%M:%S},{at.microsecond // 1000:03} {level} [shop.orders] {text}"


def access(at, level, text):
    path, status = f"/api/orders/{len(text) * at.microsecond}", 200 if level == "INFO" else 502
    return f'10.0.0.7 - - [{at:%d/%b/%Y:%H:%M:%S %z}] "GET {path} HTTP/1.1" {status} 512 "-" "Mozilla/5.0 (X11)"'


def varied(at, level, text):
    """No two lines fold together: the worst case for memory."""
    return plain(at, level, " ".join("".join(random.choices("ghijklmnopqrstuvwxyz", k=6)) for _ in range(8)))


FORMATS = {
    "plain": plain,
    "json": lambda at, level, text: json.dumps({"time": at.isoformat(), "level": level, "msg": text, "pid": 7}),
    "logfmt": lambda at, level, text: f'ts={at.isoformat()} caller=shop.go:51 level={level} msg="{text}"',
    "access": access,
    "plain, no level": lambda at, _, text: f"{at:%Y/%m/%d %H:%M:%S} {text}",
    "cri": lambda at, level, text: f"{at.isoformat()} stdout F {plain(at, level, text)}",
    "docker": lambda at, *line: json.dumps({"log": plain(at, *line) + "\n", "time": at.isoformat()}, separators=",:"),
}


def write(path, count, layout=plain, window=DAY):
    """Evenly spread INFO lines, with one error in the middle."""
    chance = random.Random(1)
    with path.open("a") as file:
        for index in range(count):
            level, text = ("ERROR", NEEDLE) if index == count // 2 else ("INFO", message(chance))
            print(layout(window.start + window.length * index / count, level, text), file=file)
    return path


def search_once(path, window, query):
    source = LogFiles("files", FilesConfig(paths=str(path), timezone="UTC"))
    gc.set_threshold(GC_THRESHOLD)  # as in the program
    started = time.process_time()
    found = asyncio.run(search([source], window, scratch_context(), query=query, seconds=280))
    seconds = time.process_time() - started
    assert not found.failures, found.failures
    return found.result.text, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def measure(path, window=DAY, query=None, runs=5):
    """The digest, CPU seconds and peak MiB of the quickest run. Each has a new process, so no cache is warm."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        return min((pool.submit(search_once, path, window, query).result() for _ in range(runs)), key=lambda r: r[1])


def speed(folder, count=100_000):
    for name, layout in FORMATS.items():
        _, seconds, _ = measure(write(folder / f"{name}.log", count, layout, LAST_HOUR))
        print(f"{name}: {count / seconds:,.0f} lines per CPU-second (target 100,000)")
    _, seconds, _ = measure(folder / "plain.log", query="refused|timed? out")
    print(f"plain, with a query: {count / seconds:,.0f} lines per CPU-second")


def memory(folder):
    for layout, counts in ((plain, (50_000, 500_000)), (varied, (15_000, 150_000))):
        for count in counts:
            _, seconds, peak = measure(write(folder / f"{layout.__name__}{count}.log", count, layout), runs=1)
            print(f"{count:,} {layout.__name__} lines: peak {peak:.0f} MiB, {seconds:.1f} CPU-seconds")


def needle(folder):
    text, _, _ = measure(write(folder / "orders.log", 20_000), query="order", runs=1)
    print(f"20,000 lines: {len(text.encode()):,} bytes (target 2,500); the one error is shown: {NEEDLE in text}")


def seek(folder):
    """A day of 1 GB. Each hour is the same hour again with its times rewritten, which is far quicker to make."""
    hour = write(folder / "hour.log", 450_000, window=LAST_HOUR).read_bytes()
    path = folder / "day.log"
    with path.open("wb") as file:
        for back in reversed(range(24)):
            then = LAST_HOUR.start - timedelta(hours=back)
            file.write(hour.replace(f"{LAST_HOUR.start:%F %H}".encode(), f"{then:%F %H}".encode()))
    text, seconds, _ = measure(path, Window(END - timedelta(minutes=15), END))
    print(f"last 15 minutes of {path.stat().st_size / 10**9:.2f} GB: {seconds:.2f} CPU-seconds (target 2)")
    print(f"  {text.splitlines()[0]}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, memory, needle, seek)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))
