"""Reaches every text in a recording, whatever type holds it, so that a new field cannot be overlooked."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

from pydantic import BaseModel

T = TypeVar("T")
Change = Callable[[str, str, str], str]  # of a text, its field's name, and the label whose value it is, if any

_LABELLED = ("labels", "annotations", "namespace_labels", "arguments")
_NUMBERS_ONLY = ("points", "symptom", "symptom_history", "per_second")  # most of the size


def rewritten(value: T, change: Change) -> T:
    """A copy, in which mappings' keys are changed too."""
    copy: T = _rewritten(value, change, "", "")
    return copy


def texts_in(value: object) -> list[tuple[str, str, str]]:
    found: dict[tuple[str, str, str], None] = {}

    def note(text: str, field: str, label: str) -> str:
        found[text, field, label] = None
        return text

    rewritten(value, note)
    return list(found)


def _rewritten(value: Any, change: Change, field: str, label: str) -> Any:
    def within(part: Any, name: str) -> Any:
        # A selector, a taint and a toleration keep a label's name and its value apart.
        key = getattr(value, "key", "") if name in ("value", "values") else ""
        return part if name in _NUMBERS_ONLY else _rewritten(part, change, name, key)

    if isinstance(value, str):
        return change(value, field, label)
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, dict):
        return {
            change(key, f"{field} key", ""): _rewritten(part, change, field, key if field in _LABELLED else "")
            for key, part in value.items()
        }
    if isinstance(value, tuple) and (names := getattr(value, "_fields", None)):
        return type(value)(*map(within, value, names))
    if isinstance(value, list | tuple | set):
        return type(value)(_rewritten(part, change, field, label) for part in value)
    if isinstance(value, BaseModel):
        return value.model_copy(update={name: within(part, name) for name, part in value})
    if is_dataclass(value) and not isinstance(value, type):
        return type(value)(**{each.name: within(getattr(value, each.name), each.name) for each in fields(value)})
    return value
