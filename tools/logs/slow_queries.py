"""The slow query log of MySQL and MariaDB, where a record is a block of comments and then a statement."""

import re

from engine.text import one_line
from tools.logs.record import Record
from tools.logs.times import from_epoch

OPENING = "# User@Host: "

_BETWEEN_RECORDS = re.compile(r"# Time: |\S+, Version: .* started with:$|Tcp port: \d|Time\s+Id Command\s+Argument")
_TIMESTAMP = re.compile(r"^SET (?:\w+=\d+,)*timestamp=(\d{9,10}(?:\.\d+)?);$", re.MULTILINE)


def is_filler(line: str) -> bool:
    """The server's banner, and `# Time:`, which has no zone and is missing from some records."""
    return _BETWEEN_RECORDS.match(line) is not None


def finished(record: Record) -> Record:
    """A slow query with its statement first, since that is what to fold it by. Any other record as it is."""
    if not record.message.startswith(OPENING) or not (found := _TIMESTAMP.search(record.message)):
        return record
    comments, statement = record.message[: found.start()], record.message[found.end() :]
    record.time = from_epoch(float(found[1]))
    took = re.search(r"Query_time: ([\d.]+)", comments)
    record.message = f"slow query{f' ({took[1]} s)' if took else ''}: {one_line(statement)}\n{comments.rstrip()}"
    return record
