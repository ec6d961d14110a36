"""A stand-in for each word of a site's names, and for each address. Names keep their shape, likeness and order."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from ipaddress import ip_address
from itertools import groupby, product

MIN_WORD_LENGTH = 3

_LETTERS = re.compile(r"[A-Za-z]+|[^\W\d_A-Za-z]+")
_HUMPS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_IP = re.compile(
    r"(?<![\d.])(?:\d{1,3}\.){3}\d{1,3}(?!\.?\d)"
    r"|(?<=ip-)(?:\d{1,3}-){3}\d{1,3}(?!\d)"  # as clouds name their machines
    r"|(?<![\w:])(?:[\da-fA-F]{0,4}:){2,7}[\da-fA-F]{1,4}(?![\w:])"
)
_CONSONANTS, _VOWELS = "bcdfghjklmnprstvwz", "aeiou"


@dataclass(frozen=True)
class Pseudonyms:
    words: dict[str, str]  # in lower case
    addresses: dict[str, str]

    def __call__(self, text: str) -> str:
        return _LETTERS.sub(self._run, _IP.sub(self._address, text))

    @cached_property
    def _unspaced(self) -> list[str]:
        return sorted((word for word in self.words if not word.isascii()), key=lambda word: (-len(word), word))

    def _address(self, found: re.Match[str]) -> str:
        if stand_in := self.addresses.get(_telling(found[0])):
            return stand_in.replace(".", "-") if "-" in found[0] else stand_in
        return found[0]

    def _run(self, found: re.Match[str]) -> str:
        if (run := found[0]).isascii():
            return self._word(run) if run.lower() in self.words else _HUMPS.sub(lambda hump: self._word(hump[0]), run)
        for word in self._unspaced:  # Chinese has no spaces between its words
            run = re.sub(word, self.words[word], run, flags=re.IGNORECASE)
        return run

    def _word(self, word: str) -> str:
        if (stand_in := self.words.get(word.lower())) is None:
            return word
        return stand_in.upper() if word.isupper() else stand_in.capitalize() if word[0].isupper() else stand_in


def words_in(text: str) -> Iterator[str]:
    """In lower case. `CartStore` gives itself and its two parts."""
    for run in _LETTERS.findall(text):
        words = (run, *_HUMPS.findall(run))
        yield from (word.lower() for word in words if len(word) >= MIN_WORD_LENGTH or not word.isascii())


def addresses_in(text: str) -> Iterator[str]:
    return filter(None, map(_telling, _IP.findall(text)))


def for_addresses(addresses: Collection[str]) -> dict[str, str]:
    """Each part has as many digits in all of them, so that they sort as the real ones did."""
    return {
        address: f"2001:db8::{0x1000 + place % 0xE000:x}:{place // 0xE000:x}"
        if ":" in address
        else f"10.{100 + place // 22_500}.{100 + place // 150 % 150}.{100 + place % 150}"
        for place, address in enumerate(sorted(addresses))
    }


def for_words(words: Collection[str], kept: Collection[str], taken: Collection[str]) -> dict[str, str]:
    """Ties are settled by name, so each sorts among the others, and among those that are `kept`, as its word did."""
    stems = [stem for stem in _stems(5 if len(words) > 4000 else 4) if stem not in taken]
    ordered = sorted({*words, *kept})
    chosen: dict[str, str] = {}
    for is_replaced, group in groupby(enumerate(ordered), key=lambda pair: pair[1] in words):
        places = [place for place, _ in group]
        if is_replaced:
            low = bisect_right(stems, ordered[places[0] - 1]) if places[0] else 0
            after = ordered[places[-1] + 1][: len(stems[0])] if places[-1] + 1 < len(ordered) else "~"
            if (room := bisect_left(stems, after) - low) >= len(places):
                spread = (low + room * (2 * n + 1) // (2 * len(places)) for n in range(len(places)))
                chosen |= {ordered[place]: stems[stem] for place, stem in zip(places, spread, strict=True)}
    unused = iter(sorted(set(stems) - set(chosen.values())))
    stand_ins = {word: chosen.get(word) or next(unused) for word in sorted(words)}
    return {word: _lengthened(stem, len(word)) for word, stem in stand_ins.items()}


@cache
def _stems(length: int) -> list[str]:
    patterns = ((_CONSONANTS, _VOWELS) * length, (_VOWELS, _CONSONANTS) * length)
    return sorted("".join(letters) for pattern in patterns for letters in product(*pattern[:length]))


def _lengthened(stem: str, length: int) -> str:
    """So that a long line is cut where it was. The letters come from the stem, and tell nothing of the word."""
    seed = sum(ord(letter) * 31**place for place, letter in enumerate(stem))
    while len(stem) < length:
        letters = _CONSONANTS if stem[-1] in _VOWELS else _VOWELS
        seed = (seed * 48_271 + 1) % (2**31 - 1)
        stem += letters[seed % len(letters)]
    return stem


def _telling(text: str) -> str:
    """Its usual spelling, if it is an address that says something of the site."""
    with suppress(ValueError):
        address = ip_address(text.replace("-", "."))
        return "" if address.is_loopback or address.is_unspecified else str(address)
    return ""
