"""What a process of `tools.workers` runs. It imports nothing until a call needs it."""

import gc
import os
import pickle
import signal
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import BinaryIO

from engine.redact import hide

GC_THRESHOLD = 50_000  # new objects between collections


def serve(requests: BinaryIO, answers: BinaryIO) -> None:
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, calls), daemon=True).start()
    while True:
        pickle.dump(_answer(calls.get()), answers)
        answers.flush()


def _listen(requests: BinaryIO, calls: SimpleQueue[bytes]) -> None:
    """However the parent ends, its end of the pipe closes. That is heard here even in the middle of a call."""
    try:
        while True:
            calls.put(pickle.load(requests))
    finally:
        os._exit(0)


def _answer(call: bytes) -> bytes:
    try:
        secrets, function, arguments = pickle.loads(call)
        for secret in secrets:
            hide(secret)
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


if __name__ == "__main__":
    gc.set_threshold(GC_THRESHOLD)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # systemd sends it to all, and the server has work to finish
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print must not spoil an answer
    serve(sys.stdin.buffer, pipe)
