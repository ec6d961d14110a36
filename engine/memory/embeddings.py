"""How close in meaning a question is to each note. It is optional, and costs nothing until it is asked."""

import asyncio
import hashlib
import io
import re
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import structlog
from numpy.typing import NDArray

from engine.memory import folder
from engine.memory.note import Note
from engine.memory.question import MAX_QUERY_LENGTH
from engine.memory.words import spaced

if TYPE_CHECKING:
    from engine.memory.encoder import Encoder

MODEL_FILES = ("config.json", "tokenizer.json", "model.safetensors")
LIBRARIES = ("ml_dtypes", "safetensors", "threadpoolctl", "tokenizers")
SAVE_EVERY = 200  # notes
OPENING_LENGTH = 3000  # more than the model reads, so that markup can be taken out

_MARKUP = re.compile(r"^(```|~~~)(?s:.*?)(?:^\1|\Z)|^#.*|\(?https?://\S+|<[^>\n]*>", re.MULTILINE)

log = structlog.get_logger(__name__)


class Embeddings:
    """The model is loaded, and notes are read, in the background. Their vectors are kept in the `cache` file."""

    def __init__(self, model: Path, cache: Path, wait_seconds: float) -> None:
        self._model, self._cache, self._wait_seconds = model, cache, wait_seconds
        self._encoder: Encoder | None = None
        self._vectors: dict[str, NDArray[np.float32]] = {}  # by the digest of a note's text; only the reader's
        self._ready: tuple[Mapping[str, Note], NDArray[np.float32]] | None = None
        self._reading: Future[None] | None = None
        self._deadline = 0.0
        self._is_broken = False

    async def closeness(self, notes: Mapping[str, Note], query: str) -> NDArray[np.float32] | None:
        """A cosine for each note, in order. None if the model is broken, or too many notes are still to be read."""
        is_behind = bool(notes) and not (self._ready and self._ready[0] is notes)
        if is_behind and not self._is_broken and (not self._reading or self._reading.done()):
            self._reading, self._deadline = Future(), time.monotonic() + self._wait_seconds
            # Not a pool's thread, for which the program would wait at its end.
            threading.Thread(target=self._catch_up, args=(notes, self._reading), daemon=True).start()
        if is_behind and self._reading and (patience := self._deadline - time.monotonic()) > 0:
            await asyncio.wait([asyncio.wrap_future(self._reading)], timeout=patience)
        if not self._encoder or not (ready := self._ready) or ready[0] is not notes:
            return None
        return await asyncio.to_thread(_cosines, self._encoder, ready[1], query[:MAX_QUERY_LENGTH])

    def _catch_up(self, notes: Mapping[str, Note], reading: Future[None]) -> None:
        try:
            self._ready = notes, self._read(notes)
        except Exception as error:  # the libraries raise bare `Exception`s for a damaged file
            self._is_broken = True
            log.warning("searching_by_words_alone", model=str(self._model), why=repr(error))
        reading.set_result(None)

    def _read(self, notes: Mapping[str, Note]) -> NDArray[np.float32]:
        if not self._encoder:
            from engine.memory.encoder import Encoder

            self._encoder, self._vectors = Encoder(self._model), self._cached()
        weights = (self._model / "model.safetensors").stat()
        texts = [_text_of(note) for note in notes.values()]
        keys = [_digest(f"{weights.st_size} {weights.st_mtime_ns} {text}") for text in texts]
        self._vectors = {key: self._vectors[key] for key in keys if key in self._vectors}
        unread = {key: text for key, text in zip(keys, texts, strict=True) if key not in self._vectors}
        if len(unread) > 1:
            log.info("reading_notes_for_meaning", count=len(unread))
        for count, (key, text) in enumerate(unread.items(), 1):
            self._vectors[key] = self._encoder.encode(text)
            if count % SAVE_EVERY == 0 or count == len(unread):
                self._save()
        return np.stack([self._vectors[key] for key in keys])

    def _cached(self) -> dict[str, NDArray[np.float32]]:
        try:
            with self._cache.open("rb") as stream:
                return dict(zip(np.load(stream).tolist(), np.load(stream), strict=True))
        except (OSError, ValueError, EOFError):
            return {}

    def _save(self) -> None:
        content = io.BytesIO()
        np.save(content, list(self._vectors))
        np.save(content, list(self._vectors.values()))
        try:
            folder.write(self._cache, content.getvalue())
        except OSError as error:
            log.warning("vectors_not_kept", why=str(error))


def _cosines(encoder: "Encoder", vectors: NDArray[np.float32], query: str) -> NDArray[np.float32]:
    return vectors @ encoder.encode(query)


def _text_of(note: Note) -> str:
    prose = " ".join(_MARKUP.sub("", note.body[:OPENING_LENGTH]).split())
    # A description that was taken from the first paragraph would be read twice.
    description = "" if note.description[:20] in " ".join(note.body[:OPENING_LENGTH].split()) else note.description
    return " ".join(filter(None, (f"{spaced(note.title)}.", description, prose)))[:OPENING_LENGTH]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]
