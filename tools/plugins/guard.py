"""Runs a plugin's function so that its failure, its slowness or its excess costs only itself."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from engine.language import Phrase
from engine.redact import redact
from engine.result import ToolError
from engine.text import clip, one_line

T = TypeVar("T")

STUCK = Phrase("an earlier call has still not returned", "之前的一次调用仍未返回")
TOO_SLOW = Phrase("not finished within {seconds:g} s", "{seconds:g} 秒内未完成")


@dataclass
class Guard:
    most_stuck: int  # Python cannot end a thread, so past this many that never came back, no more are begun
    _stuck: list[threading.Thread] = field(default_factory=list)

    def collect(self, items: Callable[[], Iterable[T]], seconds: float) -> tuple[list[T], ToolError | None]:
        """What came in time, and what went wrong. It blocks, and `items` must bound their own number."""
        self._stuck = [thread for thread in self._stuck if thread.is_alive()]
        if len(self._stuck) >= self.most_stuck:
            return [], ToolError(STUCK.both(), "ERR_TIMEOUT")
        found: list[T] = []
        errors: list[ToolError] = []
        given_up = threading.Event()

        def work() -> None:
            try:
                for item in items():
                    if given_up.is_set():
                        return
                    found.append(item)
            except ToolError as error:
                errors.append(ToolError(plain(str(error), 300), error.code))
            except BaseException as error:  # `sys.exit` too
                errors.append(ToolError(plain(f"{type(error).__name__}: {error}", 300)))

        thread = threading.Thread(target=work, name="plugin", daemon=True)  # one that hangs must not hold up the exit
        thread.start()
        thread.join(seconds)
        if thread.is_alive():
            given_up.set()
            self._stuck.append(thread)
            return found.copy(), ToolError(TOO_SLOW.both(seconds=seconds), "ERR_TIMEOUT")
        return found, next(iter(errors), None)


def plain(text: str, length: int) -> str:
    """The cut comes after redaction, to halve no secret."""
    return clip(one_line(redact(text[: length + 4000])), length)
