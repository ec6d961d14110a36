"""Turns a ranking into a diagnosis, and stores the evidence that each finding cites."""

import math
from collections.abc import Sequence
from datetime import UTC, datetime

from engine.redact import redact
from engine.result import Result
from engine.text import clip, counted, one_line
from tools.diagnosis.compare.clues import CLEAR, FELT, MARKED, Burst, Clue, Shift, blames
from tools.diagnosis.compare.rank import Ranked, Ranking
from tools.diagnosis.compare.shifts import surge
from tools.diagnosis.compare.wording import describe, describe_victims
from tools.diagnosis.observations import Observations, Signal
from tools.diagnosis.observe.gather import Gathering
from tools.diagnosis.types import Chart, Diagnosis, Finding, Kind, Panel, Suspect
from tools.logs.record import Level
from tools.prometheus.digest import moment, number

MAX_SUSPECTS = 5
MAX_FINDINGS = 5
MAX_LISTED = 20
MAX_SIGNATURE_LINES = 3
MAX_LINK_LENGTH = 2000  # what every chat and browser takes
WORTH_SAYING = 0.25  # of a suspect's strongest clue
HALF_SURE_TOTAL = 3.0  # the total that scores 0.5

# The evidence that a kind of clue was read from, where that is not the logs.
_TOPICS = {"alert": "alerts", "graph": "sweep", **dict.fromkeys(("deploy", "restarts", "warning"), "changes")}


async def conclude(ranking: Ranking, observations: Observations, gathering: Gathering) -> Diagnosis:
    if observations.signals:
        await gathering.keep("sweep", "find_suspects", _overview(ranking, observations))
    suspects = [await _suspect(ranked, ranking, observations, gathering) for ranked in ranking.suspects[:MAX_SUSPECTS]]
    top = ranking.suspects[0] if suspects else None
    involved = {top.service, *top.victims, observations.service} if top else set()
    gaps = dict.fromkeys(clip(one_line(redact(gap)), 300) for gap in gathering.gaps)
    return Diagnosis(
        suspects=tuple(suspects),
        confidence="medium" if gathering.blind and ranking.confidence == "high" else ranking.confidence,
        onset=suspects[0].onset if suspects else None,
        affected=_affected(ranking.clues),
        expression=gathering.rule.expression,
        new_errors=tuple(
            (burst.complaint.service, burst.complaint.template)
            for burst in _new_lines(ranking.clues)
            if burst.complaint.level >= Level.ERROR and (not top or burst.complaint.service in involved)
        )[:MAX_LISTED],
        signature=_signature(top) if top else (),
        not_checked=list(gaps)[:MAX_LISTED],
        evidence=list(gathering.evidence.values()),
        chart=_chart(top, observations, ranking, gathering),
    )


async def _suspect(ranked: Ranked, ranking: Ranking, observations: Observations, gathering: Gathering) -> Suspect:
    """Each finding is a line of the evidence that it cites first, above the data that it was worked out from."""
    language, clues = gathering.context.language, _telling(ranked)
    busier = ranking.split and surge(ranked.service, observations.signals, ranking.split)
    if busier and all(clue.kind != "surge" for clue in clues):
        clues.insert(1, busier)
    measured = [clue for clue in clues if isinstance(clue.fact, Shift) and clue.fact.signal.query]
    lines = [f"{ranked.service}: {describe(clue, 'en')}" for clue in clues if clue not in measured]
    onsets = {each.service: each.onset for each in ranking.suspects if each.onset}
    if ranked.victims:
        lines.append(f"{ranked.service}: {describe_victims(ranked, onsets, 'en')}")
        theirs = {clue.service: clue for clue in reversed(ranking.clues) if clue.service in ranked.victims}
        lines += [f"{service}: {describe(clue, 'en')}" for service, clue in list(theirs.items())[:MAX_LISTED]]
    metrics = rest = ""
    if measured:
        result = _comparison(ranked.service, measured, gathering)
        metrics = await gathering.keep(f"metrics of {ranked.service}", "query_prometheus", result)
    if lines:
        result = Result("\n".join(lines), query=f"clues about {ranked.service}")
        rest = await gathering.keep(f"clues about {ranked.service}", "find_suspects", result)

    def cited(clue: Clue) -> tuple[str, ...]:
        if clue in measured:
            return (metrics,)
        topic = _TOPICS.get(clue.kind, "logs")
        return (rest, gathering.evidence[topic].id) if topic in gathering.evidence else (rest,)

    findings = [Finding(describe(clue, language), cited(clue), clue.kind) for clue in clues]
    if ranked.victims:
        findings.append(Finding(describe_victims(ranked, onsets, language), (rest,), "graph"))
    score = round(1 - 0.5 ** (ranked.total / HALF_SURE_TOTAL), 2)
    return Suspect(redact(ranked.service), score, tuple(findings), _began(ranked))


def _telling(ranked: Ranked) -> list[Clue]:
    """The strongest of each kind, in the order that a person would tell it: what is wrong, and then why."""
    chosen: dict[Kind, Clue] = {}
    # A service's own metric reads better than a caller's view that says much the same.
    for clue in sorted(ranked.clues, key=lambda clue: -clue.strength * (0.8 if _is_callers_view(clue) else 1)):
        if clue.strength >= WORTH_SAYING * ranked.clues[0].strength or clue.kind == "deploy":
            chosen.setdefault(clue.kind, clue)
    if "deploy" in chosen:
        chosen.pop("restarts", None)
    lead = chosen.get("down") or next(iter(chosen.values()))
    return sorted(chosen.values(), key=lambda clue: (clue is not lead, clue.kind not in ("deploy", "logs")))[
        :MAX_FINDINGS
    ]


def _is_callers_view(clue: Clue) -> bool:
    return isinstance(clue.fact, Shift) and clue.fact.signal.caller is not None


def _comparison(service: str, clues: Sequence[Clue], gathering: Gathering) -> Result:
    signals = [clue.fact.signal for clue in clues if isinstance(clue.fact, Shift)]
    lines = [f"{service}: {describe(clue, 'en')}" for clue in clues]
    data = [
        f"{signal.query}\n  " + ", ".join(f"{moment(at)} {number(value)}" for at, value in signal.points)
        for signal in signals
    ]
    source = next(each for each in gathering.sources.prometheus if each.name == signals[0].source)
    queries = [signal.query for signal in signals if signal.source == source.name]
    window, grafana_url = gathering.sweeps[source.name].window, gathering.sources.grafana_url
    links = [source.link(queries[:count], window, grafana_url) for count in range(len(queries), 0, -1)]
    link = next((link for link in links if len(link) <= MAX_LINK_LENGTH), links[-1])
    return Result("\n".join(lines), detail="\n".join([*lines, *data]), query="\n".join(queries), link=link)


def _overview(ranking: Ranking, observations: Observations) -> Result:
    moved = [f"{clue.service}: {describe(clue, 'en')}" for clue in ranking.clues if isinstance(clue.fact, Shift)]
    services = {signal.service for signal in observations.signals}
    heading = f"Compared {len(observations.signals)} series of {counted(len(services), 'service')}; {len(moved)} worse."
    if split := ranking.split:
        heading += f"\nHealthy is up to {moment(split.healthy_until)}; now is after {moment(split.now_from)}."
    calls = [f"{caller} calls {callee}" for caller, callee in sorted(ranking.graph.calls)]
    metrics = ", ".join(sorted({signal.metric for signal in observations.signals}))
    text = "\n".join([heading, *moved[:MAX_LISTED]])
    return Result(text, "ok" if moved else "empty", detail="\n".join([heading, *moved, *calls]), query=metrics)


def _affected(clues: Sequence[Clue]) -> tuple[str, ...]:
    strong = [clue for clue in clues if clue.strength >= CLEAR]
    names = [clue.service for clue in strong if clue.kind in FELT]
    names += sorted(caller for caller, _ in blames(clues))
    return tuple(sorted(map(redact, list(dict.fromkeys(names))[:MAX_LISTED])))


def _new_lines(clues: Sequence[Clue]) -> list[Burst]:
    return [clue.fact for clue in clues if isinstance(clue.fact, Burst) and not clue.fact.before]


def _signature(top: Ranked) -> tuple[str, ...]:
    """Only what is marked, because the faint clues differ from one time to the next."""
    marked = [clue for clue in top.clues if clue.strength >= top.clues[0].strength / 2]
    kinds = {clue.kind for clue in marked if isinstance(clue.fact, Shift)} or {top.clues[0].kind}
    logged = [clue for clue in top.clues if clue.kind == "logs"]
    loudest = [clue for clue in logged if clue.strength >= max(MARKED, logged[0].strength * 0.75)]
    lines = {f"log: {burst.complaint.template}" for burst in _new_lines(loudest)[:MAX_SIGNATURE_LINES]}
    return tuple(sorted(kinds | lines))


def _chart(top: Ranked | None, observations: Observations, ranking: Ranking, gathering: Gathering) -> Chart | None:
    def panel(signal: Signal) -> Panel:
        title = redact(f"{signal.caller} → {signal.service}" if signal.caller else signal.service)
        return Panel(title, signal.unit, tuple(signal.points), measure=signal.kind)

    panels = []
    felt = [clue for clue in ranking.clues if clue.service == observations.service and clue.kind in FELT]
    if observations.symptom and (condition := gathering.rule.condition):
        name = gathering.symptom.labels.get("alertname", "alert")
        title = f"{observations.service}: {name}" if observations.service else name
        threshold = condition.threshold if math.isfinite(condition.threshold or 0) else None
        panels.append(Panel(redact(title), "", tuple(observations.symptom), threshold))
    else:
        panels += [panel(clue.fact.signal) for clue in felt if isinstance(clue.fact, Shift)][:1]
    own = [panel(clue.fact.signal) for clue in (_telling(top) if top else []) if isinstance(clue.fact, Shift)]
    panels += [each for each in own if each not in panels][:2]
    if not panels:
        return None
    since = min(each.points[0][0] for each in panels)
    deploys = [
        (change.at, redact(change.service))
        for change in observations.changes
        if change.kind == "deploy" and change.at.timestamp() >= since
    ]
    deploys.sort(key=lambda deploy: (top is not None and deploy[1] == top.service, deploy[0]))
    return Chart(tuple(panels), _began(top) if top else None, tuple(deploys[-3:]))


def _began(ranked: Ranked) -> datetime | None:
    """No later than any finding that a reader sees beside it."""
    told = (clue.onset for clue in _telling(ranked) if clue.kind not in ("deploy", "alert"))
    onset = min(filter(None, (ranked.onset, *told)), default=None)
    return datetime.fromtimestamp(int(onset), UTC) if onset else None
