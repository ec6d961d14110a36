"""Proofs, from series and from log lines."""

from engine.language import Phrase
from tools.diagnosis.faults import Proof
from tools.diagnosis.observations import Complaint, Reading, Signal
from tools.diagnosis.trends import Spell
from tools.diagnosis.types import Panel
from tools.diagnosis.words import Words, amount, quotable, say, since
from tools.prometheus.digest import moment, number

_MOVED = Phrase(
    "{name}: {what} {before} → {now}{since} ({place})", "{name}：{what} {before} → {now}{since}，来自 {place}"
)
_STANDS = Phrase("{name}: {what} {now}{since} ({place})", "{name}：{what} 为 {now}{since}，来自 {place}")
_LOGGED = Phrase('{service} logged{count}: "{line}"', '{service} 的日志{count}："{line}"')


def measured(text: Words, signal: Signal | Reading) -> Proof:
    if isinstance(signal, Reading):
        panel = Panel(f"{signal.component}: {signal.need}", signal.unit, tuple(signal.points))
    else:
        title = f"{signal.caller} → {signal.service}" if signal.caller else signal.service
        panel = Panel(title, signal.unit, tuple(signal.points), measure=signal.kind)
    data = ", ".join(f"{moment(at)} {number(value)}" for at, value in signal.points)
    return Proof(text, "query_prometheus" if signal.query else "search_logs", signal.query, data, signal.source, panel)


def moved(signal: Signal | Reading, spell: Spell, what: Words | None = None) -> Proof:
    """`what` it measures, by default in the words of its metric or need."""
    if isinstance(signal, Reading):
        name, measure, place = signal.component, signal.need, signal.labels.get("instance", "")
    else:
        name, measure, place = signal.service, signal.kind, signal.metric.removesuffix("_count")
    values = {"before": amount(spell.usual, signal.unit), "now": amount(spell.level, signal.unit)}
    phrase = _STANDS if spell.since is None or values["before"] == values["now"] else _MOVED
    return measured(
        say(phrase, name=name, what=what or measure, since=since(spell.since), place=place, **values), signal
    )


def logged(complaint: Complaint, start: float | None = None) -> Proof:
    """Quotes the line, with how often it has come from `start` on."""
    count = sum(lines for second, lines in complaint.per_second.items() if start is None or second >= int(start))
    text = say(
        _LOGGED, service=complaint.service, count=f" ×{count}" if count > 1 else "", line=quotable(complaint.example)
    )
    return Proof(text, "search_logs", f"logs of {complaint.service}", complaint.trace)
