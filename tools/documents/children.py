"""Child processes. A stranger's file can make a parser spin or swell, so none runs in the server itself."""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from engine.result import ToolError

MAX_SECONDS = 45
MAX_MEMORY_BYTES = 1536 * 1024 * 1024
MAX_OUTPUT_BYTES = 32_000_000
KEPT_ERROR_BYTES = 16_000

# The limit on processor time also ends a child whose parent was killed. The command comes as arguments, not as script.
_LIMITED = f'ulimit -c 0; ulimit -t {MAX_SECONDS}; ulimit -v {MAX_MEMORY_BYTES // 1024}; exec "$@"'
_INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TZ", "TESSDATA_PREFIX", "LD_LIBRARY_PATH")  # and so no secret
_ONE_THREAD = {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}
_IMPORT_ROOT = Path(__file__).parents[2]

T = TypeVar("T")


class OverLimit(Exception):
    """The child ran out of time, memory or room for its output."""


@dataclass(frozen=True)
class Finished:
    succeeded: bool
    output: bytes
    errors: str


async def run(*command: str | Path, given: bytes = b"") -> Finished:
    """Cancelling the call ends the program."""
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *("/bin/sh", "-c", _LIMITED, "sh", *command),
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        env=environment | _ONE_THREAD | {"PYTHONPATH": str(_IMPORT_ROOT)},
    )
    assert process.stdin and process.stdout and process.stderr  # noqa: PT018
    errors = asyncio.create_task(_start_of(process.stderr))
    try:
        async with asyncio.timeout(MAX_SECONDS):
            process.stdin.write(given)
            process.stdin.close()
            output = await _all_of(process.stdout)
            status = await process.wait()
            if status < 0:
                raise OverLimit
            return Finished(status == 0, output, (await errors).decode(errors="replace"))
    except TimeoutError:
        raise OverLimit from None
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await asyncio.gather(_start_of(process.stdout), errors, process.wait(), return_exceptions=True)


async def call(function: Callable[..., T], *arguments: object) -> T:
    """Call a module's function in a new interpreter. A `ToolError` comes back as it was raised."""
    finished = await run(sys.executable, "-P", "-m", __name__, given=pickle.dumps((function, arguments)))
    if not finished.succeeded:
        raise ChildProcessError(finished.errors.strip().rpartition("\n")[2])
    outcome: T | ToolError | MemoryError = await asyncio.to_thread(pickle.loads, finished.output)
    if isinstance(outcome, MemoryError):
        raise OverLimit
    if isinstance(outcome, ToolError):
        raise outcome
    return outcome


async def _all_of(stream: asyncio.StreamReader) -> bytes:
    try:
        await stream.readexactly(MAX_OUTPUT_BYTES + 1)
    except asyncio.IncompleteReadError as ended:
        return ended.partial
    raise OverLimit


async def _start_of(stream: asyncio.StreamReader) -> bytes:
    """Reads to the end all the same, or the child would wait on a full pipe."""
    kept = b""
    while chunk := await stream.read(65_536):
        kept = (kept + chunk)[:KEPT_ERROR_BYTES]
    return kept


if __name__ == "__main__":
    answer, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print must not spoil the answer
    function, arguments = pickle.load(sys.stdin.buffer)
    try:
        pickle.dump(function(*arguments), answer)
    except (ToolError, MemoryError) as error:
        pickle.dump(error, answer)
    answer.flush()
