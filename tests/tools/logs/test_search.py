import asyncio
import json
from itertools import product

import pytest
from aiohttp import web

from engine.scratch import scratch_context
from tests.support import call_tool, free_port, serving
from tests.tools.logs.samples import START, T0, TRACEBACK, files, line, window, write
from tools.diagnosis.observe.log_watch import LogWatch
from tools.logs.config import LokiConfig
from tools.logs.digest import digest_text, looks_like_log
from tools.logs.fold import MAX_TEMPLATES_PER_LEVEL, OVERFLOW
from tools.logs.loki import Loki
from tools.logs.record import Level, Record
from tools.logs.search import log_tools, search
from tools.logs.tally import Question, Tally

SPAN = {"start": START.isoformat(), "end": window().end.isoformat()}
WORDS = ["".join(letters) for letters in product("ghjkmnpqrstvwxyz", repeat=4)]


def orders(start, end, step=1):
    return [line(at, f"order {1000 + at} accepted") for at in range(start, end, step)]


async def run(*sources, **options):
    return await search(sources, window(), scratch_context(), **options)


@pytest.mark.parametrize("query", [None, "order"])
async def test_one_error_among_20000_lines_is_shown(tmp_path, query):
    lines = [line(index / 40, f"order {index} for {WORDS[index % 300]} accepted") for index in range(20_000)]
    lines.insert(13_000, line(325, "ledger refused the connection", "ERROR"))
    tools = log_tools([files(write(tmp_path / "cart.log", lines))])

    evidence = await call_tool(tools, "search_logs", query=query, **SPAN)

    assert "ERROR cart ×1 10:25:55: ledger refused the connection" in evidence.text
    assert "INFO cart ×20,000 in 300 variants 10:20:30–10:28:49" in evidence.text
    assert len(evidence.for_model().encode()) <= 2500


async def test_the_digest_says_what_is_new_what_grew_and_what_stopped(tmp_path):
    old_noise = [line(at, "cache miss storm", "ERROR") for at in (-300, *range(1, 50))]
    write(tmp_path / "cart.log", [*orders(-600, 0, 10), *old_noise, line(60, "no total", "ERROR"), *TRACEBACK])

    found = await run(files(tmp_path / "cart.log"))

    assert found.result.text.startswith("New error in cart, ×1: no total | cart.errors.Unpriced: tea has no price\n")
    assert found.result.text.splitlines()[2:] == [
        "NEW and (was N) compare with 2025-03-04T10:10:30Z to 2025-03-04T10:20:30Z.",
        "NEW ERROR cart ×1 10:21:30: no total | cart.errors.Unpriced: tea has no price",
        "ERROR cart ×49 (was 1) 10:20:31–10:21:19: cache miss storm",
        "STOPPED INFO cart (was 60): order <*> accepted",
    ]
    assert [(t.is_new, t.count, t.first) for t in found.templates] == [(True, 1, T0 + 60), (False, 49, T0 + 1)]
    assert 'File "/app/cart.py", line 9' in found.result.detail


async def test_nothing_is_new_without_a_baseline_or_for_a_new_name(tmp_path):
    write(tmp_path / "young.log", [line(1, "no disk", "ERROR")])
    write(tmp_path / "login.log", [line(at * 9 - 60, f"welcome back {WORDS[at]}") for at in range(12)])
    found = await run(files(tmp_path))
    assert len(found.templates) == 6
    assert not any(template.is_new for template in found.templates)


async def test_a_noisy_service_cannot_push_a_quiet_one_out(tmp_path):
    write(tmp_path / "loud.log", [line(1, f"{WORDS[n]} {WORDS[n + 1]} 坏" * 20, "ERROR") for n in range(100)] * 2)
    write(tmp_path / "quiet.log", [line(2, "disk is full", "ERROR")])
    text = (await run(files(tmp_path))).result.text
    assert "disk is full" in text
    assert "more kinds" in text
    assert len(text.encode()) <= 2400


async def test_endless_variety_is_bounded_and_hides_no_error(tmp_path):
    chatter = [line(1, word) for word in WORDS[: MAX_TEMPLATES_PER_LEVEL + 50]]
    found = await run(files(write(tmp_path / "cart.log", [*chatter, line(2, "no disk", "ERROR")])))
    assert found.templates[0].example == "no disk"
    assert [t.count for t in found.templates if t.template == OVERFLOW] == [50]


@pytest.mark.parametrize(
    ("query", "count"),
    [("TIMEOUT (5s)", 1), ("timeout|slow", 2), ("timeout OR slow", 2), ("warn", 1), ("[", 1), ("(a+)+$b", 0)],
)
async def test_queries(tmp_path, query, count):
    lines = [line(1, "timeout (5s)"), line(2, "slow [x", "WARN"), line(3, "a" * 5000 + "!")]
    found = await run(files(write(tmp_path / "cart.log", lines)), query=query)
    assert sum(template.count for template in found.templates) == count
    assert found.result.status == ("ok" if count else "empty")


def test_no_cut_leaves_half_a_secret():
    for padding in range(0, 420, 7):
        text = f"ERROR {'x' * padding} mysql://app:swordfishswordfish@db/shop {'y' * (420 - padding)}"
        shown = digest_text(text, "cart.log").text
        assert "swo" not in shown
        assert "ish" not in shown


async def test_a_watch_sees_each_record_once(tmp_path):
    lines = [line(at, "slow", "WARN") for at in range(-900, 900)]
    watch = LogWatch()

    await run(
        *(files(write(tmp_path / f"{name}.log", lines), name=name) for name in "ab"),
        watch=watch,
        baseline=window(-100, 0),
    )

    for name in "ab":
        [count] = watch.logs[name].counts.values()
        assert count.per_second == {T0 + at: 1 for at in range(-100, 601)}


async def test_a_source_that_is_down_never_reads_as_healthy(tmp_path):
    down = Loki("loki", LokiConfig(url=f"http://127.0.0.1:{free_port()}"))
    up = files(write(tmp_path / "cart.log", orders(0, 5)))

    alone, both, unmatched = await run(down), await run(down, up), await run(down, up, query="timeout")
    await down.close()

    assert (alone.result.status, alone.result.code) == ("error", "ERR_UNAVAILABLE")
    assert both.failures[0].startswith("loki: connection refused")
    assert both.result.status == "ok"
    assert "NOT CHECKED: loki: connection refused" in both.result.text
    assert unmatched.result.status == "error"


async def test_at_the_time_limit_what_was_read_is_kept():
    pages = iter([[[str(int(T0 + at) * 10**9), "ERROR no disk"] for at in (9, 1)]])

    async def one_page_then_silence(request):
        values = next(pages, None) or await asyncio.Future()
        return web.json_response({"data": {"result": [{"stream": {"service_name": "cart"}, "values": values}]}})

    app = web.Application()
    app.router.add_get("/loki/api/v1/query_range", one_page_then_silence)
    async with serving(app) as url:
        slow = Loki("loki", LokiConfig(url=url, page_size=2))
        found = await run(slow, seconds=2)
        await slow.close()

    assert found.failures == ["loki: not read to the end within 2 s; ask for less time or one service"]
    assert [(template.example, template.is_new) for template in found.templates] == [("no disk", False)]


async def test_the_tool_searches_every_source_open_to_the_channel(tmp_path):
    tools = log_tools(
        [
            files(write(tmp_path / f"{name}.log", [line(1, f"from {name}")]), name=name, channels=channels)
            for name, channels in (("a", []), ("b", []), ("vault", ["#security"]))
        ]
    )
    every = await call_tool(tools, "search_logs", **SPAN)
    one = await call_tool(tools, "search_logs", source="b", **SPAN)
    closed = await call_tool(tools, "search_logs", source="vault", **SPAN)

    assert [f"from {name}" in every.text for name in ("a", "b", "vault")] == [True, True, False]
    assert ["from a" in one.text, "from b" in one.text] == [False, True]
    assert closed.code == "ERR_FORBIDDEN"


def test_an_exported_array_is_read_as_its_items():
    items = [{"time": T0 + at, "level": "error", "message": f"no disk {at}"} for at in range(3)]
    exported = json.dumps(items, indent=2)
    assert looks_like_log(exported)
    assert digest_text(exported, "cart.json") == digest_text("\n".join(map(json.dumps, items)), "cart.json")


def test_an_upload_is_digested_whole():
    result = digest_text("\r\n".join([*orders(0, 50), line(50, "no total", "ERROR"), *TRACEBACK]), "cart.log.txt")
    assert result.text.startswith("1 error and 0 warnings in 51 log records in cart.log.txt, 2025-03-04 10:20:30 to")
    assert result.text.splitlines()[1].startswith("ERROR cart ×1 10:21:20: no total | cart.errors.Unpriced")


@pytest.mark.parametrize(
    ("lines", "is_log"),
    [
        (orders(0, 3), True),
        (TRACEBACK, True),
        (["INFO:root:a", "ERROR:root:b"], True),
        (["10:20:30.123 [main] INFO a", "10:20:31.123 [main] WARN b"], True),
        (["# Runbook", "If you see an error, restart.", "Then wait."], False),
        (["time,host,p99", "2025-03-04 10:20:30,a,3", "2025-03-04 10:21:30,a,4"], False),
        (["{", '  "level": "info",', '  "port": 80', "}"], False),
        ([], False),
    ],
)
def test_logs_are_told_from_other_text(lines, is_log):
    assert looks_like_log("\n".join(lines)) is is_log


async def test_a_pattern_of_400_nested_groups_finds_its_line(tmp_path):
    source = files(write(tmp_path / "cart.log", [line(1, "served " * 50)] * 3000 + [line(2, "no disk", "ERROR")]))
    found = await search([source], window(), scratch_context(), query="(" * 400 + "served|disk" + ")" * 400)
    assert (found.failures, [template.count for template in found.templates]) == ([], [1, 3000])


def test_a_slow_pattern_is_given_up_within_a_batch_and_what_it_found_is_kept(monkeypatch):
    monkeypatch.setattr("tools.logs.tally.monotonic", iter(range(2000)).__next__)  # each record takes a second
    tally = Tally(Question((T0, T0), (T0, T0), "disk", deadline=0.5))
    tally.add([Record(T0, "cart", Level.ERROR, "no disk")] * 2000)
    assert (tally.ran_out_of_time, tally.fold.read, [each.count for each in tally.fold.templates()]) == (True, 1, [1])
