"""What the two APIs have in common: a reply as it builds up, and the form in which history goes back."""

import json
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar

from engine.messages import Image, Message, ToolCall
from engine.model import Request
from engine.openai_client import Json
from engine.openai_dialect import Dialect

NOTHING = "(empty)"  # several providers refuse a message with no content


@dataclass
class Exchange(ABC):
    """One request, and its reply so far."""

    path: ClassVar[str]

    provider: str  # whose reasoning state may be sent
    text: str = ""
    calls: list[ToolCall] = field(default_factory=list)
    state: Json = field(default_factory=dict)
    finish: str | None = None  # stop, length, content_filter, error or unknown; None until the provider is done
    finish_as_said: str = ""
    prompt_tokens: int | None = None
    completion_tokens: int | None = None

    @abstractmethod
    def body(self, model: str, request: Request, dialect: Dialect) -> Json: ...

    @abstractmethod
    def take(self, event: Json) -> None: ...

    def own_state(self, message: Message) -> Json:
        return message.state.fields if message.state and message.state.provider == self.provider else {}


def function_of(call: ToolCall) -> Json:
    """A past call, mended: servers that parse history would refuse every request after a malformed one."""
    name = re.sub(r"[^A-Za-z0-9_-]", "_", call.name)[:64] or "unnamed"
    return {"name": name, "arguments": call.arguments if is_object(call.arguments) else "{}"}


def is_object(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False


def as_text(arguments: Any) -> str:
    """Some servers send arguments as an object, or as null."""
    return arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False) if arguments else ""


def data_url(image: Image) -> str:
    return f"data:{image.media_type};base64,{image.base64}"
