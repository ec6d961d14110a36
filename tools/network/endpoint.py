"""Which layer of an endpoint fails or is slow, with redirects followed."""

from dataclasses import replace

from engine.language import Language, Phrase
from engine.result import ToolError
from engine.text import clip
from tools.network.gate import Gate, Refused
from tools.network.target import Target
from tools.network.visit import WEB_SCHEMES, Visit
from tools.network.wording import duration

MAX_REDIRECTS = 5
SLOW_MILLISECONDS = 1000
EXPIRY_WARNING_DAYS = 14

_SCHEME_OF_PORT = {443: "https", 8443: "https", 80: "http", 8080: "http"}
_REDIRECTS = (301, 302, 303, 307, 308)

FAILS = Phrase("{target} fails at {layer}: {note}.", "{target} 在 {layer} 层失败：{note}。")
ANSWERS = Phrase("{target} is up: HTTP {note} in {time}.", "{target} 正常：HTTP {note}，耗时 {time}。")
ANSWERS_BADLY = Phrase(
    "{target} answers, but with HTTP {note}, in {time}.", "{target} 有响应，但返回 HTTP {note}，耗时 {time}。"
)
CONNECTS = Phrase(
    "{target} accepts {layer} connections, in {time}. Nothing above {layer} was checked.",
    "{target} 可以建立 {layer} 连接，耗时 {time}。未检查 {layer} 之上的协议。",
)
SLOWEST = Phrase("The slow part is {layer} ({time}).", "慢在 {layer}（{time}）。")
EXPIRES = Phrase("The certificate of {host} has {days} day(s) left.", "{host} 的证书还有 {days} 天过期。")
NOT_FOLLOWED = Phrase("The redirect was not followed: {reason}", "未跟随重定向：{reason}")
BAD_LOCATION = Phrase("{location!r} is not a web address.", "{location!r} 不是有效的网址。")
TOO_MANY = Phrase("{count} in a row suggest a loop.", "已连续重定向 {count} 次，可能是循环。")
NEEDS_PORT = Phrase("{target} needs a port, as in {host}:9092.", "{target} 缺少端口，请写成 {host}:9092 的形式。")
PASSED = Phrase("ok    ", "正常")
FAILED = Phrase("FAILED", "失败")


async def check_endpoint(gate: Gate, text: str, timeout: float) -> str:
    typed, language = gate.target(text), gate.language
    target = _with_scheme(typed)
    if not target.known_port:
        raise ToolError(NEEDS_PORT(language, target=target, host=target.authority), "ERR_BAD_ARGUMENTS")
    visits = [await Visit(gate, target, timeout).run()]
    if not (typed.scheme or typed.port) and (failure := visits[0].failure) and failure.layer == "TCP":
        visits.append(await Visit(gate, replace(target, scheme="http"), timeout).run())
    chain, stopped = await _follow(visits[-1])
    visits += chain[1:]
    verdict = _verdict(chain, language) + ([NOT_FOLLOWED(language, reason=stopped)] if stopped else [])
    return "\n".join([" ".join(verdict), *(line for visit in visits for line in _lines(visit, language))])


def _with_scheme(target: Target) -> Target:
    if target.scheme:
        return target
    if not target.port:
        return replace(target, scheme="https")
    return replace(target, scheme=_SCHEME_OF_PORT.get(target.port, "http" if target.path else ""))


async def _follow(first: Visit) -> tuple[list[Visit], str | None]:
    """The visits that redirects lead to, and why the last redirect was not followed, if it wasn't."""
    chain, language = [first], first.gate.language
    while (last := chain[-1]).status in _REDIRECTS and last.location:
        if len(chain) > MAX_REDIRECTS:
            return chain, TOO_MANY(language, count=len(chain))
        target = _redirected(last.target, last.location)
        if target is None:
            return chain, BAD_LOCATION(language, location=clip(last.location, 100))
        try:
            chain.append(await Visit(last.gate, target, last.timeout).run())
        except Refused as refusal:
            return chain, str(refusal)
    return chain, None


def _redirected(origin: Target, location: str) -> Target | None:
    try:
        target = origin.follow(location)
    except ValueError:
        return None
    return target if target.scheme in WEB_SCHEMES else None


def _verdict(chain: list[Visit], language: Language) -> list[str]:
    last, steps = chain[-1], [step for visit in chain for step in visit.steps]
    total = sum(step.milliseconds for step in steps)
    if last.failure:
        phrase = FAILS
    elif last.status:
        phrase = ANSWERS if last.status < 300 else ANSWERS_BADLY
    else:
        phrase = CONNECTS
    shown = _shown(chain[0].target) + (f" → {_shown(last.target)}" if len(chain) > 1 else "")
    note = steps[-1].note.rstrip(".。")
    sentences = [phrase(language, target=shown, layer=steps[-1].layer, note=note, time=duration(total))]
    if last.failure:
        return sentences
    if total >= SLOW_MILLISECONDS:
        slowest = max(steps, key=lambda step: step.milliseconds)
        sentences.append(SLOWEST(language, layer=slowest.layer, time=duration(slowest.milliseconds)))
    days_left = {visit.target.host: visit.certificate.days_left for visit in chain if visit.certificate}
    return sentences + [
        EXPIRES(language, host=host, days=days) for host, days in days_left.items() if days < EXPIRY_WARNING_DAYS
    ]


def _lines(visit: Visit, language: Language) -> list[str]:
    lines = [_shown(visit.target)]
    for step in visit.steps:
        state = (FAILED if step.failed else PASSED)(language)
        lines.append(f"  {step.layer:<4}  {state}  {duration(step.milliseconds):>7}  {step.note}")
        if step.layer == "TLS" and visit.certificate:
            lines.append(f"        {visit.certificate.describe(language)}")
    return lines


def _shown(target: Target) -> str:
    return clip(str(target), 200)
