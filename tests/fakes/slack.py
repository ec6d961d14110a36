"""Slack on loopback: Socket Mode, the Web API with its limits and errors, and people to talk to the bot.

    async with fake_slack() as slack:
        ...  # start the bot with slack.env
        question = await slack.mention("why is checkout slow?")
        await eventually(lambda: "payments" in slack.said_in(question))
        assert not slack.notified and not slack.previewed

The bot is in #alerts and #general, and not in #outside. `speed` multiplies Slack's rates.
"""

import asyncio
import itertools
import json
import math
import time
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import yaml
from aiohttp import WSMsgType, web

from tests.fakes import slack_rules as rules
from tests.fakes.slack_workspace import ALICE, BOB, BOT_USER, TEAM, Message, Workspace
from tests.support import ROOT, eventually, serving

__all__ = ["ALICE", "BOB", "BOT_USER", "fake_slack"]

BOT_TOKEN, APP_TOKEN = "xoxb-0000-loopback-only", "xapp-1-loopback-only"
MANIFEST = yaml.safe_load((ROOT / "deploy/slack-manifest.yaml").read_text())
ACK_SECONDS = 3
RETRY_DELAYS = (0, 60, 300)
POST_BURST = 3
JSON_METHODS = ("chat.", "views.", "files.completeUploadExternal", "auth.", "apps.")
TRANSPORT = web.ResponseKey("transport", asyncio.Transport)
SIGNATURE = "sig=a%2Fb%7Ec%3D"
SIGN_IN_PAGE = "<!DOCTYPE html><html><title>Slack</title><body>Sign in to Acme</body></html>"


@dataclass
class Fault:
    how: object
    times: float
    after: bool
    when: object


@dataclass
class Command:
    channel: str
    user: str
    acknowledged: bool = False
    replies: list = field(default_factory=list)  # each one's `only_for` is None if the whole channel sees it

    @property
    def shown(self):
        return "\n".join(reply.shown for reply in self.replies)


class FakeSlack(Workspace):
    def __init__(self, speed, retry_delays):
        super().__init__()
        self.scopes = set(rules.SCOPES)
        self.events = set(MANIFEST["settings"]["event_subscriptions"]["bot_events"])
        self.down = False  # every call and new socket gets a 503
        self.calls = []  # (method, body) of each call that got past the rates
        self.refused = []  # (method, error), other than those asked for with `fail`
        self.rate_limited = []  # the method of each 429
        self.grid = False  # as on Enterprise Grid, every download is sent on to a host that wants the token again
        self.cdn_url = ""  # another origin, to which PDFs are sent on with a signed address
        self.cdn_headers = []  # of each request there
        self.redirects = {}  # a file's id: where its download is sent on to instead
        self.sockets = []
        self.unacknowledged = 0  # events that are still to be delivered
        self._speed, self._retry_delays = speed, retry_delays
        self._faults = defaultdict(list)
        self._recent = defaultdict(list)
        self._acks = {}
        self._muted = set()
        self._commands = []
        self._turn = itertools.count()
        self._tasks = set()
        for name in ("alerts", "general", "outside"):
            self.add_channel(name, member=name != "outside")

    @property
    def env(self):
        tokens = {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_APP_TOKEN": APP_TOKEN}
        return tokens | {"SLACK_API_URL": f"{self.url}/api/", "SLACK_ALERT_CHANNEL": "#alerts"}

    # What people see

    def threads(self, channel="#alerts"):
        """Each top-level message with its replies, as a list that begins with it."""
        found = self.channel(channel).id
        return [self.thread(each) for each in self.messages if each.channel == found and not each.thread]

    def thread(self, message):
        root = message.thread or message.ts
        return [each for each in self.messages if each.channel == message.channel and root in (each.ts, each.thread)]

    def replies(self, message):
        """The bot's messages after this one, in its thread or direct conversation."""
        direct = self.channels[message.channel].kind == "im" and not message.thread
        near = [thread[0] for thread in self.threads(message.channel)] if direct else self.thread(message)
        return [each for each in near if each.from_bot and each.ts > message.ts]

    def said_in(self, message):
        return "\n".join(reply.shown for reply in self.replies(message))

    def count(self, method):
        return sum(called == method for called, _ in self.calls)

    # What people do

    async def say(self, text, *, channel="#general", thread=None, user=ALICE, files=None, mention_first=True, **more):
        """`text` is as on the wire, `thread` a message or its ts, and `files` is {name: bytes} or from `add_file`."""
        if isinstance(thread, Message):
            channel, thread = thread.channel, thread.thread or thread.ts
        if isinstance(files, dict):
            files = [self.add_file(name, content) for name, content in files.items()]
        if files:
            more |= {"files": files, "subtype": "file_share"}
        blocks = more.pop("blocks", [])
        message = Message(self.channel(channel).id, self.next_ts(), user, text, thread, blocks, more)
        self.publish(message, mention_first)
        await asyncio.sleep(0)
        return message

    async def mention(self, text, **options):
        return await self.say(f"<@{BOT_USER}> {text}".strip(), **options)

    async def dm(self, text, *, user=ALICE, **options):
        return await self.say(text, channel=self._direct(user), user=user, **options)

    def _direct(self, user):
        return self.add_channel(f"dm-{user}", kind="im", people=(user,))

    async def bot_says(self, name, text="", *, channel="#alerts", thread=None, **more):
        """Another app posts. Its id is `B0` and its name in capitals."""
        about = {"bot_id": f"B0{name.upper()}", "bot_profile": {"name": name}}
        return await self.say(text, channel=channel, thread=thread, user=None, **about, **more)

    async def shortcut(self, message, *, user=ALICE):
        """The manifest's message shortcut. Like a command, it works where the bot is not."""
        where = self.channel(message.channel)
        self._commands.append(command := Command(where.id, user))
        payload = {"type": "message_action", "callback_id": MANIFEST["features"]["shortcuts"][0]["callback_id"]}
        payload |= {"user": {"id": user}, "team": {"id": TEAM}, "channel": {"id": where.id, "name": where.name}}
        payload |= {"message": message.wire(), "message_ts": message.ts, "trigger_id": self._trigger()}
        payload["response_url"] = f"{self.url}/respond/{len(self._commands) - 1}"
        command.acknowledged = await self._deliver("interactive", payload)
        return command

    async def open_home(self, user=ALICE):
        """What the Home tab then comes to show."""
        self.homes.pop(user, None)
        assert "app_home_opened" in self.events
        self.emit({"type": "app_home_opened", "user": user, "channel": self._direct(user), "tab": "home"})
        return await eventually(lambda: self.homes.get(user))

    async def edit(self, message, text):
        before, message.text = message.wire(), text
        change = {"subtype": "message_changed", "message": message.wire(), "previous_message": before}
        self.emit({"type": "message", "channel": message.channel, "ts": self.next_ts(), "hidden": True, **change})

    async def command(self, text, *, channel="#general", user=ALICE):
        """`/pulse TEXT`. It returns once acknowledged, or once Slack would have given up."""
        where = self.channel(channel)
        self._commands.append(command := Command(where.id, user))
        payload = {"command": "/pulse", "text": text, "user_id": user, "user_name": self.users[user], "team_id": TEAM}
        name = {"groups": "privategroup", "im": "directmessage"}.get(where.kind, where.name)
        payload |= {"channel_id": where.id, "channel_name": name, "trigger_id": self._trigger()}
        payload["response_url"] = f"{self.url}/respond/{len(self._commands) - 1}"
        command.acknowledged = await self._deliver("slash_commands", payload)
        return command

    async def press(self, message, label, *, user=ALICE, answer=None):
        """With `answer`, wait for the button's modal and fill it in. True if all was acknowledged."""
        buttons = (node for node in rules.nodes(message.blocks) if node.get("type") == "button")
        button = next((button for button in buttons if button["text"]["text"] == label), None)
        assert button, f"no button {label!r} on {message}"
        who, open_before = {"id": user, "username": self.users[user], "team_id": TEAM}, len(self.modals)
        payload = {"type": "block_actions", "user": who, "team": {"id": TEAM}, "trigger_id": self._trigger()}
        payload |= {"channel": {"id": message.channel}, "message": message.wire()}
        payload["container"] = {"type": "message", "message_ts": message.ts, "channel_id": message.channel}
        payload["actions"] = [button | {"block_id": "b1", "action_ts": self.next_ts()}]
        acknowledged = await self._deliver("interactive", payload)
        if answer is None:
            return acknowledged
        [view] = await eventually(lambda: self.modals[open_before:])
        inputs = [block for block in view["blocks"] if block["type"] == "input"]
        values = {block["block_id"]: {block["element"]["action_id"]: {"value": answer}} for block in inputs}
        filled = {"type": "view_submission", "user": who, "view": view | {"state": {"values": values}}}
        return await self._deliver("interactive", filled | {"trigger_id": self._trigger()})

    async def settled(self):
        """Wait until the bot has acknowledged every event."""
        await eventually(lambda: not self.unacknowledged)

    # What goes wrong

    def fail(self, method, how, *, times=1, after=False, when=lambda body: True):
        """`how` is an error's name, an HTTP status, "drop", "hang" or "nonsense". With `after`, the call takes effect.

        `times` may be `math.inf`. Besides the Web API's methods there are "download", "upload" and "respond".
        """
        self._faults[method].append(Fault(how, times, after, when))

    def mend(self):
        self._faults.clear()
        self.down = False

    async def refresh_sockets(self):
        for socket in list(self.sockets):
            await socket.send_json({"type": "disconnect", "reason": "refresh_requested"})

    async def cut_sockets(self):
        for socket in list(self.sockets):
            socket[TRANSPORT].abort()

    def mute_sockets(self):
        """They stay open, and nothing more comes through, not even a pong."""
        self._muted.update(map(id, self.sockets))

    # Socket Mode

    def publish(self, message, mention_first=True):
        super().publish(message)
        channel = self.channels[message.channel]
        kind = rules.KINDS[channel.kind]
        events = [message.wire() | {"channel": channel.id, "channel_type": kind}]
        if f"<@{BOT_USER}>" in message.text and kind in ("channel", "group"):
            events.insert(0 if mention_first else 1, message.wire() | {"type": "app_mention", "channel": channel.id})
        for event in events if channel.member else []:
            if (f"message.{channel.kind}" if event["type"] == "message" else event["type"]) in self.events:
                self.emit(event)

    def emit(self, event):
        payload = {"type": "event_callback", "team_id": TEAM, "event_id": f"Ev{next(self._serial)}", "event": event}
        self.unacknowledged += 1
        self._tasks.add(task := asyncio.create_task(self._deliver_event(payload)))
        task.add_done_callback(self._tasks.discard)

    async def _deliver_event(self, payload):
        for attempt, delay in enumerate((0, *self._retry_delays)):
            await asyncio.sleep(delay)
            if await self._deliver(
                "events_api", payload, retry_attempt=attempt, retry_reason="timeout" * bool(attempt)
            ):
                self.unacknowledged -= 1
                return

    async def _deliver(self, kind, payload, **more):
        envelope_id = f"envelope-{next(self._serial)}"
        acknowledged = self._acks[envelope_id] = asyncio.Event()
        with suppress(TimeoutError):
            async with asyncio.timeout(ACK_SECONDS):
                while not self.sockets:
                    await asyncio.sleep(0.05)
                socket = self.sockets[next(self._turn) % len(self.sockets)]
                if id(socket) not in self._muted:
                    with suppress(ConnectionError):
                        await socket.send_json({"envelope_id": envelope_id, "type": kind, "payload": payload, **more})
                await acknowledged.wait()
        return self._acks.pop(envelope_id).is_set()

    def _trigger(self):
        self._triggers[trigger := f"trigger-{next(self._serial)}"] = time.monotonic()
        return trigger

    async def _link(self, request):
        if self.down or request.match_info["ticket"] not in self._tickets or len(self.sockets) >= 10:
            return web.Response(status=503)
        self._tickets.remove(request.match_info["ticket"])
        socket = web.WebSocketResponse(autoping=False)
        await socket.prepare(request)
        socket[TRANSPORT] = request.transport
        await socket.send_json({"type": "hello", "num_connections": len(self.sockets) + 1})
        self.sockets.append(socket)
        try:
            async for frame in socket:
                if frame.type == WSMsgType.PING and id(socket) not in self._muted:
                    await socket.pong(frame.data)
                elif frame.type == WSMsgType.TEXT and (waiting := self._acks.get(frame.json()["envelope_id"])):
                    waiting.set()
        finally:
            self.sockets[:] = [other for other in self.sockets if other is not socket]
            self._muted.discard(id(socket))
        return socket

    # HTTP

    async def _api(self, request):
        method = request.match_info["method"]
        body = dict(request.query)
        if request.content_type != "application/json":
            body |= await request.post()
        elif method.startswith(JSON_METHODS) and request.can_read_body:
            body |= await request.json()
        for name in ("blocks", "metadata", "files", "view"):
            if isinstance(body.get(name), str):
                body[name] = json.loads(body[name])
        if method in rules.METHODS and (wait := self._wait_for(method, body)):
            self.rate_limited.append(method)
            return _too_many(wait)
        return await self._unless_faulty(method, body, request, lambda: self._run(method, body, request))

    def _run(self, method, body, request):
        self.calls.append((method, body))
        try:
            self._authorize(method, body, request.headers.get("Authorization", "").removeprefix("Bearer "))
            reply = {"ok": True, **getattr(self, method.replace(".", "_"))(body)}
        except (rules.Refused, KeyError) as error:
            reply = getattr(error, "reply", {"ok": False, "error": "invalid_arguments"})
            self.refused.append((method, reply["error"]))
        return web.json_response(reply, headers={"X-OAuth-Scopes": ",".join(sorted(self.scopes))})

    def _authorize(self, method, body, token):
        if method not in rules.METHODS:
            raise rules.Refused("unknown_method")
        if token != (APP_TOKEN if method.startswith("apps.") else BOT_TOKEN):
            raise rules.Refused("not_allowed_token_type" if token in (APP_TOKEN, BOT_TOKEN) else "invalid_auth")
        kind = getattr(self.channels.get(body.get("channel")), "kind", "channels")
        if (scope := rules.METHODS[method][1]) and scope.format(kind=kind) not in self.scopes:
            raise rules.Refused("missing_scope", needed=scope.format(kind=kind))

    def _wait_for(self, method, body):
        most, seconds, key = rules.METHODS[method][0], 60 / self._speed, method
        if method == "chat.postMessage":  # one a second, with a little room for a burst
            most, seconds = POST_BURST, (POST_BURST - 0.5) / self._speed
            key = getattr(self.channel(body.get("channel", "")), "id", None)
        now = time.monotonic()
        recent = self._recent[key] = [at for at in self._recent[key] if at > now - seconds]
        if len(recent) >= most:
            return recent[0] + seconds - now
        recent.append(now)
        return 0

    async def _unless_faulty(self, method, body, request, act):
        if self.down:
            return web.Response(status=503, text="<html>Service Unavailable</html>", content_type="text/html")
        fault = next((fault for fault in self._faults[method] if fault.times > 0 and fault.when(body)), None)
        if not fault:
            return act()
        fault.times -= 1
        if fault.after:
            act()
        match fault.how:
            case "hang":
                await asyncio.Event().wait()
            case "drop":
                request.transport.abort()
                return web.Response()
            case "nonsense":
                return web.Response(text="upstream connect error")
            case 429:
                return _too_many(1)
            case int(status):
                return web.Response(status=status, text="<html>Server Error</html>", content_type="text/html")
        return web.json_response({"ok": False, "error": fault.how})

    async def _download(self, request):
        file_id = request.match_info["id"]

        def act():
            if request.headers.get("Authorization") != f"Bearer {BOT_TOKEN}" or "files:read" not in self.scopes:
                return _redirect(f"/?redir=%2Ffiles%2F{file_id}") if self.grid else _sign_in_page()
            if file_id in self.redirects:
                return _redirect(self.redirects[file_id])
            if self.grid and request.match_info["host"] == "files":
                return _redirect(f"{self.url}/files-origin/{file_id}")
            if self.files[file_id][0]["name"].endswith(".pdf"):
                return _redirect(f"{self.cdn_url}/{file_id}?{SIGNATURE}")
            return self._content(file_id)

        return await self._unless_faulty("download", {}, request, act)

    async def _signed_download(self, request):
        self.cdn_headers.append(request.headers)
        is_signed = request.raw_path.endswith(f"?{SIGNATURE}")
        return self._content(request.match_info["id"]) if is_signed else web.Response(status=403)

    def _content(self, file_id):
        description, content = self.files[file_id]
        return web.Response(body=content, content_type=description["mimetype"])

    async def _upload(self, request):
        content, file_id = await request.read(), request.match_info["id"]

        def act():
            self.files[file_id] = self.files[file_id][0], content
            return web.Response(text=f"OK - {len(content)}")

        return await self._unless_faulty("upload", {}, request, act)

    async def _respond(self, request):
        body, command = await request.json(), self._commands[int(request.match_info["id"])]

        def act():
            try:
                if len(command.replies) >= 5:
                    raise rules.Refused("used_url")
                only_for = None if body.get("response_type") == "in_channel" else command.user
                command.replies.append(self.bot_message(command.channel, body, only_for=only_for))
            except rules.Refused as error:
                self.refused.append(("respond", error.reply["error"]))
                return web.Response(status=404, text=error.reply["error"])
            (self.private if only_for else self.messages).append(command.replies[-1])
            return web.Response(text="ok")

        return await self._unless_faulty("respond", body, request, act)


def _sign_in_page():
    return web.Response(text=SIGN_IN_PAGE, content_type="text/html")


def _redirect(location):
    return web.Response(status=302, headers={"Location": location})


def _too_many(seconds):
    headers = {"Retry-After": str(math.ceil(seconds))}
    return web.json_response({"ok": False, "error": "ratelimited"}, status=429, headers=headers)


@asynccontextmanager
async def fake_slack(*, speed=1, retry_delays=None, port=0):
    """An event that is not acknowledged comes again after each of `retry_delays`: by default Slack's, over `speed`."""
    slack = FakeSlack(speed, retry_delays or [delay / speed for delay in RETRY_DELAYS])
    app = web.Application(client_max_size=60_000_000)
    app.router.add_route("*", "/api/{method}", slack._api)
    app.router.add_get("/link/{ticket}", slack._link)
    app.router.add_get("/{host:files|files-origin}/{id}", slack._download)
    app.router.add_post("/upload/{id}", slack._upload)
    app.router.add_post("/respond/{id}", slack._respond)
    cdn = web.Application()
    cdn.router.add_get("/{id}", slack._signed_download)
    async with serving(app, port=port) as slack.url, serving(cdn) as slack.cdn_url:
        try:
            yield slack
        finally:
            for task in list(slack._tasks):
                task.cancel()
            await asyncio.gather(*slack._tasks, return_exceptions=True)
