"""Holds reports against the truth."""

import statistics
from collections.abc import Callable
from typing import Any

from benchmarks.lab.webhooks import alert_names

Result = dict[str, Any]

HARMLESS_SHARE = 0.02


def why_void(result: Result) -> str | None:
    """Why a case did not go as its truth says, so that it cannot be scored."""
    if not alert_names(result["webhooks"]):
        return "no alert fired"
    visits = result.get("visits", {})
    harmed, made = visits.get("slow", 0) + visits.get("failed", 0), sum(visits.values())
    if not result["answers"] and harmed > HARMLESS_SHARE * made:
        return f"nothing should be wrong, but {harmed} of {made} visits failed or were slow"
    return None


def blamed(result: Result, which: str = "report") -> tuple[str, str | None] | None:
    """The first suspect, and its kind of fault."""
    suspects = (result["outcome"].get(which) or {}).get("suspects")
    return (suspects[0]["service"], (suspects[0].get("fault") or {}).get("kind")) if suspects else None


def is_right(result: Result, *, with_kind: bool = True, which: str = "report") -> bool:
    said = blamed(result, which)
    if not result["outcome"].get(which):
        return False
    if not said:
        return not result["answers"]
    return any(
        said[0].casefold() in (answer["culprit"], *answer["aliases"]) and (not with_kind or said[1] == answer["kind"])
        for answer in result["answers"]
    )


def line(result: Result) -> str:
    head, alerts = f"{result['site']}  {result['name']:28}", ", ".join(alert_names(result["webhooks"]))
    if reason := why_void(result):
        return f"{head}VOID: {reason}"
    if "outcome" not in result:
        return head + alerts
    outcome = result["outcome"]
    if not (report := outcome["report"]):
        return f"{head}NO REPORT  [{alerts}]\n     {outcome.get('error', '')}"
    verdict = "right" if is_right(result) else "WRONG KIND" if is_right(result, with_kind=False) else "WRONG"
    said = " ".join(filter(None, blamed(result) or ["nobody"]))
    truth = " or ".join(f"{answer['culprit']} {answer['kind']}" for answer in result["answers"]) or "nobody"
    notes = [report["confidence"]]
    if verdict != "right":
        notes.append(f"truth: {truth}")
    if outcome.get("threads", 1) != 1:
        notes.append(f"{outcome['threads']} threads")
    return f"{head}{verdict:11}{said} ({'; '.join(notes)})  [{alerts}]\n     {report['summary']}"


def table(results: list[Result]) -> str:
    """The figures, for cases that have an outcome."""
    faults = [result for result in results if result["answers"]]
    false_alarms = [result for result in results if not result["answers"] and result["outcome"]["report"]]
    watched = [result for result in faults if "threads" in result["outcome"]]
    rows = {
        "Culprit right": _share(faults, lambda result: is_right(result, with_kind=False)),
        "Culprit and kind right": _share(faults, is_right),
        "  of the faults written last": _share([result for result in faults if result["written_last"]], is_right),
        "  in the report as it stood at the end": _share(watched, lambda result: is_right(result, which="last_report")),
        "Confidence high, of the faults": _share(faults, _is_sure),
        "Right when confidence is high": _share(list(filter(_is_sure, results)), is_right),
        "Somebody blamed when nothing is wrong": _share(false_alarms, blamed),
        "One fault, one thread": _share(watched, lambda result: result["outcome"]["threads"] == 1),
        "No report": _share(results, lambda result: not result["outcome"]["report"]),
    }
    if seconds := [taken for result in results if (taken := result["outcome"].get("seconds")) is not None]:
        spread = f"median {statistics.median(seconds):.1f}, most {max(seconds):.1f}"
        rows["Seconds from webhook to report"] = f"{spread} ({len(seconds)} reports)"
    return "\n".join(f"{name:42}{figure}" for name, figure in rows.items() if figure)


def _is_sure(result: Result) -> bool:
    return (result["outcome"]["report"] or {}).get("confidence") == "high"


def _share(results: list[Result], holds: Callable[[Result], object]) -> str:
    count = sum(bool(holds(result)) for result in results)
    return f"{count} of {len(results)} ({count / len(results):.2f})" if results else ""
