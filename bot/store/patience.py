"""Waits out an outage of the store, for a result that running its job again would not bring back."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from bot.store.database import StoreError
from engine.evidence import Evidence, EvidenceStore

PATIENCE_SECONDS = 3600
RETRY_SECONDS = 1

T = TypeVar("T")


async def until_stored(write: Callable[[], Awaitable[T]]) -> T:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return await write()
        except StoreError:
            if time.monotonic() > deadline:
                raise
        await asyncio.sleep(RETRY_SECONDS)


@dataclass(frozen=True)
class PatientEvidence:
    stored: EvidenceStore

    async def add(self, item: Evidence) -> Evidence:
        return await until_stored(lambda: self.stored.add(item))

    async def get(self, evidence_id: str) -> Evidence | None:
        return await self.stored.get(evidence_id)
