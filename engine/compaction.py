"""Keeps the copy of a conversation that is sent to the model small. The stored one is never touched."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.context import Context
from engine.messages import Message


@dataclass(frozen=True)
class Compactor:
    async def view(self, history: Sequence[Message], context: Context, *, squeeze: int = 0) -> list[Message]:
        """The messages to send. `squeeze` counts the overflow errors that this step has already had."""
        return list(history)
