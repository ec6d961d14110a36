"""deploy/dev.sh, on a copy of the source."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

from tests.deploy.stack import answers
from tests.support import ROOT, eventually, free_port, running


async def test_restarts_on_a_change_and_outlives_a_broken_one(tmp_path):
    root, log = tmp_path / "a checkout", Path("dev.log")
    for folder in ("bot", "engine", "tools", "memories", "deploy"):
        shutil.copytree(ROOT / folder, root / folder)
    (root / ".venv").symlink_to(sys.prefix)
    port, entry = free_port(), root / "bot/__main__.py"
    source, health = entry.read_text(), f"http://127.0.0.1:{port}/healthz"

    with running([root / "deploy/dev.sh"], log, env=os.environ | {"PULSE_PORT": str(port)}):
        await eventually(lambda: '"event": "ready"' in log.read_text(), 60)

        entry.write_text("def half_written(")
        await eventually(lambda: "SyntaxError" in log.read_text(), 60)
        assert not answers(health)

        await asyncio.sleep(1)  # the watcher sees a file's time in whole seconds
        entry.write_text(f"print('as edited', flush=True)\n{source}")
        await eventually(lambda: answers(health), 60)
        assert "as edited" in log.read_text()

    assert not answers(health)
