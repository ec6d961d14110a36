"""One namespace of a real cluster, and the things that happen in it."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from tests.servers.kubernetes import ControlPlane
from tests.support import eventually
from tools.window import stamp

NODE = "node-1"


def ago(minutes):
    return datetime.now(UTC) - timedelta(minutes=minutes)


def running_since(minutes):
    return {"ready": True, "state": {"running": {"startedAt": stamp(ago(minutes))}}}


def out_of_memory(minutes):
    end = {"reason": "OOMKilled", "exitCode": 137, "finishedAt": stamp(ago(minutes))}
    waiting = {"reason": "CrashLoopBackOff", "message": "back-off 40s restarting failed container"}
    return {"ready": False, "restartCount": 4, "state": {"waiting": waiting}, "lastState": {"terminated": end}}


@dataclass(frozen=True)
class Stage:
    plane: ControlPlane
    namespace: str

    def path(self, name, kind="Deployment"):
        return f"/apis/apps/v1/namespaces/{self.namespace}/{kind.lower()}s/{name}"

    def get(self, name, kind="Deployment"):
        return self.plane.ask("GET", self.path(name, kind))

    def image(self, name, kind="Deployment"):
        return self.get(name, kind)["spec"]["template"]["spec"]["containers"][0]["image"]

    def create(self, api, kind, name, **fields):
        self.plane.create({"apiVersion": api, "kind": kind, "metadata": {"name": name}, **fields}, self.namespace)

    async def deploy(self, name, kind="Deployment", replicas=1, **spec):
        container = {
            "name": "app",
            "image": f"{name}:1",
            "args": ["--key", "value-in-args"],
            "env": [{"name": "DB_HOST", "value": "value-in-env"}],
            "resources": {"limits": {"memory": "256Mi"}},
        }
        template = {"metadata": {"labels": {"app": name}}, "spec": {"nodeName": NODE, "containers": [container]}}
        spec |= {"selector": {"matchLabels": {"app": name}}, "template": template}
        self.create("apps/v1", kind, name, spec=spec if kind == "DaemonSet" else spec | {"replicas": replicas})
        await self.settled(name, kind)

    async def release(self, name, kind="Deployment", cause=None, **container):
        patch = {"spec": {"template": {"spec": {"containers": [{"name": "app", **container}]}}}}
        patch |= {"metadata": {"annotations": {"kubernetes.io/change-cause": cause}}} if cause else {}
        self.plane.ask("PATCH", self.path(name, kind), patch)
        await self.settled(name, kind)

    async def settled(self, name, kind="Deployment"):
        def controller_has_seen_it():
            workload = self.get(name, kind)
            return workload["status"].get("observedGeneration") == workload["metadata"]["generation"]

        await eventually(controller_has_seen_it)

    async def pods(self, app, *statuses):
        """Wait for one pod to each status, report those as a kubelet would, and return the pods' names."""
        path = f"/api/v1/namespaces/{self.namespace}/pods"

        def names():
            found = [
                pod["metadata"]["name"] for pod in self.plane.ask("GET", f"{path}?labelSelector=app={app}")["items"]
            ]
            return len(found) == len(statuses) and found

        for name, status in zip(await eventually(names), statuses, strict=True):
            container = {"name": "app", "image": app, "imageID": "", "restartCount": 0, **status}
            ready = {"type": "Ready", "status": str(status["ready"])}
            patch = {"status": {"phase": "Running", "conditions": [ready], "containerStatuses": [container]}}
            self.plane.ask("PATCH", f"{path}/{name}/status", patch)
        return names()

    def warn(self, pod, reason, message, first, last):
        about = {"kind": "Pod", "name": pod, "namespace": self.namespace}
        times = {"firstTimestamp": stamp(ago(first)), "lastTimestamp": stamp(ago(last)), "count": 3}
        fields = {"type": "Warning", "reason": reason, "message": message, "involvedObject": about}
        self.create("v1", "Event", f"{pod}.{reason.lower()}", **fields, **times)
