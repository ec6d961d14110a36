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

    async def receive(self, filename: str, content: bytes) -> str:
        """Returns the name that it is kept under."""
        files = self.store.files(self.session_id)
        async with self.store.transaction(lock=self.session_id):
            sent = set(await files.names()) - set(await self.names())
            name = await files.save(filename, content)
            if name in sent:
                await self.store.switches.set(self._sent_before + name, "yes")
            await self.add([name])
        return name

    async def discard(self, name: str) -> None:
        """The file goes too, unless an earlier message had it."""
        async with self.store.transaction(lock=self.session_id):
            if name in await self.names() and not await self.store.switches.get(self._sent_before + name):
                await self.store.files(self.session_id).delete(name)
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

    @property
    def _sent_before(self) -> str:
        """Begins with `_key`, so that these marks are cleared along with the list."""
        return f"{self._key}sent:"
