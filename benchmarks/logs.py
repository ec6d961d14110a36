"""How fast logs are read, and in how much memory.

    python -m benchmarks.logs [speed] [site] [memory] [needle] [seek] [--layout NAME] [--against FOLDER_OF_A_RELEASE]

Times are CPU seconds of the process and its workers, their start included, so that a busy machine changes them little.
"""

import argparse
import asyncio
import gc
import json
import multiprocessing
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
import uuid
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

import logfold
import psutil

from bot.cli import GC_THRESHOLD
from engine.scratch import scratch_context
from tools import workers
from tools.diagnosis.config import DiagnosisConfig
from tools.diagnosis.inspect.registry import INSPECTORS
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.naming import Naming
from tools.diagnosis.map.nearness import Nearness
from tools.diagnosis.map.sitemap import SiteMap
from tools.diagnosis.observations import Observations, Spells
from tools.diagnosis.observe import log_reading
from tools.diagnosis.observe.enquiry import Enquiry
from tools.logs import file_search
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


def traced(at, level, text):
    return plain(at, level, f"{text} trace_id={random.getrandbits(128):032x}")


def named(at, level, text):
    """An id of any letters makes each line a kind of its own, so every one is parsed."""
    return plain(at, level, f"{text} session={''.join(random.choices('ABCDEFGHJKMNPQRSTVWXYZ0123456789', k=12))}")


def troubled(at, level, text):
    """One line in twenty is an error with a stack trace."""
    trace = '\nTraceback (most recent call last):\n  File "/app/cart.py", line 9, in total\nKeyError: 7'
    return plain(at, "ERROR", text) + trace if random.random() < 0.05 else plain(at, level, text)


FORMATS = {
    "plain": plain,
    "json": lambda at, level, text: json.dumps({"time": at.isoformat(), "level": level, "msg": text, "pid": 7}),
    "logfmt": lambda at, level, text: f'ts={at.isoformat()} caller=shop.go:51 level={level} msg="{text}"',
    "access": access,
    "plain, no level": lambda at, _, text: f"{at:%Y/%m/%d %H:%M:%S} {text}",
    "cri": lambda at, level, text: f"{at.isoformat()} stdout F {plain(at, level, text)}",
    "docker": lambda at, *line: json.dumps({"log": plain(at, *line) + "\n", "time": at.isoformat()}, separators=",:"),
    "plain, with trace ids": traced,
    "plain, with 5% stack traces": troubled,
    "plain, with ids of any letters": named,
}
UNKNOWN_TO_LOGFOLD = ("logfmt", "cri", "plain, no level", "plain, with 5% stack traces")  # left to itself


def write(path, count, layout=plain, window=DAY):
    """Evenly spread INFO lines, with one error in the middle."""
    chance = random.Random(1)
    random.seed(1)
    with path.open("a") as file:
        for index in range(count):
            level, text = ("ERROR", NEEDLE) if index == count // 2 else ("INFO", message(chance))
            print(layout(window.start + window.length * index / count, level, text), file=file)
    return path


class Run(NamedTuple):
    found: object
    seconds: float  # of CPU
    own_seconds: float  # those outside the workers
    wall_seconds: float
    peak: float  # MiB
    worker_peak: float


def files(path):
    return LogFiles("files", FilesConfig(paths=str(path), timezone="UTC"))


async def searched(path, window=DAY, query=None):
    found = await search([files(path)], window, scratch_context(), query=query, seconds=280)
    assert not found.failures, found.failures
    return found.result.text


async def diagnosed(path, calls=(), subject="plain", well=()):
    """What a diagnosis learns from the last hour's logs, of which the last quarter is its window."""
    seen, began = Observations(END.timestamp(), 900, subject), END - timedelta(minutes=15)
    for caller, callee in calls:
        seen.map.link(caller, callee, "a metric")
    technologies = [each.technology for each in INSPECTORS if each.technology]
    directory = Directory(SiteMap(dict(seen.map.components)), Naming(DiagnosisConfig()), technologies)
    windows = Window(began, END), Window(LAST_HOUR.start, began)
    enquiry = Enquiry(*windows, directory, Nearness.to(subject, seen.map, well=well), scratch_context())
    reading = log_reading.LogReading(enquiry, INSPECTORS, seen, Spells())
    await reading.read([files(path)])
    reading.settle()
    return {each.service for each in seen.complaints if NEEDLE in each.example}, seen.unread, seen.gaps


async def unhurried(*arguments):
    """Without the limits on time, which on a busy machine would change what is read."""
    log_reading.MAX_SECONDS = file_search.LATE_SECONDS = 280
    return await diagnosed(*arguments)


async def folded_by_logfold(path):
    logfold.analyze(path)


def run_once(work):
    gc.set_threshold(GC_THRESHOLD)  # as in the program
    began, started = time.monotonic(), time.process_time()
    found = asyncio.run(work())
    wall = time.monotonic() - began
    peaks = peak_of(psutil.Process()), max(map(peak_of, psutil.Process().children()), default=0)
    workers.stop()
    own, theirs = time.process_time() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    return Run(found, own + theirs.ru_utime + theirs.ru_stime, own, wall, *peaks)


def peak_of(process):
    """`getrusage` would count the memory of the parent that it was forked from."""
    return int(Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def measure(work, *arguments, runs=3):
    """The cheapest run. Each has a new process, so no cache is warm and no worker is waiting."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        done = (pool.submit(run_once, partial(work, *arguments)).result() for _ in range(runs))
        return min(done, key=lambda run: run.seconds)


def seconds_in(release, path):
    code = f"from benchmarks.logs import *; print(search_once({str(path)!r}, DAY, None)[1])"
    return float(subprocess.check_output([sys.executable, "-c", code], cwd=release))


def speed(folder, against, layouts, count=700_000):
    """Few enough bytes for a diagnosis to read them all."""
    print(f"Thousands of lines per CPU-second, in a file of {count:,}")
    print(f"{'':31} search  diagnosis  logfold" + "  release" * bool(against))
    for name in layouts or FORMATS:
        path = write(folder / "plain.log", count, FORMATS[name], LAST_HOUR)
        ours, diagnosis = measure(searched, path), measure(unhurried, path)
        assert f"in {count:,} log records" in ours.found, ours.found
        assert not diagnosis.found[1], diagnosis.found
        theirs = None if name in UNKNOWN_TO_LOGFOLD else measure(folded_by_logfold, path).seconds
        spent = [ours.seconds, diagnosis.seconds, theirs, seconds_in(against, path) if against else None]
        print(f"{name:29}", *(f"{count / seconds / 1000:8.0f}" if seconds else " " * 8 for seconds in spent))
        if name == "plain":
            seconds = measure(searched, path, DAY, "refused|timed? out", runs=1).seconds
            print(f"{'plain, with a query':29} {count / seconds / 1000:8.0f}")
        path.unlink()
    print("Targets: 0.6 of logfold for text, and 3 times the release of 0.1.0 for JSON and logfmt")


def site(folder, services=300, mebibytes=700):
    """A tree of calls, three from each service. Each has lines of its own, an error, and a week of rotated copies."""
    chance, names = random.Random(1), [f"service-{word}" for word in words(services)]
    hour = write(folder / "hour", mebibytes * 2**20 // services // 92, window=LAST_HOUR).read_text()
    for name in names:
        (path := folder / f"{name}.log").write_text(
            hour.replace("shop.orders", name).replace(" for ", f" {name[-3:]} ")
        )
        os.utime(path, (END.timestamp(),) * 2)
        for days in range(1, 7):
            (path := folder / f"{name}.log.{days}").write_text(hour[:20_000])
            os.utime(path, ((END - timedelta(days=days)).timestamp(),) * 2)
    chance.shuffle(names)
    calls = [(names[(place - 1) // 3], name) for place, name in enumerate(names) if place]
    size = sum(path.stat().st_size for path in folder.glob("*.log")) / 2**20
    print(f"{size:.0f} MiB in {services} files, all on the alert's path, beside {6 * services:,} old copies")
    well = set(names) - {names[place] for place in (0, 1, 4, 13, 40)}
    for title, work, its_well in (
        ("With no limit on time", unhurried, ()),
        ("With all in trouble", diagnosed, ()),
        ("With a chain of five in trouble", diagnosed, well),
    ):
        run = measure(work, folder / "*.log", calls, names[0], its_well, runs=1)
        heard, unread, gaps = run.found
        print(f"{title}: {run.wall_seconds:.1f} s on {workers.cores()} cores (target 3)")
        print(f"  {run.seconds:.1f} CPU-seconds, {run.own_seconds:.1f} of them outside the workers")
        print(f"  the error was found in {len(heard)}, and {services - len(unread)} were read in full. Gaps: {gaps}")


def words(count):
    return random.Random(1).sample(["".join(each) for each in product("ghjkmnpqrstvwxyz", repeat=3)], count)


def memory(folder):
    for layout, counts in ((plain, (15_000, 500_000, 2_000_000)), (varied, (15_000, 150_000))):
        for count in counts:
            run = measure(searched, write(folder / f"{layout.__name__}{count}.log", count, layout), runs=1)
            print(f"{count:,} {layout.__name__} lines: peak {run.peak:.0f} MiB, and {run.worker_peak:.0f} in a worker")


def needle(folder):
    text = measure(searched, write(folder / "orders.log", 20_000), DAY, "order", runs=1).found
    print(f"20,000 lines: {len(text.encode()):,} bytes (target 2,500); the one error is shown: {NEEDLE in text}")


def seek(folder):
    """A day of 1 GB. Each hour is the same hour again with its times rewritten, which is far quicker to make."""
    hour = write(folder / "hour.log", 450_000, window=LAST_HOUR).read_bytes()
    path = folder / "day.log"
    with path.open("wb") as file:
        for back in reversed(range(24)):
            then = LAST_HOUR.start - timedelta(hours=back)
            file.write(hour.replace(f"{LAST_HOUR.start:%F %H}".encode(), f"{then:%F %H}".encode()))
    run = measure(searched, path, Window(END - timedelta(minutes=15), END))
    print(f"last 15 minutes of {path.stat().st_size / 10**9:.2f} GB: {run.seconds:.2f} CPU-seconds (target 2)")
    print(f"  {run.found.splitlines()[0]}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, site, memory, needle, seek)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--against", type=Path)
    parser.add_argument("--layout", action="append", choices=FORMATS)
    options = parser.parse_args()
    for name in options.parts:
        with tempfile.TemporaryDirectory() as scratch:
            run = partial(speed, against=options.against, layouts=options.layout) if name == "speed" else parts[name]
            run(Path(scratch))
