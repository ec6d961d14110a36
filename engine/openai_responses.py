"""The Responses API, where OpenAI's models keep their reasoning from one tool call to the next.

Nothing is stored at the provider. Each reply's items, with its reasoning sealed, go back with the next request.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.messages import Message, ToolCall
from engine.model import Request
from engine.openai_client import Json
from engine.openai_dialect import Dialect
from engine.openai_errors import refusal
from engine.openai_wire import NOTHING, Exchange, as_text, data_url, function_of
from engine.redact import redact


@dataclass
class ResponsesExchange(Exchange):
    path = "/responses"

    def body(self, model: str, request: Request, dialect: Dialect) -> Json:
        optional = {
            "instructions": request.system,
            # Strict schemas cannot have optional parameters.
            "tools": [
                {
                    "type": "function",
                    "name": t.name,
                    "description": t.description,
                    "parameters": t.schema,
                    "strict": False,
                }
                for t in request.tools
            ],
            "reasoning": dialect.reasoning_effort and {"effort": dialect.reasoning_effort},
        }
        items = [item for message in request.messages for item in self._items(message)]
        body = {"model": model, "input": items, "stream": True, "store": False}
        return body | {name: value for name, value in optional.items() if value}

    def _items(self, message: Message) -> Iterator[Json]:
        calls = [{"type": "function_call", "call_id": call.id, **function_of(call)} for call in message.calls]
        original = self.own_state(message).get("items", [])
        if message.role == "tool":
            yield {"type": "function_call_output", "call_id": message.call_id, "output": message.text or NOTHING}
        elif message.images:
            images = [{"type": "input_image", "image_url": data_url(i), "detail": "auto"} for i in message.images]
            yield {"role": "user", "content": [{"type": "input_text", "text": message.text or NOTHING}, *images]}
        elif _can_replay(original, len(calls)):
            yield from (item | calls.pop(0) if item["type"] == "function_call" else item for item in original)
        else:
            if message.text or not calls:
                yield {"role": message.role, "content": message.text or NOTHING}
            yield from calls

    def take(self, event: Json) -> None:
        response = event.get("response") or {}
        match event.get("type"):
            case "response.output_text.delta" | "response.refusal.delta":
                self.text += event.get("delta") or ""
            case "response.output_item.added" if self.text and event["item"]["type"] == "message":
                self.text += "\n\n"
            case "response.output_item.done":  # the sealed reasoning in an `added` item may be unfinished
                self._take_item(event["item"])
            case "response.completed":
                self.finish = "stop"
            case "response.incomplete":
                reason = (response.get("incomplete_details") or {}).get("reason")
                known = {"content_filter": "content_filter", "max_output_tokens": "length", None: "length"}
                self.finish, self.finish_as_said = known.get(reason, "unknown"), reason or ""
            case "response.failed" | "error":
                raise refusal(response.get("error") or event)
        if usage := response.get("usage"):
            self.prompt_tokens, self.completion_tokens = usage.get("input_tokens"), usage.get("output_tokens")

    def _take_item(self, item: Json) -> None:
        match item["type"]:
            case "reasoning":
                kept = _only(item, "type", "id", "encrypted_content") | {"summary": item.get("summary") or []}
            case "function_call":
                self.calls.append(ToolCall(item.get("call_id") or "", item["name"], as_text(item.get("arguments"))))
                kept = _only(item, "type", "id")
            case "message":
                text = "".join(part.get("text") or part.get("refusal") or "" for part in item.get("content") or [])
                self.text = self.text or text
                content = [{"type": "output_text", "text": redact(text), "annotations": []}]
                kept = _only(item, "type", "id", "phase") | {
                    "role": "assistant",
                    "status": "completed",
                    "content": content,
                }
            case _:
                return
        self.state.setdefault("items", []).append(kept)


def _can_replay(items: list[Json], calls: int) -> bool:
    """Reasoning is accepted only when sealed, and when followed by what it led to."""
    kinds = [item["type"] for item in items]
    sealed = all("encrypted_content" in item for item in items if item["type"] == "reasoning")
    return bool(kinds) and sealed and kinds[-1] != "reasoning" and kinds.count("function_call") == calls


def _only(item: Json, *keys: str) -> Json:
    return {key: item[key] for key in keys if item.get(key)}
