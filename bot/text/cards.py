"""What the bot says, in a form that Slack, the page and the terminal can each show."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal


class Priority(IntEnum):
    """The order in which a sender that has fallen behind catches up."""

    HEAD = 0  # the message that opens a thread
    APPROVAL = 1
    FINAL = 2
    PROGRESS = 3


@dataclass(frozen=True)
class Button:
    label: str
    action: str
    value: str  # only ever an id: anyone who sees a card can press its buttons
    style: Literal["plain", "primary", "danger"] = "plain"
    asks: str = ""  # if set, the surface puts this question first, and sends the answer with the press
    opens: str = ""  # if set, a press only shows this Markdown, to whoever pressed


@dataclass(frozen=True)
class Card:
    markdown: str
    status: str = ""  # one line of plain text underneath: what the bot is doing now, or a footnote
    buttons: tuple[Button, ...] = ()
    image: str | None = None  # the name of a PNG among the session's files
    mentions: tuple[str, ...] = ()  # Slack users and groups to notify, by id. Only ever from the settings


@dataclass(frozen=True)
class Person:
    id: str  # a Slack user id, `web` or `terminal`
    name: str

    @property
    def signature(self) -> str:
        """For logs and notes, where a name alone could be anyone's."""
        return self.name if self.name == self.id else f"{self.name} ({self.id})"


async def _in_no_group(group: str) -> bool:
    return False


@dataclass(frozen=True)
class Press:
    action: str
    value: str
    person: Person
    answer: str = ""
    in_group: Callable[[str], Awaitable[bool]] = _in_no_group  # asked of each approver that is not the person

    @property
    def number(self) -> int | None:
        """The id that its value begins with."""
        digits = self.value.partition(":")[0]
        return int(digits) if digits.isdecimal() and len(digits) < 18 else None
