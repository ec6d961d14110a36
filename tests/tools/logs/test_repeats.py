"""Counting repeats in bulk, and reading a file in pieces, must give what parsing every line gives."""

import json
import random
import re
import uuid
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support import shared_data
from tests.tools.logs.samples import START, T0, TRACEBACK, write
from tools.diagnosis.inspect.process import INSPECTOR
from tools.diagnosis.observe.log_watch import LogWatch
from tools.logs import file as file_module
from tools.logs import sorter
from tools.logs.file import Dialect, LogFile, Piece
from tools.logs.finding import find
from tools.logs.record import Level
from tools.logs.tally import Question, Tally, pieces_of, tally_piece
from tools.logs.times import Clock

QUESTION = Question((T0 + 100, T0 + 280), (T0 + 20, T0 + 100))
PIDS = [*[7] * 20, 70, "07"]  # the last is not JSON
NUMBERS = {"DEBUG": 20, "INFO": 30, "WARNING": 40, "ERROR": 50}


def said(chance):
    """Each has a number, an id or a letter from a to f that changes how it is read, or seems to and does not."""
    number, status = chance.randrange(10 ** chance.randint(1, 11)), chance.choice([200, 200, 404, 503, 777])
    return chance.choice(
        [
            f"order {number} accepted total={chance.random() * 100:.2f}",
            f"GET /api/orders/{number} {status} took {number % 900}ms",
            f"answered status={status} duration={chance.random():.3f}s request_id={number}",
            f"cart {uuid.UUID(int=chance.getrandbits(128))} saved trace_id={chance.randrange(60):02x}{'c0ffee' * 5}",
            f"sweep done errors={chance.choice([0, 0, 3])}",
            f"child {number % 99} got signal {chance.choice([1, 9, 15])}",
            f"the {chance.choice(['bad', 'dad', 'faded'])} feed {chance.choice(['filed', 'failed'])} at 0x{number:x}",
            f"cannot reach 10.0.0.{chance.randint(1, 2)}:5432: refused",
            "cannot reach ledger:8080",
            f"{chance.choice(['订单', '库存'])} {number:012} 完成",
        ]
    )


def text(at, level, message, chance):
    return f"{at:%F %T},{at.microsecond // 1000:03} {level} [shop.orders] {message}"


def cri(at, level, message, chance):
    stream, line = chance.choice(["stdout", "stderr"]), text(at, level, message, chance)
    parts = [f"P {line[:30]}", f"F {line}"] if chance.random() < 0.01 else [f"F {line}"]
    parts += [f"F {each}" for each in TRACEBACK] if chance.random() < 0.01 else []
    return "\n".join(f"{at.isoformat()} {stream} {part}" for part in parts)


def docker(at, line):
    return json.dumps({"log": f"{line}\n", "stream": "stdout", "time": at.isoformat()}, separators=",:")


LAYOUTS = {
    "text": text,
    "no level": lambda at, level, message, _: f"{at:%Y/%m/%d %T.%f} {message}",
    "go": lambda at, level, message, _: f"{at:%FT%T.%f}".rstrip("0.") + f"Z\t{level.lower()}\t{message}",
    "json": lambda at, level, message, chance: json.dumps(
        {"time": at.isoformat(), "level": level, "msg": message, "service": f"cart{chance.randint(1, 2)}"}
    ),
    "pino": lambda at, level, message, chance: (
        f'{{"level":{NUMBERS[level]},"time":{round(at.timestamp() * 1000)},"pid":{chance.choice(PIDS)},'
        f'"msg":"{message}"}}'
    ),
    "logfmt": lambda at, level, message, _: f'ts={at.isoformat()} caller=shop.go:51 level={level} msg="{message}"',
    "access": lambda at, level, message, chance: (
        f'10.0.0.7 - - [{at:%d/%b/%Y:%T %z}] "GET /orders/{len(message)} HTTP/1.{chance.randrange(2)}" '
        f"{chance.choice([200, 200, 404, 502])} {chance.randrange(600)}"
    ),
    "syslog": lambda at, level, message, chance: (
        f"<{chance.choice([11, 14])}>{at.isoformat()} web-1 cart[{chance.randint(7, 8)}]: {at:%F %T} {message}"
    ),
    "cri": cri,
    "docker": lambda at, *line: docker(at, text(at, *line)),
}


def generated(layout, seed, count=4000):
    chance = random.Random(seed)
    for index in range(count):
        at = START + timedelta(milliseconds=index * 300_000 // count + 1)
        level = chance.choices(list(NUMBERS), [1, 12, 2, 3])[0]
        yield LAYOUTS[layout](at, level, said(chance), chance)
        if chance.random() < 0.01 and layout != "cri":
            for odd in chance.choice([TRACEBACK, ["  and one line more"], ["stray"], [""], ["panic: no room"]]):
                yield docker(at, odd) if layout == "docker" else odd


def blank(question):
    ignored = [(question.window[0] + 30, question.window[0] + 40)]
    return Tally(question, LogWatch(question.window[0], INSPECTOR.lines, ignored))


def quickly(path, question=QUESTION, skimming=False):
    tally = blank(question)
    [pieces] = pieces_of(find([str(path)], Dialect(UTC), None, None).files, question)
    for piece in pieces:
        tally.merge(tally_piece(tally.blank(skimming), piece))
    return tally


def carefully(path, question=QUESTION):
    tally, (start, end) = blank(question), question.window
    [file] = find([str(path)], Dialect(UTC), None, None).files
    for batch in LogFile(file).read(Piece(file, 0, None, file.size), question.spans):
        tally.add_baseline(batch.records)
        tally.add([record for record in batch.records if record.time is None or start <= record.time <= end])
    return tally


def learnt(tally, least=Level.DEBUG):
    """Of records that share a time, either may be the example or the latest."""
    tally.fold.compare(tally.earlier_services)
    logs, folded = tally.watch.logs.items(), [*tally.fold.templates(), *tally.fold.stopped()]
    found = {
        "templates": {
            (t.service, t.level, t.template): (t.count, t.before, t.first, t.last, t.is_new)
            for t in folded
            if t.level >= least
        },
        "latest": [[record.time for record in tally.fold.latest.of(level)] for level in Level if level >= least],
        "spans": {name: (log.first, log.last) for name, log in logs},
        "complaints": {
            (name, kind): (count.per_second, count.in_request, count.latest.time)
            for name, log in logs
            for kind, count in log.counts.items()
            if kind.level >= least
        },
        "left out": tally.watch.left_out,
    }
    if least == Level.DEBUG:
        found["routes"] = {name: log.routes for name, log in logs}
        found["requests"] = sorted([(*step[:2], *step[3:]) for step in steps] for steps in tally.watch.requests())
        found["durations"] = {
            (name, at): (round(sum_, 6), n) for name, log in logs for at, (sum_, n) in log.durations.items()
        }
    return found


def share_in_bulk(path):
    [file], counts = find([str(path)], Dialect(UTC), None, None).files, []
    batches = LogFile(file).read(
        Piece(file, 0, None, 0), [(0, 2**32)], lambda repeats: counts.append(len(repeats.lines))
    )
    parsed = sum(len(batch.records) for batch in batches)
    return sum(counts) / (sum(counts) + parsed)


@pytest.fixture
def eagerly(monkeypatch):
    """So that a short log goes every way that a long one does."""
    monkeypatch.setattr(sorter, "WORTH_A_STENCIL", 2)
    monkeypatch.setattr(sorter, "MIN_REPEATS", 1)
    monkeypatch.setattr(file_module, "PIECE_BYTES", 100_000)
    monkeypatch.setattr(file_module, "SORTED_BYTES", 60_000)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_generated_logs(tmp_path, eagerly, layout):
    path = write(tmp_path / "cart.log", generated(layout, seed=1))
    quick, careful = quickly(path), carefully(path)

    assert learnt(quick) == learnt(careful)
    assert share_in_bulk(path) > 0.4
    if layout != "access":  # whose times are whole seconds
        assert {t.example for t in quick.fold.templates()} == {t.example for t in careful.fold.templates()}
        assert all(quick.fold.latest.of(level) == careful.fold.latest.of(level) for level in Level)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_skimming_misses_no_warning_or_error(tmp_path, layout):
    path = write(tmp_path / "cart.log", generated(layout, seed=2))
    skimmed = quickly(path, skimming=True)
    assert learnt(skimmed, Level.WARNING) == learnt(carefully(path), Level.WARNING)
    assert min(each.level for each in skimmed.fold.templates()) >= Level.WARNING


def test_recorded_logs(eagerly):
    paths = [*shared_data("logs").glob("*.log"), *shared_data("logs").glob("*.jsonl")]
    question = Question((1, 2**32), (0, 1))
    for path in paths:
        assert learnt(quickly(path, question)) == learnt(carefully(path, question)), path
    assert sum(share_in_bulk(path) > 0.1 for path in paths) >= 5


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_pieces_of_a_file_however_it_was_saved(tmp_path, eagerly, encoding, line_end):
    clean = write(tmp_path / "cart.log", generated("text", seed=3))
    saved = write(tmp_path / "saved" / "cart.log", [])
    saved.write_bytes(re.sub("\n", line_end, clean.read_text()).encode(encoding))
    assert learnt(quickly(saved))["templates"] == learnt(carefully(clean))["templates"]


@pytest.mark.parametrize("day", ["2025-03-30", "2025-10-26"])
def test_many_times_are_read_as_each_is_when_the_clocks_change(day):
    moments = (datetime.fromisoformat(day) + timedelta(seconds=97.31 * n) for n in range(200))
    stamps = [f"{moment:%F %T.%f}" for moment in moments]
    clock = Clock(ZoneInfo("Europe/Berlin"))
    for some in (stamps, stamps[:50], stamps[60:130], stamps[::-1]):
        assert clock.read_all(some) == [clock.read(stamp) for stamp in some]
