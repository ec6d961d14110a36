import pytest

from tests.support import need

PACKAGES = {"pdftotext": "poppler-utils poppler-data", "pdftoppm": "poppler-utils", "tesseract": "tesseract-ocr"}


@pytest.fixture
def poppler():
    return need("pdftotext", install=f"apt-get install {PACKAGES['pdftotext']}")


@pytest.fixture
def tesseract(poppler):
    return need("tesseract", install="apt-get install tesseract-ocr tesseract-ocr-chi-sim fonts-noto-cjk")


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
