"""Puts what traces name on the map."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tools.diagnosis.map.addresses import Address
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.sitemap import SERVICE, SiteMap
from tools.traces.calls import TracedCall
from tools.traces.span import Peer


@dataclass
class Placing:
    directory: Directory
    _peers: dict[Peer, str] = field(default_factory=dict)
    _services: dict[str, str] = field(default_factory=dict)

    def service(self, name: str) -> str:
        if name not in self._services:
            self._services[name] = self.directory.guess(name) or self.directory.resolve(name)
        return self._services[name]

    def peer(self, peer: Peer) -> str:
        if peer not in self._peers:
            self._peers[peer] = self._known(peer) or self._new(peer)
        return self._peers[peer]

    def draw(self, calls: Sequence[TracedCall], site: SiteMap) -> None:
        for call in calls:
            site.add(call.service)
            for callee in sorted({wait.callee for request in call.requests for wait in request.waits}):
                site.link(call.service, callee, "traces")
        for name, component in self._services.items():
            if component in site.components:
                site.add(component, SERVICE, name)
        # An address that a known component is sought at may be the wrong one, so only a new one is known by it.
        for peer, component in self._peers.items():
            if component in site.components and component not in self.directory.site.components:
                site.add(component, self._technology(peer) or SERVICE, peer.address)

    def _known(self, peer: Peer) -> str | None:
        directory, technology = self.directory, self._technology(peer)
        found = (peer.name and directory.find(peer.name)) or (peer.host and directory.at(_address(peer), technology))
        return found or (directory.sole(technology) if technology else None)

    def _new(self, peer: Peer) -> str:
        """As an error line's address is named, so that the two meet."""
        if peer.name or (peer.host and _address(peer).is_named):
            return self.directory.naming.canonical(peer.name or peer.host)
        technology = self._technology(peer)
        return technology if technology and not self.directory.site.of(technology) else peer.address or peer.system

    def _technology(self, peer: Peer) -> str | None:
        directory = self.directory
        known = directory.technology_called(peer.system) if peer.system else directory.technology_at(_address(peer))
        return known.name if known else None


def _address(peer: Peer) -> Address:
    return Address(peer.host, peer.port)
