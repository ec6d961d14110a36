"""`--help` in the language of the settings. It imports none of them, so that it stays instant."""

import io
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import typer
from dotenv import dotenv_values
from dotenv.parser import parse_stream
from typer._click.core import Command
from typer._click.formatting import HelpFormatter
from typer.core import TyperGroup

from engine.language import Language

MAX_ENV_LENGTH = 1_000_000

# Typer keeps only a plain text, so each one's Chinese is found by its English. These are Typer's own.
CHINESE = {
    "Usage: ": "用法：",
    "Arguments": "参数",
    "Options": "选项",
    "Commands": "命令",
    "Show this message and exit.": "显示此帮助并退出。",
}
_NOTES = {"default: ": "默认：", "required": "必填"}  # in the brackets after a parameter's help
_NOTE = re.compile(rf"(?:(?<=\[)|(?<=; ))(?:{'|'.join(_NOTES)})")
_UNBREAKABLE = re.compile(r"(?:[!-~]+|.)[，。；：、）]* *")


def described(en: str, zh: str) -> str:
    """The help of a command or a parameter."""
    CHINESE[en] = zh
    return en


def chosen_language() -> Language:
    """As the settings would have it. Whatever is wrong with `.env` is left for the commands to say."""
    variables: dict[str, str | None] = {}
    with suppress(OSError, UnicodeError), Path(".env").open(encoding="utf-8-sig") as file:
        lines = parse_stream(io.StringIO(file.read(MAX_ENV_LENGTH)))
        variables = dotenv_values(stream=io.StringIO("".join(line.original.string for line in lines if not line.error)))
    given = {name.lower(): value for name, value in {**variables, **os.environ}.items()}
    return "zh" if re.match(r"zh($|[-_])", (given.get("pulse_language") or "").strip().lower()) else "en"


def commands_under(command: Command) -> Iterator[Command]:
    yield command
    for each in command.commands.values() if isinstance(command, TyperGroup) else ():
        yield from commands_under(each)


class BilingualGroup(TyperGroup):
    def main(self, *arguments: Any, **options: Any) -> Any:
        for command in commands_under(self):
            command.context_class = _Context
        return super().main(*arguments, **options)


class _Context(typer.Context):
    def make_formatter(self) -> HelpFormatter:
        if chosen_language() == "en":
            return super().make_formatter()
        for command in commands_under(self.command):
            command.short_help = command.help  # one that is cut short could not be looked up
        return _InChinese(width=self.terminal_width, max_width=self.max_content_width)


class _InChinese(HelpFormatter):
    """Typer's own wrapping counts characters, and a Chinese one takes two columns."""

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, CHINESE["Usage: "])

    def write_heading(self, heading: str) -> None:
        self.write(f"{CHINESE.get(heading, heading)}：\n")

    def write_text(self, text: str) -> None:
        self._write_beside(" " * self.current_indent, CHINESE.get(text, text))

    def write_dl(self, rows: Sequence[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        column = min(max(len(term) for term, _ in rows), col_max)
        for term, said in rows:
            text, bracket, notes = said.partition("  [")
            notes = _NOTE.sub(lambda note: _NOTES[note[0]], bracket + notes)
            margin = " " * self.current_indent + term.ljust(column) + " " * col_spacing
            self._write_beside(margin, CHINESE.get(text, text) + notes)

    def _write_beside(self, margin: str, text: str) -> None:
        line = margin
        for piece in _UNBREAKABLE.findall(text):
            if len(line) > len(margin) and _columns(line + piece.rstrip()) > self.width:
                self.write(line.rstrip() + "\n")
                line = " " * len(margin)
            line += piece
        self.write(line.rstrip() + "\n")


def _columns(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)
