"""One service's process. Its one argument is the keywords of `serve`, as JSON."""

import asyncio
import json
import random
import signal
import sys
from pathlib import Path

import aiohttp
from aiohttp import web
from prometheus_client import disable_created_metrics
from prometheus_client.aiohttp import make_aiohttp_handler

from bot.demo.services import faults, metrics
from bot.demo.services.logs import Log
from bot.demo.services.routes import GRUMBLES, ROUTES
from bot.demo.services.service import POOL_SIZE, Service

DRAIN_SECONDS = 2


async def serve(name: str, version: str, addresses: dict[str, str], logs: str, code: str) -> None:
    sys.path.insert(0, code)
    disable_created_metrics()  # type: ignore[no-untyped-call]
    metrics.BUILD.labels(version).set(1)
    metrics.POOL_SIZE.set(POOL_SIZE)
    stopping = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)

    async with aiohttp.ClientSession() as client:
        service = Service(name, addresses, Log(name, Path(logs)), client)
        background = [asyncio.create_task(_grumble(service))]
        runner = web.AppRunner(_application(service, background), access_log=None, shutdown_timeout=DRAIN_SECONDS)
        await runner.setup()
        host, port = addresses[name].split(":")
        # Sharing the port lets a new process listen before the old one stops, as in a rolling restart.
        await web.TCPSite(runner, host, int(port), reuse_port=True).start()
        service.log("info", f"starting {name}", version=version, listen=addresses[name])
        print("ready", flush=True)
        await stopping.wait()
        service.log("info", "received SIGTERM, shutting down", version=version)
        await runner.cleanup()


def _application(service: Service, background: list[asyncio.Task[None]]) -> web.Application:
    # The two routes under /-/ leave no trace in the logs or the metrics.
    async def begin_fault(request: web.Request) -> web.Response:
        service.fault = faults.BY_SCENARIO[request.match_info["scenario"]]
        return web.Response()

    async def begin_noise(request: web.Request) -> web.Response:
        background.append(asyncio.create_task(faults.batch_job(service)))
        return web.Response()

    app = web.Application()
    app.router.add_get("/metrics", make_aiohttp_handler(metrics.REGISTRY))
    app.router.add_post("/-/fault/{scenario}", begin_fault)
    app.router.add_post("/-/noise", begin_noise)
    for method, route, work in ROUTES[service.name]:
        app.router.add_route(method, route, service.endpoint(route, work))
    return app


async def _grumble(service: Service) -> None:
    while True:
        service.log(*GRUMBLES[service.name])
        await asyncio.sleep(random.uniform(1, 2.5))


if __name__ == "__main__":
    asyncio.run(serve(**json.loads(sys.argv[1])))
