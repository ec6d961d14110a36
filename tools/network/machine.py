"""This machine's own place on the network."""

import asyncio
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path

import psutil

from engine.language import Language, Phrase
from engine.result import Result, ToolError
from tools.network.gate import Gate
from tools.network.target import parse_address
from tools.network.visit import Visit

SHOWN_INTERFACES = 20
LOOKUP_SECONDS = 5

SUMMARY = Phrase(
    "PulseAgent runs on {name}. Default gateway: {gateways}.", "PulseAgent 运行在 {name} 上。默认网关：{gateways}。"
)
NONE = Phrase("none found", "未找到")
RESOLVERS = Phrase("DNS servers: {servers}", "DNS 服务器：{servers}")
UP = Phrase("up", "已启用")
DOWN = Phrase("down", "未启用")
MORE = Phrase("… and {count} more interfaces.", "……另有 {count} 个网络接口。")
PUBLIC = Phrase("Public address: {address}", "公网地址：{address}")
NO_PUBLIC = Phrase("Public address unknown: {reason}", "公网地址未知：{reason}")
LOOKUP_OFF = Phrase("the setting network.public_address_url is off.", "配置项 network.public_address_url 已关闭。")
NO_ADDRESS = Phrase("{host} gave no address ({layer}: {note}).", "{host} 没有返回地址（{layer}：{note}）。")


async def network_info(gate: Gate, public_address: bool) -> Result:
    language = gate.language
    gateways = ", ".join(await asyncio.to_thread(_gateways)) or NONE(language)
    servers = NONE(language)
    with suppress(ToolError):
        servers = ", ".join(await gate.lookup.servers())
    lines = [SUMMARY(language, name=socket.gethostname(), gateways=gateways), RESOLVERS(language, servers=servers)]
    if public_address:
        lines.append(await _public_address(gate))
    interfaces = await asyncio.to_thread(_interfaces, language)
    if len(interfaces) <= SHOWN_INTERFACES:
        return Result("\n".join(lines + interfaces))
    more = MORE(language, count=len(interfaces) - SHOWN_INTERFACES)
    return Result("\n".join([*lines, *interfaces[:SHOWN_INTERFACES], more]), detail="\n".join(lines + interfaces))


def _interfaces(language: Language) -> list[str]:
    links, lines = psutil.net_if_stats(), []
    for name, entries in psutil.net_if_addrs().items():
        addresses = [
            entry.address + (f"/{int(ip_address(entry.netmask)).bit_count()}" if entry.netmask else "")
            for entry in entries
            if entry.family in (socket.AF_INET, socket.AF_INET6)
        ]
        link = links.get(name)
        state = f"{(UP if link.isup else DOWN)(language)}  MTU {link.mtu}" if link else ""
        lines.append(f"{name}  {state}  {', '.join(addresses)}".rstrip())
    return lines


def _gateways() -> list[str]:
    found = []
    for interface, destination, gateway, *_, mask, _, _, _ in _table("route")[1:]:
        if int(destination, 16) == int(mask, 16) == 0:
            found.append(f"{IPv4Address(int(gateway, 16).to_bytes(4, sys.byteorder))} ({interface})")
    for _, prefix, _, _, gateway, *_, interface in _table("ipv6_route"):
        if int(prefix, 16) == 0 and int(gateway, 16):
            found.append(f"{IPv6Address(int(gateway, 16))} ({interface})")
    return found


def _table(name: str) -> list[list[str]]:
    path = Path("/proc/net", name)  # psutil knows no routes, and only Linux has this
    return [line.split() for line in path.read_text().splitlines()] if path.exists() else []


async def _public_address(gate: Gate) -> str:
    language, url = gate.language, gate.config.public_address_url
    if not url:
        return NO_PUBLIC(language, reason=LOOKUP_OFF(language))
    try:
        visit = await Visit(gate, gate.target(url), LOOKUP_SECONDS, body_bytes=100).run()
    except ToolError as refusal:
        return NO_PUBLIC(language, reason=refusal)
    try:
        return PUBLIC(language, address=parse_address(visit.body.decode().strip()))
    except ValueError:
        step = visit.steps[-1]
        return NO_PUBLIC(
            language, reason=NO_ADDRESS(language, host=visit.target.host, layer=step.layer, note=step.note)
        )
