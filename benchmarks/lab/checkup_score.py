"""Scores `pulseagent checkup`: its forecasts in a live run, and the faults that it finds in a recording."""

import asyncio
import json
import statistics
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks.lab import record, replay
from bot.terminal.checkup import checkup_json
from engine.scratch import scratch_context
from tools.diagnosis.checkup.run import checkup

TOLERANCE = 0.25  # of the time that was really left

Json = dict[str, Any]


def of_run(folders: list[Path]) -> tuple[str, bool]:
    """A table, and whether every target is met."""
    runs = [json.loads(path.read_text()) for folder in folders if (path := folder / "checkups.json").exists()]
    rows = [_row(trouble, run["checkups"]) for run in runs for trouble in run["troubles"]]
    healthy = [each for run in runs for each in run["checkups"] if each["answered"] < (run["troubled_at"] or 1e18)]
    alarmed = [each for each in healthy if each["faults"] or each["ahead"]]
    strays = Counter(stray for run in runs for stray in _strays(run))
    seconds = (
        statistics.median(each["answered"] - each["asked"] for run in runs for each in run["checkups"]) if runs else 0
    )
    lines = [
        "| Trouble | First told, before its alert | Time left: told, and true | Forecasts within 25% | Worst error |",
        "|---|---|---|---|---|",
        *(row for row, _ in rows),
        f"\nCheckups of a healthy site with a fault or a forecast: {len(alarmed)} of {len(healthy)}",
        f"Seconds for one, from the command's start: {seconds:.1f} (median)",
        *(f"Not caused by the lab, ×{count}: {stray}" for stray, count in strays.items()),
    ]
    return "\n".join(lines), bool(healthy) and not alarmed and all(is_met for _, is_met in rows)


def _row(trouble: Json, checkups: list[Json]) -> tuple[str, bool]:
    """Every forecast that came before the alert counts."""
    if not (trouble["alerted"] and trouble["reached"]):
        return f"| {trouble['name']} | void: it did not reach its alert and its limit | | | |", False
    told = [
        (each["answered"], _seconds(ahead["due"]) - _seconds(each["at"]), trouble["reached"] - _seconds(each["at"]))
        for each in checkups
        for ahead in each["ahead"]
        if each["answered"] < min(trouble["alerted"], trouble["reached"]) and _is_of(trouble, ahead)
    ]
    if not told:
        return f"| {trouble['name']} | never | | | |", False
    errors = [abs(said - true) / true for _, said, true in told]
    (at, said, true), close = told[0], sum(error <= TOLERANCE for error in errors)
    cells = [
        f"{trouble['alerted'] - at:.0f} s",
        f"{said:,.0f} s, {true:,.0f} s",
        f"{close} of {len(told)}",
        f"{max(errors):.0%}",
    ]
    return f"| {trouble['name']} | {' | '.join(cells)} |", errors[0] <= TOLERANCE


def _strays(run: Json) -> Iterator[str]:
    """Findings about anything else, before any limit was reached."""
    calm_until = min((each["reached"] for each in run["troubles"] if each["reached"]), default=1e18)
    for found in (each for each in run["checkups"] if each["answered"] < calm_until):
        for finding in found["faults"] + found["ahead"]:
            if not any(_is_of(trouble, finding) for trouble in run["troubles"]):
                yield finding["key"]


def _is_of(trouble: Json, finding: Json) -> bool:
    return finding["service"] in trouble["services"] and finding["fault"]["kind"] == trouble["kind"]


def of_replay(plan: dict[Path, list[str]]) -> str:
    """Checks up on each recorded case just before it was mended. It has no alert, and no database to ask."""
    tally = Counter[str]()
    for folder, names in plan.items():
        with replay.serving(folder) as sources:
            for case in (each for each in record.load_cases(folder) if each["name"] in names):
                at = datetime.fromisoformat(case["mending_at"]) - timedelta(seconds=1)
                found = asyncio.run(_check(sources, at))
                verdict = _verdict(case["answers"], found)
                tally[verdict] += 1
                said = (f"{each['service']} {each['fault']['kind']}" for each in found["faults"] + found["ahead"])
                print(f"{case['name']}: {verdict}. {', '.join(said)}", flush=True)
    return "\n".join(["", *(f"{verdict}: {count}" for verdict, count in sorted(tally.items()))])


async def _check(sources: dict[str, str], at: datetime) -> Json:
    async with replay.opened(sources) as diagnoser:
        return checkup_json(await checkup(diagnoser, scratch_context(), at), "en")


def _verdict(answers: list[Json], found: Json) -> str:
    findings = found["faults"] + found["ahead"]
    if not answers:
        return "nothing wrong, and an alarm" if findings else "nothing wrong, and no alarm"
    right = [
        each
        for each in findings
        if any(_is_of({"services": [one["culprit"], *one["aliases"]], "kind": one["kind"]}, each) for one in answers)
    ]
    if right:
        return "found, and nothing else" if len(right) == len(findings) else "found, among others"
    return "something else found" if findings else "nothing found"


def _seconds(stamp: str) -> float:
    return datetime.fromisoformat(stamp).timestamp()
