import gzip
import json
import os
import random
import time
from datetime import UTC, datetime, timedelta
from pathlib import PurePath

import pytest
from pydantic import ValidationError

from engine.result import ToolError
from tests.tools.logs.samples import T0, TRACEBACK, files, line, read, window, write
from tools.logs import file as file_module
from tools.logs.naming import service_of_path
from tools.window import Window


def messages(records):
    return [record.message for record in records]


@pytest.mark.parametrize(
    "path",
    [
        "/var/log/cart.log",
        "/var/log/cart.log.2.gz",
        "/var/log/cart.log-20250304",
        "/var/log/cart-2025-03-04.0.log.gz",
        "/var/log/cart.error.LOG",
        "/var/log/cart/error.log.1",
        "/srv/cart/logs/app.jsonl",
        "/srv/cart/current.log",
        "/srv/cart.csv",
        "/srv/cart/2025-03-04.log",
        "/logs/cart-5f6585d649-fnmft.log",
        "/var/log/pods/shop_cart-5f6585d649-fnmft_0b1c2d3e-0000-4000-8000-0123456789ab/web/0.log.20250304-102030.gz",
        f"/var/log/containers/cart-5f6585d649-fnmft_shop_web-{'a1' * 32}.log",
    ],
)
def test_a_path_gives_the_service(path):
    assert service_of_path(PurePath(path)) == "cart"


async def test_rotated_copies_are_read_once_each(tmp_path):
    live = write(tmp_path / "cart.log", [line(4, "live"), line(601, "too late")])
    write(tmp_path / "cart.log.1", [line(3, "one")])
    write(tmp_path / "cart-2025-03-04.log", [line(2, "dated")])
    (tmp_path / "cart.log.2.gz").write_bytes(gzip.compress(f"{line(-1, 'too early')}\n{line(1, 'two')}\n".encode()))
    write(tmp_path / "cartography.log", [line(5, "another's")])
    (tmp_path / "link.log").symlink_to(live)

    records, notes = await read(files(live, tmp_path / "link.log", tmp_path / "*.1"))

    assert messages(records) == ["two", "dated", "one", "live"]
    assert ({record.service for record in records}, notes) == ({"cart"}, [])


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: "\0" * 5000 + text,
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: f"```\n{text}```",
        lambda text: text.rstrip(),
        lambda text: "Log of cart\n\n" + text,
    ],
    ids=["crlf", "cr", "bom", "hole", "blank lines", "trailing spaces", "fence", "no last newline", "title"],
)
async def test_a_file_reads_the_same_however_it_was_saved(tmp_path, save):
    path = write(tmp_path / "cart.log", [line(1, "订单", "ERROR"), *TRACEBACK, line(2, "fine")])
    clean = await read(files(path))
    path.write_bytes(save(path.read_text()).encode())
    assert await read(files(path)) == clean


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32", "gbk"])
async def test_a_window_is_found_in_a_large_file_in_any_usual_encoding(tmp_path, encoding):
    lines = [line(at, f"订单 {at} 的数据库连接失败，请检查连接池", "ERROR") for at in range(5000)]
    (tmp_path / "cart.log").write_bytes("\r\n".join(lines).encode(encoding))
    records, notes = await read(files(tmp_path), window(4000, 4002))
    assert messages(records) == [f"订单 {at} 的数据库连接失败，请检查连接池" for at in (4000, 4001, 4002)]
    assert ["taken to be gb18030" in note for note in notes] == [True] * (encoding == "gbk")


async def test_another_encoding_is_owned_up_to_until_it_is_set(tmp_path):
    (tmp_path / "cart.log").write_bytes(line(1, "délai dépassé\n", "ERROR").encode("cp1252"))
    [record], [note] = await read(files(tmp_path))
    assert (record.message, "set `encoding`" in note) == ("d\ufffdlai d\ufffdpass\ufffd", True)
    [record], notes = await read(files(tmp_path, encoding="Windows-1252"))
    assert (record.message, notes) == ("délai dépassé", [])
    with pytest.raises(ValidationError, match="no known encoding"):
        files(tmp_path, encoding="ansi-ish")


async def test_one_damaged_byte_does_not_garble_the_rest(tmp_path):
    (tmp_path / "cart.log").write_bytes(f"{line(1, '数据库连接失败')}\n{line(2, 'cut ')}".encode() + b"\xe6\x95\n")
    assert messages((await read(files(tmp_path)))[0]) == ["数据库连接失败", "cut \ufffd"]


async def test_half_a_json_line_waits_for_its_end(tmp_path):
    path = tmp_path / "cart.log"
    whole = f'{{"ts": {T0}, "msg": "one"}}\n{{"ts": {T0}, "msg": "error 单"}}\n'.encode()
    path.write_bytes(whole[:-4])
    assert messages((await read(files(path)))[0]) == ["one"]
    path.write_bytes(whole)
    assert messages((await read(files(path)))[0]) == ["one", "error 单"]


async def test_seeking_finds_exactly_the_window(tmp_path):
    chance = random.Random(1)
    seconds = [index + chance.randrange(5) for index in range(12_000)]
    entries = [[line(at, f"n{at}", "ERROR"), *TRACEBACK * (at % 7 == 0)] for at in seconds]
    source = files(write(tmp_path / "cart.log", [text for entry in entries for text in entry]))
    for start in (-500, 0, *chance.sample(range(12_000), 5), 11_990, 13_000):
        records, notes = await read(source, window(start, start + 300))
        assert [record.time - T0 for record in records] == sorted(at for at in seconds if start <= at <= start + 300)
        assert all(record.message.count("\n") == (8 if (record.time - T0) % 7 == 0 else 0) for record in records)
        assert notes == []


async def test_a_window_in_a_large_file_is_found_without_reading_the_rest(tmp_path):
    source = files(write(tmp_path / "cart.log", (line(at, "tick") for at in range(60_000))))
    batches = [batch async for batch in source.read(window(30_000, 30_010), None)]
    assert sum(len(batch.records) for batch in batches) == 11
    assert len(batches) < 6  # reading it all takes 30


async def test_a_large_file_out_of_order_is_read_whole(tmp_path):
    source = files(write(tmp_path / "cart.log", (line(at % 5000, "tick") for at in range(15_000))))
    assert len((await read(source, window(100, 109)))[0]) == 30


async def test_a_log_with_no_times_is_searched_and_says_so(tmp_path):
    records, [note] = await read(files(write(tmp_path / "cart.log", ["listening", "ERROR no disk"])))
    assert messages(records) == ["listening", "no disk"]
    assert "no clear date" in note


async def test_an_undated_crash_long_after_the_last_dated_line_is_found(tmp_path):
    crashed = write(tmp_path / "cart.log", [line(-9000, "serving"), *TRACEBACK])
    handled = write(tmp_path / "pay.log", [line(-9000, "no total", "ERROR"), *TRACEBACK])
    for path in (crashed, handled):
        os.utime(path, (T0 + 60, T0 + 60))
    [record], [note] = await read(files(tmp_path))
    assert (record.service, record.time, record.message) == ("cart", T0 + 60, "\n".join(filter(None, TRACEBACK)))
    assert "ends with undated lines" in note


async def test_a_wrong_zone_is_pointed_out(tmp_path):
    now = datetime.now(UTC)
    path = write(tmp_path / "cart.log", [f"{now + timedelta(hours=8):%F %T} ERROR no disk"])
    os.utime(path, (now.timestamp(), now.timestamp()))
    recent = Window(now - timedelta(minutes=5), now)

    records, [note] = await read(files(path), recent)
    assert not records
    assert "8 h ahead of the clock: check `timezone`" in note
    assert [check.state for check in await files(path).check()] == ["ok", "warning"]

    records, notes = await read(files(path, timezone="Asia/Shanghai"), recent)
    assert (messages(records), notes) == (["no disk"], [])


async def test_the_default_zone_is_the_machines(tmp_path, monkeypatch):
    path = write(tmp_path / "cart.log", ["2025-03-04 18:20:30 INFO a"])
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CST-8")
        time.tzset()
        records, _ = await read(files(path, timezone=None))
    time.tzset()
    assert [record.time for record in records] == [T0]


def test_an_unknown_zone_is_refused():
    with pytest.raises(ValidationError, match="timezone"):
        files("a.log", timezone="Mars/Olympus")


async def test_a_service_is_found_by_its_file_or_by_its_lines(tmp_path):
    write(tmp_path / "cart" / "app.log", [line(1, "own")])
    write(tmp_path / "all.log", [f'{{"ts":{T0 + 2},"service":"{name}","msg":"of {name}"}}' for name in ("cart", "pay")])
    source = files(tmp_path / "**" / "*.log")

    assert messages((await read(source, service="Cart-5f6585d649-fnmft"))[0]) == ["own", "of cart"]
    assert messages((await read(source, service="app"))[0]) == ["own"]
    assert await read(source, service="carts") == ([], ["no service is named carts; the nearest are cart, pay, all"])


async def test_nothing_to_read_is_an_error(tmp_path):
    os.mkfifo(tmp_path / "pipe.log")
    source = files(tmp_path / "*.log")
    with pytest.raises(ToolError, match=r"files: no readable file matches .*\*\.log"):
        await read(source)
    assert [check.state for check in await source.check()] == ["failed"]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("bad.log.gz", b"plain text", "Not a gzipped file"),
        ("bad.log.gz", gzip.compress(b"x" * 99)[:-9], "ended before"),
        ("bad.log", b"\x7fELF\2\1\1" + b"\0\0\0\0\0\0\7" * 99, "not text"),
    ],
    ids=["not gzip", "cut short", "a program"],
)
async def test_an_unreadable_file_never_reads_as_no_errors(tmp_path, name, content, reason):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ToolError, match=reason):
        await read(files(tmp_path))

    write(tmp_path / "cart.log", [line(1, "fine")])
    records, notes = await read(files(tmp_path, tmp_path / "gone.log"))
    assert messages(records) == ["fine"]
    assert "gone.log" in notes[0]
    assert reason in notes[1]


ITEMS = [{"ts": T0 + at, "level": "info", "msg": said} for at, said in ((-5, "too early"), (1, "one"), (2, "two"))]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(ITEMS),
        json.dumps(ITEMS, indent=2),
        "\ufeff\r\n" + json.dumps(ITEMS, indent="\t").replace("\n", "\r\n"),
        f"# Cart\n\n```json\n{json.dumps(ITEMS, indent=2)}\n```\n",
        json.dumps(ITEMS, indent=2).removesuffix("]"),
        "\n".join(json.dumps(item, indent=2) for item in ITEMS),
        json.dumps(ITEMS[0], indent=2) + f"\n{line(1, 'one')}\n{line(2, 'two')}\n",
    ],
    ids=["array", "pretty", "windows", "fenced", "unfinished", "objects", "then lines"],
)
async def test_json_that_is_not_one_object_to_a_line(tmp_path, text):
    (tmp_path / "cart.json").write_bytes(text.encode())
    records, notes = await read(files(tmp_path / "cart.json"))
    assert ([(record.time - T0, record.message) for record in records], notes) == ([(1, "one"), (2, "two")], [])


async def test_an_export_too_large_to_hold_says_how_to_convert_it(tmp_path, monkeypatch):
    monkeypatch.setattr(file_module, "MAX_EXPORT_BYTES", 100)
    (tmp_path / "cart.json").write_text(json.dumps(ITEMS, indent=2))
    _, notes = await read(files(tmp_path / "cart.json"))
    assert "jq -c" in notes[0]
