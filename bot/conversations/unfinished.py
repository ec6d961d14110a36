"""What a run has that its transcript lacks. It is in the store, for a page that comes back and in case of a crash."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel, Field

from bot.store.switches import Switches
from bot.store.transcripts import Entry, StoredTranscript
from engine.context import Transcript
from engine.loop import close_run
from engine.messages import open_calls


class Unfinished(BaseModel):
    question: str = ""  # while its files are read
    text: str = ""  # while the model writes it
    at: float = Field(default_factory=time.time)

    def is_news_to(self, entries: Sequence[Entry]) -> bool:
        """False once the transcript has caught up with it."""
        if not entries:
            return bool(self.question)
        last = entries[-1].message
        return entries[-1].at < self.at and bool(self.question or last.calls or last.role != "assistant")


@dataclass(frozen=True)
class UnfinishedWork:
    switches: Switches
    session_id: str

    async def load(self) -> Unfinished | None:
        stored = await self.switches.get(self._key)
        return Unfinished.model_validate_json(stored) if stored else None

    async def save(self, unfinished: Unfinished) -> None:
        await self.switches.set(self._key, unfinished.model_dump_json())

    async def clear(self) -> None:
        if await self.switches.get(self._key):  # a short answer leaves none, and so costs no write
            await self.switches.clear(self._key)

    async def recover(self, transcript: StoredTranscript, note: str) -> None:
        """Ends the run that a killed process left open, if there is one."""
        left = await self.load()
        await end_run(transcript, left.text if left and left.is_news_to(await transcript.entries(1)) else "", note)
        await self.clear()

    @property
    def _key(self) -> str:
        return f"unfinished:{self.session_id}:"


async def end_run(transcript: Transcript, so_far: str, note: str) -> None:
    """What the model had written stays, for the reader and for a "go on". Words that led to calls are there already."""
    is_new = so_far.strip() and not open_calls(await transcript.load())
    await close_run(transcript, f"{so_far}\n\n{note}" if is_new else note)
