"""Reads a provider's error: whether to try again, and what to tell a person."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from engine.model import ContextOverflow, ModelError
from engine.redact import redact
from engine.text import clip, one_line

_OVERFLOW = re.compile(
    "context_length_exceeded|exceeds the context window|maximum context length|exceeded model token limit"
    "|range of input length|input token count|reduce the length of the messages|exceeds the available context size"
    "|prompt is too long|the model takes at most"
)
_NO_CREDIT = re.compile("insufficient_quota|insufficient.balance|exceeded_current_quota|credit balance")
_PASSING = re.compile("server_error|rate.limit|overloaded|unavailable|try again")
_NO_TOOLS = re.compile("enable-auto-tool-choice|not support tools|support tool use|requires --jinja")

_REMEDIES = {
    401: "Check OPENAI_API_KEY.",
    403: "Check that OPENAI_API_KEY may use this model.",
    404: "Check OPENAI_MODEL, and OPENAI_BASE_URL, which usually ends in /v1.",
    405: "Check OPENAI_BASE_URL, which usually ends in /v1.",
}


class Fault(ModelError):
    """One failed attempt. `said` is the provider's whole answer in lower case: to search, never to show."""

    def __init__(
        self, message: str, *, passing: bool = False, status: int | None = None, said: str = "", wait: float = 0
    ) -> None:
        super().__init__(redact(message))
        self.passing = passing
        self.status = status
        self.said = said
        self.wait = wait


class Overflow(Fault, ContextOverflow):
    """A fault that the loop can mend, by sending less."""


def refusal(body: object, status: int | None = None, headers: Mapping[str, str] | None = None) -> Fault:
    """The error for a body of any shape. One that came in the middle of a stream has no status."""
    said = json.dumps(body, ensure_ascii=False)[:20_000].lower()
    words = clip(one_line(redact(_words(body)[:5000])), 300).rstrip(".")
    reason = f"HTTP {status}: {words}".rstrip(": ") if status else words
    quoted = f" ({reason})." if reason else "."

    def fault(what: str, remedy: str, *, passing: bool = False) -> Fault:
        message = f"{what}{quoted} {remedy}".strip()
        return Fault(message, passing=passing, status=status, said=said, wait=_retry_after(headers or {}))

    if status == 402 or _NO_CREDIT.search(said):
        return fault("The account at the model's provider is out of credit", "Add credit, or change OPENAI_API_KEY.")
    if status == 429:
        return fault("The model's provider is limiting requests", "Try again shortly.", passing=True)
    if status == 413 or _OVERFLOW.search(said):
        remedy = "Say `reset`, or set PULSE_CONTEXT_TOKENS to the size of its window."
        return Overflow(f"The conversation is too long for the model{quoted} {remedy}", status=status)
    if _NO_TOOLS.search(said):
        return fault("The model cannot call tools", "Turn that on in its server, or set another OPENAI_MODEL.")
    if status is None:
        lasting = "invalid" in said or "policy" in said
        return fault("The model stopped with an error", "", passing=bool(_PASSING.search(said)) or not lasting)
    if status in (408, 409) or status >= 500:
        return fault("The model's provider is failing", "Try again shortly.", passing=True)
    return fault("The model's provider refused the request", _REMEDIES.get(status, ""))


def _words(body: object) -> str:
    match body:
        case str() if body.lstrip().startswith("<"):
            title = re.search(r"<title>([^<]*)", body, re.IGNORECASE)
            return title[1] if title else "a web page"
        case {"metadata": {"raw": inner}} | {"error": inner} | {"message": inner} | {"detail": inner} | [inner, *_]:
            return _words(inner)
    return str(body or "")


def _retry_after(headers: Mapping[str, str]) -> float:
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError, TypeError):
        return (parsedate_to_datetime(headers["retry-after"]) - datetime.now(UTC)).total_seconds()
    return 0
