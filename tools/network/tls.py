"""The TLS handshake, and what a certificate says."""

import asyncio
import ssl
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Self

from cryptography import x509

from engine.language import Language, Phrase
from engine.text import clip, one_line
from tools.network.target import Address, Host
from tools.network.tcp import connected
from tools.network.wording import system_reason

CERTIFICATE = Phrase(
    "certificate for {names}, issued by {issuer}, valid {start:%Y-%m-%d} to {end:%Y-%m-%d %H:%M} UTC",
    "证书适用于 {names}，签发者 {issuer}，有效期 {start:%Y-%m-%d} 至 {end:%Y-%m-%d %H:%M} UTC",
)
NOT_TLS = Phrase("this port does not speak TLS; try http://", "该端口未使用 TLS，请试试 http://")
_WRONG_NAME = Phrase("the certificate is for another name", "证书与主机名不匹配")
_SELF_SIGNED = Phrase(
    "the certificate is self-signed, or its authority is not in network.ca_file",
    "证书是自签名的，或其签发机构不在 network.ca_file 中",
)
_FAULTS = {  # by OpenSSL's verify code
    9: Phrase("the certificate is not valid yet", "证书尚未生效"),
    10: Phrase("the certificate has expired", "证书已过期"),
    18: _SELF_SIGNED,
    19: _SELF_SIGNED,
    20: Phrase(
        "the certificate's issuer is unknown: the server omits an intermediate, or network.ca_file lacks the authority",
        "证书的签发者未知：服务器缺少中间证书，或 network.ca_file 中没有该签发机构",
    ),
    62: _WRONG_NAME,
    64: _WRONG_NAME,
}


@dataclass(frozen=True)
class Certificate:
    names: list[str]
    issuer: str
    start: datetime
    end: datetime

    @classmethod
    def of(cls, writer: asyncio.StreamWriter) -> Self:
        parsed = x509.load_der_x509_certificate(writer.get_extra_info("ssl_object").getpeercert(binary_form=True))
        names = [parsed.subject.rfc4514_string()]
        with suppress(x509.ExtensionNotFound):
            alternatives = parsed.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
            names = [str(name.value) for name in alternatives]
        return cls(names, parsed.issuer.rfc4514_string(), parsed.not_valid_before_utc, parsed.not_valid_after_utc)

    @property
    def days_left(self) -> int:
        return (self.end - datetime.now(UTC)).days

    def describe(self, language: Language) -> str:
        names, issuer = (clip(one_line(text), 150) for text in (", ".join(self.names), self.issuer))
        return CERTIFICATE(language, names=names, issuer=issuer, start=self.start, end=self.end)


@cache
def trusting(ca_file: Path | None) -> ssl.SSLContext:
    """Reads files, so call it in a thread."""
    context = ssl.create_default_context()
    if ca_file:
        context.load_verify_locations(ca_file)
    return context


async def untrusted_certificate(host: Host, address: Address, port: int, timeout: float) -> Certificate | None:
    """A failed handshake keeps no certificate, so a second one fetches it. Nothing is sent over that one."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    with suppress(OSError, ValueError):
        async with asyncio.timeout(timeout), connected(address, port, timeout) as (_, writer):
            await writer.start_tls(context, server_hostname=str(host))
            return Certificate.of(writer)
    return None


def why_failed(error: OSError, language: Language) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return _FAULTS[error.verify_code](language) if error.verify_code in _FAULTS else error.verify_message
    if not isinstance(error, ssl.SSLError):
        return system_reason(error, language)
    if error.reason in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE", "PACKET_LENGTH_TOO_LONG"):
        return NOT_TLS(language)
    return (error.reason or str(error)).replace("_", " ").lower()
