import json
from dataclasses import asdict, replace

import pytest

from engine.executor import Executor
from engine.loop import Agent
from engine.messages import Message, ProviderState, ToolCall
from engine.scratch import ScratchTranscript, scratch_context
from tests.engine.model_support import QUESTION, answered, asking, connected, opened, ping, reply_to
from tests.fakes.model import calls, chunk, fails, fake_model, says, streams

A, B = '{"host": "a"}', '{"host": "b"}'


def part(arguments=None, name=None, **fields):
    return chunk(tool_calls=[{"function": {"name": name, "arguments": arguments}, **fields}])


async def test_a_request_holds_only_what_every_provider_takes():
    async with connected([says("Yes."), says("Yes.")]) as (model, server):
        await model.complete(asking())
        await model.complete(asking(tools=()))
    assert server.requests[0].keys() == {"model", "messages", "tools", "stream", "stream_options"}
    assert server.requests[0]["messages"] == [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": "Is db up?"},
    ]
    assert "tools" not in server.requests[1]


async def test_a_bound_too_long_for_a_grammar_is_not_sent():
    bounded = {"note": {"type": "string", "maxLength": 8000}, "name": {"type": "string", "maxLength": 80}}
    async with connected([says("Yes.")]) as (model, server):
        await model.complete(asking(tools=[replace(ping, schema={"type": "object", "properties": bounded})]))
    sent = server.requests[0]["tools"][0]["function"]["parameters"]["properties"]
    assert sent == bounded | {"note": {"type": "string"}}


async def test_text_streams_as_growing_drafts_with_the_providers_usage():
    drafts = []
    reply = await reply_to(says("数据库正常", piece=2, prompt_tokens=77), on_draft=drafts.append)
    assert drafts == ["数据", "数据库正", "数据库正常"]
    assert (reply.message, reply.prompt_tokens, reply.cut_short) == (Message("assistant", "数据库正常"), 77, False)


TWO_CALLS = {
    "interleaved": [part("", "ping", id="1", index=0), part("", "ping", id="2", index=1)]
    + [part(piece, index=index) for index, piece in [(0, A[:4]), (1, B[:4]), (0, A[4:]), (1, B[4:])]],
    "no index": [part(A[:4], "ping", id="1"), part(A[4:]), part(B, "ping", id="2")],
    "null index": [part(A, "ping", id="1", index=None), part(B, "ping", id="2", index=None)],
    "index always 0": [part(A, "ping", id="1", index=0), part(B[:4], "ping", id="2", index=0), part(B[4:], index=0)],
    "no ids": [part(A, "ping", index=0), part(B, "ping", index=1)],
    "empty ids": [part(A[:4], "ping", id="", index=0), part(A[4:], id="", index=0), part(B, "ping", id="", index=1)],
    "one id for both": [part(A, "ping", id="1", index=0), part(B, "ping", id="1", index=1)],
    "one id and one index": [part(A, "ping", id="1", index=0), part(B, "ping", id="1", index=0)],
    "neither id nor index": [part(A, "ping"), part(B, "ping")],
    "name repeated": [part(A[:4], "ping", id="1"), part(A[4:], "ping", id="1"), part(B, "ping", id="2")],
    "name after id": [part(id="1", index=0), part(A, "ping", index=0), part(B, "ping", id="2", index=1)],
    "arguments as objects": [part(json.loads(A), "ping", id="1"), part(json.loads(B), "ping", id="2")],
}


@pytest.mark.parametrize("parts", TWO_CALLS.values(), ids=TWO_CALLS)
@pytest.mark.parametrize("ending", [["tool_calls"], ["stop"], ["tool_calls", "stop"]], ids="+".join)
async def test_calls_are_assembled_however_they_are_streamed(parts, ending):
    async with connected([streams(*parts, *map(chunk, ending)), says("Both up.")]) as (model, _):
        reply = await model.complete(asking())
        assert [(call.name, call.arguments) for call in reply.message.calls] == [("ping", A), ("ping", B)]
        assert (await model.complete(asking(*answered(reply)))).message.text == "Both up."


async def test_an_id_from_an_earlier_step_is_replaced():
    same = streams(part(A, "ping", id="call_0"), chunk("stop"))
    async with connected([same, same]) as (model, _):
        first = await model.complete(asking())
        second = await model.complete(asking(*answered(first)))
    assert first.message.calls[0].id == "call_0" != second.message.calls[0].id


@pytest.mark.parametrize("arguments", ["", None, "null", " "])
async def test_absent_arguments_are_an_empty_object(arguments):
    reply = await reply_to(streams(part(arguments, "ping", id="1"), chunk("tool_calls")))
    assert reply.message.calls == (ToolCall("1", "ping", "{}"),)


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (calls(("ping", '{"host": db')), "ERR_BAD_ARGUMENTS"),
        (calls(("ping", ""), cut_short=True), "ERR_BAD_ARGUMENTS"),
        (calls(("functions.ping<|end|>", {})), "ERR_UNKNOWN_TOOL"),
    ],
)
async def test_a_malformed_call_goes_back_as_an_error_and_spoils_no_later_request(reply, code):
    async with connected([reply, says("Sorry.")]) as (model, server):
        context = scratch_context(transcript=ScratchTranscript([QUESTION]))
        outcome = await Agent(model, Executor(lambda: [ping]), "Be brief.").run(context)
    assert outcome.text == "Sorry."
    assert code in server.requests[1]["messages"][-1]["content"]


async def test_hollow_chunks_are_passed_over():
    hollow = [{"choices": []}, {"choices": None}, {"choices": [None]}, {"choices": [{"delta": None}]}, "null"]
    usage = {"choices": [], "usage": {"prompt_tokens": 9, "completion_tokens": 2}}
    reply = await reply_to(streams(*hollow, chunk(content="Up.", tool_calls=None), chunk("stop"), usage))
    assert (reply.message.text, reply.prompt_tokens, reply.completion_tokens) == ("Up.", 9, 2)


async def test_a_second_finish_reason_does_not_hide_that_the_reply_was_cut():
    assert (await reply_to(streams(chunk("length", content="It is"), chunk("stop")))).cut_short


async def test_empty_and_half_encoded_messages_are_still_sent():
    history = [Message("user", "half \ud83d"), Message("assistant"), Message("user")]
    assert (await reply_to(says("Yes."), request=asking(*history))).message.text == "Yes."


SIGNATURE = {"google": {"thought_signature": "c2ln"}}
THINKING = streams(
    chunk(reasoning_content="Let me ", reasoning="not for sending back"),
    chunk(reasoning_content="look.", reasoning_details=[{"type": "reasoning.text", "index": 0, "text": "Let me "}]),
    chunk(reasoning_details=[{"type": "reasoning.text", "index": 0, "text": "look.", "signature": "s"}]),
    chunk(reasoning_details=[{"type": "reasoning.encrypted", "index": 1, "data": "x"}]),
    part(A, "ping", id="1", extra_content=SIGNATURE),
    part(B, "ping", id="2"),
    chunk("stop"),
)


async def test_reasoning_goes_back_where_it_arrived_even_after_being_stored():
    async with connected([THINKING, says("Up.")]) as (model, server):
        reply = await model.complete(asking())
        stored = ProviderState(**json.loads(json.dumps(asdict(reply.message.state))))
        await model.complete(asking(*answered(replace(reply, message=replace(reply.message, state=stored)))))
    sent = server.requests[1]["messages"][2]
    assert sent["reasoning_content"] == "Let me look."
    assert sent["reasoning_details"] == [
        {"type": "reasoning.text", "index": 0, "text": "Let me look.", "signature": "s"},
        {"type": "reasoning.encrypted", "index": 1, "data": "x"},
    ]
    assert [call.get("extra_content") for call in sent["tool_calls"]] == [SIGNATURE, None]


@pytest.mark.parametrize(("field", "back"), [("reasoning_content", {"reasoning_content": "Hm."}), ("reasoning", {})])
async def test_a_plain_answer_keeps_reasoning_content_and_nothing_is_renamed_to_it(field, back):
    async with connected([streams(chunk("stop", content="Up.", **{field: "Hm."})), says("Yes.")]) as (model, server):
        await model.complete(asking(*answered(await model.complete(asking())), Message("user", "Sure?")))
    assert server.requests[1]["messages"][2] == {"role": "assistant", "content": "Up.", **back}


async def test_reasoning_never_goes_to_another_provider():
    async with fake_model([THINKING]) as first, fake_model([says("Up.")]) as second:
        async with opened(first) as model:
            reply = await model.complete(asking())
        async with opened(second) as model:
            await model.complete(asking(*answered(reply)))
    sent = second.requests[0]["messages"][2]
    assert sent.keys() == {"role", "content", "tool_calls"}
    assert "extra_content" not in sent["tool_calls"][0]


async def test_a_provider_that_insists_on_reasoning_gets_some_on_messages_that_it_did_not_write():
    def thinking_model(body):
        bare = any(m["role"] == "assistant" and not m.get("reasoning_content") for m in body["messages"])
        return fails(400, "thinking is enabled but reasoning_content is missing") if bare else says("Up.")

    async with connected(thinking_model) as (model, _):
        assert (
            await model.complete(asking(QUESTION, Message("assistant", "Stopped."), QUESTION))
        ).message.text == "Up."


CALL = '{"name": "ping", "arguments": {"host": "a"}}'


@pytest.mark.parametrize(
    ("printed", "words"),
    [
        (CALL, ""),
        (f"[{CALL}]", ""),
        (f"```json\n{CALL}\n```", ""),
        (f"I will check. <tool_call>\n{CALL}\n</tool_call>", "I will check."),
        (f"I will check.\n\n{CALL}", "I will check."),
        (f"[TOOL_CALLS] [{CALL}]", ""),
        (CALL.replace("arguments", "parameters"), ""),
        (f'{{"type": "function", "function": {CALL}}}', ""),
        (f"<think>Is it\nup?</think>\n{CALL}", ""),
        ("I will check.\n<function=ping>\n<parameter=host>\na\n</parameter>\n</function>", "I will check."),
    ],
)
async def test_a_call_printed_as_text_is_run_and_never_shown(printed, words):
    drafts = []
    reply = await reply_to(says(printed, piece=1), on_draft=drafts.append)
    assert (reply.message.text, [(c.name, c.arguments) for c in reply.message.calls]) == (words, [("ping", A)])
    assert all(words.startswith(draft) for draft in drafts)


@pytest.mark.parametrize("text", ['{"name": "cart", "arguments": []}', f"{CALL}\nis what the log said.", "See [E1"])
async def test_other_json_is_an_answer(text):
    drafts = []
    assert (await reply_to(says(text), on_draft=drafts.append)).message == Message("assistant", text)
    assert drafts[-1] == text


@pytest.mark.parametrize("stubborn", [calls(("ping", {})), says(CALL)])
async def test_with_no_tools_on_offer_a_call_is_no_answer(stubborn):
    history = answered(await reply_to(calls(("ping", {}))))
    reply = await reply_to(stubborn, says("Up."), request=asking(*history, tools=()))
    assert reply.message == Message("assistant", "Up.")


async def test_at_a_limit_a_server_with_strict_turns_and_ids_still_answers():
    def script(body):
        return calls(("ping", {})) if body.get("tools") else says("It is up.")

    transcript = ScratchTranscript([Message("user", "Hello."), QUESTION])
    async with fake_model(script, strict=True) as server, opened(server) as model:
        outcome = await Agent(model, Executor(lambda: [ping]), "Be brief.").run(scratch_context(transcript=transcript))
    assert (outcome.text, outcome.limit, len(server.refused)) == ("It is up.", "repeats", 2)
    assert [message["role"] for message in server.requests[-1]["messages"][-3:]] == ["tool", "assistant", "user"]


async def test_a_template_with_no_system_role_gets_the_rules_from_the_user():
    async with connected([fails(500, "System role not supported"), says("Up.")]) as (model, server):
        await model.complete(asking())
    assert server.requests[1]["messages"] == [{"role": "user", "content": "Be brief.\n\nIs db up?"}]


async def test_after_one_thought_with_no_opening_tag_drafts_wait_for_its_end():
    drafts, thinking = [], says("Is it DNS? No.\n</think>\n\nUp.", piece=1)
    async with connected([thinking, thinking, says("Plain.")]) as (model, _):
        replies = [await model.complete(asking(), on_draft) for on_draft in (None, drafts.append, None)]
    assert [reply.message.text for reply in replies] == ["Up.", "Up.", "Plain."]
    assert drafts == ["U", "Up", "Up."]


async def test_a_call_left_in_the_reasoning_is_run():
    reply = await reply_to(streams(chunk("stop", reasoning_content=f"Check it.\n<tool_call>{CALL}</tool_call>")))
    assert [(call.name, call.arguments) for call in reply.message.calls] == [("ping", A)]


async def test_past_calls_are_told_in_words_where_they_are_refused_without_tools():
    history = answered(await reply_to(calls(("ping", {"host": "a"}))))
    async with connected([fails(400, "The toolConfig field must be defined"), says("Up.")]) as (model, server):
        await model.complete(asking(*history, tools=()))
    assert [m["role"] for m in server.requests[1]["messages"]] == ["system", "user", "assistant", "user"]
    assert A in server.requests[1]["messages"][2]["content"]


@pytest.mark.parametrize("refusal", [fails(400, "Unknown parameter: stream_options"), fails(422, {"detail": "no"})])
async def test_where_stream_options_is_refused_it_is_dropped_for_good_and_usage_is_estimated(refusal):
    async with connected(lambda body: refusal if "stream_options" in body else says("Up.")) as (model, server):
        await model.complete(asking())
        reply = await model.complete(asking(Message("user", "word " * 800)))
    assert len(server.requests) == 3
    assert 1000 < reply.prompt_tokens < 1100


async def test_reasoning_is_turned_off_for_a_model_that_refuses_tools_with_it():
    refusal = fails(400, "Function tools with reasoning_effort are not supported in /v1/chat/completions.")
    async with connected(lambda body: says("Up.") if "reasoning_effort" in body else refusal) as (model, server):
        await model.complete(asking())
        await model.complete(asking())
    assert [body.get("reasoning_effort") for body in server.requests] == [None, "none", "none"]


@pytest.mark.parametrize(
    "history",
    [
        [QUESTION, Message("tool", "up", call_id="1")],
        [QUESTION, Message("assistant", calls=(ToolCall("1", "ping", "{}"),)), QUESTION],
    ],
)
@pytest.mark.parametrize("api", ["chat", "responses"])
async def test_the_stand_in_refuses_a_call_parted_from_its_result(history, api):
    with pytest.raises(Exception, match="HTTP 400"):
        await reply_to(says("Up."), says("Up."), request=asking(*history), api=api)
