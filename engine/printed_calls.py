"""Tool calls that a server should have taken out of the model's text. Each family of models has its own notation."""

import ast
import json
import re
from collections.abc import Collection
from itertools import islice

from engine.messages import ToolCall

LOOKAHEAD = 60  # a printed call has named its tool by then
MAX_OPENINGS = 20  # each one means reading the rest of the text again

_MAKER = r"(?:[|｜]+DSML[|｜]+|\w{1,12}:)?"
# Only a call begins with a mark. JSON or Python may be an answer.
_OPENING = re.compile(
    rf"(?P<mark><{_MAKER}(?:tool_call|function_calls|invoke )|<function=|\[TOOL_CALLS"
    r"|<[|｜](?:tool[_▁]call|python_(?:tag|start)|start\|>assistant|channel\|>commentary))"
    r"|^(?:```(?:json)?\s*)?(?:\[\s*)?\{|(?P<python>^\[\w+\()",
    re.MULTILINE,
)
_WRAPPING = re.compile(
    rf"(?:[\s;]|</?{_MAKER}(?:tool_calls?|function_calls)>|<[|｜][\w▁]+[|｜]>|\[TOOL_CALLS]|\[ARGS]|```(?:json|xml)?"
    r"|(?:function|assistant|json)(?=<[|｜])|commentary to=)*"
)
_UNDECIDED = re.compile(r"(?:<[\w|｜▁:]{0,30}(?:\|>\w{0,10})?|\[\w{0,30}|^`{1,3}\w{0,4})\s*\Z", re.MULTILINE)

_ELEMENT = re.compile(
    rf'<{_MAKER}(?:function=|invoke name=")([\w.-]+)"?>(.*?)</{_MAKER}(?:function|invoke|tool_call)>', re.DOTALL
)
_PARAMETER = re.compile(
    rf'<{_MAKER}parameter(?:=| name=")([\w.-]+)[^<>]*>\n?(.*?)\n?(?=</?{_MAKER}parameter|\Z)', re.DOTALL
)
_KEYS_AND_VALUES = re.compile(r"([\w.-]+)\s*((?:<arg_key>.*?)?)</tool_call>", re.DOTALL)
_KEY_AND_VALUE = re.compile(r"<arg_key>([\w.-]+)</arg_key>\s*<arg_value>(.*?)(?=</arg_value>|<arg_key>|\Z)", re.DOTALL)
_NAME = re.compile(r"(?:functions\.)?([\w-]+)(?::\d+)?")

_Read = tuple[list[ToolCall], int]  # and where they end


def fit_to_show(draft: str) -> str:
    """The draft, up to whatever may yet turn out to be a call."""
    for opening in islice(_OPENING.finditer(draft), MAX_OPENINGS):
        ahead = draft[opening.start() : opening.start() + LOOKAHEAD]
        if opening.lastgroup or len(ahead) < LOOKAHEAD or '"name"' in ahead:
            return draft[: opening.start()].rstrip()
    undecided = _UNDECIDED.search(draft, max(0, len(draft) - LOOKAHEAD))
    return draft[: undecided and undecided.start()].rstrip()


def separate(text: str, tools: Collection[str]) -> tuple[str, list[ToolCall]]:
    """The words, and the calls with which the text ends. A call in the middle of an answer is only being quoted."""
    text = text.strip()
    for opening in islice(_OPENING.finditer(text), MAX_OPENINGS):
        words, marked = text[: opening.start()], bool(opening["mark"])
        calls, end = _calls(text, opening.start())
        is_call = marked or all(call.name in tools for call in calls)
        if calls and is_call and (end == len(text) or (marked and not words)):
            return words.strip().removesuffix("```xml").strip(), calls
        if marked and not calls and words[-1:] in ("", "\n") and words.count("```") % 2 == 0:
            named = (word for word in re.findall(r"[\w-]+", text[opening.start() :][:200]) if word in tools)
            if name := next(named, None):  # with these arguments it cannot run, and the model is told so
                return words.strip(), [ToolCall("", name, text[opening.start() :])]
    return text, []


def _calls(text: str, position: int) -> _Read:
    calls: list[ToolCall] = []
    while (position := _unwrapped(text, position)) < len(text):
        for notation in (_as_element, _as_keys_and_values, _as_json, _as_name_and_json, _as_python):
            try:
                found, position = notation(text, position)
            except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):  # the last, from `ast`
                continue
            calls += found
            break
        else:
            break
    return calls, position


def _unwrapped(text: str, position: int) -> int:
    return _expect(_WRAPPING, text, position).end()


def _expect(pattern: re.Pattern[str], text: str, position: int) -> re.Match[str]:
    if found := pattern.match(text, position):
        return found
    raise ValueError


def _call(name: str, given: object) -> ToolCall:
    return ToolCall("", name, given if isinstance(given, str) else json.dumps(given, ensure_ascii=False))


def _as_element(text: str, position: int) -> _Read:
    """Qwen3-Coder, MiniMax, DeepSeek from V3.2, and Llama 3.1 with JSON inside."""
    element = _expect(_ELEMENT, text, position)
    return [_call(element[1], dict(_PARAMETER.findall(element[2])) or element[2].strip())], element.end()


def _as_keys_and_values(text: str, position: int) -> _Read:
    """GLM."""
    element = _expect(_KEYS_AND_VALUES, text, position)
    return [_call(element[1], dict(_KEY_AND_VALUE.findall(element[2])))], element.end()


def _as_json(text: str, position: int) -> _Read:
    """Hermes, Qwen, SmolLM and most others."""
    value, end = json.JSONDecoder().raw_decode(text, position)
    calls = []
    for printed in value if isinstance(value, list) else [value]:
        match printed.get("function", printed) if isinstance(printed, dict) else None:
            case {"name": str(name), "arguments": given} | {"name": str(name), "parameters": given}:
                calls.append(_call(name, given))
            case _:
                raise ValueError
    return calls, end


def _as_name_and_json(text: str, position: int) -> _Read:
    """Mistral, Kimi, gpt-oss and DeepSeek V3."""
    name = _expect(_NAME, text, position)
    given, end = json.JSONDecoder().raw_decode(text, _unwrapped(text, name.end()))
    if not isinstance(given, dict):
        raise ValueError
    return [_call(name[1], given)], end


def _as_python(text: str, position: int) -> _Read:
    """Llama from 3.2: `[ping(host="db")]`."""
    end = text.rindex(")]", position) + 2
    listed, calls = ast.parse(text[position:end], mode="eval").body, []
    for printed in listed.elts if isinstance(listed, ast.List) else [listed]:
        match printed:
            case ast.Call(ast.Name(name), [], keywords):
                calls.append(_call(name, {each.arg: ast.literal_eval(each.value) for each in keywords}))
            case _:
                raise ValueError
    return calls, end
