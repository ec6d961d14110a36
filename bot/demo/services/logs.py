"""Each service logs in its own style, as in any shop that more than one team built."""

import json
import logging
from contextvars import ContextVar
from datetime import UTC, datetime
from logging.handlers import RotatingFileHandler
from pathlib import Path

MAX_FILE_BYTES = 10_000_000

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


def _plain(time: str, level: str, message: str, fields: dict[str, object]) -> str:
    return f"{time} {level.upper():5} {message} {_pairs(fields)}".rstrip()


def _json(time: str, level: str, message: str, fields: dict[str, object]) -> str:
    return json.dumps({"time": time, "level": level, "msg": message} | fields)


def _logfmt(time: str, level: str, message: str, fields: dict[str, object]) -> str:
    return _pairs({"ts": time, "level": level, "msg": message} | fields)


def _pairs(fields: dict[str, object]) -> str:
    return " ".join(f"{name}={json.dumps(value) if ' ' in str(value) else value}" for name, value in fields.items())


_STYLES = {"storefront": _plain, "checkout": _json, "payments": _logfmt, "inventory": _plain}


class Log:
    def __init__(self, service: str, folder: Path) -> None:
        self._style = _STYLES[service]
        self._file = RotatingFileHandler(folder / f"{service}.log", maxBytes=MAX_FILE_BYTES, backupCount=1)

    def __call__(self, level: str, message: str, **fields: object) -> None:
        if current := request_id.get():
            fields["request_id"] = current
        time = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        self._file.handle(logging.makeLogRecord({"msg": self._style(time, level, message, fields)}))
