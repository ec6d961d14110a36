"""The words that are commands in a thread, a web chat or the terminal."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from bot.commands.buttons import IS_OVER, look_again
from bot.commands.postmortem import postmortem
from bot.commands.pulse import Caller, Commands
from bot.conversations.agents import Agents
from bot.conversations.question import Question
from bot.incidents.alert import Episode
from bot.incidents.incident import Incident
from bot.store.sessions import Session
from bot.store.store import Store
from bot.store.switches import PAUSED
from bot.text.cards import Card
from bot.text.markdown import literal
from bot.triage.parts import Triage
from engine.context import Context
from engine.language import Language, Phrase
from engine.text import one_line

IN_ENGLISH = {
    "重置": "reset", "上下文": "context", "停止": "stop", "复盘": "postmortem", "拆分": "split",
    "重新排查": "look again", "恢复运行": "resume", "帮助": "help",
}  # fmt: skip
_BARE = "|".join(word for pair in IN_ENGLISH.items() if "split" not in pair for word in pair)
_SPLIT = r"(split|拆分)(?: |(?<=分)(?=[!-~]+[。！]?$))(.+)"  # Chinese puts no space before a Latin name
_COMMAND = re.compile(rf"/?(?:please |请)?(?:({_BARE})(?:,? please)?[.!。！]?|{_SPLIT})", re.I)

RESET = Phrase("Done. I have forgotten this conversation so far.", "已重置，之前的对话内容已忘记。")
BUSY = Phrase("I am still answering. Say `stop` first, or wait.", "我还在回答，请先说 `stop` 或稍候。")
STOPPING = Phrase("Stopping.", "正在停止。")
IDLE = Phrase("I am not doing anything here.", "这里没有正在进行的任务。")
CONTEXT = Phrase(
    "{messages} messages, {summarised} of them summarised · about {tokens:,} of {most:,} tokens · "
    "{evidence} results · {files} files · persona {persona} · model {model}",
    "共 {messages} 条消息，其中 {summarised} 条已摘要 · 约 {tokens:,} / {most:,} token · "
    "{evidence} 条证据 · {files} 个文件 · 角色 {persona} · 模型 {model}",
)
NO_CONTEXT = Phrase(
    "No model is set. {evidence} results · {files} files", "未配置模型。{evidence} 条证据 · {files} 个文件"
)
HELP = Phrase(
    "Ask me anything here, or drop a file. I also know `look again`, `split NAME`, `postmortem`, `stop`, `context`, "
    "`reset` and `resume`.",
    "可以直接提问或发送文件。也可以说 `重新排查`、`拆分 名称`、`复盘`、`停止`、`上下文`、`重置` 或 `恢复运行`。",
)
NO_INCIDENT = Phrase(
    "A postmortem needs an incident. Ask for it in an alert's thread.", "复盘需要对应的事件，请在告警帖中使用。"
)
NO_MATCH = Phrase(
    "No alert here has that name, service or node. There are: {names}",
    "这里没有匹配该名称、服务或节点的告警。现有：{names}",
)
ALL_MATCH = Phrase(
    "That is every alert here, so there is nothing to split it from.", "这已是本帖的全部告警，无需拆分。"
)
SPLIT = Phrase("Split off as incident {id}, with a thread of its own.", "已拆分为事件 {id}，并单独开帖。")


def command_in(text: str) -> tuple[str, str]:
    """Its English name and its argument. Both are empty if the text is not a command."""
    match = _COMMAND.fullmatch(one_line(text[:300]))
    if match is None:
        return "", ""
    word = (match[1] or match[2]).lower()
    return IN_ENGLISH.get(word, word), match[3] or ""


@dataclass(frozen=True)
class ThreadCommands:
    store: Store
    agents: Agents
    triage: Triage
    pulse: Commands

    async def run(self, session: Session, question: Question, context: Context) -> Card | None:
        """None if it is not a command."""
        (word, argument), language = command_in(question.text), session.language
        if question.files or not word:
            return None
        incident = await self.store.incidents.of_session(session.id)
        match word:
            case "stop":
                return Card((STOPPING if await self.store.jobs.stop(session.id) else IDLE)(language))
            case "reset":
                if await self.store.jobs.any_in(session.id):
                    return Card(BUSY(language))
                await self.store.transcript(session.id).forget()
                return Card(RESET(language))
            case "look again":
                if incident and not incident.resolved_at:
                    return Card(await look_again(self.triage, incident, language=language))
                return Card(IS_OVER(language)) if incident and self.agents.base is None else None
            case "resume":  # Slack allows no /pulse in a thread
                if not await self.store.switches.get(PAUSED):
                    return None
                return Card((await self.pulse.run(word, Caller(question.person, session.channel or ""))).markdown)
            case "help":
                return Card(HELP(language))
            case "context":
                return Card(await self._context(session, context))
            case "postmortem":
                return Card(await postmortem(incident, self.store, language) if incident else NO_INCIDENT(language))
        return await self._split(incident, argument, question, language) if incident else None

    async def _context(self, session: Session, context: Context) -> str:
        kept = {"evidence": session.evidence_count, "files": len(await self.store.files(session.id).names())}
        if (agent := self.agents.base) is None:
            return NO_CONTEXT(session.language, **kept)
        size = await agent.compactor.describe(context)
        return CONTEXT(
            session.language,
            **kept,
            messages=size.messages,
            summarised=size.summarised,
            tokens=size.tokens,
            most=size.context_tokens,
            persona=literal(await self.agents.persona_in(session.channel or session.surface)),
            model=literal(agent.model.name),
        )

    async def _split(self, incident: Incident, what: str, question: Question, language: Language) -> Card | None:
        def is_named(alert: Episode) -> bool:
            names = alert.name, alert.service, alert.node, alert.labels.get("instance")
            return _bare(what) in map(_bare, filter(None, names))

        if said := await split(self.triage, incident.id, is_named, question.person.name, language):
            return Card(said)
        if what.count(" ") > 3:  # "split the traffic between the two zones" is a request
            return None
        tallies = (await self.store.episodes.census(incident.id)).tallies
        known = dict.fromkeys(name for each in tallies for name in (each.name, each.service) if name)
        return Card(NO_MATCH(language, names=literal(", ".join(list(known)[:20]))))


def _bare(name: str) -> str:
    return name.strip("`\"“”'.!。！").casefold()


async def split(
    triage: Triage, incident_id: int, is_chosen: Callable[[Episode], bool], who: str, language: Language
) -> str | None:
    """Says what it did. None if no alert is chosen."""
    async with triage.lifecycle() as lifecycle:
        episodes = await triage.store.episodes.of_incident(incident_id, limit=20_000)
        if not (chosen := list(filter(is_chosen, episodes))):
            return None
        if len(chosen) == len(episodes):
            return ALL_MATCH(language)
        own = await lifecycle.split(await triage.store.incidents.require(incident_id), chosen, who)
    return SPLIT(language, id=own.id)
