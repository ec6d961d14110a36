"""Our log and our libraries', redacted, on standard error. Tool calls also go to `tool_calls.log`."""

import atexit
import json
import logging
import queue
import sys
from contextlib import ExitStack
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path
from typing import Any

import structlog
from structlog.typing import EventDict, Processor

from bot.terminal.output import harmless
from engine.executor import CALL_LOG
from engine.redact import redact

MAX_WAITING_LINES = 10_000
CALL_LOG_BYTES = 10_000_000
CALL_LOG_COPIES = 5

_OUR_PACKAGES = ("bot", "engine", "tools", "pulseagent")


def configure_logging(level: str, data_dir: Path | None) -> ExitStack:
    """Closing the result writes out the lines that still wait. So does the process's exit."""
    for_people = sys.stderr.isatty()
    screen = _Screen()
    screen.setLevel(level.upper())
    screen.setFormatter(_formatter(structlog.dev.ConsoleRenderer() if for_people else _as_json))
    handlers: list[logging.Handler] = [screen]
    if data_dir:
        calls = RotatingFileHandler(data_dir / "tool_calls.log", "a", CALL_LOG_BYTES, CALL_LOG_COPIES, "utf-8", True)
        calls.addFilter(lambda record: record.name == CALL_LOG and record.levelno >= logging.INFO)
        calls.setFormatter(_formatter(_as_json))
        handlers.append(calls)

    # A thread writes the lines, so that a full pipe or a slow disk never holds up the event loop.
    lines: queue.Queue[logging.LogRecord] = queue.Queue()
    writer = QueueListener(lines, *handlers, respect_handler_level=True)
    writer.start()
    closing = ExitStack()
    for handler in handlers:
        closing.callback(handler.close)
    closing.callback(writer.stop)
    atexit.register(closing.close)
    logging.basicConfig(handlers=[_Handoff(lines)], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("mcp").setLevel(logging.CRITICAL)  # we report a lost server in one line of our own
    for package in _OUR_PACKAGES:
        logging.getLogger(package).setLevel(logging.DEBUG if level == "debug" else logging.INFO)
    structlog.configure(
        processors=[
            structlog.stdlib.filter_by_level,
            structlog.processors.format_exc_info,
            structlog.stdlib.ProcessorFormatter.wrap_for_formatter,
        ],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.stdlib.BoundLogger,
    )
    return closing


class _Screen(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        try:
            print(self.format(record), file=sys.stderr, flush=True)  # looked up each time: a spinner stands in for it
        except Exception:
            self.handleError(record)


class _Handoff(QueueHandler):
    queue: "queue.Queue[logging.LogRecord]"

    def prepare(self, record: logging.LogRecord) -> logging.LogRecord:
        return record

    def enqueue(self, record: logging.LogRecord) -> None:
        if self.queue.qsize() < MAX_WAITING_LINES:
            super().enqueue(record)


def _formatter(render: Processor) -> logging.Formatter:
    steps: list[Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
        structlog.stdlib.ProcessorFormatter.remove_processors_meta,
        _redacted,
    ]
    return structlog.stdlib.ProcessorFormatter(processors=[*steps, render])


def _redacted(logger: object, method: str, event: EventDict) -> EventDict:
    return {
        key: value if isinstance(value, int | float | None) else harmless(redact(str(value)))
        for key, value in event.items()
    }


def _as_json(logger: object, method: str, event: EventDict) -> Any:
    return json.dumps(event, ensure_ascii=False)
