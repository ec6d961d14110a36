"""`/pulse` commands, given on the page."""

import asyncio
from dataclasses import replace

from aiohttp import web
from pydantic import BaseModel, Field

from bot.commands.pulse import Caller, Reply
from bot.web.render import as_html
from bot.web.state import APP, LOAD, VISITOR
from bot.web.wire import language_asked, read_json, reply


class _Command(BaseModel):
    text: str = Field(max_length=2000)


async def run_command(request: web.Request) -> web.Response:
    """Run a `/pulse` command."""
    said = await run_as_visitor(request, (await read_json(request, _Command)).text)
    return reply({"html": await asyncio.to_thread(as_html, said.markdown)})


async def run_as_visitor(request: web.Request, command: str) -> Reply:
    app = request.app[APP]
    language = language_asked(request, app.settings.pulse_language)
    commands = replace(app.commands, settings=app.settings.model_copy(update={"pulse_language": language}))
    with request.app[LOAD].commands.take():
        return await commands.run(command, Caller(VISITOR, "web"))
