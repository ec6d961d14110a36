"""A workspace's contents, and the Web API methods that read and change them."""

import itertools
import math
import time
from dataclasses import dataclass, field

from tests.fakes import slack_rules as rules
from tests.fakes.slack_rules import Refused

TEAM, BOT_USER, BOT_ID = "T0ACME", "U0PULSE", "B0PULSE"
ALICE, BOB = "U0ALICE", "U0BOB"
PAGE = 100  # Slack may give fewer than were asked for


@dataclass
class Channel:
    id: str
    name: str
    member: bool = True
    kind: str = "channels"  # or groups, im or mpim
    archived: bool = False
    people: tuple = (ALICE, BOB)

    def wire(self):
        if self.kind == "im":
            return {"id": self.id, "is_im": True}
        about = {"is_private": self.kind != "channels", "is_mpim": self.kind == "mpim", "is_archived": self.archived}
        return {"id": self.id, "name": self.name, "is_member": self.member, **about}


@dataclass(eq=False)
class Message:
    channel: str
    ts: str
    user: str | None
    text: str = ""
    thread: str | None = None
    blocks: list = field(default_factory=list)
    more: dict = field(default_factory=dict)  # bot_id, subtype, attachments, files, metadata
    only_for: str | None = None
    unfurls: bool = False
    earlier: list = field(default_factory=list)  # what it showed before each edit

    @property
    def from_bot(self):
        return self.user == BOT_USER

    @property
    def shown(self):
        return rules.shown(self.text, self.blocks)

    @property
    def buttons(self):
        return [node["text"]["text"] for node in rules.nodes(self.blocks) if node.get("type") == "button"]

    @property
    def links(self):
        return [node["url"] for node in rules.nodes(self.blocks) if node.get("type") == "link"]

    @property
    def files(self):
        return [file.get("name") for file in self.more.get("files", [])]

    @property
    def pictures(self):
        """The ids of the files that it shows inside itself."""
        return [node["slack_file"]["id"] for node in rules.nodes(self.blocks) if "slack_file" in node]

    def wire(self, with_metadata=False):
        fields = {"type": "message", "ts": self.ts, "user": self.user, "thread_ts": self.thread, "blocks": self.blocks}
        fields |= {name: value for name, value in self.more.items() if with_metadata or name != "metadata"}
        return {name: value for name, value in fields.items() if value} | {"text": self.text}

    def __repr__(self):
        return f"<{self.user} in {self.channel}: {self.shown[:200]!r} {self.buttons or ''}>"


class Workspace:
    """A method named `chat_update` serves `chat.update`."""

    def __init__(self):
        self.url = ""
        self.channels = {}
        self.users = {BOT_USER: "pulseagent", ALICE: "alice", BOB: "bob"}
        self.groups = {}  # id: (handle, members)
        self.messages = []
        self.private = []  # ephemeral messages
        self.modals = []
        self.homes = {}  # by user, what the Home tab shows
        self.guests = set()
        self.scan_seconds = 0  # after an upload is completed, for which no block may show it
        self.files = {}  # id: (description, content)
        self.notified = []  # whoever the bot's messages would have notified
        self.previewed = []  # whatever they would have made Slack fetch
        self._serial = itertools.count(1)
        self._triggers = {}
        self._tickets = set()
        self._completed = {}  # a file's id: when

    def add_channel(self, name, *, member=True, kind="channels", people=(ALICE, BOB)):
        channel_id = ("D0" if kind == "im" else "C0") + "".join(filter(str.isalnum, name)).upper()
        self.channels.setdefault(channel_id, Channel(channel_id, name.lstrip("#"), member, kind, people=people))
        return channel_id

    def channel(self, id_or_name):
        named = (each for each in self.channels.values() if each.name == id_or_name.lstrip("#"))
        return self.channels.get(id_or_name) or next(named, None)

    def next_ts(self):
        return f"{int(time.time())}.{next(self._serial):06d}"

    def add_file(self, name, content, **more):
        file_id = f"F{next(self._serial):08d}"
        kind = "text/html" if name.endswith(".html") else "application/octet-stream"
        link = f"{self.url}/files/{file_id}"
        self.files[file_id] = {"id": file_id, "name": name, "size": len(content), "mimetype": kind}, content
        self.files[file_id][0].update({"url_private": link, **more})
        return self.files[file_id][0]

    def publish(self, message):
        self.messages.append(message)

    def bot_message(self, channel, body, **more):
        text, blocks = body.get("text") or "", body.get("blocks") or []
        rules.check_message(text, blocks)
        self._check_pictures(blocks)
        unfurls = not (body.get("unfurl_links") is False and body.get("unfurl_media") is False)
        message = Message(channel, self.next_ts(), BOT_USER, text, body.get("thread_ts"), blocks, {"bot_id": BOT_ID})
        message.unfurls, message.only_for = unfurls and not more.get("only_for"), more.get("only_for")
        self._note_effects(body, message)
        return message

    def auth_test(self, body):
        return {"url": f"{self.url}/", "team": "Acme", "team_id": TEAM, "user": "pulseagent"} | {
            "user_id": BOT_USER,
            "bot_id": BOT_ID,
        }

    def apps_connections_open(self, body):
        self._tickets.add(ticket := str(next(self._serial)))
        return {"url": f"{self.url.replace('http', 'ws', 1)}/link/{ticket}"}

    def chat_postMessage(self, body):  # noqa: N802
        channel = self._joined(getattr(self.channel(body["channel"]), "id", None), to_write=True)
        message = self.bot_message(channel.id, body)
        if (metadata := body.get("metadata")) and "." not in metadata["event_type"]:
            message.more["metadata"] = metadata
        self.publish(message)
        return {"channel": channel.id, "ts": message.ts, "message": message.wire()}

    def chat_postEphemeral(self, body):  # noqa: N802
        self.private.append(self.bot_message(self._joined(body["channel"]).id, body, only_for=body["user"]))
        return {"message_ts": self.private[-1].ts}

    def chat_update(self, body):
        message = self._own(body)
        text, blocks = body.get("text") or "", body.get("blocks") or []
        rules.check_message(text, blocks, edit=True)
        self._check_pictures(blocks)
        self._note_effects(body, message)
        message.earlier.append(message.shown)
        message.text, message.blocks = text, blocks
        return {"channel": message.channel, "ts": message.ts}

    def chat_delete(self, body):
        self.messages.remove(self._own(body))
        return {}

    def conversations_info(self, body):
        return {"channel": self._known(body["channel"]).wire()}

    def conversations_members(self, body):
        return _page("members", list(self._known(body["channel"]).people), body)

    def _known(self, channel_id):
        channel = self.channels.get(channel_id)
        if not channel or not (channel.member or channel.kind == "channels"):
            raise Refused("channel_not_found")
        return channel

    def conversations_list(self, body):
        return _page("channels", self._listed(body), body)

    def users_conversations(self, body):
        return _page("channels", [channel for channel in self._listed(body) if channel.pop("is_member")], body)

    def _listed(self, body):
        private = "private_channel" in body.get("types", "")
        return [
            channel.wire()
            for channel in self.channels.values()
            if channel.kind == "channels" or (private and channel.kind == "groups" and channel.member)
            if not (channel.archived and _is_on(body, "exclude_archived"))
        ]

    def conversations_history(self, body):
        top = [message for message in self._between(body) if not message.thread]
        return _page("messages", [message.wire(_is_on(body, "include_all_metadata")) for message in top[::-1]], body)

    def conversations_replies(self, body):
        replies = [message for message in self._between(body) if message.thread == body["ts"]]
        root = [message for message in self.messages if (message.channel, message.ts) == (body["channel"], body["ts"])]
        if not root:
            raise Refused("thread_not_found")
        return _page("messages", [each.wire(_is_on(body, "include_all_metadata")) for each in root + replies], body)

    def users_info(self, body):
        if not (name := self.users.get(body["user"])):
            raise Refused("user_not_found")
        about = {"profile": {"display_name": "", "real_name": name}, "is_restricted": body["user"] in self.guests}
        return {"user": {"id": body["user"], "name": name, **about}}

    def usergroups_list(self, body):
        return {"usergroups": [{"id": group, "handle": handle} for group, (handle, _) in self.groups.items()]}

    def usergroups_users_list(self, body):
        if body["usergroup"] not in self.groups:
            raise Refused("no_such_subteam")
        return {"users": list(self.groups[body["usergroup"]][1])}

    def views_open(self, body):
        if time.monotonic() - self._triggers.pop(body["trigger_id"], -100) > 3:
            raise Refused("expired_trigger_id")
        rules.check_view(view := body["view"])
        self.modals.append({"callback_id": ""} | view | {"id": f"V{next(self._serial):06d}"})
        return {"view": self.modals[-1]}

    def views_publish(self, body):
        rules.check_view(view := body["view"])
        if view["type"] != "home":
            raise Refused("invalid_arguments")
        self.homes[body["user_id"]] = rules.shown("", view["blocks"])
        return {"view": view}

    def files_info(self, body):
        if body["file"] not in self.files:
            raise Refused("file_not_found")
        return {"file": self.files[body["file"]][0]}

    def files_getUploadURLExternal(self, body):  # noqa: N802
        file_id = self.add_file(body["filename"], b"", size=int(body["length"]))["id"]
        return {"file_id": file_id, "upload_url": f"{self.url}/upload/{file_id}"}

    def files_completeUploadExternal(self, body):  # noqa: N802
        channel = self._joined(body["channel_id"], to_write=True) if "channel_id" in body else None
        description, content = self.files[body["files"][0]["id"]]
        if description["id"] in self._completed or len(content) != description["size"]:
            raise Refused("file_not_found")
        self._completed[description["id"]] = time.monotonic()
        self.notified += rules.notified({"text": body.get("initial_comment")})
        more = {"bot_id": BOT_ID, "files": [description]}
        if channel:  # or else it stays the bot's own
            self.publish(Message(channel.id, self.next_ts(), BOT_USER, thread=body.get("thread_ts"), more=more))
        return {"files": [{"id": description["id"]}]}

    def _check_pictures(self, blocks):
        for file_id in (node["slack_file"]["id"] for node in rules.nodes(blocks) if "slack_file" in node):
            is_scanned = time.monotonic() - self._completed.get(file_id, math.inf) >= self.scan_seconds
            if not (is_scanned and self.files[file_id][1].startswith((b"\x89PNG", b"\xff\xd8", b"GIF"))):
                raise Refused("invalid_blocks", errors=["invalid slack file"])

    def _note_effects(self, body, message):
        self.notified += rules.notified(body)
        self.previewed += rules.previewed(body, unfurls=message.unfurls)

    def _joined(self, channel_id, to_write=False):
        channel = self.channels.get(channel_id)
        if not channel or not channel.member:
            raise Refused("not_in_channel" if channel and channel.kind == "channels" else "channel_not_found")
        if to_write and channel.archived:
            raise Refused("is_archived")
        return channel

    def _own(self, body):
        channel = self._joined(body["channel"], to_write=True)
        message = next((each for each in self.messages if (each.channel, each.ts) == (channel.id, body["ts"])), None)
        if not message or not message.from_bot:
            raise Refused("cant_update_message" if message else "message_not_found")
        return message

    def _between(self, body):
        channel = self._joined(body["channel"])
        oldest, latest = float(body.get("oldest", 0)), float(body.get("latest", "inf"))
        return [each for each in self.messages if each.channel == channel.id and oldest < float(each.ts) < latest]


def _is_on(body, name):
    return body.get(name) in (True, "1", "true")


def _page(name, items, body):
    start = int(body.get("cursor") or 0)
    end = start + min(int(body.get("limit", PAGE)), PAGE)
    more = end < len(items)
    return {name: items[start:end], "has_more": more, "response_metadata": {"next_cursor": str(end) if more else ""}}
