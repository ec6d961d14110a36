"""A clue in words that a tired person can check."""

from engine.language import Language, Phrase
from engine.redact import redact
from engine.text import clip, one_line
from tools.change import Change
from tools.diagnosis.compare.clues import Burst, Clue, CommonCaller, LostStep, OtherAlert, Shift, SlowHop
from tools.diagnosis.compare.rank import Ranked
from tools.diagnosis.types import Kind
from tools.diagnosis.words import amount, clock

MAX_QUOTED = 160
MAX_VICTIMS_NAMED = 4

MEASURES: dict[Kind, Phrase] = {
    "down": Phrase("instances down", "宕机实例"),
    "errors": Phrase("errors", "错误率"),
    "latency": Phrase("latency", "延迟"),
    "cpu": Phrase("CPU", "CPU"),
    "memory": Phrase("memory", "内存"),
    "disk": Phrase("disk", "磁盘"),
    "traffic": Phrase("requests", "请求量"),
    "saturation": Phrase("in use or waiting", "占用或排队"),
}
_CHANGES = {
    "deploy": Phrase('changed at {time}: "{summary}"', '{time} 有变更："{summary}"'),
    "restart": Phrase("restarted at {time} ({summary})", "{time} 发生重启（{summary}）"),
    "warning": Phrase('warning at {time}: "{summary}"', '{time} 出现警告："{summary}"'),
}
_SINCE = Phrase(" from {time}", "，始于 {time}")
_SHIFT = Phrase("{what} {before} → {now}{since} ({metric})", "{what} {before} → {now}{since}（{metric}）")
_SEEN_BY = Phrase("{what} in calls from {caller}", "来自 {caller} 的调用{what}")
_STARVED = Phrase(
    "it has stopped calling {callee}, whose requests went {before} → {now}{since} ({metric})",
    "它不再调用 {callee}，后者的请求量 {before} → {now}{since}（{metric}）",
)
_COMMON_CALLER = Phrase(
    "it calls each of these, which turned slow together: {callees}", "它调用的这些服务同时变慢：{callees}"
)
_NEW_LINE = Phrase('new log line ×{count}{since}: "{line}"', '新日志 ×{count}{since}："{line}"')
_COMMONER_LINE = Phrase('log line ×{count}, ×{before} before: "{line}"', '日志 ×{count}，此前 ×{before}："{line}"')
_BLAMED = Phrase(
    '{caller} names it in its log ×{count}{since}: "{line}"', '{caller} 的日志指向它 ×{count}{since}："{line}"'
)
_SLOW_HOP = Phrase(
    "requests wait {before} → {now} between {sender} and {receiver}{since}",
    "请求在 {sender} 与 {receiver} 之间的耗时 {before} → {now}{since}",
)
_LOST_STEP = Phrase(
    'the step "{missing}" followed "{after}" in {then} of {seen_then} requests, and{since} in {now} of {seen_now}',
    '步骤 "{missing}" 此前在 {seen_then} 个请求中有 {then} 个紧随 "{after}"，现在 {seen_now} 个中只有 {now} 个{since}',
)
_ALERT = Phrase("its alert {name} is active{since}", "其告警 {name} 已触发{since}")
_VICTIMS = Phrase("those that depend on it suffer too: {victims}", "依赖它的服务也受影响：{victims}")
_EARLIER = Phrase("; it began {seconds} s before {victim}", "；比 {victim} 早 {seconds} 秒出现")


def describe(clue: Clue, language: Language) -> str:
    since = _SINCE(language, time=clock(clue.onset)) if clue.onset else ""
    match clue.fact:
        case Shift(signal, before, now):
            what = MEASURES[signal.kind](language)
            what = _SEEN_BY(language, what=what, caller=signal.caller) if signal.caller else what
            values = {"before": amount(before, signal.unit), "now": amount(now, signal.unit)}
            phrase = _STARVED if clue.kind == "traffic" else _SHIFT
            text = phrase(
                language,
                what=what,
                callee=signal.service,
                since=since,
                metric=signal.metric.removesuffix("_count"),
                **values,
            )
        case Burst(complaint, before, count, callee):
            phrase = _BLAMED if callee else _COMMONER_LINE if before else _NEW_LINE
            line = _quotable(complaint.example)
            text = phrase(language, caller=complaint.service, count=count, before=before, since=since, line=line)
        case SlowHop(sender, receiver, before, now):
            values = {"before": amount(before, "seconds"), "now": amount(now, "seconds")}
            text = _SLOW_HOP(language, sender=sender, receiver=receiver, since=since, **values)
        case LostStep(after, missing, then, seen_then, now, seen_now):
            counts = {"then": then, "seen_then": seen_then, "now": now, "seen_now": seen_now}
            text = _LOST_STEP(language, after=_quotable(after), missing=_quotable(missing), since=since, **counts)
        case Change(summary=summary, at=at, kind=kind):
            text = _CHANGES[kind](language, time=clock(at.timestamp()), summary=_quotable(summary))
        case CommonCaller(callees):
            text = _COMMON_CALLER(language, callees=clip(", ".join(callees), MAX_QUOTED))
        case OtherAlert(name):
            text = _ALERT(language, name=_quotable(name), since=since)
    return redact(text)


def describe_victims(suspect: Ranked, onsets: dict[str, float], language: Language) -> str:
    named = suspect.victims[:MAX_VICTIMS_NAMED]
    text = _VICTIMS(language, victims=", ".join(named) + (", …" if named != suspect.victims else ""))
    onset, victim = min(((onsets[victim], victim) for victim in suspect.victims if victim in onsets), default=(0, ""))
    if suspect.onset and onset - suspect.onset >= 2:  # log times are kept to the second
        text += _EARLIER(language, seconds=round(onset - suspect.onset), victim=victim)
    return redact(text)


def _quotable(text: str) -> str:
    return clip(one_line(redact(text[:4000])).replace('"', "'").replace("`", "'"), MAX_QUOTED)
