"""Where `chat` gets its lines: an editor with history on a terminal, or else a pipe."""

import asyncio
import sys
import threading
from collections.abc import AsyncIterator, Iterable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import Completer, NestedCompleter, PathCompleter, WordCompleter, merge_completers
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings

from engine.redact import redact

MAX_HISTORY_BYTES = 200_000
MAX_LINE_BYTES = 1_000_000


async def typed_lines(history: Path, commands: Iterable[str]) -> AsyncIterator[str]:
    """Until Ctrl-D. Ctrl-C only clears the line."""
    keys = KeyBindings()
    keys.add("escape", "enter")(lambda event: event.current_buffer.insert_text("\n"))
    prompt = PromptSession[str](
        [("bold ansicyan", "> ")],
        history=await asyncio.to_thread(_History, history),
        completer=_completer(commands),
        complete_while_typing=False,
        reserve_space_for_menu=0,
        key_bindings=keys,
        prompt_continuation="  ",
    )
    with suppress(EOFError):
        while True:
            with suppress(KeyboardInterrupt):
                yield await prompt.prompt_async()


async def piped_lines() -> AsyncIterator[str]:
    while sys.stdin and (line := await _next_line()):
        yield line.decode("utf-8-sig", errors="replace")


async def _next_line() -> bytes:
    """From a thread that is not waited for at exit, since an idle pipe may never let it go."""
    line: Future[bytes] = Future()
    line.set_running_or_notify_cancel()

    def read() -> None:
        try:
            with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as pipe:
                line.set_result(pipe.readline(MAX_LINE_BYTES))
        except OSError:
            line.set_result(b"")

    threading.Thread(target=read, daemon=True).start()
    return await asyncio.wrap_future(line)


def _completer(commands: Iterable[str]) -> Completer:
    names = [f"/{name}" for name in commands]
    completer = NestedCompleter({"/file": PathCompleter(expanduser=True)})
    return merge_completers([WordCompleter(names, sentence=True), completer], deduplicate=True)


class _History(FileHistory):
    """Bounded, and without the secrets that people paste. A chat goes on if it cannot be kept."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        with suppress(OSError):
            if path.stat().st_size > MAX_HISTORY_BYTES:
                path.write_bytes(path.read_bytes()[-MAX_HISTORY_BYTES // 2 :].partition(b"\n#")[2])

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            super().store_string(redact(string))
