"""`/pulse …`, as Markdown in and out. None of these asks the model."""

import difflib
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.approvals.rules import STOPPED
from bot.commands.checkup import checkup_markdown
from bot.commands.digest import digest
from bot.commands.overview import incidents_overview, status_overview
from bot.conversations.agents import Agents
from bot.settings import Settings
from bot.store.store import Store
from bot.store.switches import PAUSED
from bot.text.cards import Person
from bot.text.markdown import code, code_block, literal
from bot.toolbox.toolbox import Toolbox
from bot.triage.parts import Triage
from engine.context import Context
from engine.language import Language, Phrase, language_of
from engine.messages import ToolCall
from engine.redact import redact
from engine.result import ToolError
from engine.scratch import scratch_context
from engine.text import clip, one_line
from tools.diagnosis.checkup.run import checkup

USAGE = {
    "ask": Phrase("`ask QUESTION`: ask anything", "`ask 问题`：提问"),
    "investigate": Phrase(
        "`investigate SERVICE or words`: triage with no alert", "`investigate 服务或描述`：在没有告警时发起排查"
    ),
    "alerts": Phrase("`alerts`: what is firing", "`alerts`：正在触发的告警"),
    "incidents": Phrase(
        "`incidents`: recent incidents, and the noisiest alerts", "`incidents`：近期事件与最频繁的告警"
    ),
    "checkup": Phrase(
        "`checkup`: what is at fault, what soon will be, and what I cannot see", "`checkup`：巡检当前故障、隐患与盲区"
    ),
    "digest": Phrase("`digest`: the last seven days, summed up", "`digest`：最近七天的汇总"),
    "ping": Phrase("`ping HOST [COUNT]`: loss and latency", "`ping 主机 [次数]`：丢包与延迟"),
    "trace": Phrase("`trace HOST [HOPS]`: the route to it", "`trace 主机 [跳数]`：路由追踪"),
    "dns": Phrase("`dns NAME [TYPE]`: its records", "`dns 域名 [类型]`：DNS 记录"),
    "memory": Phrase("`memory [WORDS]`: list or search the notes", "`memory [关键词]`：列出或搜索笔记"),
    "persona": Phrase("`persona [NAME]`: how I talk in this channel", "`persona [名称]`：本频道的回答风格"),
    "status": Phrase("`status`: my sources, model and queue", "`status`：数据源、模型与队列"),
    "pause": Phrase("`pause`: stop all actions and automatic triage", "`pause`：暂停所有操作与自动排查"),
    "resume": Phrase(
        "`resume`: end the pause, and restart stopped approval rules", "`resume`：结束暂停，并恢复已停用的自动审批规则"
    ),
    "help": Phrase("`help`: this list", "`help`：显示本列表"),
}
IN_THREADS = Phrase(
    "In a thread, say `look again`, `stop`, `reset`, `context`, `postmortem` or `split NAME`.",
    "在帖子中可以说 `look again`、`stop`、`reset`、`context`、`postmortem` 或 `split 名称`。",
)
NEAREST = Phrase("There is no command {word}. Did you mean {usage}", "没有 {word} 命令。你是不是想用 {usage}")
UNKNOWN = Phrase(
    "There is no command {word}. To ask a question, begin with `ask`.", "没有 {word} 命令。如需提问，请以 `ask` 开头。"
)
HOW = Phrase("Usage: /pulse {usage}", "用法：/pulse {usage}")
NO_ALERT_SOURCE = Phrase(
    "Set `PROMETHEUS_URL` or `ALERTMANAGER_URL` to see this.", "请先设置 `PROMETHEUS_URL` 或 `ALERTMANAGER_URL`。"
)
OPENED = Phrase("I am looking into it as incident {id}, in {where}.", "已作为事件 {id} 在 {where} 开始排查。")
NOWHERE = Phrase(
    "I cannot post here, and there is no alert channel. Invite me first.",
    "我无法在此发言，也未设置告警频道，请先邀请我。",
)
NO_NOTES = Phrase("No note is about that.", "没有相关笔记。")
NOTES = Phrase("{shown} of {total} notes:", "共 {total} 条笔记，显示 {shown} 条：")
PERSONA_IS = Phrase("The persona here is {persona}. There are: {names}.", "本频道的角色是 {persona}。可选：{names}。")
PERSONA_SET = Phrase("{who} set this channel's persona to {persona}.", "{who} 已将本频道的角色设为 {persona}。")
NOW_PAUSED = Phrase(
    "⏸️ {who} paused me: no actions and no automatic triage until `/pulse resume`. Alerts still open threads.",
    "⏸️ {who} 已将我暂停：在 `/pulse resume` 之前不会执行操作或自动排查，告警仍会开帖。",
)
RESUMED = Phrase("▶️ {who} resumed me.", "▶️ {who} 已将我恢复。")

NOTES_SHOWN = 15
OTHER_NAMES = {
    "": "help",
    "traceroute": "trace",
    "tracert": "trace",
    "dig": "dns",
    "nslookup": "dns",
    "unpause": "resume",
}
_PROBES = {
    "ping": ("ping", "host", "count"),
    "trace": ("traceroute", "host", "max_hops"),
    "dns": ("dns_lookup", "domain", "record_type"),
}


@dataclass(frozen=True)
class Caller:
    person: Person
    channel: str
    channel_name: str | None = None
    can_post: bool = True


@dataclass(frozen=True)
class Reply:
    markdown: str
    public: bool = False  # others in the channel should know
    incident: int | None = None  # the one that it opened


@dataclass(frozen=True)
class _Request:
    word: str
    rest: str
    caller: Caller
    language: Language

    @property
    def usage(self) -> Reply:
        return Reply(HOW(self.language, usage=USAGE[self.word](self.language)))

    @property
    def context(self) -> Context:
        places = frozenset(filter(None, (self.caller.channel, self.caller.channel_name)))
        return scratch_context(
            session_id="command", asker=self.caller.person.signature, channel=places, language=self.language
        )


@dataclass(frozen=True)
class Commands:
    settings: Settings
    store: Store
    toolbox: Toolbox
    agents: Agents
    triage: Triage

    async def run(self, text: str, caller: Caller) -> Reply:
        """`ask` is not here: it begins a conversation, which is the surface's to do."""
        word, _, rest = one_line(redact(text[:2000])).partition(" ")
        word, language = OTHER_NAMES.get(word.lower(), word.lower()), language_of(rest, self.settings.pulse_language)
        commands: dict[str, Callable[[_Request], Awaitable[Reply]]] = {
            **dict.fromkeys(_PROBES, self._probe),
            "investigate": self._investigate,
            "alerts": self._alerts,
            "incidents": self._incidents,
            "checkup": self._checkup,
            "digest": self._digest,
            "memory": self._memory,
            "persona": self._persona,
            "status": self._status,
            "pause": self._pause,
            "resume": self._pause,
            "help": self._help,
        }
        if word not in USAGE:
            nearest = difflib.get_close_matches(word, USAGE, n=1, cutoff=0.6)
            usage = nearest and USAGE[nearest[0]](language)
            return Reply((NEAREST if nearest else UNKNOWN)(language, word=code(clip(word, 40)), usage=usage))
        request = _Request(word, rest, caller, language)
        try:
            return await commands[word](request) if word in commands else request.usage
        except ToolError as error:
            return Reply(literal(str(error)))

    async def _help(self, request: _Request) -> Reply:
        lines = [f"- {usage(request.language)}" for usage in USAGE.values()]
        return Reply("\n".join(["**/pulse**", *lines, "", IN_THREADS(request.language)]))

    async def _probe(self, request: _Request) -> Reply:
        tool, *names = _PROBES[request.word]
        values = request.rest.split()
        if not 1 <= len(values) <= len(names):
            return request.usage
        return await self._call(tool, dict(zip(names, values, strict=False)), request)

    async def _alerts(self, request: _Request) -> Reply:
        if not self.toolbox.sources.prometheus and not self.toolbox.sources.alertmanagers:
            return Reply(NO_ALERT_SOURCE(request.language))
        return await self._call("query_prometheus_alerts", {}, request)

    async def _call(self, tool: str, arguments: dict[str, str], request: _Request) -> Reply:
        evidence = await self.toolbox.executor.call(ToolCall("command", tool, json.dumps(arguments)), request.context)
        return Reply(code_block(evidence.text))

    async def _investigate(self, request: _Request) -> Reply:
        if not request.rest:
            return request.usage
        caller = request.caller
        route = caller.channel if caller.can_post else self.settings.slack_alert_channel
        if not route:
            return Reply(NOWHERE(request.language))
        labels = {"service": request.rest} if " " not in request.rest and request.rest.isascii() else {}
        async with self.triage.lifecycle() as lifecycle:
            incident = await lifecycle.investigate(clip(request.rest, 300), labels, route, caller.person.name)
            if caller.can_post:
                await self.store.sessions.update(incident.session_id, channel_name=caller.channel_name)
        where = (caller.can_post and caller.channel_name) or route
        return Reply(OPENED(request.language, id=incident.id, where=literal(where)), incident=incident.id)

    async def _incidents(self, request: _Request) -> Reply:
        return Reply(await incidents_overview(self.store, self.triage.threads, request.language))

    async def _checkup(self, request: _Request) -> Reply:
        found = await checkup(self.toolbox.analyst.diagnoser, request.context)
        return Reply(checkup_markdown(found, request.language))

    async def _digest(self, request: _Request) -> Reply:
        return Reply(await digest(self.store, request.language))

    async def _status(self, request: _Request) -> Reply:
        return Reply(await status_overview(self.settings, self.store, self.toolbox, request.language))

    async def _memory(self, request: _Request) -> Reply:
        query = "" if request.rest.lower() == "list" else request.rest.removeprefix("search ")
        every = await self.toolbox.notebook.all()
        notes = await self.toolbox.notebook.search(query) if query else every[:NOTES_SHOWN]
        if not notes:
            return Reply(NO_NOTES(request.language))
        lines = [f"- {code(note.file)} {literal(clip(note.description, 150))}" for note in notes]
        return Reply("\n".join([NOTES(request.language, shown=len(notes), total=len(every)), *lines]))

    async def _persona(self, request: _Request) -> Reply:
        channel, personas = request.caller.channel, self.agents.personas
        if chosen := personas.find(request.rest):
            await self.agents.choose(channel, chosen)
            return Reply(
                PERSONA_SET(request.language, who=literal(request.caller.person.name), persona=code(chosen)), True
            )
        names = ", ".join(map(code, personas.names))
        return Reply(PERSONA_IS(request.language, persona=code(await self.agents.persona_in(channel)), names=names))

    async def _pause(self, request: _Request) -> Reply:
        person, pausing = request.caller.person, request.word == "pause"
        async with self.store.incidents.locked():  # so that no proposal slips past it
            if pausing:
                await self.store.switches.set(PAUSED, person.name)
            else:
                await self.store.switches.clear(PAUSED)
                await self.store.switches.clear(STOPPED)
            await self.store.audit.add("paused" if pausing else "resumed", person.signature)
        return Reply((NOW_PAUSED if pausing else RESUMED)(request.language, who=literal(person.name)), public=True)
