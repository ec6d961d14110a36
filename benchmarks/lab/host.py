"""The machine that a site runs on: its own mounts, network, host name and processes."""

import os
import shutil
import signal
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

SETTINGS = Path("/run/lab")
START_SECONDS = 120
PATH = "/usr/sbin:/usr/bin:/sbin:/bin"

# The kernel ends every process, and undoes every mount, when the first process of these namespaces ends.
# That one is a shell, which also reaps orphans.
ISOLATED = [
    *("setpriv", "--pdeathsig", "KILL"),
    *("unshare", "--mount", "--net", "--uts", "--ipc", "--pid", "--fork", "--kill-child", "--mount-proc"),
    *("sh", "-c", '"$@"; exit $?', "init"),
]


class LabError(Exception):
    """The lab itself could not do its part."""


@dataclass
class Program:
    command: Sequence[str | Path]
    output: Path
    address: tuple[str, int] | None = None
    user: str | None = None
    environment: dict[str, str] = field(default_factory=dict)


def call(*command: str | Path, user: str | None = None) -> None:
    done = subprocess.run(
        command, capture_output=True, text=True, user=user, cwd="/", env={"PATH": PATH}, timeout=START_SECONDS
    )
    if done.returncode:
        raise LabError(f"{command[0]} failed: {(done.stderr or done.stdout)[-1000:]}")


def wait_until(holds: Callable[[], object], seconds: float, pause: float = 0.2) -> bool:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            return False
        time.sleep(pause)
    return True


@contextmanager
def repeating(step: Callable[[], object], seconds: float) -> Iterator[None]:
    """Take `step` again and again in the background, with a pause between."""
    done = threading.Event()

    def repeat() -> None:
        while not done.wait(seconds):
            step()

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


class Host:
    """Make one only under `ISOLATED`: it mounts over /run, /srv, /var/log, /etc/hosts and /etc/resolv.conf."""

    def __init__(self, name: str, folder: Path) -> None:
        if Path("/proc/1/cmdline").read_text().split("\0")[:4] != ISOLATED[-4:]:
            raise LabError("a site runs only in namespaces of its own: use `python -m benchmarks.lab`")
        self.folder = folder
        self.programs: dict[str, Program] = {}
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self._addresses = {"localhost": "127.0.0.1"}
        socket.sethostname(name)
        call("ip", "link", "set", "lo", "up")
        for path in ("/run", "/srv", "/dev/shm"):
            self.empty(path)
        for path in (SETTINGS, folder / "var/log", folder / "console"):
            path.mkdir(parents=True)
        call("mount", "--bind", folder / "var/log", "/var/log")
        call("mount", "--bind", self.write("hosts", ""), "/etc/hosts")
        call("mount", "--bind", self.write("resolv.conf", "nameserver 127.0.0.1\n"), "/etc/resolv.conf")
        self.name_address(name, "127.0.0.1")

    def name_address(self, name: str, address: str) -> None:
        self._addresses[name] = address
        self._write_hosts()

    def forget_name(self, name: str) -> None:
        del self._addresses[name]
        self._write_hosts()

    def _write_hosts(self) -> None:
        lines = "".join(f"{at:15} {each} {each.partition('.')[0]}\n" for each, at in self._addresses.items())
        with (SETTINGS / "hosts").open("r+") as hosts:  # never empty, not even for a moment
            hosts.write(lines)
            hosts.truncate()

    def write(self, name: str, text: str) -> Path:
        (SETTINGS / name).write_text(text)
        return SETTINGS / name

    def empty(self, path: str, owner: str = "root") -> None:
        """Put an empty folder in the place of the machine's own."""
        Path(path).mkdir(exist_ok=True)
        call("mount", "-t", "tmpfs", "-o", "mode=755", "tmpfs", path)
        shutil.chown(path, owner)

    def add_disk(self, path: str, megabytes: int) -> None:
        image = SETTINGS / f"{Path(path).name}.img"
        call("mkfs.ext4", "-q", "-m", "0", image, f"{megabytes}M")
        Path(path).mkdir()
        call("mount", "-o", "loop", image, path)

    def log(self, name: str, owner: str = "root") -> Path:
        path = Path("/var/log", name)
        path.parent.mkdir(exist_ok=True)
        path.touch()
        shutil.chown(path, owner)
        return path

    def console(self, name: str) -> Path:
        """A file for what Debian sends to the journal, which the bot does not read."""
        return self.folder / "console" / f"{name}.txt"

    def run(self, name: str, program: Program) -> None:
        self.programs[name] = program
        self.start(name)

    def start(self, name: str) -> None:
        self.spawn(name)
        address, process = self.programs[name].address, self.processes[name]
        if address:
            self.await_start(name, lambda: process.poll() is not None or _listens(address))

    def spawn(self, name: str, **environment: str) -> None:
        program = self.programs[name]
        with program.output.open("ab") as output:
            self.processes[name] = subprocess.Popen(
                program.command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                user=program.user,
                cwd="/",
                env={"PATH": PATH, "LANG": "C.UTF-8", "TZ": "UTC"} | program.environment | environment,
                start_new_session=True,
            )

    def await_start(self, name: str, started: Callable[[], object]) -> None:
        if not wait_until(started, START_SECONDS) or not self.is_running(name):
            said = self.programs[name].output.read_text(errors="replace")[-1000:]
            raise LabError(f"{name} did not start: {said}")

    def is_running(self, name: str) -> bool:
        return self.processes[name].poll() is None

    def kill(self, name: str, how: signal.Signals = signal.SIGKILL) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.processes[name].pid, how)
        self.processes[name].wait(START_SECONDS)


def _listens(address: tuple[str, int]) -> bool:
    """Asks the kernel, as a trial connection would leave a complaint in the program's log."""
    host, port = address
    local = f"{socket.inet_aton(socket.gethostbyname(host))[::-1].hex().upper()}:{port:04X}"
    return f"{local} 00000000:0000 0A" in Path("/proc/net/tcp").read_text()
