"""Logs saved as a table under a line that names its columns: CSV, and the W3C format of IIS and CloudFront."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile

from tools.logs.structured import names_the_time

HEAD_LINES = 10  # a title may stand above the header
MAX_ROW_LINES = 2000
W3C_HEADER = "#Fields:"

_DELIMITERS = ",;\t|"
_RECORD = re.compile(r"\{|.{0,16}\d:\d\d:\d\d")
_COLUMN = re.compile(r"[@_]?[^\W\d][\w .@()/-]{0,60}|")
_WITHOUT_ZONE = re.compile(r"\d:\d\d:\d\d(?:[.,]\d+)?(?: [AP]M)?$")
_DAY_AND_TIME = {"date": "date", "日期": "date", "time": "time", "时间": "time"}
_W3C_KEPT = ("date", "time", "cs-method", "cs-uri-stem", "sc-status")


def header_in(lines: Iterable[str]) -> str | None:
    """Below a log's first record, a list of words is only a part of a message."""
    top = takewhile(lambda line: not _RECORD.match(line), islice(lines, HEAD_LINES))
    return next(filter(_is_header, top), None)


def with_rows_as_json(lines: Iterable[str]) -> Iterator[str]:
    """A table's rows, each as one JSON object. Any other log comes back as it is."""
    lines = iter(lines)
    head = list(islice(lines, HEAD_LINES))
    if (header := header_in(head)) is None:
        return chain(head, lines)
    place = head.index(header)
    below = chain(head[place + 1 :], lines)
    if W3C_HEADER in header:
        return _w3c_rows(header, below)
    return chain(head[:place], _csv_rows(header, below))


def _is_header(line: str) -> bool:
    return line.lstrip("\ufeff").startswith(W3C_HEADER) or _columns(line) is not None


def _columns(line: str) -> tuple[list[str], str] | None:
    """Its names and what parts them, if it is nothing but names and one of them is the time's."""
    line = line.lstrip("\ufeff").rstrip("\r\n")
    if len(line) > 4000 or ":" in line or (delimiter := max(_DELIMITERS, key=line.count)) not in line:
        return None
    names = [name.strip().strip('"').strip() for name in line.split(delimiter)]
    if not all(map(_COLUMN.fullmatch, names)):
        return None
    names = ["_".join(name.partition("(")[0].split()) for name in names]  # as in `Time (UTC)`
    names = [_DAY_AND_TIME.get(name.lower(), name) for name in names]
    return (names, delimiter) if any(map(names_the_time, names)) and sum(map(bool, names)) > 1 else None


def _csv_rows(header: str, lines: Iterator[str]) -> Iterator[str]:
    names, delimiter = _columns(header) or ([], ",")
    in_utc = "(utc)" in header.lower()
    for line in lines:
        row = [line.rstrip("\r\n")]
        if _columns(line) or not row[0].strip(f'{delimiter} "'):
            continue
        cells = _cells(row, delimiter)
        # A quoted cell may go on over further lines. One that never ends must not swallow the rows below.
        while cells is None and len(row) < MAX_ROW_LINES and (further := next(lines, None)) is not None:
            row.append(further.rstrip("\r\n"))
            cells = _cells(row, delimiter) if '"' in further else None
        if cells and len(cells) > len(names):  # the last cell was not quoted
            cells[len(names) - 1 :] = [delimiter.join(cells[len(names) - 1 :]).rstrip(delimiter)]
        if cells and len(cells) > 1:
            yield _as_json(names, cells, in_utc)
        else:
            yield from row


def _cells(row: list[str], delimiter: str) -> list[str] | None:
    """None while a quoted cell is open."""
    reader = csv.reader([*(f"{line}\n" for line in row), ""], delimiter=delimiter, skipinitialspace=True)
    try:
        cells = next(reader)
    except csv.Error:
        return []
    return cells if reader.line_num <= len(row) else None


def _as_json(names: Sequence[str], cells: Sequence[str], in_utc: bool) -> str:
    fields = {
        name or f"column_{place}": cell.strip() for place, (name, cell) in enumerate(zip(names, cells, strict=False))
    }
    for name in filter(names_the_time, fields) if in_utc else ():
        fields[name] += " UTC" if _WITHOUT_ZONE.search(fields[name]) else ""
    return json.dumps(fields, ensure_ascii=False)


def _w3c_rows(header: str, lines: Iterator[str]) -> Iterator[str]:
    """Its times are UTC, and a new header follows each restart."""
    names: list[str] = []
    for line in chain([header.lstrip("\ufeff")], lines):
        if line.startswith(W3C_HEADER):
            names = line.split()[1:]
        elif not line.startswith("#"):
            cells = line.split()
            fields = dict(zip(names, cells, strict=False))
            if len(cells) != len(names) or "date" not in fields or "time" not in fields:
                yield line
            elif "sc-status" in fields:
                day, time, method, path, status = (fields.pop(name, "-") for name in _W3C_KEPT)
                client = fields.pop("c-ip", "-")
                rest = " ".join(f"{name}={value}" for name, value in fields.items() if value != "-")
                yield f'{client} - - [{day}T{time}+00:00] "{method} {path}" {status} {rest}'
            else:
                stamp = f"{fields.pop('date')}T{fields.pop('time')}Z"
                yield json.dumps({"time": stamp} | {name: value for name, value in fields.items() if value != "-"})
