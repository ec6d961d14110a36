import re
import subprocess
import sys

import pytest

from tests.support import ROOT


@pytest.mark.timeout(400)
def test_nothing_is_lost_or_doubled_by_eight_kills():
    command = [sys.executable, "-m", "benchmarks.kills", "--kills", "8"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"(\d+) of them during a job", done.stdout)[1]) >= 4
