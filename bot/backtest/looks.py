"""Diagnoses a past alert with what could be known at the time."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import structlog

from bot.backtest.episodes import Firing
from bot.backtest.rules import Rulebook
from bot.incidents.alert import Episode, urgency
from bot.incidents.report import Report
from bot.incidents.webhook import Alert
from bot.settings import Settings
from bot.text.times import date_and_time, moment
from bot.triage.analysis.analyst import Analyst
from bot.triage.analysis.case import Case
from bot.triage.analysis.evidence_report import evidence_report
from bot.triage.analysis.subjects import place_of, subject_of
from bot.triage.grouping.placement import channel_for
from engine.budget import Budget
from engine.context import Context
from engine.language import Phrase
from engine.redact import redact
from engine.scratch import ScratchEvidence
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.types import Diagnosis, Symptom
from tools.prometheus.promql import selector

AT_A_TIME = 2  # diagnoses, each of which has at most four requests open to one Prometheus
GROUP_WAIT = 30.0  # Alertmanager's default: an alert reaches the server this long after it fires

AS_OF = Phrase(
    "Backtest, written by code with nothing later than {time}.", "回测报告，由程序生成，未使用 {time} 之后的数据。"
)
BEGAN_EARLIER = Phrase(
    "{name} was already firing where the data begins, so its start was not seen",
    "{name} 在最早的数据中已处于触发状态，未能看到其开始",
)
FAILED = Phrase("I could not look into this: {why}", "未能排查此告警：{why}")

log = structlog.get_logger()


@dataclass(frozen=True)
class Look:
    as_of: float
    case: Case
    diagnosis: Diagnosis
    report: Report


@dataclass(frozen=True)
class Arrival:
    """Alerts of one rule and service that began together, and the look at the first of them."""

    episodes: list[Episode]  # each with the end that it came to have
    route: str
    subjects: set[str]
    look: Look


def that_came_together(firings: Sequence[Firing], diagnoser: Diagnoser, settings: Settings) -> list[list[Firing]]:
    """As in the server, these share one diagnosis. Oldest first, and then the most severe."""
    together: dict[object, list[Firing]] = defaultdict(list)
    for each in sorted(firings, key=lambda each: (each.start, urgency(each.labels.get("severity", "")))):
        subject = subject_of(each.labels, diagnoser).name
        together[each.start, _group_of(each.labels), subject, channel_for(each.labels, settings)].append(each)
    return list(together.values())


class Looker:
    def __init__(self, analyst: Analyst, context: Context, settings: Settings, until: float) -> None:
        self._analyst, self._context, self._settings, self._until = (
            replace(analyst, agent=None),
            context,
            settings,
            until,
        )
        self._rules = Rulebook(context.language)
        self._turn = asyncio.Semaphore(AT_A_TIME)

    async def meet(self, firings: Sequence[Firing]) -> Arrival:
        lead, diagnoser = firings[0], self._analyst.diagnoser.afresh()
        # Where rules are evaluated every few seconds, nobody waits half a minute to be told.
        as_of = min(lead.start + min(lead.pace, GROUP_WAIT), self._until)
        async with self._turn:
            alerts, doubts = await self._rules.as_sent(firings)
            doubts += [] if lead.is_start_known else [BEGAN_EARLIER(self._context.language, name=lead.name)]
            symptom = Symptom(alerts[0].start, alerts[0].labels, alerts[0].generator_url, lead.earlier)
            look = await self._look(Case(alerts[0].name, symptom, alerts), as_of, diagnoser)
        look.report.not_checked += map(redact, doubts)
        episodes = [_episode(*each, as_of, diagnoser) for each in zip(alerts, firings, strict=True)]
        subjects = subject_of(alerts[0].labels, diagnoser).names
        return Arrival(episodes, channel_for(lead.labels, self._settings), subjects, look)

    async def again(self, look: Look, as_of: float) -> Look:
        async with self._turn:
            return await self._look(look.case, as_of, self._analyst.diagnoser.afresh())

    async def _look(self, case: Case, as_of: float, diagnoser: Diagnoser) -> Look:
        case = replace(case, symptom=replace(case.symptom, until=moment(as_of)), as_of=moment(as_of))
        budget = Budget(self._settings.config.limits.limits)
        context = replace(self._context, evidence=ScratchEvidence(), budget=budget, alert_hosts=case.hosts)
        try:
            diagnosis, report = await replace(self._analyst, diagnoser=diagnoser).examine(case, context)
        except Exception as error:  # one alert's trouble must not cost the results of the others
            log.exception("diagnosis_failed", alert=case.title)
            said = FAILED(context.language, why=redact(f"{type(error).__name__}: {error}"))
            diagnosis = Diagnosis(headline=said, not_checked=[said])
            report = await evidence_report(case, diagnosis, context)
        report.footnote = AS_OF(context.language, time=date_and_time(as_of))
        # These are large, and would be kept to the end for nothing.
        report.runbook_notes = [note.model_copy(update={"text": ""}) for note in report.runbook_notes]
        return Look(as_of, case, replace(diagnosis, evidence=[]), report)


def _group_of(labels: dict[str, str]) -> str:
    """Alertmanager's groups leave no record. Most sites group by the rule's name, within a cluster and namespace."""
    return selector(place_of(labels) | {"alertname": labels.get("alertname", "")})


def _episode(alert: Alert, firing: Firing, seen_at: float, diagnoser: Diagnoser) -> Episode:
    subject = subject_of(alert.labels, diagnoser)
    return Episode(
        fingerprint=alert.fingerprint,
        starts_at=firing.start,
        incident_id=None,
        group_key=_group_of(alert.labels),
        name=alert.name,
        labels=alert.labels,
        annotations={},
        generator_url="",
        service=subject.service,
        node=subject.node,
        ends_at=firing.end,
        seen_at=seen_at,
    )
