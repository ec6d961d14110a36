from contextlib import asynccontextmanager
from datetime import datetime, timedelta

import aiohttp
import pytest
from aiohttp import web

from tests.servers.prometheus import alertmanager
from tests.support import free_port, serving
from tests.tools.actions.declaring import approve, declare, propose, refusal
from tools.prometheus.alertmanager import Alertmanager
from tools.prometheus.config import AlertmanagerConfig


def source(url="http://127.0.0.1:1", name="main"):
    return Alertmanager(name, AlertmanagerConfig(type="alertmanager", url=url))


@asynccontextmanager
async def silencer(url):
    main = source(url)
    try:
        yield declare(silence={"max_duration": "2h"}, alertmanagers=[main])
    finally:
        await main.close()


async def test_it_silences_exactly_what_was_shown(tmp_path):
    with alertmanager(tmp_path) as url:
        async with silencer(url) as tools, aiohttp.ClientSession(url, raise_for_status=True) as client:
            alerts = [{"labels": {"alertname": "DiskFull", "node": node}} for node in ("web.+", "web-1")]
            await client.post("/api/v2/alerts", json=alerts)
            evidence = await approve(tools, alertname="DiskFull", labels={"node": "web.+"}, duration="90m", reason="Ok")
            [silence] = await (await client.get("/api/v2/silences")).json()
            [still_heard] = await (await client.get("/api/v2/alerts?silenced=false")).json()
    assert evidence.query == 'Silence {alertname="DiskFull", node="web.+"} for 90m on main\nComment: Ok'
    assert evidence.link.endswith(silence["id"])
    assert still_heard["labels"]["node"] == "web-1"
    length = datetime.fromisoformat(silence["endsAt"]) - datetime.fromisoformat(silence["startsAt"])
    assert timedelta(minutes=89) < length <= timedelta(minutes=90)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({"labels": {"node": "web-1"}}, "alertname: Field required"),
        ({"alertname": ""}, "alertname: "),
        ({"alertname": "A", "duration": "3h"}, "from 1s to 2h"),
        ({"alertname": "A", "duration": "for ever"}, "not a duration"),
        ({"alertname": "A", "labels": {"alertname": "B"}}, "alertname differs"),
        ({"alertname": "A", "labels": {"node=~": "x"}}, "should match pattern"),
    ],
)
async def test_a_wider_or_longer_silence_is_refused(arguments, why):
    assert why in await refusal(declare(silence={"max_duration": "2h"}, alertmanagers=[source()]), **arguments)


async def test_the_usual_duration_keeps_within_the_maximum():
    tools = declare(silence={"max_duration": "20m"}, alertmanagers=[source()])
    assert "for 20m" in (await propose(tools, alertname="A")).plan.exactly


async def test_never_sent_is_told_from_never_answered():
    async def drop(request):
        request.transport.abort()
        return web.Response()

    async with silencer(f"http://127.0.0.1:{free_port()}") as tools:
        assert (await approve(tools, alertname="A")).code == "ERR_UNAVAILABLE"
    app = web.Application()
    app.router.add_post("/api/v2/silences", drop)
    async with serving(app) as url, silencer(url) as tools:
        assert (await approve(tools, alertname="A")).code == "ERR_OUTCOME_UNKNOWN"


async def test_it_needs_one_alertmanager():
    both = [source(name="eu"), source(name="us")]
    with pytest.raises(ValueError, match="a silence needs an Alertmanager"):
        declare(silence={})
    with pytest.raises(ValueError, match="to one of: eu, us"):
        declare(silence={}, alertmanagers=both)
    assert "on us" in (await propose(declare(silence={"source": "us"}, alertmanagers=both), alertname="A")).plan.exactly
