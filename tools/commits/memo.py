"""Asks each question once for a while, so that a storm of diagnoses does not spend a rate limit on one deploy."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, TypeVar

MAX_ANSWERS = 200
SECONDS = 300
SECONDS_FOR_NOTHING = 5  # whoever is told that a version is missing may fetch it, and look again

T = TypeVar("T")


class Memo:
    def __init__(self) -> None:
        self._answers: dict[Hashable, asyncio.Task[Any]] = {}

    async def __call__(self, ask: Callable[..., Coroutine[Any, Any, T]], *arguments: Hashable) -> T:
        """A question goes on when its asker gives up, so the next look has the answer."""
        key = (ask, arguments)
        if (task := self._answers.get(key)) is None:
            if len(self._answers) >= MAX_ANSWERS:
                del self._answers[next((k for k, t in self._answers.items() if t.done()), next(iter(self._answers)))]
            task = self._answers[key] = asyncio.create_task(ask(*arguments))
            task.add_done_callback(lambda done: self._forget_later(key, done))
        answer: T = await asyncio.shield(task)
        return answer

    async def close(self) -> None:
        for task in (tasks := list(self._answers.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _forget_later(self, key: Hashable, task: asyncio.Task[Any]) -> None:
        if task.cancelled() or task.exception():
            self._answers.pop(key, None)
        else:
            seconds = SECONDS_FOR_NOTHING if task.result() is None else SECONDS
            task.get_loop().call_later(seconds, self._answers.pop, key, None)
