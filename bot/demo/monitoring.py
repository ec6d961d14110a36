"""Watches the shop: with real Prometheus and Alertmanager where they are installed, else with a small watcher."""

import asyncio
import shutil
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import aiohttp
import yaml

from bot.demo.children import START_SECONDS, DemoError, child, did_not_start, free_addresses
from bot.demo.rules import PENDING_SECONDS, RULES
from bot.demo.shop import REQUEST_SECONDS, Shop
from bot.demo.watcher import Watcher

POLL_SECONDS = 0.2


@dataclass(frozen=True)
class Monitoring:
    shop: Shop
    quiet: Callable[[float], Awaitable[bool]]  # has it watched for so many seconds, and is no alert on its way?
    prometheus_url: str | None = None
    alertmanager_url: str | None = None

    async def warm_up(self, seconds: float) -> None:
        """Wait until the sources hold this much healthy history, since the shop opened or was last mended."""
        deadline = time.monotonic() + seconds + START_SECONDS
        while time.monotonic() < deadline:
            since = self.shop.healthy_since
            if since is not None and time.monotonic() - since >= seconds and await self.quiet(seconds):
                return
            await asyncio.sleep(POLL_SECONDS)
        raise DemoError(f"The shop did not stay healthy for {seconds:g} s. Is this machine overloaded?")


@asynccontextmanager
async def monitor(shop: Shop, folder: Path, webhook_url: str) -> AsyncIterator[Monitoring]:
    """Post the shop's alerts to `webhook_url`, as they fire and as they resolve."""
    prometheus = shutil.which("prometheus")
    alertmanager = shutil.which("alertmanager") or shutil.which("prometheus-alertmanager")
    async with AsyncExitStack() as stack:
        timeout = aiohttp.ClientTimeout(total=REQUEST_SECONDS)
        client = await stack.enter_async_context(aiohttp.ClientSession(timeout=timeout))
        if prometheus and alertmanager:
            servers = _Servers(folder, client, stack)
            alertmanager_url = await servers.start_alertmanager(alertmanager, webhook_url)
            prometheus_url = await servers.start_prometheus(prometheus, shop.targets, alertmanager_url)
            quiet = partial(servers.quiet, prometheus_url, len(shop.targets))
            yield Monitoring(shop, quiet, prometheus_url, alertmanager_url)
        else:
            watcher = Watcher(shop.load, client, webhook_url)
            watching = asyncio.create_task(watcher.run())
            stack.push_async_callback(asyncio.wait, [watching])
            stack.callback(watching.cancel)
            yield Monitoring(shop, lambda seconds: watcher.quiet())


@dataclass(frozen=True)
class _Servers:
    folder: Path
    client: aiohttp.ClientSession
    stack: AsyncExitStack

    async def start_alertmanager(self, program: str, webhook_url: str) -> str:
        route = {"receiver": "pulseagent", "group_by": ["alertname"], "group_wait": "0s", "group_interval": "1s"}
        receiver = {"name": "pulseagent", "webhook_configs": [{"url": webhook_url}]}
        config = await self._write("alertmanager.yml", {"route": route, "receivers": [receiver]})
        flags = [f"--config.file={config}", f"--storage.path={self.folder / 'alerts'}", "--cluster.listen-address="]
        return await self._start("alertmanager", [program, *flags])

    async def start_prometheus(self, program: str, targets: dict[str, str], alertmanager_url: str) -> str:
        rules = [
            {
                "alert": rule.name,
                "expr": rule.expression,
                "for": f"{PENDING_SECONDS}s",
                "labels": rule.labels,
                "annotations": {"summary": rule.summary},
            }
            for rule in RULES
        ]
        rule_file = await self._write("rules.yml", {"groups": [{"name": "storefront", "rules": rules}]})
        settings = {
            "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
            "rule_files": [rule_file.name],
            "alerting": {"alertmanagers": [{"static_configs": [{"targets": [alertmanager_url.split("//")[1]]}]}]},
            "scrape_configs": [
                {"job_name": service, "static_configs": [{"targets": [address], "labels": {"service": service}}]}
                for service, address in targets.items()
            ],
        }
        config = await self._write("prometheus.yml", settings)
        flags = [f"--config.file={config}", f"--storage.tsdb.path={self.folder / 'tsdb'}"]
        return await self._start("prometheus", [program, *flags, "--rules.alert.resend-delay=5s"])

    async def quiet(self, prometheus_url: str, targets: int, seconds: float) -> bool:
        watched = f"count(up == 1 and up offset {max(1, round(seconds * 1000))}ms) == {targets}"
        query = {"query": f"{watched} unless on () ALERTS"}
        async with self.client.get(f"{prometheus_url}/api/v1/query", params=query, raise_for_status=True) as reply:
            return bool((await reply.json())["data"]["result"])

    async def _write(self, name: str, content: object) -> Path:
        await asyncio.to_thread(self.folder.mkdir, parents=True, exist_ok=True)
        await asyncio.to_thread((self.folder / name).write_text, yaml.safe_dump(content))
        return self.folder / name

    async def _start(self, name: str, command: list[str]) -> str:
        [address], errors = free_addresses(1), self.folder / f"{name}.stderr"
        url = f"http://{address}"
        flags = [f"--web.listen-address={address}", f"--web.external-url={url}"]
        process = await self.stack.enter_async_context(child([*command, *flags], errors))
        deadline = time.monotonic() + START_SECONDS
        while process.returncode is None and time.monotonic() < deadline:
            with suppress(aiohttp.ClientError, TimeoutError):
                async with self.client.get(f"{url}/-/ready", raise_for_status=True):
                    return url
            await asyncio.sleep(POLL_SECONDS)
        raise await did_not_start(name, errors)
