"""Tries the adapter against a real server: `python -m benchmarks.wire_check URL MODEL [--window TOKENS]`.

It checks the wire, not the answers. A key is taken from OPENAI_API_KEY.
"""

import argparse
import asyncio
import logging
import os
import sys
import time

import structlog

from engine.messages import Image, Message, ToolCall
from engine.model import ContextOverflow, ModelError, Request
from engine.providers import ModelConfig, list_models, open_model
from engine.tokens import request_tokens
from engine.tool import tool

SYSTEM = "Answer in one short sentence."
PIXEL = Image(
    "image/png", "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
)
HISTORY = [
    Message("user", "Is the host db up?"),
    Message("assistant", calls=(ToolCall("a1b2c3d4e", "ping", '{"host": "db"}'),)),
    Message("tool", "[E1] db is up: 4 of 4 replies", call_id="a1b2c3d4e"),
]


@tool
async def ping(host: str) -> str:
    """Ping a host."""
    return f"{host} is up"


async def check(config, window):
    model = open_model(config)

    async def lists_models():
        return ", ".join(await list_models(config))[:80]

    async def streams_with_usage():
        drafts, request = [], Request(SYSTEM, [Message("user", "What is the capital of France?")])
        reply = await model.complete(request, drafts.append)
        assert len(drafts) > 1, "the reply came in one piece"
        assert reply.prompt_tokens != request_tokens(request), "the usage is our own estimate"
        return f"{len(drafts)} drafts, {reply.prompt_tokens} + {reply.completion_tokens} tokens: {reply.message.text!r}"

    async def answer(messages, tools=()):
        reply = await model.complete(Request(SYSTEM, messages, tools))
        return f"{reply.message.text[:80]!r}, {len(reply.message.calls)} calls, cut short: {reply.cut_short}"

    async def overflows():
        try:
            await answer([Message("user", "one two " * window)])
        except ContextOverflow as error:
            return str(error)
        raise AssertionError("the server took twice its window, so it drops input in silence")

    checks = {
        "models": lists_models,
        "streaming and usage": streams_with_usage,
        "tools": lambda: answer(HISTORY[:1], [ping]),
        "tool history": lambda: answer(HISTORY, [ping]),
        "tool history, no tools": lambda: answer([*HISTORY, Message("user", "Answer now.")]),
        "image": lambda: answer([Message("user", "What colour is this?", images=(PIXEL,))]),
    } | ({"overflow": overflows} if window else {})
    failures = 0
    for name, run in checks.items():
        started = time.monotonic()
        try:
            outcome = f"ok: {await run()}"
        except (ModelError, AssertionError) as error:
            outcome, failures = f"FAILED: {error}", failures + 1
        print(f"{name:24}{time.monotonic() - started:5.1f} s  {outcome}", flush=True)
    await model.close()
    return failures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("model")
    parser.add_argument("--api", choices=["auto", "chat", "responses"], default="auto")
    parser.add_argument("--window", type=int, help="the model's window in tokens; overflow is checked only with this")
    given = parser.parse_args()
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING))
    config = ModelConfig(given.url, os.environ.get("OPENAI_API_KEY"), given.model, given.api)
    sys.exit(bool(asyncio.run(check(config, given.window))))
