"""What a run says about itself while it works. Surfaces turn these into output."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.evidence import Evidence
from engine.redact import redact


@dataclass(frozen=True)
class Draft:
    """All that the model has written in this step. It starts again from nothing after a tool call or a retry."""

    written: str

    @property
    def text(self) -> str:
        """Redacted when it is read, since a surface reads far fewer drafts than there are tokens."""
        return redact(self.written)


@dataclass(frozen=True)
class ToolStarted:
    call_id: str
    tool: str
    arguments: str  # redacted
    parent: str | None = None  # the `sub_agent` call that made it


@dataclass(frozen=True)
class ToolFinished:
    call_id: str
    evidence: Evidence
    seconds: float
    parent: str | None = None


Event = Draft | ToolStarted | ToolFinished

# Called on the event loop for every token, so it must only take note and return.
Listener = Callable[[Event], None]


def ignore(event: Event) -> None:
    """The listener of a run that nobody watches."""
