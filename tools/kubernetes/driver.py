"""A Kubernetes cluster as a source."""

from tools.connections import Connections, Driver
from tools.kubernetes.cluster import Cluster
from tools.kubernetes.config import KubernetesConfig
from tools.kubernetes.tools import kubernetes_tools


def _open(name: str, config: KubernetesConfig, connections: Connections) -> Cluster:
    cluster = Cluster(name, config)
    connections.logs.append(cluster)
    connections.feeds.append(cluster)
    connections.observers.append(cluster)
    return cluster


DRIVER = Driver(_open, lambda clusters, _: kubernetes_tools(clusters))
