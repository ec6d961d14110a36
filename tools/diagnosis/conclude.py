"""From observations to a diagnosis, with no source and no clock. It stores the evidence that each sentence cites."""

import asyncio
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from engine.context import Context
from engine.evidence import Evidence, record
from engine.redact import redact
from engine.result import Result
from engine.text import clip, counted, one_line
from tools.diagnosis.compare.rank import Suspicion
from tools.diagnosis.explain.choose import explain
from tools.diagnosis.explain.explanation import Explanation
from tools.diagnosis.explain.headline import headline, is_calm, steps
from tools.diagnosis.explain.remarks import affected, asides, nearby, new_lines, path, signature
from tools.diagnosis.faults import Fault, Proof
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.observations import Observations
from tools.diagnosis.types import Chart, Diagnosis, Finding, NamedFault, Panel, Shipped, Suspect
from tools.diagnosis.words import Words

MAX_FINDINGS = 5
MAX_LISTED = 20
MAX_LINK_LENGTH = 2000  # what every chat and browser takes
SCORES = {"high": 0.9, "medium": 0.6, "low": 0.3}  # of the first suspect: a rank, and no probability


async def conclude(seen: Observations, inspectors: Sequence[Inspector], context: Context) -> Diagnosis:
    """Of the context, only the language and the evidence store are used."""
    return await Conclusion(await asyncio.to_thread(explain, seen, inspectors), context).diagnosis()


@dataclass
class Conclusion:
    found: Explanation
    context: Context
    _evidence: list[Evidence] = field(default_factory=list)

    async def diagnosis(self) -> Diagnosis:
        found, seen, cause = self.found, self.found.site.seen, self.found.cause
        for topic in ("symptom", "alerts", "logs", "changes"):  # so that ids do not depend on who answered first
            if digest := seen.digests.get(topic):
                await self._keep(digest.tool, digest.result)
        suspects = [await self._suspect(each, place) for place, each in enumerate(found.suspects)]
        remarks = [await self._cited(words, proofs) for words, proofs in asides(found)]
        first_line = headline(found)
        blamed = cause if isinstance(cause, Fault) and cause.deploy and found.confidence != "low" else None
        deploy = blamed.deploy if blamed else None
        shipped, problems = await self._shipped(blamed) if blamed and seen.releases else (None, [])
        if seen.signals or seen.readings or seen.traces or found.faults:
            await self._keep("find_suspects", _overview(found, first_line))
        unchecked = [*found.mistakes, *seen.gaps, *problems]
        gaps = list(dict.fromkeys(clip(one_line(redact(gap)), 300) for gap in unchecked))[:MAX_LISTED]
        return Diagnosis(
            suspects=tuple(suspects),
            confidence="medium" if is_calm(found) else found.confidence,
            onset=suspects[0].onset if suspects else None,
            affected=tuple(sorted(map(redact, affected(found)[:MAX_LISTED]))),
            expression=seen.expression,
            new_errors=tuple((each.service, each.template) for each in new_lines(found))[:MAX_LISTED],
            signature=signature(found),
            not_checked=gaps,
            evidence=self._evidence,
            chart=_chart(found),
            headline=self._say(first_line),
            nothing_worse=is_calm(found),
            steps=tuple(map(self._say, steps(found, bool(gaps)))),
            deploy=deploy and replace(deploy, summary=redact(deploy.summary)),
            shipped=shipped,
            asides=tuple(remarks),
            aliases=tuple(map(redact, seen.map.other_names(cause.component)[:MAX_LISTED])) if cause else (),
            technology=found.site[cause.component].component.technology if cause else "",
            nearby=tuple(map(redact, nearby(found))),
            path=tuple(map(redact, path(found))),
        )

    async def _suspect(self, suspect: Fault | Suspicion, place: int) -> Suspect:
        """The first is proven at length, and by what it does to others; the rest in a line."""
        proofs = list(suspect.proofs[: MAX_FINDINGS - 1] if place == 0 else suspect.proofs[:1])
        if place == 0:
            effects = (each for each in self.found.effects if each.component != suspect.component)
            proofs += [proof for each in effects for proof in each.proofs[:1] if proof not in proofs]
        findings = await self._findings(proofs[:MAX_FINDINGS], suspect.summary)
        if not findings and self._evidence:  # the alert's own measure is all there is
            findings = [
                Finding(
                    self._say(suspect.summary),
                    (await self._keep("find_suspects", Result(suspect.summary.en, query=suspect.component)),),
                    "fault",
                )
            ]
        fault = NamedFault(suspect.kind, self._say(suspect.summary)) if suspect.kind else None
        score = round(SCORES[self.found.confidence] / (1 + place) ** 1.5, 2)
        return Suspect(redact(suspect.component), score, tuple(findings), _time(suspect.since), fault)

    async def _shipped(self, fault: Fault) -> tuple[Shipped | None, list[str]]:
        """With what could not be read of it."""
        from tools.diagnosis.explain import commits, shipped  # which only those who have set a repository need

        if not (behind := await asyncio.to_thread(commits.commits_behind, fault, self.found.site)):
            return None, []
        release, ranked = behind
        problems = [release.problem] if release.problem else []
        if not release.commit:
            return None, problems
        evidence = await self._keep("read_commit", shipped.as_evidence(release, ranked))
        return shipped.as_reported(release, ranked, evidence, self._say), problems

    async def _findings(self, proofs: Sequence[Proof], summary: Words) -> list[Finding]:
        """Proofs from one source share one piece of evidence, whose lines they are."""
        groups: dict[tuple[str, str], list[Proof]] = {}
        for proof in proofs:
            groups.setdefault((proof.tool, proof.source), []).append(proof)
        ids = {key: await self._keep(key[0], self._result(alike, summary)) for key, alike in groups.items()}
        return [Finding(self._say(each.text), (ids[each.tool, each.source],), "fault") for each in proofs]

    async def _cited(self, words: Words, proofs: Sequence[Proof]) -> Finding:
        findings = await self._findings(proofs[:1], words)
        return Finding(self._say(words), findings[0].evidence if findings else (), "fault")

    def _result(self, proofs: Sequence[Proof], summary: Words) -> Result:
        text = "\n".join(dict.fromkeys([*(proof.text.en for proof in proofs), summary.en]))
        data = [f"{proof.query}\n{proof.detail}" for proof in proofs if proof.detail]
        queries = list(dict.fromkeys(proof.query for proof in proofs if proof.query))
        return Result(
            text, detail="\n".join([text, *data]), query="\n".join(queries), link=self._link(proofs[0], queries)
        )

    def _link(self, proof: Proof, queries: Sequence[str]) -> str | None:
        graphs = self.found.site.seen.graphs.get(proof.source)
        if proof.tool != "query_prometheus" or not graphs or not queries:
            return proof.link or None
        links = [graphs.link(queries[:count]) for count in range(len(queries), 0, -1)]
        return next((link for link in links if len(link) <= MAX_LINK_LENGTH), links[-1])

    async def _keep(self, tool: str, result: Result) -> str:
        self._evidence.append(replace(await record(self.context.evidence, tool, result), detail=None))
        return self._evidence[-1].id

    def _say(self, words: Words) -> str:
        return redact(words(self.context.language))


def _overview(found: Explanation, first_line: Words) -> Result:
    seen = found.site.seen
    series = len(seen.signals) + len(seen.readings)
    components, findings = (
        counted(len(seen.map.components.keys() - seen.unread), "component"),
        counted(len(found.faults), "finding"),
    )
    traces = len({request.id for call in seen.traces for request in call.requests})
    traced = f" and {counted(traces, 'trace')}" if traces else ""
    heading = f"Inspected {components} by {series:,} series{traced}; {findings}."
    heading += f" {len(seen.unread):,} more were read only in part, or not at all." if seen.unread else ""
    lines = [f"{each.component}, {each.kind}: {each.summary.en}" for each in found.faults]
    calls = [f"{caller} calls {callee}" for caller, callee in sorted(found.site.graph.calls)]
    text = "\n".join([heading, first_line.en, *lines[:MAX_LISTED]])
    metrics = ", ".join(sorted({signal.metric for signal in seen.signals}))
    return Result(
        text, detail="\n".join([heading, first_line.en, *lines, *calls]), query=metrics or "the inspectors' needs"
    )


def _chart(found: Explanation) -> Chart | None:
    seen, cause = found.site.seen, found.cause
    panels = []
    if seen.symptom and (condition := seen.condition):
        name = seen.labels.get("alertname", "alert")
        threshold = condition.threshold if math.isfinite(condition.threshold or 0) else None
        panels.append(Panel(f"{seen.service}: {name}" if seen.service else name, "", tuple(seen.symptom), threshold))
    else:
        panels += [panel for each in found.effects if each.component == seen.service for panel in _panels(each)][:1]
    panels += [each for each in (_panels(cause) if cause else ()) if each not in panels][:2]
    if not panels:
        return None
    since = min(each.points[0][0] for each in panels)
    deploys = [(c.at, redact(c.service)) for c in seen.changes if c.kind == "deploy" and c.at.timestamp() >= since]
    deploys.sort(key=lambda deploy: (cause is not None and deploy[1] == cause.component, deploy[0]))
    safe = tuple(replace(panel, title=redact(panel.title)) for panel in panels)
    return Chart(safe, _time(cause.since) if cause else None, tuple(deploys[-3:]))


def _panels(fault: Fault | Suspicion) -> Iterator[Panel]:
    return (proof.panel for proof in fault.proofs if proof.panel)


def _time(seconds: float | None) -> datetime | None:
    return datetime.fromtimestamp(int(seconds), UTC) if seconds else None
