"""A namespace of a whole control plane, where the controllers and scheduler are real and the test is the kubelet."""

import asyncio
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

from pydantic import TypeAdapter

from engine.scratch import scratch_context
from tests.support import eventually
from tests.tools.kubernetes.stage import Stage, ago
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.observations import Observations
from tools.diagnosis.types import Symptom
from tools.kubernetes.cluster import Cluster
from tools.kubernetes.faults import faults_in
from tools.kubernetes.state import ClusterState
from tools.window import stamp

STATE = TypeAdapter(ClusterState)
# kube-state-metrics puts its own pod and Service on what it says of others.
EXPORTER = {"job": "kube-state-metrics", "service": "kube-state-metrics", "pod": "kube-state-metrics-5f6585d649-fnmft"}


def up(minutes=0):
    return {"ready": True, "state": {"running": {"startedAt": stamp(ago(minutes))}}}


def unready():
    return up() | {"ready": False}


def waiting(reason, message=""):
    return {"ready": False, "state": {"waiting": {"reason": reason, "message": message}}}


def crashed(code=1, reason="Error", after=2):
    """It ran for `after` seconds."""
    end = {"exitCode": code, "reason": reason, "finishedAt": stamp(ago(-after / 60)), "startedAt": stamp(ago(0))}
    return waiting("CrashLoopBackOff") | {"restartCount": 3, "lastState": {"terminated": end}}


def env(**variables):
    return [{"name": name, "value": value} for name, value in variables.items()]


@dataclass(frozen=True)
class Shop(Stage):
    cluster: Cluster
    logs: dict
    kubelet_port: int
    touched: set = field(default_factory=set)  # kinds, so that closing asks for no more than it must
    neighbours: set = field(default_factory=set)

    async def open(self):
        self.plane.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": self.namespace}})
        if not self.plane.ask("GET", "/api/v1/nodes")["items"]:
            self.node("worker-1", {"disk": "hdd"})
            self.node("worker-2", {"disk": "ssd"})
            role = "node-role.kubernetes.io/control-plane"
            self.node("control", {role: ""}, taints=[{"key": role, "effect": "NoSchedule"}])
        await eventually(lambda: self.list("serviceaccounts"))

    def close(self):
        """Frees the nodes and volumes, which all shops share."""
        for namespace in (self.namespace, *self.neighbours):
            self.plane.ask("DELETE", f"/api/v1/namespaces/{namespace}")  # nothing empties it, but it takes no more pods
            self.plane.ask("DELETE", f"/api/v1/namespaces/{namespace}/pods?gracePeriodSeconds=0")
        if "Node" in self.touched:
            self.plane.ask("DELETE", "/api/v1/nodes")
        storage = (f"/api/v1/namespaces/{self.namespace}/persistentvolumeclaims", "/api/v1/persistentvolumes")
        for path in storage if self.touched & {"PersistentVolume", "PersistentVolumeClaim"} else ():
            for each in self.plane.ask("GET", path)["items"]:
                self.plane.ask("DELETE", f"{path}/{each['metadata']['name']}")
                self.plane.ask("PATCH", f"{path}/{each['metadata']['name']}", {"metadata": {"finalizers": None}})

    async def neighbour(self, suffix):
        other = replace(self, namespace=f"{self.namespace}-{suffix}")
        self.neighbours.add(other.namespace)
        await other.open()
        return other

    def create(self, api, kind, name, **fields):
        self.touched.add(kind)
        super().create(api, kind, name, **fields)

    def list(self, plural, selector=""):
        return self.plane.ask("GET", f"/api/v1/namespaces/{self.namespace}/{plural}?labelSelector={selector}")["items"]

    def node(self, name, labels, **spec):
        status = {
            "allocatable": {"cpu": "4", "memory": "8Gi", "pods": "50"},
            "addresses": [{"type": "InternalIP", "address": "127.0.0.1"}],
            "daemonEndpoints": {"kubeletEndpoint": {"Port": self.kubelet_port}},
            "conditions": [{"type": "Ready", "status": "True"}],
        }
        metadata = {"name": name, "labels": {"kubernetes.io/hostname": name, **labels}}
        self.plane.create({"apiVersion": "v1", "kind": "Node", "metadata": metadata, "spec": spec, "status": status})

    def edit_node(self, name, **spec):
        self.touched.add("Node")
        self.plane.ask("PATCH", f"/api/v1/nodes/{name}", {"spec": spec})

    def node_reports(self, name, condition, status, message):
        self.touched.add("Node")
        report = {"type": condition, "status": status, "message": message, "lastTransitionTime": stamp(ago(0))}
        self.plane.ask("PATCH", f"/api/v1/nodes/{name}/status", {"status": {"conditions": [report]}})

    def workload(self, name, pod=None, *, kind="Deployment", replicas=1, spec=None, **container):
        container = {"name": "app", "image": f"registry.test/{name}:1", "ports": [{"containerPort": 8080}], **container}
        template = {"metadata": {"labels": {"app": name}}, "spec": {"containers": [container], **(pod or {})}}
        whole = {"replicas": replicas, "selector": {"matchLabels": {"app": name}}, "template": template, **(spec or {})}
        self.create("apps/v1", kind, name, spec=whole)

    def service(self, name, port=80, target=8080, app=None, **more):
        ports = [{"port": port, "targetPort": target, **more}]
        self.create("v1", "Service", name, spec={"selector": {"app": app or name}, "ports": ports})

    async def serve(self, name, pod=None, *, replicas=1, **container):
        """A workload that is well, with its Service."""
        self.workload(name, pod, replicas=replicas, **container)
        self.service(name)
        return await self.report(name, up(), count=replicas)

    async def quota(self, **hard):
        self.create("v1", "ResourceQuota", "team", spec={"hard": {k.replace("_", "."): v for k, v in hard.items()}})
        await eventually(lambda: len(self.list("resourcequotas")[0]["status"].get("used", {})) == len(hard))

    def volume(self, name, labels=None, **spec):
        self.touched.add("PersistentVolume")
        spec = {"capacity": {"storage": "5Gi"}, "accessModes": ["ReadWriteOnce"], "hostPath": {"path": "/srv"}} | spec
        metadata = {"name": name, "labels": labels or {}}
        self.plane.create({"apiVersion": "v1", "kind": "PersistentVolume", "metadata": metadata, "spec": spec})

    def claim(self, name, size="1Gi", **spec):
        spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}} | spec
        self.create("v1", "PersistentVolumeClaim", name, spec=spec)

    async def report(self, app, status, *, count=1, says="", event=None, others=None, minutes_ago=0):
        """As the kubelet, on the app's pods that it has not reported on yet. Returns their names."""

        def placed():
            pods = [pod for pod in self.list("pods", f"app={app}") if pod["spec"].get("nodeName")]
            return len(new := [pod for pod in pods if not pod["status"].get("containerStatuses")]) >= count and new

        pods = await eventually(placed)
        for pod in pods:
            self.tell(pod, status, others or {}, minutes_ago)
            name = pod["metadata"]["name"]
            for container in ("app", *(others or ())):
                for previous in (True, False):
                    self.logs[name, container, previous] = [(ago(0), line) for line in says.splitlines()]
            if event:
                self.warn(name, *event, first=0, last=0)
        return [pod["metadata"]["name"] for pod in pods]

    def tell(self, pod, status, others, minutes_ago=0):
        def statuses(group):
            return [
                {"name": each["name"], "image": each["image"], "imageID": "", "restartCount": 0}
                | others.get(each["name"], status)
                for each in pod["spec"].get(group, [])
            ]

        ready = {"type": "Ready", "status": str(status["ready"]), "lastTransitionTime": stamp(ago(minutes_ago))}
        has_run = "running" in status["state"] or "lastState" in status
        told = {"phase": "Running" if has_run else "Pending", "conditions": [ready], "podIP": "10.9.0.1"}
        told |= {"containerStatuses": statuses("containers"), "initContainerStatuses": statuses("initContainers")}
        path = f"/api/v1/namespaces/{self.namespace}/pods/{pod['metadata']['name']}/status"
        self.plane.ask("PATCH", path, {"status": told})

    async def observe(self, cluster=None, **labels):
        seen = Observations(datetime.now(UTC).timestamp(), 300, labels.get("service"))
        seen.labels = {"namespace": self.namespace, **labels}
        return seen, await (cluster or self.cluster).observe(seen, scratch_context())

    async def diagnose(self, cluster=None, **labels):
        """As of an alert that fires now, with the cluster as the only source."""
        cluster = cluster or self.cluster
        symptom = Symptom(datetime.now(UTC), {"alertname": "Degraded", "namespace": self.namespace, **labels})
        return await Diagnoser(logs=[cluster], feeds=[cluster], observers=[cluster]).diagnose(
            symptom, scratch_context()
        )

    async def faults(self, *, minutes_on=0, cluster=None, **labels):
        """As they would be found if nothing changed for so many minutes, and from the state as JSON keeps it."""
        seen, _ = await self.observe(cluster, **labels)
        state = STATE.validate_json(STATE.dump_json(seen.clusters[0]))
        return faults_in(replace(state, at=state.at + timedelta(minutes=minutes_on)))

    async def fault(self, kind, **how):
        """Waits for the controllers to bring about a fault of this kind, and for it to be the only one."""
        for _ in range(60):
            faults = await self.faults(**how)
            if [fault.kind for fault in faults] == [kind]:
                assert "{" not in faults[0].summary.zh + faults[0].steps[0].zh
                return faults[0]
            await asyncio.sleep(0.1)
        raise AssertionError(f"wanted {kind}, and found {[(fault.kind, fault.summary.en) for fault in faults]}")
