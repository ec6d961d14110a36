"""Things that happened to a service, as opposed to measurements of it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol

from engine.context import Context
from tools.source import SourceConfig
from tools.window import Window


@dataclass(frozen=True)
class Undo:
    """The call of an action that would take a change back."""

    tool: str
    source: str
    arguments: tuple[tuple[str, str | int], ...]


@dataclass(frozen=True)
class Change:
    service: str
    summary: str
    at: datetime
    kind: Literal["deploy", "restart", "warning"] = "deploy"  # `deploy` is anything that a person or CI changed
    link: str | None = None
    is_rollback: bool = False
    undo: Undo | None = None
    before: str = ""  # the version that ran until then, if known: a commit, a tag or an image
    after: str = ""


class ChangeFeed(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def config(self) -> SourceConfig: ...

    async def changes(self, window: Window, context: Context, *, namespace: str | None = None) -> list[Change]:
        """Raises `ToolError` if it cannot tell."""
