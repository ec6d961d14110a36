"""The command line. Each command imports what it needs when it runs, so that `--help` is instant."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.terminal.help import BilingualGroup, chosen_language, described

if TYPE_CHECKING:
    from bot.settings import Settings

GC_THRESHOLD = 50_000  # new objects between collections

app = typer.Typer(
    cls=BilingualGroup,
    help=described(
        "PulseAgent: a self-hosted on-call teammate. Settings come from the environment, .env and pulseagent.yaml.",
        "PulseAgent：自托管的值班队友。设置来自环境变量、.env 和 pulseagent.yaml。",
    ),
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
memory = typer.Typer(
    help=described("List, search, import and forget notes.", "列出、搜索、导入和删除笔记。"), no_args_is_help=True
)
app.add_typer(memory, name="memory")

Work = Coroutine[Any, Any, int | None]  # its result is the exit status
Json = Annotated[
    bool,
    typer.Option(
        "--json",
        help=described(
            "Print one JSON value, and all else on standard error.", "只输出一个 JSON 值，其余内容写到标准错误。"
        ),
    ),
]
ProposalId = Annotated[
    int, typer.Argument(metavar="ID", help=described("The number on its card.", "提案卡片上的编号。"))
]


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"pulseagent {version('pulseagent')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", help=described("Print the version.", "显示版本。"), callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    pass


@app.command(help=described("Break a small local shop, and triage it.", "给一个本地小商店制造故障，并加以排查。"))
def demo(
    scenario: Annotated[
        str, typer.Option(metavar="NAME", help=described("How to break the shop.", "给商店制造哪种故障。"))
    ] = "errors",
    yes: Annotated[
        bool, typer.Option("--yes", help=described("Approve the fix, and exit when done.", "批准修复，完成后退出。"))
    ] = False,
    as_json: Json = False,
) -> None:
    from bot.demo.scenarios import SCENARIOS

    if scenario not in SCENARIOS:
        raise typer.BadParameter(f"choose from {', '.join(SCENARIOS)}", param_hint="--scenario")
    from bot.demo.show import run_demo

    _run(lambda settings: run_demo(settings, SCENARIOS[scenario], yes=yes, as_json=as_json))


@app.command(
    help=described(
        "Ask a few questions, try each answer, and write .env and pulseagent.yaml. Overwrites nothing.",
        "问几个问题并逐一试连，然后写入 .env 和 pulseagent.yaml。不覆盖任何文件。",
    )
)
def init() -> None:
    from bot.logging import configure_logging
    from bot.terminal.init.command import run_init

    with configure_logging("error", None):
        _exit_after(lambda: run_init(chosen_language()))


@app.command(
    help=described(
        "Serve HTTP, the workers, and Slack when its tokens are set.",
        "启动 HTTP 服务和后台任务；设置了令牌时同时连接 Slack。",
    )
)
def run() -> None:
    from bot.server import run_server

    _run(run_server, log="info")


@app.command(
    help=described(
        "Triage one Alertmanager webhook body and print the report. Changes nothing.",
        "排查一个 Alertmanager webhook 请求体并输出报告。不做任何更改。",
    )
)
def triage(
    alert: Annotated[
        typer.FileBinaryRead,
        typer.Argument(
            metavar="ALERT.json", help=described("A webhook body; - is stdin.", "webhook 请求体；- 表示标准输入。")
        ),
    ],
    at: Annotated[
        str | None,
        typer.Option(
            metavar="TIME",
            help=described(
                "Use nothing later than this: RFC 3339, Unix seconds, or an age such as 2h.",
                "不使用此时间之后的数据：RFC 3339、Unix 秒数，或 2h 这样的时长。",
            ),
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    from bot.terminal.triage import triage_once

    _run(lambda settings: triage_once(settings, alert, at=at, as_json=as_json))


@app.command(
    help=described(
        "Triage the alerts that Prometheus recorded, each as of its own time. Changes nothing.",
        "回测 Prometheus 记录的告警，每条只用当时已有的数据。不做任何更改。",
    )
)
def backtest(
    since: Annotated[
        str | None,
        typer.Option(
            metavar="TIME",
            help=described(
                "RFC 3339, Unix seconds, or an age such as 2d. By default, 7 days before the end.",
                "RFC 3339、Unix 秒数，或 2d 这样的时长。默认为结束时间的 7 天前。",
            ),
        ),
    ] = None,
    until: Annotated[
        str | None,
        typer.Option(
            metavar="TIME",
            help=described("Use nothing later. By default, now.", "不使用此时间之后的数据。默认为现在。"),
        ),
    ] = None,
    limit: Annotated[
        int,
        typer.Option(
            metavar="N", min=1, max=5000, help=described("How many of the newest alerts.", "取最新的多少条告警。")
        ),
    ] = 500,
    html: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help=described("Also write one page, with the charts.", "另外生成一个带图表的网页。")
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    from bot.terminal.backtest import run_backtest

    _run(
        lambda settings: run_backtest(settings, since=since, until=until, limit=limit, html=html, as_json=as_json),
        uses_data_dir=False,
    )


@app.command(
    help=described(
        "Write an incident's observations, redacted, to one file that `replay` reads.",
        "把事件的观测数据脱敏后写入一个文件，供 `replay` 读取。",
    )
)
def export(
    incident: Annotated[
        int, typer.Argument(metavar="INCIDENT", min=1, max=2**63 - 1, help=described("Its number.", "事件编号。"))
    ],
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help=described(
                "A name that ends in .gz is compressed; - is stdout.", "以 .gz 结尾则压缩；- 表示标准输出。"
            ),
        ),
    ],
    turn: Annotated[
        int | None,
        typer.Option(
            "--round",
            metavar="N",
            min=1,
            help=described("Which of its reports. By default, the last.", "导出第几份报告。默认为最后一份。"),
        ),
    ] = None,
    replace_names: Annotated[
        bool,
        typer.Option(
            "--replace-names",
            help=described(
                "Replace names and addresses, each by the same stand-in throughout.",
                "替换名称和地址，同一个名称始终使用同一个代号。",
            ),
        ),
    ] = False,
) -> None:
    from bot.terminal.export import export_to

    _run(lambda settings: export_to(settings, incident, output, turn, replace_names=replace_names), uses_data_dir=False)


@app.command(
    help=described(
        "Diagnose an exported incident again, with no source. A folder is a test suite, and fails on a difference.",
        "重新诊断导出的事件，无需数据源。目录视为测试集，结果不一致即失败。",
    )
)
def replay(
    path: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help=described(
                "One that `export` wrote, or a folder of them.", "`export` 导出的文件，或存放这类文件的目录。"
            ),
        ),
    ],
    as_json: Json = False,
) -> None:
    import asyncio

    from bot.logging import configure_logging
    from bot.terminal.replay import replay_path

    with configure_logging("warning", None):
        _exit_after(lambda: asyncio.run(replay_path(path, as_json=as_json)))


@app.command(help=described("Talk with the agent in this terminal.", "在此终端中与助手对话。"))
def chat() -> None:
    from bot.terminal.chat import run_chat

    _run(run_chat)


@app.command(
    help=described("Ask one question. What is piped in is read as a file.", "提一个问题。管道输入会作为文件读取。")
)
def ask(
    text: Annotated[
        list[str] | None,
        typer.Argument(metavar="TEXT", help=described("The question.", "要问的问题。"), show_default=False),
    ] = None,
    files: Annotated[
        list[Path] | None,
        typer.Option(
            "--file",
            "-f",
            metavar="PATH",
            help=described(
                "A file to read; - is stdin. May be given several times.", "要读取的文件；- 表示标准输入。可多次指定。"
            ),
        ),
    ] = None,
) -> None:
    from bot.terminal.conversation import ask_once
    from bot.terminal.uploads import read_uploads

    def begin(settings: "Settings") -> Work:
        question, uploads = " ".join(text or ()).strip(), read_uploads(files or (), settings.pulse_language)
        if not question and not uploads:
            raise typer.BadParameter("give a question, a file or piped input", param_hint="TEXT")
        return ask_once(settings, question, uploads)

    _run(begin)


@app.command(
    help=described("Try every connection, and say how to mend what fails.", "检查每一项连接，并说明如何修复失败的项。")
)
def doctor(as_json: Json = False) -> None:
    from bot.terminal.doctor import run_doctor

    _run(lambda settings: run_doctor(settings, as_json=as_json), log="error")


@app.command(
    "map",
    help=described(
        "List the components that it knows, their other names, and who calls whom.",
        "列出已知的组件、它们的别名和调用关系。",
    ),
)
def site_map(as_json: Json = False) -> None:
    from bot.terminal.site_map import print_map

    _run(lambda settings: print_map(settings, as_json=as_json))


@app.command(
    help=described(
        "Say what is at fault now, what soon will be, and what it cannot see. Changes nothing.",
        "指出现有的故障、即将发生的故障和监控盲区。不做任何更改。",
    )
)
def checkup(
    at: Annotated[
        str | None,
        typer.Option(
            metavar="TIME",
            help=described(
                "As of this time: RFC 3339, Unix seconds, or an age such as 2h.",
                "以此时间为准：RFC 3339、Unix 秒数，或 2h 这样的时长。",
            ),
        ),
    ] = None,
    whole: Annotated[
        bool,
        typer.Option("--all", help=described("List every finding, and every mend.", "列出全部发现和全部修复方法。")),
    ] = False,
    as_json: Json = False,
) -> None:
    from bot.terminal.checkup import run_checkup

    _run(lambda settings: run_checkup(settings, at=at, whole=whole, as_json=as_json))


@app.command(help=described("List the tools that the settings offer.", "列出当前设置下可用的工具。"))
def tools(as_json: Json = False) -> None:
    from bot.terminal.tools import list_tools

    _run(lambda settings: list_tools(settings, as_json=as_json))


@app.command(
    help=described(
        "Run one tool as the model would, with no model. Changes nothing.",
        "像模型那样运行一个工具，但不经过模型。不做任何更改。",
    )
)
def call(
    tool: Annotated[
        str,
        typer.Argument(
            metavar="TOOL", help=described("Its name, as `tools` lists it.", "工具名，即 `tools` 列出的名称。")
        ),
    ],
    arguments: Annotated[
        str,
        typer.Argument(
            metavar="ARGS_JSON", help=described("Its arguments, as a JSON object.", "工具的参数，写成 JSON 对象。")
        ),
    ] = "{}",
    as_json: Json = False,
) -> None:
    from bot.terminal.tools import call_tool

    _run(lambda settings: call_tool(settings, tool, arguments, as_json=as_json))


@app.command(
    help=described(
        "Serve the diagnosis, the incidents and the reading tools to a coding agent, over MCP. Changes nothing.",
        "通过 MCP 向编程助手提供诊断、事件和只读工具。不做任何更改。",
    )
)
def mcp(
    folder: Annotated[
        Path | None,
        typer.Option(
            "--dir",
            metavar="DIR",
            help=described(
                "Run in this folder, with its .env and pulseagent.yaml.",
                "在此目录中运行，使用其中的 .env 和 pulseagent.yaml。",
            ),
        ),
    ] = None,
) -> None:
    try:
        os.chdir(os.path.expanduser(folder or "."))  # noqa: PTH111 (no shell has done it, and pathlib's can raise)
    except OSError as error:
        raise typer.BadParameter(f"{folder}: {error.strerror}", param_hint="--dir") from None
    from bot.terminal.mcp.server import serve_mcp
    from bot.terminal.mcp.wire import Wire

    wire = Wire()
    _run(lambda settings: serve_mcp(settings, wire))


@app.command(help=described("Show the proposals that wait for a decision.", "显示等待审批的提案。"))
def proposals() -> None:
    from bot.terminal.approvals import list_proposals

    _run(list_proposals)


@app.command(help=described("Approve a proposal, and run it here.", "批准提案，并在本机执行。"))
def approve(proposal: ProposalId) -> None:
    from bot.terminal.approvals import decide_once

    _run(lambda settings: decide_once(settings, "approve", proposal))


@app.command(help=described("Reject a proposal.", "拒绝提案。"))
def reject(proposal: ProposalId) -> None:
    from bot.terminal.approvals import decide_once

    _run(lambda settings: decide_once(settings, "reject", proposal))


@app.command(
    help=described(
        "Print each proposal, decision, outcome and pause, oldest first.", "按时间顺序输出每次提案、审批、结果和暂停。"
    )
)
def audit(
    last: Annotated[
        int,
        typer.Option(
            metavar="N", min=1, max=100_000, help=described("How many of the newest entries.", "显示最新的多少条。")
        ),
    ] = 100,
    as_json: Json = False,
) -> None:
    from bot.terminal.approvals import print_audit

    _run(lambda settings: print_audit(settings, last, as_json=as_json))


@app.command(help=described("Stop all actions and automatic triage.", "暂停所有操作和自动排查。"))
def pause() -> None:
    from bot.terminal.approvals import set_paused

    _run(lambda settings: set_paused(settings, paused=True))


@app.command(
    help=described("End the pause, and restart stopped approval rules.", "结束暂停，并重新启用已停止的自动审批规则。")
)
def resume() -> None:
    from bot.terminal.approvals import set_paused

    _run(lambda settings: set_paused(settings, paused=False))


@memory.command("list", help=described("List the notes, and what is wrong with any.", "列出笔记及其存在的问题。"))
def memory_list(as_json: Json = False) -> None:
    from bot.terminal.memory import list_notes

    _run(lambda settings: list_notes(settings, as_json=as_json), log="error")


@memory.command("search", help=described("Find notes, best first.", "搜索笔记，最相关的在前。"))
def memory_search(
    text: Annotated[
        list[str], typer.Argument(metavar="TEXT", help=described("Words, or an alert's name.", "关键词，或告警名称。"))
    ],
    as_json: Json = False,
) -> None:
    from bot.terminal.memory import search_notes

    _run(lambda settings: search_notes(settings, " ".join(text), as_json=as_json), log="error")


@memory.command(
    "import",
    help=described(
        "Copy in a folder's Markdown files. Nothing is overwritten.", "导入目录中的 Markdown 文件。不覆盖任何笔记。"
    ),
)
def memory_import(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help=described("Subfolders are included.", "包括子目录。"))],
) -> None:
    from bot.terminal.memory import import_notes

    _run(lambda settings: import_notes(settings, folder), log="error")


@memory.command("forget", help=described("Delete a note.", "删除一条笔记。"))
def memory_forget(
    name: Annotated[str, typer.Argument(metavar="NAME", help=described("Its file or title.", "笔记的文件名或标题。"))],
) -> None:
    from bot.terminal.memory import forget_note

    _run(lambda settings: forget_note(settings, name), log="error")


def _run(command: "Callable[[Settings], Work]", *, log: str = "warning", uses_data_dir: bool = True) -> None:
    """Run a command with the settings loaded, and exit with its status. `log` is its level unless another is set."""
    import asyncio

    from bot.logging import configure_logging
    from bot.settings import load_settings

    def work() -> int | None:
        settings = load_settings()
        if uses_data_dir:
            settings.make_data_dir()
        level = settings.pulse_log_level
        with configure_logging(log if level == "info" else level, settings.pulse_data_dir if uses_data_dir else None):
            return asyncio.run(command(settings))

    _exit_after(work)


def _exit_after(work: Callable[[], int | None]) -> None:
    from bot.terminal.output import say
    from bot.text.errors import Failure, SettingsError
    from engine.redact import redact

    try:
        status = work()
    except (SettingsError, Failure) as error:
        say(f"pulseagent: {redact(str(error))}", stderr=True)
        status = 2 if isinstance(error, SettingsError) else 1
    except KeyboardInterrupt:
        status = 130
    raise typer.Exit(status or 0)


def main() -> None:
    # A short command would spend much of its time looking for garbage among its imports, at start and at exit.
    gc.set_threshold(GC_THRESHOLD)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or numpy starts a thread for each core, for our small arrays
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an answer must not be lost to a locale that lacks a character
    app(prog_name="pulseagent")
