import base64
import hmac
import re
import time

import pytest

from bot.text.errors import SettingsError
from bot.web import access, cookies
from bot.web.routes import ROUTES
from tests.bot.harness import alert, webhook
from tests.bot.web.harness import TOKENS, running_site

API, HOOK = ({"Authorization": f"Bearer {token}"} for token in TOKENS.values())
OPEN = {"/", "/metrics", "/healthz", "/readyz", "/ui/assets/{name}"}
WEBHOOKS = {"/api/alerts", "/api/changes"}


async def status_of(site, method, path, **options):
    async with site.client.request(method, re.sub(r"{\w+}", "main.js", path), **options) as response:
        return response.status


async def test_each_route_wants_its_own_token():
    async with running_site(**TOKENS) as site:
        for method, path, _ in ROUTES:
            if path in OPEN:
                assert await status_of(site, method, path) == 200
            elif path != "/ui/sign-in":
                right, wrong = (HOOK, API) if path in WEBHOOKS else (API, HOOK)
                for headers in ({}, wrong, {"Authorization": "Bearer 密码"}, {"Authorization": "Basic ?é"}):
                    assert await status_of(site, method, path, headers=headers) == 401, path
                assert await status_of(site, method, path, headers=right) in (200, 400, 404), path


async def test_alertmanager_may_use_a_basic_password_and_any_host():
    basic = base64.b64encode(f"anyone:{TOKENS['PULSE_WEBHOOK_TOKEN']}".encode()).decode()
    async with running_site(**TOKENS) as site:
        headers = {"Authorization": f"Basic {basic}", "Host": "pulseagent.monitoring.svc:8080"}
        assert await status_of(site, "POST", "/api/alerts", json=webhook(alert()), headers=headers) == 200


@pytest.mark.parametrize("missing", TOKENS)
async def test_it_will_not_listen_beyond_loopback_without_both_tokens(missing):
    with pytest.raises(SettingsError, match=f"^{missing}: must be set"):
        async with running_site(PULSE_HOST="0.0.0.0", **TOKENS | {missing: ""}):
            pass


async def test_only_our_own_page_can_drive_it():
    async with running_site(PULSE_PUBLIC_URL="https://pulse.example.com/bot") as site:
        cases = [
            ({}, 200),
            ({"Origin": site.url}, 200),
            ({"Host": "localhost:1234", "Origin": "http://localhost:1234"}, 200),
            ({"Host": "[::1]:1234"}, 200),
            ({"Host": "pulse.example.com", "Origin": "https://pulse.example.com"}, 200),
            ({"Origin": "https://pulse.example.com"}, 200),  # through a proxy that rewrites the Host
            ({"Origin": "http://proxy.test", "X-Forwarded-Host": "proxy.test"}, 200),
            ({"Origin": "https://other.test"}, 403),
            ({"Origin": "http://127.0.0.1:1"}, 403),
            ({"Origin": "null"}, 403),
            ({"Sec-Fetch-Site": "cross-site"}, 403),
            ({"Host": "other.test", "Origin": "http://other.test", "Sec-Fetch-Site": "same-origin"}, 403),
            ({"Host": "127.0.0.1.other.test"}, 403),
            ({"Host": "[::1"}, 403),
        ]
        body = {"text": "help", "service": "cart", "summary": "v2"}
        for headers, status in cases:
            for path in ("/ui/commands", "/api/changes"):
                assert await status_of(site, "POST", path, json=body, headers=headers) == status, (path, headers)
        assert await status_of(site, "GET", "/api/incidents", headers={"Host": "other.test"}) == 403
        assert await status_of(site, "GET", "/", headers={"Sec-Fetch-Site": "cross-site"}) == 200  # a link in Slack
        assert await status_of(site, "GET", "/healthz", headers={"Host": "10.1.2.3"}) == 200


async def test_the_cookie_signs_in_until_it_expires(monkeypatch):
    async def cookie():
        body, headers = {"token": f" {TOKENS['PULSE_API_TOKEN']}\n"}, {"Origin": "https://p.test", "Host": "p.test"}
        async with site.client.post("/ui/sign-in", json=body, headers=headers) as response:
            return response.cookies[access.COOKIE]

    async def status_with(value):
        return await status_of(site, "GET", "/api/incidents", headers={"Cookie": f"{access.COOKIE}={value}"})

    async with running_site(**TOKENS) as site:
        assert (await site.post("/ui/sign-in", token="a guess"))[0] == 401
        fresh = await cookie()
        assert (fresh["httponly"], fresh["secure"], fresh["samesite"]) == (True, True, "Strict")
        assert TOKENS["PULSE_API_TOKEN"] not in fresh.value
        assert [await status_with(value) for value in (fresh.value, f"9{fresh.value}", "x")] == [200, 401, 401]
        monkeypatch.setattr(access, "SIGNED_IN_SECONDS", -1)
        assert await status_with((await cookie()).value) == 401


async def signed_in(site):
    async with site.client.post("/ui/sign-in", json={"token": TOKENS["PULSE_API_TOKEN"]}) as response:
        return {"Cookie": f"{access.COOKIE}={response.cookies[access.COOKIE].value}"}


async def test_signing_out_ends_that_cookie_on_every_replica_and_no_other():
    until = int(time.time()) + 60
    signature = hmac.new(TOKENS["PULSE_API_TOKEN"].encode(), b"signed in until %d" % until, "sha256").hexdigest()
    from_the_first_release = {"Cookie": f"{access.COOKIE}={until}.{signature}"}
    async with running_site(**TOKENS) as site, running_site(work=False, **TOKENS) as other:
        phone = await signed_in(site)
        for leaving in (await signed_in(site), from_the_first_release):
            assert await status_of(other, "GET", "/ui/state", headers=leaving) == 200
            assert await status_of(site, "POST", "/ui/sign-out", headers=leaving) == 200
            assert [await status_of(each, "GET", "/ui/state", headers=leaving) for each in (site, other)] == [401, 401]
        for staying in (phone, await signed_in(site)):
            assert await status_of(other, "GET", "/ui/state", headers=staying) == 200


async def test_no_cookie_comes_back_when_the_list_of_ended_ones_is_full(monkeypatch):
    monkeypatch.setattr(cookies, "MAX_ENDED", 2)
    async with running_site(**TOKENS) as site:
        ended = []
        for seconds in (100, 200, 300, 400):
            monkeypatch.setattr(access, "SIGNED_IN_SECONDS", seconds)
            ended.append(await signed_in(site))
            assert await status_of(site, "POST", "/ui/sign-out", headers=ended[-1]) == 200
        assert [await status_of(site, "GET", "/ui/state", headers=each) for each in ended] == [401] * 4
