"""Times, levels and tables as programs really write them, and layouts that a user adds."""

import json
import re
from datetime import UTC
from zoneinfo import ZoneInfo

import pytest
from pydantic import ValidationError

from tests.tools.logs.samples import T0, files, line, read, window, write
from tools.logs.levels import FAILURE_WORDS, speaks_of_failure
from tools.logs.parse import parse_lines
from tools.logs.record import Level
from tools.logs.stated import level_in_text

TOKYO = ZoneInfo("Asia/Tokyo")


def parse(*lines, zone=UTC):
    return list(parse_lines(lines, "file", zone, written=T0 + 86400))


def told(records):
    return [(record.time - T0, record.level, record.message) for record in records]


@pytest.mark.parametrize(
    "stamp",
    [
        "2025-03-04 18:20:30.000 GMT+08:00",
        "2025-03-04 05:20:30 UTC-5",
        "2025-03-04 15:50:30 GMT+0530",
        "2025-03-04 18:20:30.000 +08",
        "2025-03-04 07:20:30.000 -03",
        "2025-03-04 11:20:30.000 CET",
        "2025-03-04 02:20:30 PST",
        "2025-03-04 18:20:30 Asia/Shanghai",
        "2025-03-04T11:20:30+01:00[Europe/Berlin]",
        "2025-03-04 18:20:30.000000000 +0800 CST",
        "2025-03-04 10:20:30 +0000 UTC m=+12.000301",
        "2025-03-04 18:20:30 +0800 +08",
        "Tue Mar  4 11:20:30 CET 2025",
        "Tue Mar 04 2025 18:20:30 GMT+0800 (China Standard Time)",
        "Tuesday, 4 March 2025 10:20:30 GMT",
        "20250304T102030Z",
    ],
)
@pytest.mark.parametrize("layout", ["{} ERROR pool is dry", '{{"time": "{}", "level": "error", "msg": "pool is dry"}}'])
def test_a_zone_that_the_line_names_beats_the_setting(stamp, layout):
    assert told(parse(layout.format(stamp), zone=TOKYO)) == [(0, Level.ERROR, "pool is dry")]


def test_a_zones_name_tells_apart_the_hour_that_autumn_repeats():
    summer, winter = parse(
        *(f"2024-11-03 01:30:00 {name} INFO a" for name in ("CDT", "CST")), zone=ZoneInfo("America/Chicago")
    )
    assert winter.time - summer.time == 3600


async def test_a_name_that_several_zones_share_is_settled_by_the_setting_or_owned_up_to(tmp_path):
    path = write(tmp_path / "db.log", ["2025-03-04 18:20:30 CST [7] ERROR:  deadlock"])
    records, notes = await read(files(path, timezone="Asia/Shanghai"))
    assert (told(records), notes) == ([(0, Level.ERROR, "deadlock")], [])
    records, [note] = await read(files(path))
    assert not records
    assert "names the zone CST" in note


@pytest.mark.parametrize(
    "text",
    [
        "ERROR [Flush:1] 2025-03-04 10:20:30,000 pool is dry",
        "[ERROR] [shop.db] [2025-03-04 10:20:30] pool is dry",
        "ERROR:root:2025-03-04 10:20:30 pool is dry",
        "ERROR cart 2025/03/04 10:20:30 pool is dry",
        "ERRO[2025-03-04T10:20:30Z] pool is dry",
        "web-1 cart 2025-03-04 10:20:30 ERROR pool is dry",
        "api.log.1 2025-03-04 10:20:30.000 2931 ERROR pool is dry",
        "250304 102030 148 ERROR pool is dry",
        "250304 10:20:30 [ERROR] pool is dry",
        "25/03/04 10:20:30 ERROR pool is dry",
        "20250304 10:20:30:000 ERROR pool is dry",
        "2025年3月4日 10:20:30 ERROR pool is dry",
        "March 4, 2025 at 10:20:30 AM ERROR pool is dry",
        "2025-03-04 10:20:30, Error                 pool is dry",
        "E 2025-03-04 10:20:30.000 pool is dry",
        "ERROR[03-04|10:20:30.000] pool is dry",
        "2025-03-04 18:20:30 +8:00 ERROR pool is dry",
        'date=2025-03-04 time=10:20:30 level=error msg="pool is dry"',
        json.dumps({"date": f"/Date({T0:.0f}000)/", "level": "error", "msg": "pool is dry"}),
        "[E 250304 10:20:30 web:1] pool is dry",
        "03-04 10:20:30.000  1702  2395 E pool is dry",
        '2025-03-04 10:20:30.000 UTC,"a","b",5,"h:1",6f.3,1,"idle",2025-03-04 10:00:00 UTC,'
        '4/9,0,ERROR,53300,"pool is dry",,',
    ],
)
def test_a_date_is_read_wherever_a_header_puts_it(text):
    assert told(parse(text)) == [(0, Level.ERROR, "pool is dry")]


@pytest.mark.parametrize(
    "text",
    [
        "ERROR the lease ran out at 2020-01-01 10:00:00 for bob",
        "ERROR expired 2020-01-01 10:00:00",
        "DETAIL: 2020-01-01 10:00:00 is taken",
    ],
)
def test_a_date_in_a_message_is_not_its_time(text):
    assert parse(text)[0].time is None


def test_a_day_over_twelve_tells_the_order_of_a_files_dates():
    unclear, clear, later = parse(*(f"{day}/2025 10:20:30 ERROR x" for day in ("12/02", "28/02", "04/03")))
    assert (unclear.time, clear.time, later.time) == (None, T0 - 4 * 86400, T0)


@pytest.mark.parametrize(
    ("said", "level"),
    [
        ("node-7 cart worker 3 INFO retry failed", Level.INFO),
        ("cart db pool ERROR no room", Level.ERROR),
        ("cart|pool|Warning|refused once", Level.WARNING),
        ('"cart","Information","lookup failed"', Level.INFO),
        ("cart pool [warn] lookup failed", Level.WARNING),
        ("cart pool   Info   lookup failed", Level.INFO),
        ("lookup failed severity=info", Level.INFO),
        ("no room in the pool (Level: Error)", Level.ERROR),
        ("no room in the pool [ERROR]", Level.ERROR),
        ("cart 【警告】 连接失败", Level.WARNING),
        ("PHP Warning:  include failed", Level.WARNING),
        ("Information retry failed", Level.INFO),
        ("0000004a Pool     E no room", Level.ERROR),
        ("10.0.0.9 TCP_MISS/503 312 GET http://cart/", Level.ERROR),
        ("E! no room", Level.ERROR),
        ("[W] lookup failed", Level.WARNING),
        ("GET /pay 503 12ms", Level.ERROR),
        ("GET /failed-orders/error 200 12ms", Level.INFO),
        ("request done, statusCode: 502", Level.ERROR),
        ('"GET /x HTTP/1.1" 404 error page', Level.WARNING),
        ("Completed 500 in 3ms", Level.ERROR),
        # Nothing is stated in these.
        ("failed to set the log to DEBUG", Level.ERROR),
        ("failed to read user info, giving up", Level.ERROR),
        ("call to info() failed", Level.ERROR),
        ("levels are debug, info, error, fatal; none failed", Level.ERROR),
        ("process failed, status=203/EXEC", Level.ERROR),
        ("job failed: exit status: 101", Level.ERROR),
        ("GET /pay 500 ms", Level.INFO),
        ("risk_level=critical for order 7", Level.INFO),
        ("I failed", Level.ERROR),
    ],
)
def test_a_stated_level_or_status_beats_the_words(said, level):
    assert parse(f"2025-03-04 10:20:30 {said}")[0].level == level


@pytest.mark.parametrize(
    ("fields", "level"),
    [
        ({"error_severity": "LOG"}, Level.INFO),
        ({"PRIORITY": "4"}, Level.WARNING),
        ({"PRIORITY": "0"}, Level.CRITICAL),
        ({"PRIORITY": "6", "_TRANSPORT": "stdout"}, Level.ERROR),
        ({"priority": 5}, Level.ERROR),
        ({"LevelDisplayName": "Information"}, Level.INFO),
        ({"fields": {"level": "warn"}}, Level.WARNING),
        ({"severity_number": 9}, Level.INFO),
        ({"levelno": 30}, Level.WARNING),
        ({"status": "warn"}, Level.WARNING),
        ({"status": "success"}, Level.ERROR),
        ({"httpRequest": {"status": 200}}, Level.INFO),
        ({"risk_level": "info"}, Level.ERROR),
    ],
)
def test_so_it_does_in_fields_of_any_name(fields, level):
    assert parse(json.dumps({"msg": "lookup failed"} | fields))[0].level == level


def test_the_quick_looks_miss_no_word():
    words = [*re.findall(r"(?<![^|])[\w ]+(?![^|])", FAILURE_WORDS), "oom-kill", "status=503", 'HTTP/1.1" 503']
    assert len(words) > 15
    assert all(map(speaks_of_failure, words))
    names = [
        "debug",
        "dbg",
        "trace",
        "verbose",
        "info",
        "notice",
        "warn",
        "wrn",
        "err",
        "severe",
        "crit",
        "fatal",
        "panic",
        "emerg",
        "警告",
    ]
    assert all(level_in_text(f"cart pool [{name}] x") for name in names)


TABLE = [
    "Time (UTC),Source,Level,Message",
    "2025-03-04 10:20:30,db,Information,retry failed",
    '2025-03-04 10:20:31,db,Error,"no room, said ""db""',
    '  at Pool.take"',
    ",,,",
]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "Export of cart\n\n" + text,
        lambda text: text.replace(",", ";").replace("room;", "room,"),
        lambda text: text.replace(",", "\t").replace("room\t", "room,"),
        lambda text: text.replace("Time (UTC)", "Date,Time (UTC)").replace("04 10", "04,10"),
    ],
    ids=["plain", "windows", "title", "semicolons", "tabs", "date apart"],
)
async def test_a_table_is_read_by_its_header(tmp_path, save):
    (tmp_path / "cart.csv").write_bytes(save("\n".join(TABLE)).encode())
    records, notes = await read(files(tmp_path / "cart.csv", timezone="Asia/Tokyo"))
    error = 'no room, said "db" Source=db\n  at Pool.take'
    assert (told(records), notes) == ([(0, Level.INFO, "retry failed Source=db"), (1, Level.ERROR, error)], [])


def test_a_list_of_words_in_a_message_is_no_header():
    records = parse("2025-03-04 10:20:30,000 INFO columns", "time,level,user", "2025-03-04 10:20:31,000 ERROR no room")
    assert told(records) == [(0, Level.INFO, "columns\ntime,level,user"), (1, Level.ERROR, "no room")]


def test_a_quote_that_never_closes_loses_no_row():
    rows = [f"2025-03-04 10:20:3{at},Error,{said}" for at, said in enumerate(['"cut', "two", "three"])]
    assert [(record.time - T0, record.level) for record in parse("time,level,msg", *rows)] == [
        (at, Level.ERROR) for at in range(3)
    ]


async def test_the_header_serves_far_down_a_large_table(tmp_path):
    rows = (f"tick number {at} of the long export,Warning,{line(at, '')[:19]}" for at in range(6000))
    records, notes = await read(files(write(tmp_path / "cart.csv", ["message,level,time", *rows])), window(5000, 5001))
    assert ([(at, level) for at, level, _ in told(records)], notes) == (
        [(5000, Level.WARNING), (5001, Level.WARNING)],
        [],
    )


def test_iis_is_read_by_its_latest_header_and_in_utc():
    records = parse(
        "#Software: Microsoft Internet Information Services 10.0",
        "#Fields: date time cs-method cs-uri-stem sc-status time-taken",
        "2025-03-04 10:20:30 GET /error 200 500",
        "#Fields: date time sc-status c-ip cs-uri-stem cs-method",
        "2025-03-04 10:20:31 503 10.0.0.9 /pay POST",
        zone=TOKYO,
    )
    assert told(records) == [(0, Level.INFO, "GET /error status=200"), (1, Level.ERROR, "POST /pay status=503")]


def otlp(*records):
    def pairs(**values):
        return [{"key": key.replace("_", "."), "value": {"stringValue": value}} for key, value in values.items()]

    written = [
        {"timeUnixNano": str(int(T0 + at) * 10**9), "severityNumber": severity, "body": {"stringValue": body}}
        | {"attributes": pairs(**attributes)}
        for at, severity, body, attributes in records
    ]
    return {
        "resourceLogs": [
            {"resource": {"attributes": pairs(service_name="cart")}, "scopeLogs": [{"logRecords": written}]}
        ]
    }


@pytest.mark.parametrize("indent", [None, 2])
async def test_an_otlp_batch_gives_each_of_its_records_however_long_it_is(tmp_path, indent):
    failure = {"exception_type": "KeyError", "exception_message": "tea", "order_id": "7"}
    batch = otlp((1, 17, "no price", failure), (2, 9, "retry failed", {}), *[(-9000, 9, "x" * 999, {})] * 400)
    records, notes = await read(files(write(tmp_path / "otel.json", [json.dumps(batch, indent=indent)])))
    assert (told(records), notes) == (
        [(1, Level.ERROR, "no price\nKeyError: tea"), (2, Level.INFO, "retry failed")],
        [],
    )
    assert (records[0].service, records[0].extra) == ("cart", "order_id=7")


OWN = {
    "pattern": r"<(?P<service>\w+)> (?P<level>\w+) (?P<thread>t\d) (?P<time>\S+ \S+) ",
    "time_format": "%d/%m/%Y %Hh%M:%S",
    "levels": {"OOPS": "Error"},
}


async def test_a_format_of_ones_own_and_what_doctor_says_without_it(tmp_path):
    lines = [
        "<cart> OOPS t1 04/03/2025 10h20:31 no room",
        "  at Pool.take",
        "<pay> info t2 04/03/2025 10h20:32 failed once",
    ]
    path = write(tmp_path / "all.log", lines)

    records, notes = await read(files(path, formats=[OWN]))
    assert (told(records), notes) == ([(1, Level.ERROR, "no room\n  at Pool.take"), (2, Level.INFO, "failed once")], [])
    assert [(record.service, record.extra) for record in records] == [("cart", "t1"), ("pay", "t2")]

    [check] = await files(path, formats=[OWN]).check()
    assert check.detail.endswith("of 3 recent lines, 100% have a time and 100% state a level")
    _, warning = await files(path).check()
    assert warning.detail == f"{path}: of 3 recent lines, 0% have a time and 0% state a level"
    assert "`formats`" in warning.remedy


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"pattern": "(?P<time>.*)(?=x)"}, "not RE2"),
        ({"pattern": r"\d+ (\w+)"}, "names no part"),
        ({"pattern": r"(?P<level>\w+)"}, "needs the group"),
        ({"time_format": "dd/MM/yyyy"}, "month and the day"),
        ({"time_format": "%d %m %Q"}, "cannot be read"),
        ({"levels": {"OOPS": "bad"}}, "'debug', 'info'"),
    ],
)
def test_a_format_that_cannot_work_is_refused(change, said):
    with pytest.raises(ValidationError, match=said):
        files("a.log", formats=[OWN | change])
