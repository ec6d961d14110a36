"""A DNS server with no upstream, and a small network of namespaces to run the tools in."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support import ROOT, need, running

FAR = "192.0.2.6"
ROUTER = "192.0.2.2"
FAR_V6 = "2001:db8:2::2"


@contextmanager
def dnsmasq(folder, port, *options, inside=()):
    """Yield its log, which lists every query."""
    program, log = need("dnsmasq", "/usr/sbin/dnsmasq", install="apt-get install dnsmasq-base"), folder / "dnsmasq.log"
    command = [*inside, program, "--no-daemon", "--conf-file=/dev/null", "--no-resolv", "--no-hosts", "--log-queries"]
    command += ["--bind-interfaces", "--listen-address=127.0.0.1", f"--port={port}", "--log-facility=-", *options]
    with running(command, log) as process:
        while "started" not in log.read_text():
            assert process.poll() is None, log.read_text()
            time.sleep(0.02)
        yield log


@dataclass
class Lab:
    """near (192.0.2.1) - (.2) router (.5) - (.6) far"""

    folder: Path
    prefix: str

    def inside(self, host):
        return ["ip", "netns", "exec", f"{self.prefix}-{host}"]

    def run(self, host, *lines):
        subprocess.run([*self.inside(host), "sh", "-ec", "\n".join(lines)], check=True, capture_output=True)

    @contextmanager
    def firewall(self, host, hook, rule):
        need("nft", install="apt-get install nftables")
        chain = f"chain c {{ type filter hook {hook} priority 0; {rule}; }}"
        self.run(host, f"nft 'table inet lab {{ {chain}; }}'")
        try:
            yield
        finally:
            self.run(host, "nft delete table inet lab")

    def call(self, name, *, raw_sockets=True, language="en", **arguments):
        """Call a tool on `near`, whose resolver files are the lab's own."""
        mounts = "".join(f"mount --bind {self.folder / file} /etc/{file}; " for file in ("resolv.conf", "hosts"))
        dropped = [] if raw_sockets else ["setpriv", "--bounding-set=-net_raw", "--inh-caps=-net_raw"]
        command = [*self.inside("near"), "sh", "-ec", mounts + 'exec "$@"', "sh", *dropped, sys.executable]
        command += ["-m", "tests.tools.network.inside", name, language, json.dumps(arguments)]
        output = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
        return json.loads(output.splitlines()[-1], object_hook=lambda fields: SimpleNamespace(**fields))


@contextmanager
def two_hops(folder):
    need("ip", install="apt-get install iproute2")
    lab = Lab(folder, f"pulse-{secrets.token_hex(4)}")
    with ExitStack() as stack:
        for host in ("near", "router", "far"):
            if subprocess.run(["ip", "netns", "add", f"{lab.prefix}-{host}"], capture_output=True).returncode:
                (pytest.fail if os.environ.get("CI") else pytest.skip)("making a network namespace takes root")
            stack.callback(subprocess.run, ["ip", "netns", "delete", f"{lab.prefix}-{host}"], check=True)
            lab.run(host, "ip link set lo up", _sysctl("ipv4/icmp_ratelimit", 0), _sysctl("ipv6/icmp/ratelimit", 0))
            lab.run(host, _sysctl("ipv6/conf/default/accept_dad", 0))
        for host, own, routers, net in (("near", "192.0.2.1", ROUTER, 1), ("far", FAR, "192.0.2.5", 2)):
            link = f"ip link add to-{host} type veth peer name uplink netns {lab.prefix}-{host}"
            lab.run("router", link, *_addressed(f"to-{host}", routers, f"2001:db8:{net}::1"))
            routes = f"ip route add default via {routers}", f"ip route add default via 2001:db8:{net}::1"
            lab.run(host, *_addressed("uplink", own, f"2001:db8:{net}::2"), *routes)
        lab.run("router", _sysctl("ipv4/ip_forward", 1), _sysctl("ipv6/conf/all/forwarding", 1))
        (folder / "resolv.conf").write_text("nameserver 127.0.0.1\nsearch test\n")
        (folder / "hosts").write_text(f"{ROUTER} gateway.test\n")
        records = "--local=/test/", f"--host-record=far.test,{FAR}"
        stack.enter_context(dnsmasq(folder, 53, *records, inside=lab.inside("near")))
        yield lab


def _addressed(device, v4, v6):
    return f"ip addr add {v4}/30 dev {device}", f"ip addr add {v6}/64 dev {device}", f"ip link set {device} up"


def _sysctl(name, value):
    return f"echo {value} > /proc/sys/net/{name}"
