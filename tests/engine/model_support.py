from contextlib import asynccontextmanager

from engine.messages import Message
from engine.model import Request
from engine.providers import ModelConfig, open_model
from engine.tool import tool
from tests.fakes.model import fake_model

QUESTION = Message("user", "Is db up?")


@tool
async def ping(host: str = "localhost") -> str:
    """Ping a host."""
    return f"{host} is up"


@asynccontextmanager
async def opened(server, **settings):
    model = open_model(ModelConfig(**{"base_url": server.url, "model": server.name, "retry_pause": 0.01} | settings))
    try:
        yield model
    finally:
        await model.close()


@asynccontextmanager
async def connected(script, **settings):
    async with fake_model(script) as server, opened(server, **settings) as model:
        yield model, server


def asking(*messages, tools=(ping,)):
    return Request("Be brief.", messages or [QUESTION], tools)


def answered(reply):
    """The history after this reply and the results of its calls."""
    return [QUESTION, reply.message, *(Message("tool", "up", call_id=call.id) for call in reply.message.calls)]


async def reply_to(*script, request=None, on_draft=None, **settings):
    async with connected(script, **settings) as (model, _):
        return await model.complete(request or asking(), on_draft)
