"""A slow stretch of network. It is a TCP relay, since not every kernel has netem."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


@contextmanager
def slow_relay(listen: tuple[str, int], target: tuple[str, int], seconds: float) -> Iterator[None]:
    """Bytes arrive `seconds` late, in each direction."""

    class Relay(BaseRequestHandler):
        def handle(self) -> None:
            with suppress(OSError), socket.create_connection(target, timeout=30) as far:
                back = threading.Thread(target=_carry, args=(far, self.request, seconds), daemon=True)
                back.start()
                _carry(self.request, far, seconds)
                back.join()

    class Server(ThreadingTCPServer):
        allow_reuse_address = daemon_threads = True
        request_queue_size = 128

    with Server(listen, Relay) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield
        server.shutdown()


def _carry(source: socket.socket, sink: socket.socket, seconds: float) -> None:
    with suppress(OSError):
        while source.recv(1, socket.MSG_PEEK):
            time.sleep(seconds)
            sink.sendall(source.recv(1 << 20))
        sink.shutdown(socket.SHUT_WR)
