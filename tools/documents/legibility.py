"""Mending the text that comes out of a PDF, and telling it from garbage."""

import re
import unicodedata
from collections import Counter
from itertools import accumulate

_SAMPLE_LENGTH = 3000
# Ligatures, the radicals that browsers print in place of Chinese characters, and Arabic and vertical forms.
_LOOKALIKES = re.compile("[\u2f00-\u2fd5\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe4f\ufe70-\ufefc]+")
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\u202a-\u202e\ufeff\ud800-\udfff]")
# Vertical writing comes out one character to a line.
_VERTICAL = re.compile("(?:^[\u3000-\u9fff\uf900-\ufaff\ufe10-\ufe4f\uff00-\uffef]$\n?){6,}", re.MULTILINE)
_GLYPH_NAME = re.compile(r"(?:/[A-Za-z]{1,5}\d{1,5}){3}|\(cid:\d+\)")
_FILLER = re.compile(r"\s|([._·…=*-])(?:\s?\1){2,}")  # a table of contents is mostly dots
_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff\ufb1d-\ufdff\ufe70-\ufefc]+")


def tidy(text: str) -> str:
    """Letters as people type them, so that a search finds them. All of NFKC would also turn 10² into 102."""
    joined = _VERTICAL.sub(lambda match: match[0].replace("\n", "") + "\n", text)
    spelt = _LOOKALIKES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), joined)
    return _INVISIBLE.sub("", spelt).strip()


def is_garbled(text: str) -> bool:
    sample = _FILLER.sub("", _GLYPH_NAME.sub("\ufffd" * 6, text[:_SAMPLE_LENGTH]))
    kinds = Counter(unicodedata.category(character) for character in sample)
    broken = sample.count("\ufffd") + kinds["Cc"] + kinds["Co"] + kinds["Cn"] + kinds["Cs"]
    wordy = sum(count for kind, count in kinds.items() if kind[0] in "LMN")
    return broken > 0.15 * len(sample) or (len(sample) >= 40 and wordy < 0.4 * len(sample))


def respace(text: str, model: str) -> str:
    """Put back the narrow spaces that `text` has lost. `model` has the same words, apart but in another order."""
    words = model.split()
    known, packed = set(words), "".join(words)
    index_at = {offset: index for index, offset in enumerate(accumulate(map(len, words), initial=0))}

    def split(match: re.Match[str]) -> str:
        run = match[0]
        start = -1 if run in known else packed.find(run)
        if start in index_at and start + len(run) in index_at:
            return " ".join(words[index_at[start] : index_at[start + len(run)]])
        return run

    return re.sub(r"\S+", split, text)


def right_to_left_words(text: str) -> set[str]:
    return {tidy(word) for word in _RIGHT_TO_LEFT.findall(text)}
