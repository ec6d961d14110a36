"""What triage is asked to explain."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol

from engine.result import Result
from engine.text import clip, one_line
from tools.diagnosis.map.naming import host_of
from tools.diagnosis.types import Symptom
from tools.prometheus.promql import selector
from tools.window import stamp

ALERTS_SHOWN = 5

Call = tuple[str, dict[str, Any]]  # an action's name and arguments


class Described(Protocol):
    @property
    def labels(self) -> dict[str, str]: ...

    @property
    def annotations(self) -> dict[str, str]: ...


@dataclass(frozen=True)
class Case:
    title: str  # the alert's name, or a person's words
    symptom: Symptom
    alerts: Sequence[Described] = ()
    tried: Sequence[Call] = ()  # in this incident: run to its end, rejected, or still waiting
    warnings: list[str] = field(default_factory=list)  # what has already failed in this incident
    as_of: datetime | None = None  # a time in the past, after which neither the model nor the notes may know anything
    message: str = ""  # the author and words of the message that it is about, if it has no alert

    @property
    def at(self) -> datetime:
        return self.symptom.at

    @property
    def annotations(self) -> dict[str, str]:
        return self.alerts[0].annotations if self.alerts else {}

    @property
    def runbook_url(self) -> str:
        return self.annotations.get("runbook_url", "").strip()

    @property
    def hosts(self) -> frozenset[str]:
        """What the alerts' labels point at. Annotations often quote strangers' text, and so do not count."""
        return frozenset(host_of(value) for alert in self.alerts for value in alert.labels.values())

    def as_result(self) -> Result:
        if self.message:
            said = f"Posted in chat at {stamp(self.at)} by {self.message}"
            return Result(clip(said, 1500), detail=said, query=self.title, link=self.symptom.generator_url or None)
        if not self.alerts:
            return Result(f"A person asked at {stamp(self.at)} to investigate: {self.title}", query=self.title)
        lines = [f"{selector(alert.labels)} {summary_of(alert.annotations)}" for alert in self.alerts]
        more = [f"… and {len(lines) - ALERTS_SHOWN} more"] if len(lines) > ALERTS_SHOWN else []
        heading = f"{self.title} began to fire at {stamp(self.at)}"
        whole = "\n".join(f"{selector(alert.labels)} {alert.annotations}" for alert in self.alerts)
        text = "\n".join([heading, *(clip(line, 400) for line in lines[:ALERTS_SHOWN]), *more])
        return Result(text, detail=whole, query=self.title, link=self.symptom.generator_url or None)


def summary_of(annotations: Mapping[str, str]) -> str:
    parts = (annotations.get(name) for name in ("summary", "description", "message"))
    return one_line(" — ".join(dict.fromkeys(filter(None, parts))))


def spell(call: Call) -> str:
    name, arguments = call
    return f"{name}({', '.join(f'{key}={value}' for key, value in arguments.items())})"
