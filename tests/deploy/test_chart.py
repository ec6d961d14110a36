"""The Helm chart and the manifests made from it, with real Helm on a real API server. No pod runs: there is no node."""

import json
import os
import re
import runpy
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import yaml

from bot.settings.config_file import ConfigFile
from bot.settings.variables import settings_of
from tests.acceptance.process import PULSEAGENT, environment, pulseagent_run
from tests.bot.harness import alert, webhook
from tests.servers.kubernetes import kubernetes
from tests.support import ROOT, eventually, is_within, need

CHART, PLAIN = ROOT / "deploy/helm/pulseagent", ROOT / "deploy/kubernetes"
HELM_HOME = Path.home() / ".cache/pulseagent/servers/helm"

RESTRICTED = {"pod-security.kubernetes.io/enforce": "restricted"}
SECRET = {"PULSE_API_TOKEN": "for-people-0123456789", "PULSE_WEBHOOK_TOKEN": "for-alerts-0123456789"}
NO_STACK = {"kubePrometheusStack": {"enabled": False}}
REPLICAS = {"store": "postgresql", "replicas": 3, "persistence": {"accessMode": "ReadWriteMany"}}
IN_SHOP = {"approvers": ["web"], "namespaces": ["shop"]}


@pytest.fixture(autouse=True)
def program(monkeypatch, tmp_path):
    for name in ("KUBECONFIG", "KUBECACHEDIR", "HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))
    install = f"micromamba create -y -p {HELM_HOME} -c conda-forge kubernetes-helm"
    return need(str(HELM_HOME / "bin/helm"), "helm", install=install)


@pytest.fixture
def helm(program):
    def run(*arguments, values=None, fails=False):
        command = [program, *map(str, arguments), *([] if values is None else ["--values=-"])]
        ran = subprocess.run(command, input=json.dumps(values, ensure_ascii=False), capture_output=True, text=True)
        assert bool(ran.returncode) == fails, ran.stdout + ran.stderr
        return ran.stderr if fails else ran.stdout

    return run


@pytest.fixture
def render(helm):
    def run(values, *flags, release="pulseagent", namespace="pulseagent"):
        rendered = helm("template", release, CHART, "--namespace", namespace, *flags, values=values)
        return {each["kind"]: each for each in yaml.safe_load_all(rendered) if each}

    return run


@pytest.fixture(scope="module")
def plane():
    with kubernetes() as started:
        yield started


@pytest.fixture
def cluster(plane, program):
    plane.kubeconfig(Path(os.environ["KUBECONFIG"]), token=plane.admin_token).chmod(0o600)
    return plane


def add_namespace(cluster, name):
    cluster.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": RESTRICTED}})


def add_operators_kind(cluster, kind, version):
    """Its name alone: the server then checks none of its fields."""
    anything = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    group, plural = "monitoring.coreos.com", f"{kind.lower()}s"
    spec = {"group": group, "scope": "Namespaced", "names": {"kind": kind, "plural": plural}}
    spec["versions"] = [{"name": version, "served": True, "storage": True, "schema": anything}]
    definition = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": spec}
    cluster.create(definition | {"metadata": {"name": f"{plural}.{group}"}})


def pods_behind(cluster, namespace, service):
    selector = cluster.ask("GET", f"/api/v1/namespaces/{namespace}/services/{service}")["spec"]["selector"]
    path = f"/api/v1/namespaces/{namespace}/pods?labelSelector=" + ",".join(map("%3D".join, selector.items()))
    return cluster.ask("GET", path)["items"]


def as_a_kubelet_would(pod, config_map, secret):
    """The container's variables, with its volumes as folders below this one."""
    [container] = pod["spec"]["containers"]
    mounts = {each["mountPath"]: each["name"] for each in container["volumeMounts"]}
    for path, name in mounts.items():
        Path(f".{path}").mkdir(parents=True, exist_ok=True)
        [volume] = [each for each in pod["spec"]["volumes"] if each["name"] == name]
        if volume.get("configMap", {}).get("name") == config_map["metadata"]["name"]:
            for file, text in config_map["data"].items():
                Path(f".{path}", file).write_text(text, "utf-8")
    variables = dict(secret)
    for each in container["env"]:
        if "valueFrom" in each:
            value = secret[each["valueFrom"]["secretKeyRef"]["key"]]
        else:
            filled = {"$$": "$"} | {f"$({name})": value for name, value in variables.items()}
            value = re.sub(r"\$\$|\$\(\w+\)", lambda it, known=filled: known.get(it[0], it[0]), each.get("value", ""))
        is_on_a_volume = any(Path(value).is_relative_to(path) for path in mounts)
        variables[each["name"]] = f"{Path.cwd()}{value}" if is_on_a_volume else value
    return variables


def settings_in(objects, secret=SECRET):
    return settings_of(as_a_kubelet_would(objects["Deployment"]["spec"]["template"], objects["ConfigMap"], secret))


def test_the_plain_manifests_are_the_charts(program, helm, render):
    helm("lint", "--strict", CHART)
    for name, text in runpy.run_path(str(CHART.parent / "generate.py"))["manifests"](program).items():
        assert (PLAIN / name).read_text() == text, "Run: python deploy/helm/generate.py"
    config = render(NO_STACK)["ConfigMap"]["data"]["pulseagent.yaml"]
    assert yaml.safe_load(config) == yaml.safe_load((PLAIN / "config.yaml").read_text())


def test_the_schema_knows_each_block_of_the_config():
    known = json.loads((CHART / "values.schema.json").read_text())["properties"]["config"]["properties"]
    assert known.keys() == {field.alias or name for name, field in ConfigFile.model_fields.items()}


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ({"replicaCount": 2}, "replicaCount"),
        ({"persistence": {"storageClassName": "fast"}}, "storageClassName"),
        ({"config": {"source": {}}}, "'source'"),
        ({"image": {"tag": 1.10}}, "/image/tag"),
        ({"image": {"repository": "registry.test:5000/pulseagent:1"}}, "/image/repository"),
        ({"replicas": 2}, "SQLite serves one replica"),
        ({"replicas": 2, "store": "postgresql"}, "they must share their notes"),
        ({"actions": {"restart": {"approvers": ["web"]}}}, "namespaces"),
        ({"actions": {"restart": IN_SHOP}, "cluster": {"namespaces": ["pay"]}}, "shop is not among cluster.namespaces"),
        ({"actions": {"restart": IN_SHOP}, "cluster": {"enabled": False}}, "needs cluster.enabled"),
        ({"actions": {"scale": IN_SHOP | {"min_replicas": 11}}}, "min_replicas is above"),
        ({"env": {"PULSE_PORT": 80}}, "env.PULSE_PORT: the chart sets it"),
        ({"env": {"PULSE_STORE_URL": "postgresql://db/pulse"}}, "put it in the Secret"),
        ({"files": {"pulseagent.yaml": ""}}, "Put yours under `config`"),
    ],
)
def test_wrong_values_are_refused_by_name(helm, values, why):
    assert why in helm("template", CHART, values=values, fails=True)


@pytest.mark.parametrize(
    ("given", "prefix"),
    [
        ({}, "kube-prometheus-stack"),
        ({"release": "prometheus"}, "prometheus-kube-prometheus"),
        ({"release": "prom-main"}, "prom-main-kube-prometheus"),
    ],
)
def test_it_finds_kube_prometheus_stack_by_its_release(render, given, prefix):
    linked = {"sources": {"prometheus": {"link_url": "https://prometheus.test"}}}
    known = "--api-versions=monitoring.coreos.com/v1/ServiceMonitor"
    objects = render({"kubePrometheusStack": given, "config": linked}, known)
    sources = settings_in(objects, SECRET | {"PROMETHEUS_URL": "http://localhost:9090"}).config.sources
    assert sources["prometheus"].url == f"http://{prefix}-prometheus.monitoring.svc:9090"
    assert sources["prometheus"].link_url == "https://prometheus.test"
    assert sources["alertmanager"].url == f"http://{prefix}-alertmanager.monitoring.svc:9093"
    assert objects["ServiceMonitor"]["metadata"]["labels"] == {"release": given.get("release", prefix)}
    assert "AlertmanagerConfig" not in objects  # which could take alerts from a pager


def test_values_stay_text(render):
    odd = '#on-call: "a" \\ {{ .Release.Name }} $(PULSE_API_TOKEN) $$ 值班 🔥 <b>'
    lines = f"  {odd}\r\n---\nkind: Secret\n\n"
    variables = {"SLACK_ALERT_CHANNEL": odd, "PULSE_CONTEXT_TOKENS": 1_000_000, "PULSE_MODEL_IMAGES": False}
    labels = {"country": "NO", "version": "1.10", "mode": "0755", "on": "true"}
    config = {"personas": {"odd": lines}, "routes": [{"match": labels}], "limits": {"tokens": 5_000_000}}
    values = {"env": variables | {"PROMETHEUS_URL": "http://mimir.test"}, "config": config, "files": {"1.10": lines}}
    objects = render(
        values | {"existingSecret": "007", "podAnnotations": {"note": lines}}, release="no", namespace="12"
    )
    settings, pod = settings_in(objects), objects["Deployment"]["spec"]["template"]
    assert {name: getattr(settings, name.lower()) for name in variables} == variables
    assert (settings.config.personas["odd"], settings.config.routes[0].match) == (lines, labels)
    assert (settings.config.limits.tokens, settings.config.sources["prometheus"].url) == (5e6, "http://mimir.test")
    assert Path("etc/pulseagent/1.10").read_bytes().decode() == pod["metadata"]["annotations"]["note"] == lines
    assert pod["spec"]["containers"][0]["envFrom"] == [{"secretRef": {"name": "007"}}]
    assert objects["ClusterRoleBinding"]["subjects"] == [{"kind": "ServiceAccount", "name": "no", "namespace": "12"}]


def test_replicas_share_the_store_and_the_notes_and_nothing_else(render):
    objects, url = render(REPLICAS | {"ingress": {"host": "pulse.test", "tlsSecret": "tls"}}), "postgresql://db/pulse"
    with pytest.raises(KeyError, match="PULSE_STORE_URL"):
        settings_in(objects)
    settings = settings_in(objects, SECRET | {"PULSE_STORE_URL": url})
    assert (settings.store_url, settings.page_url) == (url, "https://pulse.test")
    pod, claim = objects["Deployment"]["spec"]["template"]["spec"], objects["PersistentVolumeClaim"]
    on_the_claim = {"claimName": claim["metadata"]["name"]}
    [volume] = [each["name"] for each in pod["volumes"] if each.get("persistentVolumeClaim") == on_the_claim]
    [shared] = [
        f"{Path.cwd()}{each['mountPath']}" for each in pod["containers"][0]["volumeMounts"] if each["name"] == volume
    ]
    assert [each.is_relative_to(shared) for each in (settings.memory_dir, settings.pulse_data_dir)] == [True, False]
    assert claim["spec"]["accessModes"] == ["ReadWriteMany"]


async def test_it_installs_upgrades_and_leaves_its_volume(cluster, helm):
    def deploy(values):
        return helm("upgrade", "--install", "oncall", CHART, "--namespace=ops", "--reset-values", values=values)

    def deployment():
        return cluster.ask("GET", "/apis/apps/v1/namespaces/ops/deployments/oncall")

    def claims():
        kept = cluster.ask("GET", "/api/v1/namespaces/ops/persistentvolumeclaims")["items"]
        return {each["metadata"]["name"] for each in kept if "deletionTimestamp" not in each["metadata"]}

    add_namespace(cluster, "ops")
    assert "No image is published" in deploy({})
    [pod] = await eventually(lambda: pods_behind(cluster, "ops", "oncall"), 60)
    assert f"USER {pod['spec']['securityContext']['runAsUser']}:" in (ROOT / "deploy/Dockerfile").read_text()

    deploy({})
    assert deployment()["spec"]["template"]["metadata"]["annotations"] == pod["metadata"]["annotations"]
    deploy({"config": {"triage": {"ignore": ["Noise"]}}})
    assert deployment()["spec"]["template"]["metadata"]["annotations"] != pod["metadata"]["annotations"]

    everything = REPLICAS | {
        "image": {
            "repository": "registry.test:5000/pulseagent",
            "digest": f"sha256:{'0' * 64}",
            "pullSecrets": ["key"],
        },
        "env": {"PULSE_LANGUAGE": "zh"},
        "ingress": {"host": "pulse.test", "className": "edge", "tlsSecret": "tls", "annotations": {"a": "1"}},
        "nodeSelector": {"pool": "tools"},
        "tolerations": [{"key": "tools", "operator": "Exists"}],
        "podLabels": {"team": "sre", "app.kubernetes.io/name": "not the selector's"},
        "extraVolumes": [{"name": "clone", "emptyDir": {}}],
        "extraVolumeMounts": [{"name": "clone", "mountPath": "/clone"}],
    }
    assert "检查各项连接" in deploy(everything)

    def replicas():
        return [each for each in pods_behind(cluster, "ops", "oncall") if "team" in each["metadata"]["labels"]]

    replica, *_ = await eventually(replicas, 60)
    assert is_within({"nodeSelector": {"pool": "tools"}, "imagePullSecrets": [{"name": "key"}]}, replica["spec"])
    assert is_within({"replicas": 3, "strategy": {"type": "RollingUpdate"}}, deployment()["spec"])
    deploy({})
    assert is_within({"replicas": 1, "strategy": {"type": "Recreate"}}, deployment()["spec"])

    helm("uninstall", "oncall", "--namespace=ops")
    assert claims() == {"oncall", "oncall-shared"}
    with pytest.raises(OSError, match="not found"):
        deployment()
    deploy({})  # and takes up its volume again


async def test_the_bot_runs_as_installed_and_may_do_what_it_is_set_to(cluster, helm):
    def install(values):
        helm("upgrade", "--install", "bot", CHART, "--namespace=watch", values=NO_STACK | values)
        pod = cluster.ask("GET", "/apis/apps/v1/namespaces/watch/deployments/bot")["spec"]["template"]
        variables = as_a_kubelet_would(pod, cluster.ask("GET", "/api/v1/namespaces/watch/configmaps/bot"), SECRET)
        account = cluster.kubeconfig(
            Path("account"), token=cluster.token_of("watch", pod["spec"]["serviceAccountName"])
        )
        return pod["spec"]["containers"][0], variables | {"KUBECONFIG": account, "PULSE_HOST": "127.0.0.1"}

    def checks_of_the_cluster(variables):
        ran = subprocess.run([*PULSEAGENT, "doctor", "--json"], env=environment(**variables), capture_output=True)
        return [each["state"] for each in json.loads(ran.stdout) if each["name"] == "cluster"]

    def may(verb, namespace, resource, group="apps"):
        asked = {"verb": verb, "namespace": namespace, "group": group, "resource": resource}
        review = {"spec": {"user": "system:serviceaccount:watch:bot", "resourceAttributes": asked}}
        return cluster.ask("POST", "/apis/authorization.k8s.io/v1/subjectaccessreviews", review)["status"]["allowed"]

    for name in ("watch", "shop", "pay"):
        add_namespace(cluster, name)
    add_operators_kind(cluster, "ServiceMonitor", "v1")
    add_operators_kind(cluster, "AlertmanagerConfig", "v1alpha1")
    await eventually(lambda: "v1alpha1" in json.dumps(cluster.ask("GET", "/apis")))
    actions = {"restart": IN_SHOP, "rollback": IN_SHOP, "scale": IN_SHOP | {"namespaces": ["shop", "pay"]}}
    container, variables = install({"actions": actions, "alertmanagerConfig": {"enabled": True}})
    assert checks_of_the_cluster(variables) == ["ok"]
    assert [may("patch", each, "deployments") for each in ("shop", "pay", "watch")] == [True, False, False]

    service = cluster.ask("GET", "/api/v1/namespaces/watch/services/bot")
    monitor = cluster.ask("GET", "/apis/monitoring.coreos.com/v1/namespaces/watch/servicemonitors/bot")["spec"]
    routing = cluster.ask("GET", "/apis/monitoring.coreos.com/v1alpha1/namespaces/watch/alertmanagerconfigs/bot")
    [port], [scraped], [hook] = (
        service["spec"]["ports"],
        monitor["endpoints"],
        routing["spec"]["receivers"][0]["webhookConfigs"],
    )
    assert is_within(monitor["selector"]["matchLabels"], service["metadata"]["labels"])
    assert (service["metadata"]["labels"][monitor["jobLabel"]], scraped["port"]) == ("pulseagent", port["name"])
    assert urlsplit(hook["url"]).netloc == f"bot.watch.svc:{port['port']}"
    assert is_within(
        [{"name": port["targetPort"], "containerPort": int(variables.pop("PULSE_PORT"))}], container["ports"]
    )
    probed = {container[f"{kind}Probe"]["httpGet"]["path"] for kind in ("startup", "liveness", "readiness")}
    token = SECRET[hook["httpConfig"]["authorization"]["credentials"]["key"]]
    async with pulseagent_run(**variables) as server:
        server.http.headers["Host"] = "10.0.0.7:8080"
        for path in (*probed, scraped["path"]):
            async with server.http.get(server.url + path) as response:
                assert response.status == 200
        server.http.headers["Authorization"] = f"Bearer {token}"
        assert await server.post(urlsplit(hook["url"]).path, webhook(alert(namespace="shop"))) == 200
    assert Path("data/pulseagent.db").exists()

    _, variables = install({"cluster": {"namespaces": ["shop"], "configMaps": False}})
    assert checks_of_the_cluster(variables) == ["ok"]
    assert [may("list", each, "deployments") for each in ("shop", "pay")] == [True, False]
    assert not may("patch", "shop", "deployments")
    assert not may("get", "shop", "configmaps", group="")


async def test_the_plain_manifests_apply_over_the_released_ones(cluster):
    cluster.apply(ROOT / "tests/deploy/released_manifests.yaml")
    cluster.ask("PATCH", "/api/v1/namespaces/pulseagent", {"metadata": {"labels": RESTRICTED}})
    for file in yaml.safe_load((PLAIN / "kustomization.yaml").read_text())["resources"]:
        for manifest in yaml.safe_load_all((PLAIN / file).read_text()):
            api = "/api/v1" if manifest["apiVersion"] == "v1" else f"/apis/{manifest['apiVersion']}"
            within = f"/namespaces/{namespace}" if (namespace := manifest["metadata"].get("namespace")) else ""
            path = f"{api}{within}/{manifest['kind'].lower()}s/{manifest['metadata']['name']}"
            assert is_within(manifest, cluster.ask("PATCH", path, manifest)), (
                "the server drops a field that it does not know"
            )

    def images():
        return [pod["spec"]["containers"][0]["image"] for pod in pods_behind(cluster, "pulseagent", "pulseagent")]

    await eventually(lambda: images() == ["pulseagent:latest"], 60)
