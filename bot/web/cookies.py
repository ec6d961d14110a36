"""The page's cookie. It is signed with the token, so every replica takes it, and a new token signs everyone out."""

import hmac
import json
import secrets
import time
from dataclasses import dataclass

from bot.store.store import Store

MAX_ENDED = 1000

_ENDED = "signed-out"


@dataclass(frozen=True)
class Cookies:
    store: Store
    token: str

    def issue(self, seconds: int) -> str:
        return self._signed(f"{int(time.time()) + seconds}-{secrets.token_hex(8)}")

    async def is_good(self, cookie: str) -> bool:
        stamp = cookie.partition(".")[0]
        if not is_same(cookie, self._signed(stamp)) or _has_expired(stamp):
            return False
        ended = await self._ended()
        # A full list has dropped its oldest, so it vouches for nothing that old.
        return stamp not in ended and (len(ended) < MAX_ENDED or stamp > ended[0])

    async def end(self, cookie: str) -> None:
        """For every copy of it, on every replica. Other browsers stay signed in."""
        async with self.store.transaction(lock=_ENDED):
            if await self.is_good(cookie):
                ended = [stamp for stamp in await self._ended() if not _has_expired(stamp)]
                await self.store.switches.set(
                    _ENDED, json.dumps(sorted([*ended, cookie.partition(".")[0]])[-MAX_ENDED:])
                )

    async def _ended(self) -> list[str]:
        """Their stamps, the first to expire first."""
        return list(json.loads(await self.store.switches.get(_ENDED) or "[]"))

    def _signed(self, stamp: str) -> str:
        return f"{stamp}.{hmac.new(_bytes(self.token), _bytes(f'signed in until {stamp}'), 'sha256').hexdigest()}"


def is_same(given: str, secret: str) -> bool:
    return hmac.compare_digest(_bytes(given), _bytes(secret))


def _has_expired(stamp: str) -> bool:
    return int(stamp.partition("-")[0]) <= time.time()


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
