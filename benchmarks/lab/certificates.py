"""A certificate authority for one run."""

from pathlib import Path

from benchmarks.lab.host import SETTINGS, call

AUTHORITY, _AUTHORITY_KEY = SETTINGS / "ca.crt", SETTINGS / "ca.key"
_REQUEST = ["openssl", "req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"]


def make_authority() -> None:
    call(*_REQUEST, "-subj", "/CN=Example CA", "-days", "3650", "-keyout", _AUTHORITY_KEY, "-out", AUTHORITY)


def path(name: str) -> Path:
    return SETTINGS / f"{name}.pem"


def issue(name: str, days: int) -> Path:
    """One file with the key and the certificate, as HAProxy takes them."""
    key, certificate, both = SETTINGS / f"{name}.key", SETTINGS / f"{name}.crt", path(name)
    subject = ["-subj", f"/CN={name}", "-addext", f"subjectAltName=DNS:{name}"]
    signer = ["-CA", AUTHORITY, "-CAkey", _AUTHORITY_KEY]
    call(*_REQUEST, *subject, *signer, "-days", str(days), "-keyout", key, "-out", certificate)
    both.write_text(certificate.read_text() + key.read_text())
    return both
