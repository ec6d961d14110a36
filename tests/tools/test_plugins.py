import json
import re

import pytest

from engine.executor import Executor
from engine.scratch import scratch_context
from tests.support import ROOT, call_tool
from tools.plugins import PluginError, load_plugins

HELLO = '''from tools.api import tool

@tool
async def hello() -> str:
    """Say hello."""
    return "你好"
'''


def write(path, text, **options):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, **{"encoding": "utf-8"} | options)
    return path


async def test_the_manuals_example_reads_and_changes_only_once_approved(tmp_path):
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "plugins.md").read_text(), re.DOTALL)
    tools = load_plugins([write(tmp_path / "flags.py", example)])
    assert (await call_tool(tools, "list_flags")).code == "ERR_NOT_FOUND"
    flags = write(tmp_path / "flags.json", '{"checkout_v2": true, "search": false}')
    assert (await call_tool(tools, "list_flags", prefix="checkout")).text == "checkout_v2: on"
    assert (await call_tool(tools, "list_flags", prefix="mail")).status == "empty"

    context = scratch_context()
    await call_tool(tools, "turn_off_flag", context, name="checkout_v2")
    [proposal] = context.approver.proposals
    assert proposal.plan.approvers == ("U012ABCDEF", "terminal")
    assert json.loads(flags.read_text())["checkout_v2"] is True
    await Executor(lambda: tools).carry_out(proposal, context)
    assert json.loads(flags.read_text())["checkout_v2"] is False


async def test_a_file_saved_on_windows_and_named_like_a_library_loads(tmp_path):
    file = write(tmp_path / "json.py", "import json\njson.loads('1')\n" + HELLO, encoding="utf-8-sig", newline="\r\n")
    [hello] = load_plugins([file, file])
    assert (await call_tool([hello], "hello")).text == "你好"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (None, ": No such file or directory"),
        ("x = 1\ndef (", ", line 2: SyntaxError"),
        ("\n\nimport not_installed", ", line 3: ModuleNotFoundError: No module named 'not_installed'"),
        ("raise SystemExit('no\\nkey')", ", line 1: SystemExit: no key"),
        (HELLO.replace("async ", ""), ", line 3: TypeError: hello cannot be a tool: it must be an async function"),
        (HELLO.replace("@tool", ""), ": it has no tool"),
    ],
)
def test_a_failure_names_the_file_and_the_cause(tmp_path, text, says):
    file = tmp_path / "mine.py"
    if text:
        write(file, text)
    with pytest.raises(PluginError, match="^" + re.escape(f"Plugin {file}{says}")):
        load_plugins([file])


def test_two_tools_cannot_share_a_name(tmp_path):
    with pytest.raises(PluginError, match=r"two\.py: there is already a tool named hello, in .*one\.py"):
        load_plugins([write(tmp_path / "one.py", HELLO), write(tmp_path / "two.py", HELLO)])


def install(folder, monkeypatch, target):
    write(folder / "acme_oncall.py", HELLO)
    write(folder / "acme-1.0.dist-info" / "METADATA", "Name: acme\nVersion: 1.0\n")
    write(folder / "acme-1.0.dist-info" / "entry_points.txt", f"[pulseagent.tools]\nacme = {target}\n")
    monkeypatch.syspath_prepend(folder)


@pytest.mark.parametrize("target", ["acme_oncall", "acme_oncall:hello"])
def test_an_installed_package_needs_no_config(tmp_path, monkeypatch, target):
    install(tmp_path, monkeypatch, target)
    assert [tool.name for tool in load_plugins([])] == ["hello"]


def test_a_broken_entry_point_is_named(tmp_path, monkeypatch):
    install(tmp_path, monkeypatch, "acme_gone")
    with pytest.raises(PluginError, match=r"Plugin acme \(acme_gone\): ModuleNotFoundError"):
        load_plugins([])
