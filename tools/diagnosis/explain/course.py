"""Whether what the alert measures has got worse at all."""

import operator
import re
from dataclasses import dataclass
from statistics import median
from typing import Literal

from engine.language import Phrase
from tools.diagnosis import trends
from tools.diagnosis.kinds import SYMPTOMS, Topic
from tools.diagnosis.observations import Observations
from tools.diagnosis.words import NOTHING, Words, amount, duration, say, since
from tools.prometheus.client import Point

WORSE = 1.5  # times its usual level
DEVIATIONS = 5
NOTICEABLE: dict[Topic | None, float] = {"latency": 0.02}  # in seconds; a quantile jitters by less
HOUR = 3600

_BREACHES = {
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
}
METRIC = re.compile(r"\b[a-z]+_\w+(?=[{\[ )]|$)")
_QUANTILE = re.compile(r"""(?:histogram_quantile\(\s*|quantile=")(0\.\d+)""")
_MEASURES: dict[Topic | None, Words] = {
    "errors": Words("The error rate", "错误率"),
    "latency": Words("Latency", "延迟"),
    "traffic": Words("The request rate", "请求量"),
    "cpu": Words("CPU", "CPU "),
    "memory": Words("Memory", "内存"),
}
_ITS_MEASURE = Words("What the rule measures", "规则的度量值")
_AS_IT_WAS = Phrase("{what} is {now} as it was {length} ago{rule}.", "{what}为 {now}，与 {length}前相同{rule}。")
_MOVED = Phrase("{what} is {now}{since}, and was {before}{rule}.", "{what}为 {now}{since}，此前为 {before}{rule}。")
_RULE = Phrase("; the rule's threshold is {threshold}", "；规则阈值为 {threshold}")
_AN_HOUR = Words("an hour", "1 小时")


@dataclass(frozen=True)
class Course:
    trend: Literal["worse", "flat", "unknown"] = "unknown"
    since: float | None = None
    words: Words = NOTHING


def course_of(seen: Observations, topic: Topic | None) -> Course:
    points, condition = seen.symptom, seen.condition
    recent = [value for at, value in points if seen.now - 2 * seen.step <= at <= seen.now + seen.step]
    if not condition or not condition.operator or not recent:
        return Course()
    sign = -1 if condition.operator.startswith("<") or (condition.operator, condition.threshold) == ("==", 0) else 1
    now, turned = sign * max(sign * value for value in recent), [(at, sign * value) for at, value in points]
    unit = _unit(condition.measure, topic, condition.threshold)
    values = {
        "what": _what(condition.measure, topic),
        "now": amount(now, unit),
        "rule": NOTHING if condition.threshold is None else say(_RULE, threshold=amount(condition.threshold, unit)),
    }
    first = _first_seen(seen)
    if points[0][0] > first + 4 * seen.step + condition.looks_back.total_seconds() and not seen.symptom_history[:-1]:
        if sign < 0 or topic == "latency":
            return Course("worse", points[0][0])
        # A count of errors is absent until the first.
        turned = [(at, 0.0) for at in range(int(first), int(points[0][0]), max(1, int(seen.step)))] + turned
    if (normal := trends.usual(turned, seen)) is None:
        return Course()

    def is_worse(than: float, level: float) -> bool:
        noise = DEVIATIONS * median(abs(value - than) for _, value in turned if value <= than) if than >= normal else 0
        breached = condition.threshold is None or _BREACHES[condition.operator or ">"](sign * than, condition.threshold)
        least = abs(than) * (WORSE - 1) if sign > 0 or breached else 0
        return level - than > max(least, noise, NOTICEABLE.get(topic, 0) * (unit == "seconds"))

    if is_worse(normal, sign * now):
        spell = trends.spell(turned, lambda value: value >= normal + (sign * now - normal) / 5, seen)
        began = spell.since if spell else None
        return Course("worse", began, say(_MOVED, before=amount(sign * normal, unit), since=since(began), **values))
    past = [(at, sign * value) for at, value in seen.symptom_history if at < points[0][0]]
    if (earlier := trends.usual(past, seen)) is not None and is_worse(earlier, sign * now):
        return Course("worse", None, say(_MOVED, before=amount(sign * earlier, unit), since=NOTHING, **values))
    return Course("flat", None, say(_AS_IT_WAS, length=_how_long(past or points, seen), **values))


def _first_seen(seen: Observations) -> float:
    """Of Prometheus's series: logs are read from further back."""
    series = [each.points for each in seen.signals if each.query] + [each.points for each in seen.readings]
    return min(points[0][0] for points in (*series, seen.symptom) if points)


def _how_long(points: list[Point], seen: Observations) -> Words:
    length = seen.now - points[0][0]
    return _AN_HOUR if length >= HOUR else duration(length)


def _what(measure: str, topic: Topic | None) -> Words:
    if quantile := _QUANTILE.search(measure):
        name = f"p{float(quantile[1]) * 100:g}"
        return Words(name, f"{name} ")
    if topic in _MEASURES and (topic in SYMPTOMS or not re.search(" / |_ratio", measure)):
        return _MEASURES[topic]
    metrics = set(METRIC.findall(measure))
    return Words(name := metrics.pop(), f"{name} ") if len(metrics) == 1 and " / " not in measure else _ITS_MEASURE


def _unit(measure: str, topic: Topic | None, threshold: float | None) -> str:
    """None, where the rule scales its value: a wrong unit is worse."""
    if re.search(r"\*|/ \d", re.sub(r'"[^"]*"', "", measure)):
        return ""
    if topic == "latency":
        return "seconds" if "_seconds" in measure else ""
    if " / " in measure:
        return "ratio" if threshold is not None and threshold <= 1 else ""
    return "bytes" if "_bytes" in measure else "per second" if topic == "traffic" and "rate(" in measure else ""
