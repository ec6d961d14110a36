"""The keyboard, while the bot has the floor: Ctrl-C, keys typed ahead, and a question that needs a fresh answer."""

import asyncio
import signal
import sys
import termios
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

from bot.conversations.stopping import unless_stopped

T = TypeVar("T")


def someone_is_there() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


async def unless_interrupted(work: Coroutine[Any, Any, T]) -> T | None:
    """None if Ctrl-C ended the work. It does not end the program."""
    loop, pressed = asyncio.get_running_loop(), asyncio.Event()
    before = signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(pressed.set))
    try:
        return await unless_stopped(pressed, work)
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def no_echo() -> Iterator[None]:
    """Keys typed meanwhile wait for the next prompt, and do not tear what is being drawn."""
    with typed_unseen() if someone_is_there() else nullcontext():
        yield


@contextmanager
def typed_unseen() -> Iterator[None]:
    """Wherever the output goes."""
    if not (sys.stdin and sys.stdin.isatty()):
        yield
        return
    before, silent = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
    silent[3] &= ~termios.ECHO
    termios.tcsetattr(sys.stdin, termios.TCSANOW, silent)
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, before)


async def ask_afresh(question: str) -> str:
    """What was typed before the question was on the screen is no answer to it."""
    from prompt_toolkit import PromptSession
    from prompt_toolkit.input.typeahead import clear_typeahead

    prompt = PromptSession[str]([("bold", question)])
    termios.tcflush(sys.stdin, termios.TCIFLUSH)
    clear_typeahead(prompt.input)
    try:
        return await prompt.prompt_async()
    except (KeyboardInterrupt, EOFError):
        return ""
