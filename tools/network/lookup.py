"""DNS: the addresses of a name, and its records."""

import asyncio
import socket
import time
from dataclasses import dataclass

import dns.asyncresolver
import dns.exception
import dns.message
import dns.nameserver
import dns.resolver

from engine.language import Language, Phrase
from engine.result import Result, ToolError
from engine.text import clip
from tools.network.target import Address, Host, Target, parse_address
from tools.network.wording import duration, since, system_reason

LOOKUP_SECONDS = 4.0
SHOWN_RECORDS = 40

FOUND = Phrase(
    "{name} has {count} {type} record(s), from {server} in {time}.",
    "{name} 有 {count} 条 {type} 记录（来自 {server}，耗时 {time}）。",
)
MORE = Phrase("… and {count} more.", "……另有 {count} 条。")
NO_SUCH_NAME = Phrase("{name} does not exist (NXDOMAIN).", "域名 {name} 不存在（NXDOMAIN）。")
NO_SUCH_RECORD = Phrase("{name} exists, but has no {type} record.", "域名 {name} 存在，但没有 {type} 记录。")
SERVER_FAILED = Phrase(
    "DNS failed for {name}, which says nothing of whether it exists: {answers}.",
    "{name} 的 DNS 查询失败，无法判断它是否存在：{answers}。",
)
TIMED_OUT = Phrase(
    "DNS timed out for {name}: no answer within {seconds:g} s from {servers}.",
    "{name} 的 DNS 查询超时：{servers} 在 {seconds:g} 秒内没有响应。",
)
UNRESOLVED = Phrase("{name} does not resolve: {reason}.", "无法解析 {name}：{reason}。")
SYSTEM_RESOLVER = Phrase("the system's resolver", "系统解析器")
NO_RESOLVER = Phrase(
    "This machine names no DNS server. Set network.resolvers.", "本机没有配置 DNS 服务器。请设置 network.resolvers。"
)


class LookupFailed(ToolError):
    """DNS gave no records. The code is `ERR_NOT_FOUND` only when it said that there are none."""


@dataclass(frozen=True)
class Lookup:
    resolvers: list[str]
    language: Language

    async def addresses(self, name: str) -> list[Address]:
        if name.rpartition(".")[2] == "localhost":
            return [parse_address("127.0.0.1"), parse_address("::1")]
        if not self.resolvers:
            return await self._ask_system(name)
        try:
            answer = await self._ask(name, "A")
        except LookupFailed as failure:
            if not isinstance(failure.__cause__, dns.resolver.NoAnswer):
                raise
            answer = await self._ask(name, "AAAA")
        return [parse_address(record.to_text()) for record in answer]

    async def records(self, host: Host, record_type: str) -> Result:
        name, record_type = (host, record_type) if isinstance(host, str) else (host.reverse_pointer, "PTR")
        started = time.monotonic()
        try:
            answer = await self._ask(name, record_type)
        except LookupFailed as failure:
            if failure.code == "ERR_NOT_FOUND":
                return Result(str(failure), status="empty")
            raise
        server, took = _server(answer.nameserver, answer.port), duration(since(started))
        verdict = FOUND(self.language, name=host, count=len(answer), type=record_type, server=server, time=took)
        lines = _rows(answer.response)
        shown = [clip(line, 600) for line in lines[:SHOWN_RECORDS]]
        if len(lines) > len(shown):
            shown.append(MORE(self.language, count=len(lines) - len(shown)))
        return Result("\n".join([verdict, *shown]), detail=None if shown == lines else "\n".join(lines))

    async def servers(self) -> list[str]:
        return self.resolvers or [str(server) for server in (await self._resolver()).nameservers]

    async def _ask_system(self, name: str) -> list[Address]:
        """As any other program here would, so that /etc/hosts counts."""
        try:
            async with asyncio.timeout(LOOKUP_SECONDS * 2):  # the C library waits 5 s before it tries a second server
                found = await asyncio.get_running_loop().getaddrinfo(name, None, type=socket.SOCK_STREAM)
        except TimeoutError:
            servers = SYSTEM_RESOLVER(self.language)
            message = TIMED_OUT(self.language, name=name, seconds=LOOKUP_SECONDS * 2, servers=servers)
            raise LookupFailed(message, "ERR_TIMEOUT") from None
        except socket.gaierror as error:
            code = "ERR_NOT_FOUND" if error.errno in (socket.EAI_NONAME, socket.EAI_NODATA) else "ERR_UNAVAILABLE"
            raise LookupFailed(UNRESOLVED(self.language, name=name, reason=error.strerror), code) from None
        return list(dict.fromkeys(parse_address(str(entry[4][0])) for entry in found))

    async def _ask(self, name: str, record_type: str) -> dns.resolver.Answer:
        resolver = await self._resolver()
        try:
            return await resolver.resolve(name, record_type, search=True, lifetime=LOOKUP_SECONDS)
        except dns.resolver.NXDOMAIN as error:
            # A CNAME that points at nothing is the fault to show.
            aliases = [row for response in error.kwargs["responses"].values() for row in _rows(response)]
            missing = error.canonical_name.to_text(omit_final_dot=True) if aliases else name
            raise LookupFailed(
                "\n".join([NO_SUCH_NAME(self.language, name=missing), *aliases]), "ERR_NOT_FOUND"
            ) from error
        except dns.resolver.NoAnswer as error:
            raise LookupFailed(NO_SUCH_RECORD(self.language, name=name, type=record_type), "ERR_NOT_FOUND") from error
        except dns.resolver.NoNameservers as error:
            answers = {
                f"{_server(server, port)}: {system_reason(said, self.language) if isinstance(said, OSError) else said}"
                for server, _, port, said, _ in error.kwargs["errors"]
            }
            message = SERVER_FAILED(self.language, name=name, answers="; ".join(sorted(answers)))
            raise LookupFailed(message, "ERR_UNAVAILABLE") from error
        except dns.exception.Timeout as error:
            servers = ", ".join(await self.servers())
            message = TIMED_OUT(self.language, name=name, seconds=LOOKUP_SECONDS, servers=servers)
            raise LookupFailed(message, "ERR_TIMEOUT") from error

    async def _resolver(self) -> dns.asyncresolver.Resolver:
        try:
            resolver = await asyncio.to_thread(dns.asyncresolver.Resolver, configure=not self.resolvers)
        except dns.resolver.NoResolverConfiguration:
            raise LookupFailed(NO_RESOLVER(self.language), "ERR_UNAVAILABLE") from None
        if servers := [Target.parse(text) for text in self.resolvers]:
            resolver.nameservers = [dns.nameserver.Do53Nameserver(str(s.host), s.port or 53) for s in servers]
        resolver.timeout = LOOKUP_SECONDS / max(2, len(resolver.nameservers))  # every server gets its turn
        return resolver


def _rows(response: dns.message.Message) -> list[str]:
    return [
        f"{records.name}  TTL {records.ttl}  {records.rdtype.name}  {text}"
        for records in response.answer
        for text in sorted(record.to_text() for record in records)
    ]


def _server(address: str | None, port: int | None) -> str:
    host = (address or "").removeprefix("Do53:").partition("@")[0]
    return Target(parse_address(host), None if port == 53 else port).authority
