"""What the engine needs of a language model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from engine.messages import Message
from engine.tool import Tool


@dataclass(frozen=True)
class Request:
    system: str
    messages: Sequence[Message]
    tools: Sequence[Tool] = ()


@dataclass(frozen=True)
class Reply:
    message: Message
    prompt_tokens: int  # as the provider counted them, or else an estimate
    completion_tokens: int
    cut_short: bool = False  # by the provider's cap on output


class ModelError(Exception):
    """The model gave no usable reply, retries included. The message is fit to show to a person."""


class ContextOverflow(ModelError):
    """The request is larger than the model's window, or is large and was refused for no reason that we know."""


class Model(Protocol):
    @property
    def name(self) -> str: ...

    async def prepare(self) -> None:
        """Do now whatever would slow the first request. Nothing is sent."""

    async def complete(self, request: Request, on_draft: Callable[[str], None] | None = None) -> Reply:
        """Stream one reply. `on_draft` gets all its text so far, and "" when a retry starts it again."""

    async def close(self) -> None: ...
