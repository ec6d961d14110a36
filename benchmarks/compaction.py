"""Prompt bytes of a scripted 30-step investigation: `python -m benchmarks.compaction INCIDENT...`.

An incident is a folder with `alert.json`, `metrics.om.xz` (OpenMetrics) and `logs/*.log.xz`. The real tools read it,
through a real Prometheus. Their results then go through the real loop once for each choice of levels.
"""

import asyncio
import json
import logging
import lzma
import sys
import tempfile
from bisect import bisect_left
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import cycle, pairwise
from pathlib import Path

import structlog

from engine.budget import Budget, Limits
from engine.compaction import Compactor
from engine.evidence import MAX_TEXT_BYTES
from engine.executor import Executor
from engine.loop import Agent
from engine.messages import Message
from engine.providers import ModelConfig, open_model
from engine.result import Result
from engine.scratch import ScratchTranscript, scratch_context
from engine.tool import Tool
from tests.fakes.model import calls, fake_model, says
from tests.servers.prometheus import prometheus
from tests.support import call_tool
from tools.evidence import read_evidence
from tools.logs.config import FilesConfig
from tools.logs.files import LogFiles
from tools.logs.search import log_tools
from tools.prometheus.client import Prometheus
from tools.prometheus.config import PrometheusConfig
from tools.prometheus.tools import prometheus_tools
from tools.services import service_of_pod
from tools.window import stamp

STEPS = 30
OFF = 10**9
# Each is planted in the log that the script reads at that turn.
FACTS = {0: "ledger refused the lease", 3: "quorum lost on shard", 7: "keystore is stale", 11: "spool volume is full"}
ALL = {"digests", "window", "placeholders"}
CHOICES = [set(), *({level} for level in sorted(ALL)), *(ALL - {level} for level in sorted(ALL)), ALL]


async def investigate(incident, folder):
    """Run the script once: the largest logs in turn with the largest metrics. Returns the tools and each step."""
    at = datetime.fromisoformat(json.loads((incident / "alert.json").read_text())["alerts"][0]["startsAt"])
    span = {"start": stamp(at - timedelta(minutes=15)), "end": stamp(at + timedelta(minutes=2))}
    logs = {path.stem: lzma.decompress(path.read_bytes()).decode() for path in sorted(incident.glob("logs/*.xz"))}
    largest = sorted(logs, key=lambda name: -len(logs[name]))
    for turn, fact in FACTS.items():
        lines = logs[largest[turn]].splitlines()
        # Docker splits long lines, and a line put between the halves would become part of them.
        whole = next(n for n in range(len(lines) // 2, len(lines)) if '\\n","stream"' in lines[n])
        lines.insert(whole + 1, json.dumps(json.loads(lines[whole]) | {"log": f"ERROR {fact}\n"}))
        logs[largest[turn]] = "\n".join(lines) + "\n"
    for name, text in logs.items():
        (folder / name).write_text(text)

    history = lzma.decompress((incident / "metrics.om.xz").read_bytes()).decode()
    metrics = Counter(line.partition("{")[0] for line in history.splitlines() if not line.startswith("#"))
    script = []
    for name, (metric, _) in zip(largest[: STEPS // 2], cycle(metrics.most_common())):
        script += [
            ("search_logs", {"service": service_of_pod(Path(name).stem)}),
            ("query_prometheus", {"query": metric}),
        ]

    with prometheus(folder / "prometheus", history=history) as url:
        source = Prometheus("metrics", PrometheusConfig(url=url))
        files = LogFiles("logs", FilesConfig(paths=[str(folder / "*.log")]))
        tools = [*log_tools([files]), *prometheus_tools([source], [])]
        steps = [(name, given | span, await call_tool(tools, name, **given, **span)) for name, given in script]
        await source.close()
    failed = [evidence.text for _, _, evidence in steps if evidence.status == "error"]
    assert not failed, failed
    assert len(steps) == STEPS, f"{incident} has fewer than {STEPS // 2} logs"
    return tools, steps


async def measure(tools, steps, levels):
    """With digests off, a result is all that the tool stored, up to the 50 KB that any message may hold."""
    results = iter(evidence for _, _, evidence in steps)

    async def replay(arguments, context):
        evidence = next(results)
        whole = (evidence.detail or evidence.text)[: MAX_TEXT_BYTES + 1]
        return Result(evidence.text if "digests" in levels else whole, evidence.status, detail=whole)

    replaying = [Tool(tool.name, tool.description, tool.schema, dict, replay) for tool in tools]
    compactor = Compactor(
        context_tokens=OFF,
        window=Compactor.window if "window" in levels else OFF,
        recent_rounds=Compactor.recent_rounds if "placeholders" in levels else OFF,
        digest_bytes=Compactor.digest_bytes if "digests" in levels else OFF,
    )
    context = scratch_context(
        transcript=ScratchTranscript([Message("user", "Bookings are failing. Find the cause.")]),
        budget=Budget(Limits(steps=OFF, seconds=OFF, tokens=OFF, repeats=OFF)),
    )
    async with fake_model([*(calls((name, given)) for name, given, _ in steps), says("Done.")]) as server:
        model = open_model(ModelConfig(server.url, model=server.name))
        await Agent(model, Executor(lambda: [*replaying, read_evidence]), "Find the cause.", compactor).run(context)
        await model.close()

    prompts = [json.dumps([body["tools"], body["messages"]], ensure_ascii=False).encode() for body in server.requests]
    last = prompts[-1].decode()
    cited = [id for id in list(context.evidence.items) if f"[{id}]" in last]
    first_pages = [(await call_tool([read_evidence], "read_evidence", context, id=id)).text for id in cited]
    return Counter(
        sent=sum(map(len, prompts)),
        new=sum(past_common_prefix(before, now) for before, now in pairwise([b"", *prompts])),
        last=len(prompts[-1]),
        shown=sum(fact in last for fact in FACTS.values()),
        reachable=sum(any(fact in text for text in [last, *first_pages]) for fact in FACTS.values()),
    )


def past_common_prefix(before, now):
    return len(now) - bisect_left(range(len(now)), True, key=lambda at: not before.startswith(now[: at + 1]))


async def main(incidents):
    totals, savings = defaultdict(Counter), []
    for incident in incidents:
        with tempfile.TemporaryDirectory() as folder:
            tools, steps = await investigate(incident, Path(folder))
        figures = [await measure(tools, steps, levels) for levels in CHOICES]
        savings.append(1 - figures[-1]["sent"] / figures[0]["sent"])
        for levels, measured in zip(CHOICES, figures, strict=True):
            totals[", ".join(sorted(levels)) or "none"] += measured

    kilobytes, planted = 1000 * len(incidents), len(FACTS) * len(incidents)
    print(
        "| Levels on | KB sent | Fewer | KB past the cached prefix | Last prompt, KB | Facts shown | Within one read |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, total in totals.items():
        sent, new, last = (f"{total[key] / kilobytes:,.0f}" for key in ("sent", "new", "last"))
        fewer = 1 - total["sent"] / totals["none"]["sent"]
        facts = f"{total['shown']}/{planted} | {total['reachable']}/{planted}"
        print(f"| {name} | {sent} | {fewer:.1%} | {new} | {last} | {facts} |")
    print(f"\nMeans of {len(incidents)} incidents. With all levels: {min(savings):.1%} to {max(savings):.1%} fewer.")


if __name__ == "__main__":
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING))
    asyncio.run(main([Path(argument) for argument in sys.argv[1:]] or sys.exit(__doc__)))
