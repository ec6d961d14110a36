"""The words that are commands in a thread, a web chat or the terminal."""

import re
from dataclasses import dataclass

from bot.cards import Card
from bot.conversations.agents import Agents
from bot.conversations.question import Question
from bot.markdown import literal
from bot.store.incidents import GROUPING, Incident
from bot.store.sessions import Session
from bot.store.store import Store
from bot.triage.grouping import Grouping
from bot.triage.postmortem import postmortem
from engine.context import Context
from engine.language import Phrase
from engine.text import one_line

_COMMAND = re.compile(r"/?(?:(reset|context|stop|postmortem|重置|上下文|停止|复盘)[.!。！]?|(split|拆分) (.+))", re.I)
IN_ENGLISH = {"重置": "reset", "上下文": "context", "停止": "stop", "复盘": "postmortem", "拆分": "split"}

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
    if match is None or (match[3] or "").count(" ") > 3:  # "split the traffic between the two zones" is a request
        return "", ""
    word = (match[1] or match[2]).lower()
    return IN_ENGLISH.get(word, word), match[3] or ""


@dataclass(frozen=True)
class ThreadCommands:
    store: Store
    agents: Agents
    grouping: Grouping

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
                if await self.store.jobs.any_in(lane=session.id):
                    return Card(BUSY(language))
                await self.store.transcript(session.id).forget()
                return Card(RESET(language))
            case "context":
                return Card(await self._context(session, context))
            case "postmortem":
                return Card(await postmortem(incident, self.store, language) if incident else NO_INCIDENT(language))
        return Card(await self._split(incident, argument, session, question)) if incident else None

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

    async def _split(self, incident: Incident, what: str, session: Session, question: Question) -> str:
        wanted = what.strip("`\"“”'").casefold()
        async with self.store.transaction(lock=GROUPING):
            episodes = await self.store.episodes.of_incident(incident.id, limit=20_000)
            names = [
                list(filter(None, (each.name, each.service, each.node, each.labels.get("instance"))))
                for each in episodes
            ]
            chosen = [each for each, own in zip(episodes, names, strict=True) if wanted in map(str.casefold, own)]
            if not chosen:
                known = list(dict.fromkeys(name for own in names for name in own[:2]))
                return NO_MATCH(session.language, names=literal(", ".join(known[:20])))
            if len(chosen) == len(episodes):
                return ALL_MATCH(session.language)
            return SPLIT(session.language, id=(await self.grouping.split(incident, chosen, question.person.name)).id)
