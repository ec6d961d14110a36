"""From an alert to a culprit and its fix, with a cluster as the only source."""

import asyncio
import json
from pathlib import Path

from tests.acceptance.process import PULSEAGENT, environment
from tests.tools.kubernetes.shop import EXPORTER, crashed, env, up, waiting
from tests.tools.kubernetes.stage import ago
from tools.window import stamp

WEEK = 7 * 24 * 60
NO_SECRET = waiting("CreateContainerConfigError", 'secret "keys" not found')
ROLLBACK = {"rollback": {"approvers": ["U1"]}}


def blamed(diagnosis):
    return [(suspect.service, suspect.fault and suspect.fault.kind) for suspect in diagnosis.suspects]


def calling(*names):
    return env(**{f"{name.upper()}_URL": f"http://{name}" for name in names})


async def broken(shop, name, status, **how):
    shop.workload(name)
    shop.service(name)
    return await shop.report(name, status, **how)


async def test_a_fault_three_calls_down_is_blamed_and_old_ones_are_only_mentioned(shop):
    for name in ("blog", "ads"):
        await broken(shop, name, waiting("InvalidImageName"), minutes_ago=WEEK)
    await shop.serve("ledger")
    await shop.serve("pay", env=calling("ledger"))
    await shop.serve("cart", env=calling("pay"))
    await shop.serve("web", env=calling("cart", "ads"))
    off_the_path = await shop.diagnose(service="cart")
    assert blamed(off_the_path) == []
    mention = "blog cannot start: there is no image registry.test/blog:1. It has been so for 7 days."
    assert mention in [aside.text for aside in off_the_path.asides]

    shop.tell(shop.list("pods", "app=ledger")[0], NO_SECRET, {})
    diagnosis = await shop.diagnose(service="web")
    assert (blamed(diagnosis), diagnosis.confidence) == ([("ledger", "config.missing_secret")], "high")
    assert diagnosis.headline.startswith(f"ledger cannot start: there is no Secret keys in {shop.namespace}.")
    assert {aside.text.split()[0] for aside in diagnosis.asides} == {"blog", "ads"}


async def test_a_quota_is_blamed_for_what_it_holds_up_on_the_path(shop):
    await shop.quota(pods="1")
    await shop.serve("web", env=calling("cart"))
    shop.workload("cart")
    shop.service("cart")
    await shop.fault("quota.pods")
    diagnosis = await shop.diagnose(service="web")
    assert (blamed(diagnosis), diagnosis.confidence) == ([(shop.namespace, "quota.pods")], "high")
    assert "cart" in diagnosis.affected


async def test_a_node_is_blamed_for_its_pods_on_the_path(shop):
    await shop.serve("web", {"nodeSelector": {"disk": "hdd"}}, env=calling("cart"))
    await shop.serve("cart", {"nodeSelector": {"disk": "ssd"}})
    shop.node_reports("worker-2", "Ready", "Unknown", "Kubelet stopped posting node status.")
    for labels in ({"service": "web"}, EXPORTER | {"alertname": "KubeNodeNotReady", "node": "worker-2"}):
        assert blamed(await shop.diagnose(**labels)) == [("worker-2", "node.kubelet_down")], labels


async def test_a_likely_reason_is_told_before_the_bare_crash(shop):
    shop.workload("cart", resources={"limits": {"memory": "4Mi"}})
    [pod] = await shop.report("cart", crashed(128))
    for labels in (
        {"alertname": "KubePodCrashLooping", "pod": pod, "container": "app"},
        {"alertname": "KubeDeploymentReplicasMismatch", "deployment": "cart"},
    ):
        diagnosis = await shop.diagnose(**EXPORTER | labels)
        assert (blamed(diagnosis), diagnosis.confidence) == ([("cart", "resource.oom_killed")], "medium"), labels


async def test_where_no_call_is_known_a_recent_fault_is_presumed(shop):
    await shop.serve("web")
    await broken(shop, "cart", NO_SECRET, minutes_ago=25)
    diagnosis = await shop.diagnose(service="web")
    assert (blamed(diagnosis), diagnosis.confidence) == ([("cart", "config.missing_secret")], "medium")


async def test_a_databases_own_log_counts_against_its_workload(shop):
    shop.workload("postgres", image="postgres:16")
    shop.service("postgres")
    await shop.report("postgres", up(), says="FATAL:  sorry, too many clients already\n" * 5)
    await shop.serve("web", env=env(DB_HOST="postgres"))
    diagnosis = await shop.diagnose(service="web")
    assert (blamed(diagnosis), diagnosis.confidence) == ([("postgres", "database.connections")], "high")


async def test_a_rollout_is_not_blamed_for_a_services_fault(shop, connect):
    await shop.serve("web", env=calling("cart"))
    await shop.serve("cart")
    await shop.release("cart", image="registry.test/cart:2")
    await shop.report("cart", up())
    shop.plane.ask("PATCH", f"/api/v1/namespaces/{shop.namespace}/services/cart", {"spec": {"selector": {"app": "x"}}})
    diagnosis = await shop.diagnose(connect(actions=ROLLBACK), service="web")
    assert (blamed(diagnosis), diagnosis.deploy) == ([("cart", "routing.selector")], None)


async def test_triage_proposes_the_rollback_where_it_is_enabled(shop, connect):
    await shop.serve("cart", readinessProbe={"tcpSocket": {"port": 8080}})
    await shop.release("cart", readinessProbe={"tcpSocket": {"port": 8081}})
    refused = "Readiness probe failed: dial tcp 10.9.0.1:8081: connect: connection refused"
    [pod] = await shop.report("cart", up(5) | {"ready": False}, event=("Unhealthy", refused))
    labels = EXPORTER | {"alertname": "KubePodNotReady", "namespace": shop.namespace, "pod": pod}

    for actions in ({}, {"rollback": {"approvers": "U1", "namespaces": "other"}}):
        diagnosis = await shop.diagnose(connect(actions=actions), **labels)
        assert (diagnosis.deploy.summary, diagnosis.deploy.undo) == ("revision 2, app readinessProbe changed", None)

    source = {"type": "kubernetes", "kubeconfig": str(shop.cluster.config.kubeconfig), "actions": ROLLBACK}
    sources = {"staging": source | {"match": {"cluster": "staging"}}, "prod": source | {"match": {"cluster": "prod"}}}
    Path("pulseagent.yaml").write_text(json.dumps({"sources": sources}))
    alert = {"status": "firing", "labels": labels | {"cluster": "prod"}, "startsAt": stamp(ago(0))}
    Path("alert.json").write_text(json.dumps({"alerts": [alert]}))
    command = [*PULSEAGENT, "triage", "alert.json", "--json"]
    process = await asyncio.create_subprocess_exec(*command, env=environment(), stdout=asyncio.subprocess.PIPE)
    report = json.loads((await process.communicate())[0])
    assert "asks port 8081, but the container listens on 8080. Its older pods still serve." in report["summary"]
    assert "revision 2" in report["summary"]
    assert report["action"]["name"] == "rollback_workload"
    target = {"source": "prod", "namespace": shop.namespace, "name": "cart", "kind": "deployment", "revision": 1}
    assert report["action"]["arguments"] == target


async def test_a_rollback_is_never_undone(shop, connect):
    await shop.serve("cart")
    for image in ("cart:2", "cart:1"):
        await shop.release("cart", image=f"registry.test/{image}")
    pod = next(pod for pod in shop.list("pods") if pod["status"].get("containerStatuses"))
    shop.tell(pod, crashed(), {})
    diagnosis = await shop.diagnose(connect(actions=ROLLBACK), service="cart")
    assert (blamed(diagnosis), diagnosis.deploy) == ([("cart", "process.crashing")], None)
