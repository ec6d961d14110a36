"""Real MariaDB and MySQL on loopback."""

import getpass
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support import free_port, need, running

MYSQL_HOME = Path.home() / ".cache/pulseagent/servers/mysql"
SMALL = ["--innodb-buffer-pool-size=16M", "--innodb-flush-log-at-trx-commit=0", "--innodb-doublewrite=OFF"]


@contextmanager
def mariadb():
    """Yield the URL, less a database name, of a fresh server whose `root` has no password. It offers no TLS."""
    program = need("mariadbd", "/usr/sbin/mariadbd", install="apt-get install mariadb-server")
    with tempfile.TemporaryDirectory() as folder:
        options = [*_options(folder), "--innodb-log-file-size=8M"]
        install = ["mariadb-install-db", *options, "--auth-root-authentication-method=normal", "--skip-test-db"]
        subprocess.run(install, check=True, capture_output=True)
        with _ready([program, *options, "--skip-ssl", "--performance-schema=ON"], folder) as url:
            yield url


@contextmanager
def mysql():
    """The same for MySQL itself, which offers TLS with a certificate of its own making."""
    install = f"micromamba create -y -p {MYSQL_HOME} -c conda-forge mysql-server"
    program = need(str(MYSQL_HOME / "bin/mysqld"), "mysqld", install=install)
    if "MariaDB" in subprocess.check_output([program, "--version"], text=True):
        need(str(MYSQL_HOME / "bin/mysqld"), install=install)  # MariaDB installs itself under this name too
    with tempfile.TemporaryDirectory() as folder:
        options = [*_options(folder), "--innodb-redo-log-capacity=8M", "--skip-log-bin"]
        subprocess.run([program, *options, "--initialize-insecure"], check=True, capture_output=True)
        with _ready([program, *options, "--mysqlx=OFF"], folder) as url:
            yield url


def _options(folder):
    return ["--no-defaults", f"--user={getpass.getuser()}", f"--datadir={folder}/data", f"--tmpdir={folder}", *SMALL]


@contextmanager
def _ready(command, folder):
    port, log = free_port(), Path(folder, "log")
    # With no folder set aside for files, only our own guards keep a statement from them.
    place = [f"--socket={folder}/socket", "--bind-address=127.0.0.1", f"--port={port}", "--secure-file-priv="]
    with running([*command, *place], log) as process:
        while True:
            assert process.poll() is None, log.read_text()
            try:
                with socket.create_connection(("127.0.0.1", port), timeout=60) as greeting:
                    greeting.recv(1)
                break
            except OSError:
                time.sleep(0.1)
        yield f"mysql://root@127.0.0.1:{port}"
        process.kill()  # the data is about to be deleted, so a clean shutdown would be wasted time
