"""Requests that may fail without failing the survey. What they could not read is noted."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeVar

from engine.language import Language, Phrase
from engine.result import ToolError
from tools.kubernetes.api import Api
from tools.kubernetes.kinds import Json, Kind

SECONDS = 12  # for all of them, which leaves time to read logs
MAX_GAPS = 5

T = TypeVar("T")

_FORBIDDEN = Phrase(
    "{source}: it may not read {kinds}; run pulseagent doctor to see what to grant",
    "{source}：无权读取 {kinds}，运行 pulseagent doctor 可查看需授予的权限",
)


@dataclass
class Reader:
    api: Api
    failures: list[tuple[str, ToolError]] = field(default_factory=list)  # with what was asked for
    _deadline: float = field(default_factory=lambda: asyncio.get_running_loop().time() + SECONDS)

    async def every(
        self, kind: Kind, namespace: str | None, read: Callable[[Json], T], *, needed: bool = True, **selectors: str
    ) -> list[T] | None:
        """None if they could not be read. That is a gap only if they are `needed`."""
        return await self.attempt(kind.plural, self.api.every(kind, namespace, read, **selectors), needed=needed)

    async def attempt(self, what: str, request: Awaitable[T], *, needed: bool = True) -> T | None:
        try:
            async with asyncio.timeout_at(self._deadline):
                return await request
        except TimeoutError:
            failure = ToolError(f"{self.api.name}: not read to the end within {SECONDS} s", "ERR_TIMEOUT")
        except ToolError as error:
            failure = error
        if needed:
            self.failures.append((what, failure))
        return None

    def gaps(self, language: Language) -> list[str]:
        forbidden = sorted({what for what, error in self.failures if error.code == "ERR_FORBIDDEN"})
        others = dict.fromkeys(str(error) for _, error in self.failures if error.code != "ERR_FORBIDDEN")
        refusal = [_FORBIDDEN(language, source=self.api.name, kinds=", ".join(forbidden))] if forbidden else []
        return [*refusal, *others][:MAX_GAPS]
