"""Ping and traceroute over real routes, in network namespaces."""

import re
import sys

import pytest

from tests.support import running
from tests.tools.network.lab import FAR, FAR_V6, ROUTER, two_hops
from tools.network.icmp import Probe, Reply
from tools.network.traceroute import describe


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with two_hops(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


def test_ping_by_the_systems_resolver(lab):
    verdict, counts, times = lab.call("ping", host="<http://far.test|far.test>").text.splitlines()
    assert verdict.startswith(f"far.test ({FAR}) is reachable: no loss")
    assert counts == "ICMP: 4 sent, 4 answered, 0% loss"
    least, mean, most, jitter = map(float, re.findall(r"([\d.]+) ms", times))
    assert 0 < least <= mean <= most
    assert jitter <= most


def test_the_hosts_file_and_search_domains_count(lab):
    assert lab.call("ping", host="gateway.test", count=1).text.startswith(f"gateway.test ({ROUTER}) is reachable")
    assert lab.call("dns_lookup", domain="far").text.endswith(f"far.test.  TTL 0  A  {FAR}")
    assert lab.call("ping", host="no.test").code == "ERR_NOT_FOUND"


def test_loss_is_counted(lab):
    with lab.firewall("router", "forward", "icmp type echo-request icmp sequence 1 drop"):
        lossy = lab.call("ping", host=FAR, language="zh")
    assert lossy.text.startswith(f"{FAR} 可达，但丢包 25%")


def test_a_host_that_ignores_ping_is_not_called_down(lab):
    with lab.firewall("far", "input", "icmp type echo-request drop"):
        assert "answers over TCP but not to ping" in lab.call("ping", host=FAR, count=1).text


def test_a_port_is_tried_too(lab):
    assert "port 5432 does not connect: connection refused" in lab.call("ping", host=f"{FAR}:5432", count=1).text


def test_a_black_hole(lab):
    with lab.firewall("far", "input", "drop"):
        ping, trace = lab.call("ping", host=FAR, count=2), lab.call("traceroute", host=FAR)
        endpoint = lab.call("check_endpoint", target=f"{FAR}:5432", timeout=0.3)
    assert ping.text.startswith(f"{FAR} does not answer")
    assert "2 sent, 0 answered, 100% loss" in ping.text
    assert trace.text.startswith(f"{FAR} is not reached: the path goes silent after hop 1 ({ROUTER}).")
    assert trace.text.endswith("2-15  * no answer")
    assert "fails at TCP: no answer in time" in endpoint.text


def test_a_router_that_rejects(lab):
    with lab.firewall("router", "forward", "reject with icmpx type host-unreachable"):
        ping, trace = lab.call("ping", host=FAR, count=1), lab.call("traceroute", host=FAR)
    assert ping.text.startswith(f"{FAR} is unreachable: {ROUTER} rejected the packets.")
    assert trace.text.startswith(f"{FAR} is not reached: {ROUTER} reports it unreachable")


def test_no_route(lab):
    lab.run("near", "ip route add unreachable 198.51.100.0/24")
    assert lab.call("ping", host="198.51.100.1").text == "198.51.100.1 is unreachable: no route to the host."


@pytest.mark.parametrize(("far", "router"), [(FAR, ROUTER), (FAR_V6, "2001:db8:1::1")])
def test_traceroute(lab, far, router):
    verdict, *rows = lab.call("traceroute", host=far).text.splitlines()
    assert verdict.startswith(f"{far} is reached at hop 2")
    assert [row.split()[:2] for row in rows[:2]] == [["1", router], ["2", far]]


def test_a_silent_hop_is_no_fault(lab):
    with lab.firewall("router", "output", "icmp type time-exceeded drop"):
        trace = lab.call("traceroute", host=FAR).text
    assert "is reached at hop 2" in trace
    assert "1  * no answer" in trace
    assert "not a fault" in trace


def test_without_the_right_to_send_icmp_tcp_stands_in(lab):
    ping, trace = (lab.call(name, host=FAR, raw_sockets=False).text for name in ("ping", "traceroute"))
    assert ping.startswith(f"[TCP connect, not ICMP] {FAR} is reachable")
    assert "TCP: 4 sent, 4 answered" in ping
    assert "net.ipv4.ping_group_range" in ping
    assert trace.startswith("[TCP connect, not ICMP]")
    assert "NET_RAW" in trace
    assert [check.state for check in lab.call("check_icmp", raw_sockets=False)] == ["warning", "warning"]


def test_the_remedy_for_ping_works(lab):
    lab.run("near", "echo 0 2147483647 > /proc/sys/net/ipv4/ping_group_range")
    try:
        assert "ICMP: 2 sent, 2 answered" in lab.call("ping", host=FAR, count=2, raw_sockets=False).text
        assert [check.state for check in lab.call("check_icmp", raw_sockets=False)] == ["ok", "warning"]
    finally:
        lab.run("near", "echo 1 0 > /proc/sys/net/ipv4/ping_group_range")


def test_a_bare_name_is_tried_over_http_when_https_does_not_connect(lab, tmp_path):
    server = [*lab.inside("far"), sys.executable, "-u", "-c", _WEB_SERVER]
    with running(server, log := tmp_path / "web.log") as process:
        while "ready" not in log.read_text():
            assert process.poll() is None, log.read_text()
        found = lab.call("check_endpoint", target="far.test").text
    assert found.startswith("http://far.test is up: HTTP 200")
    assert f"connection refused ({FAR}:443)" in found


_WEB_SERVER = f"""import http.server, socketserver
server = socketserver.TCPServer(("{FAR}", 80), http.server.SimpleHTTPRequestHandler)
print("ready")
server.serve_forever()"""


def test_network_info(lab):
    text = lab.call("network_info").text
    assert f"Default gateway: {ROUTER} (uplink), 2001:db8:1::1 (uplink)." in text
    assert "DNS servers: 127.0.0.1" in text
    assert "uplink  up  MTU 1500  192.0.2.1/30, 2001:db8:1::2/64" in text


def path(*hops):
    return [Probe(ttl, 0, Reply(*hop)) for ttl, hop in enumerate(hops, 1)]


def test_a_delay_counts_only_where_it_lasts():
    probes = path(
        ("a", "expired", 1), ("slow", "expired", 300), ("c", "expired", 3), ("d", "expired", 93), ("e", "echo", 95)
    )
    assert describe("e", probes, "en").endswith("The delay jumps by 90 ms at hop 4 (d).")
    assert "jumps" not in describe("c", path(("a", "expired", 1), ("slow", "expired", 300), ("c", "echo", 3)), "en")


@pytest.mark.parametrize(("routers", "verdict"), [("abcbc", "the path loops through c"), ("abc", "within 3 hops")])
def test_a_path_that_does_not_end(routers, verdict):
    assert verdict in describe("z", path(*((router, "expired", 1) for router in routers)), "en")
