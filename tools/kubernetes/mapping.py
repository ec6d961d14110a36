"""Puts a cluster on the map: its workloads and nodes, the names that they go by, and the calls between them."""

from tools.diagnosis.map.sitemap import ENDPOINT, MACHINE, SERVICE, SiteMap
from tools.kubernetes.objects.services import Service
from tools.kubernetes.state import ClusterState
from tools.kubernetes.technologies import technology_of
from tools.kubernetes.wiring import calls, listens_on

MAX_PODS_NAMED = 100  # of one workload


def map_of(state: ClusterState) -> SiteMap:
    site = SiteMap()
    for node in state.nodes or []:
        site.add(node.name, MACHINE, *node.addresses)
    for workload in state.workloads:
        pods = workload.live_pods
        names = [name for pod in pods[:MAX_PODS_NAMED] for name in (pod.name, pod.ip)]
        names += [workload.name] * (workload.component != f"{workload.name}.{workload.namespace}")
        component = site.add(workload.component, technology_of(workload) or SERVICE, *names)
        component.machines |= {site.add(pod.node, MACHINE).name for pod in pods if pod.node}
        component.ports |= {port for port in listens_on(workload) if isinstance(port, int)}
    for namespace in state.namespaces.values():
        for service in namespace.services.values():
            for name in service.backends if not service.meant_for else [service.meant_for]:
                site.add(name, SERVICE, *_names_of(service))
        for gateway in namespace.gateways:
            site.add(gateway.component, SERVICE, *gateway.hosts)
    for call in calls(state):
        site.link(call.caller, call.callee, call.known_from)
    return site


def scraped_in(site: SiteMap) -> dict[str, set[str]]:
    """The programs that metrics have put on the map, each with the hosts that it is scraped at."""
    return {
        name: {target.instance.rpartition(":")[0].strip("[]") for target in each.targets if not target.is_exporter}
        - {""}
        for name, each in site.components.items()
        if each.targets and each.technology not in (MACHINE, ENDPOINT)
    }


def merge(ours: SiteMap, into: SiteMap) -> None:
    for name, component in ours.components.items():
        known = into.add(name, component.technology, *component.aliases)
        known.machines |= component.machines
        known.ports |= component.ports
    for caller, callees in ours.calls.items():
        for callee, known_from in callees.items():
            into.link(caller, callee, known_from)


def _names_of(service: Service) -> list[str]:
    qualified = f"{service.name}.{service.namespace}"
    hosts = [service.name, qualified, f"{qualified}.svc", f"{qualified}.svc.cluster.local", *service.ips]
    return [*hosts, *(f"{ip}:{port.number}" for ip in service.ips for port in service.ports)]
