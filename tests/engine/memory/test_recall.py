import json
import shutil
from collections import Counter
from pathlib import Path

import pytest

from engine.budget import Budget
from engine.memory import recall as recall_module
from engine.memory.glossary import SYNONYMS
from engine.memory.note import Note
from engine.memory.notebook import Notebook
from engine.memory.recall import recall
from engine.memory.search import FEW_NOTES
from engine.memory.words import stem_of
from tests.engine.model_support import connected
from tests.fakes.model import fails, says, stalls
from tests.support import shared_data


@pytest.fixture
async def notebook(tmp_path):
    notebook = Notebook(tmp_path / "notes")
    await notebook.start()
    return notebook


async def recalled(notebook, query, model=None, **options):
    return [note.stem for note in await recall(notebook, query, model, **options)]


@pytest.mark.parametrize(
    ("query", "note"),
    [
        ("orders consumer stuck, messages piling up", "kafka-consumer-lag"),
        ("payments returns 502s since the deploy", "high-error-rate"),
        ("how do I fix an expired cert?", "certificate-expiry"),
        ("crashloopbackoff", "pod-restarts"),
        ("NotEnoughReplicasException", "kafka-under-replicated-partitions"),
        ("ＫＡＦＫＡ消息积压怎么办", "kafka-consumer-lag"),
        ("磁盘满了", "disk-full"),
        ("ENOSPC", "disk-full"),
        ("running low on disk", "disk-full"),
        ("the exporter isn’t answering", "target-down"),
        ("java heap keeps growing on the billing service", "out-of-memory"),
    ],
)
async def test_a_symptom_finds_its_runbook_with_no_model(notebook, query, note):
    assert (await recalled(notebook, query))[0] == note


@pytest.mark.parametrize("query", ["", "?", "good morning", "recipe for a slow cooked beef stew", "中午吃什么比较好"])
async def test_an_off_topic_question_recalls_nothing(notebook, query):
    assert await recalled(notebook, query) == []


async def shelf(folder, titles, *, padded=False):
    for number, title in enumerate([*titles, *(f"Team {number:03} rota" for number in range(FEW_NOTES * padded))]):
        (folder / f"{number:03}.md").write_text(f"# {title}\n")
    return Notebook(folder)


async def titles_found(notebook, query):
    return [note.title for note in await notebook.search(query)]


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("eth1 goes up and down", "Network interface flapping"),
        ("pushes to Thanos can't keep up", "Remote write behind"),
        ("the volume is at 97%", "Volume full"),
        ("网卡时好时坏", "Network interface flapping"),
    ],
)
async def test_a_turn_of_phrase_stands_for_the_runbooks_words(tmp_path, query, title):
    decoys = ["Network interface errors", "Remote write errors", "Volume errors"]
    notebook = await shelf(tmp_path, [*decoys, "Network interface flapping", "Remote write behind", "Volume full"])
    assert (await titles_found(notebook, query))[0] == title


async def test_words_that_no_note_uses_give_an_off_topic_question_away(tmp_path):
    notebook = await shelf(tmp_path, ["Node errors", "Ledger export"], padded=True)
    assert await titles_found(notebook, "the machine is broken") == ["Node errors"]
    assert await titles_found(notebook, "the espresso machine is broken") == []
    assert await titles_found(notebook, "the espresso node is broken") == ["Node errors"]
    assert await titles_found(notebook, "ledger trouble") == ["Ledger export"]


async def test_a_note_for_one_product_does_not_answer_for_another(tmp_path):
    notebook = await shelf(tmp_path, ["MariaDB replication lag", "PostgreSQL replication lag", "Replication lag"])
    assert await titles_found(notebook, "mysql replication lags") == ["MariaDB replication lag", "Replication lag"]
    assert (await titles_found(notebook, "replication lags"))[0] == "Replication lag"


def test_no_word_has_two_meanings():
    stems = Counter(stem for group in SYNONYMS for stem in {stem_of(word) for word in group})
    assert [stem for stem, groups in stems.items() if groups > 1] == []


async def test_a_lone_chinese_note_is_found_in_either_language(tmp_path):
    notebook = Notebook(tmp_path)
    await notebook.save(Note(title="优惠券服务内存泄漏", body="重启后恢复。"))
    for query in ("优惠券又出问题了", "memory"):
        assert await recalled(notebook, query) == ["优惠券服务内存泄漏"]


async def test_the_model_picks_from_descriptions_and_invents_nothing(notebook):
    await notebook.save(Note(title="Secret", body="x"))
    (notebook.folder / "secret.md").write_text("# Secret\n\npassword=hunter2-hunter2")
    reply, budget = says('Of [these]:\n```json\n["made-up.md", "high-cpu.md", "high-cpu.md"]\n```'), Budget()
    async with connected([reply, says("[]")]) as (model, server):
        assert await recalled(notebook, "the fans are screaming", model, budget=budget) == ["high-cpu"]
        assert await recalled(notebook, "kafka lag, the novel", model) == []
    sent = json.dumps(server.requests[0])
    assert "short of CPU" in sent
    assert "iowait" not in sent
    assert "hunter2" not in sent
    assert budget.tokens > 0


async def test_a_large_notebook_is_shortlisted_first(notebook, monkeypatch):
    monkeypatch.setattr(recall_module, "SHORTLIST_LENGTH", 2)
    async with connected([says('["disk-full.md", "kafka-consumer-lag.md"]')]) as (model, server):
        assert await recalled(notebook, "kafka", model) == ["kafka-consumer-lag"]
        assert await recalled(notebook, "xylophone", model) == []
    assert len(server.requests) == 1


@pytest.mark.parametrize("reply", [fails(401), says("I would rather not."), says('["a" "b"]'), stalls()])
async def test_the_search_serves_when_the_model_fails(notebook, monkeypatch, reply):
    monkeypatch.setattr(recall_module, "PICK_SECONDS", 0.5)
    async with connected([reply]) as (model, _):
        assert (await recalled(notebook, "kafka lag", model))[0] == "kafka-consumer-lag"


async def test_the_note_named_for_the_alert_comes_first_whatever_the_model_says(notebook):
    async with connected([says('["high-cpu.md"]')]) as (model, _):
        assert await recalled(notebook, "cpu", model, alert_name="InstanceDown") == ["target-down", "high-cpu"]


async def test_most_symptoms_find_a_public_runbook(tmp_path):
    shutil.copytree(shared_data("runbooks"), tmp_path / "notes", ignore=shutil.ignore_patterns("README.md"))
    notebook, queries = Notebook(tmp_path / "notes"), json.loads(shared_data("runbooks-queries.json").read_text())
    hits = [
        any(Path(note.file).name in query["files"] for note in await recall(notebook, query["query"], None))
        for query in queries
        if query["lang"] == "en" and query["files"]
    ]
    assert sum(hits) / len(hits) >= 0.85
