"""What `inspect_kubernetes` says: faults and trouble first, in sections of bounded length."""

import asyncio
import difflib
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial

from engine.language import Language
from engine.result import Result, ToolError
from engine.text import counted
from tools.diagnosis.faults import Fault
from tools.kubernetes import kinds
from tools.kubernetes.api import Api, together
from tools.kubernetes.faults import describe, faults_around
from tools.kubernetes.kinds import Kind
from tools.kubernetes.objects.events import WARNINGS, fold, read_event
from tools.kubernetes.objects.pods import read_pod
from tools.kubernetes.revisions import read_histories
from tools.kubernetes.rows import Row, read_row
from tools.window import stamp

ROLLOUTS_SINCE = timedelta(days=1)
SECTION_LENGTH = 2500
LONE_SECTION_LENGTH = 8000

_TITLES = {kinds.REPLICA_SET: "Rollouts", kinds.ENDPOINTS: "Services", kinds.AUTOSCALER: "Autoscalers"}


@dataclass
class Inspection:
    api: Api
    namespace: str | None
    kind: Kind | None
    name: str | None
    language: Language
    _others: set[str] = field(default_factory=set)  # names that were seen, but not asked for

    async def run(self) -> Result:
        self.api.scopes(self.namespace)
        wanted = self._kinds()
        (faults, gaps), *outcomes = await together(self._faults(), *map(self._rows_or_error, wanted))
        errors = [outcome for outcome in outcomes if isinstance(outcome, ToolError)]
        sections = {kind: rows for kind, rows in zip(wanted, outcomes, strict=True) if isinstance(rows, list) and rows}
        if errors and not sections:
            raise errors[0]
        is_empty = not sections.keys() - {kinds.NODE} and (self.kind != kinds.NODE or not sections)
        if is_empty and not (faults and self.name):
            return Result(await self._nothing_found(), "empty")
        return await asyncio.to_thread(self._result, faults, sections, [*map(str, errors), *gaps])

    async def _faults(self) -> tuple[list[Fault], list[str]]:
        if self.kind in (kinds.EVENT, kinds.NAMESPACE) and not self.name:
            return [], []
        try:
            return await faults_around(self.api, self.namespace, self.kind, self.name, self.language)
        except ToolError:  # which the sections have too
            return [], []

    def _kinds(self) -> list[Kind]:
        if not self.name and self.kind:
            return [self.kind]
        if not self.name:
            nodes = [] if self.api.config.namespaces else [kinds.NODE]  # a role in one namespace cannot list them
            return [*kinds.WORKLOADS, kinds.POD, kinds.REPLICA_SET, kinds.EVENT, *nodes]
        if self.kind is None or self.kind in kinds.WORKLOADS:
            workloads = [self.kind] if self.kind else [*kinds.WORKLOADS, kinds.CRON_JOB, kinds.JOB]
            return [*workloads, kinds.POD, kinds.ENDPOINTS, kinds.AUTOSCALER, kinds.REPLICA_SET, kinds.EVENT]
        pods = [kinds.POD] if self.kind in (kinds.JOB, kinds.CRON_JOB, kinds.ENDPOINTS, kinds.NODE) else []
        return list(dict.fromkeys([self.kind, *pods, kinds.EVENT]))

    async def _rows_or_error(self, kind: Kind) -> list[Row] | ToolError:
        read = {kinds.POD: self._pods, kinds.EVENT: self._events, kinds.REPLICA_SET: self._rollouts}
        try:
            return await read.get(kind, partial(self._objects, kind))()
        except ToolError as error:
            return error

    async def _objects(self, kind: Kind) -> list[Row]:
        if kind == kinds.NAMESPACE and self.api.config.namespaces:
            return [Row("", name, name, "may be read") for name in self.api.config.namespaces if self._asked(name)]
        rows = await self.api.every(kind, self.namespace, partial(read_row, kind))
        healthy_too = kind != kinds.NODE or self.kind == kinds.NODE
        return [row for row in rows if self._asked(row.service, row.name) and (row.troubled or healthy_too)]

    async def _pods(self) -> list[Row]:
        pods = await self.api.every(kinds.POD, self.namespace, read_pod)
        return [
            Row(pod.namespace, pod.name, pod.service, pod.describe(in_full=pod.name == self.name), pod.troubled)
            for pod in pods
            if self._asked(pod.service, pod.name, pod.app, pod.node)
        ]

    async def _events(self) -> list[Row]:
        which = "" if self.name or self.kind else WARNINGS
        events = await self.api.every(kinds.EVENT, self.namespace, read_event, fieldSelector=which)
        asked = [event for event in events if self._asked(event.service, event.name)]
        return [
            Row(e.namespace, f"{e.kind.lower()} {e.name}", e.service, f"{stamp(e.last)} {e}", e.is_warning)
            for e in await asyncio.to_thread(fold, asked)
        ]

    async def _rollouts(self) -> list[Row]:
        histories = await read_histories(self.api, self.namespace)
        revisions = [r for history in histories.values() for r in reversed(history) if self._asked(r.workload)]
        if not self.name:
            recent = [r for r in revisions if r.at and r.at > datetime.now(UTC) - ROLLOUTS_SINCE]
            revisions = sorted(recent, key=lambda revision: str(revision.at), reverse=True)
        rows = []
        for revision in revisions:
            when = f" at {stamp(revision.at)}" if revision.at else ""
            text = f"revision {revision.number}{when}: {revision.summary}"
            rows.append(Row(revision.namespace, revision.workload, revision.workload, text))
        return rows

    def _asked(self, service: str, *other_names: str) -> bool:
        if self.name in (None, service, *other_names):
            return True
        self._others.add(service)
        return False

    async def _nothing_found(self) -> str:
        what = (self.kind.name if self.kind else "workload or pod") + (f" named {self.name}" if self.name else "")
        text = f"No {what} in {self._place}."
        if self.name and (near := difflib.get_close_matches(self.name, self._others)):
            return f"{text} Did you mean {' or '.join(near)}?"
        if self.namespace and not self.api.config.namespaces:
            try:
                names = await self.api.every(kinds.NAMESPACE, None, lambda raw: str(raw["metadata"]["name"]))
            except ToolError:
                return text
            if self.namespace not in names:
                return f"There is no namespace {self.namespace}. There are: {', '.join(names[:50])}."
        return text

    @property
    def _place(self) -> str:
        return f"namespace {self.namespace}" if self.namespace else f"cluster {self.api.name}"

    def _result(self, faults: list[Fault], sections: dict[Kind, list[Row]], gaps: list[str]) -> Result:
        counts = [counted(len(faults), "fault")] * bool(faults) + [
            _count(kind, rows) for kind, rows in sections.items()
        ]
        head = [f"{f'{self.name} in ' if self.name else ''}{self._place}: {', '.join(counts)}"]
        head += dict.fromkeys(f"NOT CHECKED: {gap}" for gap in gaps)
        shown, whole = [*head], [*head]
        if lines := [describe(fault, self.language) for fault in faults]:
            kept = _fit(lines, SECTION_LENGTH)
            whole += ["\nFaults", *lines]
            shown += ["\nFaults", *kept, *_more(lines, kept)]
        for kind, rows in sections.items():
            lines = [self._line(row) for row in sorted(rows, key=lambda row: not row.troubled)]
            title = f"\n{_title(kind)}"
            whole += [title, *lines]
            kept = _fit(lines, SECTION_LENGTH if len(sections) > 1 else LONE_SECTION_LENGTH)
            if kind == kinds.POD and not self.kind and not self.name:  # healthy pods show in their workloads' counts
                kept = kept[: sum(row.troubled for row in rows)]
            shown += [title, *kept, *_more(lines, kept)] if kept else []
        return Result("\n".join(shown), detail=None if shown == whole else "\n".join(whole))

    def _line(self, row: Row) -> str:
        within = f"{row.namespace}/" if row.namespace and not self.namespace else ""
        return f"{'!' if row.troubled else '-'} {within}{row.name}: {row.text}"


def _title(kind: Kind) -> str:
    return _TITLES.get(kind, kind.plural.capitalize())


def _count(kind: Kind, rows: list[Row]) -> str:
    title, troubled = _title(kind).lower(), sum(row.troubled for row in rows)
    if kind == kinds.EVENT and troubled:
        return counted(troubled, "warning event")
    if troubled and kind == kinds.NODE:  # the healthy ones may have been left out
        return f"{counted(troubled, 'node')} in trouble"
    tally = f"{len(rows)} {title if len(rows) > 1 else title[:-1]}"
    return f"{troubled} of {tally} in trouble" if troubled else tally


def _more(lines: list[str], kept: list[str]) -> list[str]:
    return [f"… and {len(lines) - len(kept)} more, in read_evidence"] if kept != lines else []


def _fit(lines: list[str], room: int) -> list[str]:
    for index, line in enumerate(lines):
        if room <= 0:
            return lines[:index]
        room -= len(line)
    return lines
