"""Tells at once that a process has died, where all that share the store are on one machine.

Each holds a lock on a file named for it, and the kernel lets go of that lock however the process ends.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

LOCK_SECONDS = 2


class Presence:
    """Where a file cannot be made or locked, as on a full disk, its owner's leases are left to run out."""

    def __init__(self, folder: Path, owner: str) -> None:
        self._folder = folder
        self._own = _lock_on(folder / owner)
        self._last_change = 0

    async def arrive(self) -> None:
        with suppress(OSError):
            await asyncio.to_thread(self._own.acquire, LOCK_SECONDS)

    async def leave(self) -> None:
        await asyncio.to_thread(_remove, self._own)

    def has_had_company(self) -> bool:
        """Whether another process is here, or has been since this was last asked. It blocks."""
        with suppress(OSError):
            is_alone = len(list(self._folder.iterdir())) == 1
            before, self._last_change = self._last_change, self._folder.stat().st_mtime_ns
            return not is_alone or before != self._last_change
        return True

    async def bury_the_dead(self, release_work_of: Callable[[str], Awaitable[None]]) -> None:
        # Their locks are held meanwhile, so a process that has made its file but not yet locked it cannot begin.
        if not (dead := await asyncio.to_thread(self._lock_the_dead)):
            return
        try:
            for lock in dead:
                await release_work_of(Path(lock.lock_file).name)
        finally:
            await asyncio.to_thread(_remove, *dead)

    def _lock_the_dead(self) -> list[BaseFileLock]:
        locks = [_lock_on(path) for path in self._folder.glob("*") if str(path) != self._own.lock_file]
        for lock in locks:
            with suppress(OSError):
                lock.acquire(blocking=False)
        return [lock for lock in locks if lock.is_locked]


def _lock_on(path: Path) -> BaseFileLock:
    return FileLock(path, thread_local=False)


def _remove(*locks: BaseFileLock) -> None:
    for lock in locks:
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()
