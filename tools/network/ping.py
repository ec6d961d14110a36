"""Whether a host answers, and how steadily."""

import asyncio
from itertools import pairwise
from statistics import fmean

from engine.language import Language, Phrase
from tools.network import icmp
from tools.network.gate import Gate, label
from tools.network.target import Address
from tools.network.tcp import Knock, best_knock, knock
from tools.network.wording import duration, system_reason

INTERVAL_SECONDS = 0.25
TTL = 64

REACHABLE = Phrase("{host} is reachable: no loss, {time} on average.", "{host} 可达：无丢包，平均 {time}。")
LOSSY = Phrase(
    "{host} is reachable but loses {loss:.0%} of packets, {time} on average.",
    "{host} 可达，但丢包 {loss:.0%}，平均 {time}。",
)
UNREACHABLE = Phrase("{host} is unreachable: {reason}.", "{host} 不可达：{reason}。")
SILENT = Phrase("{host} does not answer: it is down, or filtered.", "{host} 没有响应：主机已宕机，或流量被过滤。")
IGNORES_PING = Phrase(
    "{host} answers over TCP but not to ping, so ICMP is probably filtered.",
    "{host} 的 TCP 有响应但 ping 不通，ICMP 很可能被过滤了。",
)
PORT_IS_SHUT = Phrase(
    "{host} answers ping, but its port {port} does not connect: {reason}.",
    "{host} 能 ping 通，但端口 {port} 连不上：{reason}。",
)
REJECTED_BY = Phrase("{router} rejected the packets", "{router} 拒绝了这些包")
EXPIRED_AT = Phrase(
    "the packets expired at {router}, which suggests a routing loop", "包在 {router} 处过期，可能存在路由环路"
)
COUNTS = Phrase(
    "{method}: {sent} sent, {answered} answered, {loss:.0%} loss",
    "{method}：发送 {sent}，收到 {answered}，丢包 {loss:.0%}",
)
TIMES = Phrase(
    "min {least}, avg {mean}, max {most}, jitter {jitter}", "最小 {least}，平均 {mean}，最大 {most}，抖动 {jitter}"
)
PORT_OPEN = Phrase("TCP port {port}: open, {time}", "TCP 端口 {port}：开放，{time}")
PORT_FAILED = Phrase("TCP port {port}: {reason}", "TCP 端口 {port}：{reason}")
BY_TCP = Phrase("[TCP connect, not ICMP] {verdict}", "[TCP 连接测试，非 ICMP] {verdict}")
GRANT_PING = Phrase(
    'This process may not send ICMP. To allow it: sysctl -w net.ipv4.ping_group_range="0 2147483647"',
    '本进程无权发送 ICMP。授权方法：sysctl -w net.ipv4.ping_group_range="0 2147483647"',
)


async def ping(gate: Gate, text: str, count: int, timeout: float) -> str:
    target, language = gate.target(text), gate.language
    address = (await gate.addresses(target.host))[0]
    host = label(target.host, address)
    raw = icmp.may_send(raw=True)
    if not raw and not icmp.may_send(raw=False):
        return (
            f"{await ping_by_tcp(host, address, target.known_port, count, timeout, language)}\n{GRANT_PING(language)}"
        )
    try:
        probes = await icmp.sweep(address, [TTL] * count, interval=INTERVAL_SECONDS, timeout=timeout, raw=raw)
    except OSError as error:
        return UNREACHABLE(language, host=host, reason=system_reason(error, language))

    replies = [probe.reply for probe in probes if probe.reply]
    times = [reply.milliseconds for reply in replies if reply.kind == "echo"]
    verdict, lines = _verdict(host, times, count, language), _statistics("ICMP", times, count, language)
    if times and not target.port:
        return "\n".join([verdict, *lines])

    port = await best_knock(address, target.known_port, timeout)
    if times and port.error:
        verdict = PORT_IS_SHUT(language, host=host, port=port.port, reason=system_reason(port.error, language))
    elif not times and port.answered:
        verdict = IGNORES_PING(language, host=host)
    elif not times and replies:
        reason = REJECTED_BY if replies[0].kind == "unreachable" else EXPIRED_AT
        verdict = UNREACHABLE(language, host=host, reason=reason(language, router=replies[0].source))
    return "\n".join([verdict, *lines, _port_line(port, language)])


async def ping_by_tcp(
    host: str, address: Address, port: int | None, count: int, timeout: float, language: Language
) -> str:
    first = await best_knock(address, port, timeout)

    async def later(turn: int) -> Knock:
        await asyncio.sleep(turn * INTERVAL_SECONDS)
        return await knock(address, first.port, timeout)

    knocks = [first, *await asyncio.gather(*map(later, range(1, count)))]
    times = [knock.milliseconds for knock in knocks if knock.answered]
    verdict = BY_TCP(language, verdict=_verdict(host, times, count, language))
    return "\n".join([verdict, *_statistics("TCP", times, count, language), _port_line(first, language)])


def _verdict(host: str, times: list[float], sent: int, language: Language) -> str:
    if not times:
        return SILENT(language, host=host)
    phrase = REACHABLE if len(times) == sent else LOSSY
    return phrase(language, host=host, loss=1 - len(times) / sent, time=duration(fmean(times)))


def _statistics(method: str, times: list[float], sent: int, language: Language) -> list[str]:
    counts = COUNTS(language, method=method, sent=sent, answered=len(times), loss=1 - len(times) / sent)
    if not times:
        return [counts]
    jitter = fmean([abs(second - first) for first, second in pairwise(times)] or [0])
    figures = {"least": min(times), "mean": fmean(times), "most": max(times), "jitter": jitter}
    return [counts, TIMES(language, **{name: duration(value) for name, value in figures.items()})]


def _port_line(knock: Knock, language: Language) -> str:
    if knock.error:
        return PORT_FAILED(language, port=knock.port, reason=system_reason(knock.error, language))
    return PORT_OPEN(language, port=knock.port, time=duration(knock.milliseconds))
