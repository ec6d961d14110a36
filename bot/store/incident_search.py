"""Which incidents a search means, as SQL that SQLite and PostgreSQL read alike."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Column, ColumnElement, Text, and_, exists, func, or_, type_coerce

from bot.incidents.incident import Incident, Kind
from bot.store.proposals import IS_WAITING
from bot.store.sessions import posted_in
from bot.store.tables import alerts, incidents, proposals

State = Literal["open", "over", "firing", "resolved", "asked", "waiting"]

SEARCH_COLUMNS = ("blamed", "fault", "words")

_NUMBER = re.compile(r"#?([0-9]{1,17})")
_WITHIN_A_VALUE = r'(?i)": "(?:[^"\\]|\\[^u]|\\u....)*'

IS_OPEN = incidents.c.resolved_at.is_(None)
IS_ASKED = incidents.c.kind == "asked"
WAITS_FOR_APPROVAL = exists().where(proposals.c.session_id == incidents.c.session_id, IS_WAITING)
_STATES: dict[State, ColumnElement[bool]] = {
    "open": IS_OPEN,
    "over": ~IS_OPEN,
    "firing": IS_OPEN & ~IS_ASKED,
    "resolved": ~IS_OPEN & ~IS_ASKED,
    "asked": IS_ASKED,
    "waiting": WAITS_FOR_APPROVAL,
}


@dataclass(frozen=True)
class Search:
    """Every part that is set must hold."""

    words: tuple[str, ...] = ()
    service: str | None = None  # that alerted, was asked about, or is blamed
    fault: str | None = None  # a kind, or its family: `database.connections` or `database`
    kind: Kind | None = None
    state: State | None = None
    since: float | None = None  # these two bound its start
    until: float | None = None
    opened_since: float | None = None
    channels: tuple[str, ...] | None = None  # in Slack, where its thread has been posted

    def conditions(self) -> Iterator[ColumnElement[bool]]:
        yield incidents.c.joined.is_(None)
        yield from map(_has_word, self.words)
        if name := self.service:
            alerted = _has_alert((alerts.c.service == name) | (alerts.c.node == name))
            yield alerted | (incidents.c.blamed == name) | (IS_ASKED & (incidents.c.title == name))
        if self.fault:
            yield (incidents.c.fault == self.fault) | incidents.c.fault.startswith(f"{self.fault}.", autoescape=True)
        if self.kind:
            yield incidents.c.kind == self.kind
        if self.state:
            yield _STATES[self.state]
        if self.since is not None:
            yield incidents.c.started_at >= self.since
        if self.until is not None:
            yield incidents.c.started_at < self.until
        if self.opened_since is not None:
            yield incidents.c.opened_at >= self.opened_since
        if self.channels is not None:
            yield incidents.c.session_id.in_(posted_in(self.channels))


def search_columns(incident: Incident) -> dict[str, str | None]:
    """What a search needs of it, kept beside the JSON, which the two databases take apart differently."""
    report = incident.trusted_report
    found = (report.summary, report.cause, report.service, report.kind) if report else ()
    words = (incident.title, incident.owner, incident.correction, *found)
    return {
        "blamed": report.service if report else None,
        "fault": report.kind if report else None,
        "words": "\n".join(filter(None, words)).lower(),
    }


def _has_word(word: str) -> ColumnElement[bool]:
    places = [
        incidents.c.words.contains(word.lower(), autoescape=True),
        _has_alert(_in_values(alerts.c.labels, word) | _in_values(alerts.c.annotations, word)),
    ]
    if number := _NUMBER.fullmatch(word):
        places.append(incidents.c.id == int(number[1]))
    return or_(*places)


def _has_alert(wanted: ColumnElement[bool]) -> ColumnElement[bool]:
    return exists().where(alerts.c.incident_id == incidents.c.id, wanted)


def _in_values(column: Column[Any], word: str) -> ColumnElement[bool]:
    """LIKE is quick, but alone it would also find `db` in a label's name, or in the escape of a Chinese character."""
    text, stored = type_coerce(column, Text), json.dumps(word)[1:-1]
    roughly = func.lower(text).contains(stored.lower(), autoescape=True)
    return and_(roughly, text.regexp_match(_WITHIN_A_VALUE + re.escape(stored)))
