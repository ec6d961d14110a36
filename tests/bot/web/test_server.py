import asyncio
import gzip
import json
import time
from urllib.parse import urlsplit

from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import select, text

from bot.store import tables
from bot.triage.webhook import MAX_BODY_BYTES
from bot.web import wire
from bot.web.routes import ROUTES
from tests.bot.harness import alert, iso, webhook
from tests.bot.web.harness import running_site
from tests.support import eventually


async def begin_a_body(site):
    """A webhook whose sender stalls."""
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(site.url).port)
    writer.write(b"POST /api/alerts HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n{")
    return reader, writer


def test_each_route_has_a_line_for_the_reference():
    assert all(handler.__doc__ and "\n" not in handler.__doc__ for _, _, handler in ROUTES)


async def test_a_webhook_becomes_an_incident_in_the_api():
    async with running_site(logs=True) as site:
        assert await site.post("/api/alerts", **webhook(alert(service="storefront"))) == (200, {"stored": True})
        await site.bot.idle()
        (listed,) = await site.get("/api/incidents")
        assert (listed["title"], listed["state"], listed["blames"]) == ("HighErrorRate", "firing", "payments")
        incident = await site.get(f"/api/incidents/{listed['id']}")
        assert incident["report"]["suspects"][0]["service"] == "payments"
        assert [each["kind"] for each in incident["timeline"]] == ["alert", "report"]
        assert incident["alerts"][0]["labels"]["service"] == "storefront"

        await site.post("/ui/commands", text="investigate cart")
        assert [each["title"] for each in await site.get("/api/incidents?limit=1")] == ["cart"]
        assert [each["title"] for each in await site.get("/api/incidents?before=2")] == ["HighErrorRate"]


async def test_bad_input_gets_json_that_names_the_cause():
    async def endless():
        for _ in range(MAX_BODY_BYTES // 10**6 + 1):
            yield b" " * 10**6

    zipped = {"Content-Encoding": "gzip"}
    change = {"service": "cart", "summary": "v2"}
    cases = [
        ("POST /api/alerts", {"data": "{"}, 400, "not JSON"),
        ("POST /api/alerts", {"json": {"alerts": []}}, 400, "alerts"),
        ("POST /api/alerts", {"data": endless()}, 413, "max_alerts"),
        ("POST /api/alerts", {"data": gzip.compress(b" " * 2 * MAX_BODY_BYTES), "headers": zipped}, 413, "5 MB"),
        ("POST /api/changes", {"json": {"service": "cart"}}, 400, "summary: is missing"),
        ("POST /api/changes", {"json": change | {"at": "teatime"}}, 400, "RFC 3339"),
        ("POST /api/changes", {"json": change | {"at": iso(time.time() + 8 * 3600)}}, 400, "future"),
        ("POST /api/changes", {"json": change | {"link": "javascript:alert(1)"}}, 400, "link"),
        ("POST /chat", {"json": []}, 400, "JSON object"),
        ("POST /chat", {"data": "[" * 100_000}, 400, "not JSON"),
        ("POST /chat", {"data": b"\xff\x00\xfe"}, 400, "not JSON"),
        ("POST /chat", {"json": {"message": "  "}}, 400, "empty"),
        ("POST /chat", {"json": {"message": "hi", "session_id": "../x"}}, 400, "session_id"),
        ("POST /api/chat", {"json": {"text": "hi"}}, 400, "message: is missing"),
        ("POST /api/chat", {"json": {"message": "x" * 40_001}}, 413, "as a file"),
        ("POST /api/chat", {"json": {"message": "x" * 600_000}}, 413, "500 kB"),
        ("GET /api/incidents?limit=0", {}, 400, "limit"),
        ("GET /api/incidents/7", {}, 404, "no such incident"),
        (f"GET /api/incidents/{'9' * 19}", {}, 404, "no such incident"),
        ("GET /api/alerts", {}, 405, "POST"),
        ("GET /ui/assets/..%2Fserver.py", {}, 404, "no such route"),
        ("GET /nowhere", {}, 404, "no such route"),
        ("POST /api/alerts", {"data": b"not zipped", "headers": zipped}, 400, "encoded"),
    ]
    async with running_site() as site:
        for route, options, status, cause in cases:
            got, body = await site.call(*route.split(), **options)
            assert got == status, (route, body)
            assert cause in body["error"]
        assert await site.get("/ui/sessions") == []


async def test_a_change_is_stored_however_a_script_wrote_it():
    async with running_site() as site:
        with_mark = json.dumps({"service": " cart ", "summary": "v2\nby CI", "at": "", "link": ""}).encode("utf-8-sig")
        assert (await site.call("POST", "/api/changes", data=with_mark))[0] == 200
        assert (await site.post("/api/changes", service="db", summary=7, at=1_700_000_000, link="https://ci.test"))[
            0
        ] == 200
        first, second = await site.bot.store.database.read(select(tables.changes).order_by(tables.changes.c.id))
        assert (first["service"], first["summary"], first["link"]) == ("cart", "v2 by CI", None)
        assert (second["summary"], second["at"], second["link"]) == ("7", 1_700_000_000, "https://ci.test")
        await site.post("/api/changes", service="db", summary="First push", version=8, previous_version="0" * 40)
        third = (await site.bot.store.database.read(select(tables.changes).order_by(tables.changes.c.id)))[-1]
        assert (third["previous_version"], third["version"]) == (None, "8")


async def test_a_store_that_fails_gives_503():
    async with running_site(work=False) as site:
        assert await site.get("/readyz") == {"status": "ok", "store": "ok"}
        for table in ("jobs", "switches"):
            await site.bot.store.database.write(text(f"ALTER TABLE {table} RENAME TO lost_{table}"))
        status, body = await site.post("/api/alerts", **webhook(alert()))
        assert status == 503
        assert "no such table" in body["error"]
        assert (await site.call("GET", "/readyz"))[0] == 503
        assert await site.get("/healthz")


async def test_it_is_not_ready_while_slack_is_away():
    async def is_connected():
        return connected

    async with running_site(slack_is_connected=is_connected) as site:
        connected = False
        status, body = await site.call("GET", "/readyz")
        assert (status, body["error"]) == (503, "slack: disconnected")
        connected = True
        assert (await site.get("/readyz"))["slack"] == "ok"


async def test_too_many_webhooks_at_once_get_503_until_there_is_room():
    async def answers(status):
        return (await site.post("/api/alerts", **webhook(alert())))[0] == status

    async with running_site(work=False) as site:
        stalled = [await begin_a_body(site) for _ in range(201)]
        await eventually(lambda: answers(503))
        for _, writer in stalled:
            writer.close()
        await eventually(lambda: answers(200))


async def test_a_body_that_never_arrives_is_given_up(monkeypatch):
    monkeypatch.setattr(wire, "BODY_SECONDS", 0.1)
    async with running_site() as site:
        reader, writer = await begin_a_body(site)
        assert b" 408 " in await reader.readline()
        writer.close()


async def test_metrics_are_labelled_by_pattern_and_tell_streams_apart():
    async def scrape():
        async with site.client.get("/metrics") as response:
            families = text_string_to_metric_families(await response.text())
        return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}

    async with running_site() as site:
        before = await scrape()
        for path in ("/api/incidents/41", "/api/incidents/42", "/made-up-path"):
            await site.call("GET", path)
        await site.events("/pulse help")
        after = await scrape()

    def grew(name, *labels):
        key = f"pulseagent_http_{name}", *labels
        return after[key] - before.get(key, 0)

    assert grew("requests_total", "GET", "/api/incidents/{id}", "404") == 2
    assert grew("requests_total", "GET", "unmatched", "404") == 1
    assert grew("request_duration_ms_count", "request", "GET", "/api/incidents/{id}") == 2
    assert grew("request_duration_ms_count", "stream", "POST", "/api/chat") == 1
    assert after["pulseagent_http_active_requests", "request", "/metrics"] == 1
    assert after["pulseagent_store_up",] == 1
    assert not any("made-up" in label for key in after for label in key)


async def test_a_rows_button_splits_off_that_row_alone():
    name = "High error rate on the checkout page"
    async with running_site() as site:
        await site.bot.post(*(alert(name, service=service, node="web-1") for service in ("cart", "search", "mail")))
        path = f"/ui/sessions/{(await site.bot.incident()).session_id}/split"
        assert (await site.post(path, name=name, service="search"))[0] == 200
        assert [each["service"] for each in (await site.get("/api/incidents/2"))["alerts"]] == ["search"]
        assert (await site.post(path, name=name, service="search"))[0] == 409
