"""Who and where: the names of people and channels, and the members of groups."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Generic, TypeVar

import structlog
from cachetools import TTLCache

from bot.slack.api import MAX_WAIT_SECONDS, Api, Json
from bot.slack.errors import RateLimited, Refused, SlackError
from bot.text.cards import Person

NAME_SECONDS = 900
MEMBERS_SECONDS = 30  # how long someone who has left a group can still approve, or a channel still see into it
LOOKUP_SECONDS = 3
MAX_CACHED = 5000
OWN_PAGES = 50
MEMBER_PAGES = 10
WORKSPACE_PAGES = 6  # a large workspace has more than Slack lets us list in a minute

_CHANNEL_ID = re.compile(r"[CDG][A-Z0-9]{2,}")
_GROUP_ID = re.compile(r"S[A-Z0-9]{2,}")
_USER_ID = re.compile(r"[UW][A-Z0-9]{2,}")

T = TypeVar("T")

log = structlog.get_logger()


class _Lookup(Generic[T]):
    """Asks Slack once however many want to know, and gives None when Slack cannot say at once."""

    def __init__(self, fetch: Callable[[str], Awaitable[T]], seconds: float) -> None:
        self._fetch = fetch
        self._known: TTLCache[str, asyncio.Task[T | None]] = TTLCache(MAX_CACHED, seconds)

    async def __call__(self, key: str) -> T | None:
        if (asking := self._known.get(key)) is None:
            asking = self._known[key] = asyncio.create_task(self._ask(key))
        return await asyncio.shield(asking)

    async def _ask(self, key: str) -> T | None:
        try:
            async with asyncio.timeout(LOOKUP_SECONDS):
                return await self._fetch(key)
        except (SlackError, TimeoutError, KeyError) as error:
            if isinstance(error, Refused):
                log.warning("slack_lookup_refused", of=key, error=str(error), remedy=error.remedy)
            self._known.pop(key, None)
            return None


class Directory:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._channel_ids: TTLCache[str, str] = TTLCache(MAX_CACHED, NAME_SECONDS)
        self._channel_name = _Lookup(self._fetch_channel_name, NAME_SECONDS)
        self._user_name = _Lookup(self._fetch_user_name, NAME_SECONDS)
        self._group_id = _Lookup(self._fetch_group_id, MEMBERS_SECONDS)
        self._members = _Lookup(self._fetch_members, MEMBERS_SECONDS)
        self.is_public = _Lookup(self._fetch_is_public, MEMBERS_SECONDS)
        self._is_guest = _Lookup(self._fetch_is_guest, MEMBERS_SECONDS)
        self._people_in = _Lookup(self._fetch_people_in, MEMBERS_SECONDS)

    async def person(self, user: str) -> Person:
        return Person(user, await self._user_name(user) or user)

    async def is_in_group(self, user: str, group: str) -> bool:
        """`group` is an id or a @handle."""
        if _USER_ID.fullmatch(group):
            return user == group
        group_id = group if _GROUP_ID.fullmatch(group) else group.startswith("@") and await self._group_id(group[1:])
        return bool(group_id and user in (await self._members(group_id) or ()))

    async def may_read(self, user: str, channel_id: str) -> bool | None:
        """None if Slack cannot say. A guest reads only the channels that they are in."""
        if await self.is_public(channel_id) and await self._is_guest(user) is False:
            return True
        people = await self._people_in(channel_id)
        return None if people is None else user in people

    async def channel_name(self, channel: str) -> str | None:
        """With its #. A direct conversation has none."""
        if not _CHANNEL_ID.fullmatch(channel):
            return _hashed(channel)
        return None if channel.startswith("D") else await self._channel_name(channel)

    def address(self, channel: str) -> str:
        """The channel's id if that is known, or else its name, by which Slack accepts posts and nothing else."""
        return channel if _CHANNEL_ID.fullmatch(channel) else self._channel_ids.get(_hashed(channel), _hashed(channel))

    def learn(self, name: str | None, channel_id: str) -> None:
        if name:
            self._channel_ids[name] = channel_id

    async def channel_id(self, channel: str, max_wait: float = MAX_WAIT_SECONDS) -> str:
        """A name must be of an open channel that the bot is in. The others are read only to say what is wrong."""
        if not (name := self.address(channel)).startswith("#"):
            return name
        with suppress(Refused):  # the next listing needs the same scopes, and will name them
            if found := await self._search("users.conversations", name, OWN_PAGES, max_wait):
                return found
        with suppress(RateLimited):
            if found := await self._search("conversations.list", name, WORKSPACE_PAGES, max_wait):
                await self.require_open(found)
                return found
        raise Refused("conversations.list", "channel_not_found")

    async def _search(self, method: str, name: str, pages: int, max_wait: float) -> str | None:
        wanted: Json = {"types": "public_channel,private_channel", "exclude_archived": True}
        async for found in self._api.items(method, "channels", pages=pages, max_wait=max_wait, **wanted):
            if found.get("is_member", True):
                self.learn(_hashed(found["name"]), found["id"])
            if _hashed(found["name"]) == name:
                return str(found["id"])
        return None

    async def require_open(self, channel_id: str) -> None:
        """Raise what a post there would raise. Never cached: the bot may have been invited a moment ago."""
        found = (await self._api.call("conversations.info", channel=channel_id))["channel"]
        if found.get("is_archived") or not any(map(found.get, ("is_member", "is_im", "is_mpim"))):
            raise Refused("conversations.info", "is_archived" if found.get("is_archived") else "not_in_channel")

    async def _fetch_channel_name(self, channel_id: str) -> str:
        name = _hashed((await self._api.call("conversations.info", channel=channel_id))["channel"]["name"])
        self.learn(name, channel_id)
        return name

    async def _fetch_is_public(self, channel_id: str) -> bool:
        found = (await self._api.call("conversations.info", channel=channel_id))["channel"]
        return found.get("is_private") is False and not (found.get("is_im") or found.get("is_mpim"))

    async def _fetch_is_guest(self, user: str) -> bool:
        found = (await self._api.call("users.info", user=user))["user"]
        return any(map(found.get, ("is_restricted", "is_ultra_restricted", "is_stranger")))

    async def _fetch_people_in(self, channel_id: str) -> frozenset[str]:
        people = self._api.items("conversations.members", "members", pages=MEMBER_PAGES, channel=channel_id)
        return frozenset([str(each) async for each in people])

    async def _fetch_user_name(self, user: str) -> str:
        found = (await self._api.call("users.info", user=user))["user"]
        profile = found.get("profile", {})
        return str(profile.get("display_name") or profile.get("real_name") or found["name"])

    async def _fetch_group_id(self, handle: str) -> str:
        groups: list[Json] = (await self._api.call("usergroups.list"))["usergroups"]
        return str(next((group["id"] for group in groups if group["handle"].lower() == handle.lower()), ""))

    async def _fetch_members(self, group_id: str) -> frozenset[str]:
        return frozenset((await self._api.call("usergroups.users.list", usergroup=group_id))["users"])


def _hashed(name: str) -> str:
    return "#" + name.strip().lstrip("#").lower()
