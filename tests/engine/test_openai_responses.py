import json

import pytest
from openai.types.responses import FunctionToolParam, ResponseInputItemParam
from pydantic import TypeAdapter

from engine.messages import Image, Message
from engine.model import ContextOverflow, ModelError
from tests.engine.model_support import answered, asking, connected, reply_to
from tests.fakes.model import calls, fails, says, streams

COMPLETED = {"type": "response.completed", "response": {}}


def done(**item):
    return {"type": "response.output_item.done", "item": item}


def kinds(body):
    return [item.get("type", item.get("role")) for item in body["input"]]


async def test_a_reply_goes_back_whole_in_the_shapes_that_the_sdk_declares():
    script = [calls(("ping", {"host": "a"}), text="Checking.", prompt_tokens=50), says("Up.")]
    async with connected(script, api="responses", reasoning_effort="low") as (model, server):
        reply = await model.complete(asking())
        picture = Message("user", "And this?", images=(Image("image/png", "aGk="),))
        await model.complete(asking(*answered(reply), picture))
    body = server.requests[1]
    assert (reply.message.text, reply.message.calls[0].arguments, reply.prompt_tokens) == (
        "Checking.",
        '{"host": "a"}',
        50,
    )
    assert kinds(body) == ["user", "reasoning", "message", "function_call", "function_call_output", "user"]
    assert body["input"][2]["phase"] == "commentary"
    assert (body["store"], body["instructions"], body["reasoning"]) == (False, "Be brief.", {"effort": "low"})
    TypeAdapter(list[ResponseInputItemParam]).validate_python(body["input"])
    TypeAdapter(list[FunctionToolParam]).validate_python(body["tools"])


async def test_text_streams_and_may_be_cut_short():
    drafts = []
    reply = await reply_to(says("abcd", piece=2, cut_short=True), on_draft=drafts.append, api="responses")
    assert (drafts, reply.cut_short) == (["ab", "abcd"], True)


async def test_the_kept_items_hold_no_secret():
    reply = await reply_to(says("Use password=hunter2hunter2"), api="responses")
    assert "hunter2" not in json.dumps(reply.message.state.fields)


async def test_a_conversation_begun_on_chat_completions_goes_on_here():
    history = answered(await reply_to(calls(("ping", {}), text="Checking.")))
    async with connected([says("Up.")], api="responses") as (model, server):
        await model.complete(asking(*history, tools=()))
    assert kinds(server.requests[0]) == ["user", "assistant", "function_call", "function_call_output"]


SEALED = done(type="reasoning", id="rs_1", summary=[], encrypted_content="sealed-rs_1")
CALL = done(type="function_call", id="fc_1", call_id="1", name="ping", arguments="{}")


@pytest.mark.parametrize("items", [[done(type="reasoning", id="rs_1", summary=[]), CALL], [CALL, SEALED]])
async def test_reasoning_that_would_be_refused_is_left_out(items):
    async with connected([streams(*items, COMPLETED), says("Up.")], api="responses") as (model, server):
        await model.complete(asking(*answered(await model.complete(asking()))))
    assert kinds(server.requests[1]) == ["user", "function_call", "function_call_output"]


async def test_reasoning_sealed_for_another_account_is_dropped_from_that_request_alone():
    stale = fails(400, "The encrypted content could not be verified.")
    async with connected([calls(("ping", {})), stale, says("Up."), says("Up.")], api="responses") as (model, server):
        history = answered(await model.complete(asking()))
        await model.complete(asking(*history))
        await model.complete(asking(*history))
    assert ["reasoning" in kinds(body) for body in server.requests[1:]] == [True, False, True]


@pytest.mark.parametrize(
    "failure",
    [
        [CALL],
        [{"type": "response.failed", "response": {"error": {"code": "server_error", "message": "Oops"}}}],
        [{"type": "error", "code": "rate_limit_exceeded", "message": "Slow down"}],
    ],
)
async def test_a_stream_that_fails_is_tried_again(failure):
    reply = await reply_to(streams(*failure), says("Up."), api="responses")
    assert (reply.message.text, reply.message.calls) == ("Up.", ())


@pytest.mark.parametrize(
    ("code", "error"), [("context_length_exceeded", ContextOverflow), ("invalid_prompt", ModelError)]
)
async def test_a_lasting_failure_in_the_stream_is_raised(code, error):
    failed = {"type": "response.failed", "response": {"error": {"code": code, "message": "It cannot be."}}}
    with pytest.raises(error, match="It cannot be"):
        await reply_to(streams(failed), says("Up."), api="responses")
