"""Waits out an outage of the store, for a result that running its job again would not bring back."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from bot.store.database import StoreError
from engine.backoff import Backoff
from engine.evidence import Evidence, EvidenceStore

OUTAGE = Backoff(1, longest=1, within=3600)

T = TypeVar("T")


async def until_stored(write: Callable[[], Awaitable[T]]) -> T:
    began, failures = time.monotonic(), 0
    while True:
        try:
            return await write()
        except StoreError:
            if OUTAGE.is_spent(failures := failures + 1, time.monotonic() - began):
                raise
        await asyncio.sleep(OUTAGE.pause(failures))


@dataclass(frozen=True)
class PatientEvidence:
    stored: EvidenceStore

    async def add(self, item: Evidence) -> Evidence:
        return await until_stored(lambda: self.stored.add(item))

    async def get(self, evidence_id: str) -> Evidence | None:
        return await self.stored.get(evidence_id)
