"""Files and piped input, read within the limit on a document's size. All of it blocks."""

import os
import select
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bot.terminal.output import say
from bot.text.errors import Failure
from engine.language import Language, Phrase
from tools.documents.limits import MAX_FILE_BYTES, MAX_FILE_MEGABYTES

STDIN = "stdin"
QUIET_SECONDS = 5  # a pipe that cron, ssh or an editor left open may never say anything
LONGEST_SECONDS = 30  # and `kubectl logs -f` never ends

TOO_LARGE = Phrase(
    "{name} is over the limit of {limit} MB. Send the part that matters, with tail or grep.",
    "{name} 超过了 {limit} MB 的上限。请用 tail 或 grep 只发送相关部分。",
)
STILL_OPEN = Phrase(
    "pulseagent: standard input has not ended, so I go on with the {size:,} bytes so far. `--file -` waits for it all.",
    "pulseagent：标准输入尚未结束，先使用已读到的 {size:,} 字节。用 `--file -` 可等待全部输入。",
)


class Upload(NamedTuple):
    name: str
    content: bytes


def read_uploads(paths: Sequence[Path], language: Language) -> list[Upload]:
    """These files, and whatever is piped in. `-` is standard input, however long it takes."""
    files = [read_file(path, language) for path in paths if str(path) != "-"]
    if len(files) < len(paths):
        return [*files, _bounded(STDIN, sys.stdin.buffer.read(MAX_FILE_BYTES + 1), language)]
    piped = _read_piped(language) if sys.stdin and not sys.stdin.isatty() else b""
    return [*files, _bounded(STDIN, piped, language)] if piped.strip() else files


def read_file(path: Path, language: Language) -> Upload:
    try:
        with path.open("rb") as file:
            return _bounded(path.name, file.read(MAX_FILE_BYTES + 1), language)
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}") from None


def _read_piped(language: Language) -> bytes:
    content, deadline = bytearray(), time.monotonic() + LONGEST_SECONDS
    while len(content) <= MAX_FILE_BYTES:
        if time.monotonic() > deadline or not select.select([sys.stdin], [], [], QUIET_SECONDS)[0]:
            say(STILL_OPEN(language, size=len(content)), stderr=True)
            break
        try:
            piece = os.read(sys.stdin.fileno(), 1 << 20)
        except OSError:  # `nohup` leaves it open, and unreadable
            break
        if not piece:
            break
        content += piece
    return bytes(content)


def _bounded(name: str, content: bytes, language: Language) -> Upload:
    if len(content) > MAX_FILE_BYTES:
        raise Failure(TOO_LARGE(language, name=name, limit=MAX_FILE_MEGABYTES))
    return Upload(os.fsencode(name).decode(errors="replace"), content)
