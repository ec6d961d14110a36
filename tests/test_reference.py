import runpy

import pytest

from tests.support import ROOT

FOLDER = ROOT / "docs" / "reference"


@pytest.fixture(scope="module")
def pages():
    return runpy.run_path(str(FOLDER / "generate.py"))["pages"]()


def test_the_reference_matches_the_code(pages):
    stale = [name for name, text in pages.items() if (FOLDER / name).read_text("utf-8") != text]
    assert not stale, "Run: uv run python docs/reference/generate.py"


def test_every_setting_argument_and_route_is_described(pages):
    undescribed = [
        line for text in pages.values() for line in text.splitlines() if "| None" in line or ": None" in line
    ]
    assert not undescribed, "Give each a docstring, or a help text"
