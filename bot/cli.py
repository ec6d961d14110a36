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

if TYPE_CHECKING:
    from bot.settings import Settings

GC_THRESHOLD = 50_000  # new objects between collections

app = typer.Typer(
    help="PulseAgent: a self-hosted on-call teammate. Settings come from the environment, .env and pulseagent.yaml.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
memory = typer.Typer(help="List, search, import and forget notes.", no_args_is_help=True)
app.add_typer(memory, name="memory")

Work = Coroutine[Any, Any, int | None]  # its result is the exit status
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value, and all else on standard error.")]
ProposalId = Annotated[int, typer.Argument(metavar="ID", help="The number on its card.")]


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"pulseagent {version('pulseagent')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    pass


@app.command()
def demo(
    scenario: Annotated[str, typer.Option(metavar="NAME", help="How to break the shop.")] = "errors",
    yes: Annotated[bool, typer.Option("--yes", help="Approve the fix, and exit when done.")] = False,
    as_json: Json = False,
) -> None:
    """Break a small local shop, and triage it."""
    from bot.demo.scenarios import SCENARIOS

    if scenario not in SCENARIOS:
        raise typer.BadParameter(f"choose from {', '.join(SCENARIOS)}", param_hint="--scenario")
    from bot.demo.show import run_demo

    _run(lambda settings: run_demo(settings, SCENARIOS[scenario], yes=yes, as_json=as_json))


@app.command()
def run() -> None:
    """Serve HTTP, the workers, and Slack when its tokens are set."""
    from bot.server import run_server

    _run(run_server, log="info")


@app.command()
def triage(
    alert: Annotated[typer.FileBinaryRead, typer.Argument(metavar="ALERT.json", help="A webhook body; - is stdin.")],
    at: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="Use nothing later than this: RFC 3339, Unix seconds, or an age such as 2h."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Triage one Alertmanager webhook body and print the report. Changes nothing."""
    from bot.terminal.triage import triage_once

    _run(lambda settings: triage_once(settings, alert, at=at, as_json=as_json))


@app.command()
def backtest(
    since: Annotated[
        str | None,
        typer.Option(
            metavar="TIME", help="RFC 3339, Unix seconds, or an age such as 2d. By default, 7 days before the end."
        ),
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="TIME", help="Use nothing later. By default, now.")] = None,
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=5000, help="How many of the newest alerts.")] = 500,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write one page, with the charts.")] = None,
    as_json: Json = False,
) -> None:
    """Triage the alerts that Prometheus recorded, each as of its own time. Changes nothing."""
    from bot.terminal.backtest import run_backtest

    _run(
        lambda settings: run_backtest(settings, since=since, until=until, limit=limit, html=html, as_json=as_json),
        uses_data_dir=False,
    )


@app.command()
def export(
    incident: Annotated[int, typer.Argument(metavar="INCIDENT", min=1, max=2**63 - 1, help="Its number.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A name that ends in .gz is compressed; - is stdout.")
    ],
    turn: Annotated[
        int | None, typer.Option("--round", metavar="N", min=1, help="Which of its reports. By default, the last.")
    ] = None,
    replace_names: Annotated[
        bool, typer.Option("--replace-names", help="Replace names and addresses, each by the same stand-in throughout.")
    ] = False,
) -> None:
    """Write an incident's observations, redacted, to one file that `replay` reads."""
    from bot.terminal.export import export_to

    _run(lambda settings: export_to(settings, incident, output, turn, replace_names=replace_names), uses_data_dir=False)


@app.command()
def replay(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="One that `export` wrote, or a folder of them.")],
    as_json: Json = False,
) -> None:
    """Diagnose an exported incident again, with no source. A folder is a test suite, and fails on a difference."""
    import asyncio

    from bot.logging import configure_logging
    from bot.terminal.replay import replay_path

    with configure_logging("warning", None):
        _exit_after(lambda: asyncio.run(replay_path(path, as_json=as_json)))


@app.command()
def chat() -> None:
    """Talk with the agent in this terminal."""
    from bot.terminal.chat import run_chat

    _run(run_chat)


@app.command()
def ask(
    text: Annotated[list[str] | None, typer.Argument(metavar="TEXT", help="The question.", show_default=False)] = None,
    files: Annotated[
        list[Path] | None,
        typer.Option("--file", "-f", metavar="PATH", help="A file to read; - is stdin. May be given several times."),
    ] = None,
) -> None:
    """Ask one question. What is piped in is read as a file."""
    from bot.terminal.conversation import ask_once
    from bot.terminal.uploads import read_uploads

    def begin(settings: "Settings") -> Work:
        question, uploads = " ".join(text or ()).strip(), read_uploads(files or (), settings.pulse_language)
        if not question and not uploads:
            raise typer.BadParameter("give a question, a file or piped input", param_hint="TEXT")
        return ask_once(settings, question, uploads)

    _run(begin)


@app.command()
def doctor(as_json: Json = False) -> None:
    """Try every connection, and say how to mend what fails."""
    from bot.terminal.doctor import run_doctor

    _run(lambda settings: run_doctor(settings, as_json=as_json), log="error")


@app.command("map")
def site_map(as_json: Json = False) -> None:
    """List the components that it knows, their other names, and who calls whom."""
    from bot.terminal.site_map import print_map

    _run(lambda settings: print_map(settings, as_json=as_json))


@app.command()
def checkup(
    at: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="As of this time: RFC 3339, Unix seconds, or an age such as 2h."),
    ] = None,
    whole: Annotated[bool, typer.Option("--all", help="List every finding, and every mend.")] = False,
    as_json: Json = False,
) -> None:
    """Say what is at fault now, what soon will be, and what it cannot see. Changes nothing."""
    from bot.terminal.checkup import run_checkup

    _run(lambda settings: run_checkup(settings, at=at, whole=whole, as_json=as_json))


@app.command()
def tools(as_json: Json = False) -> None:
    """List the tools that the settings offer."""
    from bot.terminal.tools import list_tools

    _run(lambda settings: list_tools(settings, as_json=as_json))


@app.command()
def call(
    tool: Annotated[str, typer.Argument(metavar="TOOL", help="Its name, as `tools` lists it.")],
    arguments: Annotated[str, typer.Argument(metavar="ARGS_JSON", help="Its arguments, as a JSON object.")] = "{}",
    as_json: Json = False,
) -> None:
    """Run one tool as the model would, with no model. Changes nothing."""
    from bot.terminal.tools import call_tool

    _run(lambda settings: call_tool(settings, tool, arguments, as_json=as_json))


@app.command()
def proposals() -> None:
    """Show the proposals that wait for a decision."""
    from bot.terminal.approvals import list_proposals

    _run(list_proposals)


@app.command()
def approve(proposal: ProposalId) -> None:
    """Approve a proposal, and run it here."""
    from bot.terminal.approvals import decide_once

    _run(lambda settings: decide_once(settings, "approve", proposal))


@app.command()
def reject(proposal: ProposalId) -> None:
    """Reject a proposal."""
    from bot.terminal.approvals import decide_once

    _run(lambda settings: decide_once(settings, "reject", proposal))


@app.command()
def audit(
    last: Annotated[int, typer.Option(metavar="N", min=1, max=100_000, help="How many of the newest entries.")] = 100,
    as_json: Json = False,
) -> None:
    """Print each proposal, decision, outcome and pause, oldest first."""
    from bot.terminal.approvals import print_audit

    _run(lambda settings: print_audit(settings, last, as_json=as_json))


@app.command()
def pause() -> None:
    """Stop all actions and automatic triage."""
    from bot.terminal.approvals import set_paused

    _run(lambda settings: set_paused(settings, paused=True))


@app.command()
def resume() -> None:
    """End the pause, and restart stopped approval rules."""
    from bot.terminal.approvals import set_paused

    _run(lambda settings: set_paused(settings, paused=False))


@memory.command("list")
def memory_list(as_json: Json = False) -> None:
    """List the notes, and what is wrong with any."""
    from bot.terminal.memory import list_notes

    _run(lambda settings: list_notes(settings, as_json=as_json), log="error")


@memory.command("search")
def memory_search(
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="Words, or an alert's name.")], as_json: Json = False
) -> None:
    """Find notes, best first."""
    from bot.terminal.memory import search_notes

    _run(lambda settings: search_notes(settings, " ".join(text), as_json=as_json), log="error")


@memory.command("import")
def memory_import(folder: Annotated[Path, typer.Argument(metavar="DIR", help="Subfolders are included.")]) -> None:
    """Copy in a folder's Markdown files. Nothing is overwritten."""
    from bot.terminal.memory import import_notes

    _run(lambda settings: import_notes(settings, folder), log="error")


@memory.command("forget")
def memory_forget(name: Annotated[str, typer.Argument(metavar="NAME", help="Its file or title.")]) -> None:
    """Delete a note."""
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
