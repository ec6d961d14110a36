"""Local models print things that their server should have taken out of the text: thoughts, and tool calls."""

import json
import re
from collections.abc import Container
from itertools import islice

from engine.messages import ToolCall

LOOKAHEAD = 60  # a printed call has named its tool by then
MAX_OPENINGS = 20  # each one means reading the rest of the text again

_THOUGHT = re.compile(r"\A\s*<think>.*?(?:</think>\s*|\Z)", re.DOTALL)
_OPENING = re.compile(r"<tool_call|\[TOOL_CALLS|<\|python_tag|^(?:```(?:json)?\s*)?(?:\[\s*)?\{", re.MULTILINE)
_WRAPPING = re.compile(r"(?:[\s;]|</?tool_call>|\[TOOL_CALLS]|<\|python_tag\|>|```(?:json)?)*")
_UNDECIDED = re.compile(r"(?:<[\w|]{0,10}|\[\w{0,10}|^`{1,3}\w{0,4})\s*\Z", re.MULTILINE)


def fit_to_show(draft: str) -> str:
    """The draft, up to whatever may yet turn out to be a call."""
    draft = _THOUGHT.sub("", draft)
    for opening in islice(_OPENING.finditer(draft), MAX_OPENINGS):
        ahead = draft[opening.start() : opening.start() + LOOKAHEAD]
        if len(ahead) < LOOKAHEAD or '"name"' in ahead:
            return draft[: opening.start()].rstrip()
    undecided = _UNDECIDED.search(draft, max(0, len(draft) - LOOKAHEAD))
    return draft[: undecided and undecided.start()].rstrip()


def separate(text: str, tools: Container[str]) -> tuple[str, list[ToolCall]]:
    """The words, and the calls of these tools with which the text ends."""
    text = _THOUGHT.sub("", text)
    for opening in islice(_OPENING.finditer(text), MAX_OPENINGS):
        calls = _calls(text, opening.start())
        if calls and all(call.name in tools for call in calls):
            return text[: opening.start()].strip(), calls
    return text.strip(), []


def _calls(text: str, position: int) -> list[ToolCall]:
    calls = []
    while (wrapping := _WRAPPING.match(text, position)) and wrapping.end() < len(text):
        try:
            value, position = json.JSONDecoder().raw_decode(text, wrapping.end())
        except (ValueError, RecursionError):
            return []
        for printed in value if isinstance(value, list) else [value]:
            match printed.get("function", printed) if isinstance(printed, dict) else None:
                case {"name": str(name), "arguments": given} | {"name": str(name), "parameters": given}:
                    arguments = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
                    calls.append(ToolCall("", name, arguments))
                case _:
                    return []
    return calls
