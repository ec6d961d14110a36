import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.result import ToolError
from tests.tools.documents.samples import read
from tools.documents.legibility import is_garbled, tidy
from tools.documents.limits import MAX_FILE_BYTES
from tools.documents.pages import as_ranges, parse_ranges

NOTE = "# 磁盘告警\n\nRun df -h first."
LOG = "".join(f"2026-03-01T03:00:{n % 60:02}Z INFO served order {n}\n" for n in range(3000))
LOG += "2026-03-01T03:01:00Z ERROR connection pool exhausted\n"


@pytest.mark.parametrize(
    "content",
    [NOTE.encode(), NOTE.replace("\n", "\r\n").encode("utf-8-sig"), NOTE.replace("\n", "\r").encode("utf-16")],
)
async def test_a_note_reads_the_same_however_it_was_saved(content):
    assert (await read(content, "disk.md")).text == f"disk.md: 3 line(s).\n{NOTE}"


@pytest.mark.parametrize(
    ("content", "name", "code"),
    [
        (b" \r\n", "a.txt", "ERR_EMPTY"),
        (bytes(range(256)), "a.docx", "ERR_UNSUPPORTED"),
        (gzip.compress(LOG.encode())[:99], "a.log.gz", "ERR_CORRUPT"),
    ],
    ids=["blank", "binary", "half a gzip"],
)
async def test_what_is_not_text_is_refused(content, name, code):
    assert (await read(content, name)).code == code


async def test_a_gzip_bomb_is_refused():
    assert (await read(gzip.compress(bytes(MAX_FILE_BYTES + 1), 1), "a.log.gz")).code == "ERR_TOO_LARGE"


async def test_gbk_is_read_and_said_to_be():
    found = await read(NOTE.encode("gbk"), "disk.md")
    assert found.text == f"disk.md: 3 line(s).\n{NOTE}\nIt is not UTF-8, and was read as gb18030."


async def test_another_encoding_is_read_once_it_is_set():
    assert "Call Zoë about" in (await read("Call Zoë about it".encode("cp1252"), "a.txt", encoding="cp1252")).text


async def test_a_stray_byte_is_reported():
    assert "1 byte(s) are not UTF-8" in (await read("Call Zoë about the pager".encode("latin-1"), "a.txt")).text


@pytest.mark.parametrize("name", ["stdin", "app.log.2.gz"])
async def test_a_log_gets_the_log_digest(name):
    found = await read(gzip.compress(LOG.encode()) if name.endswith(".gz") else LOG.encode(), name)
    assert "connection pool exhausted" in found.text
    assert len(found.text) < 3000


async def test_a_logs_own_lines_come_by_page():
    assert (
        "--- page 1 ---\n2026-03-01T03:00:00Z INFO served order 0\n"
        in (await read(LOG.encode(), "a.log", pages=1)).text
    )


async def test_large_data_is_digested():
    pods = [{"name": f"cart-{n}", "phase": "CrashLoopBackOff" if n == 900 else "Running"} for n in range(1000)]
    found = await read(json.dumps(pods).encode(), "pods.json")
    assert "CrashLoopBackOff" in found.text
    assert len(found.text) < 8000
    assert json.loads(found.detail) == pods


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("stdin", json.dumps([{"time": f"2026-03-01T03:00:0{n}Z", "replicas": n} for n in range(9)], indent=1)),
        ("deploys.csv", "\n".join(f"2026-03-01 03:00:0{n};cart;v{n}" for n in range(9))),
    ],
    ids=["json", "csv"],
)
async def test_data_full_of_times_is_not_taken_for_a_log(name, text):
    assert (await read(text.encode(), name)).text.endswith(text)


async def test_a_large_table_keeps_its_header():
    table = "host,rack,state\n" + "".join(f"db-{n},r{n % 9},{'failed' if n == 1500 else 'ok'}\n" for n in range(2000))
    found = await read(table.encode(), "hosts.csv")
    assert "host,rack,state\ndb-0,r0,ok" in found.text
    assert "db-1500,r6,failed" in found.text


async def test_long_markdown_has_an_outline_that_leads_to_its_pages():
    text = "".join(f"## 第{n}节\n```sh\n# a comment\n```\n" + "检查磁盘。\n" * 200 for n in range(20))
    found = await read(text.encode(), "handbook.md")
    outline = dict(line.split(" … ") for line in found.text.splitlines() if " … " in line)
    assert list(outline) == [f"第{n}节" for n in range(20)]
    assert len(found.text.encode()) < 8500
    assert "## 第17节" in (await read(text.encode(), "handbook.md", pages=outline["第17节"])).text


async def test_one_endless_line_loses_no_character():
    found = await read(("x" + "盘" * 9000).encode(), "a.txt")
    assert found.detail.count("盘") == 9000


async def test_a_key_that_spans_pages_stays_hidden():
    key = "-----BEGIN PRIVATE KEY-----\n" + "c2VjcmV0c2VjcmV0\n" * 100 + "-----END PRIVATE KEY-----\n"
    found = await read(("a note\n" * 500 + key + "a note\n" * 900).encode(), "a.txt", pages="2")
    assert found.status == "ok"
    assert "c2VjcmV0" not in found.text


@pytest.mark.parametrize(
    ("text", "pages"),
    [
        ("3", "3"),
        ("2 – 4", "2-4"),
        ("7，1、2", "1-2,7"),
        ("8-", "8-9"),
        ("8-99", "8-9"),
        ("2到3", "2-3"),
        ("All", "1-9"),
    ],
)
def test_page_ranges(text, pages):
    assert as_ranges(parse_ranges(text, 9, "en")) == pages


@pytest.mark.parametrize("text", ["0", "10", "5-2", "two", "1--3", "9" * 50])
def test_bad_page_ranges(text):
    with pytest.raises(ToolError):
        parse_ranges(text, 9, "en")


@given(st.sets(st.integers(1, 30), min_size=1).map(sorted))
def test_ranges_read_back(numbers):
    assert parse_ranges(as_ranges(numbers), 30, "en") == numbers


def test_garbage_is_told_from_odd_text():
    garbage = ["\x01\x02\x03 \x04\x05", "/g12/g7/g99/g3/g41/g5", "!\"#$%&' ()*+ ,#$-./ " * 4]
    odd = [
        "Contents . . . . . . . . . . . . . . . . 3\n" * 9,
        '{"a": [1, 2], "path": "/v1/x2"}\n' * 9,
        "磁盘，满了。" * 9,
        "",
    ]
    assert [text for text in garbage + odd if is_garbled(text)] == garbage


def test_lookalikes_become_the_letters_that_people_search_for():
    assert tidy("ﬁle \u2f00次，10²") == "file 一次，10²"


async def test_pretty_printed_json_is_a_log_only_if_it_is_records_with_levels():
    orders = [{"time": f"2026-03-01T03:00:0{n}Z", "msg": "no total"} for n in range(3)]
    records = [order | {"level": "error"} for order in orders]
    assert (await read(json.dumps(records, indent=2).encode(), "cart.json")).text.startswith("3 errors")
    for data in (orders, {"logging": {"level": "info"}}):
        text = json.dumps(data, indent=2)
        assert (await read(text.encode(), "cart.json")).text.endswith(text)
