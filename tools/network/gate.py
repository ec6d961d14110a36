"""The one way from what somebody typed to an address that a tool may use."""

from collections.abc import Iterable
from contextlib import suppress

from engine.context import Context
from engine.language import Phrase
from engine.result import ToolError
from engine.text import clip
from tools.network.config import NetworkConfig
from tools.network.lookup import Lookup
from tools.network.rules import Rules
from tools.network.target import Address, Host, Target

NOT_A_TARGET = Phrase(
    "{text!r} is not a host. Write it like db.example.com, 10.0.0.5:5432 or https://example.com/health.",
    "{text!r} 不是有效的主机。请写成 db.example.com、10.0.0.5:5432 或 https://example.com/health 的形式。",
)
NOBODY_ASKED = Phrase(
    "{host} was not checked: automatic triage reaches only internal hosts and those in the alert or the settings. "
    "A person can ask for it, or list it in the setting network.internal.",
    "未检查 {host}：自动排查只访问内部主机，以及告警或配置中出现的主机。"
    "可以由人来提问，或把它加入配置项 network.internal。",
)


class Refused(ToolError):
    def __init__(self, message: str) -> None:
        super().__init__(message, "ERR_FORBIDDEN")


class Gate:
    """Serves one call. Tools connect to the addresses that it returns, and never resolve a name again."""

    def __init__(self, config: NetworkConfig, known_hosts: frozenset[str], context: Context) -> None:
        self.config = config
        self.language = context.language
        self.lookup = Lookup(config.resolvers, context.language)
        self._rules = Rules.of(config)
        self._unattended = context.asker is None
        self._named = _hosts(known_hosts | context.alert_hosts)

    def target(self, text: str) -> Target:
        try:
            return Target.parse(text)
        except ValueError:
            raise ToolError(NOT_A_TARGET(self.language, text=clip(text, 100)), "ERR_BAD_ARGUMENTS") from None

    def admit(self, host: Host) -> None:
        """Comes before any lookup, because a query for a stranger's name already carries data to them."""
        if self._unattended and host not in self._named and not self._rules.is_internal(host):
            raise Refused(NOBODY_ASKED(self.language, host=host))
        if refusal := self._rules.refuse_name(host) if isinstance(host, str) else self._rules.refuse_address(host):
            raise Refused(refusal(self.language, host=host))

    async def addresses(self, host: Host) -> list[Address]:
        """At least one. Raises `Refused` or `LookupFailed`."""
        self.admit(host)
        if not isinstance(host, str):
            return [host]
        permitted, refusals = [], []
        for address in await self.lookup.addresses(host):
            if refusal := self._rules.refuse_address(address, host):
                refusals.append(refusal(self.language, host=label(host, address)))
            else:
                permitted.append(address)
        if not permitted:
            raise Refused(refusals[0])
        return permitted


def label(host: Host, address: Address) -> str:
    return f"{host} ({address})" if isinstance(host, str) else str(address)


def _hosts(texts: Iterable[str]) -> set[Host]:
    hosts = set()
    for text in texts:
        with suppress(ValueError):  # a label can hold anything
            hosts.add(Target.parse(text).host)
    return hosts
