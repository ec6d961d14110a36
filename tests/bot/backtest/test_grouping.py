from dataclasses import replace

from bot.backtest.grouping import Grouping
from bot.backtest.looks import Arrival, Look
from bot.incidents.alert import Episode
from bot.incidents.report import Report
from bot.settings.triage import TriageConfig
from bot.text.times import moment
from bot.triage.analysis.case import Case
from tools.diagnosis.types import Diagnosis, NamedFault, Suspect, Symptom

T = 1_772_409_600


def blames(service, kind="process.down", affected=()):
    return Diagnosis((Suspect(service, 0.9, (), moment(T), NamedFault(kind, "")),), "high", affected=affected)


def alert(name, service, start, end, diagnosis=None, route=""):
    diagnosis, labels = diagnosis or Diagnosis(), {"alertname": name, "service": service}
    episode = Episode(
        f"{name} {service}", T + start, None, name, name, labels, {}, "", service, None, T + end, T + start
    )
    report = Report(
        summary="",
        cause="",
        confidence=diagnosis.confidence,
        written_by="evidence",
        suspects=[],
        claims=[],
        next_steps=[],
    )
    look = Look(T + start + 15, Case(name, Symptom(moment(T + start), labels)), diagnosis, report)
    return Arrival([episode], route, {service}, look)


async def grouped(*arrivals, then=None, **config):
    """`then` is what a second look finds."""

    async def look_again(look, as_of):
        return replace(look, as_of=as_of, diagnosis=then or look.diagnosis)

    grouping = Grouping(TriageConfig(**config), look_again)
    for arrival in arrivals:
        await grouping.take(arrival)
    return grouping.threads


async def starts(*arrivals, **options):
    return [[each.began - T for each in thread.episodes] for thread in await grouped(*arrivals, **options)]


async def test_one_fault_is_one_thread_while_it_is_open_and_in_its_channel():
    redis = blames("redis", affected=("shop",))
    assert await starts(
        alert("RedisDown", "redis", 0, 300, redis),
        alert("Errors", "shop", 30, 300, redis),
        alert("Slow", "shop", 45, 300),
        alert("Errors", "cart", 50, 300, redis, route="#cart"),
        alert("Errors", "search", 400, 500, redis),
    ) == [[0, 30, 45], [50], [400]]


async def test_an_alert_that_flaps_returns_unless_it_is_late_or_has_another_fault():
    db, cache = blames("db"), blames("cache")
    times = [(0, db), (300, db), (600, cache), (900, cache), (2000, cache)]
    alerts = [alert("Errors", "shop", at, at + 60, fault) for at, fault in times]
    assert await starts(*alerts) == [[0, 300], [600, 900], [2000]]


async def test_an_alert_that_merged_flaps_into_the_thread_that_took_it():
    redis = blames("redis")
    alerts = [alert("Errors", name, at, at + 100, redis) for name, at in (("shop", 0), ("cart", 30), ("cart", 400))]
    assert await starts(*alerts) == [[0, 30, 400]]


async def test_an_alert_with_a_fault_of_its_own_leaves_unless_a_second_look_finds_that_fault():
    alerts = [alert("Errors", "shop", 0, 300, blames("cart")), alert("Slow", "shop", 30, 300, blames("db"))]
    assert await starts(*alerts) == [[0], [30]]
    assert await starts(*alerts, then=blames("db")) == [[0, 30]]


async def test_a_victim_that_was_blamed_too_early_is_looked_at_again():
    db = blames("db", affected=("shop",))
    alerts = [alert("Errors", "shop", 0, 300, blames("shop", "code.errors")), alert("DbDown", "db", 30, 300, db)]
    assert await starts(*alerts) == [[0], [30]]
    (thread,) = await grouped(*alerts, then=db)
    assert (thread.opening.look, thread.standing.diagnosis) == (alerts[0].look, db)


async def test_a_flood_goes_by_the_clock_of_the_past():
    alerts = [alert("Down", f"s{at}", at, 90, blames(f"s{at}")) for at in (0, 1, 2, 3, 70)]
    threads = await grouped(*alerts, threads_per_minute=2)
    assert [(each.kind, len(each.episodes)) for each in threads] == [
        ("alert", 1),
        ("alert", 1),
        ("flood", 2),
        ("alert", 1),
    ]
