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
from engine.language import Phrase
from engine.memory.notebook import Notebook
from engine.messages import Message
from engine.model import ModelError, Request
from engine.model_config import ModelConfig
from engine.providers import open_model
from engine.result import ToolError
from engine.tool import tool
from tools.health import Check

MODEL = Phrase("model", "模型")
SMALL_MODEL = Phrase("small model", "小模型")
NO_MODEL = Phrase(
    "none is set, so alerts get the evidence report and questions no answer",
    "未配置：告警只会得到证据报告，提问不会有回答",
)
SET_MODEL = Phrase(
    "Set OPENAI_API_KEY, or OPENAI_BASE_URL and OPENAI_MODEL.",
    "请设置 OPENAI_API_KEY，或设置 OPENAI_BASE_URL 和 OPENAI_MODEL。",
)
CALLED = Phrase(
    "{model} at {host} called a tool in {seconds:.1f} s", "{host} 上的 {model} 用 {seconds:.1f} 秒调用了工具"
)
ANSWERED = Phrase("{model} at {host} answered in {seconds:.1f} s", "{host} 上的 {model} 用 {seconds:.1f} 秒给出了回答")
NO_CALL = Phrase(
    "{model} at {host} answers, but did not call the tool that it was asked to",
    "{host} 上的 {model} 有回答，但没有按要求调用工具",
)
ENABLE_TOOLS = Phrase(
    "Set OPENAI_MODEL to a model that can call tools, or turn tool calling on in its server.",
    "请把 OPENAI_MODEL 设为支持工具调用的模型，或在其服务器上开启工具调用。",
)

STORE = Phrase("store", "存储")
CHECK_STORE_URL = Phrase(
    "Check PULSE_STORE_URL, that the database exists, and that its user may create tables.",
    "请检查 PULSE_STORE_URL，并确认数据库已存在、其用户有权建表。",
)
CHECK_STORE_FILE = Phrase(
    "Check that {file} can be written and its disk has room, or set PULSE_DATA_DIR.",
    "请确认 {file} 可写且磁盘还有空间，或设置 PULSE_DATA_DIR。",
)
PAUSE = Phrase("pause", "暂停")
PAUSED_BY = Phrase("{who} has paused actions and automatic triage", "{who} 已暂停所有操作和自动排查")
RESUME = Phrase("Run pulseagent resume when that is over.", "需要恢复时，请运行 pulseagent resume。")

NOTES = Phrase("notes", "笔记")
OPEN_FOLDER = Phrase(
    "Let this user read and write {folder}, or set PULSE_MEMORY_DIR.",
    "请允许当前用户读写 {folder}，或设置 PULSE_MEMORY_DIR。",
)
CANNOT_SAVE = Phrase("no note can be saved: {why}", "无法保存笔记：{why}")
NOTES_IN = Phrase("{count} in {folder}", "{folder} 中有 {count} 条")
FAULTY_NOTES = Phrase(
    "{all}, {count} of them with a problem, such as {file}: {problem}",
    "{all}，其中 {count} 条有问题，例如 {file}：{problem}",
)
STILL_SEARCHED = Phrase(
    "They are still searched. pulseagent memory list shows each problem.",
    "它们仍可被搜索到。pulseagent memory list 会列出每个问题。",
)

SERVER = Phrase("server", "服务端")
MAY_LISTEN = Phrase("may listen on {host}, port {port}", "可以监听 {host} 的 {port} 端口")


@tool
async def confirm(word: str) -> str:
    """Confirm that tools work."""
    return word


async def check_model(name: str, config: ModelConfig | None, *, with_tool: bool) -> list[Check]:
    if config is None:
        return [Check(name, "warning", NO_MODEL.both(), SET_MODEL.both())]
    began = time.monotonic()
    model = open_model(replace(config, attempts=1))
    try:
        reply = await model.complete(_test_request(with_tool))
    except ModelError as error:
        return [Check.failure(name, error)]  # its message ends with the remedy
    finally:
        await model.close()
    facts = {"model": config.name, "host": config.host, "seconds": time.monotonic() - began}
    if with_tool and not any(call.name == confirm.name for call in reply.message.calls):
        return [Check(name, "failed", NO_CALL.both(**facts), ENABLE_TOOLS.both())]
    return [Check(name, "ok", (CALLED if with_tool else ANSWERED).both(**facts))]


def _test_request(with_tool: bool) -> Request:
    wish, tools = ("Call the tool confirm with the word ready.", [confirm]) if with_tool else ("Say ready.", [])
    return Request("This is a test of the connection.", [Message("user", wish)], tools)


async def check_store(settings: Settings) -> list[Check]:
    try:
        async with open_store(settings.store_url) as store:
            pauser = await store.switches.get(PAUSED)
    except StoreError as error:
        remedy = CHECK_STORE_URL if settings.pulse_store_url else CHECK_STORE_FILE
        return [Check.failure(STORE.both(), error, remedy.both(file=settings.store_file))]
    checks = [Check(STORE.both(), "ok", settings.pulse_store_url or str(settings.store_file))]
    if pauser:
        checks.append(Check(PAUSE.both(), "warning", PAUSED_BY.both(who=pauser), RESUME.both()))
    return checks


async def check_notes(notebook: Notebook) -> list[Check]:
    name, remedy = NOTES.both(), OPEN_FOLDER.both(folder=notebook.folder)
    try:
        notes = await notebook.all()
        await asyncio.to_thread(lambda: tempfile.TemporaryFile(dir=notebook.folder).close())
    except ToolError as error:
        return [Check.failure(name, error, remedy)]
    except OSError as error:
        return [Check(name, "failed", CANNOT_SAVE.both(why=error.strerror), remedy)]
    detail = NOTES_IN.both(count=len(notes), folder=notebook.folder)
    if faulty := [note for note in notes if note.problem]:
        detail = FAULTY_NOTES.both(all=detail, count=len(faulty), file=faulty[0].file, problem=faulty[0].problem)
        return [Check(name, "warning", detail, STILL_SEARCHED.both())]
    return [Check(name, "ok", detail)]


async def check_sign_in(settings: Settings) -> list[Check]:
    try:
        require_tokens(settings)
    except SettingsError as error:
        return [Check.failure(SERVER.both(), error)]  # its message ends with the remedy
    return [Check(SERVER.both(), "ok", MAY_LISTEN.both(host=settings.pulse_host, port=settings.pulse_port))]
