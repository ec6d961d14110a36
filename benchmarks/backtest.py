"""Holds `pulseagent backtest` against a recorded lab run, and measures its time and memory.

    python -m benchmarks.backtest RUN              does it find each incident, and say what the live bot said?
    python -m benchmarks.backtest RUN --speed      and how long do 200 alerts take?

RUN is a folder made by `python -m benchmarks.lab --record RUN`, with the bot watching. It is only read.
"""

import argparse
import json
import subprocess
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import psutil
import requests

from benchmarks.lab import product, record, score
from benchmarks.lab.replay import serving

ALERTS = 200
Case = dict[str, Any]


@dataclass
class Ran:
    result: dict[str, Any]
    seconds: float
    cpu: float
    prometheus_cpu: float
    memory: list[float]  # MB, every tenth of a second


def backtest(sources: dict[str, str], since: datetime, until: datetime, *flags: str) -> Ran:
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as output:
        command = [
            *product.COMMAND,
            "backtest",
            "--json",
            f"--since={since.isoformat()}",
            f"--until={until.isoformat()}",
        ]
        command += [f"--html={scratch}/page.html", *flags]
        settings = product.settings(product.THIS_CHECKOUT, Path(scratch), **sources)
        before, began, memory = _cpu_of_prometheus(sources), time.monotonic(), []
        bot = psutil.Popen(command, env=settings, cwd=scratch, stdout=output, stderr=subprocess.DEVNULL)
        while bot.status() != psutil.STATUS_ZOMBIE:  # its times can be read until it is waited for
            memory.append(bot.memory_info().rss / 1e6)
            time.sleep(0.1)
        seconds, cpu = time.monotonic() - began, sum(bot.cpu_times()[:2])
        if status := bot.wait():
            raise SystemExit(f"pulseagent backtest ended with {status}")
        output.seek(0)
        return Ran(json.load(output), seconds, cpu, _cpu_of_prometheus(sources) - before, memory)


def _cpu_of_prometheus(sources: dict[str, str]) -> float:
    lines = requests.get(f"{sources['PROMETHEUS_URL']}/metrics", timeout=30).text.splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith("process_cpu_seconds_total"))


def span_of(cases: list[Case]) -> tuple[datetime, datetime]:
    first, last = (datetime.fromisoformat(at) for at in (cases[0]["caused_at"], cases[-1]["mended_at"]))
    return first - timedelta(minutes=1), last + timedelta(minutes=1)


def compare(cases: list[Case], incidents: list[dict[str, Any]]) -> Counter[str]:
    """An episode is known by its labels and its start, to the second, as the webhooks gave them."""
    found = {
        (json.dumps(episode["labels"], sort_keys=True), episode["began"][:19]): (number, episode)
        for number, incident in enumerate(incidents)
        for episode in incident["episodes"]
    }
    counts: Counter[str] = Counter()
    for case in cases:
        if score.why_void(case) or not case.get("outcome", {}).get("report"):
            continue
        alerts = (alert for hook in case["webhooks"] for alert in hook["body"]["alerts"] if alert["status"] == "firing")
        sent = list(
            dict.fromkeys((json.dumps(each["labels"], sort_keys=True), each["startsAt"][:19]) for each in alerts)
        )
        counts.update({"cases": 1, "alerts sent": len(sent), "alerts found": sum(each in found for each in sent)})
        if sent[0] not in found:
            print(f"{case['site']}  {case['name']:26}NOT FOUND")
            continue
        episode, live = found[sent[0]][1], score.blamed(case)
        said = (episode["service"], episode["fault"]) if episode["service"] else None
        suspects = [{"service": said[0], "fault": {"kind": said[1]}}] if said else []
        threads = len({found[each][0] for each in sent if each in found})
        facts = {
            "incidents found": True,
            "same culprit": (said and said[0]) == (live and live[0]),
            "same culprit and kind": said == live,
            "same culprit, kind and confidence": said == live
            and episode["confidence"] == case["outcome"]["report"]["confidence"],
            "same number of threads": threads == case["outcome"]["threads"],
            "right, backtest": score.is_right(case | {"outcome": {"report": {"suspects": suspects}}}),
            "right, live": score.is_right(case),
        }
        counts.update({name: int(holds) for name, holds in facts.items()})
        if not (facts["same culprit, kind and confidence"] and facts["same number of threads"]):
            theirs = f"{live} {case['outcome']['report']['confidence']}, {case['outcome']['threads']} thread(s)"
            print(
                f"{case['site']}  {case['name']:26}{said} {episode['confidence']}, {threads} thread(s); live {theirs}"
            )
    return counts


def agreement(sites: list[Path]) -> bool:
    counts: Counter[str] = Counter()
    for site in sites:
        cases = record.load_cases(site)
        with serving(site) as sources:
            ran = backtest(sources, *span_of(cases))
        counts.update(compare(cases, ran.result["incidents"]))
        print(f"{site.name}: {_cost([ran])}", flush=True)
    print("\n".join(f"{name:36}{count}" for name, count in counts.items()))
    return counts["cases"] > 0 and counts["alerts found"] == counts["alerts sent"]


def speed(sites: list[Path]) -> None:
    """No recording has 200 alerts, so the sites are gone through until that many are done, each by a new process."""
    for title, names in (("Prometheus alone", ["PROMETHEUS_URL"]), ("With log files", ["PROMETHEUS_URL", "LOG_FILES"])):
        runs: list[Ran] = []
        while (left := ALERTS - sum(each.result["alerts"] for each in runs)) > 0:
            site = sites[len(runs) % len(sites)]
            with serving(site) as sources:
                chosen = {name: sources[name] for name in names}
                runs.append(backtest(chosen, *span_of(record.load_cases(site)), f"--limit={left}"))
            if not runs[-1].result["alerts"]:
                raise SystemExit(f"{site} has no alerts")
        print(f"{title}, in {len(runs)} runs: {_cost(runs)}", flush=True)


def _cost(runs: list[Ran]) -> str:
    memory = max(runs, key=lambda each: each.result["alerts"]).memory
    quarters = " ".join(f"{max(memory[: n * len(memory) // 4]):.0f}" for n in (1, 2, 3, 4))
    alerts, threads = (sum(each.result[name] for each in runs) for name in ("alerts", "threads"))
    return (
        f"{alerts} alerts, {threads} threads, {sum(each.seconds for each in runs):.1f} s;"
        f" CPU: bot {sum(each.cpu for each in runs):.1f} s,"
        f" Prometheus {sum(each.prometheus_cpu for each in runs):.1f} s;"
        f" peak MB after each quarter of the longest run: {quarters}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("run", type=Path)
    parser.add_argument("--speed", action="store_true")
    arguments = parser.parse_args()
    if not (sites := sorted(path.parent for path in arguments.run.absolute().glob("*/cases"))):
        parser.error(f"{arguments.run} holds no recorded site")
    if arguments.speed:
        speed(sites)
    elif not agreement(sites):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
