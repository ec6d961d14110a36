import asyncio
from contextlib import asynccontextmanager

import dns.message
import dns.rcode
import dns.rrset
import pytest


@pytest.mark.parametrize(
    ("domain", "record_type", "row"),
    [
        ("web.test", "A", "web.test.  TTL 300  A  127.0.0.1"),
        ("<https://WEB.test:8443/x>", "a", "web.test.  TTL 300  A  127.0.0.1"),
        ("例子.test", "A", "A  127.0.0.3"),
        ("six.test", "AAAA", "AAAA  ::1"),
        ("www.test", "CNAME", "CNAME  web.test."),
        ("www.test", "A", "CNAME  web.test.\nweb.test.  TTL 300  A  127.0.0.1"),
        ("mail.test", "MX", "MX  10 web.test."),
        ("web.test", "TXT", 'TXT  "v=spf1 -all"'),
        ("zone.test", "NS", "NS  ns1.test."),
        ("zone.test", "SOA", "SOA  ns1.test. dns.test. 7 1 2 3 4"),
        ("_db._tcp.test", "SRV", "SRV  0 0 5432 web.test."),
        ("127.0.0.2", "A", "PTR  other.test."),
    ],
)
async def test_records(network, dns_server, domain, record_type, row):
    found = await network()("dns_lookup", domain=domain, record_type=record_type)
    assert found.status == "ok"
    assert f"record(s), from {dns_server.address} in " in found.summary
    assert found.text.endswith(row)


async def test_many_records_are_counted_and_kept(network):
    found = await network()("dns_lookup", domain="many.test", record_type="TXT")
    assert found.text.startswith("many.test has 60 TXT")
    assert found.text.endswith("… and 20 more.")
    assert len(found.detail.splitlines()) == 60


async def test_no_such_name_and_no_such_record_are_findings(network):
    name = await network()("dns_lookup", domain="no.test")
    record = await network()("dns_lookup", domain="web.test", record_type="MX")
    assert (name.status, name.text) == ("empty", "no.test does not exist (NXDOMAIN).")
    assert (record.status, record.text) == ("empty", "web.test exists, but has no MX record.")


async def test_in_chinese(network):
    found = await network(context={"language": "zh"})("dns_lookup", domain="no.test")
    assert found.text == "域名 no.test 不存在（NXDOMAIN）。"


@asynccontextmanager
async def server_that_answers(rcode, *records):
    """With no code it stays silent."""

    class Server(asyncio.DatagramProtocol):
        def datagram_received(self, packet, sender):
            if rcode is not None:
                response = dns.message.make_response(dns.message.from_wire(packet))
                response.set_rcode(rcode)
                response.answer += records
                transport.sendto(response.to_wire(), sender)

    transport, _ = await asyncio.get_running_loop().create_datagram_endpoint(Server, ("127.0.0.1", 0))
    try:
        yield f"127.0.0.1:{transport.get_extra_info('sockname')[1]}"
    finally:
        transport.close()


@pytest.mark.parametrize(
    ("rcode", "code", "words"),
    [
        (dns.rcode.SERVFAIL, "ERR_UNAVAILABLE", "{}: SERVFAIL"),
        (dns.rcode.REFUSED, "ERR_UNAVAILABLE", "{}: REFUSED"),
        (None, "ERR_TIMEOUT", "no answer within 4 s from {}"),
    ],
)
async def test_failures_are_told_apart(network, rcode, code, words):
    async with server_that_answers(rcode) as server:
        failed = await network(resolvers=[server])("dns_lookup", domain="web.test")
    assert failed.code == code
    assert words.format(server) in failed.text


async def test_a_failing_server_gives_way_to_the_next(network, dns_server):
    async with server_that_answers(dns.rcode.SERVFAIL) as broken:
        found = await network(resolvers=[broken, dns_server.address])("dns_lookup", domain="web.test")
    assert f"from {dns_server.address}" in found.summary


async def test_a_dangling_alias_is_shown(network):
    alias = dns.rrset.from_text("shop.test.", 60, "IN", "CNAME", "old-balancer.test.")
    async with server_that_answers(dns.rcode.NXDOMAIN, alias) as server:
        found = await network(resolvers=[server])("dns_lookup", domain="shop.test")
    assert found.text == "old-balancer.test does not exist (NXDOMAIN).\nshop.test.  TTL 60  CNAME  old-balancer.test."
