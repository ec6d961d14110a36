"""The `network` block of the config file."""

from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Annotated

from pydantic import AfterValidator, Field, FilePath

from tools.network.target import Target, parse_host
from tools.source import Config, Strings

Range = IPv4Network | IPv6Network
Rule = Range | str  # a domain stands for itself and every name under it


def parse_rule(text: str) -> Rule:
    try:
        if "/" in text:
            return ip_network(text.strip(), strict=False)
        host = parse_host(text.strip().removeprefix("*").removeprefix("."))
    except ValueError:
        raise ValueError(f"{text!r} is not a domain, an address or a range such as 10.0.0.0/8") from None
    return host if isinstance(host, str) else ip_network(host)


def _rules(texts: list[str]) -> list[str]:
    return [str(parse_rule(text)) for text in texts]


def _resolvers(texts: list[str]) -> list[str]:
    for text in texts:
        server = Target.parse(text)
        if isinstance(server.host, str) or server.scheme or server.path:
            raise ValueError(f"{text!r} is not an address such as 10.0.0.2 or 10.0.0.2:5353")
    return texts


def _lookup_url(text: str | None) -> str | None:
    if text and Target.parse(text).scheme not in ("http", "https"):
        raise ValueError("must be a URL that starts with http:// or https://")
    return text or None


Rules = Annotated[Strings, AfterValidator(_rules)]


class NetworkConfig(Config):
    """Where the network tools may go, and how they find the way."""

    deny: Rules = Field(default_factory=list)
    """Domains, addresses and ranges that no tool may reach, besides link-local and cloud metadata addresses."""
    allow: Rules = Field(default_factory=list)
    """Exceptions to `deny` and to the built-in refusals. The narrowest entry that matches decides."""
    internal: Rules = Field(default_factory=list)
    """Your own domains, hosts and ranges, which automatic triage may reach as it does private ones."""
    resolvers: Annotated[Strings, AfterValidator(_resolvers)] = Field(default_factory=list)
    """DNS servers, as `10.0.0.2` or `10.0.0.2:5353`. By default, the system's."""
    public_address_url: Annotated[str | None, AfterValidator(_lookup_url)] = "https://api.ipify.org"
    """A URL that answers with the caller's address as plain text. `null` turns the lookup off."""
    ca_file: FilePath | None = None
    """Certificate authorities that `check_endpoint` trusts besides the system's."""
