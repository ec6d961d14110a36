"""A `Model` on either of OpenAI's APIs: one deadline, retries within it, and a reply that the loop can trust."""

import asyncio
import json
import logging
import random
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import aclosing
from dataclasses import replace

import structlog

from engine.arguments import fitted
from engine.backoff import Backoff
from engine.language import Bilingual, Phrase
from engine.messages import Message, ProviderState, ToolCall
from engine.model import ModelError, Reply, Request
from engine.model_config import ModelConfig
from engine.openai_chat import ChatExchange
from engine.openai_client import Client, Json
from engine.openai_dialect import Dialect
from engine.openai_errors import TOO_LONG_REMEDY, Fault, Overflow
from engine.openai_responses import ResponsesExchange
from engine.openai_wire import Exchange
from engine.printed_calls import fit_to_show, separate
from engine.printed_thoughts import unopened_end, without_thought
from engine.redact import redact
from engine.text import clip
from engine.tokens import message_tokens, request_tokens

MAX_REPLY_LENGTH = 200_000
MAX_EVENTS = 200_000
MAX_CALLS = 32
MAX_PAUSE_SECONDS = 60
SMALLEST_WINDOW = 2000
BLIND_RETRIES = 3  # in place of each one, so that the pauses outlast a limit on one minute

log = structlog.get_logger(__name__)

NAME_A_MODEL = Phrase(
    "Set OPENAI_MODEL. The models at {host} are: {models}.", "请设置 OPENAI_MODEL。{host} 上的模型有：{models}。"
)
TOO_SLOW = Phrase("The model did not finish its reply within {seconds:g} s.", "模型未能在 {seconds:g} 秒内完成回复。")
ODD_EVENT = Phrase("The model sent an event of an unknown shape.", "模型发来了格式未知的事件。")
ENDLESS = Phrase(
    "The model's reply ran on without end, and was dropped. Ask again.", "模型的回复没完没了，已丢弃。请重新提问。"
)
ONLY_REASONING = Phrase(
    "The model spent all its output on reasoning. Lower PULSE_REASONING_EFFORT.",
    "模型把全部输出都用于推理。请调低 PULSE_REASONING_EFFORT。",
)
EMPTY = Phrase("The model's reply was empty.", "模型的回复为空。")
INCOMPLETE = Phrase("The model's reply ended before it was complete{why}.", "模型的回复未完成就结束了{why}。")
FILTERED = Phrase(
    "The provider's content filter stopped the reply. Ask in other words.",
    "回复被服务商的内容过滤器拦截。请换一种说法。",
)
NO_ROOM = Phrase(
    "The conversation leaves the model no room for its reply. {remedy}", "对话太长，模型已没有回复的空间。{remedy}"
)


class OpenAIModel:
    def __init__(self, config: ModelConfig) -> None:
        self._config = config
        self._client = Client(config)
        self._dialect = Dialect(config.reasoning_effort)
        self._warned_of_window = False
        self._opens_with_thought = False  # with no tag to show it, as in its last reply

    @property
    def name(self) -> str:
        return self._config.name

    async def prepare(self) -> None:
        await self._client.load()

    async def complete(self, request: Request, on_draft: Callable[[str], None] | None = None) -> Reply:
        shown = ""

        def show(text: str) -> None:
            nonlocal shown
            if on_draft and text != shown:
                on_draft(shown := text)

        await self.prepare()
        if not self.name:
            listed = clip(", ".join(await self._client.models()), 1500) or Bilingual("none", "无")
            raise ModelError(NAME_A_MODEL.both(host=self._config.host, models=listed))
        deadline = asyncio.get_running_loop().time() + self._config.timeout
        try:
            async with asyncio.timeout_at(deadline):
                reply = await self._persist(request, show, deadline)
        except TimeoutError:
            raise ModelError(TOO_SLOW.both(seconds=self._config.timeout)) from None
        show(reply.message.text)
        return reply

    async def close(self) -> None:
        await self._client.aclose()

    async def _persist(self, request: Request, show: Callable[[str], None], deadline: float) -> Reply:
        dialect = before = self._dialect
        failures = 0
        while True:
            sent = dialect.fit(request, self._config)
            try:
                reply = await self._attempt(sent, dialect, show, is_last=failures + 1 >= self._config.attempts)
            except Fault as fault:
                show("")
                if conceded := dialect.concede(fault, sent, self._config):
                    before, dialect = dialect, conceded
                    continue
                failures += 1
                pause = self._pause(fault, failures)
                if pause is None or pause > min(MAX_PAUSE_SECONDS, deadline - asyncio.get_running_loop().time()):
                    if fault.may_be_overflow and request_tokens(request) > SMALLEST_WINDOW:
                        raise Overflow(str(fault)) from None
                    raise
                log.warning("model_retry", model=self.name, error=str(fault), pause=round(pause, 2))
                await asyncio.sleep(pause)
            else:
                self._dialect = self._dialect.learn(before, dialect)
                return reply

    def _pause(self, fault: Fault, failures: int) -> float | None:
        """Before the next attempt. None if there is to be none."""
        pause = Backoff(self._config.retry_pause).pause(failures)
        retries = self._config.attempts - 1
        if not fault.passing or (self._config.is_openai and "insufficient_quota" in fault.said):
            return None
        if fault.limited and fault.wait <= 0:
            return pause * random.uniform(1, 1.25) if failures <= retries * BLIND_RETRIES else None
        return max(pause * random.uniform(0.5, 1), fault.wait) if failures <= retries else None

    async def _attempt(self, request: Request, dialect: Dialect, show: Callable[[str], None], is_last: bool) -> Reply:
        kind = ResponsesExchange if self._config.uses_responses else ChatExchange
        exchange = kind(provider=f"{self._config.host}{kind.path} {self.name}")
        body = _encodable(exchange.body(self.name, request, dialect))
        if log.is_enabled_for(logging.DEBUG):
            log.debug("model_request", path=kind.path, body=await asyncio.to_thread(_for_log, body))
        count = 0
        async with aclosing(self._client.events(kind.path, body)) as events:
            async for event in events:
                written = exchange.text
                try:
                    exchange.take(event)
                except (AttributeError, LookupError, TypeError):
                    raise Fault(ODD_EVENT.both(), passing=True) from None
                length = len(exchange.text) + sum(len(call.arguments) for call in exchange.calls)
                if (count := count + 1) > MAX_EVENTS or length > MAX_REPLY_LENGTH or len(exchange.calls) > MAX_CALLS:
                    raise Fault(ENDLESS.both())
                if exchange.text != written and (not self._opens_with_thought or unopened_end(exchange.text)):
                    show(fit_to_show(without_thought(exchange.text)))
        _require_an_end(exchange, is_last)
        return self._reply(exchange, request)

    def _reply(self, exchange: Exchange, request: Request) -> Reply:
        cut_short = exchange.finish != "stop"
        past = [call for message in request.messages for call in message.calls]
        schemas = {tool.name: tool.schema for tool in request.tools}
        names = schemas.keys() | {call.name for call in past}
        if exchange.text and not cut_short:
            self._opens_with_thought = bool(unopened_end(exchange.text))
        is_all_thought = self._opens_with_thought and not unopened_end(exchange.text)
        text, printed = separate("" if is_all_thought else without_thought(exchange.text), names)
        if not (text or printed or cut_short):  # a model that calls without closing its thought
            printed = separate(exchange.state.get("reasoning_content") or exchange.text, names)[1]
        wanted = (exchange.calls or printed) if request.tools else []
        calls = tuple(
            replace(call, arguments=fitted(call.arguments, schemas.get(call.name, {})))
            for call in _finished(wanted, {call.id for call in past}, cut_short)
        )
        if not text and not calls:
            if cut_short:
                raise Fault(ONLY_REASONING.both())
            raise Fault(EMPTY.both(), passing=True)

        state = ProviderState(exchange.provider, exchange.state) if exchange.state else None
        message = Message("assistant", text, calls=calls, state=state)
        estimate = request_tokens(request)
        self._check_window(exchange.prompt_tokens or estimate, estimate)
        written = exchange.completion_tokens or message_tokens([message])
        return Reply(message, exchange.prompt_tokens or estimate, written, cut_short)

    def _check_window(self, counted: int, estimate: int) -> None:
        if estimate > SMALLEST_WINDOW and counted < estimate / 3 and not self._warned_of_window:
            self._warned_of_window = True
            remedy = "On Ollama, raise OLLAMA_CONTEXT_LENGTH. Set PULSE_CONTEXT_TOKENS to the model's real window."
            log.warning("model_may_drop_input", model=self.name, sent=estimate, counted=counted, remedy=remedy)


def _require_an_end(exchange: Exchange, is_last: bool) -> None:
    """A word that we do not know may be how this provider always ends, so at last that reply counts as cut short."""
    if exchange.finish in (None, "error") or (exchange.finish == "unknown" and not is_last):
        why = f" ({clip(exchange.finish_as_said, 60)})" if exchange.finish_as_said else ""
        raise Fault(INCOMPLETE.both(why=why), passing=True)
    if exchange.finish == "content_filter":
        raise Fault(FILTERED.both())
    if "context" in exchange.finish_as_said:
        raise Overflow(NO_ROOM.both(remedy=TOO_LONG_REMEDY.both()))


def _finished(calls: list[ToolCall], taken: set[str], cut_short: bool) -> Iterator[ToolCall]:
    for call in calls:
        call_id = call.id if call.id and call.id not in taken else secrets.token_hex(5)[:9]  # Mistral wants nine
        taken.add(call_id)
        arguments = call.arguments
        if arguments.strip() in ("", "null"):
            # A call that was cut off before its arguments must fail, not run with none.
            arguments = "{" if cut_short and call is calls[-1] else "{}"
        yield replace(call, id=call_id, arguments=arguments)


def _encodable(body: Json) -> Json:
    """Half an emoji, which JSON from a chat or a log can hold, cannot be sent as UTF-8."""
    mended: Json = json.loads(json.dumps(body, ensure_ascii=False).encode(errors="replace"))
    return mended


def _for_log(value: object) -> object:
    match value:
        case dict():
            return {key: _for_log(item) for key, item in value.items()}
        case list():
            return [_for_log(item) for item in value]
        case str():
            return redact(re.sub(r"(?<=;base64,)\S+", "…", value))
    return value
