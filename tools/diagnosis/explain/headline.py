"""The first line of a report, and the steps."""

from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis.advice import advice
from tools.diagnosis.explain.explanation import Explanation
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.kinds import RESIDUAL, SYMPTOMS
from tools.diagnosis.map.mentions import REFUSED, TIMED_OUT
from tools.diagnosis.map.sitemap import ENDPOINT
from tools.diagnosis.words import NOTHING, Words, amount, clock, listing, quotable, say, sentences

_NOTHING_WORSE = Words("Nothing got worse.", "没有任何指标变差。")
_COPES = Phrase("{name} copes: its errors and latency are as before.", "{name} 运行正常：错误率和延迟与此前相同。")
_RESTARTED = Phrase("{name} has restarted.", "{name} 已重启。")
_CANNOT_TELL = Words("I can't tell what is wrong.", "无法判断故障所在。")
_A_GUESS = Phrase("I can't tell for sure. My best guess: {summary}", "无法确定。最可能的情况：{summary}")
_NO_FAULT = Words("Nothing that was checked shows a fault.", "已检查的数据未显示任何故障。")
_NONE_FITS = Words("No fault that was found accounts for it.", "已发现的故障均无法解释该现象。")
_NO_LINK = Words(
    "It began with the alert, but no link between them is shown.", "它与告警同时出现，但两者的关联未得到证实。"
)
_ENDED = Words("It has since ended.", "该故障现已结束。")
_DEPLOYED = Phrase(
    "It began with the deploy of {service} at {time}: {summary}.", "故障始于 {service} 在 {time} 的发布：{summary}。"
)
_FAILS_ALL = Phrase("{name} fails every request{why}.", "{name} 的所有请求均失败{why}。")
_FAILS = Phrase("{name} fails {share} of its requests{why}.", "{name} 有 {share} 的请求失败{why}。")
_HAS_ERRORS = Phrase("{name} has errors{why}.", "{name} 出现错误{why}。")
_ALL_FAIL = Phrase("{names} have errors.", "{names} 出现错误。")
_IS_SLOW = Phrase("{names} is slow.", "{names} 变慢。")
_ARE_SLOW = Phrase("{names} are slow.", "{names} 变慢。")
_BACKS_UP = Phrase("Messages back up in {name}.", "{name} 出现消息积压。")
_WHY = {
    REFUSED: Words(" because it cannot connect", "，因为无法连接"),
    TIMED_OUT: Words(" because its calls time out", "，因为调用超时"),
}
_ROLL_BACK = Phrase("Roll back the deploy of {service}.", "回滚 {service} 的此次发布。")
_LOOSEN = Words("If nobody is harmed, raise the rule's threshold.", "若无人受影响，请调高该规则的阈值。")
_CHECK_USERS = Words("Check whether users are affected.", "确认用户是否受影响。")
_LOOK_AT_GAPS = Words("Look by hand at what could not be checked.", "请人工查看未能检查的数据源。")


def is_calm(found: Explanation) -> bool:
    """All was seen to be well, which is more than finding nothing."""
    site = found.site
    if found.cause or site.seen.blind or found.mistakes or site.subject.name in site.seen.unread:
        return False
    if found.course.trend == "flat":
        return site.topic != "down"
    near = _near(found)
    unharmed = any(each.health.is_well for each in near) and not any(each.health.suffers for each in near)
    is_busier = any(each.health.busier for each in site)
    return unharmed and site.topic not in (None, *SYMPTOMS) and (is_busier or site.topic == "restarts")


def headline(found: Explanation) -> Words:
    cause, course = found.cause, found.course
    if cause is None and is_calm(found):
        well = [each.name for each in _near(found) if each.health.is_well and course.trend != "flat"]
        is_restart = found.site.topic == "restarts" and course.trend != "flat"
        what = say(_RESTARTED, name=found.site.subject.title) if is_restart else course.words
        return sentences(_NOTHING_WORSE, what, say(_COPES, name=well[0]) if well else NOTHING)
    if cause is None:
        site = found.site
        around = [site[name] for name in sorted(site.path | site.graph.dependents(site.subject.name))]
        well = [each.name for each in around if each.health.is_well and site.topic not in SYMPTOMS]
        copes = say(_COPES, name=well[0]) if well and not any(each.health.suffers for each in around) else NOTHING
        return sentences(_CANNOT_TELL, course.words, copes or (_NONE_FITS if found.faults else _NO_FAULT))
    if found.confidence == "low" or not isinstance(cause, Fault):
        return say(_A_GUESS, summary=cause.summary)
    deploy = cause.deploy
    deployed = (
        say(_DEPLOYED, service=deploy.service, time=clock(deploy.at.timestamp()), summary=quotable(deploy.summary, 140))
        if deploy
        else NOTHING
    )
    doubt = _ENDED if found.has_ended else _NO_LINK if found.is_presumed and not found.effects else NOTHING
    return sentences(cause.summary, deployed, *_harm(found, cause), doubt)


def steps(found: Explanation, has_gaps: bool) -> list[Words]:
    cause = found.cause
    if cause is None:
        return [_LOOSEN] if is_calm(found) else [_CHECK_USERS, *([_LOOK_AT_GAPS] if has_gaps else [])]
    if found.confidence == "low" or not isinstance(cause, Fault):
        return [*advice(None, cause.component), _CHECK_USERS]
    return [*([say(_ROLL_BACK, service=cause.deploy.service)] if cause.deploy else []), *cause.steps]


def _near(found: Explanation) -> list[Look]:
    """The alert's subject, and then all that it depends on, its own callees first."""
    site, subject = found.site, found.site.subject.name
    callees = site.graph.callees(subject)
    return [site[name] for name in sorted(site.path, key=lambda name: (name != subject, name not in callees, name))]


def _harm(found: Explanation, cause: Fault) -> Iterator[Words]:
    """Who suffers. A proxy or a probe that only passes it on is left out, if anything else does."""
    site = found.site
    felt = [
        each
        for each in found.effects
        if each.kind in RESIDUAL
        and each.harmful
        and (
            each.component != cause.component
            or (cause.kind not in RESIDUAL and not cause.kind.startswith(("process.", "network.")))
        )
    ]
    own = [each for each in felt if not _passes_on(site[each.component])]
    felt = own or [each for each in felt if site[each.component].health.suffers]
    failing = list(dict.fromkeys(each.component for each in felt if each.kind == "code.errors"))
    slow = list(dict.fromkeys(each.component for each in felt if each.component not in failing))
    if len(failing) == 1:
        yield _fails(site[failing[0]], cause)
    elif failing:
        yield say(_ALL_FAIL, names=listing(failing))
    if slow:
        yield say(_IS_SLOW if len(slow) == 1 else _ARE_SLOW, names=listing(slow))
    for each in [each for each in found.effects if each.kind == "queue.backlog" != cause.kind][:1]:
        yield say(_BACKS_UP, name=each.labels.get("queue") or each.labels.get("topic") or site[each.component].title)


def _fails(look: Look, cause: Fault) -> Words:
    bursts = ((look.logs(pattern), why) for pattern, why in _WHY.items())
    why = next((why for burst, why in bursts if burst and burst.complaint.callee == cause.component), NOTHING)
    if not (failing := look.health.failing) or failing[0].unit != "ratio":
        return say(_HAS_ERRORS, name=look.name, why=why)
    share = round(failing[1].level, 2)
    return say(_FAILS_ALL if share >= 1 else _FAILS, name=look.name, share=amount(share, "ratio"), why=why)


def _passes_on(look: Look) -> bool:
    return look.component.technology == ENDPOINT or bool(look.technology and look.technology.is_proxy)
