"""Starts the shop's services, keeps customers coming, and breaks and mends it on request."""

import asyncio
import glob
import json
import sys
import time
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Self

import aiohttp
from aiohttp import web

from bot.demo.children import HOST, START_SECONDS, child, did_not_start, free_addresses
from bot.demo.history import BAD_RELEASE, RELEASE, write_history
from bot.demo.load import USUAL_RATE, Load
from bot.demo.scenarios import SERVICES, Scenario

SALE_RATE = USUAL_RATE * 3
REQUEST_SECONDS = 15

_PACKAGES = Path(__file__).parents[2]


class Shop:
    """`async with Shop(folder) as shop:` opens it. Everything that it writes goes under `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()
        self._addresses = dict(zip((*SERVICES, "cache"), free_addresses(len(SERVICES) + 1), strict=True))
        self._processes = {service: AsyncExitStack() for service in SERVICES}
        self._restarting = {service: asyncio.Lock() for service in SERVICES}
        self._scenario: Scenario | None = None
        self._disturbed: set[str] = set()  # services whose process holds a fault or noise
        self.targets = {service: self._addresses[service] for service in SERVICES}
        self.log_glob = f"{glob.escape(str(self._folder))}/logs/*.log"
        self.repository: Path | None = None  # of payments, where git is installed
        self.load = Load(self.targets["storefront"])
        self.healthy_since: float | None = None  # on the monotonic clock; None while a scenario lasts

    async def __aenter__(self) -> Self:
        await asyncio.to_thread((self._folder / "logs").mkdir, parents=True, exist_ok=True)
        self.repository = await asyncio.to_thread(write_history, self._folder / "releases")
        async with AsyncExitStack() as stack:
            timeout = aiohttp.ClientTimeout(total=REQUEST_SECONDS)
            self._client = await stack.enter_async_context(aiohttp.ClientSession(timeout=timeout))
            await self._open_cache()
            stack.callback(lambda: self._cache.close())
            for process in reversed(self._processes.values()):  # so that callers stop before those they call
                stack.push_async_callback(process.aclose)
            for outcome in await asyncio.gather(*map(self.restart, SERVICES), return_exceptions=True):
                if outcome:
                    raise outcome
            self.control_url = await self._serve_control(stack)
            customers = asyncio.create_task(self.load.run(self._client))
            stack.push_async_callback(asyncio.wait, [customers])
            stack.callback(customers.cancel)
            self._stack = stack.pop_all()
        self.healthy_since = time.monotonic()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._stack.aclose()

    async def inject(self, scenario: Scenario, bystander: bool = False) -> None:
        """Begin a scenario, in place of any earlier one."""
        await self.heal()
        self._scenario, self.healthy_since = scenario, None
        if bystander:
            await self._disturb(scenario.bystander, "noise")
        if scenario.broken is None:
            self.load.rate = SALE_RATE
        elif scenario.name == "lost-dependency":
            self._cache.close()
        elif scenario.name == "bad-deploy":
            await self.restart(scenario.broken)
        else:
            await self._disturb(scenario.broken, f"fault/{scenario.name}")

    def culprit(self, scenario: Scenario) -> str | None:
        """What a right report blames. Nobody monitors the cache, so it is known only by its address."""
        return self._addresses["cache"] if scenario.name == "lost-dependency" else scenario.broken

    async def heal(self) -> None:
        """Undo the scenario, whatever that takes: a restart, a rollback, or the cache's return."""
        self._scenario = None
        self.load.rate = USUAL_RATE
        if not self._cache.is_serving():
            await self._open_cache()
        for service in sorted(self._disturbed):
            await self.restart(service)
        self.healthy_since = self.healthy_since or time.monotonic()

    async def restart(self, service: str) -> None:
        """Replace the process with a new one on the same port. A bad release stays deployed."""
        async with self._restarting[service]:
            scenario = self._scenario if self._scenario and self._scenario.broken == service else None
            bad_release = scenario is not None and scenario.name == "bad-deploy"
            async with AsyncExitStack() as new:
                await self._start(service, bad_release, new)
                await self._processes[service].aclose()
                self._processes[service].push_async_exit(new.pop_all())
            if bad_release:
                self._disturbed.add(service)
            else:
                self._disturbed.discard(service)
            if scenario and scenario.restart_cures:
                self._scenario, self.healthy_since = None, time.monotonic()

    async def _start(self, service: str, bad_release: bool, stack: AsyncExitStack) -> None:
        version = BAD_RELEASE if bad_release else RELEASE
        settings = {
            "name": service,
            "version": version,
            "code": str(self._folder / "releases" / version),
            "addresses": self._addresses,
            "logs": str(self._folder / "logs"),
        }
        command = [sys.executable, "-m", "bot.demo.services", json.dumps(settings)]
        errors = self._folder / f"{service}.stderr"
        process = await stack.enter_async_context(child(command, errors, cwd=_PACKAGES))
        assert process.stdout is not None
        with suppress(TimeoutError):
            if await asyncio.wait_for(process.stdout.readline(), START_SECONDS):
                return
        raise await did_not_start(service, errors)

    async def _disturb(self, service: str, how: str) -> None:
        self._disturbed.add(service)
        async with self._client.post(f"http://{self.targets[service]}/-/{how}", raise_for_status=True):
            pass

    async def _open_cache(self) -> None:
        """Inventory's cache: a dependency that nobody monitors."""
        host, port = self._addresses["cache"].split(":")
        self._cache = await asyncio.start_server(lambda reader, writer: writer.close(), host, port)

    async def _serve_control(self, stack: AsyncExitStack) -> str:
        async def restart(request: web.Request) -> web.Response:
            service = request.match_info["service"]
            if service not in SERVICES:
                raise web.HTTPNotFound(text=f"The shop's services are {', '.join(SERVICES)}.")
            await self.restart(service)
            return web.Response(text=f"Restarted {service}.")

        app = web.Application()
        app.router.add_post("/services/{service}/restart", restart)
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, HOST, 0).start()
        return f"http://{HOST}:{runner.addresses[0][1]}"
