"""Faults that the real scheduler, controllers and admission bring about, so that their words are this version's."""

import signal
from dataclasses import replace
from datetime import timedelta

import pytest

from tests.support import eventually
from tests.tools.kubernetes.shop import env, unready, up, waiting
from tools.kubernetes.faults import faults_in

DATA = {"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "cart-data"}}]}
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
BY_RACK = {"maxSkew": 1, "topologyKey": "rack", "whenUnsatisfiable": "DoNotSchedule", "labelSelector": {}}
ZONE = {"matchExpressions": [{"key": "zone", "operator": "In", "values": ["a", "b"]}]}


def near(app):
    return {REQUIRED: [{"labelSelector": {"matchLabels": {"app": app}}, "topologyKey": "kubernetes.io/hostname"}]}


def asks(**requests):
    return {"resources": {"requests": requests}}


@pytest.mark.parametrize(
    ("kind", "pod", "container", "says"),
    [
        ("node_selector", {"nodeSelector": {"disk": "nvme"}}, {}, "it needs disk=nvme, and no node has that label"),
        (
            "node_affinity",
            {"affinity": {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [ZONE]}}}},
            {},
            "its node affinity needs zone in (a, b), which no node meets",
        ),
        ("spread", {"topologySpreadConstraints": [BY_RACK]}, {}, "no node keeps its pods as evenly spread"),
        ("cpu", {}, asks(cpu="6"), "it requests cpu=6, and the largest node has 4"),
        ("memory", {}, asks(memory="12Gi"), "it requests memory=12Gi, and the largest node has 8Gi"),
        ("resource", {}, {"resources": {"limits": {"example.test/gpu": "1"}}}, "it requests example.test/gpu=1"),
        (
            "pod_affinity",
            {"affinity": {"podAffinity": near("cache")}},
            {},
            "it must run beside the pods labelled app=cache",
        ),
    ],
)
async def test_a_pod_that_no_node_suits(shop, connect, kind, pod, container, says):
    shop.workload("cart", pod, **container)
    fault = await shop.fault(f"scheduling.{kind}")
    assert (fault.component, fault.harmful, fault.shown) == ("cart", True, True)
    assert fault.summary.en.startswith(f"cart cannot be placed: {says}")
    assert "0/3 nodes are available" in fault.proofs[0].text.en

    # A role that is bound in one namespace sees no nodes, and has only the scheduler's words to go by.
    role = {"kind": "ClusterRole", "name": "pulseagent-read"}
    subjects = [{"kind": "ServiceAccount", "name": "default", "namespace": shop.namespace}]
    shop.create("rbac.authorization.k8s.io/v1", "RoleBinding", "reader", roleRef=role, subjects=subjects)
    fenced = connect({"token": shop.plane.token_of(shop.namespace, "default")}, namespaces=shop.namespace)

    async def may_read():
        return [check.state for check in await fenced.check()] == ["ok"]

    await eventually(may_read)
    assert (await shop.fault(f"scheduling.{kind}", cluster=fenced)).component == "cart"
    assert (await shop.observe(fenced))[1] == []


@pytest.mark.parametrize(
    ("kind", "edit", "says"),
    [
        ("cordoned", {"unschedulable": True}, "every node that it may run on is cordoned (worker-1 and worker-2)"),
        (
            "taint",
            {"taints": [{"key": "team", "value": "ml", "effect": "NoSchedule"}]},
            "it does not tolerate the taint team=ml:NoSchedule on worker-1 and worker-2",
        ),
    ],
)
async def test_workers_that_keep_it_away(shop, kind, edit, says):
    for node in ("worker-1", "worker-2"):
        shop.edit_node(node, **edit)
    shop.workload("cart")
    assert says in (await shop.fault(f"scheduling.{kind}")).summary.en


@pytest.mark.parametrize(
    ("kind", "pod", "container", "says"),
    [
        ("scheduling.anti_affinity", {"affinity": {"podAntiAffinity": near("cart")}}, {}, "the pods labelled app=cart"),
        ("scheduling.cpu", {}, asks(cpu="2500m"), "cpu=2.5, and no node has that much left"),
        ("scheduling.memory", {}, asks(memory="5Gi"), "memory=5Gi, and no node has that much left"),
        ("workload.port_conflict", {}, {"ports": [{"containerPort": 80, "hostPort": 80}]}, "host port 80 is taken"),
    ],
)
async def test_a_third_replica_on_two_workers(shop, kind, pod, container, says):
    shop.workload("cart", pod, replicas=3, **container)
    await shop.report("cart", up(), count=2)
    assert says in (await shop.fault(kind)).summary.en


async def test_a_rollout_with_no_room_is_a_fault_only_if_none_will_come_free(shop):
    apart = {"affinity": {"podAntiAffinity": near("cart")}}
    await shop.serve("cart", apart, replicas=2)
    await shop.release("cart", image="registry.test/cart:2")
    assert not (await shop.fault("scheduling.anti_affinity", minutes_on=1)).harmful, "its old pods still serve"
    shop.plane.ask("PATCH", shop.path("cart"), {"spec": {"strategy": {"rollingUpdate": {"maxUnavailable": 1}}}})
    await eventually(lambda: sum(bool(pod["status"].get("conditions")) for pod in shop.list("pods")) == 4)
    assert await shop.faults(minutes_on=1) == []


async def test_a_scheduler_that_has_stopped_is_one_fault(shop):
    [scheduler] = shop.plane.schedulers
    scheduler.send_signal(signal.SIGSTOP)
    try:
        shop.workload("cart")
        shop.workload("web")
        await eventually(lambda: len(shop.list("pods")) == 2)
        assert await shop.faults() == []
        fault = await shop.fault("node.scheduler_down", minutes_on=2)
    finally:
        scheduler.send_signal(signal.SIGCONT)
    assert (fault.component, fault.victims) == ("control", {"cart", "web"})


async def test_a_scheduler_of_its_own_is_the_workloads_fault(shop):
    shop.workload("cart", {"schedulerName": "batch"})
    assert (await shop.fault("scheduling.no_scheduler", minutes_on=2)).component == "cart"


@pytest.mark.parametrize(
    ("kind", "volume", "claim", "says"),
    [
        ("storage_class", {}, {"storageClassName": "fast"}, "asks for the storage class fast, which does not exist"),
        ("storage_class", {"storageClassName": "slow"}, {}, "storage class (none), but the volume cart-disk has slow"),
        ("capacity", {}, {"size": "20Gi"}, "asks for 20Gi, but the volume cart-disk has only 5Gi"),
        ("access_mode", {}, {"accessModes": ["ReadWriteMany"]}, "ReadWriteMany, but the volume cart-disk offers"),
        ("selector", {}, {"selector": {"matchLabels": {"tier": "gold"}}}, "selects tier=gold"),
        ("bound_elsewhere", {"claimRef": {"namespace": "hr", "name": "pay"}}, {}, "held for hr/pay"),
        ("bound_elsewhere", {"claimRef": {"namespace": "hr", "name": "pay"}}, {"volumeName": "cart-disk"}, "hr/pay"),
        ("missing", {}, {"volumeName": "gone"}, "is for the volume gone, which does not exist"),
    ],
)
async def test_a_claim_that_gets_no_volume(shop, kind, volume, claim, says):
    shop.volume("cart-disk", **volume)
    shop.volume("archive", claimRef={"namespace": "hr", "name": "archive"})
    shop.claim("cart-data", **claim)
    shop.workload("cart", DATA)
    fault = await shop.fault(f"volume.{kind}")
    assert fault.component == "cart"
    assert says in fault.summary.en


async def test_a_volume_that_was_left_by_a_claim_of_the_same_name(shop):
    shop.volume("cart-disk", claimRef={"namespace": shop.namespace, "name": "cart-data", "uid": "its-forerunner"})
    shop.claim("cart-data")
    shop.workload("cart", DATA)
    assert f"held for {shop.namespace}/cart-data" in (await shop.fault("volume.bound_elsewhere")).summary.en


async def test_a_class_that_waits_for_the_pod(shop):
    shop.plane.create(
        {"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "metadata": {"name": "local"}}
        | {"provisioner": "kubernetes.io/no-provisioner", "volumeBindingMode": "WaitForFirstConsumer"}
    )
    shop.volume("cart-disk", storageClassName="local")
    shop.claim("cart-data", storageClassName="local")
    shop.workload("cart", DATA | {"nodeSelector": {"disk": "nvme"}})
    await shop.fault("scheduling.node_selector", minutes_on=5)  # and the claim, which only waits, is not blamed


async def test_a_claim_that_was_never_made(shop):
    shop.workload("cart", DATA)
    assert "its claim cart-data does not exist" in (await shop.fault("volume.missing")).summary.en


@pytest.mark.parametrize(
    ("kind", "hard", "container", "says"),
    [
        ("pods", {"pods": "1"}, {}, "pods is at 1 of 1, and 1 more is needed"),
        ("cpu", {"requests_cpu": "1"}, asks(cpu="600m"), "requests.cpu is at 600m of 1, and 600m more is needed"),
        ("memory", {"limits_memory": "1Gi"}, {"resources": {"limits": {"memory": "1Gi"}}}, "is at 1Gi of 1Gi"),
    ],
)
async def test_all_that_a_quota_holds_up_is_one_fault(shop, connect, kind, hard, container, says):
    await shop.quota(**hard)
    await shop.serve("web", **container)
    shop.workload("cart", **container)
    shop.workload("db", kind="StatefulSet", **container)
    for cluster in (shop.cluster, connect(account="first-release")):

        async def holds_up_both(cluster=cluster):
            fault = await shop.fault(f"quota.{kind}", cluster=cluster)
            return fault.victims == {"cart", "db"} and fault

        fault = await eventually(holds_up_both)
        assert fault.component == shop.namespace
        assert says in fault.summary.en


async def test_a_quota_that_wants_limits_stated(shop):
    await shop.quota(limits_cpu="2")
    shop.workload("cart")
    assert "they do not state limits.cpu" in (await shop.fault("quota.cpu")).summary.en


async def test_a_quota_that_refused_a_claim(shop):
    await shop.quota(requests_storage="2Gi")
    shop.volume("cart-data-1")
    with pytest.raises(OSError, match="exceeded quota"):
        shop.claim("cart-data", "5Gi")
    shop.workload("cart", DATA)
    fault = await shop.fault("quota.storage")
    assert (fault.component, fault.victims, fault.shown) == (shop.namespace, {"cart"}, True)


async def test_a_quota_that_refused_a_service(shop):
    await shop.quota(services="1")
    await shop.serve("web", env=env(CART_URL="http://cart"))
    assert await shop.faults() == []
    shop.workload("cart")
    await shop.report("cart", up())
    with pytest.raises(OSError, match="exceeded quota"):
        shop.service("cart")
    fault = await shop.fault("quota.services")
    assert (fault.component, fault.victims, fault.shown) == (shop.namespace, {"cart"}, True)


async def test_a_missing_service_account_until_it_is_made(shop, connect):
    shop.workload("cart", {"serviceAccountName": "cart"})
    for cluster in (shop.cluster, connect(account="first-release")):
        fault = await shop.fault("config.missing_service_account", cluster=cluster)
        assert f"there is no service account cart in {shop.namespace}" in fault.summary.en
    [state] = (await shop.observe())[0].clusters
    state.namespaces[shop.namespace].accounts.append("cart")  # as while the controller backs off
    assert faults_in(state) == []
    [fault] = faults_in(replace(state, at=state.at + timedelta(minutes=5)))
    assert "was missing when its controller last tried" in fault.summary.en

    shop.create("v1", "ServiceAccount", "cart")
    await shop.report("cart", up())

    async def is_well():
        return not await shop.faults()

    await eventually(is_well)  # although the events are still there


async def test_pods_that_admission_refuses(shop):
    labels = {"pod-security.kubernetes.io/enforce": "restricted"}
    shop.plane.ask("PATCH", f"/api/v1/namespaces/{shop.namespace}", {"metadata": {"labels": labels}})
    shop.workload("cart")
    assert "violates PodSecurity" in (await shop.fault("workload.rejected")).summary.en


@pytest.mark.parametrize(
    ("kind", "service", "says"),
    [
        ("selector", {"app": "kart"}, "it selects app=kart, but the pods have app=cart"),
        ("port", {"target": 8081}, "sends to port 8081, but cart listens on 8080"),
        ("port", {"target": "web"}, "sends to port web, but cart listens on 8080"),
        ("protocol", {"protocol": "UDP"}, "passes only UDP to port 8080, but cart listens there for TCP"),
    ],
)
async def test_a_service_that_does_not_lead_to_its_pods(shop, connect, kind, service, says):
    await shop.serve("web", env=env(CART_URL="http://cart"))
    shop.workload("cart", readinessProbe={"tcpSocket": {"port": 8080}})
    await shop.report("cart", up())
    shop.service("cart", **service)
    fault = await shop.fault(f"routing.{kind}", service="web")
    assert (fault.component, fault.harmful, fault.shown) == ("cart", True, True)
    assert says in fault.summary.en
    if service.get("target") != "web":  # which leaves no trace in the endpoints
        assert (await shop.fault(f"routing.{kind}", cluster=connect(account="first-release"))).component == "cart"


async def test_a_workload_that_is_called_and_has_no_service(shop):
    await shop.serve("web", env=env(CART_URL="http://cart"))
    shop.workload("cart")
    await shop.report("cart", up())
    assert (await shop.fault("routing.no_service", service="web")).component == "cart"


async def test_a_healthy_shop_and_its_leftovers_give_no_fault(shop, connect):
    await shop.quota(pods="20")
    shop.volume("cart-disk")
    shop.claim("cart-data")
    shop.claim("spare", storageClassName="none-such")
    await shop.serve("cart", DATA, replicas=2)
    settings = env(CART_URL="http://cart", RECOMMENDER_ADDR="recommender:9000", PAYMENTS_URL="https://pay.example.test")
    await shop.serve("web", env=settings)
    shop.service("flags")
    shop.service("web-metrics", 9100, 9100, app="web")
    shop.workload("old-web", replicas=0)
    for cluster in (shop.cluster, connect(account="first-release")):
        assert await shop.faults(minutes_on=10, cluster=cluster) == []


async def test_a_normal_rollout_gives_no_fault_at_any_step(shop):
    probe = {"httpGet": {"port": 8081, "path": "/ready"}}  # a port that it has, and does not declare
    await shop.serve("cart", replicas=2, readinessProbe=probe)
    await shop.release("cart", image="registry.test/cart:2")
    for _ in range(2):
        assert await shop.faults() == []
        [name] = await shop.report("cart", waiting("ContainerCreating"))
        [pod] = [pod for pod in shop.list("pods") if pod["metadata"]["name"] == name]
        assert await shop.faults(minutes_on=0.5) == []
        shop.tell(pod, unready(), {})
        shop.warn(name, "Unhealthy", "Readiness probe failed: dial tcp 10.9.0.1:8081: connection refused", 0, 0)
        for minutes in (0, 1.5):
            assert await shop.faults(minutes_on=minutes) == []
        shop.tell(pod, up(), {})
    await eventually(lambda: shop.get("cart")["status"].get("updatedReplicas") == 2)
    assert await shop.faults() == []


async def test_a_rollout_that_passes_its_deadline(shop):
    await shop.serve("cart")
    shop.plane.ask("PATCH", shop.path("cart"), {"spec": {"progressDeadlineSeconds": 1}})
    await shop.release("cart", image="registry.test/cart:2")
    await shop.report("cart", unready())
    fault = await shop.fault("workload.rollout_stuck")
    assert not fault.harmful, "its old pod still serves"
    assert "revision 2, app image registry.test/cart:1 → registry.test/cart:2" in fault.deploy.summary
    alert = {"alertname": "KubeDeploymentRolloutStuck", "job": "kube-state-metrics", "deployment": "cart"}
    assert (await shop.fault("workload.rollout_stuck", **alert)).harmful
