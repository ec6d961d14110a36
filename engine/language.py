"""Fixed texts in the two languages that the product speaks."""

import re
from dataclasses import dataclass
from typing import Literal

Language = Literal["en", "zh"]

_HAN = re.compile(r"[\u4e00-\u9fff]")
_LATIN_WORD = re.compile(r"[A-Za-z]{2,}")
_QUOTED = re.compile(r"```.*?```|`[^`]*`|\"[^\"\n]*\"", re.DOTALL)


@dataclass(frozen=True)
class Phrase:
    """A `str.format` template in both languages, kept beside the code that says it."""

    en: str
    zh: str

    def __call__(self, language: Language, /, **values: object) -> str:
        return (self.zh if language == "zh" else self.en).format(**values)


def language_of(text: str, default: Language) -> Language:
    """The language that a person wrote in. Pasted code, and a bare command, say nothing about it."""
    own_words = _QUOTED.sub(" ", text)
    han, words = len(_HAN.findall(own_words)), len(_LATIN_WORD.findall(own_words))
    if han and han * 2 >= words:
        return "zh"
    return "en" if words >= 3 else default
