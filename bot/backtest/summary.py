"""What a backtest comes to, in figures and sentences that the terminal, the JSON and the page share."""

from collections import Counter, defaultdict
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from bot.backtest.grouping import Thread, Verdict
from bot.backtest.looks import Look
from bot.incidents.outcome import Outcome, outcome
from bot.text.times import date_and_time, duration, moment
from engine.language import Language, Phrase
from engine.redact import redact
from engine.text import clip, one_line
from tools.window import Window, stamp

GAPS_SHOWN = 8
NAMES_SHOWN = 5

WHEN = Phrase("When (UTC)", "时间（UTC）")
ALERTS = Phrase("Alerts", "告警")
FAULT = Phrase("Fault", "故障")
SURE = Phrase("Confidence", "置信度")
LATER = Phrase("At {time}: {summary}", "{time} 更新：{summary}")
STILL_FIRING = Phrase("still firing", "仍在触发")
FLOOD = Phrase("Too many at once for a thread each.", "告警过于密集，已汇总到一个话题。")
SPAN = Phrase("{since} to {until}", "{since} 至 {until}")
TOTALS = Phrase("Alerts → threads: {alerts} → {threads}", "告警 → 话题：{alerts} → {threads}")
OUTCOMES: dict[Outcome, Phrase] = {
    "fault": Phrase("fault named", "找到故障"),
    "harmless": Phrase("nothing got worse", "没有恶化"),
    "unsure": Phrase("could not tell", "无法判断"),
}
NOISY = Phrase("Rules that fire when nothing is wrong", "没有故障也会触发的规则")
NOISE = Phrase("nothing had got worse in {harmless} of {fired}", "{fired} 次触发中有 {harmless} 次没有任何恶化")
NO_NOISE = Phrase("None was found.", "未发现。")
UNKNOWN = Phrase("What it could not know", "无法得知的情况")
TIMES = Phrase("{gap} ({count} of {alerts} alerts)", "{gap}（{alerts} 条告警中的 {count} 条）")
MORE_GAPS = Phrase("And {count} more, each in its report.", "另有 {count} 项，见各自的报告。")
NO_PAST = (
    Phrase(
        "A database's locks and sessions, and a cluster's objects, keep no past. The server would have seen them.",
        "数据库的锁与会话、集群中的对象都没有历史记录，而服务运行时可以看到它们。",
    ),
    Phrase(
        "Alertmanager's silences, inhibitions and groups leave no record, so some of these may have paged nobody.",
        "Alertmanager 的静默、抑制和分组没有留下记录，因此其中一些告警可能并未通知任何人。",
    ),
    Phrase("Rules, runbooks and settings were read as they are now.", "规则、运行手册和配置均按现在的内容读取。"),
)
NONE_FOUND = Phrase(
    "No alert was found from {span}, other than ignored ones. Try an earlier --since. Only rules that write the ALERTS"
    " series to this Prometheus can be seen, and Grafana's own do not.",
    "{span} 未找到告警（不含已忽略的）。可尝试更早的 --since。"
    "只能看到向此 Prometheus 写入 ALERTS 序列的规则，Grafana 自己的规则不在其中。",
)
STOPPED = Phrase(
    "Stopped early: {done} of the {found} alerts found are here.", "已提前停止：找到 {found} 条告警，完成 {done} 条。"
)
LEFT_OUT = Phrase(
    "Older alerts left out: {count}. Raise --limit to include them.", "有 {count} 条更早的告警未纳入，可调大 --limit。"
)
UNREAD = Phrase("Alerts may be missing. {gap}", "告警可能不全。{gap}")


@dataclass(frozen=True)
class RuleTally:
    name: str
    fired: int
    harmless: int


@dataclass(frozen=True)
class Summary:
    window: Window
    threads: list[Thread]
    found: int
    left_out: int
    is_complete: bool
    unread: list[str]  # of the record of alerts
    not_checked: Counter[str]  # by the diagnoses, each with the number of its alerts
    language: Language

    @cached_property
    def alerts(self) -> int:
        return sum(len(each.verdicts) for each in self.threads)

    @property
    def span(self) -> str:
        since, until = (date_and_time(each.timestamp()) for each in (self.window.start, self.window.end))
        return SPAN(self.language, since=since, until=until)

    @property
    def outcomes(self) -> Counter[Outcome]:
        return Counter(outcome_of(each.standing) for each in self.threads)

    @property
    def noisy_rules(self) -> list[RuleTally]:
        """The noisiest first. An alert in a thread with a fault is no noise, even if its own look saw no harm yet."""
        harmless: dict[str, list[bool]] = defaultdict(list)
        for thread in self.threads:
            has_fault = thread.kind != "flood" and outcome_of(thread.standing) == "fault"
            for verdict in thread.verdicts:
                harmless[verdict.episode.name].append(verdict.nothing_worse and not has_fault)
        tallies = (RuleTally(name, len(each), sum(each)) for name, each in harmless.items() if any(each))
        return sorted(tallies, key=lambda each: (-each.harmless, each.name))

    @property
    def warnings(self) -> list[str]:
        """Why this may be less than was asked for."""
        language = self.language
        said = [UNREAD(language, gap=gap) for gap in self.unread]
        if not self.is_complete:
            said.append(STOPPED(language, done=self.alerts, found=self.found))
        elif not self.found:
            said.append(NONE_FOUND(language, span=self.span))
        return said + ([LEFT_OUT(language, count=self.left_out)] if self.left_out else [])

    @property
    def unknowns(self) -> list[str]:
        said = [
            TIMES(self.language, gap=clip(one_line(redact(gap)), 300), count=count, alerts=self.alerts)
            for gap, count in self.not_checked.most_common(GAPS_SHOWN)
        ]
        if (more := len(self.not_checked) - GAPS_SHOWN) > 0:
            said.append(MORE_GAPS(self.language, count=more))
        return said + [each(self.language) for each in NO_PAST]

    def lasted(self, thread: Thread) -> str:
        return duration(thread.ended - thread.began, self.language) if thread.ended else STILL_FIRING(self.language)

    def as_json(self) -> dict[str, Any]:
        return {
            "incidents": list(map(_incident, self.threads)),
            "since": stamp(self.window.start),
            "until": stamp(self.window.end),
            "alerts": self.alerts,
            "threads": len(self.threads),
            "left_out": self.left_out,
            "complete": self.is_complete and not self.unread,
            "noisy_rules": list(map(asdict, self.noisy_rules)),
            "not_known": self.warnings + self.unknowns,
        }


def outcome_of(look: Look) -> Outcome:
    return outcome(look.report, look.diagnosis)


def later_look(thread: Thread) -> Look | None:
    """The one that replaced its first report, if any did."""
    return None if thread.standing is thread.opening.look else thread.standing


def counted_names(thread: Thread) -> list[str]:
    counts = Counter(each.name for each in thread.episodes)
    names = [one_line(name) + (f" ×{count}" if count > 1 else "") for name, count in counts.items()]
    return names[:NAMES_SHOWN] + ([f"+{len(names) - NAMES_SHOWN}"] if len(names) > NAMES_SHOWN else [])


def _incident(thread: Thread) -> dict[str, Any]:
    later = later_look(thread)
    return {
        "began": stamp(moment(thread.began)),
        "ended": thread.ended and stamp(moment(thread.ended)),
        "alerts": thread.names,
        "report": thread.opening.look.report.model_dump(mode="json"),
        "later_report": later and later.report.model_dump(mode="json"),
        "episodes": list(map(_episode, thread.verdicts)),
    }


def _episode(verdict: Verdict) -> dict[str, Any]:
    episode = verdict.episode
    return {
        "labels": episode.labels,
        "began": stamp(moment(episode.began)),
        "ended": episode.ends_at and stamp(moment(episode.ends_at)),
        "service": verdict.service,
        "fault": verdict.kind,
        "confidence": verdict.confidence,
    }
