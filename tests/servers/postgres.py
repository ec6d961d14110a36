"""A real PostgreSQL on loopback."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support import free_port, need, running


@contextmanager
def postgres():
    """Yield the URL, less a database name, of a fresh server that trusts its superuser `postgres`."""
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), reverse=True)
    programs = Path(need(*debian, "initdb", install="apt-get install postgresql")).parent
    port = free_port()
    owner = {"user": "postgres"} if os.geteuid() == 0 else {}  # it refuses to run as root
    with tempfile.TemporaryDirectory() as folder:
        if owner:
            shutil.chown(folder, "postgres")
        data = Path(folder, "data")
        initdb = [programs / "initdb", "-D", data, "-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-sync"]
        subprocess.run([*initdb, "--locale=C"], check=True, capture_output=True, cwd=folder, **owner)
        server = [programs / "postgres", "-D", data, "-F", "-h", "127.0.0.1", "-p", port, "-k", folder]
        with running(server, Path(folder, "log"), cwd=folder, **owner) as process:
            while subprocess.run([programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]).returncode:
                assert process.poll() is None, Path(folder, "log").read_text()
                time.sleep(0.1)
            yield f"postgresql://postgres@127.0.0.1:{port}"
