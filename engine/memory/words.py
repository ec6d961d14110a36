"""Cuts text into the terms that a search compares."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from string import digits

import Stemmer

from engine.memory.glossary import CHINESE_FILLERS, FILLERS, SYNONYMS

Word = tuple[str, str | None]  # a stem, and the term that it shares with its synonyms

_HAN = r"\u3400-\u9fff"
_RUN = re.compile(rf"[{_HAN}]+|[^\W_{_HAN}]+")
_URL = re.compile(r"https?://\S+")
_NEGATION = re.compile(r"n['’]t\b|(?<=\bcan)not\b")
_ENDING = re.compile(r"['’](?:s|re|ve|ll|d|m)\b|(?<=\d{3})s\b")  # it's, 502s
_CAMEL_HUMP = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def stem_of(word: str) -> str:
    stem: str = Stemmer.Stemmer("english", 0).stemWord(word)  # one each time, because threads cannot share one
    return stem


_MEANINGS = {stem_of(word): f"~{group[0]}" for group in SYNONYMS for word in group}
_CHINESE_WORDS = {word for word in _MEANINGS if not word.isascii()} | CHINESE_FILLERS
_KNOWN_CHINESE = re.compile(f"({'|'.join(sorted(_CHINESE_WORDS, key=len, reverse=True))})")


def terms_of(text: str) -> Iterator[Word]:
    for run in runs_of(text):
        yield from words_in(run)


def runs_of(text: str) -> list[str]:
    """Each word as it is written, and each stretch of Chinese."""
    plain = _URL.sub(" ", unicodedata.normalize("NFKC", text))
    return _RUN.findall(_ENDING.sub("", _NEGATION.sub(" not", plain)))


def senses_in_name(name: str) -> set[str]:
    """One term for each word of a title or an alert's name."""
    return {meaning or stem for stem, meaning in terms_of(spaced(name))}


def spaced(name: str) -> str:
    return _CAMEL_HUMP.sub(" ", name)


def compounds_of(text: str) -> set[str]:
    """`stateful set` and `not ready` as they would be written in an alert's name."""
    return {stem_of(first + second) for first, second in pairwise(runs_of(text.casefold()))}


@lru_cache(maxsize=20_000)
def words_in(run: str) -> tuple[Word, ...]:
    if re.match(f"[{_HAN}]", run):
        stems = list(_chinese_words(run))
    else:
        parts = _CAMEL_HUMP.split(run)
        # `KubeDaemonSet` also holds `daemonset`, as people type it, and its whole self. `eth0` holds `eth`.
        wholes = (*map("".join, pairwise(parts)), run, run.rstrip(digits))
        spellings = dict.fromkeys(map(str.casefold, (*parts, *wholes)))
        stems = [stem_of(word) for word in spellings if _says_something(word)]
    return tuple((stem, _MEANINGS.get(stem)) for stem in stems)


def _says_something(word: str) -> bool:
    """A number of three digits or more may be a status or an error code. A shorter one is only an amount."""
    return word not in FILLERS and len(word) >= (3 if word.isdigit() else 2)


def _chinese_words(run: str) -> Iterator[str]:
    """Chinese has no spaces. Known words are taken whole, and the rest as overlapping pairs of characters."""
    for piece in _KNOWN_CHINESE.split(run):
        if piece in _MEANINGS:
            yield piece
        elif piece not in CHINESE_FILLERS:
            yield from map("".join, pairwise(piece))
