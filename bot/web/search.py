"""A search for incidents, read from an address."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from typing import Any, get_args

from bot.incidents.incident import Kind
from bot.store.incident_search import Search, State
from bot.web.wire import Refusal
from engine.language import Phrase

MAX_WORDS = 8
MAX_LENGTH = 500

TOO_LONG = Phrase("{name}: must be at most {most} characters", "{name}：最多 {most} 个字符")
TOO_MANY_WORDS = Phrase("q: must be at most {most} words", "q：最多 {most} 个词")
NOT_A_CHOICE = Phrase("{name}: must be one of {choices}", "{name}：必须是 {choices} 之一")
NOT_A_TIME = Phrase(
    "{name}: must be a date or an RFC 3339 time, such as 2026-03-04 or 2026-03-04T05:00:00Z",
    "{name}：必须是日期或 RFC 3339 时间，如 2026-03-04 或 2026-03-04T05:00:00Z",
)


def search_in(query: Mapping[str, str]) -> Search:
    """An empty value is as good as none, since a form sends every field."""
    given = {name: query.get(name, "").strip() for name in ("q", "service", "fault", "kind", "state", "since", "until")}
    for name, text in given.items():
        if len(text) > MAX_LENGTH:
            raise Refusal(400, TOO_LONG, name=name, most=MAX_LENGTH)
    if len(words := tuple(dict.fromkeys(given["q"].split()))) > MAX_WORDS:
        raise Refusal(400, TOO_MANY_WORDS, most=MAX_WORDS)
    return Search(
        words,
        service=given["service"] or None,
        fault=given["fault"] or None,
        kind=_choice("kind", given["kind"], get_args(Kind)),
        state=_choice("state", given["state"], get_args(State)),
        since=_time("since", given["since"], timedelta()),
        until=_time("until", given["until"], timedelta(days=1)),
    )


def _choice(name: str, text: str, choices: tuple[str, ...]) -> Any:
    if text and text not in choices:
        raise Refusal(400, NOT_A_CHOICE, name=name, choices=", ".join(choices))
    return text or None


def _time(name: str, text: str, after_a_date: timedelta) -> float | None:
    if not text:
        return None
    try:
        at = datetime.fromisoformat(text)
        is_a_date = len(text) <= len(date.max.isoformat())
        return at.replace(tzinfo=at.tzinfo or UTC).timestamp() + is_a_date * after_a_date.total_seconds()
    except ValueError:
        raise Refusal(400, NOT_A_TIME, name=name) from None
