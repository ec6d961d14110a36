"""A real Kubernetes control plane on loopback. It has no kubelet, so tests say how each pod fares."""

import base64
import json
import os
import secrets
import ssl
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import yaml

from tests.support import free_port, need, running

HOME = Path.home() / ".cache/pulseagent/servers/kubernetes"
CONTROLLERS = "deployment,replicaset,statefulset,daemonset,job,endpointslice"


@dataclass(frozen=True)
class ControlPlane:
    url: str
    folder: Path
    admin_token: str

    @property
    def certificate(self):
        return self.folder / "apiserver.crt"

    def ask(self, method, path, body=None):
        """One request as the administrator. A PATCH is a strategic merge, as kubectl's are."""
        media = "application/strategic-merge-patch+json" if method == "PATCH" else "application/json"
        headers = {"Authorization": f"Bearer {self.admin_token}", "Content-Type": media}
        request = urllib.request.Request(self.url + path, body and json.dumps(body).encode(), headers, method=method)
        tls = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=self.certificate))
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({}), tls).open(request, timeout=30) as reply:
                return json.load(reply)
        except urllib.error.HTTPError as error:
            raise OSError(f"{method} {path}: {error.read().decode()}") from None

    def create(self, manifest, namespace=None):
        api = "/api/v1" if manifest["apiVersion"] == "v1" else f"/apis/{manifest['apiVersion']}"
        namespace = manifest["metadata"].get("namespace", namespace)
        within = f"/namespaces/{namespace}" if namespace else ""
        return self.ask("POST", f"{api}{within}/{manifest['kind'].lower()}s", manifest)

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
def kubernetes():
    install = f"micromamba create -y -p {HOME} -c conda-forge kubernetes-server etcd"
    names = ("etcd", "kube-apiserver", "kube-controller-manager")
    etcd, api_server, controllers = (need(str(HOME / "bin" / name), name, install=install) for name in names)
    store, peer, port = f"http://127.0.0.1:{free_port()}", f"http://127.0.0.1:{free_port()}", free_port()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        plane = ControlPlane(f"https://127.0.0.1:{port}", folder, secrets.token_hex())
        (folder / "tokens.csv").write_text(f"{plane.admin_token},admin,1,system:masters\n")
        subprocess.run(["openssl", "genrsa", "-out", folder / "accounts.key"], check=True, capture_output=True)

        def start(program, **flags):
            command = [program, *(f"--{name.replace('_', '-')}={value}" for name, value in flags.items())]
            process = stack.enter_context(running(command, folder / "log", cwd=folder, env={"PATH": os.defpath}))
            stack.callback(process.kill)  # its data is about to be deleted, so a clean shutdown would be wasted time
            return process

        start(etcd, listen_client_urls=store, advertise_client_urls=store, listen_peer_urls=peer)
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
            disable_admission_plugins="ServiceAccount",
            service_account_key_file="accounts.key",
            service_account_signing_key_file="accounts.key",
            service_account_issuer="https://127.0.0.1",
            service_cluster_ip_range="10.0.0.0/24",
            kubelet_preferred_address_types="InternalIP",
        )
        while not _is_ready(plane):
            assert process.poll() is None, (folder / "log").read_text()
            time.sleep(0.2)
        admin = plane.kubeconfig(folder / "admin.yaml", token=plane.admin_token)
        start(controllers, kubeconfig=admin, controllers=CONTROLLERS, leader_elect="false", secure_port=0)
        yield plane


def _is_ready(plane):
    try:
        plane.ask("GET", "/apis/rbac.authorization.k8s.io/v1/clusterrolebindings/system:basic-user")
        return plane.ask("GET", "/api/v1/namespaces/default")
    except OSError:
        return False
