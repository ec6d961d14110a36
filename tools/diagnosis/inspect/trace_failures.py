"""Where the errors in traces begin: in a service, in its callee, or in calls that never arrive."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from engine.language import Phrase
from tools.diagnosis.advice import advice
from tools.diagnosis.faults import Fault
from tools.diagnosis.health import BROKEN
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.inspect.pulses import is_alive
from tools.diagnosis.inspect.trace_turns import A_FEW, MIN_BAD, Turn, all_along, commonest, turn, until_now
from tools.diagnosis.map.mentions import CUT_OFF, NO_RESOLVER, NO_SUCH_HOST, REFUSED, TIMED_OUT, UNREACHABLE
from tools.diagnosis.words import NOTHING, Words, amount, listing, quotable, say, sentences, since
from tools.traces.calls import FAILED, Request, TracedCall, Wait

NEARLY_ALL = 0.9

_BARE = re.compile(rf"{FAILED}|HTTP \d+|\d+")  # an error that gives no cause

_FAILS = Phrase(
    "{title} fails {many} requests to {operations}{since}{error}.",
    "{title} 的 {operations} 有{many}请求失败{since}{error}。",
)
_SAYING = Phrase(': "{error}"', '："{error}"')
_BEGINS_THERE = Words("The error begins there, and in none of its calls.", "错误始于它自身，而非其对外调用。")
_CALLS_FAIL_TOO = Phrase("Its calls to {callees} fail.", "它对 {callees} 的调用失败。")
_FAILED_WITH = Phrase("{name}: {operations} failed{error}", "{name}：{operations} 失败{error}")
_CALL_FAILED = Phrase("{name}: its call to {callee} failed{error}", "{name}：调用 {callee} 失败{error}")
_CALLEE_FAILS = Phrase(
    "{callee} fails {share} of the calls from {name}{since}{error}.",
    "{name} 对 {callee} 的调用有 {share} 失败{since}{error}。",
)
_UNRESOLVED = Phrase(
    "{name} cannot resolve the name of {callee}{since}{error}.", "{name} 无法解析 {callee} 的域名{since}{error}。"
)
_MEND_RECORD = Phrase(
    "Check that name's record, and the DNS servers that {name} uses.", "检查该域名的记录以及 {name} 使用的 DNS 服务器。"
)
_NEW_ADDRESS = Phrase(
    "{name} has begun to call {address}, where nothing answers{since}{error}.",
    "{name} 开始调用 {address}，但该地址无响应{since}{error}。",
)
_MEND_ADDRESS = Phrase("Correct that address in the settings of {name}.", "在 {name} 的配置中更正该地址。")
_REFUSES = Phrase(
    "{callee} is down{since}: it refuses the connections of {name}.", "{callee} 已宕机{since}：它拒绝 {name} 的连接。"
)
_SEEMS_DOWN = Phrase(
    "{callee} seems to be down{since}: {share} of the calls from {name} get no answer{error}.",
    "{callee} 似乎已宕机{since}：{name} 的调用有 {share} 得不到响应{error}。",
)
_NEVER_ARRIVE = Phrase(
    "{callee} is up, but {share} of the calls from {name} are lost on the way{since}{error}.",
    "{name} 对 {callee} 的调用有 {share} 在途中丢失{since}，但它本身在运行{error}。",
)
_TOO_LATE = Phrase(
    "{callee} does not answer {name} in time{since}{error}.", "{callee} 未能及时响应 {name}{since}{error}。"
)


@dataclass(frozen=True)
class Failing:
    """Requests of the operations in which it is ever seen."""

    calls: list[TracedCall]
    turn: Turn

    @property
    def operations(self) -> Words:
        return listing(quotable(each.operation) for each in self.calls)


@dataclass(frozen=True)
class FailingCall:
    look: Look
    callee: Look
    failing: Failing

    @cached_property
    def typical(self) -> Wait:
        waits = [wait for each in self.failing.turn.bad for wait in _failed(self.callee.name, each)]
        error = commonest(wait.error for wait in waits)
        return next(wait for wait in reversed(waits) if wait.error == error)

    @property
    def share(self) -> float:
        """Of the requests that made the call."""
        found = self.failing.turn
        made = sum(any(wait.callee == self.callee.name for wait in each.waits) for each in found.during)
        return found.share if found.is_rare else len(found.bad) / made

    @property
    def addresses_before(self) -> set[str]:
        """Where it was answered."""
        waits = (wait for each in self.failing.turn.before for wait in each.waits)
        return {wait.address for wait in waits if wait.callee == self.callee.name and not wait.error}

    @property
    def is_callee_up(self) -> bool:
        """By its metrics, or because it has gone on serving."""
        bad = self.failing.turn.bad
        served = sum(bad[1].at < each.at < bad[-1].at for call in self.callee.traces for each in call.requests)
        return is_alive(self.callee, bad[0].at) or served >= MIN_BAD

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.typical.error, re.IGNORECASE))

    def fault(self, where: Look, kind: str, phrase: Phrase, *steps: Phrase, shown: bool = False) -> Fault:
        found, name = self.failing.turn, self.look.name
        values = {"name": name, "callee": self.callee.title, "error": _saying(self.typical.error)}
        share = A_FEW if found.is_rare else amount(round(self.share, 2), "ratio")
        return where.fault(
            kind,
            say(phrase, share=share, address=self.typical.address, since=since(found.since), **values),
            since=found.since,
            proofs=[found.proof(say(_CALL_FAILED, **values), self.failing.calls[0])],
            steps=[say(step, name=name) for step in steps] or advice(kind, where.name),
            shown=shown,
            victims=[name] if any(each.error for each in found.bad) else [],  # else it has a way round
        )


def failures(look: Look) -> Iterator[Fault]:
    waits = (wait for call in look.traces for each in call.requests for wait in each.waits)
    broken = {
        name: FailingCall(look, look.site[name], failing)
        for name in sorted({wait.callee for wait in waits if wait.error} - {look.name})
        if (failing := _failing(look, partial(_failed, name)))
    }
    for call in broken.values():
        yield from filter(None, [_of_call(call)])

    def causes(request: Request) -> list[Wait]:
        """A call that has always failed now and then is not why the request does."""
        return [wait for name in broken for wait in _failed(name, request)]

    if own := _failing(look, lambda each: each.error and not causes(each)):
        error = commonest(each.error for each in own.turn.bad)
        is_told = not (broken or _BARE.fullmatch(error) or UNREACHABLE.search(error))
        yield _fails(look, own, error, _BEGINS_THERE if is_told else NOTHING, shown=is_told)
    if passed_on := _failing(look, lambda each: each.error and causes(each)):
        failed = [wait for each in passed_on.turn.bad for wait in causes(each)]
        why = say(_CALLS_FAIL_TOO, callees=listing(sorted({wait.callee for wait in failed})))
        yield _fails(look, passed_on, commonest(wait.error for wait in failed), why, shown=False)


def _failing(look: Look, is_bad: Callable[[Request], object]) -> Failing | None:
    calls = [call for call in look.traces if any(map(is_bad, call.requests))]
    requests = until_now((each for call in calls for each in call.requests), look.seen)
    found = turn(requests, is_bad, look.seen)
    found = found or all_along(requests, lambda each: each.error and is_bad(each), BROKEN, look.seen)
    return Failing([call for call in calls if not set(found.bad).isdisjoint(call.requests)], found) if found else None


def _fails(look: Look, failing: Failing, error: str, why: Words, shown: bool) -> Fault:
    found, values = failing.turn, {"operations": failing.operations, "error": _saying(error)}
    summary = sentences(say(_FAILS, title=look.title, many=found.how_many, since=since(found.since), **values), why)
    proof = found.proof(say(_FAILED_WITH, name=look.name, **values), failing.calls[0])
    steps = advice("code.errors", look.name)
    return look.fault("code.errors", summary, since=found.since, proofs=[proof], steps=steps, shown=shown)


def _of_call(call: FailingCall) -> Fault | None:
    """None where the callee has turned the call down, as with a 404 or a bad statement: that is the caller's error."""
    wait, callee = call.typical, call.callee
    is_server_error = (wait.answer or 0) >= 500
    if wait.callee_failed or (is_server_error and not callee.traces):
        return call.fault(callee, "code.errors", _CALLEE_FAILS)
    if not (is_server_error or (not wait.answer and call.says(f"{UNREACHABLE.pattern}|unavailable"))):
        return None
    if any(each.complaint.service == call.look.name for each in callee.from_callers(UNREACHABLE.pattern)):
        return None  # the caller's log says so of every call, and not only of a sample
    if wait.callee_failed is None:
        return _unanswered(call)
    # It did its part, but too late, or its answer did not get back.
    return None if call.says(TIMED_OUT) else call.fault(callee, "network.loss", _NEVER_ARRIVE)


def _unanswered(call: FailingCall) -> Fault:
    look, callee, before = call.look, call.callee, call.addresses_before
    if call.says(f"{NO_SUCH_HOST}|{NO_RESOLVER}") and (call.typical.address in before or call.says(NO_RESOLVER)):
        return call.fault(look, "routing.dns", _UNRESOLVED, _MEND_RECORD)
    # Where it has used several, they are replicas', which come and go.
    if call.failing.turn.since and len(before) <= 1 and call.typical.address not in {"", *before}:
        kind = "database.address" if callee.technology and callee.technology.is_store else "routing.address"
        return call.fault(look, kind, _NEW_ADDRESS, _MEND_ADDRESS, shown=bool(before) and call.is_callee_up)
    if not callee.traces and not call.says(f"{REFUSED}|{CUT_OFF}|connect|unavailable"):
        return call.fault(callee, "code.slow", _TOO_LATE)
    if call.is_callee_up and (is_alive(callee, call.failing.turn.bad[0].at) or not call.says(REFUSED)):
        return call.fault(callee, "network.loss", _NEVER_ARRIVE)
    is_sure = bool(before) and call.says("refused") and call.share >= NEARLY_ALL and not call.is_callee_up
    return call.fault(callee, "process.down", _REFUSES if is_sure else _SEEMS_DOWN, shown=is_sure)


def _failed(callee: str, request: Request) -> list[Wait]:
    return [wait for wait in request.waits if wait.callee == callee and wait.error]


def _saying(error: str) -> Words:
    return NOTHING if error == FAILED else say(_SAYING, error=quotable(error, 140))
