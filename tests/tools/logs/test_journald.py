"""Against the real journalctl, on journal files made by systemd-journal-remote."""

import struct
import subprocess

import psutil
import pytest

from engine.result import ToolError
from tests.support import need
from tests.tools.logs.samples import T0, TRACEBACK, read, window
from tools.logs.config import JournaldConfig
from tools.logs.journald import Journald
from tools.logs.record import Level

INSTALL = "apt-get install systemd systemd-journal-remote"
CART = {"_SYSTEMD_UNIT": "cart.service", "_PID": "7", "_TRANSPORT": "stdout", "PRIORITY": "6"}


@pytest.fixture
def journal(tmp_path):
    need("journalctl", install=INSTALL)
    writer = need("/lib/systemd/systemd-journal-remote", "/usr/lib/systemd/systemd-journal-remote", install=INSTALL)

    def journal(entries, **settings):
        export = bytearray()
        for second, message, fields in entries:
            micros = round(second * 10**6)
            stamps = {"__REALTIME_TIMESTAMP": int(T0) * 10**6 + micros, "__MONOTONIC_TIMESTAMP": 10**9 + micros}
            for name, value in (stamps | {"_BOOT_ID": "ab" * 16} | fields).items():
                export += f"{name}={value}\n".encode()
            export += b"MESSAGE\n" + struct.pack("<Q", len(message.encode())) + message.encode() + b"\n\n"
        subprocess.run(
            [writer, f"--output={tmp_path}/test.journal", "-"], input=export, check=True, capture_output=True
        )
        return Journald("journal", JournaldConfig(directory=tmp_path, **settings))

    return journal


async def test_entries_become_records(journal):
    source = journal(
        [
            (-0.5, "too early", CART),
            *((1 + index / 1000, text, CART) for index, text in enumerate(["ERROR no total", *TRACEBACK])),
            (2, "\x1b[33mWARN\x1b[0m 库存不足", CART),
            (3, "Main process exited", {"_SYSTEMD_UNIT": "init.scope", "UNIT": "cart.service", "PRIORITY": "4"}),
            (4, "Killed process 7", {"SYSLOG_IDENTIFIER": "kernel", "PRIORITY": "3"}),
            (5, "x" * 9000, {"_SYSTEMD_UNIT": "docker.service", "CONTAINER_NAME": "pay", "PRIORITY": "3"}),
            (600.5, "too late", CART),
        ]
    )
    records, notes = await read(source)
    assert [(record.time - T0, record.service, record.level, record.message) for record in records] == [
        (1, "cart", Level.ERROR, "\n".join(["no total", *filter(None, TRACEBACK)])),
        (2, "cart", Level.WARNING, "库存不足"),
        (3, "cart", Level.WARNING, "Main process exited"),
        (4, "kernel", Level.ERROR, "Killed process 7"),
        (5, "pay", Level.INFO, "x" * 9000),
    ]
    assert notes == []
    assert [check.state for check in await source.check()] == ["ok"]
    assert len((await read(source, service="cart"))[0]) == 3
    assert await read(source, window(700, 800)) == ([], [])


async def test_units_narrow_the_journal(journal):
    source = journal([(1, "a", CART), (2, "b", {"_SYSTEMD_UNIT": "pay.service"})], units="pay*")
    assert [record.message for record in (await read(source))[0]] == ["b"]


async def test_a_long_journal_is_read_whole_and_can_be_left_early(journal):
    lines = ["ERROR no total", *TRACEBACK[:4]]
    source = journal([(n // 5 * 0.3 + n % 5 / 1000, lines[n % 5], CART) for n in range(5000)])
    assert [record.message.count("\n") for record in (await read(source))[0]] == [4] * 1000

    batches = source.read(window(), None)
    await anext(batches)
    await batches.aclose()
    assert not [child for child in psutil.Process().children() if child.name() == "journalctl"]


async def test_no_journal_is_an_error(tmp_path, monkeypatch):
    need("journalctl", install=INSTALL)
    source = Journald("journal", JournaldConfig(directory=tmp_path))
    with pytest.raises(ToolError, match="journal: No journal files"):
        await read(source)
    monkeypatch.setenv("PATH", str(tmp_path))
    [check] = await source.check()
    assert (check.state, check.detail) == ("failed", "cannot run journalctl: No such file or directory")
