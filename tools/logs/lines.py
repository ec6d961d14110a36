"""A file's bytes as lines of text, from any offset."""

import codecs
import io
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import BinaryIO

from engine.encoding import encoding_of
from engine.language import Phrase
from tools.logs import otlp
from tools.logs.wrappers import MAX_LINE_LENGTH

BLOCK = 65_536
SAMPLE_BYTES = 4 * BLOCK
HEAD_BYTES = 8192
MAX_OTLP_LINE_LENGTH = 16_000_000  # it holds a whole batch of records
WIDEST_UNIT = 4  # bytes, in UTF-32

_ZSTANDARD = b"\x28\xb5\x2f\xfd"


NOT_TEXT = Phrase("it is not text, or it needs `encoding`", "它不是文本，或需要设置 `encoding`")


class NotText(Exception):
    def __init__(self) -> None:
        super().__init__(NOT_TEXT.both())


class Lines:
    def __init__(self, stream: BinaryIO, encoding: str | None) -> None:
        self._stream = stream
        sample = stream.read(SAMPLE_BYTES)
        self.encoding = encoding or encoding_of(sample)
        self.is_wide = self.encoding.startswith(("utf-16", "utf-32"))
        self.has_bad_bytes = False
        self._start = sample[:WIDEST_UNIT]
        # Truncating a file under its writer leaves a hole.
        self.head = sample[:HEAD_BYTES].decode(self.encoding, "replace").lstrip("\ufeff").strip("\0")
        if self.head.count("\0") > len(self.head) / 4 or sample.startswith(_ZSTANDARD):
            raise NotText

    def whole(self, limit: int) -> str | None:
        """None if there are more bytes than that."""
        self._stream.seek(0)
        content = self._stream.read(limit + 1)
        return self._noted(content.decode(self.encoding, "replace")).lstrip("\ufeff") if len(content) <= limit else None

    def between(self, first: int, last: int | None) -> Iterator[str]:
        return chain.from_iterable(self.blocks(first, last))

    def blocks(self, first: int, last: int | None, block_bytes: int = BLOCK) -> Iterator[list[str]]:
        """From the first line that begins after `first`, to the last that ends by `last`."""
        first -= first % WIDEST_UNIT * self.is_wide
        self._stream.seek(first)
        is_midway = first > 0
        for lines in self._blocks(is_midway, None if last is None else last - first, block_bytes):
            yield lines[1:] if is_midway else lines
            is_midway = is_midway and not lines

    def with_offsets(self, first: int, size: int) -> Iterator[tuple[int, str]]:
        """The whole lines in these bytes, each with where it begins. Not for a wide encoding."""
        self._stream.seek(first)
        for before, line in pairwise(self._stream.read(size).split(b"\n")[:-1]):
            first += len(before) + 1
            yield first, line.decode(self.encoding, "replace")

    def _blocks(self, midway: bool, size: int | None, block_bytes: int) -> Iterator[list[str]]:
        """A line too long to hold comes in pieces."""
        characters = codecs.getincrementaldecoder(self.encoding)(errors="replace")
        if midway:
            characters.decode(self._start)  # which tells it the byte order
        decoder = io.IncrementalNewlineDecoder(characters, translate=True)
        unfinished = ""
        while block := self._stream.read(block_bytes if size is None else min(block_bytes, size)):
            size = None if size is None else size - len(block)
            text = decoder.decode(block)
            self._noted(text.partition("\n")[2] if midway else text)  # a seek may land inside a character
            midway = False
            lines = text.split("\n")
            rest = lines.pop()
            if lines:
                lines[0], unfinished = unfinished + lines[0], ""
            unfinished += rest
            if len(unfinished) > (MAX_OTLP_LINE_LENGTH if otlp.OPENING.match(unfinished) else MAX_LINE_LENGTH):
                lines.append(unfinished)
                unfinished = ""
            yield lines
        # A last line with no end may still be being written. Half of a JSON object says nothing reliable.
        torn = unfinished.startswith("{") and not unfinished.rstrip().endswith("}")
        if size != 0 and not torn:
            yield [unfinished]

    def _noted(self, text: str) -> str:
        self.has_bad_bytes = self.has_bad_bytes or "\ufffd" in text
        return text
