"""What servers leave in a model's text, and arguments of the wrong type."""

import json

import pytest
from pydantic import BaseModel

from engine.arguments import fitted
from engine.printed_calls import fit_to_show, separate
from engine.printed_thoughts import without_thought
from engine.tool import schema_of

ARGUMENTS = '{"host": "a<b", "count": 2}'
INVOKE = (
    '<{0}invoke name="ping">\n<{0}parameter name="host" string="true">a<b</{0}parameter>\n'
    '<{0}parameter name="count">2</{0}parameter>\n</{0}invoke>'
)
NOTATIONS = {
    "Qwen3-Coder": "<tool_call>\n<function=ping>\n<parameter=host>\na<b\n</parameter>\n<parameter=count>\n2\n"
    "</parameter>\n</function>\n</tool_call>",
    "with tags left out": "<function=ping>\n<parameter=host>\na<b\n<parameter=count>\n2\n</function>\n</tool_call>",
    "Llama 3.1": f"<function=ping>{ARGUMENTS}</function>",
    "Llama 3.2": '[ping(host="a<b", count=2)]',
    "GLM": "<tool_call>ping\n<arg_key>host</arg_key>\n<arg_value>a<b</arg_value>\n<arg_key>count</arg_key>"
    "<arg_value>2</arg_value>\n</tool_call>",
    "MiniMax": f"<minimax:tool_call>\n{INVOKE.format('')}\n</minimax:tool_call>",
    "DeepSeek V4": f"<｜DSML｜tool_calls>\n{INVOKE.format('｜DSML｜')}\n</｜DSML｜tool_calls>",
    "DeepSeek V3": f"<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>ping\n```json\n{ARGUMENTS}\n```"
    "<｜tool▁call▁end｜><｜tool▁calls▁end｜>",
    "Kimi": "<|tool_calls_section_begin|><|tool_call_begin|>functions.ping:0<|tool_call_argument_begin|>"
    f"{ARGUMENTS}<|tool_call_end|><|tool_calls_section_end|>",
    "Mistral": f"[TOOL_CALLS]ping[ARGS]{ARGUMENTS}",
    "gpt-oss": f"<|start|>assistant<|channel|>commentary to=functions.ping <|constrain|>json<|message|>{ARGUMENTS}",
}


class Hop(BaseModel):
    names: list[str]


class Ping(BaseModel):
    host: str = ""
    count: int | None = None
    quiet: bool = False
    hops: list[Hop] = []


SCHEMA = schema_of(Ping)


@pytest.mark.parametrize("printed", NOTATIONS.values(), ids=NOTATIONS)
def test_each_notation_is_read_and_no_draft_shows_it(printed):
    text = f"Checking.\n{printed}"
    words, [call] = separate(text, {"ping"})
    assert (words, call.name, fitted(call.arguments, SCHEMA)) == ("Checking.", "ping", ARGUMENTS)
    assert {fit_to_show(text[:end]) for end in range(len("Checking."), len(text))} == {"Checking."}


def test_several_calls_are_read():
    assert len(separate(NOTATIONS["Qwen3-Coder"] + "\n" + NOTATIONS["Qwen3-Coder"], {"ping"})[1]) == 2


@pytest.mark.parametrize(
    ("printed", "name"),
    [('<tool_call>{"name": "ping", "arguments": {"host": }', "ping"), ("<function=pong>{}</function>", "pong")],
)
def test_a_broken_or_unknown_call_goes_back_to_the_model_and_is_no_answer(printed, name):
    words, [call] = separate(printed, {"ping"})
    assert (words, call.name) == ("", name)


@pytest.mark.parametrize(
    "answer",
    [
        f"The log holds {NOTATIONS['Llama 3.1']}, which is odd.",
        "The log holds:\n```\n<tool_call> ping\n```\nThat is odd.",
        "[retry(times=3)]",
        "The tag `</think>` is in the log.",
        "The log holds <think>this</think> twice.",
    ],
)
def test_an_answer_that_quotes_markup_stays_whole(answer):
    assert separate(without_thought(answer), {"ping"}) == (answer, [])


@pytest.mark.parametrize(
    "thought",
    [
        "DNS?\n</think>\n\n",
        " <thinking>DNS?</thinking>",
        "DNS?</seed:think>",
        "[THINK]DNS?[/THINK]",
        "<|channel|>analysis<|message|>DNS?<|end|><|start|>assistant<|channel|>final<|message|>",
    ],
)
def test_reasoning_is_left_out(thought):
    assert without_thought(f"{thought}It is up.") == "It is up."


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ({"hops": '[{"names": "[\\"a\\", \\"b\\"]"}]'}, {"hops": [{"names": ["a", "b"]}]}),
        ({"hops": "[{'names': ['a']}]"}, {"hops": [{"names": ["a"]}]}),
        ({"hops": {"names": "a"}}, {"hops": [{"names": ["a"]}]}),
        ({"hops": [{"names": "[E2] and more"}]}, {"hops": [{"names": ["[E2] and more"]}]}),
        ({"host": 7, "quiet": "True", "count": ""}, {"host": "7", "quiet": True}),
        ('{"count": 2}', {"count": 2}),
        ({"arguments": '{"count": "2"}'}, {"count": 2}),
    ],
)
def test_arguments_get_the_types_that_were_meant(given, meant):
    assert json.loads(fitted(json.dumps(given), SCHEMA)) == meant


@pytest.mark.parametrize("written", ['{"host":"[1]"}', '{"count":"two"}', '{"hops":"[{\\"names"}', '{"x":"1"}', "{"])
def test_other_arguments_stay_as_they_were_written(written):
    assert fitted(written, SCHEMA) == written
