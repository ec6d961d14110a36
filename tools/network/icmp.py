"""ICMP echo requests, sent without waiting for one another so that silence costs one time-out in all."""

import asyncio
import secrets
import selectors
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import icmplib
from icmplib.sockets import ICMPSocket

from tools.network.target import Address

_TICK = 0.1  # how soon a cancelled sweep stops
# A thread times a reply as it comes, however busy the event loop is. Its own pool keeps it from starving others.
_THREADS = ThreadPoolExecutor(8, "icmp")

Kind = Literal["echo", "expired", "unreachable"]
_KINDS: dict[tuple[int, int], Kind] = {  # by IP version and ICMP type
    (4, 0): "echo",
    (4, 3): "unreachable",
    (4, 11): "expired",
    (6, 129): "echo",
    (6, 1): "unreachable",
    (6, 3): "expired",
}


@dataclass(frozen=True)
class Reply:
    source: str
    kind: Kind
    milliseconds: float


@dataclass
class Probe:
    ttl: int
    sent: float
    reply: Reply | None = None


def may_send(*, raw: bool) -> bool:
    """Ping works with either kind of socket. Only a raw one hears from the routers on the way."""
    try:
        icmplib.ICMPv4Socket(privileged=raw).close()
    except icmplib.ICMPSocketError:
        return False
    return True


async def sweep(address: Address, ttls: Sequence[int], *, interval: float, timeout: float, raw: bool) -> list[Probe]:
    """Send a probe for each TTL, except those known to lie past the end of the path. Raises `OSError` if it can't."""
    stop = threading.Event()

    def run() -> list[Probe]:
        with (icmplib.ICMPv4Socket if address.version == 4 else icmplib.ICMPv6Socket)(privileged=raw) as channel:
            return _Sweep(channel, address, timeout, stop).run(ttls, interval)

    try:
        return await asyncio.get_running_loop().run_in_executor(_THREADS, run)
    except icmplib.ICMPSocketError as error:
        raise error.__context__ or error from None  # icmplib hides the system's own error behind its text
    finally:
        stop.set()


def path_length(probes: Sequence[Probe]) -> int:
    """The TTL at which the host answered or a router gave up, or else the highest possible."""
    return min((probe.ttl for probe in probes if probe.reply and probe.reply.kind != "expired"), default=255)


class _Sweep:
    def __init__(self, channel: ICMPSocket, address: Address, timeout: float, stop: threading.Event) -> None:
        self._channel, self._address, self._timeout, self._stop = channel, address, timeout, stop
        self._id = secrets.randbits(16)
        self._probes: list[Probe] = []

    def run(self, ttls: Sequence[int], interval: float) -> list[Probe]:
        with selectors.DefaultSelector() as selector:
            selector.register(self._channel.sock, selectors.EVENT_READ)
            for number, ttl in enumerate(ttls, 1):
                if ttl <= path_length(self._probes) and not self._stop.is_set():
                    self._send(ttl)
                    self._listen(selector, interval if number < len(ttls) else 0, until_answered=False)
            self._listen(selector, self._timeout, until_answered=True)
        return self._probes

    def _send(self, ttl: int) -> None:
        request = icmplib.ICMPRequest(str(self._address), self._id, len(self._probes), ttl=ttl)
        self._channel.send(request)
        self._id = request.id  # the kernel chooses it for a socket that is not raw
        self._probes.append(Probe(ttl, request.time))

    def _listen(self, selector: selectors.BaseSelector, seconds: float, *, until_answered: bool) -> None:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0 and not self._stop.is_set():
            end = path_length(self._probes)
            if until_answered and all(probe.reply for probe in self._probes if probe.ttl <= end):
                return
            if selector.select(min(left, _TICK)):
                with suppress(icmplib.TimeoutExceeded):  # the packet was not a reply
                    self._note(self._channel.receive(timeout=_TICK * 5))

    def _note(self, packet: icmplib.ICMPReply) -> None:
        kind = _KINDS.get((self._address.version, packet.type))
        if kind and packet.id == self._id and packet.sequence < len(self._probes):
            probe = self._probes[packet.sequence]
            if probe.reply is None and (seconds := packet.time - probe.sent) <= self._timeout:
                probe.reply = Reply(packet.source, kind, seconds * 1000)
