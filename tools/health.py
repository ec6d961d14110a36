"""One line of `pulseagent doctor`, of `/pulse status`, or of a trial in `pulseagent init`."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from engine.language import Language, Phrase, in_language, reworded

NO_ANSWER = Phrase("no answer within {seconds:g} s", "{seconds:g} 秒内没有响应")


@dataclass(frozen=True)
class Check:
    """Our own words come from `Phrase.both`. A plain text, such as a server's error, is shown as it is."""

    name: str
    state: Literal["ok", "warning", "failed"]
    detail: str
    remedy: str = ""  # how to mend it

    @classmethod
    def failure(cls, name: str, error: Exception, remedy: str = "") -> Self:
        """A source's errors begin with its name, which the line already has."""
        return cls(name, "failed", reworded(error, lambda text: text.removeprefix(f"{name}: ")), remedy)

    def said_in(self, language: Language) -> Self:
        name, detail, remedy = (in_language(text, language) for text in (self.name, self.detail, self.remedy))
        return replace(self, name=name, detail=detail, remedy=remedy)
