"""The answer that a recording's replay should give: by the correction or the vote, or else the one that it had."""

import re
from dataclasses import dataclass
from typing import Literal

from bot.incidents.report import Report
from bot.triage.replay.recording import Recording
from tools.diagnosis.config import DiagnosisConfig
from tools.diagnosis.inspect.registry import INSPECTORS
from tools.diagnosis.kinds import KINDS
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.naming import Naming

_DOTTED = re.compile(r"[a-z]+\.[a-z_]+")


@dataclass(frozen=True)
class Answer:
    service: str | None
    kind: str | None


@dataclass(frozen=True)
class Expectation:
    basis: Literal["correction", "vote", "report"]
    services: tuple[str | None, ...] = ()  # any one of them. None is nobody; with none, any will do
    kind: str | None = None
    wrong: Answer | None = None  # what a person has ruled out

    def is_met_by(self, report: Report) -> bool:
        is_named = not self.services or report.service in self.services
        return is_named and self.kind in (None, report.kind) and Answer(report.service, report.kind) != self.wrong


def expectation_of(recording: Recording) -> Expectation:
    """A vote counts if it was on this report's answer, in whichever round that was given."""
    given = Answer(recording.report.service, recording.report.kind)
    vote = next((each for each in reversed(recording.votes) if Answer(each.service, each.kind) == given), None)
    if vote is None or vote.feedback == "right":
        return Expectation("vote" if vote else "report", (given.service,), given.kind)
    technologies = [each.technology for each in INSPECTORS if each.technology]
    directory = Directory(recording.observations.map, Naming(DiagnosisConfig()), technologies)
    kind = next((each for each in _DOTTED.findall(vote.correction) if each in KINDS), None)
    named = directory.named_in(vote.correction.replace(kind, "") if kind else vote.correction)
    services = [each for each in named if each != given.service] or named  # "not cart, it was redis"
    return Expectation("correction" if services or kind else "vote", tuple(services), kind, wrong=given)
