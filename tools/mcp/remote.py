"""A tool as its server describes it."""

from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

import mcp.types
from jsonschema import Draft202012Validator, SchemaError
from jsonschema.validators import validator_for
from referencing import Registry
from referencing.exceptions import Unresolvable

from engine.result import ToolError
from engine.text import clip
from engine.tool import Arguments


@dataclass(frozen=True)
class RemoteTool:
    name: str
    description: str
    schema: dict[str, Any]
    read_only: bool

    @classmethod
    def of(cls, tool: mcp.types.Tool) -> Self:
        read_only = bool(tool.annotations and tool.annotations.read_only_hint)
        return cls(tool.name, (tool.description or tool.title or tool.name).strip(), tool.input_schema, read_only)

    def validate(self, arguments: Arguments) -> Arguments:
        # Models write null for an argument that they mean to leave out.
        required = self.schema.get("required") or ()
        given = {name: value for name, value in arguments.items() if value is not None or name in required}
        if faults := self._faults(given):
            takes = ", ".join(self.schema.get("properties") or ()) or "no arguments"
            raise ToolError(f"Bad arguments. {'; '.join(faults)}. {self.name} takes {takes}.", "ERR_BAD_ARGUMENTS")
        return given

    def _faults(self, arguments: Arguments) -> list[str]:
        dialect = validator_for(self.schema, default=Draft202012Validator)
        try:
            dialect.check_schema(self.schema)
            # With an empty registry, a `$ref` to a URL is never fetched.
            errors = list(islice(dialect(self.schema, registry=Registry()).iter_errors(arguments), 10))
        except (SchemaError, Unresolvable):
            return []  # the server will have to judge
        return [clip(f"{'.'.join(map(str, error.path))}: {error.message}".removeprefix(": "), 200) for error in errors]
