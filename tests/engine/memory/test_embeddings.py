"""The plumbing of search by meaning. `benchmarks/recall.py` measures how well a real model does."""

import json
import subprocess
import sys

import pytest
from structlog.testing import capture_logs

from engine.memory.embeddings import Embeddings
from engine.memory.encoder import Encoder
from engine.memory.note import Note
from engine.memory.notebook import Notebook
from tests.engine.memory.models import model_of_meanings, random_model
from tests.support import ROOT, eventually


@pytest.fixture
def model(tmp_path):
    return model_of_meanings(tmp_path / "model", "disk festplatte", "certificate zertifikat", "lunch sandwich")


@pytest.fixture
def open_notebook(tmp_path, model):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/disk.md").write_text("# Disk full\n\nRun tidyctl on the machine.")
    (tmp_path / "notes/tls.md").write_text("# Certificate expired\n\nRenew it.")
    return lambda wait=60: Notebook(tmp_path / "notes", embeddings=Embeddings(model, tmp_path / "vectors", wait))


async def found(notebook, query):
    return [note.stem for note in await notebook.search(query)]


def test_the_encoder_agrees_with_the_transformers_library(tmp_path):
    encoder = Encoder(random_model(tmp_path, list("abcdefgh")))
    from_its_modernbert = [0.06312, -0.24389, -0.18456, 0.02166, 0.43854, 0.39506]
    assert encoder.encode("a b c d e f g h")[:6] == pytest.approx(from_its_modernbert, abs=1e-4)
    assert encoder.encode("a b " * 5000) == pytest.approx(encoder.encode("a b " * 64))


@pytest.mark.parametrize(
    ("query", "notes"),
    [
        ("die Festplatte ist voll", ["disk"]),
        ("Zertifikat abgelaufen \ud800", ["tls"]),
        ("tidyctl", ["disk"]),
        ("the sandwich machine is full at lunch", []),
        ("", []),
    ],
)
async def test_meaning_finds_what_words_miss_and_drops_what_they_mistake(open_notebook, query, notes):
    assert await found(open_notebook(), query) == notes


async def test_only_new_and_edited_notes_are_read_again(open_notebook, tmp_path):
    await open_notebook().search("disk")
    notebook = open_notebook()
    with capture_logs() as logs:
        assert await found(notebook, "Festplatte") == ["disk"]
        await notebook.save(Note(title="Lunch", body="At noon."))
        (tmp_path / "notes/tls.md").write_text("# Disk slow")
        assert await found(notebook, "sandwich") == ["lunch"]
    assert [each["count"] for each in logs if each["event"] == "reading_notes_for_meaning"] == [2]
    assert await found(notebook, "Zertifikat") == []


async def test_words_serve_until_the_notes_are_read(open_notebook):
    notebook = open_notebook(wait=0)
    assert await found(notebook, "the disk is full") == ["disk"]
    await eventually(lambda: found(notebook, "Festplatte"))


@pytest.mark.parametrize("content", [b"", b"not an array", b"\x93NUMPY\x01\x00"])
async def test_a_damaged_cache_is_made_again(open_notebook, tmp_path, content):
    (tmp_path / "vectors").write_bytes(content)
    assert await found(open_notebook(), "Festplatte") == ["disk"]


@pytest.mark.parametrize(
    ("file", "content"),
    [("model.safetensors", "cut off"), ("tokenizer.json", "{}"), ("config.json", json.dumps({"model_type": "bert"}))],
)
async def test_words_serve_when_the_model_is_broken(open_notebook, model, file, content):
    (model / file).write_text(content)
    notebook = open_notebook()
    with capture_logs() as logs:
        assert [await found(notebook, query) for query in ("disk full", "Festplatte")] == [["disk"], []]
    assert [each["event"] for each in logs].count("searching_by_words_alone") == 1


def test_nothing_of_the_extra_is_imported_until_it_is_needed():
    check = "import sys, bot.toolbox.notes as notes; sys.exit(any(name in sys.modules for name in notes.LIBRARIES))"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0
