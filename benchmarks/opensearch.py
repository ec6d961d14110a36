"""Logs in a real OpenSearch: `python -m benchmarks.opensearch [--replay DIR]`. See docs/opensearch.md.

Alone, it looks for three lines among a million. With a recording of the lab, it ships the recorded logs line by line,
as Filebeat would, and holds each diagnosis against the one from the same logs in files.
Exits with 1 if a line was missed, or if a diagnosis with the default settings names another culprit.
"""

import argparse
import asyncio
import json
import os
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import count, islice
from pathlib import Path
from typing import Any

import time_machine

from benchmarks.lab import record, replay
from benchmarks.lab.snapshot import RecordedDatabase
from benchmarks.lab.webhooks import firing
from bot.triage.webhook import parse_webhook
from engine.scratch import scratch_context
from tests.servers.opensearch import ask, opensearch, store
from tests.tools.logs.samples import line, window
from tests.tools.opensearch.shippers import fluent_bit
from tools import workers
from tools.connections import Connections
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.types import Symptom
from tools.logs import slow_queries
from tools.logs.parse import parse_lines
from tools.logs.search import search
from tools.opensearch.config import OpenSearchConfig
from tools.opensearch.source import OpenSearch
from tools.registry import source_config

INDEX = f"benchmark-{os.getpid()}"
CROWD, STORM = 1_000_000, 100_000
RARE = {"cart": ("ERROR", "no price for tea"), "ads": ("ERROR", "disk is read-only"), "pay": ("INFO", "key rotated")}
QUERY = "u777777x"
SAMPLED_LINES = 500
WAYS = ("default", "sampled", "no logs")


@contextmanager
def holding(url: str, documents: Iterator[dict[str, Any]]) -> Iterator[None]:
    ask(url, "PUT", f"/{INDEX}", {"settings": {"number_of_shards": 2, "number_of_replicas": 0}})
    try:
        while some := list(islice(documents, 100_000)):
            store(url, INDEX, some)
        yield
    finally:
        ask(url, "DELETE", f"/{INDEX}")


def crowd() -> Iterator[dict[str, Any]]:
    """Ten minutes in which no level is a field, so that the server knows a line only by its words."""
    for index in range(CROWD):
        second = 600 * index / CROWD
        if index % (CROWD // STORM):
            yield fluent_bit(second, ("cart", "pay", "web")[index % 3], line(second, f"order of u{index}x accepted"))
        else:
            yield fluent_bit(second, "ads", line(second, f"cache miss for key {index}", "ERROR"))
    yield from (fluent_bit(123.456, name, line(123.456, text, level)) for name, (level, text) in RARE.items())


def cpu_seconds() -> float:
    """A worker's time counts only once it has ended."""
    workers.stop()
    return sum(os.times()[:4])


async def find_in_crowd(url: str) -> bool:
    source = OpenSearch("opensearch", OpenSearchConfig(url=url, index=[INDEX]))
    is_right = True
    for span, query, sought in (
        (window(), None, [text for _, text in RARE.values()]),
        (window(), QUERY, [f"order of {QUERY} accepted"]),
        (window(110, 127), None, [text for _, text in RARE.values()]),
    ):
        began, cpu = time.monotonic(), cpu_seconds()
        found = await search([source], span, scratch_context(), query=query, baseline=window(-600, -1), seconds=45)
        print(f"{found.result.text}\n{time.monotonic() - began:.1f} s, {cpu_seconds() - cpu:.1f} of our CPU\n")
        is_right &= not found.failures and {each.example for each in found.templates}.issuperset(sought)
    await source.close()
    return is_right


def shipped(folder: Path) -> Iterator[dict[str, Any]]:
    """Dated as if picked up at once. A slow query's lines are written together, with its time among them."""
    for path in sorted(folder.glob("var/log/**/*.log")):
        content, at, offsets = path.read_text(errors="replace"), None, count()
        for written in re.split(f"\n(?={slow_queries.OPENING if slow_queries.OPENING in content else ''})", content):
            lines = written.split("\n")
            if at := next((each.time for each in parse_lines(lines, "") if each.time), at):
                for text in lines:
                    log = {"offset": next(offsets), "file": {"path": str(path)}}
                    yield {"@timestamp": datetime.fromtimestamp(at, UTC).isoformat(), "message": text, "log": log}


async def blamed(case: dict[str, Any], sources: list[dict[str, Any]], changes: replay.Announced) -> tuple[str, str]:
    """The culprit, and its kind of fault."""
    body = json.dumps(firing(case["webhooks"])[0]["body"]).encode()
    alert = next(each for each in parse_webhook(body).alerts if each.status == "firing")
    opened = Connections()
    opened.open({entry["type"]: source_config(entry) for entry in sources})
    databases = list(map(RecordedDatabase, case["databases"]))
    diagnoser = Diagnoser(opened.prometheus, logs=opened.logs, feeds=[changes], databases=databases)
    try:
        found = await diagnoser.diagnose(Symptom(alert.start, alert.labels, alert.generator_url), scratch_context())
    finally:
        await opened.close()
    first = next(iter(found.suspects), None)
    return (first.service, first.fault.kind if first.fault else "") if first else ("nobody", "")


def compare(url: str, folder: Path, cases: slice, tally: Counter[tuple[str, str, str]]) -> None:
    recorded = record.load_cases(folder)
    changes = replay.Announced([post for case in recorded for post in case["changes"]])
    usual = {"type": "opensearch", "url": url, "index": INDEX}
    ways = dict(zip(WAYS, ([usual], [usual | {"max_lines": SAMPLED_LINES}], []), strict=True))
    with holding(url, shipped(folder)), replay.serving(folder) as settings:
        files = {"type": "files", "paths": settings["LOG_FILES"]}
        besides = {"with metrics": [{"type": "prometheus", "url": settings["PROMETHEUS_URL"]}], "logs alone": []}
        for case in [case for case in recorded if firing(case["webhooks"])][cases]:
            with time_machine.travel(datetime.fromisoformat(firing(case["webhooks"])[0]["at"]), tick=False):
                for row, others in besides.items():
                    expected = asyncio.run(blamed(case, [*others, files], changes))
                    said = {way: asyncio.run(blamed(case, others + logs, changes)) for way, logs in ways.items()}
                    for way, answer in said.items():
                        tally[row, way, "cases"] += 1
                        tally[row, way, "culprit"] += answer[0] == expected[0]
                        tally[row, way, "kind"] += answer == expected
                    unlike = "".join(f"; {way}: {' '.join(said[way])}" for way in WAYS if said[way] != expected)
                    print(f"{folder.name:6}{case['name']:28}{row:14}{' '.join(expected)}{unlike}", flush=True)


def main() -> bool:
    parser = argparse.ArgumentParser("python -m benchmarks.opensearch", description=__doc__)
    parser.add_argument("--replay", type=Path, metavar="DIR", help="what `benchmarks.lab --record` wrote")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only each Nth case")
    parser.add_argument("--first", type=int, default=0, metavar="N", help="from the Nth case of each site")
    arguments = parser.parse_args()
    with opensearch() as url:
        if not arguments.replay:
            with holding(url, crowd()):
                return asyncio.run(find_in_crowd(url))
        tally: Counter[tuple[str, str, str]] = Counter()
        for series in sorted(arguments.replay.resolve().glob("*/tsdb")):
            compare(url, series.parent, slice(arguments.first, None, arguments.every), tally)
    rows = list(dict.fromkeys(key[:2] for key in tally))
    for row in rows:
        culprit, kind, cases = (tally[*row, what] for what in ("culprit", "kind", "cases"))
        print(f"{', '.join(row):26}the same culprit in {culprit} of {cases}, and the same kind too in {kind}")
    return bool(rows) and all(tally[*row, "culprit"] == tally[*row, "cases"] for row in rows if row[1] == "default")


if __name__ == "__main__":
    sys.exit(not main())
