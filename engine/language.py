"""Fixed texts in the two languages that the product speaks."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Self

Language = Literal["en", "zh"]

_HAN = re.compile(r"[\u4e00-\u9fff]")
_LATIN_WORD = re.compile(r"[A-Za-z]{2,}")
_QUOTED = re.compile(r"```.*?```|`[^`]*`|\"[^\"\n]*\"", re.DOTALL)


class Bilingual(str):
    """English that carries its Chinese along, for what must be a `str`: an error's message, or a check's."""

    zh: str

    def __new__(cls, en: str, zh: str = "") -> Self:
        text = super().__new__(cls, en)
        text.zh = zh or en
        return text


@dataclass(frozen=True)
class Phrase:
    """A `str.format` template in both languages, kept beside the code that says it."""

    en: str
    zh: str

    def __call__(self, language: Language, /, **values: object) -> str:
        return (self.zh if language == "zh" else self.en).format(**values)

    def both(self, /, **values: object) -> Bilingual:
        """A value may itself be `Bilingual`, or an error whose message is."""
        chinese = {k: in_language(v, "zh") if isinstance(v, str | Exception) else v for k, v in values.items()}
        return Bilingual(self("en", **values), self("zh", **chinese))


def in_language(text: str | Exception, language: Language) -> str:
    message = text.args[0] if isinstance(text, Exception) and text.args else text
    return message.zh if language == "zh" and isinstance(message, Bilingual) else str(text)


def reworded(text: str | Exception, change: Callable[[str], str]) -> Bilingual:
    """Any operation on a `str` drops its Chinese, so this does it to both."""
    return Bilingual(change(in_language(text, "en")), change(in_language(text, "zh")))


def clauses(*parts: str) -> Bilingual:
    return Bilingual("; ".join(parts), "；".join(in_language(part, "zh") for part in parts))


def language_of(text: str, default: Language) -> Language:
    """The language that a person wrote in. Pasted code, and a bare command, say nothing about it."""
    own_words = _QUOTED.sub(" ", text)
    han, words = len(_HAN.findall(own_words)), len(_LATIN_WORD.findall(own_words))
    if han and han * 2 >= words:
        return "zh"
    return "en" if words >= 3 else default
