"""Gives a call's arguments the types that its tool's schema asks for, where the model's meaning is plain.

A model that sends a list as a string does so again when it is refused, and XML has nothing but strings.
"""

import ast
import json
from typing import Any

Schema = dict[str, Any]

_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string", list: "array", dict: "object"}
_ABSENT = ("", "null", "None")


def fitted(arguments: str, schema: Schema) -> str:
    """Whatever it cannot mend is left as it was written, for the tool to refuse."""
    try:
        given = json.loads(arguments)
        mended = _fit(given, schema, schema)
        match mended:
            case {"arguments": inner, **rest} if not rest and "arguments" not in schema.get("properties", {}):
                mended = _fit(inner, schema, schema)
        return arguments if mended == given else json.dumps(mended, ensure_ascii=False)
    except (ValueError, TypeError, AttributeError, RecursionError):  # a tool server's schema can be anything
        return arguments


def _fit(value: Any, schema: Schema, root: Schema) -> Any:
    choices = _choices(schema, root)
    if choices and _type_of(value) not in choices:
        value = next((each for each in _readings(value) if _type_of(each) in choices), value)
    schema = choices.get(_type_of(value), {})
    if isinstance(value, list):
        return [_fit(item, schema.get("items", {}), root) for item in value]
    if isinstance(value, dict):
        known = schema.get("properties", {})
        return {
            name: _fit(item, known.get(name, {}), root)
            for name, item in value.items()
            if item not in _ABSENT or name in schema.get("required", ()) or _takes_text(known.get(name, {}), root)
        }
    return value


def _choices(schema: Schema | bool, root: Schema) -> dict[str, Schema]:
    """The schema for each type that is allowed. Empty if it does not say."""
    if not isinstance(schema, dict):
        return {}
    if reference := schema.get("$ref"):
        return _choices(root.get("$defs", {}).get(reference.rpartition("/")[2], {}), root)
    if options := [_choices(each, root) for each in schema.get("anyOf") or schema.get("oneOf") or ()]:
        return {kind: each for option in options for kind, each in option.items()} if all(options) else {}
    kinds = schema.get("type", [])
    choices = dict.fromkeys([kinds] if isinstance(kinds, str) else kinds, schema)
    return choices | ({"integer": schema} if "number" in choices else {})


def _takes_text(schema: Schema, root: Schema) -> bool:
    return "string" in (_choices(schema, root) or ["string"])


def _type_of(value: object) -> str:
    return _TYPES.get(type(value), "null" if value is None else "")


def _readings(value: Any) -> list[Any]:
    match value:
        case None | bool():
            return []
        case int() | float():
            return [str(value)]
        case str():
            decoded = _decoded(value)
            is_broken_list = decoded is value and value.lstrip().startswith(("[{", '["'))
            return [] if is_broken_list else [decoded, [decoded if isinstance(decoded, dict) else value]]
    return [[value]]


def _decoded(text: str) -> Any:
    for read in (json.loads, ast.literal_eval):
        try:
            return read(text.strip())
        except (ValueError, TypeError, SyntaxError, MemoryError):
            continue
    return text
