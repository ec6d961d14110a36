"""Reports and lists, as text that an agent reads and can page into."""

import asyncio
from collections.abc import Mapping
from typing import Any

import yaml

from engine.redact import redact
from engine.result import Result
from engine.text import clip_bytes

SHOWN_BYTES = 20_000


async def paged(whole: str, query: str | None = None) -> Result:
    whole = await asyncio.to_thread(redact, whole)  # before the cut, which could halve a secret
    if (shown := clip_bytes(whole, SHOWN_BYTES)) == whole:
        return Result(whole, query=query)
    return Result(f"{shown}\nread_evidence has the rest.", detail=whole, query=query)


async def outlined(heading: str, fields: Mapping[str, Any], query: str | None = None) -> Result:
    """As YAML, whose lines a pattern can pick out, and in which a stranger's text stays one value."""
    return await paged(f"{heading}\n{await asyncio.to_thread(_as_yaml, fields)}", query)


def report_fields(report: Mapping[str, Any]) -> dict[str, Any]:
    """A report's JSON, less what is long and `read_evidence` has: queries, links and the runbooks' text."""
    return {
        **report,
        "evidence": [{each["id"]: f"{each['tool']}: {each['summary']}"} for each in report["evidence"]],
        "runbook_notes": [{**each, "text": None} for each in report["runbook_notes"]],
    }


def _as_yaml(fields: Mapping[str, Any]) -> str:
    return yaml.safe_dump(_filled(fields), allow_unicode=True, sort_keys=False, width=SHOWN_BYTES)


def _filled(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _filled(part) for name, part in value.items() if part not in (None, "", [], {})}
    return list(map(_filled, value)) if isinstance(value, list) else value
