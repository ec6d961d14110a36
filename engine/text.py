"""Small helpers for text that people read. What is shortened shows that it was."""

import re

_CLAUSE_END = re.compile(r"(?<=[,;:.!?])\s|(?<=[，；：。！？])")


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def shorten(text: str, length: int, head_share: float = 0.5) -> str:
    """For a sentence or an error, whose point may be at its end: it loses its middle, at a clause or a word."""
    if len(text) <= length:
        return text
    head, tail = text[: (kept := int(length * head_share))], text[kept + 3 - length :]
    ends = [found.start() for found in _CLAUSE_END.finditer(head) if found.start() > len(head) // 2]
    head = head[: ends[-1]] if ends else head.rpartition(" ")[0] if " " in head[-30:] else head
    start = _CLAUSE_END.search(tail, 0, len(tail) // 3)
    tail = tail[start.end() :] if start else tail.partition(" ")[2] if " " in tail[:30] else tail
    return f"{head} … {tail}"


def clip_bytes(text: str, size: int) -> str:
    encoded = text.encode(errors="replace")
    if len(encoded) <= size:
        return encoded.decode()
    return encoded[: size - len("…".encode())].decode(errors="ignore") + "…"


def one_line(text: str) -> str:
    return " ".join(text.split())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
