"""Sentences in both languages, so that pure functions need not know who will read them; and figures for them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from engine.language import Bilingual, Language, Phrase
from engine.redact import redact
from engine.text import one_line, shorten
from tools.prometheus.digest import number

MAX_QUOTED = 180
MAX_NAMED = 4


@dataclass(frozen=True)
class Words:
    en: str
    zh: str

    def __call__(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en

    def __bool__(self) -> bool:
        return bool(self.en)

    def both(self) -> Bilingual:
        return Bilingual(self.en, self.zh)


NOTHING = Words("", "")


def say(phrase: Phrase, /, **values: object) -> Words:
    """A value may itself be `Words`."""

    def fill(language: Language) -> str:
        return phrase(language, **{k: v(language) if isinstance(v, Words) else v for k, v in values.items()})

    return Words(fill("en"), fill("zh"))


def sentences(*parts: Words) -> Words:
    return Words(" ".join(part.en for part in parts if part), "".join(part.zh for part in parts))


def listing(names: Iterable[str]) -> Words:
    """`a, b and c`; of a long list, the first few and how many more."""
    *most, last = everyone = list(names) or [""]
    if (more := len(everyone) - MAX_NAMED) > 0:
        shown = everyone[:MAX_NAMED]
        return Words(f"{', '.join(shown)} and {more} more", f"{'、'.join(shown)} 及另外 {more} 个")
    return Words(f"{', '.join(most)} and {last}", f"{'、'.join(most)} 和 {last}") if most else Words(last, last)


def amount(value: float, unit: str) -> str:
    match unit:
        case "ratio" | "fullness":
            return f"{number(round(value * 100, 2))}%"
        case "seconds":
            return f"{number(value)} s" if value >= 1 else f"{number(round(value * 1000, 2))} ms"
        case "bytes":
            return f"{number(value / 1e9)} GB" if value >= 1e9 else f"{number(round(value / 1e6, 2))} MB"
        case "per second":
            return f"{number(round(value, 3))}/s"
    return f"{number(round(value, 3))} {unit}".rstrip()


def duration(seconds: float) -> Words:
    """In the largest unit of which there are at least two."""
    for size, en, zh in ((86_400, "days", "天"), (3600, "h", "小时"), (60, "min", "分钟")):
        if seconds >= 2 * size:
            return Words(f"{round(seconds / size)} {en}", f"{round(seconds / size)} {zh}")
    return Words(f"{max(1, round(seconds))} s", f"{max(1, round(seconds))} 秒")


def clock(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%H:%M:%S UTC")


def since(seconds: float | None) -> Words:
    """To follow a clause. Nothing, where the beginning was not seen."""
    return NOTHING if seconds is None else Words(f" since {clock(seconds)}", f"（自 {clock(seconds)} 起）")


def quotable(text: str, length: int = MAX_QUOTED) -> str:
    """To stand between double quotes. An error's point is at its end, so a long one loses its middle."""
    return shorten(one_line(redact(text[:4000])).replace('"', "'").replace("`", "'"), length, head_share=1 / 3)
