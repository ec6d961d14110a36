"""Times and durations, as the bot says them to people."""

from datetime import UTC, datetime

from engine.language import Language, Phrase

_UNITS = (
    (86_400, Phrase("{n} d", "{n} 天")),
    (3600, Phrase("{n} h", "{n} 小时")),
    (60, Phrase("{n} min", "{n} 分钟")),
    (1, Phrase("{n} s", "{n} 秒")),
)


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def time_of_day(seconds: float) -> str:
    return f"{moment(seconds):%H:%M:%S} UTC"


def date_and_time(seconds: float) -> str:
    return f"{moment(seconds):%Y-%m-%d %H:%M:%S} UTC"


def duration(seconds: float, language: Language) -> str:
    """In the largest unit that it holds at least two of."""
    size, unit = next(((size, unit) for size, unit in _UNITS if seconds >= 2 * size), _UNITS[-1])
    return unit(language, n=round(max(0, seconds) / size))
