"""What the log tests share: a moment, lines written around it, and ways to read them back."""

from datetime import UTC, datetime, timedelta

from engine.scratch import scratch_context
from tools.logs.config import FilesConfig
from tools.logs.files import LogFiles
from tools.window import Window

START = datetime(2025, 3, 4, 10, 20, 30, tzinfo=UTC)
T0 = START.timestamp()

TRACEBACK = [
    "Traceback (most recent call last):",
    '  File "/app/cart.py", line 9, in total',
    "    return prices[sku]",
    "KeyError: 'tea'",
    "",
    "During handling of the above exception, another exception occurred:",
    "",
    "Traceback (most recent call last):",
    '  File "/app/cart.py", line 11, in total',
    "cart.errors.Unpriced: tea has no price",
]


def window(start=0, end=600):
    return Window(START + timedelta(seconds=start), START + timedelta(seconds=end))


def line(second, message, level="INFO"):
    return f"{START + timedelta(seconds=second):%Y-%m-%d %H:%M:%S.%f} {level} {message}"


def write(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{text}\n" for text in lines))
    return path


def files(*paths, name="files", **settings):
    return LogFiles(name, FilesConfig(paths=list(map(str, paths)), **{"timezone": "UTC"} | settings))


async def read(source, span=None, service=None):
    """The records in order of time, and the notes."""
    batches = [batch async for batch in source.read(span or window(), scratch_context(), service=service)]
    records = sorted((record for batch in batches for record in batch.records), key=lambda record: record.time or 0)
    return records, [note for batch in batches for note in batch.notes]
