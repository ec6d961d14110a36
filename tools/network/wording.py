"""Times and socket errors, as every network tool words them."""

import errno
import os
import time

from engine.language import Language, Phrase

_REASONS = {
    errno.ECONNREFUSED: Phrase("connection refused", "连接被拒绝"),
    errno.ECONNRESET: Phrase("connection reset", "连接被重置"),
    errno.EHOSTUNREACH: Phrase("no route to the host", "没有到该主机的路由"),
    errno.ENETUNREACH: Phrase("no route to that network", "没有到该网络的路由"),
}
_SILENCE = Phrase("no answer in time", "等待超时")
_HUNG_UP = Phrase("the other side closed the connection", "对方关闭了连接")


def since(started: float) -> float:
    """Milliseconds since a reading of `time.monotonic`."""
    return (time.monotonic() - started) * 1000


def duration(milliseconds: float) -> str:
    if milliseconds >= 1000:
        return f"{milliseconds / 1000:.1f} s"
    return f"{milliseconds:.0f} ms" if milliseconds >= 10 else f"{milliseconds:.2f} ms"


def system_reason(error: OSError, language: Language) -> str:
    if isinstance(error, TimeoutError):
        return _SILENCE(language)
    if error.errno is None:
        return _HUNG_UP(language)
    return _REASONS[error.errno](language) if error.errno in _REASONS else os.strerror(error.errno).lower()
