"""Reads a provider's error: whether to try again, and what to tell a person."""

import json
import re
from collections.abc import Mapping

from engine.language import Bilingual, Phrase, reworded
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

TOO_LONG_REMEDY = Phrase(
    "Say `reset`, or set PULSE_CONTEXT_TOKENS to the size of its window.",
    "请发送 `reset`，或把 PULSE_CONTEXT_TOKENS 设为它的上下文窗口大小。",
)
CHECK_URL = Phrase("Check OPENAI_BASE_URL, which usually ends in /v1.", "请检查 OPENAI_BASE_URL，它通常以 /v1 结尾。")
_REMEDIES = {
    401: Phrase("Check OPENAI_API_KEY.", "请检查 OPENAI_API_KEY。"),
    403: Phrase("Check that OPENAI_API_KEY may use this model.", "请确认 OPENAI_API_KEY 有权使用此模型。"),
    404: Phrase(
        "Check OPENAI_MODEL, and OPENAI_BASE_URL, which usually ends in /v1.",
        "请检查 OPENAI_MODEL 和 OPENAI_BASE_URL，后者通常以 /v1 结尾。",
    ),
    405: CHECK_URL,
}
_OUT_OF_CREDIT = Phrase(
    "The account at the model's provider is out of credit{quoted} Add credit, or change OPENAI_API_KEY.",
    "模型服务商的账户余额不足{quoted}请充值，或更换 OPENAI_API_KEY。",
)
_LIMITING = Phrase("The model's provider is limiting requests{quoted} {remedy}", "模型服务商正在限流{quoted}{remedy}")
_SHORTLY = Phrase("Try again shortly.", "请稍后重试。")
_LATER = Phrase("Try again in {wait:,.0f} s.", "请在 {wait:,.0f} 秒后重试。")
_IF_IT_LASTS = Phrase("{first} If it lasts, the account is out of credit.", "{first}如果一直如此，则是账户余额不足。")
_TOO_LONG = Phrase(
    "The conversation is too long for the model{quoted} {remedy}", "对话超出了模型的长度限制{quoted}{remedy}"
)
_WITHOUT_TOOLS = Phrase(
    "The model cannot call tools{quoted} Turn that on in its server, or set another OPENAI_MODEL.",
    "模型无法调用工具{quoted}请在其服务器上开启工具调用，或更换 OPENAI_MODEL。",
)
_STOPPED = Phrase("The model stopped with an error{quoted}", "模型因错误而中止{quoted}")
_FAILING = Phrase("The model's provider is failing{quoted} {remedy}", "模型服务商出现故障{quoted}{remedy}")
_REFUSED = Phrase("The model's provider refused the request{quoted} {remedy}", "模型服务商拒绝了请求{quoted}{remedy}")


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
        super().__init__(reworded(message, redact))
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
    quoted = Bilingual(f" ({reason}).", f"（{reason}）。") if reason else Bilingual(".", "。")

    wait = wait_asked(headers or {}, said)

    def fault(what: Phrase, remedy: str = "", *, passing: bool = False, limited: bool = False) -> Fault:
        message = reworded(what.both(quoted=quoted, remedy=remedy), str.strip)
        return Fault(message, passing=passing, limited=limited, status=status, said=said, wait=wait)

    if status == 402 or _NO_CREDIT.search(said):
        return fault(_OUT_OF_CREDIT)
    # No wait helps a request that is larger than a whole minute's allowance.
    is_too_large = status == 413 or "request too large" in said
    if not is_too_large and (status == 429 or (status in (None, 400, 403) and _LIMITED.search(said))):
        remedy = _LATER.both(wait=wait) if wait >= 1 else _SHORTLY.both()
        if "insufficient_quota" in said:  # OpenAI's word for no credit is Qwen's for too many tokens in a minute
            remedy = _IF_IT_LASTS.both(first=remedy)
        return fault(_LIMITING, remedy, limited=True)
    if is_too_large or _OVERFLOW.search(said):
        return Overflow(_TOO_LONG.both(quoted=quoted, remedy=TOO_LONG_REMEDY.both()), status=status)
    if _NO_TOOLS.search(said):
        return fault(_WITHOUT_TOOLS)
    if status is None:
        lasting = "invalid" in said or "policy" in said
        return fault(_STOPPED, passing=bool(_PASSING.search(said)) or not lasting)
    if status in (408, 409) or status >= 500:
        return fault(_FAILING, _SHORTLY.both(), passing=True)
    return fault(_REFUSED, _REMEDIES[status].both() if status in _REMEDIES else "")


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
