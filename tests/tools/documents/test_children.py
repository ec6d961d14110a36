import asyncio
import os
import sys
import tempfile

import psutil
import pytest

from tests.support import eventually
from tests.tools.documents.samples import lines, pdf, read
from tools.documents import children


async def test_memory_is_limited():
    assert await children.call(bytes, 3) == b"\0\0\0"
    with pytest.raises(children.OverLimit):
        await children.call(bytearray, children.MAX_MEMORY_BYTES)


async def test_time_is_limited(monkeypatch):
    monkeypatch.setattr(children, "MAX_SECONDS", 0.2)
    with pytest.raises(children.OverLimit):
        await children.run("sleep", "600")


async def test_output_is_limited():
    with pytest.raises(children.OverLimit):
        await children.run("yes")


async def test_a_talkative_child_is_heard_out():
    finished = await children.run(sys.executable, "-c", "import sys; sys.stderr.write('e' * 10**6); print('done')")
    assert (finished.output, len(finished.errors)) == (b"done\n", children.KEPT_ERROR_BYTES)


async def test_children_see_no_secrets(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "a secret")
    assert await children.call(os.getenv, "OPENAI_API_KEY") is None


async def test_cancelling_a_call_ends_its_child_and_removes_its_files(only_programs, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    stuck, pid_file = only_programs() / "pdftotext", tmp_path / "pid"
    stuck.write_text(f"#!/bin/sh\necho $$ > {pid_file}\nexec /bin/sleep 600\n")
    stuck.chmod(0o755)
    reading = asyncio.create_task(read(pdf(lines("A page"))))
    pid = int(await eventually(lambda: pid_file.exists() and pid_file.read_text()))
    assert list(scratch.iterdir())
    reading.cancel()
    await asyncio.wait([reading])
    assert not psutil.pid_exists(pid)
    assert not list(scratch.iterdir())
