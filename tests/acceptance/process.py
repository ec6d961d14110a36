"""The real `pulseagent` program, as a child process."""

import asyncio
import json
import os
import sys
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import aiohttp

from tests.support import ROOT, eventually, free_port, running

PULSEAGENT = [sys.executable, "-m", "bot"]


def environment(**variables):
    return os.environ | {"PYTHONPATH": str(ROOT)} | {name: str(value) for name, value in variables.items()}


@dataclass
class Server:
    process: object
    url: str
    log: Path
    http: aiohttp.ClientSession

    async def post(self, path, body):
        async with self.http.post(self.url + path, json=body) as response:
            return response.status

    async def get(self, path):
        async with self.http.get(self.url + path, raise_for_status=True) as response:
            return await response.json()

    async def is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(aiohttp.ClientError):
            return await self.get("/readyz")


@asynccontextmanager
async def pulseagent_run(config=None, *, port=None, program=PULSEAGENT, **variables):
    """`pulseagent run` in the current folder, once it says that it is ready."""
    port = port or free_port()
    if config is not None:
        Path("pulseagent.yaml").write_text(json.dumps(config))
    log = Path(f"pulseagent-{port}.log")
    with running([*program, "run"], log, env=environment(PULSE_PORT=port, **variables)) as process:
        async with aiohttp.ClientSession() as http:
            server = Server(process, f"http://127.0.0.1:{port}", log, http)
            try:
                await eventually(server.is_ready, 60)
                yield server
            finally:
                process.terminate()
                await asyncio.to_thread(process.wait, 40)  # the stand-ins that it says goodbye to run on this loop
                print(log.read_text()[-5000:])
