"""The command line. Each command imports what it needs when it runs, so that `--help` is instant."""

import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from bot.settings import Settings

app = typer.Typer(
    help="PulseAgent: a self-hosted on-call teammate. Settings come from the environment, .env and pulseagent.yaml.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

Work = Coroutine[Any, Any, int | None]  # its result is the exit status
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value, and all else on standard error.")]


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

    _run(run_server, quiet=False)


@app.command()
def triage(
    alert: Annotated[typer.FileBinaryRead, typer.Argument(metavar="ALERT.json", help="A webhook body; - is stdin.")],
    as_json: Json = False,
) -> None:
    """Triage one Alertmanager webhook body and print the report. Changes nothing."""
    from bot.terminal.triage import triage_once

    _run(lambda settings: triage_once(settings, alert, as_json=as_json))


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
def tools(as_json: Json = False) -> None:
    """List the tools that the settings offer."""
    from bot.terminal.tools import list_tools

    _run(lambda settings: list_tools(settings, as_json=as_json))


@app.command()
def call(
    tool: str, arguments: Annotated[str, typer.Argument(metavar="[ARGS_JSON]")] = "{}", as_json: Json = False
) -> None:
    """Run one tool as the model would, with no model."""
    from bot.terminal.tools import call_tool

    _run(lambda settings: call_tool(settings, tool, arguments, as_json=as_json))


def _run(command: "Callable[[Settings], Work]", *, quiet: bool = True) -> None:
    """Run a command with the settings loaded, and exit with its status. If `quiet`, it logs only warnings."""
    import asyncio

    from bot.errors import Failure, SettingsError
    from bot.logging import configure_logging
    from bot.settings import load_settings
    from engine.redact import redact

    try:
        settings = load_settings()
        settings.make_data_dir()
        level = settings.pulse_log_level
        configure_logging("warning" if quiet and level == "info" else level, settings.pulse_data_dir)
        status = asyncio.run(command(settings))
    except (SettingsError, Failure) as error:
        print(f"pulseagent: {redact(str(error))}", file=sys.stderr)
        status = 2 if isinstance(error, SettingsError) else 1
    except KeyboardInterrupt:
        status = 130
    raise typer.Exit(status or 0)


def main() -> None:
    app(prog_name="pulseagent")
