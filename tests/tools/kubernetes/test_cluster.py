"""Reading and mending a real cluster, under the very roles that ship in deploy/kubernetes/."""

import asyncio
import itertools
import json
import tempfile
from datetime import timedelta

import pytest
from pydantic import ValidationError

from engine.executor import Executor
from engine.result import ToolError
from engine.scratch import scratch_context
from tests.servers.kubernetes import kubernetes
from tests.support import ROOT, call_tool, eventually, free_port
from tests.tools.kubernetes.stage import NODE, Stage, ago, out_of_memory, running_since
from tools.kubernetes.config import KubernetesConfig
from tools.kubernetes.tools import kubernetes_tools
from tools.logs.record import Level
from tools.window import Window

ROLES = ROOT / "deploy/kubernetes"
ACTIONS = {"restart": {"approvers": "U1"}, "rollback": {"approvers": "U2"}, "scale": {"approvers": "U3"}}

numbers = itertools.count(1)


@pytest.fixture(scope="module")
def plane(kubelet_port):
    """Without a scheduler, so that a pod stays as a test leaves it."""
    with kubernetes() as plane:
        plane.apply(ROLES / "rbac.yaml")
        status = {
            "addresses": [{"type": "InternalIP", "address": "127.0.0.1"}],
            "daemonEndpoints": {"kubeletEndpoint": {"Port": kubelet_port}},
            "conditions": [
                {"type": "Ready", "status": "True"},
                {
                    "type": "DiskPressure",
                    "status": "True",
                    "reason": "KubeletHasDiskPressure",
                    "message": "disk is full",
                },
            ],
        }
        plane.create({"apiVersion": "v1", "kind": "Node", "metadata": {"name": NODE}, "status": status})
        plane.ask("PATCH", f"/api/v1/nodes/{NODE}", {"spec": {"taints": None}})
        yield plane


@pytest.fixture
def stage(plane):
    name = f"shop{next(numbers)}"
    plane.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})
    return Stage(plane, name)


@pytest.fixture
def inspect(connect, stage):
    tools = kubernetes_tools([connect()])
    return lambda **arguments: call_tool(tools, "inspect_kubernetes", **{"namespace": stage.namespace} | arguments)


async def read(cluster, window=None, service=None):
    batches = [b async for b in cluster.read(window or Window(ago(30), ago(0)), scratch_context(), service=service)]
    return [record for batch in batches for record in batch.records], [note for b in batches for note in b.notes]


async def break_the_cart(stage):
    await stage.deploy("web")
    await stage.pods("web", running_since(600))
    await stage.deploy("cart", replicas=2)
    await stage.pods("cart", running_since(600), running_since(600))
    env = [{"name": "DB_HOST", "value": "new-value-in-env"}]
    await stage.release("cart", image="cart:2", env=env, cause="kubectl set env DB_HOST=new-value-in-env")
    pods = await stage.pods("cart", out_of_memory(3), out_of_memory(2), out_of_memory(90))
    for pod in pods:
        stage.warn(pod, "BackOff", "Back-off restarting failed container", first=3, last=1)
    return pods


async def test_a_namespace_shows_its_trouble_first(stage, inspect):
    pods = await break_the_cart(stage)
    text = (await inspect()).text
    assert "3 of 4 pods in trouble" in text.splitlines()[0]
    assert f"\nPods\n! {pods[0]}: CrashLoopBackOff, 0/1 ready, 4 restarts, on {NODE}\n" in text
    assert "last exit OOMKilled (exit 137) at " in text
    assert "memory limit 256Mi" in text
    assert "app image cart:1 → cart:2; app env DB_HOST changed (kubectl set env DB_HOST=…)" in text
    assert text.count("BackOff: Back-off restarting failed container (9 times since") == 1
    assert f"! {NODE}: KubeletHasDiskPressure: disk is full" in text
    assert "NOT CHECKED" not in text
    assert "- web: 1/1 ready" in text
    assert "Running" not in text


async def test_a_name_gathers_all_about_one_service_but_no_secret(stage, inspect):
    pods = await break_the_cart(stage)
    stage.create("v1", "Service", "cart", spec={"selector": {"app": "kart"}, "ports": [{"port": 80}]})
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "cart"}
    stage.create("autoscaling/v2", "HorizontalPodAutoscaler", "grow", spec={"scaleTargetRef": target, "maxReplicas": 5})

    async def with_service():
        return "\nServices\n" in (text := (await inspect(name="cart")).text) and text

    text = await eventually(with_service)
    assert "! cart: no endpoints" in text
    assert "grow: cart has 0 replicas, of 1 to 5" in text
    assert "ScalingReplicaSet" in text
    assert "revision 1 at" in text
    assert "web" not in text
    for asked in [{}, {"name": "cart"}, {"name": f"pod/{pods[0]}"}, {"kind": "Deployments"}, {"namespace": None}]:
        answer = await inspect(**asked)
        assert answer.status == "ok"
        assert "value-in" not in f"{answer.text}{answer.detail}"


async def test_every_other_kind(stage, inspect):
    await stage.deploy("db", "StatefulSet")
    await stage.deploy("agent", "DaemonSet")
    job = {"template": {"spec": {"restartPolicy": "Never", "containers": [{"name": "app", "image": "report:1"}]}}}
    stage.create("batch/v1", "Job", "report-29000000", spec=job)
    stage.create("batch/v1", "CronJob", "report", spec={"schedule": "0 3 * * *", "jobTemplate": {"spec": job}})
    claim = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "5Gi"}}}
    stage.create("v1", "PersistentVolumeClaim", "data", spec=claim)
    for kind, line in {
        "sts": "! db: 0/1 ready",
        "daemonset": "! agent: 0/1 ready",
        "pvc": "! data: Pending; 5Gi",
        "cronjob": "- report: 0 3 * * *; last run never",
        "jobs": "- report-29000000: ",
        "nodes": f"! {NODE}: ",
        "ns": f"- {stage.namespace}: Active",
        "events": "SuccessfulCreate",
    }.items():
        assert line in (await inspect(kind=kind)).text
    assert "db-0: Pending" in (await inspect(kind="node", name=NODE)).text


async def test_what_is_missing_or_out_of_bounds_is_explained(stage, inspect, connect):
    assert (await inspect()).for_model() == f"[E1] (nothing found) No workload or pod in namespace {stage.namespace}."
    await stage.deploy("payments")
    assert (await inspect(name="payment")).text.endswith("Did you mean payments?")
    assert (await inspect(namespace="shoq")).text.startswith("There is no namespace shoq. There are: default, ")
    for arguments in [{"kind": "secret"}, {"kind": "configmap"}, {"namespace": "a/secrets?"}, {"name": "pod/../b"}]:
        assert (await inspect(**arguments)).code == "ERR_BAD_ARGUMENTS"
    fenced = kubernetes_tools([connect(namespaces=stage.namespace)])
    assert (await call_tool(fenced, "inspect_kubernetes", namespace="kube-system")).code == "ERR_FORBIDDEN"
    assert f"{stage.namespace}/payments" in (await call_tool(fenced, "inspect_kubernetes")).text


async def test_a_long_list_is_paged_and_digested(stage, connect, inspect):
    admin = connect({"token": stage.plane.admin_token}, "admin").api
    spec = {"containers": [{"name": "app", "image": "batch:1"}]}
    pods = [{"metadata": {"name": f"batch-{number:03}"}, "spec": spec} for number in range(260)]
    await asyncio.gather(*(admin.request("POST", f"/api/v1/namespaces/{stage.namespace}/pods", body=p) for p in pods))
    answer = await inspect(kind="pods")
    assert answer.summary.endswith("260 of 260 pods in trouble")
    assert len(answer.text) < 9000
    assert "batch-259" in answer.detail


async def test_changes_are_rollouts_restarts_and_warnings_in_the_window(stage, connect):
    await break_the_cart(stage)
    cluster, context = connect(), scratch_context()
    changes = await cluster.changes(Window(ago(10), ago(0)), context, namespace=stage.namespace)
    assert sorted((change.service, change.kind) for change in changes) == [
        *[("cart", "deploy")] * 2,
        ("cart", "restart"),
        ("cart", "warning"),
        ("web", "deploy"),
    ]
    [restart] = [change for change in changes if change.kind == "restart"]
    assert f"2 pods of {stage.namespace}/cart: OOMKilled (exit 137), memory limit 256Mi" in restart.summary
    assert any("revision 2: app image cart:1 → cart:2" in change.summary for change in changes)
    assert [(change.before, change.after) for change in changes if change.after] == [("cart:1", "cart:2")]
    earlier = await cluster.changes(Window(ago(100), ago(10)), context, namespace=stage.namespace)
    assert [change.kind for change in earlier] == ["restart"]


async def test_logs_include_the_container_that_crashed(stage, connect, logs):
    await stage.deploy("cart", replicas=2)
    await stage.deploy("web")
    waiting, restarted = await stage.pods(
        "cart", out_of_memory(3), out_of_memory(5) | {"state": None} | running_since(4)
    )
    [web] = await stage.pods("web", running_since(600))
    crash = ["Traceback (most recent call last):", '  File "cart.py", line 1', "MemoryError"]
    logs[waiting, "app", True] = logs[waiting, "app", False] = [(ago(3), line) for line in crash]
    logs[restarted, "app", True] = [(ago(45), "INFO too early"), (ago(6), "WARN 内存不足")]
    logs[restarted, "app", False] = [(ago(4), '{"level": "info", "msg": "up", "service": "basket"}')]
    logs[web, "app", False] = [(ago(2), "INFO served"), (ago(-5), "INFO too late")]
    cluster = connect(namespaces=stage.namespace)

    records, notes = await read(cluster)
    assert notes == []
    assert sorted((r.service, r.level, r.message) for r in records) == [
        ("cart", Level.INFO, "up"),
        ("cart", Level.WARNING, "内存不足"),
        ("cart", Level.ERROR, "\n".join(crash)),
        ("web", Level.INFO, "served"),
    ]
    assert [record.extra for record in (await read(cluster, service=waiting))[0]] == [f"{waiting}/app (previous)"]
    assert [record.message for record in (await read(cluster, service="web"))[0]] == ["served"]
    assert await read(cluster, service="db") == ([], ["no pod belongs to db; there are cart, web"])


async def test_logs_are_bounded_and_say_what_they_left_out(stage, connect, logs):
    await stage.deploy("cart", replicas=3)
    _, noisy, _ = await stage.pods("cart", running_since(600), out_of_memory(1), running_since(600))
    start = ago(20)
    logs[noisy, "app", True] = [(start + timedelta(seconds=n / 10), f"INFO {n} {'x' * 200}") for n in range(9000)]

    records, notes = await read(connect(namespaces=stage.namespace, max_log_pods=2))
    numbers = [int(record.message.split()[0]) for record in records]
    assert (numbers[0], numbers[-1]) == (0, 8999)
    assert len(set(numbers)) == len(numbers) < 7000
    assert notes[0].startswith("read 2 of 3 pods")
    assert notes[1].startswith("1 of 2 logs could not be read: prod: container")
    assert notes[2] == f"read only the first 1 MB and last 2000 lines of {noisy}/app (previous)"

    logs.clear()
    with pytest.raises(ToolError, match="not available"):
        await read(connect(namespaces=stage.namespace))


async def test_doctor_checks_the_role(stage, connect):
    [ok] = await connect().check()
    assert ok.state == "ok"
    assert ok.detail.startswith("Kubernetes v1.")
    _, warning = await connect({"token": stage.plane.admin_token}).check()
    assert (warning.state, warning.detail) == ("warning", "the account may read Secrets")
    _, failed = await connect(actions={"scale": {"approvers": "web"}}).check()
    assert "scale is enabled, but it may not patch deployments/scale" in failed.detail


async def test_the_role_may_be_bound_in_one_namespace(stage, connect):
    await stage.deploy("cart")
    stage.create("v1", "ServiceAccount", "reader")
    subjects = [{"kind": "ServiceAccount", "name": "reader", "namespace": stage.namespace}]
    role = {"kind": "ClusterRole", "name": "pulseagent-read"}
    stage.create("rbac.authorization.k8s.io/v1", "RoleBinding", "reader", roleRef=role, subjects=subjects)
    user = {"token": stage.plane.token_of(stage.namespace, "reader")}
    fenced, unfenced = connect(user, namespaces=stage.namespace), connect(user)

    async def is_content():
        return [check.state for check in await fenced.check()] == ["ok"]

    await eventually(is_content)
    assert "NOT CHECKED" not in (await call_tool(kubernetes_tools([fenced]), "inspect_kubernetes")).text
    assert "may not list deployments" in (await unfenced.check())[0].detail
    partly = await call_tool(kubernetes_tools([unfenced]), "inspect_kubernetes", namespace=stage.namespace)
    assert "NOT CHECKED: prod: nodes is forbidden" in partly.text
    assert "cart: 0/1 ready" in partly.text


async def test_an_expired_token_is_replaced_and_no_key_is_left_behind(plane, connect, tmp_path, monkeypatch):
    def issue(token):
        (tmp_path / "token.json").write_text(json.dumps({"status": {"token": token}}))

    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    helper = {"apiVersion": "client.authentication.k8s.io/v1", "command": "cat", "args": [str(tmp_path / "token.json")]}
    cluster = connect({"exec": helper})
    issue("expired")
    assert (await cluster.check())[0].detail == "the API server does not accept these credentials"
    issue(plane.token_of("pulseagent", "pulseagent"))
    assert (await cluster.check())[0].state == "ok"
    assert list(scratch.iterdir()) == []


async def test_a_bad_kubeconfig_names_its_fault(plane, connect, tmp_path):
    async def fault(edit=str, **settings):
        cluster = connect(**settings)
        if (file := cluster.config.kubeconfig).exists():
            file.write_text(edit(file.read_text()))
        [check] = await cluster.check()
        assert check.state == "failed"
        return check.detail

    assert "does not exist" in await fault(kubeconfig=tmp_path / "none")
    assert "No such context staging" in await fault(context="staging")
    assert "connection refused" in await fault(lambda text: text.replace(plane.url, f"https://127.0.0.1:{free_port()}"))
    assert "certificate is not trusted" in await fault(lambda text: text.replace("certificate-authority-data", "x"))
    assert (await fault(lambda text: "kind: Config\ntoken: hunter2: x")).endswith(": line 2 is not valid YAML")
    assert (await fault(lambda text: "")).endswith(": it is empty, or not a kubeconfig")


class Operator:
    """Proposes as the model would, and approves as a person would."""

    def __init__(self, stage, *clusters):
        self.namespace = stage.namespace
        self.tools = kubernetes_tools(clusters)
        self.context = scratch_context()

    async def call(self, action, **arguments):
        arguments = {"namespace": self.namespace, "name": "cart"} | arguments
        return await call_tool(self.tools, f"{action}_workload", self.context, **arguments)

    async def propose(self, action, **arguments):
        answer = await self.call(action, **arguments)
        assert answer.code == "ERR_NEEDS_APPROVAL", answer.text
        return self.context.approver.proposals[-1]

    async def approve(self, proposal):
        return await Executor(lambda: self.tools).carry_out(proposal, self.context)


@pytest.fixture
async def operator(stage, connect):
    stage.plane.apply(ROLES / "rbac-actions.yaml", stage.namespace)
    cluster = connect(namespaces=stage.namespace, actions=ACTIONS)

    async def may_act():
        return [check.state for check in await cluster.check()] == ["ok"]

    await eventually(may_act)
    return Operator(stage, cluster)


@pytest.mark.parametrize("kind", ["Deployment", "StatefulSet", "DaemonSet"])
async def test_a_rollback_passes_over_a_restart_that_did_not_help(stage, operator, inspect, kind):
    await stage.deploy("cart", kind)
    original = stage.get("cart", kind)["spec"]["template"]
    assert (await operator.call("rollback")).text == "cart has no earlier revision that differs from the current one."
    await stage.release("cart", kind, image="cart:2", env=[{"name": "NEW", "value": "value-in-env"}], cause="release 2")

    restart = await operator.propose("restart")
    what = f"{kind.lower()} {stage.namespace}/cart in cluster prod"
    assert restart.plan.exactly == f"Restart {what}: replace its pods with new ones of cart:2"
    assert "annotations" not in stage.get("cart", kind)["spec"]["template"]["metadata"]
    assert (await operator.approve(restart)).status == "ok"
    await stage.settled("cart", kind)
    assert ": restarted, with nothing changed" in (await inspect(name="cart")).text

    rollback = await operator.propose("rollback")
    assert rollback.plan.exactly.startswith(f"Roll back {what} from revision 3 to revision 1 (cart-")
    assert rollback.plan.exactly.endswith("running cart:1): app image cart:2 → cart:1; app env NEW removed")
    assert (rollback.plan.undo, rollback.plan.approvers) == ("Roll back to revision 3 (cart:2).", ("U2",))
    assert (await operator.approve(rollback)).status == "ok"
    await stage.settled("cart", kind)
    assert stage.get("cart", kind)["spec"]["template"] == original
    [latest] = [line for line in (await inspect(name="cart")).text.splitlines() if "revision 4 at" in line]
    assert latest.endswith("app image cart:2 → cart:1; app env NEW removed")

    assert (await operator.approve(await operator.propose("rollback", revision=3))).status == "ok"
    assert stage.image("cart", kind) == "cart:2"


async def test_an_approval_outlives_a_scaling_but_not_a_release(stage, operator):
    await stage.deploy("cart")
    await stage.release("cart", image="cart:2")
    rollback = await operator.propose("rollback")
    stage.plane.ask("PATCH", stage.path("cart"), {"spec": {"replicas": 3}})
    await stage.settled("cart")
    assert (await operator.propose("rollback")).plan.exactly == rollback.plan.exactly
    await stage.release("cart", image="cart:3")
    assert (await operator.approve(rollback)).code == "ERR_CHANGED"
    assert stage.image("cart") == "cart:3"
    assert (await operator.call("rollback", revision=9)).text.endswith("but not to 9: 1, 2.")


@pytest.mark.parametrize("kind", ["Deployment", "StatefulSet"])
async def test_scaling_is_bounded_and_warns_of_an_autoscaler(stage, operator, kind):
    await stage.deploy("cart", kind, replicas=0)
    target = {"apiVersion": "apps/v1", "kind": kind, "name": "cart"}
    stage.create("autoscaling/v2", "HorizontalPodAutoscaler", "grow", spec={"scaleTargetRef": target, "maxReplicas": 5})
    for replicas in (-1, 0, 11):
        assert (await operator.call("scale", replicas=replicas)).text == "Replicas must be from 1 to 10."
    scale = await operator.propose("scale", replicas=2)
    assert scale.plan.exactly.endswith("cart in cluster prod from 0 to 2 replicas")
    assert "The autoscaler grow (1 to 5)" in scale.plan.risk
    assert (await operator.approve(scale)).status == "ok"
    assert stage.get("cart", kind)["spec"]["replicas"] == 2
    assert "already" in (await operator.approve(scale)).text


async def test_an_action_refuses_what_is_unclear_or_would_do_nothing(stage, operator):
    await stage.deploy("cart", strategy={"type": "Recreate"})
    await stage.deploy("cart", "StatefulSet", updateStrategy={"type": "OnDelete"})
    assert "Name the kind" in (await operator.call("restart")).text
    assert "OnDelete" in (await operator.call("restart", kind="sts")).text
    assert "it will be down" in (await operator.propose("restart", kind="deployment")).plan.risk
    stage.plane.ask("PATCH", stage.path("cart"), {"spec": {"paused": True}})
    assert "paused" in (await operator.call("restart", kind="deployment")).text
    assert (await operator.call("restart", name="web")).code == "ERR_NOT_FOUND"
    assert (await operator.call("restart", namespace="kube-system")).code == "ERR_FORBIDDEN"
    for name in ["../../secrets/db", "cart/scale", "cart?dryRun=All", "cart%2f", "..", "", "cart\n"]:
        assert (await operator.call("restart", name=name)).code == "ERR_BAD_ARGUMENTS"


async def test_the_reading_role_alone_changes_nothing(stage, connect):
    await stage.deploy("cart")
    operator = Operator(stage, connect(actions=ACTIONS))
    assert (await operator.approve(await operator.propose("restart"))).code == "ERR_FORBIDDEN"


async def test_each_cluster_offers_only_its_own_actions(stage, connect):
    await stage.deploy("cart")
    staging = connect(name="staging", actions={"restart": {"approvers": ["web"], "namespaces": stage.namespace}})
    operator = Operator(stage, connect(), staging)
    assert [tool.name for tool in operator.tools] == ["inspect_kubernetes", "restart_workload"]
    plan = (await operator.propose("restart")).plan
    assert "in cluster staging" in plan.exactly
    assert plan.approvers == ("web",)
    assert (await operator.call("restart", namespace="default")).code == "ERR_FORBIDDEN"


@pytest.mark.parametrize(
    ("actions", "says"),
    [
        ({"restart": None}, "approvers"),
        ({"restart": {"approvers": []}}, "at least one"),
        ({"restart": {"approvers": "web", "namespaces": "billing"}}, "billing, which is not among"),
        ({"scale": {"approvers": "web", "min_replicas": 11}}, "above max_replicas"),
        ({"delete": {"approvers": "web"}}, "delete"),
    ],
)
def test_a_bad_action_is_explained(actions, says):
    with pytest.raises(ValidationError, match=says):
        KubernetesConfig(namespaces="shop", actions=actions)
