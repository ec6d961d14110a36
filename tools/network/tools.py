"""The network tools. Each imports its module when first called, to keep their libraries out of start-up."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BeforeValidator, Field

from engine.context import Context
from engine.language import Phrase
from engine.result import Result
from engine.tool import Tool, tool
from tools.health import Check
from tools.network.config import NetworkConfig

if TYPE_CHECKING:
    from tools.network.gate import Gate

MAX_COUNT = 20
MAX_SECONDS = 20
MAX_HOPS = 64

Count = Annotated[int, Field(ge=1, le=MAX_COUNT)]
Seconds = Annotated[float, Field(gt=0, le=MAX_SECONDS)]
Hops = Annotated[int, Field(ge=1, le=MAX_HOPS)]
RecordType = Annotated[
    Literal["A", "AAAA", "CNAME", "MX", "TXT", "NS", "SOA", "SRV", "PTR", "CAA"],
    BeforeValidator(lambda value: value.strip().upper() if isinstance(value, str) else value),
]

MAY_SEND = Phrase("may send ICMP", "可以发送 ICMP")
BY_TCP = Phrase("falls back to a TCP connect", "将改用 TCP 连接")


def network_tools(
    config: NetworkConfig,
    *,
    ping_count: int = 4,
    ping_timeout: float = 3.0,
    traceroute_hops: int = 15,
    known_hosts: frozenset[str] = frozenset(),
) -> list[Tool]:
    """`known_hosts` are those that the settings name, as hosts or URLs. Automatic triage may reach them."""

    def gate(context: Context) -> "Gate":
        from tools.network.gate import Gate

        return Gate(config, known_hosts, context)

    @tool
    async def ping(context: Context, host: str, count: Count = ping_count, timeout: Seconds = ping_timeout) -> str:
        """Reachability, loss and latency of a host."""
        from tools.network.ping import ping

        return await ping(gate(context), host, count, timeout)

    @tool
    async def traceroute(context: Context, host: str, max_hops: Hops = traceroute_hops) -> str:
        """The hops to a host, and where the path stops or slows."""
        from tools.network.traceroute import traceroute

        return await traceroute(gate(context), host, max_hops, ping_timeout)

    @tool
    async def dns_lookup(context: Context, domain: str, record_type: RecordType = "A") -> Result:
        """DNS records with TTLs. An IP address gives its PTR."""
        entry = gate(context)
        host = entry.target(domain).host
        entry.admit(host)
        return await entry.lookup.records(host, record_type)

    @tool
    async def check_endpoint(context: Context, target: str, timeout: Seconds = 10) -> str:
        """Time DNS, TCP, TLS and HTTP for a URL or host:port, and name the layer that fails."""
        from tools.network.endpoint import check_endpoint

        return await check_endpoint(gate(context), target, timeout)

    @tool
    async def network_info(context: Context, public_address: bool = False) -> Result:
        """This machine's interfaces, gateway and resolvers. Set public_address only if asked."""
        from tools.network.machine import network_info

        return await network_info(gate(context), public_address)

    return [ping, traceroute, dns_lookup, check_endpoint, network_info]


async def check_icmp() -> list[Check]:
    """Opens the sockets that ping and traceroute need, and sends nothing."""
    from tools.network.icmp import may_send
    from tools.network.ping import GRANT_PING
    from tools.network.traceroute import GRANT_RAW

    def check(name: str, permitted: bool, remedy: str) -> Check:
        if permitted:
            return Check(name, "ok", MAY_SEND.both())
        return Check(name, "warning", BY_TCP.both(), remedy)

    raw = may_send(raw=True)
    return [check("ping", raw or may_send(raw=False), GRANT_PING.both()), check("traceroute", raw, GRANT_RAW.both())]
