"""Questions and their answers, typed on a terminal or piped in one to a line."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot.terminal.keyboard import typed_unseen
from bot.terminal.output import harmless, say
from engine.language import Language, Phrase
from engine.redact import hide, redact

MAX_ANSWER_BYTES = 10_000
CLEAR = "-"

UNSEEN = Phrase("{question} (not shown)", "{question}（输入不显示）")
AS_BEFORE = Phrase("as before", "同上次")
CHOOSE = Phrase("Type one of: {choices}.", "请输入以下之一：{choices}。")
NOT_TEXT = Phrase(
    "That is not a line of UTF-8 text, of at most {most:,} bytes and with no invisible character. Type it again.",
    "请输入一行 UTF-8 文本，不超过 {most:,} 字节，且不含不可见字符。",
)

_YES_OR_NO = {"y": True, "n": False, "yes": True, "no": False, "是": True, "否": False}

T = TypeVar("T")


@dataclass
class Dialogue:
    """Each question raises `EOFError` once the input has ended."""

    language: Language

    def tell(self, phrase: Phrase, **values: object) -> None:
        say(phrase(self.language, **values))

    def ask(self, question: Phrase, default: str = "") -> str:
        """Enter gives the default, and `-` nothing."""
        typed = self._read(question(self.language), redact(default)).strip()
        return "" if typed == CLEAR else typed or default

    def ask_secret(self, question: Phrase, earlier: str = "") -> str:
        asked = UNSEEN(self.language, question=question(self.language))
        with typed_unseen():
            typed = self._read(asked, AS_BEFORE(self.language) if earlier else "", is_secret=True)
        hide(typed.strip())  # a server may quote it in its refusal
        return "" if typed == CLEAR else typed or earlier

    def choose(self, question: Phrase, choices: Mapping[str, T], default: str, offered: Sequence[str] = ()) -> T:
        listed = "/".join(offered or choices)
        while True:
            typed = self._read(f"{question(self.language)} ({listed})", default).strip().lower() or default
            if typed in choices:
                return choices[typed]
            self.tell(CHOOSE, choices=listed)

    def confirm(self, question: Phrase, *, default: bool) -> bool:
        return self.choose(question, _YES_OR_NO, "y" if default else "n", offered=("y", "n"))

    def _read(self, question: str, default: str, *, is_secret: bool = False) -> str:
        while True:
            print(harmless(f"{question} [{default}]: " if default else f"{question}: "), end="", flush=True)
            line = _next_line()
            if is_secret or not sys.stdin.isatty():  # nothing has echoed the Enter
                say("")
            text = line.decode("utf-8-sig", errors="surrogateescape").rstrip("\r\n")
            if len(line) <= MAX_ANSWER_BYTES and text.isprintable():
                return text
            self.tell(NOT_TEXT, most=MAX_ANSWER_BYTES)


def _next_line() -> bytes:
    """The rest of a line that is too long is dropped, or it would answer the next question."""
    if not sys.stdin or not (line := sys.stdin.buffer.readline(MAX_ANSWER_BYTES + 1)):
        raise EOFError
    rest = line
    while len(rest) > MAX_ANSWER_BYTES and not rest.endswith(b"\n"):
        rest = sys.stdin.buffer.readline(MAX_ANSWER_BYTES + 1)
    return line
