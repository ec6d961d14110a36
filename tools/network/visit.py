"""One visit to an endpoint, a layer at a time: DNS, TCP, TLS, HTTP."""

import asyncio
import ssl
import time
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from http.client import responses
from typing import Literal

import h11

from engine.language import Phrase
from engine.text import clip, one_line
from tools.network import tls
from tools.network.gate import Gate
from tools.network.lookup import LookupFailed
from tools.network.target import Address, Target
from tools.network.tcp import Streams, connected
from tools.network.wording import since

TLS_SCHEMES = ("https", "tls", "ldaps", "amqps", "rediss")
WEB_SCHEMES = ("http", "https")
MAX_ADDRESSES = 3

NOT_HTTP = Phrase("the answer is not HTTP", "响应不是 HTTP")
NO_RESPONSE = Phrase("the connection was closed with no response", "连接被关闭，没有返回响应")

Layer = Literal["DNS", "TCP", "TLS", "HTTP"]


@dataclass(frozen=True)
class Step:
    layer: Layer
    milliseconds: float
    note: str
    failed: bool = False


class _Stop(Exception):
    """A layer failed, so those above it are not tried."""


@dataclass
class Visit:
    """A failure is noted as the last step. Only a refusal by the gate is raised."""

    gate: Gate
    target: Target
    timeout: float  # for each layer
    body_bytes: int = 0  # how much of the response's body to keep
    steps: list[Step] = field(default_factory=list)
    certificate: tls.Certificate | None = None
    status: int | None = None
    location: str | None = None
    body: bytes = b""
    _started: float = 0

    @property
    def failure(self) -> Step | None:
        return self.steps[-1] if self.steps[-1].failed else None

    async def run(self) -> "Visit":
        with suppress(_Stop):
            async with AsyncExitStack() as stack:
                address, streams = await self._connect(await self._resolve(), stack)
                if self.target.scheme in TLS_SCHEMES:
                    await self._shake_hands(address, streams[1])
                if self.target.scheme in WEB_SCHEMES:
                    await self._request(*streams)
        return self

    @property
    def _port(self) -> int:
        assert self.target.known_port
        return self.target.known_port

    async def _resolve(self) -> list[Address]:
        self._started = time.monotonic()
        try:
            addresses = await self.gate.addresses(self.target.host)
        except LookupFailed as failure:
            self._note("DNS", one_line(str(failure)), failed=True)
            raise _Stop from None
        if isinstance(self.target.host, str):
            self._note("DNS", clip(", ".join(map(str, addresses)), 200))
        return addresses[:MAX_ADDRESSES]

    async def _connect(self, addresses: list[Address], stack: AsyncExitStack) -> tuple[Address, Streams]:
        for address in addresses:
            place = Target(address, self._port)
            try:
                streams = await stack.enter_async_context(connected(address, self._port, self.timeout / len(addresses)))
            except OSError as error:
                self._note("TCP", f"{tls.why_failed(error, self.gate.language)} ({place})", failed=True)
            else:
                self._note("TCP", str(place))
                return address, streams
        raise _Stop

    async def _shake_hands(self, address: Address, writer: asyncio.StreamWriter) -> None:
        context = await asyncio.to_thread(tls.trusting, self.gate.config.ca_file)
        self._started = time.monotonic()
        try:
            async with asyncio.timeout(self.timeout):
                await writer.start_tls(context, server_hostname=str(self.target.host))
        except OSError as error:
            self._note("TLS", tls.why_failed(error, self.gate.language), failed=True)
            if isinstance(error, ssl.SSLCertVerificationError):
                self.certificate = await tls.untrusted_certificate(self.target.host, address, self._port, self.timeout)
            raise _Stop from None
        self._note("TLS", writer.get_extra_info("ssl_object").version())
        self.certificate = tls.Certificate.of(writer)

    async def _request(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        language, client = self.gate.language, h11.Connection(h11.CLIENT)
        headers = {"Host": self.target.authority, "User-Agent": "PulseAgent", "Accept": "*/*", "Connection": "close"}
        request = h11.Request(method="GET", target=self.target.path or "/", headers=list(headers.items()))
        writer.write(client.send(request) + client.send(h11.EndOfMessage()))
        try:
            async with asyncio.timeout(self.timeout):
                await self._read_response(client, reader)
        except OSError as error:
            self._note("HTTP", tls.why_failed(error, language), failed=True)
        except h11.RemoteProtocolError:
            self._note(
                "HTTP", (NO_RESPONSE if client.trailing_data == (b"", True) else NOT_HTTP)(language), failed=True
            )
        else:
            self._note("HTTP", f"{self.status} {responses.get(self.status or 0, '')}".strip())

    async def _read_response(self, client: h11.Connection, reader: asyncio.StreamReader) -> None:
        while self.status is None or len(self.body) < self.body_bytes:
            match client.next_event():
                case h11.NEED_DATA:
                    client.receive_data(await reader.read(16_384))
                case h11.Response(status_code=status, headers=headers):
                    self.status = status
                    self.location = dict(headers).get(b"location", b"").decode(errors="replace") or None
                case h11.Data(data=data):
                    self.body = (self.body + data)[: self.body_bytes]
                case h11.EndOfMessage():
                    return

    def _note(self, layer: Layer, note: str, *, failed: bool = False) -> None:
        self.steps.append(Step(layer, since(self._started), note, failed))
        self._started = time.monotonic()
