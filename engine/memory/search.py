"""Ranks notes with BM25, counting a word in a note's name or description for more than one in its body."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.memory.note import Note
from engine.memory.words import compounds_of, terms_of

NAME_WEIGHT, DESCRIPTION_WEIGHT = 5.0, 1.5
SYNONYM_WEIGHT = 0.85
PROMINENT_WEIGHT = NAME_WEIGHT  # in its name, or said again and again
SATURATION, LENGTH_PENALTY = 4.0, 0.75  # BM25's k1 and b
TYPICAL_BODY_TERMS = 150
MAX_QUERY_LENGTH = 2000
CONVINCING_WORDS = 4


@dataclass(frozen=True)
class _Entry:
    """A note's terms, hashed so that ten thousand notes are a few flat arrays."""

    note: Note
    terms: NDArray[np.int64]
    weights: NDArray[np.float32]


class Index:
    def __init__(self) -> None:
        self._notes: Mapping[str, Note] = {}
        self._entries: list[_Entry] = []
        self._terms = np.empty(0, np.int64)  # sorted; the next two run beside it
        self._weights = np.empty(0, np.float32)
        self._owners = np.empty(0, np.int32)

    def follow(self, notes: Mapping[str, Note]) -> None:
        """Hold these notes from now on. Only the new ones are analysed."""
        if notes is self._notes:
            return
        known = {id(entry.note): entry for entry in self._entries}
        self._notes, self._entries = notes, [known.get(id(note)) or _analyse(note) for note in notes.values()]
        if self._entries:
            terms = np.concatenate([entry.terms for entry in self._entries])
            owners = np.repeat(np.arange(len(notes), dtype=np.int32), [len(entry.terms) for entry in self._entries])
            order = np.argsort(terms)
            self._terms, self._owners = terms[order], owners[order]
            self._weights = np.concatenate([entry.weights for entry in self._entries])[order]

    def search(self, query: str, limit: int, *, loose: bool) -> list[Note]:
        query = query[:MAX_QUERY_LENGTH]
        words = list(dict.fromkeys(terms_of(query)))
        if not words or not self._entries:
            return []
        scores, shared, prominent = np.zeros((3, len(self._entries)))
        for term, meaning in words:
            own, alike = self._weights_of(term), self._weights_of(meaning or term)
            scores += np.maximum(_bm25(own), SYNONYM_WEIGHT * _bm25(alike))
            shared += alike > 0
            prominent += alike >= PROMINENT_WEIGHT
        for compound in compounds_of(query):
            scores += _bm25(self._weights_of(compound))
        if not loose:
            # Any question has a word or two in common with some note. It is about that note only if the note
            # makes much of one of them, or holds several.
            is_about = (prominent > 0) & (shared >= (1 if len(words) <= 2 else 2))
            scores *= is_about | (shared >= min(len(words), CONVINCING_WORDS))
        return [self._entries[place].note for place in np.argsort(-scores, kind="stable")[:limit] if scores[place]]

    def _weights_of(self, term: str) -> NDArray[np.float64]:
        """How much each note makes of a term."""
        span = slice(np.searchsorted(self._terms, hash(term)), np.searchsorted(self._terms, hash(term), "right"))
        weights = np.zeros(len(self._entries))
        weights[self._owners[span]] = self._weights[span]
        return weights


def _bm25(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    holders = np.count_nonzero(weights)
    rarity = math.log(1 + (len(weights) - holders + 0.5) / (holders + 0.5))
    return rarity * weights / (weights + SATURATION)


def _analyse(note: Note) -> _Entry:
    names = _count(" ".join((note.file.rpartition(".")[0], *note.names, *note.listed("tags", "keywords"))))
    body = _count(note.body)
    dilution = 1 - LENGTH_PENALTY + LENGTH_PENALTY * body.total() / TYPICAL_BODY_TERMS
    weights = {term: times / dilution for term, times in body.items()}
    for terms, weight in ((names, NAME_WEIGHT), (_count(note.description), DESCRIPTION_WEIGHT)):
        weights |= {term: weights.get(term, 0) + weight for term in terms}
    return _Entry(note, np.fromiter(map(hash, weights), np.int64), np.fromiter(weights.values(), np.float32))


def _count(text: str) -> Counter[str]:
    return Counter(term for word in terms_of(text) for term in word if term)
