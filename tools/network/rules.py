"""Where the network tools may go. Pure functions of a name or an address."""

from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, IPv6Network
from typing import Self

from engine.language import Phrase
from tools.network.config import NetworkConfig, Rule, parse_rule
from tools.network.target import Address, Host

DENIED = Phrase("{host} is refused by the setting network.deny.", "{host} 被配置项 network.deny 禁止访问。")
RESERVED = Phrase(
    "{host} is a link-local or cloud metadata address. To permit it, list it in the setting network.allow.",
    "{host} 是链路本地地址或云元数据地址。如需访问，请把它加入配置项 network.allow。",
)
NOT_ONE_HOST = Phrase("{host} is not the address of a single host.", "{host} 不是单台主机的地址。")


def _parsed(*texts: str) -> tuple[Rule, ...]:
    return tuple(map(parse_rule, texts))


_RESERVED = _parsed(
    *("169.254.0.0/16", "fe80::/10"),  # link-local, where most clouds keep their metadata service
    *("fd00:ec2::254", "fd00:ec2::23"),  # AWS
    "fd20:ce::254",  # Google
    "168.63.129.16",  # Azure
    "100.100.100.200",  # Alibaba
    "100.96.0.96",  # Volcengine
    *("192.0.0.192", "fd00:c1::a9fe:a9fe"),  # Oracle
)
# A connection to 0.0.0.0 lands on this machine, past any rule about loopback.
_NOT_ONE_HOST = _parsed("0.0.0.0/8", "224.0.0.0/4", "255.255.255.255", "::", "ff00::/8")
_INTERNAL = _parsed(
    *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "127.0.0.0/8", "fc00::/7", "::1"),
    # Nobody can register a name under these, so a query for one reaches no stranger's server.
    *("internal", "local", "localhost", "localdomain", "home.arpa", "svc", "consul", "lan", "corp", "home", "intranet"),
)
_NAT64 = IPv6Network("64:ff9b::/96")
_NO_MATCH = -1


@dataclass(frozen=True)
class Rules:
    allow: tuple[Rule, ...]
    deny: tuple[Rule, ...]
    internal: tuple[Rule, ...]

    @classmethod
    def of(cls, config: NetworkConfig) -> Self:
        return cls(_parsed(*config.allow), _parsed(*config.deny), _INTERNAL + _parsed(*config.internal))

    def refuse_name(self, name: str) -> Phrase | None:
        return DENIED if self._denies(name) else None

    def refuse_address(self, address: Address, name: str | None = None) -> Phrase | None:
        """`name` led to it. An allowed name lifts `deny`, but only an allowed address opens a reserved one."""
        name_is_allowed = name is not None and _narrowest(self.allow, name) > _narrowest(self.deny, name)
        for meant in _meanings(address):
            if _narrowest(_NOT_ONE_HOST, meant) != _NO_MATCH:
                return NOT_ONE_HOST
            if _narrowest(_RESERVED, meant) > _narrowest(self.allow, meant):
                return RESERVED
            if self._denies(meant) and not name_is_allowed:
                return DENIED
        return None

    def is_internal(self, host: Host) -> bool:
        return (isinstance(host, str) and "." not in host) or _narrowest(self.internal, host) != _NO_MATCH

    def _denies(self, host: Host) -> bool:
        denial = _narrowest(self.deny, host)
        return denial != _NO_MATCH and denial >= _narrowest(self.allow, host)


def _narrowest(rules: Iterable[Rule], host: Host) -> int:
    """How specific the best matching rule is: the length of its domain, or of its prefix."""
    if isinstance(host, str):
        sizes = [len(rule) for rule in rules if isinstance(rule, str) and f".{host}".endswith(f".{rule}")]
    else:
        sizes = [rule.prefixlen for rule in rules if not isinstance(rule, str) and host in rule]
    return max(sizes, default=_NO_MATCH)


def _meanings(address: Address) -> list[Address]:
    """An IPv6 address can carry an IPv4 one, which is where the packets end up."""
    if not isinstance(address, IPv6Address):
        return [address]
    if address in _NAT64:
        return [IPv4Address(address.packed[-4:])]
    if address.ipv4_mapped:
        return [address.ipv4_mapped]
    return [address, address.sixtofour] if address.sixtofour else [address]
