"""Reads an exported file, or says why it cannot."""

import gzip
import json
import zlib
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import SchemaValidator

from bot.text.errors import first_fault
from bot.triage.replay.recording import FORMAT, VERSION, Recording
from bot.triage.replay.writing import MAX_BYTES
from engine.language import Language, Phrase

MAX_PARTS = MAX_BYTES // 10  # lists and objects. Ours take more bytes each; empty ones take 20 times as much memory
MAX_STEPS = 1_000_000
DAY = 86_400
YEAR = 366 * DAY

UNREADABLE = Phrase("it cannot be read: {why}", "无法读取：{why}")
TOO_LARGE = Phrase(
    f"it holds more than {MAX_BYTES // 10**6} MB of JSON, which no export does",
    f"其中的 JSON 超过 {MAX_BYTES // 10**6} MB，导出文件不会这么大",
)
TOO_INTRICATE = Phrase(
    "it has more lists and objects, or deeper ones, than any export", "其中列表和对象的数量或层数超出了导出文件的范围"
)
NOT_GZIP = Phrase("it is damaged, or is not gzip as its name says: {why}", "文件已损坏，或并非 gzip 格式：{why}")
NOT_TEXT = Phrase(
    "it is not text in UTF-8. If it is compressed, its name must end in .gz",
    "不是 UTF-8 文本。如果是压缩文件，文件名须以 .gz 结尾",
)
NOT_JSON = Phrase("it is damaged, or is not JSON: {why}", "文件已损坏，或不是 JSON：{why}")
FOREIGN = Phrase(
    "it is not an incident that `pulseagent export` wrote. An alert's webhook body is for `pulseagent triage`",
    "不是 `pulseagent export` 导出的事件。告警的 webhook 内容请用 `pulseagent triage`",
)
NEWER = Phrase(
    "its format is version {version}, and this PulseAgent reads up to {known}. Upgrade to replay it",
    "其格式版本为 {version}，此 PulseAgent 最高支持 {known}。请升级后再回放",
)
DAMAGED = Phrase("it is damaged: {why}", "文件已损坏：{why}")


class Refused(Exception):
    def __init__(self, why: Phrase, /, **values: object) -> None:
        super().__init__(why("en", **values))
        self.why, self.values = why, values

    def told_in(self, language: Language) -> str:
        return self.why(language, **self.values)


def read_file(path: Path) -> Recording:
    """No more is ever unpacked than the limit allows. Raises `Refused`."""
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            return parsed(file.read(MAX_BYTES + 1))
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Refused(NOT_GZIP, why=error) from None
    except OSError as error:
        raise Refused(UNREADABLE, why=error.strerror) from None


def parsed(content: bytes) -> Recording:
    """Raises `Refused`."""
    if len(content) > MAX_BYTES:
        raise Refused(TOO_LARGE)
    if content.count(b"[") + content.count(b"{") > MAX_PARTS:
        raise Refused(TOO_INTRICATE)
    try:
        document = json.loads(content, object_pairs_hook=_object)
    except UnicodeDecodeError:
        raise Refused(NOT_TEXT) from None
    except ValueError as error:
        raise Refused(NOT_JSON, why=error) from None
    except RecursionError:
        raise Refused(TOO_INTRICATE) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refused(FOREIGN)
    if not isinstance(version := document.get("version"), int | float) or not version >= 1:
        raise Refused(DAMAGED, why="version: should be a number from 1")
    if version > VERSION:
        raise Refused(NEWER, version=version, known=VERSION)
    try:
        recording: Recording = _validator().validate_python(document)
    except ValidationError as error:
        raise Refused(DAMAGED, why=first_fault(error)) from None
    _check_times(recording)
    return recording


def _check_times(recording: Recording) -> None:
    """A diagnosis walks over time in steps, so one wrong digit could keep it busy for hours."""
    seen = recording.observations
    if not abs(seen.at - recording.at.timestamp()) <= 1:  # as when a tool has made it milliseconds
        raise Refused(DAMAGED, why="observations.at: should be the time of `at`, in Unix seconds")
    if not (0 <= seen.lead <= DAY and 0 <= seen.step <= DAY):
        raise Refused(DAMAGED, why="observations: `lead` and `step` should be from 0 to a day, in seconds")
    series = [seen.symptom, *(each.points for each in seen.signals), *(each.points for each in seen.readings)]
    reach = MAX_STEPS * max(1, seen.step)
    if seen.symptom and not all(abs(at - seen.now) <= reach for points in series for at, _ in points):
        raise Refused(DAMAGED, why="observations: a series has a point that is far from the incident's time")
    logged = chain(*seen.log_spans.values(), *(each.per_second for each in seen.complaints))
    if not (abs(seen.now - seen.at) <= YEAR and all(seen.at - MAX_STEPS <= at <= seen.now + DAY for at in logged)):
        raise Refused(DAMAGED, why="observations: `later`, or a log line, is far from the incident's time")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Being Python, it lets other threads run while a large file is parsed."""
    return dict(pairs)


@cache
def _validator() -> SchemaValidator:
    return SchemaValidator(_stricter(TypeAdapter(Recording).core_schema))


def _stricter(schema: Any) -> Any:
    """The first fault ends a list, as millions would take minutes. A time without a zone would depend on the reader."""
    if isinstance(schema, list):
        return list(map(_stricter, schema))
    if not isinstance(schema, dict):
        return schema
    schema = {key: part if key == "default" else _stricter(part) for key, part in schema.items()}
    match schema.get("type"):
        case "list" | "tuple" | "set" | "dict":
            schema["fail_fast"] = True
        case "datetime":
            schema["tz_constraint"] = "aware"
    return schema
