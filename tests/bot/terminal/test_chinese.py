"""The help and the checks, with PULSE_LANGUAGE=zh."""

import ast
import copy
import json
import pickle
import re
from pathlib import Path

import pytest
import typer.main
from rich.cells import cell_len

from bot.cli import app
from bot.settings import load_settings
from bot.terminal.chat import COMMANDS
from bot.terminal.help import chosen_language
from engine.language import Phrase, in_language
from engine.result import ToolError
from tests.bot.harness import running_bot
from tests.fakes.model import fails
from tests.fakes.slack import fake_slack
from tests.support import ROOT, free_port
from tools.health import Check
from tools.source import source_error

HAN = re.compile(r"[\u4e00-\u9fff]")
ENGLISH = re.compile(r"(?<!\S)[a-z]{2,}(?:[.,:;]? |[.,:;]?$)")  # a whole word, as a flag or a path is not
MAKES_A_CHECK = r"\bCheck[.(]|-> (list\[)?Check\b"


def commands(command=None, path=()):
    command = command or typer.main.get_command(app)
    yield path, command
    for name, each in getattr(command, "commands", {}).items():
        yield from commands(each, (*path, name))


def test_every_command_and_option_has_chinese_help(pulseagent):
    for path, command in commands():
        shown = pulseagent(*path, "--help", PULSE_LANGUAGE="zh", COLUMNS=80).out
        own = [command.help, *(each.help for each in command.params), "Show this message and exit."]
        assert all(own), f"{path}: something has no help"
        untranslated = [text for text in own if text[:25] in " ".join(shown.split())]
        assert not untranslated, f"{path}: write help=described(ENGLISH, CHINESE)"
        assert not re.search(r"Usage|Options|Arguments|Commands|default:|required", shown)
        assert max(map(cell_len, shown.splitlines()[1:])) <= 80


def test_help_goes_back_to_english(pulseagent):
    assert "检查每一项连接" in pulseagent("--help", PULSE_LANGUAGE="zh").out
    assert not HAN.search(pulseagent("--help").out)


@pytest.mark.parametrize(
    ("file", "variable", "language"),
    [
        ("PULSE_LANGUAGE=zh", None, "zh"),
        ('\ufeffMy title\nexport pulse_language="zh_CN.UTF-8" # ours', None, "zh"),
        ("PULSE_LANGUAGE=${UNSET_HERE:-zh}", None, "zh"),
        ("# PULSE_LANGUAGE=zh", None, "en"),
        ("PULSE_LANGUAGE=zh", "en", "en"),
        ("PULSE_LANGUAGE=zh", "", "en"),
        ("PULSE_LANGUAGE=en", "ZH-cn", "zh"),
    ],
)
def test_help_has_the_language_of_the_settings(monkeypatch, file, variable, language):
    Path(".env").write_text(file, encoding="utf-8")
    if variable is not None:
        monkeypatch.setenv("PULSE_LANGUAGE", variable)
    assert chosen_language() == load_settings().pulse_language == language


@pytest.mark.parametrize("spoil", [Path.mkdir, lambda path: path.write_bytes(b"\xff\xfe")])
def test_help_shows_whatever_is_wrong_with_the_file(pulseagent, spoil):
    spoil(Path(".env"))
    ran = pulseagent("--help")
    assert (ran.status, ran.err, ran.out[:6]) == (0, "", "Usage:")


@pytest.mark.parametrize("typed", ["/help", "help", "帮助"])
def test_the_chats_help_is_in_chinese(pulseagent, typed):
    lines = list(filter(None, pulseagent("chat", stdin=f"{typed}\n", PULSE_LANGUAGE="zh").out.splitlines()))
    assert len(lines) > len(COMMANDS)
    assert all(map(HAN.search, lines))


def english_in_checks(source):
    """English outside a `Phrase`, in the functions that make checks and in the constants that those use."""
    tree = ast.parse(source)
    constants = {ast.unparse(node.targets[0]): node.value for node in tree.body if isinstance(node, ast.Assign)}

    def texts(node):
        match node:
            case ast.Expr(value=ast.Constant()):
                return
            case ast.Call(func=ast.Name(id="Phrase"), args=[ast.Constant(value=en), ast.Constant(value=zh)]):
                yield from [en] * (not HAN.search(zh) and bool(ENGLISH.search(en)))
            case ast.Call(func=ast.Attribute(attr="query")):  # PromQL
                return
            case ast.Call(func=ast.Name(id="counted")):  # fills the English half of a phrase
                return
            case ast.Call(func=ast.Name(id="Check"), args=[_, _, ast.Constant(value=text), *_]):
                yield text
            case ast.Constant(value=str(text)):
                yield from [text] * (" " in text and bool(ENGLISH.search(text)))
            case ast.Name(id=name) if name in constants:
                yield from texts(constants[name])
            case _:
                for child in ast.iter_child_nodes(node):
                    yield from texts(child)

    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
    makers = [node for node in [*functions, *constants.values()] if re.search(MAKES_A_CHECK, ast.unparse(node))]
    return [text for node in makers for text in texts(node)]


def test_every_check_has_chinese():
    sources = {file: file.read_text("utf-8") for folder in ("bot", "tools") for file in (ROOT / folder).rglob("*.py")}
    found = {file: english_in_checks(text) for file, text in sources.items() if re.search(MAKES_A_CHECK, text)}
    assert len(found) > 15
    assert {str(file.relative_to(ROOT)): texts for file, texts in found.items() if texts} == {}, "Use Phrase.both"


@pytest.mark.parametrize(
    "source",
    [
        'def f(): return Check("a", "ok", "fine")',
        'def f(n): return Check("a", "ok", f"{n} targets")',
        'def f(e):\n remedy = "Check its url."\n return Check.failure("a", e, remedy)',
        'MEND = "Do it again."\ndef f(e): return Check.failure("a", e, MEND)',
        'SAID = Phrase("all is well", "all is well")\ndef f(): return Check("a", "ok", SAID.both())',
    ],
)
def test_a_check_without_chinese_is_noticed(source):
    assert english_in_checks(source)


def test_doctor_says_all_in_chinese_and_keeps_the_names_and_states_of_its_json(pulseagent, model, beside):
    model(lambda body: fails(401, {"error": {"message": "Bad key"}}))
    slack, closed = beside(fake_slack()), f"127.0.0.1:{free_port()}"
    slack.scopes.remove("files:read")
    Path("app.log").write_text("no time here\n")
    sources = {"cluster": {"type": "kubernetes", "kubeconfig": "gone"}, "old": {"type": "files", "paths": "*.gone"}}
    Path("pulseagent.yaml").write_text(json.dumps({"sources": sources, "mcpServers": {"gone": {"command": "./gone"}}}))
    variables = slack.env | {"SLACK_ALERT_CHANNEL": "#typo", "LOG_FILES": "app.log", "PULSE_HOST": "0.0.0.0"}
    variables |= {f"{name}_URL": f"http://{closed}" for name in ("PROMETHEUS", "ALERTMANAGER", "LOKI")}
    english = pulseagent("doctor", "--json", **variables).json
    chinese = pulseagent("doctor", "--json", **variables, PULSE_LANGUAGE="zh").json

    assert not HAN.search(json.dumps(english, ensure_ascii=False))
    assert [(*check, check["name"], check["state"]) for check in chinese] == [
        ("name", "state", "detail", "remedy", check["name"], check["state"]) for check in english
    ]
    said = [check[key] for check in chinese for key in ("detail", "remedy") if check[key]]
    assert {text for text in said if not HAN.search(text)} == {"channel_not_found", str(load_settings().store_file)}
    assert chinese[0]["detail"] == "模型服务商拒绝了请求（HTTP 401: Bad key）。请检查 OPENAI_API_KEY。"


def test_doctors_lines_are_in_chinese_by_the_env_file(pulseagent):
    Path(".env").write_text("PULSE_LANGUAGE=zh\n")
    shown = pulseagent("doctor").out
    assert "警告    数据源: 未配置，因此告警不会有证据\n        → 请设置 PROMETHEUS_URL" in shown
    assert not re.search(r"^(ok|warning|failed) ", shown, re.MULTILINE)


async def test_the_status_is_in_chinese():
    async with running_bot(LOG_FILES="gone.log", PULSE_LANGUAGE="zh") as bot:
        assert "没有与 gone.log 匹配的可读文件" in await bot.command("status")


def test_a_text_keeps_its_chinese_through_an_error_and_a_copy_and_a_plain_one_stays_as_it_is():
    cause = Phrase("no {what}", "没有 {what}").both(what="{disk}")
    error = source_error("db", ToolError(cause), "ERR_FAILED")
    assert (str(error), type(str(error))) == ("db: no {disk}", str)
    assert Check.failure("db", error, "Theirs.").said_in("zh") == Check("db", "failed", "没有 {disk}", "Theirs.")
    assert in_language(copy.deepcopy(cause), "zh") == in_language(pickle.loads(pickle.dumps(cause)), "zh") == cause.zh
