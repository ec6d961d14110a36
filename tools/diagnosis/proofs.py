"""Proofs, from series and from log lines."""

from engine.language import Phrase
from tools.diagnosis.faults import Proof
from tools.diagnosis.observations import Complaint, Signal
from tools.diagnosis.types import Panel
from tools.diagnosis.words import Words, quotable, say
from tools.prometheus.digest import moment, number

_LOGGED = Phrase('{service} logged ×{count}: "{line}"', '{service} 的日志 ×{count}："{line}"')


def measured(text: Words, signal: Signal) -> Proof:
    title = f"{signal.caller} → {signal.service}" if signal.caller else signal.service
    data = ", ".join(f"{moment(at)} {number(value)}" for at, value in signal.points)
    panel = Panel(title, signal.unit, tuple(signal.points), measure=signal.kind)
    return Proof(text, "query_prometheus" if signal.query else "search_logs", signal.query, data, signal.source, panel)


def logged(complaint: Complaint, start: float | None = None) -> Proof:
    """Quotes the line, with how often it has come from `start` on."""
    count = sum(lines for second, lines in complaint.per_second.items() if start is None or second >= int(start))
    text = say(_LOGGED, service=complaint.service, count=count, line=quotable(complaint.example))
    return Proof(text, "search_logs", f"logs of {complaint.service}", complaint.trace)
