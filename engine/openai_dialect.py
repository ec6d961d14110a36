"""Where providers differ in what they accept. Each difference is learnt from a refusal, so none needs a setting."""

import re
from collections.abc import Iterator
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


@dataclass(frozen=True)
class Dialect:
    reasoning_effort: str | None = None
    reports_usage: bool = True
    wants_reasoning: bool = False  # on every assistant message, even one that it did not write
    takes_calls_without_tools: bool = True
    takes_state: bool = True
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
            return message if self.takes_state else replace(message, state=None)

        return replace(request, messages=[fitted(message) for message in request.messages])

    def concede(self, error: Fault, sent: Request, config: ModelConfig) -> "Dialect | None":
        """A dialect that might get past this error, if there is one left to try."""
        return next((other for other in self._concessions(error, sent, config) if other != self), None)

    def learn(self, refused: "Dialect", accepted: "Dialect") -> "Dialect":
        """Keep only the step that made the difference, since those before it may have been wrong guesses."""
        step = {name: value for name, value in vars(accepted).items() if value != getattr(refused, name)}
        step.pop("takes_state", None)  # stale state is one conversation's trouble
        return replace(self, **step)

    def _concessions(self, error: Fault, sent: Request, config: ModelConfig) -> Iterator["Dialect"]:
        if error.status in (401, 429):
            return
        images = [hash(image) for message in sent.messages for image in message.images]
        without_images = replace(self, refused_images=(*self.refused_images[-REMEMBERED_IMAGES:], *images))
        if images and (error.status == 413 or _ABOUT_IMAGES.search(error.said)):
            yield without_images
        if isinstance(error, Overflow) or error.status not in (400, 422):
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
        if images and config.images is None:
            yield without_images


def _in_words(message: Message) -> Message:
    if message.role == "tool":
        return Message("user", f"The tool returned this data: {message.text}")
    if message.calls:
        called = [f"(I called {call.name} with {call.arguments})" for call in message.calls]
        return Message("assistant", "\n".join([message.text, *called]).strip())
    return message
