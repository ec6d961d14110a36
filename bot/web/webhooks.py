"""What Alertmanager and CI tell us. They retry a 503 and drop a 4xx, so being busy is never a 429."""

import asyncio
from datetime import UTC, datetime, timedelta

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field

from bot.triage.webhook import MAX_BODY_BYTES, BadWebhook, parse_webhook
from bot.web.state import APP, LOAD
from bot.web.wire import Refusal, read_body, read_json, reply
from engine.result import ToolError
from engine.text import one_line
from tools.change import Change
from tools.window import parse_time

CLOCK_SKEW = timedelta(hours=1)
NO_COMMIT = "0" * 40
TOO_LARGE = f"The body is larger than {MAX_BODY_BYTES // 10**6} MB. Set max_alerts on the receiver."


class _PostedChange(BaseModel):
    """What is optional may be blank, as an unset variable in a CI script leaves them."""

    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)

    service: str = Field(min_length=1, max_length=200)
    summary: str = Field(min_length=1, max_length=2000)
    at: str | None = Field(default=None, max_length=100)
    link: str | None = Field(default=None, max_length=2000)
    version: str | None = Field(default=None, max_length=300)
    previous_version: str | None = Field(default=None, max_length=300)

    def as_change(self) -> Change:
        now = datetime.now(UTC)
        try:
            at = parse_time(self.at or "now", now)
        except ToolError as error:
            raise Refusal(400, f"at: {error}") from None
        if at > now + CLOCK_SKEW:
            raise Refusal(400, "at: is in the future. A time with no zone is taken as UTC.")
        if self.link and not self.link.lower().startswith(("http://", "https://")):
            raise Refusal(400, "link: must start with http:// or https://")
        # On a branch's first push, GitHub and GitLab give forty zeros as the commit before.
        before, after = (one_line(each or "").replace(NO_COMMIT, "") for each in (self.previous_version, self.version))
        service, summary = one_line(self.service), one_line(self.summary)
        return Change(service, summary, at, link=self.link or None, before=before, after=after)


async def take_alerts(request: web.Request) -> web.Response:
    """Alertmanager's or Grafana's webhook. 200 once it is stored."""
    with request.app[LOAD].webhooks.take():
        body = await read_body(request, MAX_BODY_BYTES, TOO_LARGE)
        try:
            webhook = await asyncio.to_thread(parse_webhook, body)
        except BadWebhook as error:
            raise Refusal(400, str(error)) from None
        await request.app[APP].alerts.accept(webhook)
    return reply({"stored": True})


async def take_change(request: web.Request) -> web.Response:
    """A deploy or a flag flip, from CI: `{"service", "summary", "at"?, "link"?, "version"?, "previous_version"?}`."""
    with request.app[LOAD].webhooks.take():
        posted = await read_json(request, _PostedChange)
        await request.app[APP].store.changes.add(posted.as_change())
    return reply({"stored": True})
