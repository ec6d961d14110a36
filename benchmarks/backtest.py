"""Holds `pulseagent backtest` against a recorded lab run, and measures its time and memory.

    python -m benchmarks.backtest RUN              does it find each incident, and say what the live bot said?
    python -m benchmarks.backtest RUN --speed      how long do 200 alerts of its first site take?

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
from tools.prometheus.promql import selector

ALERTS = 200
Case = dict[str, Any]


@dataclass
class Ran:
    result: dict[str, Any]
    seconds: float
    cpu: float
    prometheus_cpu: float
    memory: list[float]  # MB, every tenth of a second


def backtest(sources: dict[str, str], since: datetime, until: datetime, config: dict[str, Any], *flags: str) -> Ran:
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as output:
        command = [
            *product.COMMAND,
            "backtest",
            "--json",
            f"--since={since.isoformat()}",
            f"--until={until.isoformat()}",
        ]
        command += [f"--html={scratch}/page.html", *flags]
        Path(scratch, "pulseagent.yaml").write_text(json.dumps(config))
        settings = product.settings(product.THIS_CHECKOUT, Path(scratch), **sources)
        before, began, memory = _cpu_of_prometheus(sources), time.monotonic(), []
        bot = psutil.Popen(command, env=settings, cwd=scratch, stdout=output, stderr=subprocess.DEVNULL)
        while bot.status() != psutil.STATUS_ZOMBIE:  # its times can be read until it is waited for
            memory.append(bot.memory_info().rss / 1e6)
            time.sleep(0.1)
        seconds, cpu = time.monotonic() - began, sum(bot.cpu_times()[:4])  # with its workers, which it has waited for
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


def agreement(sites: list[Path], with_logs: bool) -> bool:
    counts: Counter[str] = Counter()
    for site in sites:
        cases = record.load_cases(site)
        with serving(site) as sources:
            chosen = sources if with_logs else {"PROMETHEUS_URL": sources["PROMETHEUS_URL"]}
            ran = backtest(chosen, *span_of(cases), {})
        counts.update(compare(cases, ran.result["incidents"]))
        print(f"{site.name}: {_cost(ran)}", flush=True)
    print("\n".join(f"{name:36}{count}" for name, count in counts.items()))
    return counts["cases"] > 0 and counts["alerts found"] == counts["alerts sent"]


def speed(site: Path) -> None:
    """No recording has 200 alerts. So a second Prometheus holds the recorded ones again, each time a little later."""
    since, until = span_of(cases := record.load_cases(site))
    with serving(site) as sources, tempfile.TemporaryDirectory() as scratch:
        _write_copies(cases, Path(scratch))
        Path(scratch, "rules").symlink_to(site / "rules")
        with serving(Path(scratch)) as copies:
            config = {"sources": {"copies": {"type": "prometheus", "url": copies["PROMETHEUS_URL"]}}}
            alone = {"PROMETHEUS_URL": sources["PROMETHEUS_URL"]}
            for title, chosen in (("Prometheus alone", alone), ("With log files", sources)):
                print(f"{title}: {_cost(backtest(chosen, since, until, config, f'--limit={ALERTS}'))}", flush=True)


def _write_copies(cases: list[Case], folder: Path) -> None:
    """No two begin together, so that each costs a whole diagnosis."""
    hooks = (hook for case in cases for hook in (*case["webhooks"], *case["after_mending"]))
    ended = (alert for hook in hooks for alert in hook["body"]["alerts"] if alert["status"] == "resolved")
    alerts = list({(each["fingerprint"], each["startsAt"]): each for each in ended}.values())
    lines = []
    for number in range(ALERTS):
        alert, delay = alerts[number % len(alerts)], (number + 1) / ALERTS
        start, end = (datetime.fromisoformat(alert[name]).timestamp() + delay for name in ("startsAt", "endsAt"))
        series = selector(alert["labels"] | {"alertstate": "firing", "copy": str(number)}, metric="ALERTS")
        lines += [f"{series} 1 {start + second:.3f}\n" for second in range(0, round(end - start), 2)]
    (folder / "copies.om").write_text("".join(lines) + "# EOF\n")
    backfill = ["promtool", "tsdb", "create-blocks-from", "openmetrics", folder / "copies.om", folder / "tsdb"]
    subprocess.run(backfill, check=True, capture_output=True)


def _cost(ran: Ran) -> str:
    quarters = " ".join(f"{max(ran.memory[: n * len(ran.memory) // 4]):.0f}" for n in (1, 2, 3, 4))
    return (
        f"{ran.result['alerts']} alerts, {ran.result['threads']} threads, {ran.seconds:.1f} s;"
        f" CPU: bot {ran.cpu:.1f} s, Prometheus {ran.prometheus_cpu:.1f} s; peak MB after each quarter: {quarters}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("run", type=Path)
    parser.add_argument("--speed", action="store_true")
    parser.add_argument("--no-logs", action="store_true", help="compare with Prometheus as the only source")
    arguments = parser.parse_args()
    if not (sites := sorted(path.parent for path in arguments.run.absolute().glob("*/cases"))):
        parser.error(f"{arguments.run} holds no recorded site")
    if arguments.speed:
        speed(sites[0])
    elif not agreement(sites, not arguments.no_logs):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
