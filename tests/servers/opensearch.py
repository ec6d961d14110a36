"""A real OpenSearch of one node on loopback."""

import json
import os
import shutil
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support import free_port, need, running

PREFIX = Path.home() / ".cache/pulseagent/servers/opensearch"
MODULES = ("transport-netty4", "mapper-extras")  # each further one slows its start
SETTINGS = {
    "network.host": "127.0.0.1",
    "discovery.type": "single-node",
    "cluster.routing.allocation.disk.threshold_enabled": False,
    "indices.breaker.total.use_real_memory": False,  # or garbage that is not yet collected gives HTTP 429
}
JAVA_OPTIONS = ("-Xms512m", "-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData")
BULK_DOCUMENTS = 10_000

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@contextmanager
def opensearch():
    """Yield the URL of a fresh server with no security plugin, or of the disposable one in `TEST_OPENSEARCH_URL`."""
    if given := os.environ.get("TEST_OPENSEARCH_URL"):
        yield given
        return
    need(str(PREFIX / "bin/opensearch"), install=f"micromamba create -p {PREFIX} -c conda-forge opensearch")
    with tempfile.TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        home, java = _own_copy(folder)
        settings = SETTINGS | {"http.port": port, "transport.port": free_port()}
        (home / "config/opensearch.yml").write_text(json.dumps(settings))
        options = (*JAVA_OPTIONS, "-javaagent:agent/opensearch-agent.jar", f"-Djava.io.tmpdir={folder}")
        (home / "config/jvm.options").write_text("\n".join(options))
        owner = {"user": "nobody"} if os.geteuid() == 0 else {}  # it refuses to run as root
        for path in (folder, home, home / "config", home / "logs") if owner else ():
            shutil.chown(path, "nobody")
        variables = {"PATH": os.defpath, "OPENSEARCH_JAVA_HOME": str(java), "OPENSEARCH_TMPDIR": name}
        with running([home / "bin/opensearch"], folder / "log", cwd=home, env=variables, **owner) as process:
            while not _is_ready(url := f"http://127.0.0.1:{port}"):
                assert process.poll() is None, (folder / "log").read_text()
                time.sleep(0.2)
            yield url


def ask(url, method, path, body=None):
    content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    request = urllib.request.Request(url + path, content, {"Content-Type": "application/json"}, method=method)
    with _direct.open(request, timeout=120) as response:
        return json.load(response)


def store(url, index, documents):
    """They can be searched once this returns."""
    lines = [f'{{"create": {{}}}}\n{json.dumps(document)}\n' for document in documents]
    for start in range(0, len(lines), BULK_DOCUMENTS):
        reply = ask(url, "POST", f"/{index}/_bulk", "".join(lines[start : start + BULK_DOCUMENTS]).encode())
        assert not reply["errors"], next(item for item in reply["items"] if "error" in item["create"])
    ask(url, "POST", f"/{index}/_refresh")


def _own_copy(folder):
    """It writes into its home, and another user may not enter ours."""
    installed, home = PREFIX / "libexec/opensearch", folder / "opensearch"
    shutil.copytree(installed, home, ignore=shutil.ignore_patterns("modules"))
    for module in MODULES:
        shutil.copytree(installed / "modules" / module, home / "modules" / module)
    (home / "plugins").mkdir()
    java = shutil.copytree(PREFIX / "lib/jvm", folder / "jvm", ignore=shutil.ignore_patterns("jmods", "src.zip"))
    return home, java


def _is_ready(url):
    with suppress(OSError):
        return ask(url, "GET", "/_cluster/health?wait_for_status=green")
    return False
