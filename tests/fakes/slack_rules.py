"""What Slack accepts in a message, what a reader then sees, and who hears of it."""

import html
import json
import re
from datetime import datetime, timedelta, timezone

# Each method's calls a minute, and the scope that it needs. `{kind}` is channels, groups, im or mpim.
METHODS = {
    "apps.connections.open": (100, None),
    "auth.test": (600, None),
    "chat.delete": (50, "chat:write"),
    "chat.postEphemeral": (100, "chat:write"),
    "chat.postMessage": (60, "chat:write"),  # in each channel
    "chat.update": (50, "chat:write"),
    "conversations.history": (50, "{kind}:history"),
    "conversations.info": (50, "{kind}:read"),
    "conversations.list": (20, "groups:read"),
    "conversations.members": (100, "{kind}:read"),
    "conversations.replies": (50, "{kind}:history"),
    "files.completeUploadExternal": (100, "files:write"),
    "files.getUploadURLExternal": (100, "files:write"),
    "files.info": (100, "files:read"),
    "usergroups.list": (20, "usergroups:read"),
    "usergroups.users.list": (20, "usergroups:read"),
    "users.conversations": (50, "groups:read"),
    "users.info": (100, "users:read"),
    "views.open": (100, None),
    "views.publish": (100, None),
}
KINDS = {"channels": "channel", "groups": "group", "im": "im", "mpim": "mpim"}  # as a scope and as an event name it
SCOPES = frozenset(
    {"app_mentions:read", "commands"}
    | {scope.format(kind=kind) for _, scope in METHODS.values() if scope for kind in KINDS}
)
READERS_ZONE = timezone(timedelta(hours=8))

_DATE_TOKENS = {"{date_short_pretty}": "%b %d, %Y", "{time_secs}": "%I:%M:%S %p", "{time}": "%I:%M %p"}
_PING = re.compile(r"<(!(?:channel|here|everyone|subteam\^\w+)|@\w+)(?:\|[^>]*)?>")
_BARE_PING = re.compile(r"(?<!\w)@(?:channel|here|everyone)\b")
_URL = re.compile(r"https?://[^\s<>|)]+")
_RICH_PARTS = ("rich_text_section", "rich_text_quote", "rich_text_preformatted", "rich_text_list")


class Refused(Exception):
    """Becomes `{"ok": false, "error": …}`."""

    def __init__(self, error, **more):
        self.reply = {"ok": False, "error": error, **more}


def nodes(tree):
    """Every object in some blocks, outermost first."""
    if isinstance(tree, dict):
        yield tree
    if isinstance(tree, dict | list):
        for child in tree.values() if isinstance(tree, dict) else tree:
            yield from nodes(child)


def check_message(text, blocks, *, edit=False):
    if not text and not blocks:
        raise Refused("no_text")
    if len(text.encode()) > 4000 if edit else len(text) > 40_000:
        raise Refused("msg_too_long")
    if len(blocks) > 50 or not all(map(_is_valid, nodes(blocks))):
        raise Refused("invalid_blocks")
    words = [node.get(field) for node in nodes(blocks) for field in ("text", "url")]
    if sum(len(word) for word in words if isinstance(word, str)) > 13_000:
        raise Refused("msg_blocks_too_long")


def check_view(view):
    """A modal or a Home tab."""
    if len(json.dumps(view)) > 250_000:
        raise Refused("view_too_large")
    is_valid = len(view["blocks"]) <= 100 and all(map(_is_valid, nodes(view["blocks"])))
    if view["type"] == "modal":
        labels = [view[name]["text"] for name in ("title", "close", "submit") if name in view]
        fits = "title" in view and all(0 < len(label.encode("utf-16-le")) <= 2 * 24 for label in labels)
        is_valid &= fits and ("submit" in view or all(block["type"] != "input" for block in view["blocks"]))
    if not is_valid or len(view.get("private_metadata", "")) > 3000:
        raise Refused("invalid_arguments")


def _is_valid(node):
    inside = node.get("elements", [])
    match node.get("type"):
        case "text" | "plain_text" | "mrkdwn":
            return 0 < len(node["text"]) <= (12_000 if node["type"] == "text" else 3000)
        case "markdown":
            return 0 < len(node["text"]) <= 12_000
        case "link":
            return 0 < len(node["url"]) <= 3000 and node.get("text") != ""
        case "header":
            return len(node["text"]["text"]) <= 150
        case "section":
            return len(node.get("fields", [])) <= 10
        case "context":
            return 0 < len(inside) <= 10
        case "actions":
            return 0 < len(inside) <= 25 and len({button["action_id"] for button in inside}) == len(inside)
        case "button":
            fits = len(node["text"]["text"]) <= 75 and len(node["action_id"]) <= 255
            return fits and 0 < len(node.get("value", "-")) <= 2000 and node.get("style", "danger") in _BUTTON_STYLES
        case "rich_text":
            return inside and all(part["type"] in _RICH_PARTS for part in inside)
        case "rich_text_list":
            items = inside and all(item["type"] == "rich_text_section" for item in inside)
            return items and node["style"] in ("bullet", "ordered") and 0 <= node.get("indent", 0) <= 8
        case "rich_text_preformatted":
            return inside and all(leaf["type"] in ("text", "link") for leaf in inside)
        case "date":
            known = set(re.findall(r"{\w*}", node["format"])) <= _DATE_TOKENS.keys()
            return known and isinstance(node["timestamp"], int) and not node.get("style", {}).get("code")
        case "image":
            file = node.get("slack_file", {}).get("id", "")
            return node.get("alt_text") and ("image_url" in node) != bool(re.fullmatch("F[A-Z0-9]{8,}", file))
        case "user" | "usergroup":
            return re.fullmatch("[UW][A-Z0-9]+", node.get("user_id", "")) or node.get("usergroup_id", "")[:1] == "S"
        case "rich_text_section" | "rich_text_quote":
            return inside and not any(leaf["type"].startswith("rich_text") for leaf in inside)
        case "input":
            return len(node["label"]["text"]) <= 2000
        case kind:
            return kind in (None, "divider", "plain_text_input", "emoji", "broadcast")


_BUTTON_STYLES = ("primary", "danger")


def shown(text, blocks):
    """The words on the screen, without the buttons. Blocks, where there are any, hide the text."""
    seen = "\n".join(filter(None, map(_shown, blocks))) if blocks else html.unescape(text)
    return seen.replace("\u200b", "")


def _shown(node):
    inside = [_shown(child) for child in node.get("elements", [])]
    match node["type"]:
        case "actions":
            return ""
        case "mrkdwn" | "plain_text":
            return html.unescape(node["text"])
        case "text" | "markdown" | "link":
            return node.get("text") or node["url"]
        case "user" | "usergroup":
            return f"@{node[node['type'] + '_id']}"
        case "date":
            local = datetime.fromtimestamp(node["timestamp"], READERS_ZONE)
            return re.sub(r"{\w*}", lambda token: local.strftime(_DATE_TOKENS[token[0]]), node["format"])
        case "section" | "header":
            return "\n".join(map(_shown, filter(None, [node.get("text"), *node.get("fields", [])])))
        case "rich_text_list":
            numbers = enumerate(inside, node.get("offset", 0) + 1)
            lines = [f"{number}. {item}" if node["style"] == "ordered" else f"• {item}" for number, item in numbers]
            return "\n".join("  " * node.get("indent", 0) + line for line in lines)
        case "rich_text" | "context":
            return "\n".join(inside)
    return "".join(inside)


def notified(body):
    """Whoever this would notify. Where Slack's docs are silent, it assumes the worst."""
    text = body.get("text") or ""
    found = _PING.findall(text)
    if body.get("link_names") or body.get("parse") == "full":
        found += _BARE_PING.findall(text)
    for node in nodes(body.get("blocks") or []):
        if node.get("type") in ("user", "usergroup", "broadcast"):
            found.append(node.get("user_id") or node.get("usergroup_id") or node["range"])
        elif isinstance(node.get("text"), str):
            found += _PING.findall(node["text"])
            if node["type"] == "markdown" or (node["type"] == "mrkdwn" and not node.get("verbatim")):
                found += _BARE_PING.findall(node["text"])
    return found


def previewed(body, *, unfurls):
    """The addresses that Slack would fetch with no click."""
    parts = list(nodes(body.get("blocks") or []))
    found = [node["image_url"] for node in parts if "image_url" in node]
    if unfurls:
        words = [body.get("text"), *(node.get(field) for node in parts for field in ("text", "url"))]
        found += [url for word in words if isinstance(word, str) for url in _URL.findall(word)]
    return found
