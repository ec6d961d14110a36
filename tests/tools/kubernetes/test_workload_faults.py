"""Faults that a kubelet or a program reports. The API server is real; their words are written here."""

import pytest

from tests.support import eventually
from tests.tools.kubernetes.shop import crashed, env, unready, up, waiting
from tests.tools.kubernetes.stage import ago
from tools.window import stamp

PULLING = 'Failed to pull image "{0}": failed to pull and unpack image "{0}": failed to resolve reference "{0}": '
REFUSED = "probe failed: dial tcp 10.9.0.1:{}: connect: connection refused"
MOUNTED = {"volumeMounts": [{"name": "data", "mountPath": "/data"}]}
SCRATCH = {"volumes": [{"name": "data", "emptyDir": {}}], "securityContext": {"runAsUser": 1000}}
DB_SECRET = {"envFrom": [{"secretRef": {"name": "cart-postgres"}}]}


def http(port=8080, path="/health", **more):
    return {"httpGet": {"port": port, "path": path}, **more}


@pytest.mark.parametrize(
    ("kind", "image", "answer"),
    [
        ("not_found", "registry.test/auth-timeout:2", "registry.test/auth-timeout:2: not found"),
        ("not_found", "rediss:7", "pull access denied, repository does not exist or may require authorization"),
        ("pull_denied", "acme/cart:2", "pull access denied, repository does not exist or may require authorization"),
        ("pull_denied", "registry.test/cart:2", "unexpected status from HEAD request: 401 Unauthorized"),
        ("registry_unreachable", "registry.test/cart:2", "dial tcp: lookup registry.test: no such host"),
        ("registry_unreachable", "registry.test/cart:2", "429 Too Many Requests"),
    ],
)
async def test_an_image_that_cannot_be_pulled(shop, kind, image, answer):
    shop.workload("cart", image=image)
    backing_off = waiting("ImagePullBackOff", f'Back-off pulling image "{image}"')
    await shop.report("cart", backing_off, event=("Failed", PULLING.format(image) + answer))
    fault = await shop.fault(f"image.{kind}")
    assert (fault.component, fault.shown, fault.deploy) == ("cart", True, None)


@pytest.mark.parametrize(
    ("kind", "status", "event", "says"),
    [
        ("missing_secret", waiting("CreateContainerConfigError", 'secret "pay" not found'), None, "no Secret pay in"),
        (
            "missing_secret",
            waiting("CreateContainerConfigError", "couldn't find key dsn in Secret shop/pay"),
            None,
            "no key dsn in Secret pay",
        ),
        (
            "missing_config_map",
            waiting("ContainerCreating"),
            ("FailedMount", 'MountVolume.SetUp failed for volume "conf" : configmap "flags" not found'),
            "no ConfigMap flags",
        ),
        (
            "invalid",
            waiting("CreateContainerConfigError", "container has runAsNonRoot and image will run as root"),
            None,
            "image will run as root",
        ),
    ],
)
async def test_settings_that_are_not_there(shop, kind, status, event, says):
    shop.workload("cart")
    await shop.report("cart", status, event=event)
    assert says in (await shop.fault(f"config.{kind}", minutes_on=10)).summary.en


async def test_a_registry_that_has_answered_once_is_not_unreachable(shop):
    shop.workload("cart")
    pulling = PULLING.format("registry.test/cart:1")
    await shop.report("cart", waiting("ErrImagePull", pulling + "i/o timeout"), event=("Failed", pulling + "not found"))
    await shop.fault("image.not_found")


async def test_a_missing_config_map_is_seen_after_its_events_have_gone(shop):
    volumes = [
        {"name": "a", "configMap": {"name": "extras", "optional": True}},
        {"name": "b", "configMap": {"name": "flags"}},
    ]
    shop.workload("cart", {"volumes": volumes})
    await shop.report("cart", waiting("ContainerCreating"))
    assert "no ConfigMap flags" in (await shop.fault("config.missing_config_map")).summary.en


@pytest.mark.parametrize("role", ["liveness", "readiness"])
@pytest.mark.parametrize(
    ("what", "probe", "failure", "says"),
    [
        ("port", http(8081), REFUSED.format(8081), "probe asks port 8081, but the container listens on 8080"),
        ("path", http(path="/healthz?key=1"), "probe failed: HTTP probe failed with statuscode: 404", "/healthz, and"),
        ("protocol", http(), "probe failed: net/http: malformed HTTP response", "speaks http to port 8080"),
        ("protocol", {"grpc": {"port": 8080}}, "probe failed: timeout: failed to connect service", "which speaks http"),
    ],
)
async def test_a_probe_that_asks_wrongly(shop, role, what, probe, failure, says):
    shop.workload("cart", ports=[{"containerPort": 8080, "name": "http"}], **{f"{role}Probe": probe})
    status = crashed(143, after=30) if role == "liveness" else unready()
    await shop.report("cart", status, event=("Unhealthy", f"{role.capitalize()} {failure}"))
    assert says in (await shop.fault(f"probe.{role}_{what}", minutes_on=2)).summary.en


async def test_a_liveness_probe_that_gives_no_time_to_start(shop):
    shop.workload("cart", livenessProbe=http(periodSeconds=2, failureThreshold=2))
    await shop.report("cart", crashed(143, after=5), event=("Unhealthy", "Liveness " + REFUSED.format(8080)))
    assert "gives it only 4 s to start" in (await shop.fault("probe.liveness_timing")).summary.en


async def test_a_liveness_probe_that_forgives_nothing(shop):
    shop.workload("cart", livenessProbe={"grpc": {"port": 8080}, "failureThreshold": 1})
    late = "Liveness probe failed: timeout: failed to connect service within 1s: context deadline exceeded"
    [pod] = await shop.report("cart", crashed(143, after=200), event=("Unhealthy", late))
    shop.warn(pod, "Killing", "Container app failed liveness probe, will be restarted", 0, 0)
    assert "waits only 1 s for an answer" in (await shop.fault("probe.liveness_timing")).summary.en


async def test_a_liveness_probe_is_found_out_at_its_first_kill(shop):
    shop.workload("cart", livenessProbe=http(8081))
    [pod] = await shop.report("cart", up(), event=("Unhealthy", "Liveness " + REFUSED.format(8081)))
    assert await shop.faults() == []
    shop.warn(pod, "Killing", "Container app failed liveness probe, will be restarted", 0, 0)
    await shop.fault("probe.liveness_port")


async def test_a_readiness_probe_that_waits_too_briefly(shop):
    shop.workload("cart", readinessProbe=http())
    late = "Readiness probe failed: context deadline exceeded (Client.Timeout exceeded while awaiting headers)"
    await shop.report("cart", unready(), event=("Unhealthy", late))
    assert not (await shop.fault("probe.readiness_timing", minutes_on=5)).shown


async def test_a_readiness_probe_that_is_tried_too_late(shop):
    shop.workload("cart", readinessProbe=http(initialDelaySeconds=3000))
    await shop.report("cart", unready())
    assert "first tried 3000 s after" in (await shop.fault("probe.readiness_timing", minutes_on=2)).summary.en


@pytest.mark.parametrize("status", [crashed(1, after=25), crashed(137, after=4000)], ids=["crashes", "hangs"])
async def test_a_probe_is_not_blamed_for_a_program_that_fails_by_itself(shop, status):
    shop.workload("cart", livenessProbe=http())
    await shop.report("cart", status, event=("Unhealthy", "Liveness " + REFUSED.format(8080)))
    await shop.fault("process.crashing")


@pytest.mark.parametrize(
    ("kind", "status", "log", "says"),
    [
        ("resource.oom_killed", crashed(137, "OOMKilled"), "", "needs more than its limit of 64Mi (restarts: 3)"),
        ("resource.oom_killed", crashed(137), "", "for want of memory"),
        ("resource.oom_killed", crashed(), "java.lang.OutOfMemoryError: Java heap space", "for want of memory"),
        (
            "workload.port_conflict",
            crashed(),
            "listen tcp :8080: bind: address already in use",
            "the port 8080 of its container app is taken",
        ),
        ("volume.permission", crashed(), "open /data/cart.db: permission denied", "volume at /data, as user 1000"),
        ("volume.permission", crashed(), "listen unix /data/app.sock: bind: permission denied", "volume at /data"),
        ("process.crashing", crashed(), "listen tcp :80: bind: permission denied\nINFO no error hook", ":80: bind"),
        ("process.crashing", crashed(), "open /etc/shadow: permission denied", "Error (exit 1) (restarts: 3)"),
        ("process.crashing", crashed(2), "up\npanic: nil map\n\tmain.go:12", '"panic: nil map"'),
        ("database.credentials", crashed(), 'FATAL: password authentication failed for user "cart"', "cannot log in"),
    ],
)
async def test_why_a_container_keeps_ending(shop, kind, status, log, says):
    shop.workload("cart", SCRATCH, resources={"limits": {"memory": "64Mi"}}, **MOUNTED)
    await shop.report("cart", status, says=log)
    assert says in (await shop.fault(kind)).summary.en


async def test_a_rough_start_that_is_over_is_no_fault(shop):
    shop.workload("cart")
    await shop.report("cart", crashed() | up(), says="ERROR cannot connect yet")
    await shop.fault("process.crashing")
    assert await shop.faults(minutes_on=5) == []


@pytest.mark.parametrize(
    ("status", "says"), [(crashed(), "fails with Error (exit 1)"), (unready(), "has not finished")]
)
async def test_an_init_container(shop, status, says):
    shop.workload("cart", {"initContainers": [{"name": "migrate", "image": "migrate:1"}]})
    await shop.report("cart", waiting("PodInitializing"), others={"migrate": status}, says="ERROR: no such column")
    summary = (await shop.fault("workload.init_failed", minutes_on=10)).summary.en
    assert f"its init container migrate {says}" in summary
    assert "no such column" in summary


@pytest.mark.parametrize(
    ("kind", "event"),
    [
        ("bound_elsewhere", ("FailedAttachVolume", 'Multi-Attach error for volume "data" Volume is already used')),
        ("mount", ("FailedMount", 'MountVolume.SetUp failed for volume "data" : mount.nfs: Connection timed out')),
        ("permission", ("FailedMount", 'MountVolume.SetUp failed for volume "data" : mkdir /srv/x: permission denied')),
    ],
)
async def test_a_volume_that_cannot_be_mounted(shop, kind, event):
    shop.workload("cart", SCRATCH, **MOUNTED)
    await shop.report("cart", waiting("ContainerCreating"), event=event)
    await shop.fault(f"volume.{kind}", minutes_on=5)


async def database(shop, status):
    shop.workload("db", kind="StatefulSet", image="postgres:16", ports=[{"containerPort": 5432}])
    shop.service("db", 5432, 5432)
    await shop.report("db", status)


@pytest.mark.parametrize(
    ("kind", "culprit", "log"),
    [
        ("database.address", "cart", "psycopg.OperationalError: connection failed: Connection refused"),
        ("database.connections", "db", "psycopg.OperationalError: FATAL: sorry, too many clients already"),
        ("database.read_only", "db", "psycopg.Error: cannot execute INSERT in a read-only transaction"),
    ],
)
async def test_a_client_whose_address_is_in_a_secret(shop, kind, culprit, log):
    await database(shop, up())
    shop.workload("cart", **DB_SECRET)
    await shop.report("cart", crashed(), says=log)
    assert (await shop.fault(kind)).component == culprit


async def test_a_client_is_not_blamed_while_its_database_is_down(shop):
    await database(shop, crashed(137, "OOMKilled"))
    shop.workload("cart", **DB_SECRET)
    await shop.report("cart", crashed(), says="psycopg.OperationalError: connection failed: Connection refused")
    found = {(fault.component, fault.kind) for fault in await shop.faults()}
    assert found == {("db", "resource.oom_killed"), ("cart", "process.crashing")}


@pytest.mark.parametrize(
    ("kind", "settings", "says"),
    [
        ("routing.address", {"CART_URL": "http://carts-v2/api"}, "carts-v2:80 (CART_URL), and there is no such"),
        ("routing.address", {"CART_ADDR": "cart:8080"}, "but the Service cart has only port 80"),
        ("routing.address", {"CART_ADDR": "localhost:80"}, "localhost:80 (CART_ADDR), which is not where cart is"),
        ("routing.address", {"DB_ADDR": "db:5432", "CART_ADDR": "db:5432"}, "db:5432 (CART_ADDR), which is not where"),
        ("database.address", {"DSN": "postgres://old:5432/shop"}, "old:5432 (DSN), and there is no such Service"),
        ("database.address", {"DB_HOST": "db", "DB_PORT": "5433"}, "db:5433 (DB_HOST), but the Service db has only"),
    ],
)
async def test_a_caller_that_is_set_to_a_wrong_address(shop, kind, settings, says):
    await database(shop, up())
    await shop.serve("cart")
    await shop.serve("web", env=env(**settings))
    fault = await shop.fault(kind)
    assert fault.component == "web"
    assert says in fault.summary.en


async def test_a_port_that_all_callers_agree_on_is_the_services_fault(shop):
    await shop.serve("cart")
    for caller in ("web", "app"):
        await shop.serve(caller, env=env(CART_ADDR="cart:7070"))
    assert {(fault.kind, fault.component) for fault in await shop.faults()} == {("routing.port", "cart")}


async def test_a_resolver_of_its_own(shop):
    shop.workload("cart", {"dnsPolicy": "None", "dnsConfig": {"nameservers": ["192.0.2.53"]}})
    await shop.report("cart", crashed(), says="ERROR db: Temporary failure in name resolution")
    assert "its dnsPolicy is None, so it asks 192.0.2.53" in (await shop.fault("routing.dns")).summary.en


async def test_a_workload_that_is_scaled_to_nothing(shop):
    await shop.serve("cart")
    shop.plane.ask("PATCH", shop.path("cart"), {"spec": {"replicas": 0}})
    assert (await shop.fault("workload.no_replicas")).harmful
    assert await shop.faults(minutes_on=24 * 60) == [], "by then it is a leftover that nobody calls"


def nginx(**backends):
    return "".join(f"location /api/{path}/ {{ proxy_pass http://{to}; }}\n" for path, to in backends.items())


def spring(**backends):
    route = "  - id: {0}\n    uri: lb://${{{0}_HOST:{1}}}\n    predicates: ['Path=/api/{0}/**']\n"
    return "routes:\n" + "".join(route.format(*each) for each in backends.items())


@pytest.mark.parametrize(("file", "write"), [("default.conf", nginx), ("application.yml", spring)])
async def test_a_gateway_that_sends_a_path_astray(shop, file, write):
    right = {"carts": "cart", "orders": "order", "users": "user", "stock": "stock"}
    for name in right.values():
        await shop.serve(name)
    shop.create("v1", "ConfigMap", "routes", data={file: write(**right, login="user")})
    await shop.serve("edge", {"volumes": [{"name": "routes", "configMap": {"name": "routes"}}]})
    assert await shop.faults() == []
    astray = {"data": {file: write(**right | {"carts": "user"})}}
    shop.plane.ask("PATCH", f"/api/v1/namespaces/{shop.namespace}/configmaps/routes", astray)
    fault = await shop.fault("routing.gateway", service="edge")
    assert fault.component == "cart"
    assert "ConfigMap routes sends /api/carts/" in fault.summary.en


@pytest.mark.parametrize(("name", "port", "says"), [("kart", 80, "no such Service"), ("cart", 81, "has only port 80")])
async def test_an_ingress_that_leads_nowhere(shop, name, port, says):
    await shop.serve("cart")
    path = {"path": "/cart", "pathType": "Prefix", "backend": {"service": {"name": name, "port": {"number": port}}}}
    shop.create("networking.k8s.io/v1", "Ingress", "front", spec={"rules": [{"http": {"paths": [path]}}]})
    fault = await shop.fault("routing.gateway", ingress="front")
    assert fault.component == "cart"
    assert says in fault.summary.en


def only(app):
    return {"podSelector": {"matchLabels": {"app": app}}}


@pytest.mark.parametrize(
    ("spec", "says"),
    [
        (only("cart") | {"ingress": [{"from": [only("web")], "ports": [{"port": 8080}]}]}, None),
        (only("cart") | {"ingress": [{"from": [only("admin")]}]}, "does not let web reach cart"),
        (only("cart") | {"ingress": [{"ports": [{"port": 80}]}]}, "does not let web reach cart"),
        (
            only("web") | {"policyTypes": ["Egress"], "egress": [{"to": [only("cart")], "ports": [{"port": 8080}]}]},
            "DNS",
        ),
    ],
)
async def test_a_network_policy(shop, spec, says):
    await shop.serve("cart")
    await shop.serve("web", env=env(CART_URL="http://cart"))
    shop.create("networking.k8s.io/v1", "NetworkPolicy", "fence", spec=spec)
    if says:
        assert says in (await shop.fault("routing.network_policy")).summary.en
    else:
        assert await shop.faults() == []


@pytest.mark.parametrize(
    ("kind", "status", "message"),
    [
        ("kubelet_down", "Unknown", "Kubelet stopped posting node status."),
        ("runtime_down", "False", "[container runtime is down, PLEG is not healthy]"),
    ],
)
async def test_all_pods_on_a_failed_node_are_one_fault(shop, kind, status, message):
    for name in ("cart", "web"):
        shop.workload(name, {"nodeSelector": {"disk": "ssd"}})
        await shop.report(name, unready())
    await shop.serve("stock", {"nodeSelector": {"disk": "hdd"}})
    shop.node_reports("worker-2", "Ready", status, message)
    fault = await shop.fault(f"node.{kind}", minutes_on=10)
    assert (fault.component, fault.victims) == ("worker-2", {"cart", "web"})


@pytest.mark.parametrize(
    ("kind", "culprit", "message"),
    [
        ("node.pressure", "worker-2", "The node was low on resource: memory."),
        ("workload.evicted", "cart", "Pod ephemeral local storage usage exceeds the total limit of containers 1Gi."),
    ],
)
async def test_an_eviction(shop, kind, culprit, message):
    [pod] = await shop.serve("cart", {"nodeSelector": {"disk": "ssd"}})
    evicted = {"status": {"phase": "Failed", "reason": "Evicted", "message": message}}
    shop.plane.ask("PATCH", f"/api/v1/namespaces/{shop.namespace}/pods/{pod}/status", evicted)
    await shop.report("cart", up())
    assert (await shop.fault(kind, minutes_on=10)).component == culprit
    assert await shop.faults(minutes_on=24 * 60) == []


async def test_a_failed_job_matters_to_its_own_alert(shop):
    pod = {"restartPolicy": "Never", "containers": [{"name": "app", "image": "report:1"}]}
    template = {"metadata": {"labels": {"app": "report"}}, "spec": pod}
    shop.create("batch/v1", "Job", "report-29000000", spec={"backoffLimit": 0, "template": template})
    end = {"exitCode": 1, "reason": "Error", "startedAt": stamp(ago(1)), "finishedAt": stamp(ago(0))}
    [name] = await shop.report("report", {"ready": False, "state": {"terminated": end}}, says="ERROR no such table")
    shop.plane.ask("PATCH", f"/api/v1/namespaces/{shop.namespace}/pods/{name}/status", {"status": {"phase": "Failed"}})
    fault = await shop.fault("workload.job_failed")
    assert fault.summary.en == 'The job report failed (BackoffLimitExceeded): "ERROR no such table".'
    assert not fault.harmful
    assert (await shop.fault("workload.job_failed", alertname="KubeJobFailed", job_name="report-29000000")).harmful


async def test_an_autoscaler_at_its_limit(shop):
    await shop.serve("cart")
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "cart"}
    shop.create("autoscaling/v2", "HorizontalPodAutoscaler", "grow", spec={"scaleTargetRef": target, "maxReplicas": 1})
    assert await shop.faults() == []
    load = {"type": "Resource", "resource": {"name": "cpu", "current": {"averageUtilization": 240}}}
    limited = {"type": "ScalingLimited", "status": "True", "reason": "TooManyReplicas", "message": "too many"}
    status = {"currentReplicas": 1, "desiredReplicas": 1, "currentMetrics": [load], "conditions": [limited]}
    path = f"/apis/autoscaling/v2/namespaces/{shop.namespace}/horizontalpodautoscalers/grow/status"
    shop.plane.ask("PATCH", path, {"status": status})
    assert (
        "cpu is at 240% of its request, against a target of 80%"
        in (await shop.fault("workload.autoscaler_limit")).summary.en
    )

    blind = {"type": "ScalingActive", "status": "False", "reason": "FailedGetResourceMetric", "message": "no request"}
    conditions = [limited | {"status": "False"}, blind | {"lastTransitionTime": stamp(ago(20))}]
    shop.plane.ask("PATCH", path, {"status": {"conditions": conditions}})
    assert not (await shop.fault("workload.autoscaler_blind")).harmful


async def test_a_kubelet_is_missed_before_its_node_is_called_unready(shop):
    shop.workload("cart", {"nodeSelector": {"disk": "ssd"}})
    fault = await shop.fault("node.kubelet_down", minutes_on=6)
    assert (fault.component, fault.shown) == ("worker-2", False)


async def test_a_node_under_pressure_matters_to_its_own_alert(shop):
    shop.node_reports("worker-1", "DiskPressure", "True", "kubelet has disk pressure")
    assert not (await shop.fault("node.pressure")).harmful
    fault = await shop.fault("node.pressure", alertname="KubeNodePressure", node="worker-1")
    assert (fault.summary.en, fault.harmful) == ("The node worker-1 is short of disk space.", True)


async def test_only_a_rollout_that_touched_the_fault_is_named(shop):
    await shop.serve("cart", readinessProbe=http())
    await shop.release("cart", readinessProbe=http(8081))
    await shop.report("cart", unready(), event=("Unhealthy", "Readiness " + REFUSED.format(8081)))
    fault = await shop.fault("probe.readiness_port", minutes_on=5)
    assert fault.deploy.summary == "revision 2, app readinessProbe changed"

    await shop.serve("web")
    for node in ("worker-1", "worker-2"):
        shop.edit_node(node, unschedulable=True)
    await shop.release("web", image="registry.test/web:2")

    async def unplaced():
        return await shop.faults(minutes_on=5, service="web")

    [fault] = await eventually(unplaced)
    assert (fault.kind, fault.deploy) == ("scheduling.cordoned", None)
