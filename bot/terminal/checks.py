"""What `pulseagent doctor` tries that has no check of its own: the model, the store and the notes."""

import asyncio
import tempfile
import time
from dataclasses import replace

from bot.settings import Settings
from bot.store.database import StoreError
from bot.store.store import open_store
from bot.store.switches import PAUSED
from bot.text.errors import SettingsError
from bot.web.access import require_tokens
from engine.memory.notebook import Notebook
from engine.messages import Message
from engine.model import ModelError, Request
from engine.model_config import ModelConfig
from engine.providers import open_model
from engine.result import ToolError
from engine.tool import tool
from tools.health import Check


@tool
async def confirm(word: str) -> str:
    """Confirm that tools work."""
    return word


async def check_model(name: str, config: ModelConfig | None, *, with_tool: bool) -> list[Check]:
    if config is None:
        remedy = "Set OPENAI_API_KEY, or OPENAI_BASE_URL and OPENAI_MODEL."
        return [
            Check(name, "warning", "none is set, so alerts get the evidence report and questions no answer", remedy)
        ]
    wish, tools = ("Call the tool confirm with the word ready.", [confirm]) if with_tool else ("Say ready.", [])
    began = time.monotonic()
    model = open_model(replace(config, attempts=1))
    try:
        reply = await model.complete(Request("This is a test of the connection.", [Message("user", wish)], tools))
    except ModelError as error:
        return [Check(name, "failed", str(error))]  # its message ends with the remedy
    finally:
        await model.close()
    which = f"{config.name} at {config.host}"
    if with_tool and not any(call.name == confirm.name for call in reply.message.calls):
        remedy = "Set OPENAI_MODEL to a model that can call tools, or turn tool calling on in its server."
        return [Check(name, "failed", f"{which} answers, but did not call the tool that it was asked to", remedy)]
    return [
        Check(name, "ok", f"{which} {'called a tool' if with_tool else 'answered'} in {time.monotonic() - began:.1f} s")
    ]


async def check_store(settings: Settings) -> list[Check]:
    try:
        async with open_store(settings.store_url) as store:
            pauser = await store.switches.get(PAUSED)
    except StoreError as error:
        remedy = (
            "Check PULSE_STORE_URL, that the database exists, and that its user may create tables."
            if settings.pulse_store_url
            else f"Check that {settings.store_file} can be written and its disk has room, or set PULSE_DATA_DIR."
        )
        return [Check("store", "failed", str(error), remedy)]
    checks = [Check("store", "ok", settings.pulse_store_url or str(settings.store_file))]
    if pauser:
        detail = f"{pauser} has paused actions and automatic triage"
        checks.append(Check("pause", "warning", detail, "Run pulseagent resume when that is over."))
    return checks


async def check_notes(notebook: Notebook) -> list[Check]:
    remedy = f"Let this user read and write {notebook.folder}, or set PULSE_MEMORY_DIR."
    try:
        notes = await notebook.all()
        await asyncio.to_thread(lambda: tempfile.TemporaryFile(dir=notebook.folder).close())
    except ToolError as error:
        return [Check("notes", "failed", str(error), remedy)]
    except OSError as error:
        return [Check("notes", "failed", f"no note can be saved: {error.strerror}", remedy)]
    detail = f"{len(notes)} in {notebook.folder}"
    if faulty := [note for note in notes if note.problem]:
        detail += f", {len(faulty)} of them with a problem, such as {faulty[0].file}: {faulty[0].problem}"
        return [
            Check("notes", "warning", detail, "They are still searched. pulseagent memory list shows each problem.")
        ]
    return [Check("notes", "ok", detail)]


async def check_sign_in(settings: Settings) -> list[Check]:
    try:
        require_tokens(settings)
    except SettingsError as error:
        return [Check("server", "failed", str(error))]  # its message ends with the remedy
    return [Check("server", "ok", f"may listen on {settings.pulse_host}, port {settings.pulse_port}")]
