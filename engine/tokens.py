"""Token counts estimated from bytes, since a tokenizer would be a download and would fit only one provider."""

import json
from collections.abc import Iterable

from engine.messages import Message
from engine.model import Request

PROSE_BYTES_PER_TOKEN = 4
DATA_BYTES_PER_TOKEN = 2  # logs, samples and ids
IMAGE_TOKENS = 1500
MESSAGE_TOKENS = 4  # the role and its delimiters


def message_tokens(messages: Iterable[Message]) -> int:
    return sum(
        MESSAGE_TOKENS
        + _bytes(message.text) // (DATA_BYTES_PER_TOKEN if message.role == "tool" else PROSE_BYTES_PER_TOKEN)
        + sum(_bytes(call.name + call.arguments) // DATA_BYTES_PER_TOKEN for call in message.calls)
        + len(message.images) * IMAGE_TOKENS
        for message in messages
    )


def preamble_tokens(request: Request) -> int:
    """What comes before the messages: the system prompt and the tools."""
    tools = "".join(tool.name + tool.description + json.dumps(tool.schema) for tool in request.tools)
    return _bytes(request.system + tools) // PROSE_BYTES_PER_TOKEN


def request_tokens(request: Request) -> int:
    return preamble_tokens(request) + message_tokens(request.messages)


def _bytes(text: str) -> int:
    return len(text.encode(errors="replace"))
