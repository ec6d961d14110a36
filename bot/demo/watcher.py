"""Raises the shop's alerts where Prometheus is not installed, from what its customers met."""

import asyncio
import hashlib
import time
from contextlib import suppress
from datetime import UTC, datetime

import aiohttp

from bot.demo.load import Load
from bot.demo.rules import PENDING_SECONDS, RULES, WINDOW_SECONDS, Rule

INTERVAL_SECONDS = 0.5
_NOT_ENDED = "0001-01-01T00:00:00Z"


class Watcher:
    def __init__(self, load: Load, client: aiohttp.ClientSession, webhook_url: str) -> None:
        self._load = load
        self._client = client
        self._webhook_url = webhook_url
        self._pending_since: dict[Rule, float] = {}
        self._firing_since: dict[Rule, str] = {}

    async def quiet(self) -> bool:
        return not self._pending_since and not self._firing_since

    async def run(self) -> None:
        while True:
            await asyncio.sleep(INTERVAL_SECONDS)
            for rule in RULES:
                # A webhook that failed changed nothing here, so the next round sends it again.
                with suppress(aiohttp.ClientError, TimeoutError):
                    await self._evaluate(rule)

    async def _evaluate(self, rule: Rule) -> None:
        now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        if rule.holds(self._load.recent(WINDOW_SECONDS)):
            since = self._pending_since.setdefault(rule, time.monotonic())
            if rule not in self._firing_since and time.monotonic() - since >= PENDING_SECONDS:
                await self._post(rule, "firing", now, _NOT_ENDED)
                self._firing_since[rule] = now
        else:
            self._pending_since.pop(rule, None)
            if rule in self._firing_since:
                await self._post(rule, "resolved", self._firing_since[rule], now)
                del self._firing_since[rule]

    async def _post(self, rule: Rule, status: str, starts_at: str, ends_at: str) -> None:
        labels, annotations = {"alertname": rule.name} | rule.labels, {"summary": rule.summary}
        alert = {
            "status": status,
            "labels": labels,
            "annotations": annotations,
            "startsAt": starts_at,
            "endsAt": ends_at,
            "generatorURL": "",
            "fingerprint": hashlib.sha256(rule.name.encode()).hexdigest()[:16],
        }
        body = {
            "version": "4",
            "receiver": "pulseagent",
            "status": status,
            "alerts": [alert],
            "groupKey": f'{{}}:{{alertname="{rule.name}"}}',
            "groupLabels": {"alertname": rule.name},
            "commonLabels": labels,
            "commonAnnotations": annotations,
            "externalURL": "",
            "truncatedAlerts": 0,
        }
        async with self._client.post(self._webhook_url, json=body, raise_for_status=True):
            pass
