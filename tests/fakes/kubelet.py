"""The part of a kubelet that serves container logs, to which the real API server forwards."""

import ssl
from contextlib import asynccontextmanager
from datetime import datetime

from aiohttp import web

OPTIONS = {"previous", "timestamps", "sinceTime", "limitBytes", "tailLines", "stream"}


@asynccontextmanager
async def kubelet(plane, port):
    """Yield a dict to fill: (pod, container, is it the previous one) → [(time, line)]."""
    logs = {}

    async def container_logs(request):
        query, where = request.query, request.match_info
        assert set(query) <= OPTIONS
        lines = logs.get((where["pod"], where["container"], query.get("previous") == "true"))
        if lines is None:
            raise web.HTTPBadRequest(text=f'container "{where["container"]}" in pod "{where["pod"]}" is not available')
        lines = lines[-int(query["tailLines"]) :] if "tailLines" in query else lines
        if "sinceTime" in query:
            lines = [(at, line) for at, line in lines if at >= datetime.fromisoformat(query["sinceTime"])]
        form = "{0:%Y-%m-%dT%H:%M:%S.%f}000Z {1}\n" if query.get("timestamps") == "true" else "{1}\n"
        body = "".join(form.format(at, line) for at, line in lines).encode()
        return web.Response(body=body[: int(query.get("limitBytes", len(body)))], content_type="text/plain")

    app = web.Application()
    app.router.add_get("/containerLogs/{namespace}/{pod}/{container}", container_logs)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(plane.certificate, plane.certificate.with_suffix(".key"))
    runner = web.AppRunner(app, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", port, ssl_context=tls).start()
    try:
        yield logs
    finally:
        await runner.cleanup()
