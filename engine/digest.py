"""A short account of all of a large text, for results whose tool has no digest of its own.

JSON is told by its shape: each path, with the values found there. Lines that repeat fold into one with a count,
and trouble comes first. Both take time in step with the text, so call `digest` off the event loop.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.text import clip, clip_bytes, one_line

LINE_BYTES = 240
VALUE_LENGTH = 120
MAX_DEPTH = 12
MAX_KEYS = 40  # an object with more is a table keyed by data, not a record
MAX_VALUES = 4
GIST_READ_LENGTH = 4000

_TROUBLE = re.compile(
    r"error|fatal|panic|exception|critical|fail|refused|denied|timed? ?out|killed|crash|unhealthy|\bdown\b"
    r"|错误|异常|失败|超时",
    re.IGNORECASE,
)
_NUMBERED_WORD = re.compile(r"\b(?=[a-zA-Z_]*+\d)\w+", re.ASCII)


@dataclass(frozen=True)
class _Line:
    text: str
    count: int = 1
    troubled: bool = False


def digest(text: str, size: int = 2000) -> str:
    """`text` itself if it fits in `size` bytes, and otherwise an account of it that does."""
    total = len(text.encode(errors="replace"))
    if total <= size:
        return text
    if (data := _as_json(text)) is not None:
        compact = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        if len(compact.encode(errors="replace")) <= size:
            return compact
        return _fit(f"Digest of {total:,} bytes of JSON, by path:", _paths(data), size)
    lines = [line for line in text.splitlines() if line.strip()]
    folded = _fold(lines)
    # A text of few lines can afford long ones.
    width = max(LINE_BYTES, (size - 100) // max(1, len(folded)) - 20)
    return _fit(f"Digest of {len(lines):,} lines, {total:,} bytes:", folded, size, width)


def gist(text: str, size: int) -> str:
    """One line of at most `size` bytes: how the text begins, and the first trouble after its heading."""
    heading, *rest = map(one_line, text[:GIST_READ_LENGTH].strip().splitlines() or [""])
    whole = " ".join(filter(None, [heading, *rest]))
    trouble = next(filter(_TROUBLE.search, rest), None)
    if trouble is None or len(whole.encode(errors="replace")) <= size:
        return clip_bytes(whole, size)
    return clip_bytes(f"{clip_bytes(heading, size // 3)} {_shorten(trouble, size * 2 // 3 - 1)}", size)


def _as_json(text: str) -> object:
    """One JSON document, or one to a line."""
    if text.lstrip().startswith(("{", "[")):
        for candidate in (text, f"[{','.join(filter(str.strip, text.splitlines()))}]"):
            try:
                return json.loads(candidate)
            except (ValueError, RecursionError):
                continue
    return None


def _fold(lines: Sequence[str]) -> list[_Line]:
    alike: dict[str, list[str]] = defaultdict(list)
    for line in lines:
        alike[_NUMBERED_WORD.sub("#", line[:1000])].append(line)
    return [
        _Line(f"{len(same):,}× {same[0]}" if same[1:] else same[0], len(same), bool(_TROUBLE.search(shape)))
        for shape, same in alike.items()
    ]


def _paths(data: object) -> list[_Line]:
    found: dict[str, list[object]] = defaultdict(list)
    for path, value in _leaves(data, "", 0):
        found[path].append(value)
    return [line for path, values in found.items() for line in _values(path or ".", values)]


def _leaves(value: object, path: str, depth: int) -> Iterator[tuple[str, object]]:
    if not isinstance(value, dict | list) or not value:
        yield path, value
    elif depth == MAX_DEPTH:
        yield path, "…"
    elif isinstance(value, list):
        for item in value:
            yield from _leaves(item, f"{path}[]", depth + 1)
    else:
        for key, item in value.items():
            yield from _leaves(item, f"{path}.{'*' if len(value) > MAX_KEYS else clip(key, 40)}", depth + 1)


def _values(path: str, values: Sequence[object]) -> Iterator[_Line]:
    numbers = [value for value in values if isinstance(value, int | float) and not isinstance(value, bool)]
    if len(numbers) == len(values) and len(set(numbers)) > MAX_VALUES:
        yield _Line(f"{path}: {len(numbers):,} numbers, {min(numbers)} to {max(numbers)}, last {numbers[-1]}")
        return
    texts = [value if isinstance(value, str) else json.dumps(value) for value in values]
    lines = [one_line(line) for text in texts for line in text.splitlines() if line.strip()]
    counts = Counter(lines)
    if len(counts) <= MAX_VALUES:
        kinds = [
            _Line(f"{n:,}× {line}" if n > 1 else line, n, bool(_TROUBLE.search(line))) for line, n in counts.items()
        ]
    else:
        kinds = _fold(lines)
    calm = sorted((kind for kind in kinds if not kind.troubled), key=lambda kind: -kind.count)
    if calm:
        # The commonest say what is normal, and the rarest what is not.
        shown = calm if len(calm) <= MAX_VALUES else [*calm[: MAX_VALUES - 1], calm[-1]]
        variety = f" ({len(counts):,} different)" if len(counts) > len(shown) else ""
        yield _Line(f"{path}{variety}: {' | '.join(clip(kind.text, VALUE_LENGTH) for kind in shown)}")
    yield from (_Line(f"{path}: {kind.text}", kind.count, True) for kind in kinds if kind.troubled)


def _fit(heading: str, lines: Sequence[_Line], size: int, width: int = LINE_BYTES) -> str:
    """The lines that matter most, in their own order, with a mark for each gap."""
    room = size - len(heading) - len(f"\n({len(lines):,} more left out)")
    chosen: dict[int, str] = {}
    for position in _by_importance(lines):
        text = _shorten(lines[position].text, width)
        if (room := room - len(f"\n…\n{text}".encode())) < 0:
            break
        chosen[position] = text
    shown = [chosen[at] if at == 0 or at - 1 in chosen else f"…\n{chosen[at]}" for at in sorted(chosen)]
    left_out = [f"({len(lines) - len(chosen):,} more left out)"] if len(chosen) < len(lines) else []
    return clip_bytes("\n".join([heading, *shown, *left_out]), size)


def _by_importance(lines: Sequence[_Line]) -> list[int]:
    """The two ends, then turns in which trouble gets most places, but never all."""
    positions = range(len(lines))
    troubled = sorted((at for at in positions if lines[at].troubled), key=lambda at: lines[at].count)
    common = sorted((at for at in positions if lines[at].count > 1), key=lambda at: -lines[at].count)
    turns = [(turn / 3, at) for turn, at in enumerate(troubled)] + [*enumerate(common), *enumerate(positions)]
    return list(dict.fromkeys([*positions[:1], *positions[-1:], *(at for _, at in sorted(turns))]))


def _shorten(line: str, width: int) -> str:
    """A long line keeps its start, and the place where it first speaks of trouble."""
    if len(line.encode(errors="replace")) > width and (trouble := _TROUBLE.search(line)):
        start = max(0, trouble.start() - 20)
        if len(line[:start].encode(errors="replace")) > width // 2:
            line = clip_bytes(line, width // 3) + line[start:]
    return clip_bytes(line, width)
