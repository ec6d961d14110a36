"""Reads a provider's error: whether to try again, and what to tell a person."""

import json
import re
from collections.abc import Mapping

from engine.model import ContextOverflow, ModelError
from engine.openai_waits import wait_asked
from engine.redact import redact
from engine.text import clip, one_line

# This only saves time. An overflow in other words is found by sending less: see `Fault.may_be_overflow`.
_OVERFLOW = re.compile(
    r"context.(?:length|window|size)|model token limit|input (?:length|token count)|length of the messages"
    r"|(?:prompt|input) (?:is )?too long|takes at most"
)
_NO_CREDIT = re.compile(
    r"insufficient.balance|exceeded_current_quota|credit balance|arrearage|余额不足"
    r"|insufficient_quota.*openai\.com|openai\.com.*insufficient_quota"
)
_LIMITED = re.compile(r"rate.?limit|too.many.requests|resource.exhausted|throttl|insufficient_quota")
_PASSING = re.compile("server_error|overloaded|unavailable|try again")
_ABOUT_SIZE = re.compile(r"token|context|length|too (?:long|large)")
_NO_TOOLS = re.compile("enable-auto-tool-choice|not support tools|support tool use|requires --jinja")

TOO_LONG_REMEDY = "Say `reset`, or set PULSE_CONTEXT_TOKENS to the size of its window."
_REMEDIES = {
    401: "Check OPENAI_API_KEY.",
    403: "Check that OPENAI_API_KEY may use this model.",
    404: "Check OPENAI_MODEL, and OPENAI_BASE_URL, which usually ends in /v1.",
    405: "Check OPENAI_BASE_URL, which usually ends in /v1.",
}


class Fault(ModelError):
    """One failed attempt. `said` is the provider's whole answer in lower case: to search, never to show."""

    def __init__(
        self,
        message: str,
        *,
        passing: bool = False,
        limited: bool = False,
        status: int | None = None,
        said: str = "",
        wait: float = 0,
    ) -> None:
        super().__init__(redact(message))
        self.passing = passing or limited
        self.limited = limited
        self.status = status
        self.said = said
        self.wait = wait

    @property
    def may_be_overflow(self) -> bool:
        """Whether a smaller request is worth trying. Some servers give an overflow a 500, or put it in the stream."""
        if self.limited or not self.said or _NO_CREDIT.search(self.said) or _NO_TOOLS.search(self.said):
            return False
        if self.status in (None, 500):
            return bool(_ABOUT_SIZE.search(self.said)) or not _PASSING.search(self.said)
        return self.status in (400, 422)


class Overflow(Fault, ContextOverflow):
    """A fault that the loop can mend, by sending less."""


def refusal(body: object, status: int | None = None, headers: Mapping[str, str] | None = None) -> Fault:
    """The error for a body of any shape. One that came in the middle of a stream has no status, unless it names one."""
    said = json.dumps(body, ensure_ascii=False)[:20_000].lower()
    status = status or _status_in(body)
    words = clip(one_line(redact(_words(body)[:5000])), 300).rstrip(".")
    reason = f"HTTP {status}: {words}".rstrip(": ") if status else words
    quoted = f" ({reason})." if reason else "."

    wait = wait_asked(headers or {}, said)

    def fault(what: str, remedy: str, *, passing: bool = False, limited: bool = False) -> Fault:
        message = f"{what}{quoted} {remedy}".strip()
        return Fault(message, passing=passing, limited=limited, status=status, said=said, wait=wait)

    if status == 402 or _NO_CREDIT.search(said):
        return fault("The account at the model's provider is out of credit", "Add credit, or change OPENAI_API_KEY.")
    # No wait helps a request that is larger than a whole minute's allowance.
    is_too_large = status == 413 or "request too large" in said
    if not is_too_large and (status == 429 or (status in (None, 400, 403) and _LIMITED.search(said))):
        remedy = f"Try again in {wait:,.0f} s." if wait >= 1 else "Try again shortly."
        if "insufficient_quota" in said:  # OpenAI's word for no credit is Qwen's for too many tokens in a minute
            remedy += " If it lasts, the account is out of credit."
        return fault("The model's provider is limiting requests", remedy, limited=True)
    if is_too_large or _OVERFLOW.search(said):
        return Overflow(f"The conversation is too long for the model{quoted} {TOO_LONG_REMEDY}", status=status)
    if _NO_TOOLS.search(said):
        return fault("The model cannot call tools", "Turn that on in its server, or set another OPENAI_MODEL.")
    if status is None:
        lasting = "invalid" in said or "policy" in said
        return fault("The model stopped with an error", "", passing=bool(_PASSING.search(said)) or not lasting)
    if status in (408, 409) or status >= 500:
        return fault("The model's provider is failing", "Try again shortly.", passing=True)
    return fault("The model's provider refused the request", _REMEDIES.get(status, ""))


def _status_in(body: object) -> int | None:
    match body:
        case {"code": int(code) | str(code)} if re.fullmatch(r"[45]\d\d", str(code)):
            return int(code)
    return None


def _words(body: object) -> str:
    match body:
        case str() if body.lstrip().startswith("<"):
            title = re.search(r"<title>([^<]*)", body, re.IGNORECASE)
            return title[1] if title else "a web page"
        case {"metadata": {"raw": inner}} | {"error": inner} | {"message": inner} | {"detail": inner} | [inner, *_]:
            return _words(inner)
    return str(body or "")
