import pytest
from aiohttp import web

from bot.demo.monitoring import monitor
from bot.demo.scenarios import SCENARIOS
from bot.demo.shop import Shop
from tests.support import eventually, need, serving


@pytest.mark.parametrize("installed", [True, False], ids=["prometheus", "watcher"])
async def test_a_fault_fires_an_alert_and_its_cure_resolves_it(tmp_path, monkeypatch, installed):
    if installed:
        need("prometheus", install="apt-get install prometheus")
        need("alertmanager", "prometheus-alertmanager", install="apt-get install prometheus-alertmanager")
    else:
        monkeypatch.setenv("PATH", str(tmp_path))
    attempts = []

    async def receive(request):
        body = await request.json()
        if body["groupLabels"] != {"alertname": "HighErrorRate"}:  # a busy machine can make the shop slow
            return web.Response()
        attempts.append(body)
        return web.Response(status=503 if len(attempts) == 1 else 200)

    app = web.Application()
    app.router.add_post("/alerts", receive)
    async with serving(app) as url, Shop(tmp_path) as shop, monitor(shop, tmp_path, f"{url}/alerts") as monitoring:
        assert bool(monitoring.prometheus_url) == bool(monitoring.alertmanager_url) == installed
        await monitoring.warm_up(1)
        assert not attempts
        await shop.inject(SCENARIOS["errors"])
        await eventually(lambda: len(attempts) == 2)
        await shop.restart("payments")
        await eventually(lambda: attempts[-1]["status"] == "resolved")

    [firing], [resolved] = attempts[1]["alerts"], attempts[-1]["alerts"]
    assert firing["labels"] == {"alertname": "HighErrorRate", "service": "storefront", "severity": "critical"}
    assert (firing["status"], resolved["status"]) == ("firing", "resolved")
    assert (firing["fingerprint"], firing["startsAt"]) == (resolved["fingerprint"], resolved["startsAt"])
    assert resolved["endsAt"] > resolved["startsAt"]
