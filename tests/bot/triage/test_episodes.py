"""One episode is one thread, and its head always says how it stands."""

import json
import time

import aiohttp
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.triage.webhook import MAX_BODY_BYTES, BadWebhook, parse_webhook
from tests.bot.harness import alert, iso, resolved, running_bot, webhook
from tests.servers.prometheus import alertmanager
from tests.support import shared_data


def web(number, **options):
    return alert("DiskFull", job="node", instance=f"web-{number}:9100", **options)


async def test_repeats_add_nothing_and_the_end_is_said():
    firing = alert(service="cart", at=time.time() - 300)
    async with running_bot() as bot:
        await bot.post(firing)
        before = await bot.store.outbox.of_session((await bot.incident()).session_id)
        await bot.post(firing)
        assert await bot.store.outbox.of_session((await bot.incident()).session_id) == before

        await bot.post(resolved(firing))
        await bot.post(firing)  # a straggler from the other Alertmanager
        assert len(await bot.incidents()) == 1
        assert "resolved after 5 min" in await bot.said("head")


async def test_new_members_and_partial_ends_update_the_head():
    one, two, three = web(1), web(2), web(3)
    async with running_bot() as bot:
        await bot.post(one, two)
        await bot.post(one, resolved(two), three)
        head = await bot.said("head")
        assert "2 of 3 alerts firing" in head
        assert "🔥 web-3:9100" in head
        assert "✅ web-2:9100" in head
        await bot.post(*map(resolved, (one, two, three)))
        assert "resolved" in await bot.said("head")
        assert len(await bot.incidents()) == 1


async def test_a_truncated_webhook_that_says_resolved_is_not_believed():
    listed, unlisted = web(1), web(2)
    async with running_bot() as bot:
        await bot.post(listed, truncated=1)
        await bot.post(resolved(listed), truncated=1)
        assert "1 more that Alertmanager did not list" in await bot.said("head")
        await bot.post(resolved(unlisted))
        assert "resolved" in await bot.said("head")


async def test_an_end_that_was_cut_from_its_webhook_is_implied_by_the_groups():
    one, two = web(1, at=time.time() - 60), web(2, at=time.time() - 60)
    async with running_bot() as bot:
        await bot.post(one, two)
        await bot.post(one, truncated=1)
        await bot.post(resolved(one))
        assert "resolved" in await bot.said("head")


async def test_an_end_with_no_beginning_opens_nothing():
    firing = alert()
    async with running_bot() as bot:
        await bot.post(resolved(firing))
        await bot.post(firing)
        assert await bot.incidents() == []


async def test_a_flapping_alert_reuses_its_thread_and_a_later_episode_does_not():
    start = time.time() - 7200
    async with running_bot() as bot:
        for at in (start, start + 120, start + 240):
            await bot.post(firing := alert(service="cart", at=at))
            assert "Firing since" in await bot.said("head")
            await bot.post(resolved(firing, at + 60))
        assert list(await bot.cards()) == ["head", "report:1", "again:1"]
        await bot.post(alert(service="cart", at=start + 3600))
        assert len(await bot.incidents()) == 2


async def test_watchdog_and_configured_alerts_are_ignored():
    async with running_bot({"triage": {"ignore": ["Heartbeat", {"env": "dev"}]}}) as bot:
        await bot.post(alert("Watchdog"), alert("Heartbeat"), alert("Down", env="dev"), alert("Down", env="prod"))
        assert [each.labels["env"] for each in await bot.incidents()] == ["prod"]


async def test_an_alerts_text_stays_text_and_keeps_no_secret():
    hostile = alert("**Bold**") | {"annotations": {"summary": "<!channel> [x](http://evil.test) password=hunter2222"}}
    async with running_bot() as bot:
        await bot.post(hostile)
        head = await bot.said("head")
    assert r"\*\*Bold\*\*" in head
    assert r"\<!channel> \[x\](http://evil.test) password=\[redacted\]" in head


async def test_an_alert_that_resolves_in_silence_is_found_by_polling(tmp_path):
    labels = {"alertname": "Down", "service": "cart"}
    with alertmanager(tmp_path / "alertmanager") as url:
        async with running_bot(ALERTMANAGER_URL=url) as bot, aiohttp.ClientSession(url, raise_for_status=True) as http:
            await http.post("/api/v2/alerts", json=[{"labels": labels}])
            (listed,) = await (await http.get("/api/v2/alerts")).json()
            await bot.post(alert("Down", service="cart") | {"fingerprint": listed["fingerprint"]})
            await bot.post(alert("FromGrafana", service="search"))
            await bot.app.housekeeping.find_silent_ends()
            await http.post(
                "/api/v2/alerts", json=[{"labels": labels, "startsAt": listed["startsAt"], "endsAt": iso(time.time())}]
            )
            await bot.app.housekeeping.find_silent_ends()
            assert [bool(each.resolved_at) for each in await bot.incidents()] == [True, False]


@pytest.mark.parametrize(
    ("files", "head"),
    [
        (["one-firing", "one-repeat"], "Firing since"),
        (["one-firing", "one-repeat", "one-resolved"], "resolved"),
        (["one-firing", "one-resolved", "one-firing-again"], "Firing since"),
        (["group-many"], "25 of 25 alerts firing"),
        (["group-firing", "group-mixed"], "2 of 3 alerts firing"),
        (["group-firing", "group-mixed", "group-resolved"], "resolved"),
        (["truncated-firing", "truncated-says-resolved"], "3 more that Alertmanager did not list"),
        (["no-severity-no-annotations"], "Firing since"),
        (["chinese-markup"], r"\<!channel> 数据库"),
        (["grafana-written-from-docs"], "Firing since 2026-12-25 18:50:40 UTC"),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
async def test_recorded_webhooks(files, head):
    bodies = [shared_data("alertmanager", f"{name}.json").read_bytes() for name in files]
    async with running_bot() as bot:
        for body in bodies:
            await bot.post_body(body)
        assert len(await bot.incidents()) == 1
        assert head in await bot.said("head")
        assert (await bot.incident()).report


@pytest.mark.parametrize(
    ("body", "why"),
    [
        (b"", "not JSON"),
        (b"<html>", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b'{"text": "hello"}', "alerts: is missing"),
        (b'{"alerts": []}', "alerts: List should have at least 1"),
        (b'{"alerts": [{"labels": {"a": "b"}, "startsAt": "yesterday"}]}', "alerts.0.startsAt"),
        (b'{"alerts": [{"labels": {"a": "b"}, "startsAt": "0001-01-01T00:00:00Z"}]}', "startsAt must be"),
        (b" " * (MAX_BODY_BYTES + 1), "larger than 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_body_that_is_not_a_webhook_is_told_why(body, why):
    with pytest.raises(BadWebhook, match=why):
        parse_webhook(body)


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.datetimes().map(str),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


@given(st.sampled_from([*alert(), "fingerprint"]), st.sampled_from([*webhook(alert()), "new"]), ANY_JSON, st.booleans())
def test_any_value_anywhere_is_refused_or_survives_the_queue(in_alert, in_body, value, inside):
    body = webhook(alert()) | ({"alerts": [alert() | {in_alert: value}]} if inside else {in_body: value})
    try:
        parsed = parse_webhook(json.dumps(body).encode())
    except BadWebhook:
        return
    assert type(parsed).model_validate(parsed.model_dump(mode="json")) == parsed


async def test_webhooks_that_have_queued_up_are_applied_in_order():
    brief, lasting = alert("Brief", service="cart"), alert("Lasting", service="search")
    async with running_bot(work=False) as bot:
        for body in ([brief], [lasting], [resolved(brief)], [lasting], [alert("Too", service="search")]):
            await bot.post(*body, wait=False)
    async with running_bot() as bot:
        await bot.idle()
        assert [(each.title, bool(each.resolved_at)) for each in await bot.incidents()] == [
            ("Brief", True),
            ("Lasting", False),
        ]
        assert "2 of 2 alerts firing" in await bot.said("head")
