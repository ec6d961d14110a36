"""Results that have been redacted, numbered and stored, so that a claim can cite them."""

import asyncio
from dataclasses import dataclass, replace
from typing import Protocol

from engine.redact import redact
from engine.result import Result, Status
from engine.text import clip, clip_bytes

MAX_TEXT_BYTES = 50_000
MAX_DETAIL_BYTES = 2_000_000
SUMMARY_LENGTH = 200


@dataclass(frozen=True)
class Evidence:
    id: str  # E1, E2, … within one session
    tool: str
    query: str
    status: Status
    text: str
    detail: str | None = None
    link: str | None = None
    code: str | None = None

    @property
    def summary(self) -> str:
        return clip(self.text.strip().partition("\n")[0], SUMMARY_LENGTH)

    def for_model(self) -> str:
        outcome = {"ok": "", "empty": " (nothing found)", "error": f" {self.code}:"}[self.status]
        return f"[{self.id}]{outcome} {self.text}"


class EvidenceStore(Protocol):
    async def add(self, evidence: Evidence, /) -> Evidence:
        """Store it under the session's next id, and return it with that id."""

    async def get(self, evidence_id: str) -> Evidence | None: ...


async def record(store: EvidenceStore, tool: str, result: Result) -> Evidence:
    """The only way in to the store, so that nothing reaches it unredacted or unbounded."""
    return await store.add(await asyncio.to_thread(_prepare, tool, result))


def _prepare(tool: str, result: Result) -> Evidence:
    evidence = Evidence(
        id="",
        tool=tool,
        query=_clean(result.query or "", MAX_TEXT_BYTES),
        status=result.status,
        text=_clean(result.text, MAX_DETAIL_BYTES),
        detail=result.detail and _clean(result.detail, MAX_DETAIL_BYTES),
        link=result.link and redact(result.link),
        code=result.code or ("ERR_FAILED" if result.status == "error" else None),
    )
    if len(evidence.text.encode()) <= MAX_TEXT_BYTES:
        return evidence
    return replace(evidence, text=clip_bytes(evidence.text, MAX_TEXT_BYTES), detail=evidence.detail or evidence.text)


def _clean(text: str, limit: int) -> str:
    # The first cut bounds the work. The second comes after redaction, so that it never halves a secret.
    kept = clip_bytes(redact(text[: limit * 2]), limit)
    return kept.replace("\0", "\ufffd")  # PostgreSQL cannot store a NUL
