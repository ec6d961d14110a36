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
from engine.text import one_line

MAX_NAMES = 20  # looked up for one text
MAX_FILES = 20  # Slack itself allows ten

_MARKUP = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
_ENTITY = re.compile(r"&(?:amp|lt|gt);")
_ADDRESSEE = re.compile(r"<(?:@(\w+)|!(subteam\^\w+|here|channel|everyone))[|>]")
_PERSON = re.compile(r"<@(\w+)>")
_PARTS = ("pretext", "title", "title_link", "text", "fields", "blocks", "elements", "footer")
_FILE_FIELDS = ("id", "name", "size", "mimetype", "url_private", "file_access", "is_external", "mode")


@dataclass(frozen=True)
class Incoming:
    ts: str
    author: str  # a user's id, or a bot's name
    text: str  # redacted. People are still `<@id>` in it
    is_human: bool = True
    is_mine: bool = False
    addressees: tuple[str, ...] = ()  # the people and groups that it mentions, other than the bot
    files: tuple[Json, ...] = ()


def read(message: Json, me: str) -> Incoming:
    written, is_human = message.get("text") or "", is_from_person(message) and message["user"] != me
    attachments = [each for each in message.get("attachments") or [] if not (is_human and _is_preview(each))]
    blocks = [] if message.get("user") == me else message.get("blocks") or []
    # What a person typed is in their text as well. A table is not.
    more = _words([[each for each in blocks if not is_human or each.get("type") != "rich_text"], attachments])
    files = [file for holder in (message, *attachments) for file in holder.get("files") or []]
    parts = dict.fromkeys(filter(None, [re.sub(rf"^\s*<@{me}(?:\|[^>]*)?>[\s,:，：]*", "", written), *more]))
    bot_name = message.get("username") or message.get("bot_profile", {}).get("name") or "a bot"
    return Incoming(
        ts=message["ts"],
        author=message["user"] if is_human else bot_name,
        text=redact(unescape("\n".join(parts).replace(f"<@{me}>", ""))).strip(),
        is_human=is_human,
        is_mine=message.get("user") == me,
        addressees=tuple(each for found in _ADDRESSEE.findall(written) if (each := "".join(found)) != me),
        files=tuple({name: file.get(name) for name in _FILE_FIELDS} for file in files[:MAX_FILES]),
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
    return any(attachment.get(flag) for flag in ("is_share", "is_msg_unfurl", "is_reply_unfurl"))


def _is_preview(attachment: Json) -> bool:
    """Of a link: a stranger's words, which the person did not choose."""
    is_of_link = any(attachment.get(key) for key in ("from_url", "original_url", "app_unfurl_url", "is_app_unfurl"))
    return is_of_link and not _is_forwarded(attachment)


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
            yield "".join(map(_inline, elements))
        case {"type": "raw_text" | "raw_number"}:
            yield _inline(node)
        case {"rows": list(rows)}:  # as one text, since cells and rows may repeat
            yield "\n".join(" | ".join(one_line(" ".join(_words(cell))) for cell in row) for row in rows)
        case {"title": str(title), "value": str(value)}:
            yield f"{title}: {value}"
        case dict() if _is_forwarded(node):
            yield _forwarded(node)
        case dict():
            yield from _contents(node)


def _contents(node: Json) -> list[str]:
    return list(_words([node.get(part) for part in _PARTS])) or list(_words(node.get("fallback")))


def _forwarded(attachment: Json) -> str:
    """Its text is there twice, as markup and as rich text. A bot's blocks and attachments are there once."""
    originals = [each.get("message") or {} for each in attachment.get("message_blocks") or []]
    blocks = [block for each in (attachment, *originals) for block in each.get("blocks") or []]
    if attachment.get("text"):
        blocks = [block for block in blocks if block.get("type") != "rich_text"]
    inner = [each.get("attachments") for each in (attachment, *originals)]
    lines = dict.fromkeys(_contents(attachment | {"blocks": [blocks, inner], "footer": None}))
    author = html.escape(attachment.get("author_name") or attachment.get("author_subname") or "someone", quote=False)
    return "\n".join([f"(Forwarded, from {author}:)", *lines])


def _inline(element: Json) -> str:
    """As Slack's markup would have it."""
    match element:
        case {"type": "user", "user_id": user}:
            return f"<@{user}>"
        case {"type": "emoji", "name": name}:
            return f":{name}:"
        case {"type": "link", "url": str(url), "text": str(label)} if label and not url.endswith(label):
            return html.escape(f"{label} ({url})", quote=False)
    shown = (element.get(key) for key in ("text", "url", "value", "fallback", "channel_id", "usergroup_id", "range"))
    return html.escape(str(next((each for each in shown if each not in (None, "")), "")), quote=False)
