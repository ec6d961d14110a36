"""Child processes that end when this one does, however it ends."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

HOST = "127.0.0.1"
START_SECONDS = 60
STOP_SECONDS = 5

# The shell becomes the program, and leaves behind a reader of a pipe that only we can write to.
# The kernel closes that pipe even when we are killed, and the reader then ends the whole group.
_TETHER = 'exec 3<&0 </dev/null; (read _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec "$@" 3<&-'


class DemoError(Exception):
    """The shop or its monitoring did not start."""


@asynccontextmanager
async def child(
    command: Sequence[str], errors: Path, *, cwd: Path | None = None
) -> AsyncIterator[asyncio.subprocess.Process]:
    """Run a program whose standard output is a pipe, and whose standard error goes to the file `errors`."""
    their_end, our_end = os.pipe()
    with os.fdopen(our_end, "wb"):
        with os.fdopen(their_end, "rb") as tether, await asyncio.to_thread(errors.open, "ab") as stderr:
            process = await asyncio.create_subprocess_exec(
                *("/bin/sh", "-c", _TETHER, "sh", *command),
                stdin=tether,
                stdout=asyncio.subprocess.PIPE,
                stderr=stderr,
                cwd=cwd,
                start_new_session=True,
            )
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                process.terminate()
                try:
                    await asyncio.wait_for(process.wait(), STOP_SECONDS)
                except TimeoutError:
                    process.kill()
                    await process.wait()


async def did_not_start(name: str, errors: Path) -> DemoError:
    said = (await asyncio.to_thread(errors.read_text, errors="replace")).strip().rpartition("\n")[2]
    return DemoError(f"{name} did not start: {said or 'it gave no reason'} (see {errors})")


def free_addresses(count: int) -> list[str]:
    probes = [socket.create_server((HOST, 0)) for _ in range(count)]  # held together, so that no two are the same
    addresses = [f"{HOST}:{probe.getsockname()[1]}" for probe in probes]
    for probe in probes:
        probe.close()
    return addresses
