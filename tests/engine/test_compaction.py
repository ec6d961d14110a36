import asyncio
import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.compaction import Compactor
from engine.context import Summary
from engine.evidence import record
from engine.executor import Executor
from engine.loop import Agent
from engine.messages import Image, Message, ToolCall
from engine.model import ModelError, Request
from engine.openai_chat import ChatExchange
from engine.openai_dialect import Dialect
from engine.result import Result
from engine.scratch import ScratchTranscript, scratch_context
from engine.tokens import message_tokens
from tests.engine.model_support import connected
from tests.fakes.model import fails, says, streams
from tests.fakes.model_rules import chat_faults

QUESTION = Message("user", "Why is checkout slow?\nIt began at 03:00.")


def page(number, size=5000):
    lines = (
        f"step {number}: {''.join(chr(97 + n // 26**i % 26) for i in range(4))} looks fine" for n in range(size // 20)
    )
    return "\n".join(lines)[:size]


def one_round(number, size=5000, calls=1):
    ids = [f"{number}{'abcdefgh'[n]}" for n in range(calls)]
    asked = Message("assistant", calls=tuple(ToolCall(id, "look", json.dumps({"step": number})) for id in ids))
    text = f"[E{number}] {page(number, size)}"
    return [asked, *(Message("tool", text, call_id=id, evidence_id=f"E{number}") for id in ids)]


def investigation(rounds, size=5000):
    return [QUESTION, *(message for number in range(1, rounds + 1) for message in one_round(number, size))]


def results(view):
    return {message.evidence_id: message.text for message in view if message.role == "tool"}


async def test_a_short_conversation_is_sent_as_it_is():
    history = investigation(4, size=12_000)
    assert await Compactor().view(history, scratch_context()) == history


async def test_results_shrink_with_age_and_keep_their_ids():
    history = investigation(10)
    shown = results(await Compactor().view(history, scratch_context()))
    assert all(text.startswith(f"[{id}] ") for id, text in shown.items())
    assert [id for id, text in shown.items() if "\n" not in text] == ["E1", "E2", "E3", "E4", "E5"]
    assert all(1500 < len(shown[id]) < 2100 and "read_evidence" in shown[id] for id in ("E6", "E7", "E8"))
    assert all(shown[id] == results(history)[id] for id in ("E9", "E10"))


async def test_a_huge_result_is_digested_at_once_from_all_that_was_stored():
    context = scratch_context()
    evidence = await record(context.evidence, "look", Result("INFO served\n" * 20_000 + "ERROR disk full\nINFO served"))
    history = [QUESTION, one_round(1)[0], Message("tool", evidence.for_model(), call_id="1a", evidence_id="E1")]
    shown = results(await Compactor().view(history, context))["E1"]
    assert "ERROR disk full" not in history[-1].text
    assert "ERROR disk full" in shown
    assert len(shown) < 2100


async def test_what_leaves_the_window_is_summarised_and_the_question_stays():
    context, history = scratch_context(), investigation(20)
    view = await Compactor().view(history, context)
    assert view[1] == QUESTION
    assert len(view) == 22
    assert all(f'[E{n}] look {{"step": {n}}} → step {n}' in view[0].text for n in range(1, 11))
    assert context.transcript.summary.covers == 21
    assert history == investigation(20)


async def test_a_question_that_was_answered_is_not_asked_again():
    history = [*investigation(3), Message("assistant", "The pool is full."), Message("user", "Fix?"), *one_round(4)]
    view = await Compactor(window=6).view(history, scratch_context())
    assert "You: The pool is full." in view[0].text
    assert view[1:] == history[-3:]


async def test_the_prefix_changes_only_every_fifth_round():
    compactor, context = Compactor(), scratch_context()
    views = [await compactor.view(investigation(rounds), context) for rounds in range(33)]
    changed = [n for n, (before, after) in enumerate(pairwise(views), 1) if after[: len(before)] != before]
    assert changed == [5, 10, 15, 20, 25, 30]


async def test_the_small_model_writes_notes_once_and_they_outlive_a_restart_and_its_failure():
    context = scratch_context()
    async with connected([says("The cache is ruled out [E2]."), fails(401)]) as (model, server):
        first = await Compactor(model).view(investigation(20), context)
        assert await Compactor(model).view(investigation(20), context) == first
        assert len(server.requests) == 1
        later = await Compactor(model).view(investigation(30), context)
    assert "[E10] look" in server.requests[0]["messages"][1]["content"]
    assert context.budget.tokens > 0
    assert "The cache is ruled out [E2]." in later[0].text
    assert "[E20] look" in later[0].text


async def test_a_summary_gives_up_detail_before_it_gives_up_an_evidence_id():
    view = await Compactor().view(investigation(100, size=300), scratch_context())
    assert all(f"[E{n}]" in view[0].text for n in range(1, 91))


async def test_a_summary_stays_small_however_long_the_conversation():
    view = await Compactor().view(investigation(400, size=300), scratch_context())
    assert len(view[0].text.encode()) < 5300
    assert all(words in view[0].text for words in ("Why is checkout slow?", "[E390]", "older events are left out"))


async def test_a_summary_of_messages_that_are_gone_is_ignored():
    context = scratch_context(transcript=ScratchTranscript(summary=Summary("Old news", 30)))
    assert await Compactor().view([QUESTION], context) == [QUESTION]


async def test_a_paste_larger_than_the_window_is_digested_with_its_question():
    paste = Message("user", "Why?\n" + "INFO ok\n" * 50_000 + "ERROR disk full\n" + "INFO ok\n" * 50_000)
    [shown] = await Compactor(context_tokens=8000).view([paste], scratch_context())
    assert shown.text.splitlines()[1:] == ["Why?", "100,000× INFO ok", "ERROR disk full"]


@pytest.mark.parametrize("limit", [16_000, 5000])
async def test_an_overflow_compacts_and_retries(limit):
    def small_window(body):
        return fails(400, "maximum context length") if len(json.dumps(body)) > limit else says("The pool.")

    history = investigation(9, size=9000)
    context = scratch_context(transcript=ScratchTranscript(list(history)))
    async with connected(small_window) as (model, server):
        outcome = await Agent(model, Executor(list), "Be brief.").run(context)
    assert outcome.text == "The pool."
    assert QUESTION.text in [message["content"] for message in server.requests[-1]["messages"]]
    assert context.transcript.messages[:-1] == history


@pytest.mark.parametrize(
    "overflow",
    [
        fails(400, "输入超长"),
        fails(422, {"error": "Input validation error: `inputs` must be <= 4096"}),
        fails(500, {"error": {"type": "server_error", "message": "Cannot keep 9000 tokens"}}),
        streams({"error": {"message": "It does not fit."}}),
    ],
)
async def test_an_overflow_in_any_words_is_found_by_sending_less(overflow):
    context = scratch_context(transcript=ScratchTranscript(investigation(9, size=9000)))
    async with connected(lambda body: overflow if len(json.dumps(body)) > 16_000 else says("The pool.")) as (model, _):
        assert (await Agent(model, Executor(list), "Be brief.").run(context)).text == "The pool."


async def test_a_refusal_that_sending_less_does_not_mend_keeps_its_words_and_costs_no_history():
    compactor, context = Compactor(), scratch_context(transcript=ScratchTranscript(investigation(9, size=9000)))
    async with connected(lambda body: fails(400, "No such deployment")) as (model, _):
        with pytest.raises(ModelError, match=r"refused the request \(HTTP 400: No such deployment"):
            await Agent(model, Executor(list), "Be brief.", compactor).run(context)
    assert (await compactor.describe(context)).summarised == 0


async def test_the_providers_count_corrects_the_estimate():
    compactor, context = Compactor(), scratch_context(transcript=ScratchTranscript(investigation(2)))
    async with connected([says("Hm.", prompt_tokens=9000)]) as (model, _):
        await Agent(model, Executor(list), "Be brief. " * 100, compactor).run(context)
    size = await compactor.describe(context)
    assert (size.messages, size.summarised, size.window, size.context_tokens) == (6, 0, 40, 128_000)
    assert 9000 <= size.tokens < 9020


TURNS = st.lists(
    st.tuples(st.sampled_from([0, 300, 4000, 20_000]), st.integers(1, 4))
    | st.sampled_from(["answer", "user", "image"]),
    max_size=14,
)


@given(TURNS, st.integers(1, 12), st.sampled_from([3000, 8000, 128_000]), st.integers(0, 2))
def test_every_view_fits_and_is_one_that_a_provider_accepts(turns, window, context_tokens, squeeze):
    async def check():
        compactor, context, history = Compactor(None, context_tokens, window), scratch_context(), [QUESTION]
        for number, turn in enumerate(turns, 1):
            if isinstance(turn, tuple):
                history += one_round(number, *turn)
            else:
                history += [Message("assistant", "Because.")] * (turn == "answer")
                history += [Message("user", "And?", images=(Image("image/png", "aGk="),) * (turn == "image"))]
            view = await compactor.view(history, context, squeeze=squeeze)
            assert not list(chat_faults(ChatExchange("").body("m", Request("", view), Dialect())))
            assert message_tokens(view) <= context_tokens * 0.75
            assert (view[-1].role, view[-1].call_id) == (history[-1].role, history[-1].call_id)
            assert all(f"[{id}]" in text for id, text in results(view).items())

    asyncio.run(check())
