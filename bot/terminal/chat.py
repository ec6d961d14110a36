"""`pulseagent chat`: questions, and the commands that begin with a slash."""

import asyncio
import difflib
import re
import shlex
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bot.commands.pulse import NEAREST, OTHER_NAMES, USAGE
from bot.conversations.answers import STOPPED
from bot.settings import Settings
from bot.store.database import StoreError
from bot.store.leases import LeaseLost
from bot.terminal.approvals import CALLER, Decision, decide, show_waiting
from bot.terminal.conversation import Conversation, open_conversation
from bot.terminal.keyboard import someone_is_there, unless_interrupted
from bot.terminal.live import Waiting, watching
from bot.terminal.output import say, show
from bot.terminal.prompt import piped_lines, typed_lines
from bot.terminal.uploads import read_file
from bot.text.cards import Card
from bot.text.errors import Failure
from bot.text.markdown import code, code_block, link, literal
from engine.language import Phrase
from engine.redact import redact

OWN_USAGE = {
    "file": Phrase("`file PATH`: attach it to your next question", "`file 路径`：把文件附在下一个问题上"),
    "evidence": Phrase("`evidence E2`: a result in full", "`evidence E2`：查看某条证据的全文"),
    "proposals": Phrase("`proposals`: what waits for approval", "`proposals`：等待审批的提案"),
    "approve": Phrase("`approve ID`: approve a proposal, and run it", "`approve 编号`：批准并执行提案"),
    "reject": Phrase("`reject ID`: reject a proposal", "`reject 编号`：拒绝提案"),
}
# `investigate` is left out: its thread would wait for a server's workers.
COMMANDS = OWN_USAGE | {word: usage for word, usage in USAGE.items() if word not in ("ask", "investigate")}

NO_MODEL = Phrase("no model is set, so only commands and files work", "未配置模型，只能使用命令和文件")
HINT = Phrase(
    "/help lists the commands. Ctrl-C stops an answer, and quit leaves.", "/help 查看命令，Ctrl-C 停止回答，quit 退出。"
)
WORDS = Phrase(
    "`reset` forgets the conversation, `context` shows its size, and `quit` leaves. Alt-Enter begins a new line.",
    "`reset` 清空对话，`context` 查看对话大小，`quit` 退出。Alt-Enter 换行。",
)
ATTACHED = Phrase("📎 {name}. Ask about it, or just press Enter.", "📎 {name}。请提问，或直接回车。")
NOT_A_FILE = Phrase("There is no file {path}", "没有找到文件 {path}")
NO_EVIDENCE = Phrase("There is no result {id} in this conversation.", "本对话中没有证据 {id}。")
WORKING = Phrase("Running {command}…", "正在执行 {command}…")

_QUIT = re.compile(r"/?(quit|exit|退出)[.!。！]?|[/:]q", re.IGNORECASE)
_COMMAND = re.compile(r"/(?:pulse\b\s*)?([a-z]*)(?:\s+(.*))?|(help|帮助|\?)", re.IGNORECASE | re.DOTALL)
_THREAD_WORDS = ("reset", "context", "stop", "postmortem")
_NOT_FOR_HERE = ("ask", "investigate")


async def run_chat(settings: Settings) -> None:
    async with open_conversation(settings) as conversation:
        chat, language = _Chat(conversation), conversation.language
        if someone_is_there():
            agent = conversation.app.toolbox.agent
            model = literal(agent.model.name) if agent else NO_MODEL(language)
            show(Card(f"**PulseAgent** · {model}", HINT(language)))
            lines = typed_lines(settings.pulse_data_dir / "chat_history", COMMANDS)
        else:
            lines = piped_lines()
        async for line in lines:
            if _QUIT.fullmatch(line := line.strip()):
                break
            if line or conversation.has_attachments:
                try:
                    await chat.take(line)
                except (Failure, StoreError, LeaseLost) as error:
                    say(redact(str(error)), stderr=True)
                say("")


@dataclass(frozen=True)
class _Chat:
    conversation: Conversation

    async def take(self, line: str) -> None:
        command = _COMMAND.fullmatch(line)  # `/var/log is full` is a question
        word, rest = ((command[1] or "help").lower(), command[2] or "") if command else ("", "")
        own: dict[str, Callable[[str], Awaitable[None]]] = {
            "file": self._attach,
            "evidence": self._evidence,
            "approve": partial(self._decide, "approve"),
            "reject": partial(self._decide, "reject"),
        }
        if not command or word in _THREAD_WORDS:
            await self.conversation.ask(word or line)
        elif word in _NOT_FOR_HERE and rest:
            await self.conversation.ask(rest if word == "ask" else f"{word} {rest}")
        elif word == "help" or word in _NOT_FOR_HERE:
            self._help()
        elif word == "proposals":
            await show_waiting(self.conversation.app, self.conversation.language)
        elif word in own and rest:
            await own[word](rest)
        elif word in own:
            show(Card(self._usage(word)))
        elif word not in COMMANDS | OTHER_NAMES and (nearest := difflib.get_close_matches(word, COMMANDS, n=1)):
            show(Card(NEAREST(self.conversation.language, word=code(word), usage=self._usage(nearest[0]))))
        else:
            await self._pulse(f"{word} {rest}".strip())

    def _usage(self, word: str) -> str:
        return COMMANDS[word](self.conversation.language).replace("`", "`/", 1)

    def _help(self) -> None:
        show(Card("\n".join([*(f"- {self._usage(word)}" for word in COMMANDS), "", WORDS(self.conversation.language)])))

    async def _pulse(self, command: str) -> None:
        language = self.conversation.language
        with watching(Waiting(WORKING(language, command=redact(command)))):
            reply = await unless_interrupted(self.conversation.app.commands.run(command, CALLER))
        show(Card(reply.markdown if reply else STOPPED(language)))

    async def _attach(self, typed: str) -> None:
        language = self.conversation.language
        if (path := await asyncio.to_thread(_find_file, typed)) is None:
            raise Failure(NOT_A_FILE(language, path=typed))
        name = await self.conversation.attach(await asyncio.to_thread(read_file, path, language))
        say(ATTACHED(language, name=name))

    async def _evidence(self, typed: str) -> None:
        conversation, wanted = self.conversation, f"E{typed.strip('[]').lstrip('Ee')}"
        if (found := await conversation.app.store.evidence(conversation.session.id).get(wanted)) is None:
            raise Failure(NO_EVIDENCE(conversation.language, id=wanted))
        show(Card(f"{link(f'{found.id} {found.tool}', found.link)} {code(found.query)}\n{code_block(found.text)}"))

    async def _decide(self, decision: Decision, typed: str) -> None:
        await decide(self.conversation.app, decision, typed.lstrip("#"), self.conversation.language)


def _find_file(typed: str) -> Path | None:
    """As it is typed, or with the quotes and backslashes that dropping it on a terminal adds."""
    with suppress(ValueError, OSError, RuntimeError):
        if (path := Path(typed).expanduser()).is_file():
            return path
        if (path := Path(" ".join(shlex.split(typed))).expanduser()).is_file():
            return path
    return None
