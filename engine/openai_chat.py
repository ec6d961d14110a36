"""The chat completions API, as its many implementations really speak it."""

from dataclasses import dataclass, field, replace
from typing import Any

from engine.messages import Message, ToolCall
from engine.model import Request
from engine.openai_client import Json
from engine.openai_dialect import Dialect
from engine.openai_errors import refusal
from engine.openai_wire import NOTHING, Exchange, as_text, data_url, function_of, is_object

CALL_EXTRAS = "call_extras"  # in the state: each call's `extra_content`, by its position
LONGEST_BOUND = 1000

_FINISHES = {
    "stop": "stop tool_calls tool_call tool_use function_call end end_turn eos eos_token stop_sequence normal"
    " complete completed finished",
    "length": "length max_tokens max_output_tokens model_length model_context_window_exceeded",
    "content_filter": "content_filter content_filtered sensitive safety recitation prohibited_content refusal",
    "error": "error abort aborted cancelled timeout insufficient_system_resource network_error engine_overloaded"
    " malformed_function_call repetition",
}
_MEANING = {word: meaning for meaning, words in _FINISHES.items() for word in words.split()}


@dataclass
class ChatExchange(Exchange):
    path = "/chat/completions"

    _positions: dict[int, int] = field(default_factory=dict)  # the provider's index → the place in `calls`

    def body(self, model: str, request: Request, dialect: Dialect) -> Json:
        system = [{"role": "system", "content": request.system}] if request.system else []
        body = {
            "model": model,
            "messages": [*system, *(self._message(message, dialect) for message in request.messages)],
            "tools": [
                {
                    "type": "function",
                    "function": {"name": t.name, "description": t.description, "parameters": _loose(t.schema)},
                }
                for t in request.tools
            ],
            "stream": True,
            "stream_options": dialect.reports_usage and {"include_usage": True},
            "reasoning_effort": dialect.reasoning_effort,
        }
        return {name: value for name, value in body.items() if value}

    def _message(self, message: Message, dialect: Dialect) -> Json:
        sent: Json = {"role": message.role, "content": message.text or ("" if message.calls else NOTHING)}
        if message.role == "tool":
            sent["tool_call_id"] = message.call_id
        if message.images:
            images = [{"type": "image_url", "image_url": {"url": data_url(image)}} for image in message.images]
            sent["content"] = [{"type": "text", "text": sent["content"]}, *images]
        sent |= self.own_state(message)
        extras = sent.pop(CALL_EXTRAS, {})
        if message.calls:
            sent["tool_calls"] = [
                {"id": call.id, "type": "function", "function": function_of(call), **extras.get(str(position), {})}
                for position, call in enumerate(message.calls)
            ]
        if message.role == "assistant" and dialect.wants_reasoning:
            sent["reasoning_content"] = sent.get("reasoning_content") or NOTHING
        return sent

    def take(self, event: Json) -> None:
        if usage := event.get("usage"):
            self.prompt_tokens, self.completion_tokens = usage.get("prompt_tokens"), usage.get("completion_tokens")
        choice = (event.get("choices") or [None])[0] or {}
        if failure := choice.get("error") or (event.get("object") == "error" and event):
            raise refusal(failure)
        reason = (choice.get("finish_reason") or "").lower()
        if reason not in ("", "null") and self.finish in (None, "stop"):  # a second, bland one must not hide the first
            self.finish, self.finish_as_said = _MEANING.get(reason, "unknown"), reason
        delta = choice.get("delta") or {}
        content = delta.get("content") or delta.get("refusal") or ""
        self.text += content if isinstance(content, str) else "".join(map(_spoken, content))
        self._take_reasoning(delta)
        for part in filter(None, delta.get("tool_calls") or []):
            self._take_call(part)

    def _take_reasoning(self, delta: Json) -> None:
        if (thought := delta.get("reasoning_content")) is not None:
            self.state["reasoning_content"] = self.state.get("reasoning_content", "") + thought
        if extra := delta.get("extra_content"):
            self.state["extra_content"] = extra
        for detail in delta.get("reasoning_details") or []:
            _add_detail(self.state.setdefault("reasoning_details", []), detail)

    def _take_call(self, part: Json) -> None:
        function = part.get("function") or {}
        piece = ToolCall(part.get("id") or "", function.get("name") or "", as_text(function.get("arguments")))
        position = self._continued(piece, part.get("index"))
        if position is None:
            position = len(self.calls)
            self.calls.append(piece)
        else:
            call = self.calls[position]
            self.calls[position] = replace(
                call, name=call.name or piece.name, arguments=call.arguments + piece.arguments
            )
        if part.get("index") is not None:
            self._positions[part["index"]] = position
        if extra := part.get("extra_content"):
            self.state.setdefault(CALL_EXTRAS, {})[str(position)] = {"extra_content": extra}

    def _continued(self, piece: ToolCall, index: int | None) -> int | None:
        """The place of the call that this piece adds to, or None if it starts one."""
        with_its_id = [position for position, call in enumerate(self.calls) if call.id == piece.id]
        if not self.calls or (piece.id and not with_its_id):
            return None
        if index is None:
            position = with_its_id[-1] if piece.id else len(self.calls) - 1
        elif index in self._positions:
            position = self._positions[index]
        else:
            return None if piece.name else len(self.calls) - 1
        # With neither a new id nor a new index, only the content can show that another call has begun.
        call = self.calls[position]
        another_tool = call.name not in ("", piece.name)
        if piece.name and (another_tool or (piece.arguments.startswith("{") and is_object(call.arguments))):
            return None
        return position


def _loose(schema: Any) -> Any:
    """llama.cpp turns schemas into a grammar, and one long bound spoils all of it. The tool still enforces it."""
    if isinstance(schema, list):
        return [_loose(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: _loose(value)
        for key, value in schema.items()
        if not (key in ("maxLength", "maxItems") and isinstance(value, int) and value > LONGEST_BOUND)
    }


def _spoken(part: Json) -> str:
    return "" if part.get("type") in ("thinking", "reasoning") else part.get("text") or ""


def _add_detail(details: list[Json], piece: Json) -> None:
    """OpenRouter streams one block of reasoning in pieces, and its signature covers the whole."""
    words = {"reasoning.text": "text", "reasoning.summary": "summary"}.get(piece.get("type", ""))
    if words and details and all(details[-1].get(key) == piece.get(key) for key in ("type", "index")):
        whole = (details[-1].get(words) or "") + (piece.get(words) or "")
        details[-1] |= {key: value for key, value in piece.items() if value} | {words: whole}
    else:
        details.append(piece)
