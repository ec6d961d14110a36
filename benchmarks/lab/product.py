"""How the lab starts PulseAgent: with its sources and a data folder, and no other setting."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

COMMAND = [sys.executable, "-c", "from bot.cli import main; main()"]
THIS_CHECKOUT = Path(__file__).parents[2]


def settings(checkout: Path, data: Path, **sources: str) -> dict[str, str]:
    return {"PYTHONPATH": str(checkout), "HOME": str(data), "PULSE_DATA_DIR": str(data), "TZ": "UTC"} | sources


def checkup(environment: dict[str, str]) -> dict[str, Any]:
    command = [*COMMAND, "checkup", "--json"]
    return json.loads(subprocess.run(command, env=environment, cwd="/", stdout=subprocess.PIPE, timeout=120).stdout)
