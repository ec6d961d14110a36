"""A whole control plane under the shipped role, and a namespace in it for each test."""

import itertools
from pathlib import Path

import pytest

from tests.fakes.kubelet import kubelet
from tests.servers.kubernetes import kubernetes
from tests.support import ROOT, free_port
from tests.tools.kubernetes.shop import Shop
from tools.kubernetes.cluster import Cluster
from tools.kubernetes.config import KubernetesConfig

numbers = itertools.count(1)


@pytest.fixture(scope="package")
def kubelet_port():
    return free_port()


@pytest.fixture(scope="package")
def plane():
    with kubernetes(whole=True) as plane:
        plane.apply(ROOT / "deploy/kubernetes/rbac.yaml")
        plane.apply(Path(__file__).parent / "first_role.yaml")
        yield plane


@pytest.fixture
async def connect(plane, tmp_path):
    clusters = []

    def connect(user=None, name="prod", account="pulseagent", **settings):
        user = user or {"token": plane.token_of("pulseagent", account)}
        kubeconfig = plane.kubeconfig(tmp_path / f"{name}-{len(clusters)}.yaml", **user)
        clusters.append(Cluster(name, KubernetesConfig(**{"kubeconfig": kubeconfig} | settings)))
        return clusters[-1]

    yield connect
    for cluster in clusters:
        await cluster.close()


@pytest.fixture
async def logs(plane, kubelet_port):
    async with kubelet(plane, kubelet_port) as logs:
        yield logs


@pytest.fixture
async def shop(plane, connect, logs, kubelet_port):
    """Has two workers and a tainted control plane."""
    shop = Shop(plane, f"store{next(numbers)}", connect(), logs, kubelet_port)
    await shop.open()
    yield shop
    shop.close()
