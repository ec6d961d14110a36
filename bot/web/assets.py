"""The page's own files, and the headers that confine it."""

import asyncio
from pathlib import Path

from aiohttp import web

from bot.web.state import APP

FOLDER = Path(__file__).parent / "page"

_ONLY_OURS = ("script-src", "style-src", "img-src", "connect-src")
_NOTHING = ("default-src", "base-uri", "form-action", "frame-ancestors")
HEADERS = {
    "Content-Security-Policy": "; ".join(
        [*(f"{name} 'none'" for name in _NOTHING), *(f"{name} 'self'" for name in _ONLY_OURS)]
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Server": "PulseAgent",
}


async def confine(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


async def show_page(request: web.Request) -> web.Response:
    """The web page."""
    page = await asyncio.to_thread((FOLDER / "index.html").read_text, encoding="utf-8")
    language = request.app[APP].settings.pulse_language
    return web.Response(text=page.replace('<html lang="en">', f'<html lang="{language}">'), content_type="text/html")


async def show_asset(request: web.Request) -> web.FileResponse:
    """One of the page's scripts, styles and icons."""
    files = await asyncio.to_thread(lambda: {file.name: file for file in FOLDER.iterdir()})
    if file := files.get(request.match_info["name"]):
        return web.FileResponse(file, headers={"Cache-Control": "no-cache"})
    raise web.HTTPNotFound
