"""An OpenAI-compatible provider on loopback that says what a script tells it to, and refuses what real ones refuse.

    async with fake_model([calls(("ping", {"host": "db"})), says("It is up.")]) as model:
        ...  # model.url, model.name, model.requests

A script is a list of replies, or a plain or async function from a request's body to its reply.
A list that ends in a failure goes on failing in that way.
"""

import asyncio
import inspect
import itertools
import json
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web

from tests.fakes.model_rules import chat_faults, responses_faults, template_faults
from tests.support import serving

NAME = "fake-model"
DROP = object()  # in a stream: cut the connection
STALL = object()  # in a stream: send nothing more, and stay connected

_ids = itertools.count(1)


@dataclass(frozen=True)
class Answer:
    text: str = ""
    calls: tuple = ()
    delay: float = 0  # seconds before each chunk
    piece: int = 12  # characters to a chunk
    cut_short: bool = False
    prompt_tokens: int | None = None  # by default, a third of the request's bytes


@dataclass(frozen=True)
class Stream:
    events: tuple


@dataclass(frozen=True)
class Failure:
    status: int
    body: object
    headers: dict


def says(text, **options):
    return Answer(text, **options)


def calls(*wanted, text="", **options):
    """Each call is (tool, arguments). Arguments given as a string are sent as they are."""
    written = [(name, given if isinstance(given, str) else json.dumps(given)) for name, given in wanted]
    return Answer(text, tuple(written), **options)


def fails(status, body="The server had an error.", headers=None):
    """A sentence is wrapped as OpenAI wraps it. A dict or list goes as JSON, and bytes go as an HTML page."""
    return Failure(status, {"error": {"message": body}} if isinstance(body, str) else body, headers or {})


def streams(*events):
    """These events and no others: a dict as JSON, a string as it is, a number as a pause, `DROP` or `STALL`."""
    return Stream(events)


def stalls(text=""):
    return streams(chunk(content=text), STALL)


def chunk(finish=None, **delta):
    return {"object": "chat.completion.chunk", "choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def tool_names(body):
    """The tools that a request offers."""
    return [tool.get("function", tool)["name"] for tool in body.get("tools", [])]


@dataclass
class FakeModel:
    url: str = ""
    name: str = NAME
    requests: list = field(default_factory=list)  # every body, refused or not
    headers: list = field(default_factory=list)  # of each of those
    refused: list = field(default_factory=list)  # why each malformed request got its 400


@asynccontextmanager
async def fake_model(script, *, key=None, models=(NAME,), port=0, strict=False):
    """With `key` it wants that key. It serves any model name, and lists `models`. `strict` is as Mistral."""
    model, crashes = FakeModel(), []
    remaining = None if callable(script) else iter(script)
    stays_down = isinstance(script, list | tuple) and script and isinstance(script[-1], Failure)

    async def next_reply(body):
        if remaining is not None:
            return next(remaining, script[-1] if stays_down else fails(400, "The script has no more replies."))
        try:
            reply = script(body)
            return await reply if inspect.isawaitable(reply) else reply
        except Exception as crash:
            crashes.append(crash)
            return fails(400, f"The script failed: {crash!r}")

    def endpoint(faults_of, events_of):
        async def handle(request):
            body = await request.json()
            model.requests.append(body)
            model.headers.append(request.headers)
            if fault := next(faults_of(body), None):
                model.refused.append(fault)
                return _failure(fails(400, fault))
            match await next_reply(body):
                case Failure() as failure:
                    return _failure(failure)
                case Stream(events):
                    return await _send(request, events)
                case Answer() as answer:
                    return await _send(request, events_of(answer, body), answer.delay)

        return handle

    def all_chat_faults(body):
        return itertools.chain(chat_faults(body), template_faults(body) if strict else ())

    async def list_models(request):
        return web.json_response({"object": "list", "data": [{"id": name, "object": "model"} for name in models]})

    @web.middleware
    async def check_key(request, handler):
        given = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if key and given != key:
            return _failure(fails(401, f"Incorrect API key provided: {given}."))
        return await handler(request)

    app = web.Application(middlewares=[check_key], client_max_size=50_000_000)
    app.router.add_post("/v1/chat/completions", endpoint(all_chat_faults, _chat_events))
    app.router.add_post("/v1/responses", endpoint(responses_faults, _responses_events))
    app.router.add_get("/v1/models", list_models)
    async with serving(app, port=port) as url:
        model.url = f"{url}/v1"
        try:
            yield model
        finally:
            if crashes:  # so that an assertion inside a script fails its test
                raise crashes[0]


def _failure(failure):
    if isinstance(failure.body, bytes):
        return web.Response(status=failure.status, body=failure.body, content_type="text/html", headers=failure.headers)
    return web.json_response(failure.body, status=failure.status, headers=failure.headers)


async def _send(request, events, delay=0):
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    for event in events:
        await asyncio.sleep(delay)
        if event is DROP:
            request.transport.close()
            break
        if event is STALL:
            await asyncio.Event().wait()
        elif isinstance(event, int | float):
            await asyncio.sleep(event)
        else:
            await response.write(f"data: {event if isinstance(event, str) else json.dumps(event)}\n\n".encode())
    return response


def _pieces(text, length):
    return [text[start : start + length] for start in range(0, len(text), length)]


def _usage(answer, body):
    written = answer.text + "".join(arguments for _, arguments in answer.calls)
    return answer.prompt_tokens or len(json.dumps(body, ensure_ascii=False).encode()) // 3, len(written) // 4 + 1


def _chat_events(answer, body):
    yield chunk(role="assistant", content="")
    for piece in _pieces(answer.text, answer.piece):
        yield chunk(content=piece)
    for index, (name, arguments) in enumerate(answer.calls):
        opening = {"id": f"call_{next(_ids)}", "type": "function", "function": {"name": name, "arguments": ""}}
        yield chunk(tool_calls=[{"index": index, **opening}])
        for piece in _pieces(arguments, answer.piece):
            yield chunk(tool_calls=[{"index": index, "function": {"arguments": piece}}])
    yield chunk("length" if answer.cut_short else "tool_calls" if answer.calls else "stop")
    if body.get("stream_options", {}).get("include_usage"):
        prompt, completion = _usage(answer, body)
        yield {"choices": [], "usage": {"prompt_tokens": prompt, "completion_tokens": completion}}
    yield "[DONE]"


def _responses_events(answer, body):
    def done(**item):
        return {"type": "response.output_item.done", "item": item}

    yield {"type": "response.created", "response": {"status": "in_progress"}}
    thought = {"type": "reasoning", "id": f"rs_{next(_ids)}", "summary": []}
    yield {"type": "response.output_item.added", "item": {**thought, "encrypted_content": "unfinished"}}
    yield done(**thought, encrypted_content=f"sealed-{thought['id']}")
    for piece in _pieces(answer.text, answer.piece):
        yield {"type": "response.output_text.delta", "delta": piece}
    if answer.text:
        content = [{"type": "output_text", "text": answer.text, "annotations": []}]
        phase = "commentary" if answer.calls else "final_answer"
        yield done(type="message", id=f"msg_{next(_ids)}", role="assistant", content=content, phase=phase)
    for name, arguments in answer.calls:
        number = next(_ids)
        for piece in _pieces(arguments, answer.piece):
            yield {"type": "response.function_call_arguments.delta", "item_id": f"fc_{number}", "delta": piece}
        yield done(type="function_call", id=f"fc_{number}", call_id=f"call_{number}", name=name, arguments=arguments)
    prompt, completion = _usage(answer, body)
    ending = {"usage": {"input_tokens": prompt, "output_tokens": completion}}
    if answer.cut_short:
        ending["incomplete_details"] = {"reason": "max_output_tokens"}
    yield {"type": "response.incomplete" if answer.cut_short else "response.completed", "response": ending}
