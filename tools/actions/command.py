"""Runs a program: no shell, none of the bot's secrets, and nothing left running after a time-out."""

import asyncio
import os
import shlex
import signal
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from pathlib import PurePath

from engine.context import Context
from engine.result import Result, ToolError
from engine.tool import Arguments
from tools.actions.step import MAX_OUTPUT_BYTES, OutcomeUnknown, masked, refuse, refuse_dot_segments
from tools.actions.template import fill, placeholders

GRACE_SECONDS = 1

# What programs need in order to find themselves, their settings and their daemons.
_INHERITED = (
    *("PATH", "HOME", "USER", "LOGNAME", "LANG", "LC_ALL", "TZ", "TMPDIR", "XDG_RUNTIME_DIR", "SSH_AUTH_SOCK"),
    *("KUBECONFIG", "KUBERNETES_SERVICE_HOST", "KUBERNETES_SERVICE_PORT", "DOCKER_HOST"),
)
_SHELLS = {"sh", "ash", "bash", "dash", "fish", "ksh", "zsh", "ssh", "su", "runuser"}


class Command:
    def __init__(self, template: Sequence[str], env: Mapping[str, str], values: Arguments) -> None:
        self._words = [fill(word, values) for word in template]
        self._env = env
        refuse_dot_segments(values)
        through_shell = any(PurePath(word).name in _SHELLS for word in template)
        for word in template:
            for name in placeholders(word):
                value = str(values[name])
                if value.startswith("-") and (through_shell or word.startswith(f"{{{name}}}")):
                    raise refuse(name, "a value cannot start with -, or it would be a flag")
                if through_shell and shlex.quote(value) != value:
                    raise refuse(name, "this command goes through a shell, so a value cannot hold spaces or symbols")

    @property
    def exactly(self) -> str:
        variables = [f"{name}={shlex.quote(value)}" for name, value in masked(self._env).items()]
        return " ".join([*variables, shlex.join(self._words)])

    async def run(self, seconds: float, context: Context) -> Result:
        program = self._words[0]
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        try:
            process, output = await asyncio.get_running_loop().subprocess_exec(
                _Output,
                *self._words,
                stdin=asyncio.subprocess.DEVNULL,
                stderr=asyncio.subprocess.STDOUT,
                env=inherited | dict(self._env),
                start_new_session=True,
            )
        except OSError as error:
            raise ToolError(f"Nothing ran: cannot start {program}: {error.strerror}.", "ERR_UNAVAILABLE") from None
        with suppress(PermissionError), closing(process):  # closing kills, which a program run as root refuses
            try:
                await asyncio.wait([output.exited], timeout=seconds)
            finally:
                if overran := not output.exited.done():
                    await _end_group(process.get_pid(), output.exited)
            # A daemon that it started may hold the pipe open for ever.
            await asyncio.wait([output.closed], timeout=GRACE_SECONDS)
        status = process.get_returncode()
        if overran or status is None or status < 0:
            cause = f"was stopped after {seconds:.3g} s" if overran else f"was killed by signal {abs(status or 0)}"
            unknown = OutcomeUnknown(f"{program} {cause}")
            return Result(f"{unknown}\n{output.text}".strip(), "error", code=unknown.code)
        text = f"{program} exited with status {status}.\n{output.text}".strip()
        return Result(text, "error", code="ERR_FAILED") if status else Result(text)


class _Output(asyncio.SubprocessProtocol):
    """Keeps the end of what a program prints, which is where it says what went wrong."""

    def __init__(self) -> None:
        self.exited: asyncio.Future[None] = asyncio.Future()
        self.closed: asyncio.Future[None] = asyncio.Future()
        self._tail = b""
        self._size = 0

    @property
    def text(self) -> str:
        tail = self._tail.decode(errors="replace")
        if self._size == len(self._tail):
            return tail
        # The first line is cut, and half a secret would escape redaction.
        return f"[the end of {self._size:,} bytes of output]\n" + tail.split("\n", 1)[-1]

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self._size += len(data)
        self._tail = (self._tail + data)[-MAX_OUTPUT_BYTES:]

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        self.closed.set_result(None)

    def process_exited(self) -> None:
        self.exited.set_result(None)


async def _end_group(group: int, exited: asyncio.Future[None]) -> None:
    try:
        _signal(group, signal.SIGTERM)  # first, because sudo can pass it on
        await asyncio.wait([exited], timeout=GRACE_SECONDS)
    finally:
        _signal(group, signal.SIGKILL)
    await asyncio.wait([exited], timeout=GRACE_SECONDS)


def _signal(group: int, number: signal.Signals) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, number)
