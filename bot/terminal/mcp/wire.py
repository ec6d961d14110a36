"""Standard input and output, kept for the protocol alone."""

import asyncio
import os
import sys
from concurrent.futures import Future
from threading import Thread

import anyio

MAX_MESSAGE_LENGTH = 16_000_000  # a longer line is read in pieces, and each is refused as malformed


class Wire:
    """Make it before a plugin loads. From then on whatever prints, in a child too, goes to standard error.

    The library would do as much, but only while it serves: not as plugins are imported, nor at exit.
    """

    def __init__(self) -> None:
        self.incoming = _Lines(os.fdopen(os.dup(0), encoding="utf-8-sig", errors="replace", closefd=False))
        self.outgoing = anyio.wrap_file(os.fdopen(os.dup(1), "w", encoding="utf-8", newline="\n"))
        with open(os.devnull, "rb") as nothing:  # noqa: PTH123 (a device)
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr


class _Lines(anyio.AsyncFile[str]):
    """The library's own reader would make Ctrl-C wait for the next line, and take a line of any length."""

    async def readline(self) -> str:
        line: Future[str] = Future()
        line.set_running_or_notify_cancel()

        def read() -> None:
            try:
                line.set_result(self.wrapped.readline(MAX_MESSAGE_LENGTH))
            except OSError:  # a terminal or a socket that has hung up
                line.set_result("")

        Thread(target=read, daemon=True).start()
        return await asyncio.wrap_future(line)
