import pytest

from bot.backtest import episodes
from bot.backtest.episodes import read_past
from bot.settings.triage import TriageConfig
from bot.text.times import moment
from tests.bot.backtest.recorded import fired
from tests.servers.prometheus import prometheus
from tests.support import free_port
from tools.prometheus.client import Prometheus
from tools.prometheus.config import PrometheusConfig
from tools.window import Window

T = 1_772_409_600
H = 3600
END = T + 7 * H
AWAY = range(T + 6 * H, T + 6 * H + 600)


def at(*spans):
    return [(T + start, end and T + end) for start, end in spans]


RESTARTED = at((6 * H - 300, 6 * H), (6 * H + 660, 6 * H + 900))
HISTORY = "".join(
    [
        *(f'up{{job="shop"}} 1 {second}\n' for second in range(T, END, 15) if second not in AWAY),
        fired("Blip", *at((5 * H + 7, 5 * H + 22))),
        fired("Flaps", *at((5 * H, 5 * H + 60), (5 * H + 75, 5 * H + 120)), pending=0),
        fired("Spikes", *at((5 * H, 5 * H + 15), (5 * H + 120, 5 * H + 135), (5 * H + 240, 5 * H + 255)), pending=0),
        fired("Bare", *at((5 * H, 5 * H + 60), (5 * H + 75, 5 * H + 120), (5 * H + 300, 5 * H + 360)), pending=None),
        fired("Slow", *at((5 * H, 5 * H + 1800)), pace=600, pending=600),
        fired("Restarted", *RESTARTED),
        fired("Old", *at((600, 900), (H + 1234, 5 * H + 4))),
        fired("OldAndBare", *at((600, 900), (H + 1234, 5 * H + 4)), pending=None),
        fired("Always", (T, END), pending=None),
        fired("Over", *at((4 * H + 60, 4 * H + 120))),
        fired("Watchdog", (T, END)),
        fired("Blip", *at((5 * H, 5 * H + 60)), env="dev"),
        "# EOF\n",
    ]
)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with prometheus(tmp_path_factory.mktemp("past"), history=HISTORY) as url:
        yield url


async def read(*configs, since=T + 4 * H + 1800, until=END - 60, limit=100):
    sources = [Prometheus(f"p{number}", PrometheusConfig(**config)) for number, config in enumerate(configs)]
    ignores = TriageConfig(ignore=[{"env": "dev"}]).ignores
    try:
        return await read_past(
            sources, Window(moment(since), moment(until)), ignores=ignores, limit=limit, language="en"
        )
    finally:
        for source in sources:
            await source.close()


def spans(past):
    found = {}
    for each in past.firings:
        found.setdefault(each.name, []).append((each.start, each.end))
    return found


EXPECTED = {
    "Blip": at((5 * H + 7, 5 * H + 22)),
    "Flaps": at((5 * H, 5 * H + 60), (5 * H + 75, 5 * H + 120)),
    "Spikes": at((5 * H, 5 * H + 60), (5 * H + 120, 5 * H + 180), (5 * H + 240, 5 * H + 300)),  # at the usual pace
    "Bare": at((5 * H, 5 * H + 120), (5 * H + 300, 5 * H + 360)),  # one missing sample may be a missed evaluation
    "Slow": at((5 * H, 5 * H + 1800)),
    "Restarted": at((6 * H - 300, 6 * H + 900)),
    "Old": at((H + 1234, 5 * H + 4)),
    "OldAndBare": at((H + 1234, 5 * H + 4)),
    "Always": at((0, None)),
}


async def test_each_episode_has_its_exact_start_and_end(url):
    past = await read({"url": url})
    assert spans(past) == EXPECTED
    assert [each.name for each in past.firings if not each.is_start_known] == ["Always"]
    assert [each.start for each in past.firings] == sorted(each.start for each in past.firings)
    assert (past.gaps, past.left_out) == ([], 0)


async def test_a_long_window_is_as_exact(url):
    found = spans(await read({"url": url}, since=T - 30 * 86_400))
    earlier = {name: at((600, 900)) + EXPECTED[name] for name in ("Old", "OldAndBare")}
    assert found == EXPECTED | earlier | {"Over": at((4 * H + 60, 4 * H + 120))}


async def test_small_answers_give_the_same_episodes(url, monkeypatch):
    monkeypatch.setattr(episodes, "MAX_SAMPLES", 150)
    assert spans(await read({"url": url})) == EXPECTED


async def test_nothing_after_the_window_is_known(url):
    found = spans(await read({"url": url}, until=T + 5 * H + 30))
    assert found["Flaps"] == at((5 * H, None))
    assert "Restarted" not in found


async def test_an_episode_knows_the_times_that_it_fired_before(url):
    first, second = (each for each in (await read({"url": url})).firings if each.name == "Flaps")
    assert (first.earlier, second.earlier) == ((), (Window(moment(T + 5 * H), moment(T + 5 * H + 60)),))


async def test_the_limit_keeps_the_newest(url):
    past = await read({"url": url}, limit=2)
    assert [each.name for each in past.firings] == ["Bare", "Restarted"]
    assert past.left_out == sum(map(len, EXPECTED.values())) - 2


async def test_replicas_count_once_and_clusters_apart(url):
    assert spans(await read({"url": url}, {"url": url})) == EXPECTED
    past = await read({"url": url, "match": {"cluster": "a"}}, {"url": url, "match": {"cluster": "b"}})
    assert [(each.labels["cluster"], each.source.name) for each in past.firings if each.name == "Blip"] == [
        ("a", "p0"),
        ("b", "p1"),
    ]


async def test_a_source_that_fails_is_named_and_costs_no_other(url):
    past = await read({"url": f"http://127.0.0.1:{free_port()}"}, {"url": url})
    assert spans(past) == EXPECTED
    assert len(past.gaps) == 1
    assert past.gaps[0].startswith("p0: connection refused")


async def test_too_many_episodes_are_refused(url, monkeypatch):
    monkeypatch.setattr(episodes, "MAX_RUNS", 5)
    past = await read({"url": url})
    assert (past.sources_read, past.gaps) == (0, ["p0: alerts fired over 5 times. Choose a shorter time with --since."])
