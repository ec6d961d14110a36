"""A real Kubernetes control plane on loopback. It has no kubelet, so tests say how each pod fares."""

import base64
import json
import os
import re
import secrets
import select
import ssl
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from http.client import HTTPSConnection
from pathlib import Path

import yaml

from tests.support import free_port, need, running

HOME = Path.home() / ".cache/pulseagent/servers/kubernetes"
CONTROLLERS = "deployment,replicaset,statefulset,daemonset,job,endpointslice"
MORE_CONTROLLERS = "serviceaccount,resourcequota,persistentvolume-binder"
CERTIFY = (
    "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=apiserver"
    " -addext subjectAltName=IP:127.0.0.1 -keyout apiserver.key -out apiserver.crt"
)


@dataclass(frozen=True)
class ControlPlane:
    url: str
    folder: Path
    admin_token: str
    schedulers: list = field(default_factory=list)  # their processes

    @property
    def certificate(self):
        return self.folder / "apiserver.crt"

    @cached_property
    def connection(self):
        """Kept open, since a handshake takes longer than most requests."""
        tls = ssl.create_default_context(cafile=self.certificate)
        return HTTPSConnection(self.url.removeprefix("https://"), context=tls, timeout=30)

    def ask(self, method, path, body=None):
        """One request as the administrator. A PATCH is a strategic merge, as kubectl's are."""
        media = "application/strategic-merge-patch+json" if method == "PATCH" else "application/json"
        headers = {"Authorization": f"Bearer {self.admin_token}", "Content-Type": media}
        if self.connection.sock and select.select([self.connection.sock], [], [], 0)[0]:
            self.connection.close()  # the server has hung up, as it does after an idle while
        try:
            self.connection.request(method, path, body and json.dumps(body).encode(), headers)
            content = (reply := self.connection.getresponse()).read()
        except OSError:
            self.connection.close()
            raise
        if reply.status >= 300:
            raise OSError(f"{method} {path}: {content.decode()}")
        return json.loads(content)

    def create(self, manifest, namespace=None):
        api = "/api/v1" if manifest["apiVersion"] == "v1" else f"/apis/{manifest['apiVersion']}"
        namespace = manifest["metadata"].get("namespace", namespace)
        within = f"/namespaces/{namespace}" if namespace else ""
        plural = re.sub("y$", "ie", re.sub("s$", "se", manifest["kind"].lower())) + "s"
        return self.ask("POST", f"{api}{within}/{plural}", manifest)

    def apply(self, file, namespace=None):
        for manifest in yaml.safe_load_all(file.read_text()):
            self.create(manifest, namespace)

    def token_of(self, namespace, account):
        path = f"/api/v1/namespaces/{namespace}/serviceaccounts/{account}/token"
        return self.ask("POST", path, {"spec": {"expirationSeconds": 3600}})["status"]["token"]

    def kubeconfig(self, path, **user):
        authority = base64.b64encode(self.certificate.read_bytes()).decode()
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "test", "cluster": {"server": self.url, "certificate-authority-data": authority}}],
            "users": [{"name": "test", "user": user}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "current-context": "test",
        }
        path.write_text(yaml.safe_dump(config))
        return path


@contextmanager
def kubernetes(*, whole=False):
    """`whole` adds the scheduler, and what binds volumes and enforces quotas and service accounts."""
    install = f"micromamba create -y -p {HOME} -c conda-forge kubernetes-server etcd"
    names = ("etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler")
    etcd, api_server, controllers, scheduler = (need(str(HOME / "bin" / name), name, install=install) for name in names)
    openssl = need("openssl", install="apt-get install openssl")
    store, peer, port = f"http://127.0.0.1:{free_port()}", f"http://127.0.0.1:{free_port()}", free_port()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        plane = ControlPlane(f"https://127.0.0.1:{port}", folder, secrets.token_hex())
        (folder / "tokens.csv").write_text(f"{plane.admin_token},admin,1,system:masters\n")
        # The server would make itself an RSA key, with which each handshake and token takes many times as long.
        subprocess.run([openssl, *CERTIFY.split()], cwd=folder, check=True, capture_output=True)

        def start(program, **flags):
            command = [program, *(f"--{name.replace('_', '-')}={value}" for name, value in flags.items())]
            variables = {"PATH": os.defpath, "GOGC": "400"}  # they live briefly, and collecting is much of their work
            process = stack.enter_context(running(command, folder / "log", cwd=folder, env=variables))
            stack.callback(process.kill)  # its data is about to be deleted, so a clean shutdown would be wasted time
            return process

        start(
            etcd, listen_client_urls=store, advertise_client_urls=store, listen_peer_urls=peer, unsafe_no_fsync="true"
        )
        process = start(
            api_server,
            etcd_servers=store,
            cert_dir=folder,
            secure_port=port,
            bind_address="127.0.0.1",
            advertise_address="127.0.0.1",
            endpoint_reconciler_type="none",
            token_auth_file="tokens.csv",
            authorization_mode="RBAC",
            enable_priority_and_fairness="false",
            disable_admission_plugins="TaintNodesByCondition" if whole else "ServiceAccount",
            service_account_key_file="apiserver.crt",
            service_account_signing_key_file="apiserver.key",
            service_account_issuer="https://127.0.0.1",
            service_cluster_ip_range="10.0.0.0/20",
            kubelet_preferred_address_types="InternalIP",
        )
        while not _is_ready(plane):
            assert process.poll() is None, (folder / "log").read_text()
            time.sleep(0.2)
        stack.callback(plane.connection.close)
        admin = plane.kubeconfig(folder / "admin.yaml", token=plane.admin_token)
        common = {
            "kubeconfig": admin,
            "leader_elect": "false",
            "secure_port": 0,
            "kube_api_qps": 500,
            "kube_api_burst": 500,
        }
        wanted = f"{CONTROLLERS},{MORE_CONTROLLERS}" if whole else CONTROLLERS
        start(controllers, controllers=wanted, pvclaimbinder_sync_period="1s", **common)
        if whole:
            plane.schedulers.append(start(scheduler, **common))
        yield plane


def _is_ready(plane):
    try:
        plane.ask("GET", "/apis/rbac.authorization.k8s.io/v1/clusterrolebindings/system:basic-user")
        return plane.ask("GET", "/api/v1/namespaces/default")
    except OSError:
        return False
