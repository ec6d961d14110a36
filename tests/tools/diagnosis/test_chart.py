import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread

from tests.support import ROOT
from tests.tools.diagnosis.history import ALERTED
from tools.diagnosis import chart
from tools.diagnosis.types import Chart, Panel

POINTS = tuple((ALERTED.timestamp() + 15 * n, 0.01 if n < 0 else 0.4) for n in range(-60, 8))
CHART = Chart((Panel("web: Errors", "", POINTS, 0.1), Panel("payments", "ratio", POINTS, measure="errors")), ALERTED)


def has(picture, colour):
    return (abs(imread(io.BytesIO(picture))[..., :3] - to_rgb(colour)).max(axis=2) < 0.01).any()


def test_it_shows_the_symptom_the_suspect_and_any_deploy():
    plain = chart.render(CHART, "en")
    assert has(plain, chart.SYMPTOM)
    assert has(plain, chart.SUSPECT)
    assert not has(plain, chart.DEPLOY)
    assert has(
        chart.render(replace(CHART, deploys=((ALERTED - timedelta(minutes=2), "payments"),)), "en"), chart.DEPLOY
    )


@pytest.mark.filterwarnings("error")  # a missing glyph is a warning
@pytest.mark.parametrize("fonts", [chart.FONTS, chart.FONTS[:1]], ids=["installed fonts", "no Chinese font"])
def test_any_text_is_drawn_as_text(monkeypatch, fonts):
    monkeypatch.setattr(chart, "FONTS", fonts)
    odd = "$\\nope{$ 支付 🧨 \U00013000\n" + "x" * 500
    picture = chart.render(
        Chart((Panel(odd, "bytes", POINTS[:1], measure="memory"),), ALERTED, ((ALERTED, odd),)), "zh"
    )
    assert picture.startswith(b"\x89PNG")


def test_threads_do_not_disturb_each_other():
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(lambda _: chart.render(CHART, "en"), range(3)))) == 1


def test_importing_it_does_not_import_matplotlib():
    code = "import sys, tools.diagnosis.chart; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
