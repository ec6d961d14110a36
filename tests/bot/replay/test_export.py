"""From a webhook to the store's copy, the file, and the same report again."""

import asyncio
import json
import time
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import asyncpg
import pytest
from sqlalchemy import delete

from bot.store import tables
from bot.store.observations import Rounds
from bot.store.retention import prune
from bot.triage.replay import exporting, keeper
from bot.triage.replay.reading import Refused, parsed
from bot.triage.replay.replaying import replay
from engine.redact import hide
from tests.bot.harness import alert, iso, running_bot, write_outage
from tests.bot.replay.files import assert_replays, but_for_its_footnote, exported, stored
from tests.bot.web.harness import TOKENS, running_site
from tests.servers.postgres import postgres
from tests.support import eventually
from tests.tools.diagnosis.history import ALERTED
from tests.tools.diagnosis.scenes import FAULT, Scenes
from tests.tools.plugins.manual import write_examples
from tools.change import Change
from tools.database.activity import without_values

scenes = Scenes()


@scenes()
def leaky(site):
    """Every secret has `hush` in it."""
    site.app("tillpoint", 8001, failing=1, api_key="hush-in-a-series")
    labels = site.exporter("redis", 9121)
    site.gauge("redis_up", labels | {"password": "hush-in-a-reading"}, 1, 0)
    site.gauge("redis_instance_info", labels | {"tcp_port": "6379"}, 1, None)
    site.log("tillpoint", "ERROR Error 111 connecting to redis://app:hush-in-a-url@10.0.0.1:6379. Connection refused.")
    site.log("tillpoint", "WARN retry with password=hush-in-a-line as ana.maria@quillfeather.example.com")
    site.log("tillpoint", "ERROR sign-in failed for 7th.hush.known.to.settings at vault.quillfeather.internal")
    site.log("tillpoint", "INFO sent sk-hushInTheOpeningOfAStep upstream, request_id=abcdef123456")
    site.log("tillpoint", "ERROR key hush-in-a-reading was refused by 2001:470:1f::9 and ip-172-31-4-5")
    site.log("tillpoint", "ERROR crashed\nTraceback (most recent call last):\nValueError: token='hush-in-a-trace'")


@scenes()
def no_seats(site):
    site.app("shop", 8000, failing=0.4)
    labels = {"job": "shop", "instance": "10.0.0.1:8000"}
    site.gauge("licence_seats_free", labels, 12, 0)
    site.counter("licence_refusals_total", labels, 0, 8, noise=0)


@pytest.fixture(scope="module")
def prometheus(tmp_path_factory):
    with scenes.served(tmp_path_factory.mktemp("prometheus")) as url:
        yield url


def staged(name, **labels):
    """Writes its logs, and returns its alert."""
    site = scenes[name][0]
    Path("logs").mkdir()
    for file, lines in site.lines.items():
        stamped = (f"{iso(ALERTED.timestamp() + at)} {text}\n" for at, text in sorted(lines))
        Path(f"logs/{file}.log").write_text("".join(stamped))
    return alert(at=ALERTED.timestamp(), **site.symptom.labels | labels) | {"generatorURL": site.symptom.generator_url}


async def test_no_planted_secret_is_kept_and_names_can_be_replaced(prometheus):
    firing = staged("leaky", job="tillpoint", client_secret="hush-in-a-label", dsn="mysql://u:hush-in-a-dsn@db/x")
    firing["annotations"] = {"summary": "hush-in-a-label fails", "dashboard": "http://dash.test/?token=hush-annotated"}
    firing["generatorURL"] = firing["generatorURL"].replace("//", "//reader:hush-in-the-source@")
    hide("7th.hush.known.to.settings")
    async with running_bot(PROMETHEUS_URL=prometheus) as bot:
        at, link = ALERTED + timedelta(seconds=FAULT - 400), "https://ci.quillfeather.io/7?token=hush-in-a-link"
        await bot.store.changes.add(Change("tillpoint", "Set API_KEY=hush-in-a-deploy", at, link=link))
        await bot.post(firing)
        await bot.press("report:1", "Wrong", answer="tillpoint, process.down, as password=hush-in-a-correction")
        report = (await bot.incident()).report
        plain, renamed, copy = await exported(bot), await exported(bot, replace_names=True), await stored(bot)

    assert (report.service, report.kind) == ("redis", "process.down")
    for content in (copy, plain, renamed):
        assert b"hush" not in content.lower()
    for around in ("redis://app:", "retry with", "sign-in failed", "sent redacted", "ValueError", "Set API_KEY"):
        assert around.encode() in copy
    await assert_replays(plain, report)

    for name in ("tillpoint", "quillfeather", "maria", "10.0.0.1", "2001:470", "172-31", "leaky"):
        assert name.encode() in plain
        assert name.encode() not in renamed.lower()
    recording = parsed(renamed)
    stand_in, again = recording.observations.service, await replay(recording)
    assert again.summary == report.summary.replace("tillpoint", stand_in) == recording.report.summary
    assert recording.votes[0].correction.startswith(f"{stand_in}, process.down")
    assert "were replaced" in recording.holds


async def test_a_plugins_inspector_replays_and_is_missed_where_it_is_not_set_up(prometheus, tmp_path):
    write_examples(tmp_path)
    firing = staged("no_seats")
    async with running_bot({"plugins": ["seats.py"]}, PROMETHEUS_URL=prometheus) as bot:
        await bot.post(firing)
        report, recording = (await bot.incident()).report, parsed(await exported(bot))
        plugins = bot.app.toolbox.analyst.diagnoser.inspectors[:1]
    assert report.summary.startswith("shop has no licence seat left")
    assert but_for_its_footnote(await replay(recording, plugins)) == but_for_its_footnote(report)
    assert (await replay(recording)).not_checked == ["inspector seats: its plugin is not set up here"]


async def test_a_lock_replays_without_the_values_of_its_statements():
    with postgres() as url:
        holder, *waiters = [await asyncpg.connect(f"{url}/postgres") for _ in range(4)]
        await holder.execute("CREATE TABLE keys (a text, b text, c text)")
        await holder.execute(r"BEGIN; LOCK keys; INSERT INTO keys VALUES ('C:\', 'hush-quoted', $x$hush-dollars$x$)")
        blocked = asyncio.gather(*(each.execute(r"UPDATE keys SET a = E'\'hush-escaped'") for each in waiters))
        await asyncio.sleep(2.1)
        async with running_bot(POSTGRES_URL=f"{url}/postgres") as bot:
            await bot.post(alert("PostgresLocks", service="postgres"))
            report, content, copy = (await bot.incident()).report, await exported(bot), await stored(bot)
        await holder.close()
        await blocked
        await asyncio.gather(*(each.close() for each in waiters))
    assert report.kind == "database.lock"
    assert b"INSERT INTO keys VALUES (?, ?, ?)" in copy
    assert b"hush" not in content + copy
    await assert_replays(content, report)


@pytest.mark.parametrize(
    ("dialect", "statement", "kept"),
    [
        ("mysql", r"""INSERT INTO `t` VALUES ("a\"b", 'c''d', "cut sh""", "INSERT INTO `t` VALUES (?, ?, ?"),
        ("postgres", 'UPDATE "T" SET a = $1, b = $$cut sh', 'UPDATE "T" SET a = $1, b = ?'),
        (
            "postgres",
            "DO $$ BEGIN DELETE FROM t WHERE a = 'x'; END $$",
            "DO $$ BEGIN DELETE FROM t WHERE a = ?; END $$",
        ),
    ],
)
def test_each_server_quotes_values_in_its_own_way(dialect, statement, kept):
    assert without_values(statement, dialect) == kept


async def test_each_round_is_kept_with_its_own_report_and_no_runbook():
    write_outage()
    Path("notes").mkdir()
    Path("notes/errors.md").write_text("---\ntitle: Errors\naliases: [HighErrorRate]\n---\nRing the night porter.")
    async with running_bot() as bot:
        await bot.post(alert(service="storefront"))
        first = (await bot.incident()).report
        write_outage("payments", "No space left on device")
        await bot.press("head", "Look again")
        await bot.idle()
        second = (await bot.incident()).report
        assert first.runbook_notes
        assert first.kind != second.kind
        for turn, report in ((1, first), (2, second), (None, second)):
            recording = parsed(content := await exported(bot, turn))
            again = await replay(recording)
            assert (again.summary, again.suspects, again.claims) == (report.summary, report.suspects, report.claims)
            assert recording.report.summary == report.summary
            assert b"night porter" not in content + await stored(bot)
        with pytest.raises(Refused, match="no round 3: its last is 2"):
            await exported(bot, 3)


async def test_the_report_does_not_wait_for_the_copy_and_a_stop_does_not_lose_it(monkeypatch):
    monkeypatch.setattr(keeper, "REPORT_FIRST_SECONDS", 600)
    monkeypatch.setattr(exporting, "WAIT_SECONDS", 0)
    write_outage()
    async with running_bot() as bot:
        await bot.post(alert(service="storefront"))
        assert "payments" in await bot.said("report:1")
        with pytest.raises(Refused, match="have not been stored"):
            await exported(bot)
    async with running_bot() as bot:
        await assert_replays(await exported(bot), (await bot.incident()).report)


async def test_a_round_that_a_worker_packs_replays_and_keeps_no_secret_of_the_settings(monkeypatch):
    monkeypatch.setattr(keeper, "POINTS_WORTH_A_WORKER", 0)
    write_outage(error="connection pool exhausted near plumtreeorchardgate")
    async with running_bot(PULSE_API_TOKEN="plumtreeorchardgate") as bot:
        await bot.post(alert(service="storefront"))
        await assert_replays(await exported(bot), (await bot.incident()).report)
        assert b"plumtree" not in await stored(bot)


@pytest.mark.parametrize(
    ("limit", "why"), [("MAX_ROUND_BYTES", "too large to keep"), ("MAX_WAITING", "too many incidents came at once")]
)
async def test_past_a_limit_it_says_which_and_offers_no_file(monkeypatch, limit, why):
    monkeypatch.setattr(keeper, limit, 0)
    write_outage()
    async with running_bot() as bot:
        await bot.post(alert(service="storefront"))
        with pytest.raises(Refused, match=why):
            await exported(bot)
        await bot.press("report:1", "Wrong", answer="storefront")
        await bot.idle()
        assert "export:1" not in await bot.cards()


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
async def test_the_oldest_make_room_and_the_rest_expire(database, request):
    server = request.getfixturevalue("store_server") if database == "postgresql" else ""
    write_outage()
    async with running_bot(PULSE_STORE_URL=server) as bot:
        await bot.post(alert(service="storefront"))
        incident = await bot.incident()
        await assert_replays(await exported(bot), incident.report)
        rounds = Rounds(bot.store.database, most_bytes=250)
        overtaken, *places = [await rounds.reserve(incident.id, turn, "waiting") for turn in (2, 2, 3, 4)]
        for place in places:
            await rounds.fill(place, bytes(100))
        await rounds.fill(overtaken, b"stale")

        async def states():
            return [(await rounds.get(incident.id, turn)).state for turn in (1, 2, 3, 4)]

        assert await states() == ["crowded out", "crowded out", "kept", "kept"]
        with pytest.raises(Refused, match="within 500 MB"):
            await exported(bot)
        await prune(bot.store.database, days=1)
        assert (await states())[2:] == ["kept", "kept"]
        await prune(bot.store.database, days=(time.time() - places[-1].at) / 2 / 86_400)
        assert (await rounds.get(incident.id, 4)).content is None
        with pytest.raises(Refused, match="older than PULSE_RETENTION_DAYS"):
            await exporting.export(bot.store, replace(incident, round=3))
        await bot.store.database.write(delete(tables.observations))
        with pytest.raises(Refused, match="an earlier version"):
            await exported(bot)


@pytest.fixture
def store_server():
    with postgres() as url:
        yield f"{url}/postgres"


async def test_wrong_brings_the_offer_and_the_route_gives_the_file_with_the_correction():
    async with running_site(logs=True, **TOKENS) as site:
        bot, incident = site.bot, await site.outage()
        await bot.press("report:1", "Right")
        await bot.idle()
        assert "export:1" not in await bot.cards()
        await bot.press("report:1", "Wrong", answer="It was storefront")
        offer = await eventually(lambda: bot.said("export:1"))
        assert f"pulseagent export {incident.id} --round 1 -o" in offer
        assert f"/#incident/{incident.id}" in offer
        assert "/pulse" not in offer

        path = f"/api/incidents/{incident.id}/export"
        assert (await site.call("GET", path))[0] == 401
        site.client.headers["Authorization"] = f"Bearer {TOKENS['PULSE_API_TOKEN']}"
        async with site.client.get(path) as response:
            assert response.headers["Content-Disposition"] == f'attachment; filename="incident-{incident.id}.json"'
            document = json.loads(content := await response.read())
        assert list(document)[:3] == ["format", "version", "holds"]
        assert [(each["feedback"], each["correction"]) for each in document["votes"]] == [
            ("wrong", "It was storefront")
        ]
        await assert_replays(content, incident.report)
        assert "storefront" not in json.dumps(await site.get(f"{path}?names=replaced"))
        for wrong, status in ((f"{path}?names=yes", 400), (f"{path}?round=2", 409), ("/api/incidents/9/export", 404)):
            assert (await site.call("GET", wrong))[0] == status
