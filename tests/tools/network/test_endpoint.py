import asyncio
import ssl
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support import free_port

OK = b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n"


@asynccontextmanager
async def answering(reply, *, tls=None, delay=0, heard=None):
    """Yield the port of a server that reads a request, sends these bytes and hangs up."""

    async def handle(reader, writer):
        try:
            request = await reader.read(4096)
            if heard is not None:
                heard.append(request)
            await asyncio.sleep(delay)
            writer.write(reply)
        finally:
            writer.close()

    async with await asyncio.start_server(handle, "127.0.0.1", 0, ssl=tls) as server:
        yield server.sockets[0].getsockname()[1]


def redirect(location):
    return f"HTTP/1.1 302 Found\r\nLocation: {location}\r\n\r\n".encode()


def certificate(folder, name="web.test", days=90):
    """A server's TLS context, and the self-signed certificate's file."""
    key, subject = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Test authority")
    end = datetime.now(UTC) + timedelta(days=days, hours=1)
    builder = x509.CertificateBuilder(subject, subject, key.public_key(), 1, end - timedelta(days=365), end)
    signed = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    (folder / "cert.pem").write_bytes(signed.public_bytes(pem))
    (folder / "key.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    return context, folder / "cert.pem"


def layers(evidence):
    rows = [line.split() for line in evidence.text.splitlines() if line.startswith("  ") and line[2] != " "]
    return [" ".join(row[:2]) for row in rows]


async def test_a_healthy_site_passes_every_layer(network, tmp_path):
    tls, ca_file, heard = *certificate(tmp_path), []
    async with answering(OK, tls=tls, heard=heard) as port:
        found = await network(ca_file=ca_file)("check_endpoint", target=f"https://me:pw@web.test:{port}/health?a=1")
    assert found.summary.startswith(f"https://web.test:{port}/health?a=1 is up: HTTP 200 OK in ")
    assert "left" not in found.summary
    assert layers(found) == ["DNS ok", "TCP ok", "TLS ok", "HTTP ok"]
    assert "certificate for web.test, issued by CN=Test authority" in found.text
    assert heard[0].startswith(f"GET /health?a=1 HTTP/1.1\r\nHost: web.test:{port}\r\n".encode())
    assert b"Authorization" not in heard[0]


@pytest.mark.parametrize(
    ("made", "trusted", "verdict"),
    [
        ({"days": -3}, True, "fails at TLS: the certificate has expired"),
        ({"name": "other.test"}, True, "fails at TLS: the certificate is for another name"),
        ({}, False, "fails at TLS: the certificate is self-signed"),
        ({"days": 5}, True, "The certificate of web.test has 5 day(s) left"),
    ],
)
async def test_certificate_trouble(network, tmp_path, made, trusted, verdict):
    tls, ca_file = certificate(tmp_path, **made)
    async with answering(OK, tls=tls) as port:
        found = await network(ca_file=ca_file if trusted else None)("check_endpoint", target=f"https://web.test:{port}")
    assert verdict in found.summary
    assert f"certificate for {made.get('name', 'web.test')}," in found.text


@pytest.mark.parametrize(
    ("scheme", "reply", "verdict"),
    [
        ("http://", b"HTTP/1.1 503 Whatever\r\n\r\n", "answers, but with HTTP 503 Service Unavailable"),
        ("http://", b"HTTP/1.1 103 Early Hints\r\n\r\n" + OK, "is up: HTTP 200"),
        ("http://", b"SSH-2.0-OpenSSH\r\n\r\n", "fails at HTTP: the answer is not HTTP"),
        ("http://", b"-ERR unknown command\r\n", "fails at HTTP: the answer is not HTTP"),
        ("http://", b"", "fails at HTTP: the connection was closed with no response"),
        ("https://", OK, "fails at TLS: this port does not speak TLS"),
        ("https://", b"", "fails at TLS: the other side closed the connection"),
        ("", b"", "accepts TCP connections"),
        ("postgresql://", b"", "accepts TCP connections"),
        ("http://", redirect("/again"), "6 in a row suggest a loop"),
        ("http://", redirect("file:///etc/passwd"), "is not a web address"),
        ("http://", redirect("http://no.test/"), "→ http://no.test fails at DNS"),
    ],
)
async def test_the_verdict_names_the_layer(network, scheme, reply, verdict):
    async with answering(reply) as port:
        found = await network()("check_endpoint", target=f"{scheme}web.test:{port}")
    assert found.status == "ok"
    assert verdict in found.summary


async def test_dns_and_tcp_failures(network):
    unknown = await network()("check_endpoint", target="no.test")
    shut = await network(context={"language": "zh"})("check_endpoint", target=f"127.0.0.1:{(port := free_port())}")
    assert unknown.summary == "https://no.test fails at DNS: no.test does not exist (NXDOMAIN)."
    assert shut.summary == f"127.0.0.1:{port} 在 TCP 层失败：连接被拒绝 (127.0.0.1:{port})。"


async def test_a_slow_layer_is_named_and_a_silent_one_times_out(network):
    async with answering(OK, delay=1.1) as port:
        slow, silent = await asyncio.gather(
            network()("check_endpoint", target=f"http://web.test:{port}"),
            network()("check_endpoint", target=f"http://web.test:{port}", timeout=0.5),
        )
    assert "The slow part is HTTP" in slow.summary
    assert silent.summary.endswith("fails at HTTP: no answer in time.")


async def test_one_dead_address_does_not_hide_a_live_one(network):
    async with answering(OK) as port:  # dnsmasq rotates the two addresses
        both = [await network()("check_endpoint", target=f"http://pair.test:{port}") for _ in range(2)]
    assert all("is up" in found.summary for found in both)


async def test_redirects_are_followed(network):
    async with answering(OK) as final, answering(redirect(f"//app.internal:{final}/home")) as first:
        found = await network()("check_endpoint", target=f"http://web.test:{first}")
    assert found.summary.startswith(f"http://web.test:{first} → http://app.internal:{final}/home is up")
    assert layers(found) == ["DNS ok", "TCP ok", "HTTP ok"] * 2


@pytest.mark.parametrize(
    ("reply", "line"),
    [
        (b"HTTP/1.1 200 OK\r\n\r\n203.0.113.9\n", "Public address: 203.0.113.9"),
        (b"HTTP/1.1 200 OK\r\n\r\n<html>" + b"x" * 9000, "Public address unknown: web.test gave no address"),
    ],
    ids=["address", "page"],
)
async def test_the_public_address_is_looked_up_only_when_asked(network, reply, line):
    heard = []
    async with answering(reply, heard=heard) as port:
        call = network(public_address_url=f"http://web.test:{port}")
        assert "Public address" not in (await call("network_info")).text
        assert not heard
        assert line in (await call("network_info", public_address=True)).text
