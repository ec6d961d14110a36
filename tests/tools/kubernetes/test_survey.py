"""What a diagnosis reads of a cluster, what it keeps, and what it does when it may not."""

import asyncio
from collections import Counter

import pytest
from aiohttp import ClientSession, web

from engine.result import ToolError
from engine.scratch import scratch_context
from tests.support import call_tool, eventually, serving
from tests.tools.kubernetes.shop import EXPORTER, STATE, crashed, env, unready, up
from tests.tools.kubernetes.stage import ago
from tools.diagnosis.map.sitemap import Target
from tools.diagnosis.observations import Observations
from tools.kubernetes.tools import kubernetes_tools
from tools.window import Window


def ingress(shop, name, service):
    path = {"path": "/", "pathType": "Prefix", "backend": {"service": {"name": service, "port": {"number": 80}}}}
    rules = [{"host": f"{shop.namespace}.example.test", "http": {"paths": [path]}}]
    shop.create("networking.k8s.io/v1", "Ingress", name, spec={"rules": rules})


@pytest.fixture
async def watched(shop, connect):
    """The cluster, through a relay that notes each request."""
    asked = []

    async def relay(request):
        asked.append(f"{request.path} {request.query.get('fieldSelector', '')}".strip())
        headers = {"Authorization": request.headers["Authorization"]}
        async with session.get(shop.plane.url + request.raw_path, headers=headers, ssl=False) as reply:
            return web.Response(status=reply.status, body=await reply.read())

    app = web.Application()
    app.router.add_get("/{path:.*}", relay)
    async with ClientSession() as session, serving(app) as url:
        cluster = connect(name="watched")
        file = cluster.config.kubeconfig
        file.write_text(file.read_text().replace(shop.plane.url, url))
        yield cluster, asked


async def test_the_map_follows_calls_into_other_namespaces_and_no_further(shop, watched):
    data, other = await shop.neighbour("data"), await shop.neighbour("other")
    await data.serve("db", image="docker.io/library/postgres:16")
    await data.serve("cart")
    await other.serve("blog")
    shop.create("v1", "ConfigMap", "cart", data={"DB_URL": f"postgres://db.{data.namespace}.svc.cluster.local:80/x"})
    await shop.serve("cart", {"nodeSelector": {"disk": "ssd"}}, envFrom=[{"configMapRef": {"name": "cart"}}])
    await shop.serve("web", args=["--cart=cart:80"])
    await shop.serve("admin", env=env(BLOG_URL=f"http://blog.{other.namespace}"))
    ingress(shop, "front", "web")
    cluster, asked = watched

    seen, context = Observations(ago(0).timestamp(), 300), scratch_context()
    seen.labels = {"namespace": shop.namespace, "ingress": "front"}
    window = Window(ago(10), ago(-1))

    async def read_logs():
        return [batch async for batch in cluster.read(window, context)]

    changes, _, gaps = await asyncio.gather(
        cluster.changes(window, context), read_logs(), cluster.observe(seen, context)
    )
    assert (gaps, seen.service) == ([], "front")
    assert seen.map.calls == {
        "front": {"web": "Ingress front"},
        "web": {"cart": "its setting --cart"},
        "cart": {"db": "its setting DB_URL"},
    }
    cart, [service] = seen.map.components["cart"], [s for s in shop.list("services") if s["metadata"]["name"] == "cart"]
    assert cart.machines == {"worker-2"}
    assert {f"cart.{shop.namespace}.svc.cluster.local", service["spec"]["clusterIP"]} <= cart.aliases
    assert (seen.map.components["db"].technology, seen.map.components["worker-2"].technology) == (
        "postgresql",
        "machine",
    )
    assert f"cart.{data.namespace}" in seen.map.components
    assert "db" in {change.service for change in changes}

    assert [path for path, count in Counter(asked).items() if count > 1] == []
    assert not [path for path in asked if other.namespace in path or path.startswith("/api/v1/pods")]
    read = {path.split("/")[6].split("-")[0] for path in asked if path.endswith("/log")}
    assert (read, sum(path.endswith("/log") for path in asked)) == ({"web", "cart", "admin", "db"}, 4)


async def test_a_workload_is_one_component_with_the_job_that_scrapes_it(shop):
    shop.workload("cart-v2")
    shop.service("cart", app="cart-v2")
    await shop.serve("web", env=env(CART_URL="http://cart"))
    seen = Observations(ago(0).timestamp(), 300, "front", {"namespace": shop.namespace, "job": "front"})
    for job, instance in (("cart", "10.9.9.9:8080"), ("front", "10.9.0.1:8080")):
        seen.map.add(job).targets.append(Target(job, instance, "metrics"))
    await shop.cluster.observe(seen, scratch_context())
    assert seen.map.calls == {"front": {"cart": "its setting CART_URL"}}
    assert {each.name for each in seen.map.of("service")} == {"front", "cart"}
    assert (seen.clusters[0].subject, "cart-v2" in seen.map.components["cart"].aliases) == ("front", True)


async def test_standard_alerts_lead_to_their_object(shop):
    shop.volume("disk")
    shop.claim("data")
    [pod] = await shop.serve("cart", {"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]})
    shop.service("basket", app="cart")
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "cart"}
    shop.create("autoscaling/v2", "HorizontalPodAutoscaler", "grow", spec={"scaleTargetRef": target, "maxReplicas": 1})
    ingress(shop, "front", "cart")
    for subject, labels in [
        ("cart", EXPORTER | {"alertname": "KubePodCrashLooping", "pod": pod, "container": "app"}),
        ("cart", EXPORTER | {"alertname": "KubeDeploymentReplicasMismatch", "deployment": "cart"}),
        ("cart", EXPORTER | {"alertname": "KubeHpaMaxedOut", "horizontalpodautoscaler": "grow"}),
        ("cart", {"job": "kubelet", "node": "worker-1", "persistentvolumeclaim": "data"}),
        ("cart", {"alertname": "CPUThrottlingHigh", "job": "kubelet", "node": "worker-1", "pod": pod}),
        ("cart", {"service": "basket"}),
        ("cart", {"service": "basket", "namespace": ""}),
        (shop.namespace, EXPORTER | {"alertname": "KubeQuotaAlmostFull", "resource": "pods"}),
        ("worker-2", EXPORTER | {"alertname": "KubeNodeNotReady", "node": "worker-2", "namespace": "default"}),
        ("control", {"alertname": "KubeSchedulerDown"}),
        ("front", {"job": "blackbox", "instance": f"https://{shop.namespace}.example.test/", "namespace": ""}),
    ]:
        assert (await shop.observe(**labels))[0].service == subject, labels


async def test_an_alert_on_a_quota_gets_its_figures(shop):
    await shop.quota(pods="1")
    await shop.serve("cart")
    fault = await shop.fault("quota.pods", **EXPORTER, alertname="KubeQuotaFullyUsed", resource="pods")
    assert fault.summary.en == f"{shop.namespace} uses 1 of the 1 pods in its quota team."


async def test_the_clusters_dns_is_on_the_path_only_when_it_is_down(shop):
    await shop.serve("cart")
    await shop.serve("web", env=env(CART_URL="http://cart"))
    system = type(shop)(shop.plane, "kube-system", shop.cluster, shop.logs, shop.kubelet_port)
    system.workload("coredns")
    system.service("kube-dns", app="coredns")
    try:
        await system.report("coredns", crashed(137, "OOMKilled"))
        assert (await shop.fault("resource.oom_killed", service="web")).component == "coredns"
        system.tell(system.list("pods")[0], up(), {})

        async def stays_at_home():
            return list((await shop.observe(service="web"))[0].clusters[0].namespaces) == [shop.namespace]

        await eventually(stays_at_home)
    finally:
        shop.plane.ask("DELETE", "/api/v1/namespaces/kube-system/services/kube-dns")
        shop.plane.ask("DELETE", system.path("coredns"))


async def test_only_names_hosts_and_ports_are_kept(shop, watched):
    await shop.serve("db")
    files = {"app.yaml": "db: postgres://u:hush1@db:80/x\npin: hush2:1234\nhost: hush3", "TOKEN": "hush4"}
    shop.create("v1", "ConfigMap", "cart", data=files)
    shop.create("v1", "Secret", "cart", stringData={"KEY": "hush5"})
    shop.workload(
        "cart",
        {"volumes": [{"name": "conf", "configMap": {"name": "cart"}}]},
        env=env(DB_URL="postgres://hush6:hush7/hush8@db:80/x?key=hush9", AUTH="hush10:4444", MODE="hush11"),
        envFrom=[{"secretRef": {"name": "cart"}}, {"configMapRef": {"name": "cart"}}],
        args=["--password", "hush12", "--login=hush13:9999"],
        readinessProbe={"httpGet": {"port": 8080, "path": "/ready?key=hush14"}},
        livenessProbe={"exec": {"command": ["check", "hush15"]}},
    )
    await shop.report("cart", crashed(), says="ERROR cannot connect with password=hush16hush")
    cluster, asked = watched
    seen, _ = await shop.observe(cluster)
    assert "db" in seen.map.calls["cart"]
    assert "cannot connect" in (kept := STATE.dump_json(seen.clusters[0]).decode())
    assert "hush" not in kept
    assert not [path for path in asked if "secrets" in path]


async def test_the_first_role_still_works_and_is_told_what_it_lacks(shop, connect):
    await shop.serve("cart")
    shop.create("v1", "ConfigMap", "web")
    await shop.serve("web", env=env(CART_URL="http://cart"), envFrom=[{"configMapRef": {"name": "web"}}])
    cluster = connect(account="first-release")

    async def mapped():
        seen, gaps = await shop.observe(cluster)
        return "web" in seen.map.calls and gaps

    kinds = "configmaps, ingresses, networkpolicies, resourcequotas, serviceaccounts, services"
    assert await eventually(mapped) == [f"prod: it may not read {kinds}; run pulseagent doctor to see what to grant"]
    answer = await call_tool(kubernetes_tools([cluster]), "inspect_kubernetes", namespace=shop.namespace, name="cart")
    assert "NOT CHECKED: prod: it may not read configmaps" in answer.text
    assert "- cart: 1/1 endpoints ready" in answer.text

    ok, lists, config_maps = await cluster.check()
    assert (ok.state, lists.state, config_maps.state) == ("ok", "warning", "warning")
    assert "list services, list ingresses" in lists.detail
    assert "list persistentvolumes, list storageclasses" in lists.detail
    assert "deploy/kubernetes/rbac.yaml" in lists.remedy
    assert "config_maps: false" in config_maps.remedy

    content = connect(account="first-release", config_maps=False)
    assert len(await content.check()) == 2
    assert "configmaps" not in (await shop.observe(content))[1][0]
    assert [check.state for check in await shop.cluster.check()] == ["ok"]


async def test_an_account_that_may_read_nothing_is_an_error(shop, connect):
    with pytest.raises(ToolError, match="forbidden"):
        await shop.observe(connect({"token": shop.plane.token_of(shop.namespace, "default")}))


async def test_a_question_gets_the_faults_first(shop):
    await shop.serve("web", env=env(CART_URL="http://cart"))
    await shop.serve("blog")
    shop.workload("cart", readinessProbe={"httpGet": {"port": 8080, "path": "/up"}})
    shop.service("cart")
    await shop.report("cart", unready(), event=("Unhealthy", "Readiness probe failed: statuscode: 404"))
    tools = kubernetes_tools([shop.cluster])
    for arguments in ({}, {"name": "web"}, {"kind": "deployment", "name": "cart"}):
        answer = await call_tool(tools, "inspect_kubernetes", namespace=shop.namespace, **arguments)
        head, _, title, fault, *_ = answer.text.splitlines()
        assert (": 1 fault, " in head, title) == (True, "Faults")
        assert fault.startswith("! probe.readiness_path since ")
        assert "asks for /up, and gets 404. Point the readiness probe of the container app at" in fault
    assert "Faults" not in (await call_tool(tools, "inspect_kubernetes", namespace=shop.namespace, name="blog")).text
