"""The uploads that wait for a session's next message. They are kept in the store, for whichever replica gets it."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.store.store import Store


@dataclass(frozen=True)
class WaitingUploads:
    store: Store
    session_id: str

    async def names(self) -> list[str]:
        return list(json.loads(await self.store.switches.get(self._key) or "[]"))

    async def add(self, names: Sequence[str]) -> None:
        await self._change(lambda waiting: list(dict.fromkeys([*waiting, *names])))

    async def drop(self, name: str) -> None:
        await self._change(lambda waiting: [each for each in waiting if each != name])

    async def take(self) -> list[str]:
        return await self._change(lambda waiting: []) if await self.names() else []

    async def _change(self, change: Callable[[list[str]], list[str]]) -> list[str]:
        """Returns the names as they were."""
        async with self.store.transaction(lock=self.session_id):
            before = await self.names()
            after = change(before)
            await (
                self.store.switches.set(self._key, json.dumps(after)) if after else self.store.switches.clear(self._key)
            )
            await self.store.sessions.update(self.session_id)  # so that an open page hears of it
        return before

    @property
    def _key(self) -> str:
        return f"unread:{self.session_id}:"
