"""What providers answer with a 400. Each function yields the faults of a request's body."""

import itertools
import json
import re

TOOL_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
CHAT_PARAMETERS = {"model", "messages", "tools", "stream", "stream_options", "reasoning_effort"}
RESPONSES_PARAMETERS = {"model", "input", "instructions", "tools", "stream", "store", "include", "reasoning"}
MESSAGE_KEYS = {
    "system": {"role", "content"},
    "user": {"role", "content"},
    "assistant": {"role", "content", "tool_calls", "reasoning_content", "reasoning_details", "extra_content"},
    "tool": {"role", "content", "tool_call_id"},
}


def chat_faults(body):
    yield from _common_faults(body, CHAT_PARAMETERS, "messages")
    yield from _tool_faults([tool.get("function", {}) for tool in body.get("tools", [])])
    if any(int(bound) >= 2000 for bound in re.findall(r'"max(?:Length|Items)": (\d+)', json.dumps(body.get("tools")))):
        yield "failed to parse grammar: number of repetitions exceeds sane defaults"  # llama.cpp
    waiting, seen = set(), set()
    for position, message in enumerate(body["messages"]):
        role, where = message.get("role"), f"messages[{position}]"
        if unknown := message.keys() - MESSAGE_KEYS.get(role, set()):
            yield f"{where}: unsupported properties {sorted(unknown)}"
        if role == "system" and position:
            yield f"{where}: a system message must come first"
        if message.get("tool_calls") == []:
            yield f"{where}.tool_calls: empty array"
        if not message.get("content") and not message.get("tool_calls"):
            yield f"{where}: content must not be empty"
        if role == "tool":
            if message.get("tool_call_id") not in waiting:
                yield f"{where}: a tool message must answer a call of the assistant message before it"
            waiting.discard(message.get("tool_call_id"))
        elif waiting:
            yield f"{where}: these calls have no result: {sorted(waiting)}"
        for call in message.get("tool_calls", []):
            yield from _call_faults(call.get("id"), call.get("function", {}), seen)
            waiting.add(call.get("id"))
    if waiting:
        yield f"these calls have no result: {sorted(waiting)}"
    roles = [message["role"] for message in body["messages"] if message["role"] != "system"]
    if not roles or roles[0] != "user" or roles[-1] == "assistant":
        yield "messages must begin with the user's, and end with the user's or a tool's"


def template_faults(body):
    """What Mistral, and servers that fill in a strict chat template, refuse besides."""
    roles = [message["role"] for message in body["messages"]]
    for before, role in itertools.pairwise(roles):
        if (before, role) == ("tool", "user"):
            yield "Unexpected role 'user' after role 'tool'"
        if before == role != "tool":
            yield "Conversation roles must alternate user/assistant/user/assistant/..."
    for call in (call for message in body["messages"] for call in message.get("tool_calls", [])):
        if not re.fullmatch(r"[A-Za-z0-9]{9}", call["id"]):
            yield f"Tool call id was {call['id']} but must be a-z, A-Z, 0-9, with a length of 9."


def responses_faults(body):
    yield from _common_faults(body, RESPONSES_PARAMETERS, "input")
    yield from _tool_faults(body.get("tools", []))
    if any("strict" not in tool for tool in body.get("tools", [])):
        yield "tools: strict is required"
    waiting, seen = set(), set()
    for item, following in zip(body["input"], [*body["input"][1:], {}], strict=True):
        match item.get("type", "message"):
            case "function_call":
                yield from _call_faults(item.get("call_id"), item, seen)
                waiting.add(item.get("call_id"))
            case "function_call_output":
                if item.get("call_id") not in waiting:
                    yield f"No tool call found for function call output with call_id {item.get('call_id')}."
                waiting.discard(item.get("call_id"))
            case "reasoning":
                if item.get("encrypted_content") != f"sealed-{item.get('id')}" or "summary" not in item:
                    yield f"The encrypted content for item {item.get('id')} could not be verified."
                if following.get("type") not in ("function_call", "reasoning") and following.get("role") != "assistant":
                    yield f"Item {item.get('id')} of type 'reasoning' was provided without its required following item."
            case "message":
                parts = item["content"] if isinstance(item.get("content"), list) else []
                if any(part.get("type") not in ("input_text", "input_image", "output_text") for part in parts):
                    yield "input: unknown type of content"
            case unknown:
                yield f"input: unknown type of item, {unknown}"
    if waiting:
        yield f"No tool output found for function calls {sorted(waiting)}."


def _common_faults(body, parameters, conversation):
    if unknown := body.keys() - parameters:
        yield f"Unsupported parameters: {sorted(unknown)}"
    if not body.get("model") or not body.get(conversation):
        yield f"model and {conversation} are required"
    if body.get("stream") is not True:
        yield "This model only supports stream mode."
    if "tools" in body and not body["tools"]:
        yield "tools: empty array"


def _tool_faults(functions):
    for function in functions:
        if not TOOL_NAME.fullmatch(function.get("name", "")):
            yield f"tools: bad name {function.get('name')!r}"
        if function.get("parameters", {}).get("type") != "object":
            yield f"tools: the parameters of {function['name']} must be a schema of type object"
    if len({function["name"] for function in functions}) < len(functions):
        yield "tools: names must be unique"
    if len(functions) > 128:
        yield "tools: at most 128"


def _call_faults(call_id, function, seen):
    if not call_id or call_id in seen:
        yield f"call ids must be present and unique: {call_id!r}"
    seen.add(call_id)
    if not TOOL_NAME.fullmatch(function.get("name", "")):
        yield f"call {call_id}: bad name {function.get('name')!r}"
    try:
        arguments = json.loads(function.get("arguments", ""))
    except ValueError:
        arguments = None
    if not isinstance(arguments, dict):  # vLLM and Ollama parse them to fill the model's template
        yield f"call {call_id}: arguments must be a JSON object"
