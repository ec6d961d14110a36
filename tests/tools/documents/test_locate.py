import os

import pytest

from engine.result import ToolError
from engine.scratch import ScratchFiles, scratch_context
from tests.support import call_tool
from tools.documents.locate import fetch
from tools.documents.tools import document_tools


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "runbooks"
    for name in ("runbooks/db/Failover.md", "runbooks/db/index.md", "runbooks/web/index.md", "runbooks-private/pay.md"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name)
    (folder / "inner.md").symlink_to("db/Failover.md")
    (folder / "leak.md").symlink_to(tmp_path / "runbooks-private/pay.md")
    (folder / "door").symlink_to(tmp_path / "runbooks-private")
    (folder / "loop").symlink_to("loop")
    os.mkfifo(folder / "pipe")
    return folder


async def refusal(name, folders, context=None):
    with pytest.raises(ToolError) as caught:
        await fetch(name, folders, context or scratch_context())
    return caught.value


@pytest.mark.parametrize("name", ["db/Failover.md", "failover.MD", "{}/db/Failover.md", "inner.md"])
async def test_a_file_in_a_folder_opens(folder, name):
    found = await call_tool(document_tools([folder]), "read_document", path=name.format(folder))
    assert found.text.endswith("\nrunbooks/db/Failover.md")


@pytest.mark.parametrize(
    "name", ["../runbooks-private/pay.md", "../absent.md", "{}-private/pay.md", "leak.md", "door/pay.md", "db/../.."]
)
async def test_nothing_outside_opens(folder, name):
    assert (await refusal(name.format(folder), [folder])).code == "ERR_FORBIDDEN"


@pytest.mark.parametrize(
    "name", ["pipe", "loop", "db", "", "a\0b", "x" * 5000, "pay.md"], ids=lambda name: repr(name[:9])
)
async def test_what_is_no_file_is_refused(folder, name):
    assert (await refusal(name, [folder])).code in ("ERR_NOT_FOUND", "ERR_FORBIDDEN", "ERR_UNAVAILABLE")


async def test_a_wrong_name_gets_the_right_ones(folder):
    context = scratch_context(files=ScratchFiles({"shot.png": b"1"}))
    assert str(await refusal("failover.pdf", [folder], context)).endswith(
        "These can be read: db/Failover.md, shot.png, inner.md, db/index.md, web/index.md"
    )
    assert str(await refusal("index.md", [folder])).endswith("Name one: db/index.md, web/index.md")


async def test_with_no_folders_only_this_sessions_uploads_open(folder):
    mine = scratch_context(files=ScratchFiles({"Notes.txt": b"mine"}))
    assert await fetch("notes.txt", [], mine) == b"mine"
    assert (await refusal("Notes.txt", [])).code == "ERR_NOT_FOUND"
    assert (await refusal("runbooks/db/index.md", [], mine)).code == "ERR_FORBIDDEN"
