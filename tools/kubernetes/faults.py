"""A cluster's faults for a question, which has no alert to explain: each once, and without what follows from it."""

import asyncio
from datetime import UTC, datetime

from engine.language import Language, Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.kinds import KINDS
from tools.diagnosis.observations import Observations
from tools.diagnosis.words import NOTHING, say, sentences
from tools.kubernetes.api import Api
from tools.kubernetes.inspectors import INSPECTORS
from tools.kubernetes.kinds import Kind
from tools.kubernetes.mapping import map_of
from tools.kubernetes.state import ClusterState
from tools.kubernetes.survey.subject import Subject
from tools.kubernetes.survey.survey import Survey
from tools.window import stamp

_LABELS = {
    "pod": "pod",
    "node": "node",
    "job": "job_name",
    "hpa": "horizontalpodautoscaler",
    "pvc": "persistentvolumeclaim",
}
_CAME_WITH = Phrase("It came with {rollout}.", "该故障随此次发布出现：{rollout}。")
_SINCE = Phrase(" since {time}", "，始于 {time}")
_UNSURE = Phrase(", likely", "，推测")
_UNFELT = Phrase(", felt by nobody yet", "，暂无影响")


async def faults_around(
    api: Api, namespace: str | None, kind: Kind | None, name: str | None, language: Language
) -> tuple[list[Fault], list[str]]:
    """Those of the named thing and of all that it depends on, or with no name, all; and what was not checked."""
    label = _LABELS.get(kind.name if kind else "", "service")
    labels = {key: value for key, value in (("namespace", namespace), (label, name)) if value}
    survey = await Survey(api, Subject(labels, name if label == "service" else None)).run()
    if name and not survey.state.subject:
        return [], []
    return await asyncio.to_thread(faults_in, survey.state), survey.gaps(language)


def faults_in(state: ClusterState) -> list[Fault]:
    """Those that can be felt first."""
    seen = Observations(state.at.timestamp(), 0, state.subject, map=map_of(state), clusters=[state])
    faults = [fault for inspector in INSPECTORS if inspector.inspect for fault in inspector.inspect(seen)]
    if state.subject:
        near = {state.subject, *seen.map.graph().dependencies(state.subject)}
        faults = [fault for fault in faults if near & {fault.component, *fault.victims}]
    causes = [fault for fault in faults if not any(_explains(other, fault) for other in faults if other is not fault)]
    return sorted(causes, key=lambda fault: (not fault.harmful, not fault.shown))


def describe(fault: Fault, language: Language) -> str:
    notes = f"{_UNSURE(language) * (not fault.shown)}{_UNFELT(language) * (not fault.harmful)}"
    rollout = say(_CAME_WITH, rollout=fault.deploy.summary) if fault.deploy else NOTHING
    began = _SINCE(language, time=stamp(datetime.fromtimestamp(fault.since, UTC))) if fault.since else ""
    return f"! {fault.kind}{began}{notes}: {sentences(fault.summary, rollout, *fault.steps)(language)}"


def _explains(cause: Fault, fault: Fault) -> bool:
    if cause.component == fault.component:
        return KINDS[cause.kind].depth > KINDS[fault.kind].depth and KINDS[fault.kind].follows
    is_consequence = KINDS[fault.kind].follows or fault.kind in (
        "volume.missing",
        "routing.no_service",
        "scheduling.taint",
    )
    return fault.component in cause.victims and is_consequence
