import subprocess
from functools import cache

import pytest

from tests.support import missing, need
from tests.tools.documents.samples import lines, pdf, picture

PACKAGES = {"pdftotext": "poppler-utils poppler-data", "pdftoppm": "poppler-utils", "tesseract": "tesseract-ocr"}


@pytest.fixture
def poppler():
    program = need("pdftotext", install=f"apt-get install {PACKAGES['pdftotext']}")
    if "中" not in _output(program, "-", "-", given=pdf(lines("中", font="Chinese"))):
        missing("poppler's Chinese tables", install="apt-get install poppler-data")
    return program


@pytest.fixture
def tesseract(poppler):
    install = "apt-get install tesseract-ocr tesseract-ocr-eng tesseract-ocr-osd tesseract-ocr-chi-sim"
    program = need("tesseract", install=install)
    for language in {"eng", "osd", "chi_sim"}.difference(_output(program, "--list-langs").split()):
        missing(f"tesseract's {language}", install=install)
    if not _can_draw_letters():
        missing("a font", install="apt-get install fonts-dejavu-core")
    return program


@cache
def _output(*command, given=b""):
    return subprocess.run(command, input=given, capture_output=True).stdout.decode(errors="replace")


@cache
def _can_draw_letters():
    return picture(lines("A")) != picture("")


@pytest.fixture
def only_programs(tmp_path, monkeypatch):
    """Make it a machine on which only these programs are installed."""

    def keep(*programs):
        (folder := tmp_path / "bin").mkdir()
        for program in programs:
            (folder / program).symlink_to(need(program, install=f"apt-get install {PACKAGES[program]}"))
        monkeypatch.setenv("PATH", str(folder))
        return folder

    return keep
