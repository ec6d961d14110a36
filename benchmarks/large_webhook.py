"""One webhook of many alerts, each about a service of its own, and a critical alert right behind it.

    python -m benchmarks.large_webhook

Exits with 1 if four times the alerts cost over five times the CPU, or if the event loop is held for 0.25 s.
"""

import asyncio
import contextlib
import gc
import json
import os
import sys
import tempfile
import time

from bot.incidents.webhook import MAX_ALERTS
from bot.logging import configure_logging
from bot.triage.webhook import parse_webhook
from tests.bot.harness import alert, running_bot, webhook
from tests.support import eventually

MOST_GROWTH, LONGEST_STALL = 5, 0.25


async def note_stalls(stalls: list[float]) -> None:
    while True:
        began = time.monotonic()
        await asyncio.sleep(0.005)
        stalls.append(time.monotonic() - began - 0.005)


async def measure(count: int) -> tuple[float, float, float]:
    """CPU-seconds, the longest stall, and how long the critical alert waited for its incident."""
    many = (alert(service=f"service-{number}", severity="warning") for number in range(count))
    body, stalls = json.dumps(webhook(*many)).encode(), []
    async with running_bot({"routes": [{"match": {"team": "db"}, "channel": "#db"}]}, PULSE_DATA_DIR="data") as bot:
        gc.freeze()  # as the server does
        watching, cpu = asyncio.create_task(note_stalls(stalls)), time.process_time()
        await bot.app.alerts.accept(await asyncio.to_thread(parse_webhook, body))
        sent = time.monotonic()
        await bot.post(alert("DatabaseDown", team="db"), wait=False)

        async def has_its_incident() -> bool:
            return any(each.title == "DatabaseDown" for each in await bot.store.incidents.recent(1))

        await eventually(has_its_incident, 120)
        watching.cancel()
        return time.process_time() - cpu, max(stalls), time.monotonic() - sent


def main() -> int:
    results = []
    for count in (MAX_ALERTS // 4, MAX_ALERTS // 2, MAX_ALERTS):
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), configure_logging("error", None):
            results.append(found := asyncio.run(measure(count)))
        print("{:5} alerts: {:.2f} CPU-s, longest stall {:.3f} s, the next alert waited {:.2f} s".format(count, *found))
    print(f"load {os.getloadavg()[0]:.1f}")
    return int(results[-1][0] > MOST_GROWTH * results[0][0] or max(each[1] for each in results) > LONGEST_STALL)


if __name__ == "__main__":
    sys.exit(main())
