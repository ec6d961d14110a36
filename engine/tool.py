"""A tool is a typed async function with a docstring. Its schema is derived from those."""

import inspect
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, get_type_hints, overload

from pydantic import BaseModel, ConfigDict, ValidationError, create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import CoreSchema, core_schema, to_jsonable_python

from engine.context import Context, Plan
from engine.result import Result, ToolError

Arguments = dict[str, Any]
ToolFunction = Callable[..., Awaitable[Result | str]]

_VALID_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")  # what every provider accepts


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    schema: dict[str, Any]
    validate: Callable[[Arguments], Arguments]  # raises ToolError
    run: Callable[[Arguments, Context], Awaitable[Result | str]]
    # A tool with a plan changes things. Calling it only proposes; `run` waits for approval.
    plan: Callable[[Arguments, Context], Awaitable[Plan]] | None = None
    timeout: float | None = None  # in place of the executor's
    offered: Callable[[Context], bool] = lambda context: True

    def __post_init__(self) -> None:
        if not _VALID_NAME.fullmatch(self.name):
            raise ValueError(f"{self.name!r} cannot name a tool: use up to 64 letters, digits, _ and -")

    @property
    def changes(self) -> bool:
        return self.plan is not None


@overload
def tool(function: ToolFunction, /) -> Tool: ...
@overload
def tool(*, changes: bool = False, approvers: tuple[str, ...] = ()) -> Callable[[ToolFunction], Tool]: ...
def tool(
    function: ToolFunction | None = None, /, *, changes: bool = False, approvers: tuple[str, ...] = ()
) -> Tool | Callable[[ToolFunction], Tool]:
    """Make a tool of an async function. A parameter annotated `Context` is filled in, not shown to the model.

    With `changes=True` the function runs only after one of `approvers` has said yes.
    """
    if changes and not approvers:
        raise ValueError("a tool that changes things needs approvers: Slack users or groups, web or terminal")
    if function is None:
        return lambda function: from_function(function, plan=_plan_of(function, approvers) if changes else None)
    return from_function(function)


def from_function(
    function: ToolFunction,
    *,
    plan: Callable[[Arguments, Context], Awaitable[Plan]] | None = None,
    retype: dict[str, tuple[Any, Any] | None] | None = None,
) -> Tool:
    """`retype` gives a parameter another (type, default) in the schema, or with None leaves it out."""
    description = inspect.getdoc(function)
    if not inspect.iscoroutinefunction(function) or not description:
        raise TypeError(f"{function.__name__} cannot be a tool: it must be an async function with a docstring")
    hints = get_type_hints(function, include_extras=True)
    fields: dict[str, Any] = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if name not in hints:
            raise TypeError(f"{function.__name__} cannot be a tool: its parameter {name} has no type")
        fields[name] = (hints[name], ... if parameter.default is parameter.empty else parameter.default)
    context_names = [name for name in fields if hints[name] is Context]
    fields |= dict.fromkeys(context_names) | (retype or {})
    shown = {name: field for name, field in fields.items() if field is not None}
    model = create_model(function.__name__, __config__=ConfigDict(extra="forbid"), **shown)

    async def run(arguments: Arguments, context: Context) -> Result | str:
        result: Result | str = await function(**arguments, **dict.fromkeys(context_names, context))
        return result

    return Tool(function.__name__, description, schema_of(model), validator_of(model), run, plan)


def schema_of(model: type[BaseModel]) -> dict[str, Any]:
    schema = model.model_json_schema(schema_generator=_LeanSchema)
    return {key: value for key, value in schema.items() if key not in ("title", "additionalProperties")}


def validator_of(model: type[BaseModel]) -> Callable[[Arguments], Arguments]:
    def validate(arguments: Arguments) -> Arguments:
        # Models write null for an argument that they mean to leave out.
        given = {name: value for name, value in arguments.items() if value is not None}
        try:
            return dict(model.model_validate(given))
        except ValidationError as error:
            faults = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:10])
            takes = ", ".join(model.model_fields) or "no arguments"
            raise ToolError(f"Bad arguments. {faults}. This tool takes {takes}.", "ERR_BAD_ARGUMENTS") from None

    return validate


def _plan_of(function: ToolFunction, approvers: tuple[str, ...]) -> Callable[[Arguments, Context], Awaitable[Plan]]:
    async def plan(arguments: Arguments, context: Context) -> Plan:
        shown = ", ".join(f"{name}={value!r}" for name, value in to_jsonable_python(arguments).items())
        title = (inspect.getdoc(function) or "").partition("\n")[0]
        return Plan(title, f"{function.__name__}({shown})", approvers=approvers)

    return plan


class _LeanSchema(GenerateJsonSchema):
    """Schemas go out with every request, so they leave out what tells the model nothing."""

    def field_title_should_be_set(self, schema: CoreSchema | Any) -> bool:
        return False

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return {key: value for key, value in super().default_schema(schema).items() if value is not None}
