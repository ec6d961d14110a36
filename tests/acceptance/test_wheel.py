"""The wheel, installed where the checkout cannot be imported."""

import asyncio
import json
import os
import re
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from bot.slack.manifest import new_app_link
from tests.deploy.stack import answers, fetch
from tests.fakes.model import fake_model, says
from tests.support import ROOT, eventually, free_port, need, running
from tests.tools.plugins.manual import write_examples


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("wheel")


def uv(*arguments):
    program = need("uv", install="pip install uv")
    done = subprocess.run([program, "--offline", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def wheel(folder):
    uv("build", "--wheel", "--no-build-isolation", "--python", sys.executable, "--out-dir", folder, ROOT)
    [built] = folder.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def installed(folder, wheel):
    """Its libraries are this environment's, since tests fetch nothing. The checkout is not among them."""
    home = folder / "environment"
    uv("venv", "--no-project", "--python", sys.executable, home)
    uv("pip", "install", "--no-deps", "--python", home, wheel)
    [packages] = home.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return home


@pytest.fixture
def pulseagent(installed, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    where = "import bot, sys; print(bot.__file__, *sys.path, sep='\\n')"
    module, *paths = subprocess.check_output([installed / "bin/python", "-c", where], text=True).splitlines()
    assert Path(module).is_relative_to(installed)
    assert str(ROOT) not in paths
    return installed / "bin/pulseagent"


def test_holds_every_file_of_the_source_and_nothing_else(wheel):
    files = [file for package in ("bot", "engine", "tools") for file in (ROOT / package).rglob("[!.]*")]
    source = {str(file.relative_to(ROOT)) for file in files if file.is_file() and "__pycache__" not in file.parts}
    source = {name.removeprefix("tools/public/") for name in source}
    notes = {f"engine/memory/starter/{note.name}" for note in (ROOT / "memories").iterdir()}
    manifest = {"bot/slack/manifest.yaml"}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == source | notes | manifest


def test_init_links_to_the_manifest(pulseagent):
    said = subprocess.run([pulseagent, "init"], input="\n" * 9, capture_output=True, text=True, check=True).stdout
    assert new_app_link() in said.splitlines()


def test_a_plugin_project_with_its_own_tools_package_imports_checks_and_runs(installed, pulseagent):
    Path("tools").mkdir()
    Path("tools/__init__.py").write_text("OURS = True\n")
    files = write_examples(Path())
    python = installed / "bin/python"
    imports = "import flags, seats, sqlite_logs, tools; assert tools.OURS"
    subprocess.run([python, "-c", imports], check=True)

    Path("wrong.py").write_text("from pulseagent.api import Fault\n\nFault('resource.pool', 3)\n")
    checked = subprocess.run([python, "-m", "mypy", "--strict", *files, "wrong.py"], capture_output=True, text=True)
    assert re.findall(r"^(\S+): error: .*\[(.+)\]$", checked.stdout, re.MULTILINE) == [("wrong.py:3", "arg-type")]

    listed = subprocess.check_output([pulseagent, "tools"], text=True)
    assert "list_flags" in listed
    assert "search_logs" in listed


async def test_run_has_its_page_prompts_store_and_notes(pulseagent):
    port, log = free_port(), Path("bot.log")
    url = f"http://127.0.0.1:{port}"
    async with fake_model(lambda body: says("Hello.")) as model:
        settings = {"PULSE_PORT": str(port), "OPENAI_BASE_URL": model.url, "OPENAI_MODEL": model.name}
        with running([pulseagent, "run"], log, env=os.environ | settings) as bot:
            await eventually(lambda: bot.poll() is not None or answers(f"{url}/readyz"), 60)
            assert bot.poll() is None, log.read_text()

            assets = re.findall(r"ui/assets/[\w.-]+", fetch(url))
            assert assets
            assert all(answers(f"{url}/{asset}") for asset in assets)
            assert fetch(f"{url}/api/incidents") == []
            assert (await asyncio.to_thread(fetch, f"{url}/chat", {"message": "Hi"}))["response"] == "Hello."

    assert bot.returncode == 0
    persona = (ROOT / "engine/prompts/personas/helpful_assistant.md").read_text().strip()
    assert persona in model.requests[-1]["messages"][0]["content"]
    assert Path("data/memories/disk-full.md").read_text() == (ROOT / "memories/disk-full.md").read_text()


@pytest.mark.timeout(300)
def test_demo_finds_the_fault_and_mends_it(pulseagent):
    demo = subprocess.run([pulseagent, "demo", "--yes", "--json"], capture_output=True, text=True)
    assert demo.returncode == 0, demo.stderr
    report = json.loads(demo.stdout)
    assert report["service"] == report["broken"]
    assert report["action"]["verdict"] == "held"
