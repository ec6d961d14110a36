import asyncio
import subprocess
import sys
import time

import pytest
from structlog.testing import capture_logs

from bot.settings import load_settings
from engine.messages import Image, Message
from engine.model import ContextOverflow, ModelError
from engine.openai_waits import wait_asked
from engine.providers import ModelConfig, list_models, open_model
from tests.engine.model_support import asking, connected, opened, reply_to
from tests.fakes.model import DROP, calls, chunk, fails, fake_model, says, stalls, streams
from tests.support import ROOT, eventually, free_port

HALF = chunk(content="Half")


def test_openai_needs_only_a_key_and_others_get_chat_completions():
    openai, other = ModelConfig(api_key="k", base_url=""), ModelConfig("http://127.0.0.1:1/v1")
    assert (openai.url, openai.name, openai.uses_responses) == ("https://api.openai.com/v1", "gpt-6.2-sol", True)
    assert (other.name, other.uses_responses) == ("", False)
    assert not ModelConfig(api="chat").uses_responses


def test_opening_a_model_does_not_import_the_sdk():
    code = "import sys, engine.providers as p; p.open_model(p.ModelConfig()); sys.exit('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


@pytest.mark.parametrize("tail", ["/", " \n", "/chat/completions"])
async def test_settings_work_as_people_paste_them(tail):
    async with (
        fake_model([says("Up.")], key="right-key") as server,
        opened(server, base_url=server.url + tail, api_key="right-key\n") as model,
    ):
        assert (await model.complete(asking())).message.text == "Up."


@pytest.mark.parametrize(
    ("config", "advice"),
    [
        (ModelConfig("127.0.0.1:1/v1", model="m"), "must start with http"),
        (ModelConfig("http://127.0.0.1:port/v1", model="m"), "not a valid URL"),
        (ModelConfig("http://127.0.0.1:1/v1", "“key”", "m"), "OPENAI_API_KEY holds a character"),
    ],
)
async def test_a_wrong_setting_is_named(config, advice):
    with pytest.raises(ModelError, match=advice):
        await open_model(config).complete(asking())


async def test_with_no_model_name_the_error_lists_the_models():
    async with fake_model([], models=["qwen", "kimi"]) as server, opened(server, model=None) as model:
        assert await list_models(ModelConfig(server.url)) == ["kimi", "qwen"]
        with pytest.raises(ModelError, match=r"Set OPENAI_MODEL.*kimi, qwen"):
            await model.complete(asking())


async def test_a_wrong_key_is_named_but_not_quoted():
    async with fake_model([], key="right-key") as server, opened(server, api_key="my-wrong-key") as model:
        with pytest.raises(ModelError, match=r"HTTP 401.*\[redacted].*Check OPENAI_API_KEY"):
            await model.complete(asking())


async def test_a_server_that_is_down_is_named_without_its_password():
    port = free_port()
    with pytest.raises(ModelError, match=rf"at 127.0.0.1:{port} cannot be reached \(connection refused\)"):
        await list_models(ModelConfig(f"http://me:hunter2@127.0.0.1:{port}/v1"))


PASSING = {
    "500": fails(500),
    "a proxy's page": fails(502, b"<html><title>Bad Gateway</title></html>"),
    "429 about tokens": fails(429, "Please reduce the length of the messages, or try again in 5ms."),
    "closed early": streams(HALF, chunk(tool_calls=[{"id": "1", "function": {"name": "ping"}}]), "[DONE]"),
    "dropped": streams(HALF, DROP),
    "error event": streams(HALF, {"error": {"message": "Overloaded"}}),
    "finished by an error": streams(HALF, chunk("error")),
    "aborted": streams(HALF, chunk("abort")),
    "out of resources": streams(HALF, chunk("insufficient_system_resource"), chunk("stop")),
    "an error in the choice": streams(HALF, {"choices": [{"error": {"code": 502}, "finish_reason": "stop"}]}),
    "broken JSON": streams(HALF, '{"choices": ['),
    "unknown shape": streams(HALF, {"choices": "none"}),
    "empty": says(""),
}


@pytest.mark.parametrize("fault", PASSING.values(), ids=PASSING)
async def test_a_passing_fault_is_tried_again_from_a_clean_draft(fault):
    drafts = []
    reply = await reply_to(fault, says("Up."), on_draft=drafts.append)
    assert reply.message == Message("assistant", "Up.")
    assert drafts in (["Up."], ["Half", "", "Up."])


@pytest.mark.parametrize("fault", PASSING.values(), ids=PASSING)
async def test_a_fault_that_stays_is_given_up_after_three_attempts(fault):
    async with connected(lambda body: fault) as (model, server):
        with pytest.raises(ModelError) as raised:
            await model.complete(asking())
    assert len(server.requests) == 3
    assert not isinstance(raised.value, ContextOverflow)


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        (fails(429, {"error": {"message": "See platform.openai.com", "code": "insufficient_quota"}}), "Add credit"),
        (fails(429, "Daily limit. Please try again in 7m12s."), "Try again in 432 s"),
        (fails(200, {"error": {"code": "401", "message": "Bad key"}}), "Bad key.*Check OPENAI_API_KEY"),
        (streams(HALF, chunk("sensitive")), "content filter"),
        (fails(429, "Later", {"Retry-After": "3600"}), "limiting requests"),
        (fails(429, "Later", {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}), "limiting requests"),
        (fails(404, {"detail": "No such model"}), "No such model.*Check OPENAI_MODEL"),
        (fails(403, [{"error": {"message": "Not in your region"}}]), "Not in your region"),
        (fails(200, b"<html>Sign in</html>"), "text/html.*OPENAI_BASE_URL"),
        (says("", cut_short=True), "all its output on reasoning"),
        (streams(HALF, chunk("content_filter")), "content filter"),
        (says("again " * 40_000, piece=50_000), "without end"),
        (calls(*[("ping", {})] * 100), "without end"),
    ],
)
async def test_a_lasting_fault_is_explained_at_once(fault, advice):
    with pytest.raises(ModelError, match=advice):
        await reply_to(fault, says("Never asked."))


async def test_a_server_with_tool_calling_off_says_so():
    async with connected(lambda body: fails(400, "requires --enable-auto-tool-choice")) as (model, _):
        with pytest.raises(ModelError, match=r"cannot call tools.*enable-auto-tool-choice"):
            await model.complete(asking())


def failed_response(**error):
    return streams({"type": "response.failed", "response": {"error": error}})


@pytest.mark.parametrize(
    ("limit", "api"),
    [
        (fails(429, "Later", {"Retry-After": "0.3"}), "chat"),
        (fails(429, "Later", {"retry-after-ms": "300"}), "chat"),
        (fails(429, [{"error": {"status": "RESOURCE_EXHAUSTED", "details": [{"retryDelay": "0.3s"}]}}]), "chat"),
        (failed_response(code="rate_limit_exceeded", message="Please try again in 300ms."), "responses"),
    ],
)
async def test_a_wait_is_honoured_wherever_it_is_stated(limit, api):
    asked = []

    def limited(body):
        asked.append(time.monotonic())
        return says("Up.") if asked[1:] else limit

    async with connected(limited, api=api) as (model, _):
        await model.complete(asking())
    assert asked[1] - asked[0] >= 0.29


@pytest.mark.parametrize(
    ("said", "seconds"),
    [
        ("limit 30000, used 29000. please try again in 1m3.5s. visit", 63.5),
        ("please retry after 20 seconds.", 20),
        ("please wait 2 minutes before retrying", 120),
        ("try again in 250 milliseconds", 0.25),
        ('{"message": "please retry in 7.5s.", "retrydelay": "7s"}', 7.5),
        ('{"retry_after_seconds": 12}', 12),
        ('{"retry_after_ms": 1500}', 1.5),
        ("请求过快，请 30 秒后重试", 30),
        ("try again with at most 3 messages", 0),
    ],
)
def test_waits_are_read_from_words_and_fields(said, seconds):
    assert wait_asked({}, said) == seconds


@pytest.mark.parametrize(
    "limit",
    [
        fails(429, {"error": {"message": "You exceeded your current quota", "code": "insufficient_quota"}}),
        streams({"error": {"code": 429, "message": "Slow down"}}),
    ],
)
async def test_a_limit_with_no_stated_wait_is_outlasted_for_sixty_pauses(limit):
    async with connected(lambda body: limit, retry_pause=0.005) as (model, server):
        began = time.monotonic()
        with pytest.raises(ModelError, match="limiting requests"):
            await model.complete(asking())
    assert len(server.requests) == 7
    assert time.monotonic() - began > 60 * 0.005


async def test_an_unknown_ending_is_never_taken_for_a_whole_answer():
    odd = streams(HALF, chunk("preempted"))
    assert (await reply_to(odd, says("Up."))).message.text == "Up."
    assert (await reply_to(odd, odd, odd)).cut_short


async def test_a_reply_that_is_not_streamed_is_taken():
    whole = {"choices": [{"message": {"role": "assistant", "content": "Up."}, "finish_reason": "STOP"}]}
    reply = await reply_to(fails(200, whole))
    assert (reply.message.text, reply.cut_short) == ("Up.", False)


def test_a_longer_silence_gives_the_whole_reply_longer_too():
    model = load_settings({"openai_base_url": "http://127.0.0.1:1/v1", "pulse_model_silence": 270}).model
    assert (model.stall_timeout, model.timeout) == (270, 720)


async def test_a_stall_is_tried_again():
    reply = await reply_to(stalls("Half"), *[says("Up.")] * 9, stall_timeout=0.5, attempts=10)
    assert reply.message.text == "Up."


async def test_a_slow_drip_meets_the_deadline():
    with pytest.raises(ModelError, match=r"within 0\.3 s"):
        await reply_to(says("x" * 5000, piece=1, delay=0.02), timeout=0.3)


async def test_a_reply_can_be_stopped_and_the_model_used_again():
    drafts = []
    async with connected([stalls("Half"), says("Up.")]) as (model, _):
        running = asyncio.create_task(model.complete(asking(), drafts.append))
        await eventually(lambda: drafts)
        running.cancel()
        with pytest.raises(asyncio.CancelledError):
            await running
        assert (await model.complete(asking())).message.text == "Up."


@pytest.mark.parametrize(
    "overflow",
    [
        fails(400, {"error": {"message": "Too long", "code": "context_length_exceeded"}}),
        fails(400, "Your input exceeds the context window of this model."),
        fails(400, {"object": "error", "message": "This model's maximum context length is 8192 tokens."}),
        fails(400, {"error": {"message": "Provider error", "metadata": {"raw": "maximum context length is 9"}}}),
        fails(400, "Your request exceeded model token limit: 262144"),
        fails(400, "Range of input length should be [1, 30720]"),
        fails(400, [{"error": {"message": "The input token count (9) exceeds the maximum."}}]),
        fails(422, "Please reduce the length of the messages or completion."),
        fails(400, "the request exceeds the available context size"),
        fails(400, {"detail": "The prompt has 9000 tokens, but the model takes at most 8192."}),
        fails(413, b"<html>Too large</html>"),
        fails(429, "Request too large for this model on tokens per min: Limit 30000, Requested 45000."),
        streams(chunk("model_context_window_exceeded")),
    ],
)
async def test_each_providers_overflow_is_recognised(overflow):
    with pytest.raises(ContextOverflow, match="PULSE_CONTEXT_TOKENS"):
        await reply_to(overflow)


@pytest.mark.parametrize(("counted", "warnings"), [(4096, 1), (18_000, 0)])
async def test_a_server_that_silently_drops_input_earns_one_warning(counted, warnings):
    async with connected(lambda body: says("Up.", prompt_tokens=counted)) as (model, _):
        with capture_logs() as logs:
            for _ in range(2):
                await model.complete(asking(Message("user", "word " * 16_000)))
    assert sum("OLLAMA_CONTEXT_LENGTH" in entry.get("remedy", "") for entry in logs) == warnings


def screenshot(data="aGk="):
    return Message("user", "What is this?", images=(Image("image/png", data),))


@pytest.mark.parametrize("api", ["chat", "responses"])
@pytest.mark.parametrize(
    "refusal",
    [fails(400, "unknown variant `image_url`"), fails(500, "not a multimodal model"), fails(422, "No"), fails(413, "")],
)
async def test_a_refused_image_is_left_out_once_and_the_model_is_told(api, refusal):
    async with connected(lambda body: refusal if "YmFk" in str(body) else says("Hm."), api=api) as (model, server):
        await model.complete(asking(screenshot("YmFk")))
        assert "could not be shown" in str(server.requests[-1])
        server.requests.clear()
        await model.complete(asking(screenshot("YmFk"), screenshot("Z29vZA==")))
    [body] = server.requests
    assert "data:image/png;base64,Z29vZA==" in str(body)
    assert api == "responses" or "stream_options" in body


@pytest.mark.parametrize(
    ("images", "sent", "note"),
    [(False, False, "could not be shown"), (None, True, "do not guess"), (True, True, "this?'")],
)
async def test_the_model_is_told_as_much_as_we_know_of_whether_it_sees_images(images, sent, note):
    async with connected([says("Hm.")], images=images) as (model, server):
        await model.complete(asking(screenshot()))
    content = str(server.requests[0]["messages"][1]["content"])
    assert note in content
    assert ("aGk=" in content) == sent


async def test_each_request_is_logged_without_secrets_or_images():
    with capture_logs() as logs:
        await reply_to(says("Hm."), request=asking(Message("user", "Try password=hunter2 now"), screenshot()))
    [entry] = [entry for entry in logs if entry["event"] == "model_request"]
    assert entry["log_level"] == "debug"
    assert entry["body"]["messages"][1]["content"] == "Try password=[redacted] now"
    assert "aGk=" not in str(entry)
