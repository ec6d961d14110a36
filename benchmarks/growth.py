"""How CPU time and memory grow when an input is ten times its usual size: `python -m benchmarks.growth`.

A job that must read all of its input may grow tenfold. Exits with 1 if one grows more than half as much again.
"""

import asyncio
import contextlib
import json
import math
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

from bot.slack.blocks import render
from bot.text.cards import Card
from bot.triage.webhook import parse_webhook
from bot.web.render import as_html
from engine.compaction import Compactor
from engine.digest import digest
from engine.encoding import CHINESE
from engine.memory.note import parse
from engine.messages import Message, ToolCall
from engine.redact import redact
from engine.scratch import scratch_context
from tests.bot.harness import alert, iso, webhook
from tools.database.statement import check
from tools.diagnosis.explain.choose import explain
from tools.diagnosis.observations import Observations, Signal
from tools.documents.text import read_text

MOST = 15
NOW = 1_800_000_000


def prose(paragraphs):
    return "".join(
        f"**Step {n}.** Check `web-{n}` and [its log](https://example.com/{n}). 查看日志。\n\n"
        for n in range(paragraphs)
    )


def log_lines(count):
    return "".join(f"{iso(NOW + n)} INFO user {n} signed in with token=abc{n}def0123456\n" for n in range(count))


def a_webhook(alerts):
    return partial(parse_webhook, json.dumps(webhook(*(alert(instance=f"web-{n}") for n in range(alerts)))).encode())


def upload(name, text):
    Path(name).write_text(text, "utf-8")
    return partial(read_text, Path(name), name, None, "en", CHINESE)


def conversation(rounds):
    history = [Message("user", "Why is it slow?")]
    for n in range(rounds):
        history.append(Message("assistant", "", calls=(ToolCall(str(n), "search_logs", "{}"),)))
        history.append(Message("tool", f"[E{n}] {log_lines(20)}", call_id=str(n), evidence_id=f"E{n}"))
    return lambda: asyncio.run(Compactor().view(history, scratch_context()))


def outage(services):
    """Each service calls three others, and one in five is slow."""

    def latency(n):
        level = [
            0.02 * (1 + math.sin(t + n) / 20) * (30 if t > -120 and n % 5 == 0 else 1) for t in range(-1200, 121, 15)
        ]
        points = list(zip(range(NOW - 1200, NOW + 121, 15), level, strict=True))
        return Signal(f"s{n}", "latency", "latency", "seconds", points)

    seen = Observations(NOW, 300, "s0", step=15, signals=list(map(latency, range(services))))
    for n in range(1, services):
        seen.map.link(f"s{(n - 1) // 3}", f"s{n}", "traces")
    return partial(explain, seen)


# Each has its usual size, and a function that makes the job at a given size.
JOBS = {
    "alerts in a webhook": (100, a_webhook),
    "services to diagnose": (50, outage),
    "rounds to compact": (30, conversation),
    "lines to redact": (2000, lambda n: partial(redact, log_lines(n))),
    "lines of an uploaded log": (2000, lambda n: upload("app.log", log_lines(n))),
    "paragraphs of an uploaded runbook": (500, lambda n: upload("runbook.md", prose(n))),
    "records of JSON to digest": (1000, lambda n: partial(digest, json.dumps([alert(pod=str(k)) for k in range(n)]))),
    "paragraphs of an answer, for Slack": (30, lambda n: partial(render, Card(prose(n)), "en")),
    "paragraphs of an answer, for the page": (30, lambda n: partial(as_html, prose(n))),
    "paragraphs of a note": (100, lambda n: partial(parse, "note.md", f"---\ntitle: A note\n---\n{prose(n)}")),
    "conditions in SQL": (
        80,
        lambda n: partial(check, "SELECT 1 FROM t WHERE " + "abs(a) = 'x' OR " * n + "b", "mysql"),
    ),
}


def cost(job):
    """The CPU seconds of the quickest of five runs, and the most bytes that one more has allocated at a time."""
    times = []
    for _ in range(5):
        started = time.process_time()
        job()
        times.append(time.process_time() - started)
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return min(times), peak


def main():
    worst = 0
    print(f"{'':44}{'ms':>8}{'at ×10':>8}{'time':>8}{'memory':>8}")
    for name, (usual, make) in JOBS.items():
        (seconds, peak), (more_seconds, higher_peak) = cost(make(usual)), cost(make(10 * usual))
        growth = more_seconds / seconds, higher_peak / peak
        print(f"{usual:5} {name:38}{seconds * 1000:8.1f}{more_seconds * 1000:8.1f}{growth[0]:7.1f}×{growth[1]:7.1f}×")
        worst = max(worst, *growth)
    return int(worst > MOST)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        sys.exit(main())
