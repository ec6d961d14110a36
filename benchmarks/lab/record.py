"""A site's recording. Prometheus and the programs write `tsdb` and `var/log` there themselves."""

import json
import shutil
from pathlib import Path
from typing import Any

import requests

from benchmarks.lab.host import SETTINGS
from benchmarks.lab.monitoring import ask_prometheus


def save_site(folder: Path) -> None:
    """What Prometheus knows only while it scrapes, and one healthy scrape of each target."""
    shutil.copy(SETTINGS / "prometheus.yml", folder)
    targets = ask_prometheus("targets")
    _save(folder / "targets.json", targets)
    _save(folder / "metadata.json", ask_prometheus("metadata"))
    (folder / "scrapes").mkdir()
    for target in targets["activeTargets"]:
        name = "-".join(filter(None, (target["labels"].get(label) for label in ("job", "service"))))
        (folder / "scrapes" / f"{name}.txt").write_bytes(requests.get(target["scrapeUrl"], timeout=30).content)


def save_case(folder: Path, number: int, case: dict[str, Any]) -> None:
    (folder / "cases").mkdir(exist_ok=True)
    _save(folder / "cases" / f"{number:02}-{case['name']}.json", case)


def load_cases(folder: Path) -> list[dict[str, Any]]:
    return [json.loads(path.read_text()) for path in sorted(folder.glob("cases/*.json"))]


def log_globs(root: Path) -> str:
    return f"{root}/var/log/**/*.log".replace("//", "/")


def _save(path: Path, value: Any) -> None:
    path.write_text(json.dumps(value, indent=1, default=str))
