"""Where providers differ in what they accept. Each difference is learnt from a refusal, so none needs a setting."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine.messages import Message
from engine.model import Request
from engine.model_config import ModelConfig
from engine.openai_errors import Fault, Overflow

REMEMBERED_IMAGES = 200

_IMAGE_NOT_SHOWN = "[An attached image could not be shown to you. Say that you cannot see it, and ask for its text.]"
# Some servers drop an image without a word, and the model then makes up what it shows.
_IMAGE_ATTACHED = "[An image is attached. If you cannot see it, say so and do not guess.]"
_ABOUT_IMAGES = re.compile(r"image|\bvision|multi-?modal")
_WANTS_TOOLS = re.compile(r"toolconfig|without `?tools|tools`? (?:param\w* )?(?:must be|is required)")
_ABOUT_CALL_IDS = re.compile(r"call.?id|tool_calls\S*\.id")
_ABOUT_SYSTEM = re.compile(r"system (?:role|message|prompt|instruction)|developer instruction|with .system.")
_ABOUT_TURNS = re.compile(r"\broles?\b|alternate|successive|consecutive")
_RESULTS_READ = "I have read these results."


@dataclass(frozen=True)
class Dialect:
    reasoning_effort: str | None = None
    reports_usage: bool = True
    wants_reasoning: bool = False  # on every assistant message, even one that it did not write
    takes_calls_without_tools: bool = True
    takes_state: bool = True
    takes_any_order: bool = True  # or else the user and the assistant take turns, and only the latter follows a tool
    takes_any_call_id: bool = True
    takes_system: bool = True
    # One unreadable screenshot says nothing of the next, so it is images that are remembered, by their hash.
    refused_images: tuple[int, ...] = ()

    def fit(self, request: Request, config: ModelConfig) -> Request:
        """The request without what this provider would refuse."""

        def fitted(message: Message) -> Message:
            shown = tuple(
                i for i in message.images if config.images is not False and hash(i) not in self.refused_images
            )
            if shown != message.images or (shown and config.images is None):
                note = _IMAGE_ATTACHED if shown == message.images else _IMAGE_NOT_SHOWN
                message = replace(message, text=f"{message.text}\n\n{note}".strip(), images=shown)
            if not request.tools and not self.takes_calls_without_tools:
                message = _in_words(message)
            if not self.takes_any_call_id:
                message = _with_plain_ids(message)
            return message if self.takes_state else replace(message, state=None)

        messages = [fitted(message) for message in request.messages]
        if request.system and not self.takes_system:
            return replace(request, system="", messages=_in_turns([Message("user", request.system), *messages]))
        return replace(request, messages=messages if self.takes_any_order else _in_turns(messages))

    def concede(self, error: Fault, sent: Request, config: ModelConfig) -> "Dialect | None":
        """A dialect that might get past this error, if there is one left to try."""
        return next((other for other in self._concessions(error, sent, config) if other != self), None)

    def learn(self, refused: "Dialect", accepted: "Dialect") -> "Dialect":
        """Keep only the step that made the difference, since those before it may have been wrong guesses."""
        step = {name: value for name, value in vars(accepted).items() if value != getattr(refused, name)}
        step.pop("takes_state", None)  # stale state is one conversation's trouble
        return replace(self, **step)

    def _concessions(self, error: Fault, sent: Request, config: ModelConfig) -> Iterator["Dialect"]:
        if error.status == 401 or error.limited:
            return
        images = [hash(image) for message in sent.messages for image in message.images]
        without_images = replace(self, refused_images=(*self.refused_images[-REMEMBERED_IMAGES:], *images))
        if images and (error.status == 413 or _ABOUT_IMAGES.search(error.said)):
            yield without_images
        if isinstance(error, Overflow) or error.status not in (400, 422, 500):
            return
        # A chat template raises these, which some servers report as a 500.
        is_out_of_turn = _in_turns(sent.messages) != list(sent.messages)
        if is_out_of_turn and _ABOUT_TURNS.search(error.said):
            yield replace(self, takes_any_order=False)
        if _ABOUT_SYSTEM.search(error.said):
            yield replace(self, takes_system=False)
        if _ABOUT_CALL_IDS.search(error.said):
            yield replace(self, takes_any_call_id=False)
        if error.status == 500:
            return
        if "reasoning_effort" in error.said and sent.tools and not config.reasoning_effort:
            yield replace(self, reasoning_effort="none")
        if "reasoning_content" in error.said:
            yield replace(self, wants_reasoning=True)
        if "encrypted" in error.said:  # sealed for another account, as after a change of key
            yield replace(self, takes_state=False)
        if not sent.tools and _WANTS_TOOLS.search(error.said):
            yield replace(self, takes_calls_without_tools=False)
        # The rest are guesses, for servers that refuse a request without naming what they dislike.
        if not config.uses_responses:
            yield replace(self, reports_usage=False)
            if is_out_of_turn:
                yield replace(self, takes_any_order=False)
        if images and config.images is None:
            yield without_images


def _in_turns(messages: Sequence[Message]) -> list[Message]:
    turns: list[Message] = []
    for message in messages:
        last = turns[-1] if turns else None
        if last and last.role == message.role != "tool":
            text = f"{last.text}\n\n{message.text}".strip()
            turns[-1] = replace(message, text=text, images=last.images + message.images)
        elif last and (last.role, message.role) == ("tool", "user"):
            turns += [Message("assistant", _RESULTS_READ), message]
        else:
            turns.append(message)
    return turns


def _with_plain_ids(message: Message) -> Message:
    """Mistral takes nine letters or digits, which the calls of another provider do not have."""

    def plain(call_id: str) -> str:
        return hashlib.sha256(call_id.encode(errors="replace")).hexdigest()[:9]

    calls = tuple(replace(call, id=plain(call.id)) for call in message.calls)
    return replace(message, calls=calls, call_id=message.call_id and plain(message.call_id))


def _in_words(message: Message) -> Message:
    if message.role == "tool":
        return Message("user", f"The tool returned this data: {message.text}")
    if message.calls:
        called = [f"(I called {call.name} with {call.arguments})" for call in message.calls]
        return Message("assistant", "\n".join([message.text, *called]).strip())
    return message
