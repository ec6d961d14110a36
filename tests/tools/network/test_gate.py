"""Every tool goes through the rules. The forbidden places here are all on loopback."""

import json
import subprocess
import sys

import pytest
from aiohttp import web

from tests.support import ROOT, serving
from tools.network.config import NetworkConfig
from tools.network.tools import network_tools

ARGUMENT = {"ping": "host", "traceroute": "host", "check_endpoint": "target", "dns_lookup": "domain"}
TRIAGE = {"asker": None}


def site(visits):
    """It redirects to its query's `to`, if there is one."""

    async def handle(request):
        visits.append(request.path)
        if "to" in request.query:
            raise web.HTTPFound(request.query["to"])
        return web.Response(text="203.0.113.9")

    app = web.Application()
    app.router.add_get("/", handle)
    return app


async def queries(network, dns_server):
    """dnsmasq's log, once it has caught up."""
    await network()("dns_lookup", domain="last.test")
    return dns_server.log.read_text()


@pytest.mark.parametrize("name", ["ping", "traceroute", "check_endpoint"])
@pytest.mark.parametrize("target", ["127.0.0.2", "other.test", "[::ffff:127.0.0.2]:80"])
async def test_a_denied_address_is_refused_however_it_is_named(network, name, target):
    refused = await network(deny="127.0.0.2")(name, **{ARGUMENT[name]: target})
    assert refused.code == "ERR_FORBIDDEN"
    assert "127.0.0.2" in refused.text
    assert "network.deny" in refused.text


async def test_only_the_permitted_addresses_of_a_name_are_used(network):
    visits = []
    async with serving(site(visits)) as url:
        found = await network(deny="127.0.0.1")("check_endpoint", target=url.replace("127.0.0.1", "pair.test"))
    assert "connection refused (127.0.0.4:" in found.summary
    assert not visits


async def test_a_redirect_to_a_denied_address_is_not_followed(network):
    visits = []
    async with serving(site([])) as first, serving(site(visits), "127.0.0.2") as second:
        target = f"{first}/?to={second.replace('127.0.0.2', 'other.test')}"
        stopped = await network(deny="127.0.0.2")("check_endpoint", target=target)
        assert "not followed: other.test (127.0.0.2) is refused" in stopped.text
        assert not visits
        await network()("check_endpoint", target=target)
    assert visits == ["/"]


@pytest.mark.parametrize("name", ARGUMENT)
@pytest.mark.parametrize("settings", [{"context": TRIAGE}, {"deny": "stranger.test"}], ids=["triage", "denied"])
async def test_a_refused_name_is_never_resolved(network, dns_server, name, settings):
    refused = await network(**settings)(name, **{ARGUMENT[name]: "s3cret.stranger.test"})
    assert refused.code == "ERR_FORBIDDEN"
    log = await queries(network, dns_server)
    assert "last.test" in log
    assert "stranger" not in log


async def test_triage_resolves_no_outside_name_for_a_redirect_or_the_public_address(network, dns_server):
    call = network(context=TRIAGE, public_address_url="http://lookup.stranger.test")
    async with serving(site([])) as url:
        redirected = await call("check_endpoint", target=f"{url}/?to=http://s3cret.stranger.test/")
    public = await call("network_info", public_address=True)
    assert "not followed: s3cret.stranger.test was not checked" in redirected.text
    assert "Public address unknown: lookup.stranger.test was not checked" in public.text
    assert "stranger" not in await queries(network, dns_server)


@pytest.mark.parametrize(
    ("settings", "domain", "status"),
    [
        ({}, "app.internal", "ok"),
        ({}, "127.0.0.2", "ok"),
        ({}, "203.0.113.9", "error"),
        ({}, "web.test", "error"),
        ({"internal": "test"}, "web.test", "ok"),
        ({"known_hosts": frozenset({"https://WEB.test:9090/prometheus"})}, "web.test", "ok"),
        ({"context": TRIAGE | {"alert_hosts": frozenset({"web.test:9100", "not a host"})}}, "web.test", "ok"),
        ({"context": TRIAGE | {"alert_hosts": frozenset({"web.test"})}}, "s3cret.web.test", "error"),
        ({"known_hosts": frozenset({"web.test"}), "deny": "web.test"}, "web.test", "error"),
    ],
)
async def test_what_triage_may_reach(network, settings, domain, status):
    found = await network(**{"context": TRIAGE} | settings)("dns_lookup", domain=domain)
    assert (found.status, found.code) == (status, "ERR_FORBIDDEN" if status == "error" else None)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("ping", {"host": "127.0.0.1", "count": 1000}),
        ("ping", {"host": "127.0.0.1", "timeout": 0}),
        ("ping", {"host": "127.0.0.1; reboot"}),
        ("traceroute", {"host": "127.0.0.1", "max_hops": 255}),
        ("dns_lookup", {"domain": "web.test", "record_type": "AXFR"}),
        ("check_endpoint", {"target": "kafka://web.test"}),
    ],
)
async def test_bad_arguments(network, name, arguments):
    assert (await network()(name, **arguments)).code == "ERR_BAD_ARGUMENTS"


def test_the_schemas_are_small():
    tools = network_tools(NetworkConfig())
    assert len(json.dumps([(tool.name, tool.description, tool.schema) for tool in tools])) < 1600


def test_building_the_tools_loads_none_of_their_libraries():
    script = """import sys, tools.network.tools as n, tools.documents.tools as d
n.network_tools(n.NetworkConfig()), d.document_tools([])
print(*{"dns", "icmplib", "psutil", "pypdf", "cryptography"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).split() == []
