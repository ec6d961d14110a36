"""How the lab starts PulseAgent: with its sources and a data folder, and no other setting."""

import sys
from pathlib import Path

COMMAND = [sys.executable, "-c", "from bot.cli import main; main()"]
THIS_CHECKOUT = Path(__file__).parents[2]


def settings(checkout: Path, data: Path, **sources: str) -> dict[str, str]:
    return {"PYTHONPATH": str(checkout), "HOME": str(data), "PULSE_DATA_DIR": str(data), "TZ": "UTC"} | sources
