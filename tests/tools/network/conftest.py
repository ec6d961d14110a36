from types import SimpleNamespace

import pytest

from engine.scratch import scratch_context
from tests.support import call_tool, free_port
from tests.tools.network.lab import dnsmasq
from tools.network.config import NetworkConfig
from tools.network.tools import network_tools

RECORDS = [
    *("--local=/test/", "--local=/internal/", "--local=/127.in-addr.arpa/", "--local-ttl=300"),
    *("--host-record=web.test,127.0.0.1", "--host-record=other.test,127.0.0.2", "--host-record=app.internal,127.0.0.1"),
    *("--host-record=six.test,::1", "--host-record=xn--fsqu00a.test,127.0.0.3", "--cname=www.test,web.test"),
    *("--host-record=pair.test,127.0.0.1", "--host-record=pair.test,127.0.0.4"),
    *("--mx-host=mail.test,web.test,10", "--txt-record=web.test,v=spf1 -all", "--srv-host=_db._tcp.test,web.test,5432"),
    "--dns-rr=zone.test,2,036e7331047465737400",
    "--dns-rr=zone.test,6,036e733104746573740003646e730474657374000000000700000001000000020000000300000004",
    *(f"--txt-record=many.test,record {number}" for number in range(60)),
]


@pytest.fixture(scope="module")
def dns_server(tmp_path_factory):
    port = free_port()
    with dnsmasq(tmp_path_factory.mktemp("dns"), port, *RECORDS) as log:
        yield SimpleNamespace(address=f"127.0.0.1:{port}", log=log)


@pytest.fixture
def network(dns_server):
    """`network(**settings)` gives a function that calls a tool. Its only resolver is the test's dnsmasq."""

    def configure(*, known_hosts=frozenset(), context=None, **settings):
        config = NetworkConfig(**{"resolvers": [dns_server.address], "public_address_url": None} | settings)
        tools = network_tools(config, known_hosts=known_hosts)
        fields = {"asker": "tester"} | (context or {})
        return lambda name, **arguments: call_tool(tools, name, scratch_context(**fields), **arguments)

    return configure
