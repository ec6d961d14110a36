"""Is the commit that broke a release named first?

    python -m benchmarks.commits [LANGUAGE ...]

`releases/` holds a small program in each of five languages, with eight harmless commits and ten that break it. A case
is the harmless ones and one of the others, in a seeded order. The program is really run, to show that it works without
that commit and to get its trace with it. The trace goes into a log, and the whole diagnosis reads that and the
repository. In one more case for each program no commit is to blame: the input has changed. The `later_faults` were
written once the rules were fixed, and are counted apart.

It needs git, node, ruby, go and a JDK.
"""

import asyncio
import random
import subprocess
import sys
import tempfile
import time
import tomllib
from collections import Counter, defaultdict
from datetime import UTC, datetime
from pathlib import Path

from bot.logging import configure_logging
from engine.scratch import scratch_context
from tests.fakes.repositories import Repo
from tests.tools.diagnosis.scenes import Feed
from tools.change import Change
from tools.connections import Connections
from tools.diagnosis.config import DiagnosisConfig
from tools.diagnosis.types import Symptom
from tools.registry import source_config

PROGRAMS = Path(__file__).with_name("releases")


def applied(files, commits):
    files = dict(files)
    for subject, path, old, new in commits:
        assert old in files[path], subject
        files[path] = files[path].replace(old, new, 1)
    return files


def trace_of(program, files, argument=""):
    """Empty if it works."""
    with tempfile.TemporaryDirectory() as folder:
        for path, text in files.items():
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_text(text)
        command = ["sh", "-c", f"{program['run']} {argument}"]
        ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300, check=False)
    return ran.stderr.replace(folder, "/app").strip() if ran.returncode else ""


async def diagnosed(files, commits, trace, folder):
    repo = Repo(folder / "code").commit("Begin", files, tag="v1.0.0")
    for count, (subject, path, *_) in enumerate(commits, 1):
        tag = "v1.1.0" if count == len(commits) else None
        repo.commit(subject, {path: applied(files, commits[:count])[path]}, tag=tag)
    now = time.time()
    said = {now - ago: f"ERROR failed: {trace}" if ago < 60 else "INFO served" for ago in range(600, 0, -2)}
    lines = (f"{datetime.fromtimestamp(at, UTC).isoformat()} {text}" for at, text in said.items())
    (folder / "shop.log").write_text("\n".join(lines) + "\n")
    deploy = Change("shop", "deployed", datetime.fromtimestamp(now - 62, UTC), before="1.0.0", after="1.1.0")
    connections = Connections(feeds=[Feed([deploy])])
    sources = {
        "logs": {"type": "files", "paths": f"{folder}/*.log"},
        "code": {"type": "git", "repository": str(repo.save().folder), "wait": 15},
    }
    connections.open({name: source_config(each) for name, each in sources.items()})
    try:
        symptom = Symptom(datetime.fromtimestamp(now, UTC), {"alertname": "HighErrorRate", "service": "shop"})
        return await connections.diagnoser(DiagnosisConfig()).diagnose(symptom, scratch_context())
    finally:
        await connections.close()


def score(language, tallies):
    program = tomllib.loads((PROGRAMS / f"{language}.toml").read_text())
    files, harmless = program["files"], program["harmless"]
    assert not (broken := trace_of(program, applied(files, harmless))), broken
    for fault in [*program["faults"], *program["later_faults"], None]:
        commits, culprit = [*harmless, *filter(None, [fault])], fault and fault[0]
        random.Random(f"{language} {culprit}").shuffle(commits)
        trace = trace_of(program, applied(files, commits), "" if fault else program["outside"])
        assert trace, f"{culprit} breaks nothing"
        with tempfile.TemporaryDirectory() as folder:
            diagnosis = asyncio.run(diagnosed(files, commits, trace, Path(folder)))
        shown = diagnosis.shipped.commits if diagnosis.shipped else ()
        tied = [each.subject for each in shown if each.why][:3]
        if fault:
            tally = tallies["later faults" if fault in program["later_faults"] else "faults"]
            tally.update(cases=1, first=tied[:1] == [culprit], among_three=culprit in tied, newest=commits[-1] is fault)
        else:
            tallies["no commit to blame"].update(cases=1, with_a_tie=bool(tied))
        place = tied.index(culprit) + 1 if culprit in tied else "-"
        first = f"{shown[0].subject}: {shown[0].why}" if tied else "none is tied" if shown else "no commits"
        print(f"{language:7}{culprit or '(no commit)':33}{place}  {first}", flush=True)


if __name__ == "__main__":
    counts = defaultdict(Counter)
    with configure_logging("warning", None):
        for name in sys.argv[1:] or sorted(path.stem for path in PROGRAMS.glob("*.toml")):
            score(name, counts)
    for group, tally in counts.items():
        print(f"{group}:", ", ".join(f"{name.replace('_', ' ')} {count:d}" for name, count in tally.items()))
