"""A Slack message as plain words, wherever in it they were."""

import asyncio
import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bot.slack.api import Json
from bot.slack.directory import Directory
from engine.redact import redact

MAX_NAMES = 20  # looked up for one text
MAX_FILES = 20  # Slack itself allows ten

_MARKUP = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
_ENTITY = re.compile(r"&(?:amp|lt|gt);")
_ADDRESSEE = re.compile(r"<(?:@(\w+)|!(subteam\^\w+|here|channel|everyone))[|>]")
_PERSON = re.compile(r"<@(\w+)>")
_FILE_FIELDS = ("id", "name", "size", "mimetype", "url_private", "file_access", "is_external", "mode")


@dataclass(frozen=True)
class Said:
    ts: str
    author: str  # a user's id, or a bot's name
    text: str  # redacted. People are still `<@id>` in it
    is_human: bool = True
    is_mine: bool = False
    addressees: tuple[str, ...] = ()  # the people and groups that it mentions, other than the bot
    files: tuple[Json, ...] = ()


def read(message: Json, me: str) -> Said:
    written, is_human = message.get("text") or "", is_from_person(message) and message["user"] != me
    # A person's blocks repeat the text, and their attachments are link previews, unless they forwarded a message.
    attachments = [each for each in message.get("attachments", []) if not is_human or _is_forwarded(each)]
    more = _words([[] if is_human or message.get("user") == me else message.get("blocks", []), attachments])
    parts = dict.fromkeys(filter(None, [re.sub(rf"^\s*<@{me}(?:\|[^>]*)?>[\s,:，：]*", "", written), *more]))
    bot_name = message.get("username") or message.get("bot_profile", {}).get("name") or "a bot"
    return Said(
        ts=message["ts"],
        author=message["user"] if is_human else bot_name,
        text=redact(unescape("\n".join(parts).replace(f"<@{me}>", ""))).strip(),
        is_human=is_human,
        is_mine=message.get("user") == me,
        addressees=tuple(each for found in _ADDRESSEE.findall(written) if (each := "".join(found)) != me),
        files=tuple({name: file.get(name) for name in _FILE_FIELDS} for file in message.get("files", [])[:MAX_FILES]),
    )


def is_from_person(message: Json) -> bool:
    """Edits, joins and the like have other subtypes."""
    is_new = message.get("subtype") in (None, "file_share", "thread_broadcast", "me_message")
    return is_new and not message.get("bot_id") and message.get("user") not in (None, "USLACKBOT")


def unescape(text: str) -> str:
    """What the person typed, before Slack wrapped its links and escaped it."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), _MARKUP.sub(_unwrapped, text))


async def with_names(text: str, directory: Directory) -> str:
    people = list(dict.fromkeys(_PERSON.findall(text)))[:MAX_NAMES]
    names = {person.id: person.name for person in await asyncio.gather(*map(directory.person, people))}
    return _PERSON.sub(lambda found: "@" + names.get(found[1], found[1]), text)


def _unwrapped(markup: re.Match[str]) -> str:
    target, label = markup.groups()
    if target.startswith("@"):
        return f"<{target}>"
    if target.startswith("#"):
        return f"#{label}" if label else target
    if target.startswith("!"):
        return label or f"@{target[1:]}"
    # Slack makes a link of any host name or address, and its label is then what was typed.
    was_typed = label and target in (label, f"http://{label}", f"mailto:{label}", f"tel:{label}")
    return label if was_typed else f"{label} ({target})" if label else target


def _is_forwarded(attachment: Json) -> bool:
    return bool(attachment.get("is_share") or attachment.get("is_msg_unfurl"))


def _words(node: Any) -> Iterator[str]:
    """The texts in blocks and attachments, in reading order."""
    match node:
        case str():
            yield node
        case list():
            for child in node:
                yield from _words(child)
        case {"type": "actions" | "button" | "image"}:
            pass
        case {"type": "rich_text_section" | "rich_text_quote" | "rich_text_preformatted", "elements": elements}:
            yield html.escape("".join(each.get("text") or each.get("url", "") for each in elements), quote=False)
        case {"title": str(title), "value": str(value)}:
            yield f"{title}: {value}"
        case dict():
            parts = ("pretext", "title", "title_link", "text", "fields", "blocks", "elements", "rows", "footer")
            yield from list(_words([node.get(part) for part in parts])) or _words(node.get("fallback"))
