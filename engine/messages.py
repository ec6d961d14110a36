"""A conversation, in a form that belongs to no provider and survives being stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str  # as the model wrote them, which may not be JSON


@dataclass(frozen=True)
class Image:
    media_type: str
    base64: str


@dataclass(frozen=True)
class ProviderState:
    """Reasoning that a provider wants back unchanged, and that any other provider may refuse."""

    provider: str
    fields: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Message:
    role: Literal["user", "assistant", "tool"]
    text: str = ""
    images: tuple[Image, ...] = ()  # user
    calls: tuple[ToolCall, ...] = ()  # assistant
    state: ProviderState | None = None  # assistant
    call_id: str | None = None  # tool
    evidence_id: str | None = None  # tool


def open_calls(history: Sequence[Message]) -> list[ToolCall]:
    """The newest calls that have no result yet. Providers refuse a history that leaves any."""
    answered = set()
    for message in reversed(history):
        if message.role != "tool":
            return [call for call in message.calls if call.id not in answered]
        answered.add(message.call_id)
    return []
