"""A session as the page shows it: what people typed, the model's calls and answers, and the bot's own cards."""

import asyncio
import uuid
from collections.abc import Iterator, Sequence
from typing import Any

from bot.conversations.answers import Unanswered
from bot.store.outbox import Post
from bot.store.sessions import Session
from bot.store.store import Store
from bot.store.transcripts import Entry
from bot.text.cards import Card
from bot.web.render import as_html, card_view
from bot.web.wire import rfc3339
from engine.evidence import Evidence
from engine.redact import redact
from engine.text import clip

Item = dict[str, Any]

MESSAGES_SHOWN = 500
ARGUMENTS_SHOWN = 1000

# Cards that stand for what the transcript lacks, by how their keys begin.
_ASKED, _REPLY, _FAILURE = "asked", "reply", "failure"
_SLACK_ANSWER = "answer"  # the transcript has that too


async def reached_the_model(session: Session, since: float, store: Store) -> bool:
    return any(entry.at >= since for entry in await store.transcript(session.id).entries(limit=1))


async def keep_exchange(session: Session, typed: str, card: Card, asked_at: float, store: Store) -> None:
    """Commands, answers given with no model, and footnotes never reach the transcript, yet must survive a reload."""
    if session.channel:  # a card here would be posted to Slack
        return
    key, failed = uuid.uuid4().hex, isinstance(card, Unanswered)
    is_recorded = await reached_the_model(session, asked_at, store)
    if is_recorded and not card.status and not failed:
        return
    async with store.transaction():
        if not is_recorded:
            await store.outbox.put(session.id, f"{_ASKED}:{key}", Card(typed))
        await store.outbox.put(session.id, f"{_FAILURE if failed else _REPLY}:{key}", Card(card.markdown, card.status))


async def thread_of(session_id: str, store: Store) -> list[Item]:
    entries = await store.transcript(session_id).entries(MESSAGES_SHOWN)
    posts, evidence = await store.outbox.of_session(session_id), await store.evidence(session_id).all(MESSAGES_SHOWN)
    return await asyncio.to_thread(_weave, entries, posts, evidence)


def evidence_view(evidence: Evidence) -> Item:
    return {name: getattr(evidence, name) for name in ("id", "tool", "query", "status", "summary", "link")}


def _weave(entries: Sequence[Entry], posts: Sequence[Post], evidence: Sequence[Evidence]) -> list[Item]:
    items: list[Item] = []
    for item in sorted([*_said(entries, evidence), *_posted(posts)], key=lambda item: item["at"]):
        if item["key"].startswith((_REPLY, _FAILURE)):  # it takes the place of the answer that it says more about
            last = next((each for each in reversed(items) if each["kind"] != "card"), None)
            if last and last["kind"] == "answer":
                items.remove(last)
        items.append(item | {"at": rfc3339(item["at"])})
    return items


def _said(entries: Sequence[Entry], evidence: Sequence[Evidence]) -> Iterator[Item]:
    by_id, calls = {each.id: evidence_view(each) for each in evidence}, dict[str | None, Item]()
    for entry in entries:
        message, known = entry.message, {"key": f"{entry.message.role}:{entry.at}", "at": entry.at}
        if message.role == "user" and entry.author:
            yield known | {"kind": "question", "author": entry.author, "text": entry.typed}
        elif message.role == "assistant" and message.text.strip():
            yield known | {"kind": "answer", "text": message.text, "html": as_html(message.text)}
        elif message.role == "tool" and message.call_id in calls:  # yielded earlier, and still ours to fill in
            calls[message.call_id] |= {"finished": True, "evidence": by_id.get(message.evidence_id or "")}
        for call in message.calls:
            arguments = redact(clip(call.arguments, ARGUMENTS_SHOWN))
            key = f"call:{entry.at}:{call.id}"
            calls[call.id] = {"key": key, "at": entry.at, "kind": "call", "tool": call.name, "arguments": arguments}
            yield calls[call.id]


def _posted(posts: Sequence[Post]) -> Iterator[Item]:
    for post in posts:
        prefix, known = post.key.partition(":")[0], {"key": post.key, "at": post.created_at}
        if prefix == _ASKED:
            yield known | {"kind": "question", "author": "web", "text": post.card.markdown}
        elif prefix != _SLACK_ANSWER:
            kind = {_REPLY: "answer", _FAILURE: "failure"}.get(prefix, "card")
            yield known | {"kind": kind, **card_view(post.card)}
