"""An action with its values filled in: one object both says what will run and runs it."""

import re
from collections.abc import Mapping
from typing import Protocol

from engine.context import Context
from engine.redact import MASK, hide
from engine.result import Result, ToolError
from engine.secret_names import may_name_a_credential

MAX_OUTPUT_BYTES = 16_000
GATEWAY_GAVE_UP = (502, 504)  # the server behind it may have done the work


class Step(Protocol):
    @property
    def exactly(self) -> str: ...

    async def run(self, seconds: float, context: Context) -> Result: ...


class OutcomeUnknown(ToolError):
    """It began, and we did not see it end. To call that a failure would invite a second run."""

    def __init__(self, cause: str) -> None:
        advice = "It may or may not have taken effect: check before running it again."
        super().__init__(f"Outcome unknown: {cause.rstrip('.')}. {advice}", "ERR_OUTCOME_UNKNOWN")


def refuse(name: str, why: str) -> ToolError:
    return ToolError(f"Bad arguments. {name}: {why}.", "ERR_BAD_ARGUMENTS")


def refuse_dot_segments(values: Mapping[str, object]) -> None:
    for name, value in values.items():
        if {".", ".."} & set(re.split(r"[/\\]", str(value))):
            raise refuse(name, "a value cannot be . or .. in a path")


def masked(settings: Mapping[str, str]) -> dict[str, str]:
    """Headers or variables, fit to show."""
    return {name: MASK if may_name_a_credential(name) else value for name, value in settings.items()}


def hide_secrets(settings: Mapping[str, str]) -> None:
    """Keep the masked values out of results too, since programs and servers echo them."""
    for name, value in settings.items():
        if may_name_a_credential(name):
            hide(value.rpartition(" ")[2])  # without a scheme such as `Bearer`
