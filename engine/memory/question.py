"""What a question asks about: its own words, and those that its turns of phrase stand for."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from string import digits

from engine.memory.glossary import JARGON, PRODUCTS
from engine.memory.idioms import IDIOMS
from engine.memory.words import Word, compounds_of, runs_of, stem_of, terms_of, words_in

MAX_QUERY_LENGTH = 2000

_FIGURES = [
    (re.compile(r"\b(?:9\d|100)(?:\.\d+)? ?(?:%|percent)"), "full"),
    (re.compile(r"\bv\d+\.\d"), "version"),
]
_JARGON = {stem_of(word) for word in JARGON}
_PRODUCTS = {meaning or stem: line[0] for line in PRODUCTS for stem, meaning in terms_of(" ".join(line))}
_IDIOMS = [
    ([{stem_of(word) for word in slot.split("|")} for slot in phrase], list(terms_of(" ".join(meaning))))
    for phrase, meaning in IDIOMS
]


@dataclass(frozen=True)
class Question:
    said: list[Word]
    implied: list[Word]  # by idioms and figures
    compounds: set[str]
    plain: list[tuple[Word, ...]]  # each word as written that the glossary and the idioms know nothing of
    jargon: list[Word]
    products: set[str]

    @property
    def is_keywords(self) -> bool:
        return len({meaning or stem for stem, meaning in self.said}) <= 2


def understand(query: str) -> Question:
    query = query[:MAX_QUERY_LENGTH]
    runs = runs_of(query)
    said = list(dict.fromkeys(terms_of(query)))
    implied = [word for pattern, meaning in _FIGURES if pattern.search(query) for word in terms_of(meaning)]
    in_idioms: set[int] = set()
    for places, meaning in _idioms_in(runs):
        implied += meaning
        in_idioms.update(places)
    plain = [
        words
        for place, run in enumerate(runs)
        for words in _each_word(run)
        if words and not any(meaning or stem in _JARGON for stem, meaning in words)
        if not (place in in_idioms and run.isascii()) and not run[0].isdigit()
    ]
    jargon = [word for word in said if word[0] in _JARGON]
    implied = [word for word in dict.fromkeys(implied) if word not in said]
    return Question(said, implied, compounds_of(query), list(dict.fromkeys(plain)), jargon, products_in(said))


def products_in(words: Iterable[Word]) -> set[str]:
    return {product for stem, meaning in words if (product := _PRODUCTS.get(meaning or stem))}


def _idioms_in(runs: list[str]) -> Iterator[tuple[range, list[Word]]]:
    stems = [stem_of(run.casefold().rstrip(digits) or run) for run in runs]
    chinese = " ".join(run for run in runs if not run.isascii())
    for slots, meaning in _IDIOMS:
        if any(not word.isascii() and word in chinese for word in slots[0]):
            yield range(0), meaning
        for start in range(len(stems) - len(slots) + 1):
            if stems[start] in slots[0] and all(stems[start + at] in slot for at, slot in enumerate(slots)):
                yield range(start, start + len(slots)), meaning


def _each_word(run: str) -> list[tuple[Word, ...]]:
    """The parts of `CamelCase` are one word. Pairs of Chinese characters overlap, so every other one is taken."""
    words = words_in(run)
    if run.isascii():
        return [words]
    unknown = [word for word in words if not word[1]]
    return [(word,) for word in unknown[::2]]
