import json
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import shared_data
from tests.tools.logs.samples import T0, TRACEBACK, line
from tools.logs.parse import MAX_RECORD_LENGTH, parse_lines
from tools.logs.record import Level
from tools.logs.template import template_of

SHANGHAI = ZoneInfo("Asia/Shanghai")
ISO = "2025-03-04T10:20:30Z"


def parse(*lines, zone=UTC, written=T0):
    return list(parse_lines(lines, "file", zone, written=written))


ERRORS = {
    "python": "2025-03-04 10:20:30,000 - shop.db - ERROR - pool is dry",
    "loguru": "2025-03-04 10:20:30.000 | ERROR    | pool is dry",
    "spring": "2025-03-04T18:20:30.000+08:00 ERROR 7 --- [shop] [nio-8080-exec-1] c.e.Pool   : pool is dry",
    "from a web page": "2025-03-04\xa010:20:30\xa0ERROR\xa0pool\xa0is\xa0dry",
    "log4j": "2025-03-04 10:20:30.000 [pool-1-thread-2] ERROR pool is dry",
    "tomcat": "04-Mar-2025 10:20:30.000 SEVERE pool is dry",
    "slog text": "2025/03/04 10:20:30 ERROR pool is dry",
    "zap console": "2025-03-04T11:20:30.000+0100\terror\tpool is dry",
    "zerolog console": f"{ISO} ERR pool is dry",
    "name, then level": f"{ISO} - shop - ERROR - pool is dry",
    "colours": "\x1b[2m2025-03-04 10:20:30\x1b[0m \x1b[31mERROR\x1b[0m pool is dry",
    "klog": "E0304 10:20:30.000000       1 pool.go:88] pool is dry",
    "nginx": "2025/03/04 10:20:30 [error] 31#31: *7 pool is dry",
    "apache": "[Tue Mar 04 10:20:30.000000 2025] [core:error] pool is dry",
    "postgresql": "2025-03-04 10:20:30.000 UTC [812] app@shop ERROR:  pool is dry",
    "mysql": "2025-03-04T10:20:30.000000Z 12 [ERROR] pool is dry",
    "monolog": "[2025-03-04 10:20:30] production.ERROR: pool is dry",
    "ruby": "E, [2025-03-04T10:20:30.000000 #41] ERROR -- : pool is dry",
    "serilog": "2025-03-04 05:20:30.000 -05:00 [ERR] pool is dry",
    "jul": "Mar 04, 2025 10:20:30 AM SEVERE: pool is dry",
    "day first": "04.03.2025 10:20:30 ERROR pool is dry",
    "epoch": f"{T0:.3f} ERROR pool is dry",
    "level first": "[ERROR] 2025-03-04 10:20:30 pool is dry",
    "logfmt": f'time={ISO} level=ERROR msg="pool is dry" trace_id=abc',
    "zap": json.dumps({"level": "error", "ts": T0, "caller": "pool.go:8", "msg": "pool is dry"}),
    "pino": json.dumps({"level": 50, "time": T0 * 1000, "pid": 3, "hostname": "a", "msg": "pool is dry"}),
    "ecs": json.dumps({"@timestamp": ISO, "log": {"level": "ERROR"}, "message": "pool is dry"}),
    "google": json.dumps({"timestamp": str(int(T0) * 10**9), "severity": "ERROR", "message": "pool is dry"}),
    "serilog json": json.dumps({"@t": ISO, "@l": "Error", "@m": "pool is dry"}),
    "python json": json.dumps({"asctime": "2025-03-04 10:20:30,000", "levelname": "ERROR", "message": "pool is dry"}),
    "mongodb": json.dumps({"t": {"$date": ISO}, "s": "E", "msg": "pool is dry"}),
    "monolog json": json.dumps({"message": "pool is dry", "level": 400, "datetime": ISO}),
    "coloured json": json.dumps({"time": ISO, "level": "Error ", "msg": "\x1b[31mpool is dry\x1b[0m"}) + ",",
    "rfc 3164": "<11>Mar  4 10:20:30 host file[9]: pool is dry",
    "rfc 5424": f'<11>1 {ISO} host file 9 - [a b="c\\]"] pool is dry',
    "rsyslog": "2025-03-04T10:20:30.000000+00:00 host file[9]: ERROR pool is dry",
    "kubectl": f"{ISO} 2025-03-04 18:20:30 ERROR pool is dry",
    "kubectl json": f'{ISO} {{"level":"error","msg":"pool is dry"}}',
}


@pytest.mark.parametrize("text", ERRORS.values(), ids=ERRORS)
def test_every_spelling_of_one_error_reads_the_same(text):
    [record] = parse(text)
    assert (record.time, record.service, record.level, record.message) == (T0, "file", Level.ERROR, "pool is dry")


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("error reading the index", Level.ERROR),
        ("connection error: refused", Level.ERROR),
        ("config: failed to load", Level.ERROR),
        ("数据库连接失败", Level.ERROR),
        ('"GET /pay HTTP/1.1" 503 UF', Level.ERROR),
        ("sync done errors=0 failed=0 error=null", Level.INFO),
        ("finished with no error, 0 failed", Level.INFO),
        ("GET /error.html", Level.INFO),
        ("sent ALERT to the pager", Level.INFO),
    ],
)
def test_a_line_with_no_level_keeps_its_words_and_is_judged_by_them(text, level):
    [record] = parse(f"2025/03/04 10:20:30 {text}")
    assert (record.message, record.level) == (text, level)


def test_a_named_level_outranks_the_words():
    assert parse(line(0, "retry failed, will try again"))[0].level == Level.INFO


def test_fields_give_the_service_and_stay_readable():
    fields = {"service": "cart", "msg": "no price", "sku": "茶", "err": {"code": 7, "stack": "Error: x\n at y"}}
    [record] = parse(json.dumps(fields | {"trace_id": "abc"}))
    assert (record.service, record.level, record.extra) == ("cart", Level.ERROR, "trace_id=abc")
    assert record.message == "no price sku=茶 err.code=7\nError: x\n at y"


def test_logfmt_loses_no_word():
    [record] = parse(r'level=warn msg="say \"hi\"" twice err=a err=b path="C:\\new"')
    assert record.message == r'say "hi" twice err=a b path=C:\new'


def test_an_access_line_takes_its_level_from_the_status():
    text = '10.0.0.1 - - [04/Mar/2025:18:20:30 +0800] "GET /pay?id=3 HTTP/1.1" {} 9 "-" "curl/8"'
    records = parse(*(text.format(status) for status in (200, 404, 502)))
    assert [record.level for record in records] == [Level.INFO, Level.WARNING, Level.ERROR]
    assert (records[2].time, records[2].message) == (T0, "GET /pay status=502")
    assert records[2].extra == '?id=3 10.0.0.1 - - 9 "-" "curl/8"'


def test_redis_marks_its_warnings():
    [record] = parse("7:M 04 Mar 2025 10:20:30.250 # Can't save in background")
    assert (record.time, record.level, record.message) == (T0 + 0.25, Level.WARNING, "Can't save in background")


def test_a_slow_query_is_one_record_led_by_its_statement():
    block = ["# Time: 250304 18:20:30", "# User@Host: a[a] @ [::1]", "# Query_time: 2.5  Lock_time: 0.1"]
    records = parse(*[*block, f"SET timestamp={T0:.0f};", "SELECT 1", "FROM errors;"] * 2)
    assert [(record.time, record.message.splitlines()[0]) for record in records] == [
        (T0, "slow query (2.5 s): SELECT 1 FROM errors;")
    ] * 2


WRAPPERS = {
    "bare": lambda text: text,
    "docker": lambda text: json.dumps({"log": text + "\n", "stream": "stderr", "time": ISO}),
    "cri": lambda text: f"{ISO} stderr F {text}",
    "kubectl": lambda text: f"{ISO} {text}",
    "syslog": lambda text: f"Mar  4 10:20:30 host file[1]: {text}",
}
TRACES = {
    "python": TRACEBACK,
    "java": ["org.pg.PSQLException: ERROR: no table", "\tat a.B.c(B.java:1)", "Caused by: java.io.EOFException"],
    "node": ["Error: connect ECONNREFUSED", "    at connect (node:net:1:2) {", "  errno: -111", "}"],
}


@pytest.mark.parametrize("wrap", WRAPPERS.values(), ids=WRAPPERS)
@pytest.mark.parametrize("trace", TRACES.values(), ids=TRACES)
@pytest.mark.parametrize("header", ["2025-03-04 10:20:30 ", ""], ids=["dated", "undated"])
def test_a_stack_trace_stays_with_its_record(wrap, trace, header):
    records = parse(*map(wrap, [f"{header}ERROR no total", *trace, f"{header}INFO next"]))
    assert [record.message for record in records] == ["\n".join(["no total", *filter(None, trace)]), "next"]


@pytest.mark.parametrize(
    "crash",
    [
        TRACEBACK,
        ["panic: nil map", "", "goroutine 1 [running]:", "main.(*Cart).Add(0x0)", "\t/app/main.go:9 +0x1d"],
        ['Exception in thread "main" java.lang.OutOfMemoryError: heap', "\tat a.B.c(B.java:1)"],
    ],
)
def test_a_crash_does_not_hide_under_the_info_line_before_it(crash):
    fine, dying = parse(line(0, "serving"), *crash)
    assert fine.message == "serving"
    assert (dying.time, dying.message) == (T0, "\n".join(filter(None, crash)))
    assert dying.level >= Level.ERROR


def test_traces_of_two_programs_are_not_mixed():
    lines = ["a[1]: ERROR one", "b[2]: ERROR two", "a[1]:   under one", "b[2]:   under two"]
    records = parse(*(f"Mar  4 10:20:30 host {text}" for text in lines))
    assert {record.service: record.message for record in records} == {"a": "one\n  under one", "b": "two\n  under two"}


def test_a_line_that_the_runtime_split_is_joined_across_the_other_stream():
    long = "x" * 16_384
    docker = [(long, "stdout"), ("other\n", "stderr"), ("end\n", "stdout")]
    cri = [f"{ISO} stdout P {long}", f"{ISO} stderr F other", f"{ISO} stdout F end"]
    for lines in (cri, [json.dumps({"log": text, "stream": stream, "time": ISO}) for text, stream in docker]):
        assert {record.message for record in parse(*lines)} == {"other", long + "end"}


def test_a_huge_trace_is_bounded_and_keeps_its_cause():
    [record] = parse(line(0, "boom", "ERROR"), *["\tat a.B.c(B.java:1)"] * 20_000, "Caused by: a.DiskError: full")
    assert len(record.message) < MAX_RECORD_LENGTH
    assert record.message.endswith("a.DiskError: full")


def test_only_a_time_with_no_zone_follows_the_setting():
    local, named = parse("2025-03-04 18:20:30 INFO a", "2025-03-04 10:20:30Z INFO b", zone=SHANGHAI)
    assert local.time == named.time == T0


def test_a_time_with_no_year_is_the_last_one_before_the_file_was_written():
    new_year = datetime(2026, 1, 1, 0, 5, tzinfo=UTC).timestamp()
    records = parse("Dec 31 23:59:00 host a[1]: x", "Jan  1 00:01:00 host a[1]: y", written=new_year)
    assert [record.time for record in records] == [new_year - 360, new_year - 240]


def test_a_date_that_could_be_two_days_is_not_guessed():
    [record] = parse("03/04/2025 10:20:30 WARN low disk")
    assert (record.time, record.level, record.message) == (None, Level.WARNING, "low disk")


def test_a_title_is_no_record_but_an_early_error_is():
    assert [record.message for record in parse("Export of cart", "=====", line(0, "a"))] == ["a"]
    early, _ = parse("cannot bind: permission refused", line(0, "a"))
    assert (early.time, early.level) == (T0, Level.ERROR)


@pytest.mark.parametrize("deep", ["[" * 100_000, '{"a":' * 100_000], ids=["arrays", "objects"])
def test_deep_json_is_just_text(deep):
    assert parse('{"a":' + deep)[0].message.startswith('{"a":')


@st.composite
def damaged(draw):
    text = draw(st.sampled_from([*ERRORS.values(), *TRACEBACK, *(wrap("x") for wrap in WRAPPERS.values())]))
    start = draw(st.integers(0, len(text)))
    patch = draw(st.text('09-:/ []{}"\\=,.TZ\n\t²İ', max_size=4) | st.text(max_size=4))
    return text[:start] + patch + text[start + draw(st.integers(0, 8)) :]


@given(st.lists(damaged(), max_size=40))
def test_damaged_lines_give_sound_records(lines):
    records = parse(*lines)
    assert len(records) <= len(lines)
    for record in records:
        assert record.time is None or datetime.fromtimestamp(record.time, UTC).year < 2101
        assert isinstance(record.level, Level)
        assert "\n" not in template_of(record.message)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


@given(st.dictionaries(st.sampled_from(["log", "time", "level", "msg", "service", "status", "stack", "stream"]), JSON))
def test_a_field_may_hold_anything(fields):
    for record in parse(json.dumps(fields)):
        assert (type(record.message), type(record.service), type(record.level)) == (str, str, Level)
        assert record.time is None or 0 < record.time < 5e9


@given(
    st.lists(
        st.tuples(st.sampled_from(list(Level)), st.from_regex(r"[a-z]{1,9}( [a-z订单=0-9]{1,9}){0,4}", fullmatch=True))
    ),
    st.sampled_from(list(WRAPPERS.values())),
    st.sampled_from(["", "\n", "\r\n"]),
)
def test_what_was_logged_comes_back_through_any_wrapper(logged, wrap, ending):
    records = parse(*(wrap(line(0, message, level.name)) + ending for level, message in logged))
    assert [(record.level, record.message) for record in records] == logged


def test_the_recorded_logs_match_their_counts():
    folder = shared_data("logs")
    for name, expected in json.loads((folder / "expected.json").read_text())["files"].items():
        first, last = (datetime.fromisoformat(expected[end]) for end in ("first", "last"))
        span = [moment.replace(tzinfo=moment.tzinfo or SHANGHAI).timestamp() for moment in (first, last)]
        records = parse(*(folder / name).read_text().splitlines(), zone=SHANGHAI, written=span[1])
        errors = sum(record.level >= Level.ERROR for record in records)
        assert (len(records), errors) == (expected["records"], expected["error_records"]), name
        assert [records[0].time, records[-1].time] == pytest.approx(span, abs=1e-3), name


@pytest.mark.parametrize(
    "text",
    [
        "[2025-03-04 10:20:30,000: WARNING/ForkPoolWorker-1] pool is low",
        "2025-03-04 10:20:30.000 GMT [12] app@shop WARNING:  pool is low",
        "2025-03-04 10:20:30.000 WET [12] app@shop WARNING:  pool is low",
        "2025-03-04 10:20:30 UTC:10.0.0.1(5555):app@shop:[12]:WARNING:  pool is low",
        "2025.03.04 10:20:30.000000 [ 123 ] {5f-a1} <Warning> pool is low",
        "W20250304 10:20:30.000000 12 pool.cc:8] pool is low",
        "[Nest] 12  - 2025-03-04 10:20:30    WARN pool is low",
        json.dumps({"timeUnixNano": T0 * 10**9, "severityText": "WARN", "body": {"stringValue": "pool is low"}}),
        json.dumps({"timestamp": ISO, "severity": "WARNING", "jsonPayload": {"message": "pool is low"}}),
    ],
    ids=["celery", "gmt", "named zone", "rds", "clickhouse", "glog", "tag first", "opentelemetry", "cloud logging"],
)
def test_a_warning_is_read_though_its_words_do_not_give_it_away(text):
    [record] = parse(text)
    assert (record.time, record.level, record.message) == (T0, Level.WARNING, "pool is low")


@pytest.mark.parametrize(
    "text",
    [
        '10.0.0.1 - - [2025-03-04T10:20:30+00:00] "GET /pay?id=3 HTTP/1.1" 503 9',
        "10.0.0.1:5 [04/Mar/2025:10:20:30.000] web pay/a 0/0/-1/-1/3 503 9 - - SC-- 1/1/0/0/0 0/0 "
        '"GET /pay?id=3 HTTP/1.1"',
        f'https {ISO} app/lb/50 10.0.0.1:5 10.0.0.2:80 0.1 0.1 0.1 503 - 0 57 "GET /pay?id=3 HTTP/1.1" "curl/8"',
        '[GIN] 2025/03/04 - 10:20:30 | 503 |     1.2ms |     10.0.0.1 | GET      "/pay?id=3"',
    ],
    ids=["iso time", "haproxy", "alb", "gin"],
)
def test_other_access_logs_read_as_the_common_one(text):
    [record] = parse(text)
    assert (record.time, record.level, record.message) == (T0, Level.ERROR, "GET /pay status=503")
    assert "10.0.0.1" in record.extra


@pytest.mark.parametrize(
    "prefix",
    ["{}-1  | ", "{}_12 | ", "{}    | ", "\x1b[36m{}-1  | \x1b[0m", "[pod/{}-5f6585d649-fnmft/web] ", "0|{}  | "],
)
def test_merged_output_is_parted_by_who_spoke(prefix):
    cart, pay = prefix.format("cart"), prefix.format("pay")
    first, *rest = [cart + text for text in ("2025-03-04 10:20:30 ERROR no total", *TRACEBACK)]
    records = parse(first, pay + ISO + ' {"level":"warn","msg":"slow"}', *rest)
    assert [(record.time, record.service, record.level, record.message) for record in records] == [
        (T0, "cart", Level.ERROR, "\n".join(["no total", *filter(None, TRACEBACK)])),
        (T0, "pay", Level.WARNING, "slow"),
    ]


def test_a_padded_level_is_no_speaker():
    [record] = parse("warn  | pool is low")
    assert (record.service, record.level) == ("file", Level.WARNING)
