"""Shortening a log's text. Both ends are kept, since an error's cause tends to come last."""

from engine.redact import redact

MAX_READ_LENGTH = 8000


def excerpt(text: str, length: int) -> str:
    """Redacted first and then cut, since half a secret would no longer be recognised."""
    read = max(MAX_READ_LENGTH, length * 4)
    safe = redact(text[:read])
    if len(text) > read:
        return safe[: length - 1] + "…"
    return safe if len(safe) <= length else f"{safe[: length // 2]}…{safe[-((length - 1) // 2) :]}"


def ends(text: str, size: int) -> str:
    """At most `size` bytes of a text that is already redacted."""
    encoded = text.encode(errors="replace")
    if len(encoded) <= size:
        return encoded.decode()
    half = (size - len("…".encode())) // 2
    return f"{encoded[:half].decode(errors='ignore')}…{encoded[-half:].decode(errors='ignore')}"
