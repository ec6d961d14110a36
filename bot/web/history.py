"""A session as the page shows it: what people typed, the model's calls and answers, and the bot's own cards."""

import asyncio
import uuid
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import itemgetter
from typing import Any

from bot.approvals.card import card_key
from bot.conversations.answers import INTERRUPTED, Unanswered
from bot.conversations.question import readings_in
from bot.conversations.unfinished import Unfinished
from bot.store.outbox import Post
from bot.store.proposals import Ticket
from bot.store.sessions import Session
from bot.store.store import Store
from bot.store.transcripts import Entry
from bot.text.cards import Card
from bot.web.render import as_html, card_view
from bot.web.state import VISITOR
from bot.web.wire import as_json, rfc3339
from engine.evidence import Evidence
from engine.language import Language
from engine.redact import redact
from engine.text import clip

Item = dict[str, Any]

MESSAGES_SHOWN = 500
ARGUMENTS_SHOWN = 1000

# Cards that stand for what the transcript lacks, by how their keys begin. A question and its reply share the rest.
_ASKED, _REPLY, _FAILURE = "asked", "reply", "failure"


async def reached_the_model(session: Session, since: float, store: Store) -> bool:
    return any(entry.at >= since for entry in await store.transcript(session.id).entries(limit=1))


async def keep_exchange(session: Session, typed: str | None, card: Card, store: Store) -> bool:
    """Commands, answers given with no model, and footnotes never reach the transcript, yet must survive a reload.

    `typed` is None if the transcript has the question. False if the exchange cannot be kept.
    """
    if session.channel:  # a card here would be posted to Slack
        return False
    key, failed = uuid.uuid4().hex, isinstance(card, Unanswered)
    if typed is not None or card.status or failed:
        async with store.transaction():
            if typed is not None:
                await store.outbox.put(session.id, f"{_ASKED}:{key}", Card(typed))
            reply = Card(card.markdown, card.status)
            await store.outbox.put(session.id, f"{_FAILURE if failed else _REPLY}:{key}", reply)
    return True


async def thread_of(session: Session, unfinished: Unfinished, store: Store, *, busy: bool) -> list[Item]:
    entries = await store.transcript(session.id).entries(MESSAGES_SHOWN)
    posts, evidence = await store.outbox.of_session(session.id), await store.evidence(session.id).all(MESSAGES_SHOWN)
    tickets = await store.proposals.of_session(session.id)

    def weave() -> list[Item]:
        said = list(_said(entries, evidence))
        if unfinished.is_news_to(entries):
            said += _so_far(unfinished, session.language, busy=busy)
        return [
            item | {"at": rfc3339(item["at"])}
            for item in _weave(sorted(said, key=itemgetter("at")), list(_posted(posts, tickets)))
        ]

    return await asyncio.to_thread(weave)


def evidence_view(evidence: Evidence) -> Item:
    return {name: getattr(evidence, name) for name in ("id", "tool", "query", "status", "summary", "link")}


def _weave(said: list[Item], posted: Sequence[Item]) -> list[Item]:
    times, others = [item["at"] for item in said], []
    asked = {item["key"].partition(":")[2] for item in posted if item["kind"] == "question"}
    for item in posted:
        last = bisect_right(times, item["at"]) - 1
        if item["kind"] == "card" or last < 0:
            others.append(item)
        elif item["key"].partition(":")[2] in asked:  # a command given during an answer goes after that answer
            rest = takewhile(lambda each: each["kind"] != "question", said[last + 1 :])
            others.append(item | {"at": max([item["at"], *(each["at"] for each in rest)])})
        elif said[last]["kind"] == "answer":  # it takes the place of the answer that it says more about
            said[last] = item | {"at": times[last]}
        else:
            others.append(item)
    return sorted([*said, *others], key=itemgetter("at"))


def _so_far(unfinished: Unfinished, language: Language, *, busy: bool) -> Iterator[Item]:
    known: Item = {"at": unfinished.at}
    if unfinished.question:
        yield known | {
            "key": f"reading:{unfinished.at}",
            "kind": "question",
            "author": "web",
            "text": unfinished.question,
        }
    if not busy:
        yield known | {"key": "unfinished", "kind": "answer", **card_view(Card(unfinished.text, INTERRUPTED(language)))}
    elif unfinished.text.strip():
        yield known | {"key": "unfinished", "kind": "answer", "html": as_html(unfinished.text), "draft": True}


def _said(entries: Sequence[Entry], evidence: Sequence[Evidence]) -> Iterator[Item]:
    by_id, calls = {each.id: evidence_view(each) for each in evidence}, dict[str | None, Item]()
    for entry in entries:
        message, known = entry.message, {"key": f"{entry.message.role}:{entry.at}", "at": entry.at}
        if message.role == "user" and entry.author:
            yield known | {"kind": "question", "author": entry.author, "text": entry.typed}
            for name, evidence_id in readings_in(message, entry.typed or "").items():
                reading = {"kind": "call", "tool": "read_document", "arguments": as_json({"path": name}).decode()}
                yield known | reading | {"key": evidence_id, "finished": True, "evidence": by_id.get(evidence_id)}
        elif message.role == "assistant" and message.text.strip():
            yield known | {"kind": "answer", "text": message.text, "html": as_html(message.text)}
        elif message.role == "tool" and message.call_id in calls:  # yielded earlier, and still ours to fill in
            calls[message.call_id] |= {"finished": True, "evidence": by_id.get(message.evidence_id or "")}
        for call in message.calls:
            arguments = redact(clip(call.arguments, ARGUMENTS_SHOWN))
            key = f"call:{entry.at}:{call.id}"
            calls[call.id] = {"key": key, "at": entry.at, "kind": "call", "tool": call.name, "arguments": arguments}
            yield calls[call.id]


def _posted(posts: Sequence[Post], tickets: Sequence[Ticket]) -> Iterator[Item]:
    approvers = {card_key(ticket): ticket.proposal.plan.approvers for ticket in tickets}
    for post in posts:
        prefix, known = post.key.partition(":")[0], {"key": post.key, "at": post.created_at}
        if prefix == _ASKED:
            yield known | {"kind": "question", "author": "web", "text": post.card.markdown}
        elif not post.is_answer:  # the transcript has those
            kind = {_REPLY: "answer", _FAILURE: "failure"}.get(prefix, "card")
            who = approvers.get(post.key)
            barred = {} if who is None or VISITOR.id in who else {each.action: who for each in post.card.buttons}
            yield known | {"kind": kind, **card_view(post.card, barred)}
