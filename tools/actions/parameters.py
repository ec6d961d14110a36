"""What the caller of an action may choose, and within which bounds."""

import unicodedata
from collections.abc import Mapping
from datetime import timedelta
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictInt,
    TypeAdapter,
    ValidationError,
    create_model,
    model_validator,
)
from pydantic_core import SchemaError

from engine.redact import redact
from tools.source import Config, Strings
from tools.window import parse_duration

MAX_TEXT_LENGTH = 1000
PATTERN_TEXT_LENGTH = 256

_UNSEEN = {"Cc", "Cf", "Cs", "Zl", "Zp"}  # line breaks, controls, and marks that hide or reorder text


def _showable(text: str) -> str:
    """A person approves what they see, so all of a value must be fit to show."""
    if any(unicodedata.category(character) in _UNSEEN for character in text):
        raise ValueError("must not hold a line break or an invisible character")
    if redact(text) != text:
        raise ValueError("looks like a secret, which could not be shown for approval")
    return text


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a whole number")
    return value


def _duration(value: object) -> timedelta:
    length = value if isinstance(value, timedelta) else parse_duration(str(value))
    if length < timedelta(seconds=1):
        raise ValueError("must be at least 1s")
    return length


def text(max_length: int, pattern: str | None = None) -> Any:
    """The type of a bounded, showable text."""
    return Annotated[str, Field(min_length=1, max_length=max_length, pattern=pattern), AfterValidator(_showable)]


Duration = Annotated[timedelta, BeforeValidator(_duration)]


class Parameter(Config):
    """Give one of: `choices`; `minimum` and `maximum`; `pattern`; `max_length`."""

    description: str | None = None
    """What it means, for the model."""
    choices: Annotated[Strings, Field(min_length=1)] | None = None
    """The only values allowed."""
    minimum: int | None = None
    """The least allowed, for a whole number."""
    maximum: int | None = None
    """The most allowed, for a whole number."""
    pattern: str | None = None
    """A regular expression that the whole value must match."""
    max_length: int | None = Field(default=None, ge=1, le=MAX_TEXT_LENGTH)
    """The longest text allowed. With a `pattern` it defaults to 256; alone, it allows free text."""
    default: StrictInt | str | None = None
    """The value when none is given. Without a default, the parameter is required."""

    @property
    def annotation(self) -> Any:
        if self.choices:
            choices: Any = tuple(self.choices)
            return Annotated[Literal[choices], BeforeValidator(str)]  # a model writes 3 for the choice "3"
        if self.minimum is not None:
            return Annotated[int, Field(ge=self.minimum, le=self.maximum), BeforeValidator(_not_boolean)]
        return text(self.max_length or PATTERN_TEXT_LENGTH, self.pattern and f"^(?:{self.pattern})$")

    @model_validator(mode="after")
    def _is_bounded(self) -> Self:
        bounds = [bound for bound in (self.minimum, self.maximum) if bound is not None]
        if sum(map(bool, (self.choices, bounds, self.pattern or self.max_length))) != 1:
            raise ValueError("give one of: choices; minimum and maximum; pattern; max_length")
        if len(bounds) == 1 or bounds != sorted(bounds):
            raise ValueError("a number needs both a minimum and a maximum, with the minimum the lower")
        try:
            adapter = TypeAdapter(self.annotation, config=ConfigDict(coerce_numbers_to_str=True))
            if self.default is not None:
                adapter.validate_python(self.default)
        except SchemaError as error:
            raise ValueError(f"the pattern cannot be used: {str(error).rpartition('error: ')[2]}") from None
        except ValidationError as error:
            raise ValueError(f"the default is not allowed: {error.errors()[0]['msg']}") from None
        return self


def fields_of(parameters: Mapping[str, Parameter]) -> dict[str, Any]:
    return {
        name: (each.annotation, Field(... if each.default is None else each.default, description=each.description))
        for name, each in parameters.items()
    }


def arguments_model(fields: Mapping[str, Any]) -> type[BaseModel]:
    config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, validate_default=True, protected_namespaces=())
    return create_model("Arguments", __config__=config, **fields)
