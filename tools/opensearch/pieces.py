"""Stack traces that were shipped a line to a document, which a sample would leave in pieces.

All that was logged around some errors of each kind is read, and the other errors of that kind borrow their traces.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, zip_longest

from tools.logs.record import Level, Record
from tools.logs.template import template_of
from tools.opensearch.documents import Document, in_order
from tools.opensearch.dsl import Json, any_of, between

MAX_MOMENTS = 200
TRACE_MILLISECONDS = 10  # from the first line of a trace to its last
BORROWED = "its stack trace is that of a like record"


def telling_moments(errors: Iterable[Document]) -> list[int]:
    """In milliseconds. The kinds of line take turns, so that any first few of these show as many kinds as can be."""
    kinds: dict[str, list[int]] = defaultdict(list)
    for document in errors:
        kinds[template_of(document.line)].append(document.milliseconds)
    turns = zip_longest(*(_spread(sorted(times)) for times in sorted(kinds.values(), key=max, reverse=True)))
    return list(dict.fromkeys(filter(None, chain.from_iterable(turns))))[:MAX_MOMENTS]


def around(field: str, moments: Iterable[int]) -> Json:
    """Wide enough for the whole of any trace that `_is_near` a moment."""
    return any_of(between(field, gte=at - TRACE_MILLISECONDS, lte=at + 2 * TRACE_MILLISECONDS) for at in moments)


def in_runs(documents: Iterable[Document]) -> Iterator[Document]:
    """A stream is cut wherever lines may be missing, so that a stray line joins no other record."""
    runs: dict[str, tuple[int, int]] = {}  # by stream: when its run began, and its last line
    for document in in_order(documents):
        now = document.milliseconds
        began, last = runs.get(document.stream, (now, now))
        runs[document.stream] = run = (began if now - last <= TRACE_MILLISECONDS else now), now
        yield replace(document, stream=f"{document.stream} {run[0]}")


def mended(records: list[Record], moments: Iterable[int]) -> Iterator[Record]:
    """Without the stray lines of traces that were not read whole."""
    moments = sorted(moments)
    whole: dict[tuple[str, str], list[Record]] = defaultdict(list)
    for record in sorted(records, key=_time):
        if record.level >= Level.WARNING and _is_near(record, moments):
            whole[_kind(record)].append(record)
    lines = {line.strip() for like in whole.values() for record in like for line in record.message.split("\n")[1:]}
    in_traces = set(map(template_of, lines))
    for record in records:
        if record.message[:1].isspace() or (not record.has_stated_level and _kind(record)[1] in in_traces):
            continue
        is_strange = "\n" in record.message and _ending(record) not in in_traces
        like = [] if is_strange or _is_near(record, moments) else whole.get(_kind(record), [])
        if trace := _lent(like, record):
            head = record.message.partition("\n")[0]
            yield replace(record, message=f"{head}\n{trace}", extra=f"{record.extra} {BORROWED}".lstrip())
        else:
            yield record


def _lent(like: list[Record], record: Record) -> str:
    """The trace of those that end as it does or, where its end is lost, of the two beside it if they agree."""
    if ending := _ending(record):
        like = [each for each in like if _ending(each) == ending] or like
    after = bisect_left(like, _time(record), key=_time)
    beside = like[max(0, after - 1) : after + 1]
    return beside[0].message.partition("\n")[2] if len(set(map(_ending, beside))) == 1 else ""


def _spread(times: list[int]) -> list[int]:
    """The last, the first, and then ever closer together."""
    steps = (2**power for power in reversed(range(len(times).bit_length())))
    return list(dict.fromkeys([times[-1], *chain.from_iterable(times[::step] for step in steps)]))


def _is_near(record: Record, moments: list[int]) -> bool:
    at = round(_time(record) * 1000)
    return bisect_left(moments, at - TRACE_MILLISECONDS) < bisect_right(moments, at + TRACE_MILLISECONDS)


def _ending(record: Record) -> str:
    return template_of(record.message.rpartition("\n")[2].strip()) if "\n" in record.message else ""


def _kind(record: Record) -> tuple[str, str]:
    return record.service, template_of(record.message.partition("\n")[0].strip())


def _time(record: Record) -> float:
    return record.time or 0
