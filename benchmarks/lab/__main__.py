"""Breaks real sites in many ways, and scores what PulseAgent says. No model takes part. See docs/lab.md.

Exits with 1 if a site failed, or a case was void or got no report. A wrong report only lowers the score.
"""

import argparse
import json
import math
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.as_big import take_every_site_for_big
from benchmarks.lab import checkup_score, jaeger, packages, product, record, replay, score
from benchmarks.lab.catalogue import CASES, SITES, USUAL_SITES
from benchmarks.lab.host import ISOLATED, LabError

Plan = dict[str, list[str]]  # the names of the cases, by site


def _path(text: str) -> Path:
    return Path(text).resolve()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m benchmarks.lab", description=__doc__)
    names = list(dict.fromkeys(case.name for cases in CASES.values() for case in cases))
    parser.add_argument("--site", choices=SITES, help="only this site")
    parser.add_argument("--only", nargs="+", choices=names, metavar="NAME", help=f"any of {', '.join(names)}")
    parser.add_argument("--written-last", action="store_true", help="only the faults that were written last")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--record", type=_path, metavar="DIR", help="keep each site's run in a folder inside DIR")
    mode.add_argument("--replay", type=_path, metavar="DIR", help="diagnose what was recorded there")
    mode.add_argument("--serve", type=_path, metavar="DIR", help="serve what was recorded there, until Ctrl-C")
    parser.add_argument("--checkup", action="store_true", help="score `pulseagent checkup`, live or in a replay")
    parser.add_argument("--no-bot", action="store_true", help="cause the faults with no PulseAgent watching")
    parser.add_argument("--no-traces", action="store_true", help="replay without the recorded spans")
    parser.add_argument("--as-big", action="store_true", help="replay as if each site were too big to read whole")
    parser.add_argument("--checkout", type=_path, default=product.THIS_CHECKOUT, help="the PulseAgent to run live")
    return parser


def _plan(arguments: argparse.Namespace) -> Plan:
    recording, plan = arguments.replay or arguments.serve, {}
    for site in [arguments.site] if arguments.site else SITES if recording else USUAL_SITES:
        cases = [case for case in CASES[site] if case.written_last or not arguments.written_last]
        names = [case.name for case in cases if not arguments.only or case.name in arguments.only]
        if names and (not recording or (recording / site / "tsdb").is_dir()):
            plan[site] = names
    if not plan:
        raise LabError(f"no such case is recorded in {recording}" if recording else "no case fits that choice")
    if absent := packages.missing(*(packages.REPLAY if recording else packages.SITE[site] for site in plan)):
        raise LabError(f"programs are missing: apt-get install --no-install-recommends {' '.join(absent)}")
    if "traced" in plan and not jaeger.PROGRAM.exists():
        raise LabError(f"Jaeger is missing: {jaeger.INSTALL}")
    return plan


def _run(plan: Plan, folder: Path, checkout: Path | None, module: str) -> bool:
    """Whether every site came to its end."""
    if os.geteuid():
        raise LabError("only root can give each site its own mounts and network")
    if taken := [str(folder / site) for site in plan if (folder / site).exists()]:
        raise LabError(f"a recording is there already: {', '.join(taken)}")
    with ExitStack() as stack:
        sites = []
        for site, cases in plan.items():
            part = {"site": site, "cases": cases, "folder": folder / site, "checkout": checkout}
            command = [*ISOLATED, sys.executable, "-m", f"benchmarks.lab.{module}", json.dumps(part, default=str)]
            sites.append(stack.enter_context(subprocess.Popen(command, start_new_session=True)))
            stack.callback(sites[-1].kill)
        failures = [site.wait() for site in sites]
    return not any(failures)


def _checkup(plan: Plan, arguments: argparse.Namespace) -> int:
    if arguments.replay:
        print(checkup_score.of_replay({arguments.replay / site: cases for site, cases in plan.items()}))
        return 0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = arguments.record or Path(scratch)
        whole = _run(plan, folder, arguments.checkout, "checkup_run")
        table, is_met = checkup_score.of_run([folder / site for site in plan])
    print(f"\n{table}")
    return 0 if whole and is_met else 1


def _serve(plan: Plan, folder: Path) -> None:
    with ExitStack() as stack:
        for site in plan:
            sources = stack.enter_context(replay.serving(folder / site))
            if playback := stack.enter_context(replay.playing_spans(folder / site)):
                playback.advance(math.inf)
                sources |= {"JAEGER_URL": playback.jaeger.url}
            print(f"{site}:", *(f"{name}='{value}'" for name, value in sources.items()), flush=True)
        signal.pause()


def main(arguments: argparse.Namespace) -> int:
    plan, results, whole = _plan(arguments), [], True
    if arguments.serve:
        _serve(plan, arguments.serve)
    elif arguments.checkup:
        return _checkup(plan, arguments)
    elif arguments.replay:
        if arguments.as_big:
            take_every_site_for_big()
        for site, cases in plan.items():
            results += replay.replay(arguments.replay / site, cases, with_traces=not arguments.no_traces)
    else:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            folder = arguments.record or Path(scratch)
            whole = _run(plan, folder, None if arguments.no_bot else arguments.checkout, "run")
            results = [case for site in plan for case in record.load_cases(folder / site)]
    void = [result["name"] for result in results if score.why_void(result)]
    if scored := [result for result in results if "outcome" in result and result["name"] not in void]:
        print(f"\n{score.table(scored)}")
    if void:
        print(f"\nVoid, and not scored: {', '.join(void)}")
    return 0 if whole and results and not void and all(result["outcome"]["report"] for result in scored) else 1


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(main(_parser().parse_args()))
    except LabError as error:
        sys.exit(f"The lab cannot run: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
