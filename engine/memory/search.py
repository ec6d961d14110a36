"""Ranks notes with BM25, and by meaning where that is known, and judges whether any is about the question."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.memory.note import Note
from engine.memory.question import Question, products_in, understand
from engine.memory.words import Word, senses_in_name, terms_of

NAME_WEIGHT, DESCRIPTION_WEIGHT = 5.0, 1.5
SYNONYM_WEIGHT, IDIOM_WEIGHT = 0.85, 0.8
WHOLE_TITLE_BONUS = 1.0  # for a note whose every title word was asked
UNASKED_PRODUCT_WEIGHT = 0.8
PROMINENT_WEIGHT = NAME_WEIGHT  # in its name, or said again and again
SATURATION, LENGTH_PENALTY = 4.0, 0.75  # BM25's k1 and b
TYPICAL_BODY_TERMS = 150

# Points for and against a note's being about a question. A word that they share is one point.
PROMINENT_POINTS, CONVINCING_POINTS = 3, 4
JARGON_POINTS, MOST_JARGON = 2, 2  # for having any, and again for each such word that the note has, up to two
FOREIGN_POINTS = -6.5  # if every word were foreign
FEW_NOTES, FORGIVEN = 50, 2  # so few notes lack many everyday words, so this many foreign ones don't count
FINALISTS = 3  # one of the best few must convince
FURTHEST_BEHIND = 0.8  # the best note's words score 1

# An embedding model's cosines lie close together, and these suit granite-embedding-97m-multilingual-r2's.
CLOSENESS_WEIGHT = 12
FAR, CLOSE = 0.79, 0.84  # between them, the words decide whether any note is about the question

Scores = NDArray[np.float64]  # one for each note
Cosines = NDArray[np.float32]

_IN_TITLE, _FOR_PRODUCT = "title:", "product:"  # kept among the terms, none of which has a colon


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

    def search(self, query: str, limit: int, *, loose: bool, closeness: Cosines | None = None) -> list[Note]:
        if not self._entries:
            return []
        question = understand(query)
        by_words = self._scores(question)
        allowed = loose | ~(self._is_for_an_unasked_product(question) & bool(question.products))
        by_words = allowed * by_words / ((allowed * by_words).max() or 1)
        scores = by_words if closeness is None else allowed * (by_words + CLOSENESS_WEIGHT * (1 + closeness))
        if not loose:
            is_answered = any(self._is_convincing(question)[_best(by_words, FINALISTS)])
            if closeness is not None:  # which knows nothing of a keyword deep in a note, or of the team's own names
                nearest = float((allowed * closeness).max())
                is_answered = nearest >= CLOSE or (is_answered and (nearest >= FAR or question.is_keywords))
            scores *= is_answered & (scores >= scores.max() - FURTHEST_BEHIND)
        return [self._entries[place].note for place in _best(scores, limit)]

    def _scores(self, question: Question) -> Scores:
        by_sense: dict[str, Scores] = {}  # to say one thing in two ways is to say it once
        for words, share in ((question.said, 1), (question.implied, IDIOM_WEIGHT)):
            for stem, meaning in words:
                sense = meaning or stem
                score = np.maximum(_bm25(self._weights_of(stem)), SYNONYM_WEIGHT * _bm25(self._weights_of(sense)))
                by_sense[sense] = np.maximum(share * score, by_sense.get(sense, 0))
        compounds = (_bm25(self._weights_of(compound)) for compound in question.compounds)
        share_of_title = self._sum(self._weights_of(_IN_TITLE + sense) for sense in by_sense)
        scores = (self._sum(by_sense.values()) + self._sum(compounds)) * (1 + WHOLE_TITLE_BONUS * share_of_title)
        return np.where(self._is_for_an_unasked_product(question), UNASKED_PRODUCT_WEIGHT * scores, scores)

    def _is_for_an_unasked_product(self, question: Question) -> NDArray[np.bool_]:
        asked = self._sum(self._weights_of(_FOR_PRODUCT + product) for product in question.products)
        return self._weights_of(_FOR_PRODUCT) > asked

    def _is_convincing(self, question: Question) -> NDArray[np.bool_]:
        """Any question has a word or two in common with some note: "the kitchen clock needs a battery".

        What gives it away is that it has no jargon, and has foreign words, which no note uses.
        """
        said, jargon = _senses(question.said), _senses(question.jargon)
        points = self._points(said) + np.minimum(self._points(_senses(question.implied) - said), CONVINCING_POINTS)
        is_more_than_stray = points >= PROMINENT_POINTS
        shared_jargon = self._sum(self._weights_of(sense) > 0 for sense in jargon)
        points += JARGON_POINTS * (bool(jargon) + np.minimum(shared_jargon, MOST_JARGON))
        foreign = sum(not any(self._weights_of(stem).any() for stem, _ in word) for word in question.plain)
        foreign = max(foreign - FORGIVEN, 0) if len(self._entries) < FEW_NOTES else foreign
        points += FOREIGN_POINTS * foreign / max(len(said), 1)
        if question.is_keywords:  # one of them may be the team's own name for something
            own = self._sum(self._weights_of(_IN_TITLE + stem) for word in question.plain for stem, _ in word)
            return (own > 0) | (points >= max(len(said), 1))
        return is_more_than_stray & (points >= CONVINCING_POINTS)

    def _points(self, senses: Iterable[str]) -> Scores:
        weights = map(self._weights_of, senses)
        return self._sum(np.where(each >= PROMINENT_WEIGHT, PROMINENT_POINTS, each > 0) for each in weights)

    def _sum(self, rows: Iterable[Scores | NDArray[np.bool_]]) -> Scores:
        total = np.zeros(len(self._entries))
        for row in rows:
            total += row
        return total

    def _weights_of(self, term: str) -> Scores:
        """How much each note makes of a term."""
        span = slice(np.searchsorted(self._terms, hash(term)), np.searchsorted(self._terms, hash(term), "right"))
        weights = np.zeros(len(self._entries))
        weights[self._owners[span]] = self._weights[span]
        return weights


def _best(scores: Scores, limit: int) -> list[int]:
    return [place for place in np.argsort(-scores, kind="stable")[:limit] if scores[place] > 0]


def _senses(words: Iterable[Word]) -> set[str]:
    return {meaning or stem for stem, meaning in words}


def _bm25(weights: Scores) -> Scores:
    holders = np.count_nonzero(weights)
    rarity = math.log(1 + (len(weights) - holders + 0.5) / (holders + 0.5))
    return rarity * weights / (weights + SATURATION)


def _analyse(note: Note) -> _Entry:
    labels = " ".join((note.file.rpartition(".")[0], *note.names, *note.listed("tags", "keywords")))
    body = _count(note.body)
    dilution = 1 - LENGTH_PENALTY + LENGTH_PENALTY * body.total() / TYPICAL_BODY_TERMS
    weights = {term: times / dilution for term, times in body.items()}
    for terms, weight in ((_count(labels), NAME_WEIGHT), (_count(note.description), DESCRIPTION_WEIGHT)):
        weights |= {term: weights.get(term, 0) + weight for term in terms}
    title = senses_in_name(note.title)
    weights |= {_IN_TITLE + sense: 1 / len(title) for sense in title}
    if products_in(terms_of(note.title)):  # then it is for those that it mentions, and no others
        mentioned = products_in((term, None) for term in weights)
        weights |= {_FOR_PRODUCT + product: 1 for product in ("", *mentioned)}
    return _Entry(note, np.fromiter(map(hash, weights), np.int64), np.fromiter(weights.values(), np.float32))


def _count(text: str) -> Counter[str]:
    return Counter(term for word in terms_of(text) for term in word if term)
