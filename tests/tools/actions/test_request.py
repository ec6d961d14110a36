import asyncio
import json
from types import SimpleNamespace

import pytest
from aiohttp import web

from tests.support import free_port, serving
from tests.tools.actions.declaring import FREE_TEXT, approve, declare, propose, refusal


@pytest.fixture
async def server():
    seen = []

    async def answer(request):
        seen.append(SimpleNamespace(request=request, body=await request.text()))
        match request.match_info["how"]:
            case "hang":
                await asyncio.sleep(100)
            case "drop":
                request.transport.abort()
            case "long":
                return web.Response(text="word " * 10**6)
            case "307":
                raise web.HTTPTemporaryRedirect("/elsewhere")
            case status if status.isdigit():
                return web.Response(status=int(status), text="not now")
        return web.Response(text=f"done with {request.headers.get('X-Api-Key')}")

    app = web.Application()
    app.router.add_route("*", "/{how}", answer)
    async with serving(app) as url:
        yield SimpleNamespace(url=url, seen=seen)


async def test_a_value_stays_a_value_in_the_path_query_header_and_body(server):
    value = 'a/b?c=1&d=%2e+#", "admin": true, "é'
    http = {
        "method": "put",
        "url": server.url + "/{value}?q={value}",
        "headers": {"X-Note": "{value}"},
        "body": {"note": "is {value}", "counts": ["{count}", 2]},
    }
    tools = declare(http=http, parameters=FREE_TEXT | {"count": {"minimum": 1, "maximum": 5}})
    evidence = await approve(tools, value=value, count=3)
    [seen] = server.seen
    assert (seen.request.match_info["how"], dict(seen.request.query)) == (value, {"q": value})
    assert (seen.request.headers["X-Note"], seen.request.content_type) == (value, "application/json")
    assert json.loads(seen.body) == {"note": f"is {value}", "counts": [3, 2]}
    assert evidence.status == "ok"
    assert evidence.query.startswith(f"PUT {server.url}{seen.request.raw_path}\n")
    assert evidence.query.endswith(f"\n\n{seen.body}")


@pytest.mark.parametrize("value", ["..", ".", "a/../b", "a\r\nX-Admin: 1"])
async def test_a_value_that_could_leave_its_place_is_refused(value):
    tools = declare(http={"url": "http://127.0.0.1/a/{value}/b"}, parameters=FREE_TEXT)
    assert "value: " in await refusal(tools, value=value)


async def test_secrets_are_sent_but_never_shown(server):
    url = server.url.replace("//", "//ops:hunter2@") + "/go"
    tools = declare(http={"url": url, "headers": {"X-Api-Key": "purple-monkey-dishwasher", "X-Tenant": "eu"}})
    shown = (await propose(tools)).plan.exactly
    assert shown == f"POST {url.replace('hunter2', '[redacted]')}\nX-Api-Key: [redacted]\nX-Tenant: eu"
    assert (await approve(tools)).text == "HTTP 200 OK\ndone with [redacted]"
    assert server.seen[0].request.headers["X-Api-Key"] == "purple-monkey-dishwasher"
    assert server.seen[0].request.headers["Authorization"] == "Basic b3BzOmh1bnRlcjI="


@pytest.mark.parametrize(
    ("how", "code", "says"),
    [
        ("409", "ERR_FAILED", "HTTP 409 Conflict\nnot now"),
        ("307", "ERR_FAILED", "to /elsewhere, which was not followed"),
        ("504", "ERR_OUTCOME_UNKNOWN", "a gateway answered HTTP 504"),
        ("drop", "ERR_OUTCOME_UNKNOWN", "the connection was lost"),
        ("hang", "ERR_OUTCOME_UNKNOWN", "no answer within 2 s"),
    ],
)
async def test_it_is_sent_once_however_it_ends(server, how, code, says):
    evidence = await approve(declare(http={"method": "PUT", "url": f"{server.url}/{how}"}, timeout=2))
    assert (evidence.code, len(server.seen)) == (code, 1)
    assert says in evidence.text


async def test_a_refused_connection_is_known_to_have_changed_nothing():
    evidence = await approve(declare(http={"url": f"http://127.0.0.1:{free_port()}/"}))
    assert evidence.code == "ERR_UNAVAILABLE"
    assert evidence.text.startswith("Nothing was sent: connection refused")


async def test_a_long_answer_is_cut(server):
    evidence = await approve(declare(http={"url": f"{server.url}/long"}))
    assert evidence.status == "ok"
    assert evidence.text.endswith("…")
    assert len(evidence.text) < 17_000
