"""Errors that a person should read as one plain line."""

from collections.abc import Callable

from pydantic import ValidationError

from engine.text import clip, one_line

Path = tuple[int | str, ...]

_PLAINER = {"extra_forbidden": "there is no such key", "missing": "is missing"}


class SettingsError(Exception):
    """Names the setting that is wrong. The process exits with status 2."""


class Failure(Exception):
    """Says why a command could not do its job. The process exits with status 1."""


def first_fault(error: ValidationError, name_of: Callable[[Path], str] = lambda path: ".".join(map(str, path))) -> str:
    """Where the input is wrong and why. It never repeats the value, which may be a secret."""
    faults = error.errors()
    misspelt = (each for each in faults if each["type"] == "extra_forbidden")  # which explains most
    fault = next(misspelt, faults[0])
    why = _PLAINER.get(fault["type"]) or fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
    if fault["type"] == "string_type" and isinstance(fault["input"], bool):
        why = "YAML reads true and false as more than text: put it in quotes"
    where = name_of(fault["loc"]) if fault["loc"] else ""
    return clip(one_line(f"{where}: {why}" if where else why), 400)
