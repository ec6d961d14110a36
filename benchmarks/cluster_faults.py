"""How often a diagnosis names the faulty object of a recorded cluster, and its kind of fault.

    python -m benchmarks.cluster_faults FOLDER

FOLDER holds sets of cases: SET/answers.json maps each case to its "object" (`app/cart`) and "kind", and SET/CASE/ holds
alert.json (a webhook), cluster.json.xz (a List of objects) and logs.json.xz (`namespace/pod/container` → its `current`
and `previous` lines, each led by its time). A third of each set is held out: choose rules by the other row alone.
"""

import asyncio
import hashlib
import json
import lzma
import re
import sys
import tempfile
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from functools import cache, reduce
from pathlib import Path
from statistics import fmean

from aiohttp import web

from engine.scratch import scratch_context
from tests.support import serving
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.types import Diagnosis, Symptom
from tools.kubernetes.cluster import Cluster
from tools.kubernetes.config import KubernetesConfig

TIME = re.compile(r"20\d\d-\d\d-\d\d[T ]\d\d:\d\d:\d\d")
PATH = re.compile(r"/apis?/(?:[\w.]+/)??v\d+(?:/namespaces/(?P<within>[^/]+))?/(?P<plural>\w+)(?:/(?P<name>[^/]+))?")


def replayed(file: Path, later_by: timedelta) -> dict:
    @cache
    def moved(time: str) -> str:
        return (datetime.fromisoformat(time) + later_by).isoformat(time[10])

    return json.loads(TIME.sub(lambda found: moved(found[0]), lzma.decompress(file.read_bytes()).decode()))


def is_asked_for(item: dict, request: web.Request, asked: re.Match) -> bool:
    """The diagnosis selects by one equality at a time."""
    plural = re.sub("y$", "ie", re.sub("s$", "se", item["kind"].lower())) + "s"
    metadata, query = item["metadata"], request.query
    path, _, wanted = query.get("fieldSelector", "").partition("=")
    label, _, value = query.get("labelSelector", "").partition("=")
    return (
        plural == asked["plural"]
        and asked["within"] in (None, metadata.get("namespace"))
        and asked["name"] in (None, metadata["name"])
        and (not path or reduce(lambda part, key: part.get(key, {}), path.split("."), item) == wanted)
        and (not label or metadata.get("labels", {}).get(label) == value)
    )


def api_of(items: list[dict], logs: dict[str, dict[str, list[str]]]) -> web.Application:
    async def log(request: web.Request) -> web.Response:
        query = request.query
        runs = logs.get("{within}/{pod}/{0}".format(query["container"], **request.match_info), {})
        lines = runs.get("previous" if query["previous"] == "true" else "current") or runs.get("current", [])
        lines = [line for line in lines if line[:19] >= query.get("sinceTime", "")[:19]]
        return web.Response(text="\n".join(line if "timestamps" in query else line.partition(" ")[2] for line in lines))

    async def objects(request: web.Request) -> web.Response:
        asked = PATH.fullmatch(request.path)
        found = [item for item in items if is_asked_for(item, request, asked)]
        if asked["name"] and not found:
            raise web.HTTPNotFound
        return web.json_response(found[0] if asked["name"] else {"metadata": {}, "items": found})

    app = web.Application()
    app.add_routes([web.get("/api/v1/namespaces/{within}/pods/{pod}/log", log), web.get("/{path:.*}", objects)])
    return app


async def diagnose(case: Path, kubeconfig: Path) -> Diagnosis:
    """As if its alert had fired a minute ago."""
    alert = json.loads((case / "alert.json").read_text())["alerts"][0]
    fired = datetime.now(UTC).replace(microsecond=0) - timedelta(minutes=1)
    later_by = fired - datetime.fromisoformat(alert["startsAt"])
    objects, logs = (replayed(case / f"{name}.json.xz", later_by) for name in ("cluster", "logs"))
    async with serving(api_of(objects["items"], logs)) as url:
        login = {
            "clusters": [{"name": "recorded", "cluster": {"server": url}}],
            "users": [{"name": "reader", "user": {"token": "none"}}],
            "contexts": [{"name": "only", "context": {"cluster": "recorded", "user": "reader"}}],
            "current-context": "only",
        }
        kubeconfig.write_text(json.dumps(login))
        cluster = Cluster("recorded", KubernetesConfig(kubeconfig=kubeconfig))
        diagnoser = Diagnoser(logs=[cluster], feeds=[cluster], observers=[cluster])
        diagnosis = await diagnoser.diagnose(Symptom(fired, alert["labels"]), scratch_context())
        await cluster.close()
    return diagnosis


async def main(data: Path, kubeconfig: Path) -> None:
    rows: dict[str, dict[str, list[tuple[bool, bool, bool]]]] = defaultdict(lambda: defaultdict(list))
    for path in sorted(data.glob("*/answers.json")):
        answers = json.loads(path.read_text())
        held_out = sorted(answers, key=lambda name: hashlib.sha256(name.encode()).digest())[: len(answers) // 3]
        for name, answer in sorted(answers.items()):
            diagnosis = await diagnose(path.parent / name, kubeconfig)
            first = next(iter(diagnosis.suspects), None)
            named = bool(first and first.service == answer["object"].partition("/")[2])
            both = bool(named and first.fault and first.fault.kind == answer["kind"])
            for row in ("held out" if name in held_out else "in view", "all"):
                rows[row][answer["kind"]].append((named, both, diagnosis.confidence == "high"))
    if not rows:
        sys.exit(f"{data} holds no SET/answers.json.")
    print(f"{'mean over kinds':16}{'cases':>6}{'kinds':>6}{'object':>8}{'and kind':>10}{'high: right':>13}")
    for row, by_kind in sorted(rows.items(), reverse=True):
        named, both = (fmean(fmean(marks[place] for marks in each) for each in by_kind.values()) for place in (0, 1))
        cases = [marks for each in by_kind.values() for marks in each]
        sure = [is_right for _, is_right, is_sure in cases if is_sure]
        print(f"{row:16}{len(cases):6}{len(by_kind):6}{named:8.3f}{both:10.3f}{f'{sum(sure)} of {len(sure)}':>13}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(sys.argv[1]), Path(folder, "kubeconfig")))
