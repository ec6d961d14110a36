import asyncio
from dataclasses import replace
from pathlib import Path

import pytest
from structlog.testing import capture_logs

from engine.memory import notebook as notebook_module
from engine.memory.note import Note
from engine.memory.notebook import Notebook
from engine.result import ToolError
from tests.support import ROOT, eventually

LAG = Note(title="Kafka lag", description="Consumers are behind.", body="Add consumers.")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "notes").mkdir()
    return tmp_path / "notes"


@pytest.fixture
def notebook(folder):
    return Notebook(folder)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def files(notes):
    return [note.file for note in notes]


async def test_only_a_folder_that_does_not_exist_begins_with_the_starter_notes(notebook, tmp_path):
    await notebook.start()
    assert await notebook.all() == []
    replicas = [Notebook(tmp_path / "new" / "memories") for _ in range(4)]
    await asyncio.gather(*(replica.start() for replica in replicas))
    notes = await replicas[0].all()
    assert len(notes) == len(list((ROOT / "memories").glob("*.md"))) - 1
    assert [note.problem for note in notes] == [None] * len(notes)
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["memories"]
    contents = (ROOT / "memories" / "MEMORY.md").read_text()
    assert all(f"[{note.title}]({note.file}): {note.description}\n" in contents for note in notes)


async def test_the_same_title_updates_a_note_and_keeps_what_was_added_to_it(notebook):
    await notebook.save(replace(LAG, aliases=("Lag",), extra={"owner": "data", "count": 1}))
    saved = await notebook.save(Note(title=" kafka  LAG", body="Add partitions.", extra={"count": 2}))
    assert await notebook.all() == [saved]
    assert (saved.file, saved.body, saved.aliases) == ("kafka-lag.md", "Add partitions.", ("Lag",))
    assert saved.extra == {"owner": "data", "count": 2}
    renamed = await notebook.save(replace(saved, title="Lag", extra={}))
    assert (files(await notebook.all()), renamed.extra) == (["kafka-lag.md"], {})


async def test_nothing_in_a_note_chooses_its_path(notebook, folder):
    titles = ["../../etc/cron.d/x", "MEMORY", "???", "C++", "C#", "磁盘 满了", "长" * 300, "a\0b\n.md"]
    saved = [await notebook.save(Note(file="../outside.md", title=title, body="x")) for title in titles]
    names = ["etc-cron-d-x", "memory-2", "note", "c", "c-2", "磁盘-满了", "长" * 25, "a-b-md"]
    assert files(saved) == [f"{name}.md" for name in names]
    assert list(folder.parent.glob("*.md")) == []


async def test_secrets_never_reach_the_disk(notebook, folder):
    secret = "password=hunter2-hunter2"
    await notebook.save(Note(title=secret, description=secret, body=secret, extra={"seen": [{"line": secret}]}))
    assert not [path for path in folder.iterdir() if "hunter2" in path.name + path.read_text()]


@pytest.mark.parametrize(
    ("note", "message"), [(Note(title=" "), "title"), (replace(LAG, body="x " * 600_000), "bytes")]
)
async def test_a_note_that_cannot_be_kept_is_refused(notebook, note, message):
    with pytest.raises(ToolError, match=message):
        await notebook.save(note)
    assert await notebook.all() == []


async def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ToolError, match=r"cannot be read or written.*Not a directory"):
        await Notebook(tmp_path / "file" / "notes").save(LAG)


async def test_hand_edits_are_seen_at_once(notebook, folder):
    write(folder, {"db/a.md": "# Deadlocks"})
    assert files(await notebook.search("deadlock")) == ["db/a.md"]
    write(folder, {"db/a.md": "# Vacuum", ".git/x.md": "# Vacuum", "vacuum.txt": "Vacuum"})
    assert files(await notebook.search("vacuum")) == ["db/a.md"]
    assert await notebook.search("deadlock") == []
    (folder / "db/a.md").unlink()
    assert await notebook.search("vacuum") == []


async def test_a_large_folder_sees_its_own_saves_at_once_and_hand_edits_soon(notebook, folder, monkeypatch):
    monkeypatch.setattr(notebook_module, "MANY_NOTES", 0)
    write(folder, {"a.md": "# A"})
    await notebook.all()
    write(folder, {"by-hand.md": "# Kafka lag"})
    assert (await notebook.save(LAG)).file == "by-hand.md"
    assert (await notebook.get("Kafka lag")).body == LAG.body
    write(folder, {"b.md": "# B"})
    await eventually(lambda: notebook.get("b"))


async def test_files_from_windows_read_the_same_and_bad_ones_warn_once(notebook, folder):
    clean = "---\ntitle: 磁盘\n---\nOne.\nTwo.\n"
    (folder / "windows.MD").write_bytes(clean.replace("\n", "\r\n").encode("utf-8-sig"))
    (folder / "gbk.md").write_bytes(clean.encode("gbk"))
    (folder / "wide.md").write_bytes(clean.replace(" ", "\xa0").encode("utf-16"))
    (folder / "french.md").write_bytes("# Disque saturé\n".encode("cp1252"))
    with capture_logs() as logs:
        await notebook.all()
        _, *saved = await notebook.all()
    assert [(note.title, note.body, note.problem) for note in saved] == [("磁盘", "One.\nTwo.", None)] * 3
    [[warning]] = [entry["first"] for entry in logs]
    assert warning == "french.md: some of it is not text: save it as UTF-8, or set PULSE_ENCODING"
    french, _, _, windows = await Notebook(folder, "cp1252").all()
    assert (french.title, windows.title) == ("Disque saturé", "磁盘")


async def test_links_are_followed_only_inside_the_folder(notebook, folder, tmp_path):
    write(tmp_path, {"private.md": "# Private", "notes/..data/lag.md": "# Lag"})
    (folder / "lag.md").symlink_to("..data/lag.md")  # as Kubernetes mounts a ConfigMap
    (folder / "private.md").symlink_to(tmp_path / "private.md")
    (folder / "loop").symlink_to(folder)
    (folder / "self.md").symlink_to("self.md")
    assert files(await notebook.all()) == ["lag.md"]


async def test_replicas_that_share_a_folder_lose_no_write(folder):
    def count(old):
        return replace(LAG, extra={"count": old.extra["count"] + 1 if old else 1})

    async def work(number):
        replica = Notebook(folder)
        for turn in range(5):
            await replica.revise(LAG.title, count)
            await replica.save(Note(title=f"Note {number} {turn}", body="x"))

    await asyncio.gather(*map(work, range(4)))
    assert (await Notebook(folder).get("kafka-lag")).extra == {"count": 20}
    assert (folder / "MEMORY.md").read_text().count("](") == len(await Notebook(folder).all()) == 21


async def test_the_contents_page_keeps_what_people_wrote(notebook, folder):
    own = "# Ours\n\nAsk in #data first.\n- [Disks](./disk.md): read this one twice\n- [Wiki](https://wiki.test/a.md)\n"
    write(folder, {"MEMORY.md": own + "- [Gone](gone.md)\n", "disk.md": "# Disk", "a (b).md": "# [A](x.md)"})
    await notebook.save(LAG)
    await notebook.save(replace(LAG, description="Now clearer."))
    await notebook.save(Note(title="Disk", description="Changed."))
    odd = "- [\\[A\\](x.md)](a%20%28b%29.md)\n"
    assert (folder / "MEMORY.md").read_text() == own + odd + "- [Kafka lag](kafka-lag.md): Now clearer.\n"
    await notebook.forget("Kafka lag")
    assert (folder / "MEMORY.md").read_text() == own + odd


async def test_forget_takes_any_name_that_is_not_ambiguous(notebook, folder):
    write(folder, {"a/lag.md": "# One", "b/lag.md": "# Two", "../outside.md": "# Outside"})
    with pytest.raises(ToolError, match=r"a/lag\.md, b/lag\.md"):
        await notebook.forget("lag")
    assert [await notebook.forget(name) for name in ("../outside.md", "MEMORY.md", "")] == [None] * 3
    assert (await notebook.forget("A/lag")).title == "One"
    assert (await notebook.forget("lag.md")).title == "Two"
    assert await notebook.all() == []


async def test_an_import_overwrites_nothing_and_can_be_repeated(notebook, folder):
    write(folder, {"DiskFull.md": "ours"})
    write(Path("team"), {"DiskFull.md": "theirs", "a/b/Lag.md": "one", "c/Lag.md": "two", "graph.png": ""})
    imported = await notebook.import_folder(Path("team"))
    assert (imported.added, list(imported.skipped)) == (["team/DiskFull.md", "a/b/Lag.md", "c/Lag.md"], ["graph.png"])
    assert [note.body for note in await notebook.for_alert("DiskFull")] == ["ours", "theirs"]
    assert "(a/b/Lag.md)" in (folder / "MEMORY.md").read_text()
    again = await notebook.import_folder(Path("team"))
    assert (again.added, len(again.already_here)) == ([], 3)
    assert (await notebook.import_folder(folder)).added == []
    with pytest.raises(ToolError, match="nowhere is not a folder"):
        await notebook.import_folder(Path("nowhere"))


async def test_an_alert_finds_notes_by_file_title_or_alias(notebook, folder):
    write(folder, {"x/kafka_lag.md": "# A", "b.md": "# Kafka Lag", "c.md": "---\naliases: KAFKALAG\n---", "-.md": ""})
    write(folder, {"KafkaLagHigh.md": "KafkaLag"})
    assert files(await notebook.for_alert("KafkaLag")) == ["b.md", "c.md", "x/kafka_lag.md"]
    assert await notebook.for_alert("") == []


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.md", "---\nname: vault-sealed\ndescription: It has shut.\n---\n# Unsealing"),
        ("a.md", "---\nAlerts: [Other, VaultSealed]\nsummary: It has shut.\n---\nUnseal it."),
        ("a.md", '+++\naliases = ["VaultSealed"]\ndate = 2026-01-31\n+++\n\nIt has shut.'),
        ("VaultSealed/README.md", "It has shut."),
        ("all.md", "# Alerts\n\nIt has shut.\n\n## DiskFull\n\nPrune.\n\n## `VaultSealed`\n\nUnseal it."),
        ("all.md", 'It has shut.\n\n##### Alert Name: "VaultSealed"\n'),
    ],
    ids=["name", "alerts", "toml", "folder", "section", "mixin"],
)
async def test_an_alert_finds_its_note_however_the_team_files_them(notebook, folder, file, text):
    write(folder, {file: text, "other.md": "## Impact\n\nNot for VaultSealed.\n\n```sh\n# VaultSealed\n```"})
    assert [(note.file, note.description) for note in await notebook.for_alert("VaultSealed")] == [
        (file, "It has shut.")
    ]
    assert await notebook.for_alert("Impact") == []
