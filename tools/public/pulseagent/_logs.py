"""What a plugin's log source is asked, and what it gives back."""

import inspect
import re
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from datetime import datetime
from typing import Any, Concatenate, ParamSpec

P = ParamSpec("P")

_TYPE_NAME = re.compile(r"[a-z][a-z0-9_-]*")


@dataclass(frozen=True)
class LogQuery:
    start: datetime
    end: datetime
    service: str | None = None
    """If set, the lines of other services may be left out."""


@dataclass(frozen=True)
class LogLine:
    time: datetime
    """With its zone."""
    service: str
    text: str
    _: KW_ONLY
    level: str | None = None
    """Such as `info`, `WARN` or `error`. By default, the text tells."""


Read = Callable[Concatenate[LogQuery, P], Iterable[LogLine]]


@dataclass(frozen=True)
class DeclaredLogSource:
    name: str
    function: Callable[..., Iterable[LogLine]]

    def __call__(self, /, *arguments: Any, **settings: Any) -> Iterable[LogLine]:
        return self.function(*arguments, **settings)


def log_source(name: str, /) -> Callable[[Read[P]], Read[P]]:
    """Makes `name` a `type:` under `sources:`. The function's parameters after the query are that entry's keys."""
    if not isinstance(name, str) or not _TYPE_NAME.fullmatch(name):
        raise TypeError('a log source needs the name of its type, in lower case, as in @log_source("acme")')

    def declare(function: Read[P]) -> Read[P]:
        if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
            raise TypeError(f"{function.__name__} cannot be a log source: it must not be async")
        return DeclaredLogSource(name, function)

    return declare
