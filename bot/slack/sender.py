"""Decides which card gets each call that Slack's rates allow. One sender works for all replicas."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import inf

import structlog
from cachetools import TTLCache

from bot.slack.api import Api
from bot.slack.blocks import Message
from bot.slack.delivery import Delivery, messages_for
from bot.slack.directory import Directory
from bot.slack.errors import CLOSED_CHANNEL, RateLimited, Refused, SlackError
from bot.slack.pace import EDIT, POST, Allowance
from bot.slack.record import Record
from bot.store.database import StoreError
from bot.store.leases import LeaseLost
from bot.store.outage import OUTAGE
from bot.store.outbox import Post
from bot.store.sessions import Session
from bot.store.store import Store
from bot.text.cards import Priority
from engine.backoff import Backoff

LEASE = "slack-sender"
HELD_BACK_SECONDS = 0.1  # between two looks while a card waits for Slack's rates
MIN_GAP_SECONDS = 0.02  # between two looks at the outbox, however fast it changes
CALLS_AT_ONCE = 30
PLACEHOLDER_AFTER_SECONDS = 1.2  # an answer that is ready this soon needs no "Thinking…" before it
SLACK_TROUBLE = Backoff(1, longest=15)
WRONG_SETUP = Backoff(15, longest=15, within=86_400)  # until a person mends a token, a scope or a channel
MAX_TRACKED = 5000

log = structlog.get_logger()


class Sender:
    def __init__(self, store: Store, api: Api, directory: Directory, alert_channel: str | None) -> None:
        self._store = store
        self._api = api
        self._directory = directory
        self._alert_channel = alert_channel
        self._working: dict[str, tuple[asyncio.Task[None], Allowance | None]] = {}  # by session
        self._rendered: TTLCache[tuple[int, int, int, bool], list[Message]] = TTLCache(1000, 60)
        self._pauses: TTLCache[str, tuple[float, int]] = TTLCache(MAX_TRACKED, 120)  # until when, and the failures
        self._placeholders: TTLCache[int, None] = TTLCache(MAX_TRACKED, 120)  # each is owed a last edit
        self._just_answered: dict[Allowance, bool] = {}
        self._finishing = False
        self._leading = False

    async def run(self) -> None:
        while not self._finishing:
            try:
                async with self._store.leases.hold(LEASE):
                    await self._lead()
                return
            except (LeaseLost, StoreError) as error:
                log.warning("slack_sender_interrupted", error=str(error))
            except Exception:  # a dead sender would leave the bot mute while it looks healthy
                log.exception("slack_sender_failed")
            await asyncio.sleep(OUTAGE.pause(1))

    def finish(self) -> bool:
        """Make `run` return once nothing is due. False if another replica is the sender, and will see to that."""
        self._finishing = True
        self._store.outbox.bell.ring()
        return self._leading

    async def _lead(self) -> None:
        self._leading = True
        try:
            while True:
                nap, looked_at = self._store.outbox.bell.listen(), time.monotonic()
                try:
                    is_any_due, next_due_at = await self._store.outbox.outlook()
                    held_back = await self._start_calls(is_any_due)
                    if self._finishing and not self._working and all(each >= Priority.PROGRESS for each in held_back):
                        return
                    nothing_to_do_for = min(next_due_at - time.time(), self._pause_left(looked_at))
                    await nap(HELD_BACK_SECONDS if held_back else nothing_to_do_for)
                except StoreError as error:  # a lease that is let go of now could not be taken again until it ran out
                    log.warning("slack_outbox_unavailable", error=str(error))
                    await asyncio.sleep(OUTAGE.pause(1))
                await asyncio.sleep(MIN_GAP_SECONDS)
        finally:
            self._leading = False
            for task in (tasks := [task for task, _ in self._working.values()]):
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            self._working.clear()

    async def _start_calls(self, is_any_due: bool) -> list[int]:
        """Start every call that can go now, one at a time for each session. Returns the priorities of the rest."""
        # Only here is a session freed: if its call ended during the read, what was read of it would be stale.
        self._working = {key: work for key, work in self._working.items() if not work[0].done()}
        due = await self._due_by_session() if is_any_due else []
        candidates = [each for cards in due for each in _next_in_line(cards)]
        # Counted once: a call that came free halfway down the list would go to a card that is less urgent.
        spare = {allowance: allowance.spare for _, each in candidates if (allowance := self._allowance(each))}
        claimed = Counter(allowance for task, allowance in self._working.values() if not task.done())
        for priority, delivery in sorted(candidates, key=lambda candidate: self._rank(*candidate)):
            if delivery.session.id not in self._working and len(self._working) < CALLS_AT_ONCE:
                allowance = self._allowance(delivery)
                if not allowance or self._can_afford(delivery, priority, spare[allowance] - claimed[allowance]):
                    claimed[allowance] += 1
                    self._start(delivery, allowance)
        return [priority for priority, delivery in candidates if delivery.session.id not in self._working]

    async def _due_by_session(self) -> list[list[Delivery]]:
        due = [post for post in await self._store.outbox.sendable() if post.session_id not in self._working]
        sessions = await self._store.sessions.several({post.session_id for post in due}) if due else {}
        found: dict[str, list[Delivery]] = defaultdict(list)
        for post in due:
            if (session := sessions.get(post.session_id)) and not self._is_paused(session.id, session.channel):
                try:
                    found[session.id].append(await self._delivery(post, session))
                except Exception:
                    log.exception("slack_card_failed", session=session.id, card=post.key)
                    await self._store.outbox.mark_sent(post)
        return list(found.values())

    async def _delivery(self, post: Post, session: Session) -> Delivery:
        key = post.id, post.version, (record := Record.of(post)).refusals_of(post), bool(record.picture)
        messages = self._rendered[key] = self._rendered.get(key) or await messages_for(post, session)
        return Delivery(self._store, self._api, self._directory, post, session, messages, record)

    def _rank(self, priority: int, delivery: Delivery) -> tuple[int, float]:
        """By priority, except that a person's answer may have every other call: it never queues behind a storm."""
        allowance = self._allowance(delivery)
        its_turn = allowance and _is_answer(delivery.post) and not self._just_answered.get(allowance, True)
        return -1 if its_turn else priority, delivery.post.due_at or 0

    def _can_afford(self, delivery: Delivery, priority: int, spare: float) -> bool:
        """Progress gets only the edits that are left once each placeholder's last one is set aside."""
        if spare < 1 or priority < Priority.PROGRESS or delivery.next_method not in (POST, EDIT):
            return spare >= 1
        edits, owed = self._api.pace.allowance(EDIT), len(self._placeholders)
        if delivery.record.messages:
            return delivery.next_method == POST or spare >= min(owed + 2, edits.most)
        return time.time() - delivery.post.created_at > PLACEHOLDER_AFTER_SECONDS and edits.spare >= owed + 1

    def _allowance(self, delivery: Delivery) -> Allowance | None:
        method = delivery.next_method
        return self._api.pace.allowance(method, delivery.channel) if method else None

    def _start(self, delivery: Delivery, allowance: Allowance | None) -> None:
        if delivery.post.priority == Priority.PROGRESS and not delivery.record.messages:
            self._placeholders[delivery.post.id] = None
        elif delivery.post.priority != Priority.PROGRESS:
            self._placeholders.pop(delivery.post.id, None)
        if allowance:
            self._just_answered[allowance] = _is_answer(delivery.post)
        task = asyncio.create_task(self._advance(delivery), name=f"slack-card-{delivery.post.id}")
        task.add_done_callback(self._store.outbox.bell.ring)
        self._working[delivery.session.id] = task, allowance

    async def _advance(self, delivery: Delivery) -> None:
        about = log.bind(session=delivery.session.id, card=delivery.post.key, channel=delivery.session.channel)
        try:
            try:
                await delivery.advance()
                self._pauses.pop(delivery.session.id, None)
            except Refused as error:
                if error.is_about_content and await delivery.take_out_picture():
                    about.info("slack_image_not_ready", error=str(error))
                    return
                about.error("slack_refused_card", error=str(error), remedy=error.remedy)
                await self._after_refusal(delivery, error)
        except RateLimited:
            pass  # the allowance knows how long to wait
        except Exception as error:
            if isinstance(error, SlackError | StoreError):
                about.warning("slack_card_delayed", error=str(error))
            else:
                about.exception("slack_card_failed")
            self._pause(delivery.session.id, SLACK_TROUBLE)

    async def _after_refusal(self, delivery: Delivery, error: Refused) -> None:
        session, fallback = delivery.session, self._alert_channel
        is_lost_alert = delivery.opens_thread and session.surface == "incident" and error.code in CLOSED_CHANNEL
        if error.is_about_content:
            await delivery.count_refusal()
        elif is_lost_alert and fallback and self._directory.address(fallback) != delivery.channel:
            await self._store.sessions.update(session.id, channel=fallback, channel_name=None)
        elif WRONG_SETUP.is_spent(0, time.time() - delivery.post.updated_at):
            await self._store.outbox.mark_sent(delivery.post)
        else:  # once a person has mended it, the channel catches up
            self._pause(session.channel or "", WRONG_SETUP)

    def _pause(self, session_or_channel: str, backoff: Backoff) -> None:
        failures = self._pauses.get(session_or_channel, (0, 0))[1] + 1
        self._pauses[session_or_channel] = time.monotonic() + backoff.pause(failures) / self._api.pace.speed, failures

    def _pause_left(self, since: float) -> float:
        """Seconds until the first pause ends, of those that still held at that time."""
        return min((until for until, _ in self._pauses.values() if until > since), default=inf) - time.monotonic()

    def _is_paused(self, *keys: str | None) -> bool:
        return any(self._pauses.get(key or "", (0, 0))[0] > time.monotonic() for key in keys)


def _next_in_line(deliveries: list[Delivery]) -> Iterator[tuple[int, Delivery]]:
    """Those of one session's cards that may go next, with their priorities.

    Edits go in any order. Of the cards with messages still to add only the oldest may go, and it is as urgent as any
    that waits behind it.
    """
    growing = [delivery for delivery in deliveries if delivery.adds_messages]
    if growing:
        yield min(delivery.post.priority for delivery in growing), growing[0]
    yield from ((delivery.post.priority, delivery) for delivery in deliveries if not delivery.adds_messages)


def _is_answer(post: Post) -> bool:
    return post.is_answer and post.priority < Priority.PROGRESS
