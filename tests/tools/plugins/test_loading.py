import json
import re

import pytest

from engine.executor import Executor
from engine.scratch import scratch_context
from pulseagent import api
from tests.support import call_tool
from tests.tools.plugins.manual import PAGE, write_examples
from tools.plugins.loading import load_plugins
from tools.registry import source_config
from tools.source import ConfigError

HELLO = '''from tools.api import tool

@tool
async def hello() -> str:
    """Say hello."""
    return "你好"
'''
INSPECTOR = """from pulseagent.api import inspector

@inspector(gauges=["seats"])
def seats(service, metrics):
    return []
"""
LOGS = """from pulseagent.api import log_source

@log_source("acme")
def read(query, path: str):
    return []
"""


def write(path, text, **options):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, **{"encoding": "utf-8"} | options)
    return path


async def test_the_manuals_example_reads_and_changes_only_once_approved(tmp_path):
    tools = load_plugins(write_examples(tmp_path)).tools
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
    [hello] = load_plugins([file, file]).tools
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
        (INSPECTOR.replace('["seats"]', '"seats"'), ", line 3: TypeError: gauges and counters must be lists"),
        (INSPECTOR.replace('"seats"', '"sum(seats)"'), ", line 3: TypeError: sum(seats) is not a metric's name"),
        (INSPECTOR.replace("def", "async def"), ", line 3: TypeError: seats cannot be an inspector"),
        (LOGS.replace('("acme")', ""), ", line 3: TypeError: a log source needs the name of its type"),
        (LOGS.replace("def", "async def"), ", line 3: TypeError: read cannot be a log source"),
        (LOGS.replace("acme", "loki"), ": there is already a type of source named loki"),
        (LOGS.replace("path: str", "path"), ": TypeError: the parameter path of the log source acme must be"),
        (LOGS.replace("path", "channels"), ": TypeError: the log source acme cannot have a parameter named channels"),
    ],
)
def test_a_failure_names_the_file_and_the_cause(tmp_path, text, says):
    file = tmp_path / "mine.py"
    if text:
        write(file, text)
    with pytest.raises(ConfigError, match="^" + re.escape(f"plugins: Plugin {file}{says}")):
        load_plugins([file])


def test_two_tools_cannot_share_a_name(tmp_path):
    with pytest.raises(ConfigError, match=r"two\.py: there is already a tool named hello, in .*one\.py"):
        load_plugins([write(tmp_path / "one.py", HELLO), write(tmp_path / "two.py", HELLO)])


def install(folder, monkeypatch, target):
    write(folder / "acme_oncall.py", HELLO + INSPECTOR + LOGS)
    write(folder / "acme-1.0.dist-info" / "METADATA", "Name: acme\nVersion: 1.0\n")
    write(folder / "acme-1.0.dist-info" / "entry_points.txt", f"[pulseagent.tools]\nacme = {target}\n")
    monkeypatch.syspath_prepend(folder)


@pytest.mark.parametrize("target", ["acme_oncall", "acme_oncall:hello"])
def test_an_installed_package_needs_no_config(tmp_path, monkeypatch, target):
    install(tmp_path, monkeypatch, target)
    assert [tool.name for tool in load_plugins([]).tools] == ["hello"]


def test_a_broken_entry_point_is_named(tmp_path, monkeypatch):
    install(tmp_path, monkeypatch, "acme_gone")
    with pytest.raises(ConfigError, match=r"Plugin acme \(acme_gone\): ModuleNotFoundError"):
        load_plugins([])


def test_an_installed_package_brings_inspectors_and_types_of_source(tmp_path, monkeypatch):
    install(tmp_path, monkeypatch, "acme_oncall")
    assert [each.name for each in load_plugins([]).inspectors] == ["inspector seats"]
    assert source_config({"type": "Acme", "path": "a"}).path == "a"


def test_the_manual_names_the_whole_interface():
    assert set(re.findall(r"^\| `@?(\w+)", PAGE.partition("## The interface")[2].partition("##")[0], re.M)) == set(
        api.__all__
    )
