import asyncio
from contextlib import AsyncExitStack

from aiohttp import web

from bot.web import status
from tests.bot.web.harness import running_site
from tests.fakes.model import NAME, fails, fake_model, says
from tests.support import eventually, serving


def alertmanager(asked, gate=None):
    async def list_alerts(request):
        asked.append(request.path)
        if gate:
            await gate.wait()
        return web.json_response([])

    server = web.Application()
    server.router.add_get("/api/v2/alerts", list_alerts)
    return serving(server)


async def becomes(site, read, state):
    async def has_become():
        shown = await site.get("/ui/status")
        return shown["checked_at"] and read(shown)["state"] == state and read(shown)

    return await eventually(has_become)


async def test_pages_share_one_check_and_see_a_source_die(monkeypatch):
    monkeypatch.setattr(status, "CHECK_EVERY", 3600)
    asked = []
    async with AsyncExitStack() as source:
        url = await source.enter_async_context(alertmanager(asked))
        async with running_site(work=False, ALERTMANAGER_URL=url) as site:
            await asyncio.gather(*(becomes(site, lambda shown: shown["sources"][0], "ok") for _ in range(10)))
            await site.seed(over=False)
            assert (await site.get("/ui/status"))["counts"]["incidents"] == 1
            assert len(asked) == 1

            await source.aclose()
            monkeypatch.setattr(status, "CHECK_EVERY", 0)
            await becomes(site, lambda shown: shown["sources"][0], "failed")


async def test_a_source_that_hangs_does_not_freeze_the_counts():
    gate = asyncio.Event()
    async with alertmanager([], gate) as url, running_site(work=False, ALERTMANAGER_URL=url) as site:
        await site.seed(over=False)
        shown = await site.get("/ui/status")
        gate.set()
        assert (shown["checked_at"], shown["counts"]["incidents"]) == (None, 1)


async def test_the_model_is_marked_by_its_provider_and_by_its_last_call(monkeypatch):
    monkeypatch.setattr(status, "CHECK_EVERY", 0)
    async with AsyncExitStack() as provider:
        model = await provider.enter_async_context(fake_model([fails(402, "No credit."), says("Hello.")]))
        async with running_site(OPENAI_BASE_URL=model.url, OPENAI_MODEL=NAME) as site:
            await becomes(site, lambda shown: shown["model"], "ok")
            assert model.requests == []
            await site.post("/chat", message="hello")
            assert "out of credit" in (await becomes(site, lambda shown: shown["model"], "failed"))["detail"]
            assert f"❌ Model: {NAME}" in await site.bot.command("status")
            await site.post("/chat", message="hello")
            await becomes(site, lambda shown: shown["model"], "ok")
            await provider.aclose()
            assert "cannot be reached" in (await becomes(site, lambda shown: shown["model"], "failed"))["detail"]
