"""Text with `{name}` placeholders. Other braces, as in `{.items}`, are text, and `{{name}}` stands for `{name}`."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

_NAME = r"[A-Za-z_]\w*(?:\.\w+)?"
_PLACEHOLDER = re.compile(rf"\{{(\{{{_NAME}\}})\}}|\{{({_NAME})\}}")


def placeholders(template: object) -> Iterator[str]:
    """The names used in a text, or anywhere in lists and mappings of texts."""
    if isinstance(template, str):
        yield from (found[2] for found in _PLACEHOLDER.finditer(template) if found[2])
    elif isinstance(template, list | dict):
        for part in template.values() if isinstance(template, dict) else template:
            yield from placeholders(part)


def before_placeholder(template: str) -> str | None:
    """The text up to the first placeholder, if there is one."""
    return next((template[: found.start()] for found in _PLACEHOLDER.finditer(template) if found[2]), None)


def fill(template: str, values: Mapping[str, object], escape: Callable[[str], str] = str) -> str:
    """In one pass, so that braces in a value are never taken for a placeholder."""
    return _PLACEHOLDER.sub(lambda found: found[1] or escape(str(values[found[2]])), template)


def fill_json(template: Any, values: Mapping[str, object]) -> Any:
    """The same structure with its texts filled. A placeholder that stands alone keeps its value's type."""
    match template:
        case dict():
            return {key: fill_json(part, values) for key, part in template.items()}
        case list():
            return [fill_json(part, values) for part in template]
        case str():
            alone = _PLACEHOLDER.fullmatch(template)
            return values[alone[2]] if alone and alone[2] else fill(template, values)
    return template
