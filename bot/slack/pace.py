"""Keeps calls within Slack's rates."""

import asyncio
import time
from dataclasses import dataclass, field

POST, EDIT, DELETE = "chat.postMessage", "chat.update", "chat.delete"

# Every method that the bot calls, with the calls a minute that Slack promises for it.
PER_MINUTE = {
    POST: 58,  # in each channel
    EDIT: 50,
    DELETE: 50,
    "apps.connections.open": 20,
    "auth.test": 100,
    "chat.postEphemeral": 100,
    "conversations.history": 50,
    "conversations.info": 50,
    "conversations.list": 20,
    "conversations.members": 100,
    "conversations.replies": 50,
    "files.completeUploadExternal": 100,
    "files.getUploadURLExternal": 100,
    "files.info": 100,
    "usergroups.list": 20,
    "usergroups.users.list": 20,
    "users.conversations": 50,
    "users.info": 100,
    "views.open": 100,
    "views.publish": 100,
}
BURST = 0.2  # the part of a minute's calls that may go at once. The rest trickle, so that no minute holds too many


@dataclass(eq=False)
class Allowance:
    """A token bucket that can be asked what it holds, since the sender chooses what to spend it on."""

    most: float
    per_second: float
    _full_at: float = 0
    _blocked_until: float = 0

    @property
    def spare(self) -> float:
        now = time.monotonic()
        return 0 if now < self._blocked_until else self.most - max(0, self._full_at - now) * self.per_second

    async def spend(self, max_wait: float) -> bool:
        """Take one call, unless that would mean waiting for longer than `max_wait` seconds."""
        now = time.monotonic()
        turn = max(now, self._blocked_until, self._full_at - (self.most - 1) / self.per_second)
        if turn - now > max_wait:
            return False
        self._full_at = max(self._full_at, turn) + 1 / self.per_second
        await asyncio.sleep(turn - now)
        return True

    def block_for(self, seconds: float) -> None:
        self._blocked_until = time.monotonic() + seconds


@dataclass
class Pace:
    speed: float = 1  # a multiple of Slack's own rates
    _allowances: dict[tuple[str, str], Allowance] = field(default_factory=dict)

    def allowance(self, method: str, channel: str = "") -> Allowance:
        key = method, channel if method == POST else ""
        if key not in self._allowances:
            calls = PER_MINUTE[method]
            most, trickle = (1, calls) if method == POST else (calls * BURST, calls * (1 - BURST))
            self._allowances[key] = Allowance(most, trickle * self.speed / 60)
        return self._allowances[key]
