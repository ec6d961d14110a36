"""Writes folded logs as a digest of about 2 KB, with what matters most on top."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain

from engine.evidence import SUMMARY_LENGTH
from engine.result import Result
from engine.text import clip, clip_bytes, counted, one_line
from tools.logs.excerpt import ends, excerpt
from tools.logs.exports import lines_of
from tools.logs.fold import Fold, Template
from tools.logs.levels import speaks_of_failure
from tools.logs.naming import service_of_name
from tools.logs.parse import parse_lines
from tools.logs.pasted import looks_like_log as looks_like_log
from tools.logs.record import Level, Record, batched

DIGEST_BYTES = 2400
NOTES_BYTES = 700
DETAIL_BYTES = 200_000
DETAIL_RECORD_LENGTH = 16_000
MAX_LISTED_TEMPLATES = 300
MAX_NAMED_SERVICES = 6
MAX_UNMATCHED = 3
MAX_STOPPED = 2
MIN_STOPPED_COUNT = 20
SURGE = 3  # times the baseline's rate


def digest(
    fold: Fold,
    scope: str,
    notes: Sequence[str] = (),
    *,
    baseline_share: float = 1,
    whole: bool = True,
    unread: Collection[str] | None = None,
) -> Result:
    """`scope` says what was searched. `baseline_share` is the baseline's length as a share of the window's.

    Unless the window was read `whole`, nothing is said to have stopped. `unread` is given if logs were left out, with
    the services whose they are known to be. None of those is said to have no errors.
    """
    rows = ranked(map(_merge, fold.families()), baseline_share)
    dated = _spans_days(rows)
    head = [
        *_news(rows),
        _headline(fold, rows, scope) if unread is None else _headline_of_a_part(fold, rows, scope),
        *_fit([clip_bytes(note, NOTES_BYTES // 2) for note in notes], NOTES_BYTES, "notes"),
        *_by_service(rows, unread or ()),
    ]
    asides = [*_unmatched(fold, dated), *(_stopped(fold, baseline_share) if whole else [])]
    room = DIGEST_BYTES - sum(len(line.encode()) + 1 for line in head + asides)
    shown = _fit([_row(row, dated) for row in rows[:100]], room, "kinds, listed in the full result", len(rows))
    text = "\n".join(head + shown + asides)
    return Result(text, "ok" if rows else "empty", _detail(fold, notes) if rows or notes else None)


def digest_text(text: str, name: str) -> Result:
    """The digest of an uploaded or piped log."""
    fold = Fold()
    for records in batched(parse_lines(lines_of(text), service_of_name(name), UTC)):
        fold.add(records)
    scope = f"in {clip(one_line(name), 100)}"
    if times := _times(fold.templates()):
        scope += f", {_day_and_time(min(times))} to {_day_and_time(max(times))} (UTC, or as written if no zone)"
    return replace(digest(fold, scope), query=name)


def ranked(templates: Iterable[Template], baseline_share: float = 1) -> list[Template]:
    """Errors and news first. Within a tier services take turns, so that a noisy one cannot hide the others."""

    def tier(folded: Template) -> int:
        surged = folded.before > 0 and folded.count * baseline_share >= SURGE * max(folded.before, SURGE)
        changed = folded.is_new or surged
        if folded.level >= Level.ERROR:
            return 0 if changed else 1
        if folded.level == Level.WARNING:
            return 2 if changed else 3 if speaks_of_failure(folded.template) else 5
        return 4 if changed else 6

    turns: Counter[tuple[int, str]] = Counter()
    places: list[tuple[int, int, int, Template]] = []
    for folded in sorted(templates, key=lambda t: (not t.is_new, -t.level, -t.count, t.service, t.template)):
        turns[group := (tier(folded), folded.service)] += 1
        places.append((group[0], turns[group], len(places), folded))
    return [place[-1] for place in sorted(places)]


def _merge(family: list[Template]) -> Template:
    times = _times(family)
    return replace(
        min(family, key=lambda member: (-member.count, member.first or 0, member.template)),
        count=sum(member.count for member in family),
        before=sum(member.before for member in family),
        variants=len(family),
        first=min(times, default=None),
        last=max(times, default=None),
    )


def _news(rows: list[Template]) -> list[str]:
    """A result's first line is all that a report's list of evidence shows of it, so a new error is quoted there."""
    new = [row for row in rows if row.is_new and row.level >= Level.ERROR]
    if not new:
        return []
    lead = "New error" if len(new) == 1 else f"{len(new):,} new kinds of error, such as this"
    lead += f" in {_service(new[0].service)}, ×{new[0].count:,}: "
    return [lead + ends(one_line(new[0].example), SUMMARY_LENGTH - len(lead))]


def _headline(fold: Fold, rows: list[Template], scope: str) -> str:
    if not fold.read and not rows:
        return f"No log records {scope}."
    if not rows:
        return f"None of {counted(fold.read, 'log record')} matched {scope}."
    total = sum(row.count for row in rows)
    errors = sum(row.count for row in rows if row.level >= Level.ERROR)
    warnings = sum(row.count for row in rows if row.level == Level.WARNING)
    new = sum(row.is_new for row in rows)
    found = f"{counted(errors, 'error')} and {counted(warnings, 'warning')} in {counted(total, 'log record')}"
    return f"{found} {scope}. {counted(len(rows), 'kind')}{f', {new} new' if new else ''}, with one example of each."


def _headline_of_a_part(fold: Fold, rows: list[Template], scope: str) -> str:
    if any(row.level >= Level.ERROR for row in rows):
        return f"Not all was read. At least {_headline(fold, rows, scope)}"
    if not rows:
        return f"Not all was read. Nothing was found in the {counted(fold.read, 'log record')} read {scope}."
    found = counted(sum(row.count for row in rows), "log record")
    return f"Not all was read, so there may be errors. None is among the {found} found {scope}."


def _by_service(rows: list[Template], unread: Collection[str]) -> list[str]:
    totals: Counter[str] = Counter()
    errors: Counter[str] = Counter()
    for row in rows:
        totals[row.service] += row.count
        errors[row.service] += row.count if row.level >= Level.ERROR else 0
    totals = Counter({name: count for name, count in totals.items() if errors[name] or name not in unread})
    if len(totals) < 2:
        return []
    worst = sorted(totals, key=lambda name: (-errors[name], -totals[name], name))[:MAX_NAMED_SERVICES]
    named = ", ".join(f"{_service(name)} {errors[name]:,}/{totals[name]:,}" for name in worst)
    return [f"Errors/records: {named}{f', {len(totals) - len(worst)} more' if len(totals) > len(worst) else ''}"]


def _unmatched(fold: Fold, dated: bool) -> Iterator[str]:
    if fold.unmatched_errors and (errors := ranked(map(_merge, fold.unmatched_errors.families()))):
        yield f"Not matching the query, {counted(sum(row.count for row in errors), 'error')}:"
        yield from _fit([_row(row, dated, 200) for row in errors[:MAX_UNMATCHED]], 600, "kinds", len(errors))


def _stopped(fold: Fold, baseline_share: float) -> Iterator[str]:
    for gone in fold.stopped()[:MAX_STOPPED]:
        if gone.before >= MIN_STOPPED_COUNT * max(1, baseline_share):
            yield f"STOPPED {gone.level.name} {_service(gone.service)} (was {gone.before:,}): {ends(gone.example, 90)}"


def _row(row: Template, dated: bool, size: int | None = None) -> str:
    show = _day_and_time if dated else _time_of_day
    times = dict.fromkeys(show(time) for time in (row.first, row.last) if time)
    count = f"×{row.count:,}" + (f" in {row.variants:,} variants" if row.variants > 1 else "")
    count += f" (was {row.before:,})" if row.before else ""
    marks = ["NEW" if row.is_new else "", row.level.name, _service(row.service), count, "–".join(times)]
    example = ends(row.example, size or (320 if row.level >= Level.WARNING else 140))
    return f"{' '.join(filter(None, marks))}: {example}"


def _fit(lines: Sequence[str], size: int, noun: str, total: int | None = None) -> list[str]:
    """As many lines as fit, and how many did not. The first always fits."""
    kept: list[str] = []
    size -= len(f"… and 10,000 more {noun}".encode())
    for line in lines:
        size -= len(line.encode(errors="replace")) + 1
        if size < 0 and kept:
            break
        kept.append(line)
    left = (total or len(lines)) - len(kept)
    return [*kept, f"… and {left:,} more {noun}"] if left else kept


def _detail(fold: Fold, notes: Sequence[str]) -> str:
    rows = ranked(fold.templates())
    kinds = [_row(row, True, 600) for row in rows[:MAX_LISTED_TEMPLATES]]
    lines: list[tuple[float, int, str]] = []
    room = DETAIL_BYTES
    for record in chain.from_iterable(reversed(fold.latest.of(level)) for level in reversed(Level)):
        line = _line(record)
        if (room := room - len(line.encode(errors="replace"))) < 0:
            break
        lines.append((record.time or 0, -len(lines), line))
    total = sum(row.count for row in rows)
    which = "All records" if len(lines) == total else f"{len(lines):,} of {total:,} records, the gravest and latest"
    listed = f"{len(kinds):,} of {counted(len(rows), 'template')}:"
    return "\n".join([*notes, listed, *kinds, "", f"{which}:", *(line for *_, line in sorted(lines))])


def _line(record: Record) -> str:
    time = f"{datetime.fromtimestamp(record.time, UTC):%Y-%m-%dT%H:%M:%S.%f}"[:-3] + "Z " if record.time else ""
    first, newline, rest = record.message.partition("\n")
    extra = f"  [{record.extra}]" if record.extra else ""
    line = f"{time}{record.level.name} {record.service}: {first}{extra}{newline}{rest}"
    return line if len(line) <= DETAIL_RECORD_LENGTH else excerpt(line, DETAIL_RECORD_LENGTH)


def _times(templates: list[Template]) -> list[float]:
    return [time for folded in templates for time in (folded.first, folded.last) if time]


def _spans_days(rows: list[Template]) -> bool:
    times = _times(rows)
    return bool(times) and max(times) - min(times) > 12 * 3600


def _service(name: str) -> str:
    return name if len(name) <= 50 and name.isprintable() else one_line(excerpt(name, 50))


def _time_of_day(time: float) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%H:%M:%S}"


def _day_and_time(time: float) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M:%S}"
