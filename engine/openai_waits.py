"""How long a provider asks us to wait, wherever it says so."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

_UNITS = {"ms": 0.001, "milli": 0.001, "s": 1, "秒": 1, "m": 60, "分": 60, "h": 3600}
_PART = re.compile(r"(\d{1,9}(?:\.\d+)?) ?(ms|milli|s|秒|m|分|h)(?:ec(?:ond)?|seconds?|in(?:ute)?|our)?s?(?![a-z]) ?")
# "Please try again in 1m3.5s", "retry after 20 seconds", and Gemini's `"retryDelay": "23s"`
_IN_WORDS = re.compile(rf"(?:again|retry|wait|resets?|请)[^\d.]{{0,20}}((?:{_PART.pattern})+)")
_IN_A_FIELD = re.compile(r"retry.?(?:after|delay)(?:.?seconds)?(.?ms)?[\\\": ]+(\d{1,9}(?:\.\d+)?)[\\\",}]")


def wait_asked(headers: Mapping[str, str], said: str) -> float:
    """In seconds, or 0 if it does not say. `said` is the error's body, as JSON in lower case."""
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError, TypeError):
        return (parsedate_to_datetime(headers["retry-after"]) - datetime.now(UTC)).total_seconds()
    waits = [float(number) / (1000 if in_ms else 1) for in_ms, number in _IN_A_FIELD.findall(said)]
    for found in _IN_WORDS.finditer(said):
        waits.append(sum(float(number) * _UNITS[unit] for number, unit in _PART.findall(found[1])))
    return max(waits, default=0)
