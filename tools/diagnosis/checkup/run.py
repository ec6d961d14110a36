"""A checkup, from the sources to its findings."""

import asyncio
from dataclasses import fields, replace
from datetime import UTC, datetime
from typing import Any, TypeVar

from engine.context import Context
from engine.language import Language, Phrase
from engine.redact import redact
from engine.text import clip, one_line
from tools.diagnosis.checkup.blind_spots import blind_spots
from tools.diagnosis.checkup.findings import Ahead, BlindSpot, Checkup, Present
from tools.diagnosis.checkup.forecast import forecast
from tools.diagnosis.checkup.gather import Gathered, gather
from tools.diagnosis.checkup.lasting import lasting_faults
from tools.diagnosis.checkup.owners import Owners
from tools.diagnosis.checkup.present import present
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.inspect.look import Site
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.naming import Naming
from tools.diagnosis.words import Words

MAX_FINDINGS = 200  # of each list
MAX_GAPS = 20
MAX_SENTENCE = 600

_LEFT_OUT = Phrase(
    "Only the first {kept} findings of each list are kept; {count} are left out",
    "每类结果只保留前 {kept} 项，另有 {count} 项未列出",
)

Finding = TypeVar("Finding", Present, Ahead, BlindSpot)


async def checkup(diagnoser: Diagnoser, context: Context, at: datetime | None = None) -> Checkup:
    """As of `at`, or of now. A source's failure is never an error here: it is listed in `not_checked`."""
    gathered = await gather(diagnoser, context, at)
    return await asyncio.to_thread(_judge, gathered, diagnoser, context.language)


def _judge(gathered: Gathered, diagnoser: Diagnoser, language: Language) -> Checkup:
    seen, technologies = gathered.seen, [each.technology for each in diagnoser.inspectors if each.technology]
    directory, site = Directory(seen.map, Naming(diagnoser.config), technologies), Site(seen, technologies)
    found, mistakes = lasting_faults(site, diagnoser.inspectors)
    outlook = forecast(gathered.usages, Owners(seen, directory, gathered.usages))
    faults = present(site, found, outlook.ahead)
    told = {(each.service, each.kind) for each in faults}
    faults += [each for each in outlook.leaks if (each.service, each.kind) not in told]
    ahead = [each for each in outlook.ahead if not any(_has_come(each, fault) for fault in faults)]
    spots = blind_spots(gathered, site, directory)

    left_out = sum(max(0, len(each) - MAX_FINDINGS) for each in (faults, ahead, spots))
    gaps = [*([_LEFT_OUT(language, kept=MAX_FINDINGS, count=left_out)] if left_out else []), *mistakes, *gathered.gaps]
    return Checkup(
        datetime.fromtimestamp(seen.now, UTC),
        tuple(map(_safe, faults[:MAX_FINDINGS])),
        tuple(map(_safe, ahead[:MAX_FINDINGS])),
        tuple(map(_safe, spots[:MAX_FINDINGS])),
        tuple(dict.fromkeys(clip(one_line(redact(gap)), 300) for gap in gaps))[:MAX_GAPS],
        components=len(seen.map.components),
        history=max((each.points[-1][0] - each.points[0][0] for each in gathered.usages), default=0),
    )


def _has_come(ahead: Ahead, fault: Present) -> bool:
    is_same_part = ahead.key.rpartition(":")[2] == fault.key.rpartition(":")[2]
    return (ahead.service, ahead.kind) == (fault.service, fault.kind) and is_same_part


def _safe(finding: Finding) -> Finding:
    def safe(value: object) -> object:
        if isinstance(value, Words):
            return Words(*(clip(one_line(redact(text)), MAX_SENTENCE) for text in (value.en, value.zh)))
        if isinstance(value, tuple):
            return tuple(map(safe, value[:MAX_FINDINGS]))
        return redact(value) if isinstance(value, str) else value

    changes: dict[str, Any] = {each.name: safe(getattr(finding, each.name)) for each in fields(finding)}
    return replace(finding, **changes)
