"""A certificate authority for one run."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.lab.host import SETTINGS, call

AUTHORITY, _AUTHORITY_KEY = SETTINGS / "ca.crt", SETTINGS / "ca.key"
_REQUEST = ["openssl", "req", "-nodes", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"]
_SIGNING = """
[ca]
default_ca = lab
[lab]
database = {ledger}
serial = {folder}/serial
new_certs_dir = {folder}
default_md = sha256
copy_extensions = copy
policy = names
[names]
commonName = supplied
"""


def in_days(days: float) -> datetime:
    return datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=round(days * 86_400))


def make_authority() -> None:
    call(*_REQUEST, "-x509", "-subj", "/CN=Example CA", "-days", "3650", "-keyout", _AUTHORITY_KEY, "-out", AUTHORITY)


def path(name: str) -> Path:
    return SETTINGS / f"{name}.pem"


def issue(name: str, until: datetime) -> Path:
    """One file with the key and the certificate, as HAProxy takes them."""
    key, certificate, both = SETTINGS / f"{name}.key", SETTINGS / f"{name}.crt", path(name)
    subject = ["-subj", f"/CN={name}", "-addext", f"subjectAltName=DNS:{name}"]
    request, ledger = SETTINGS / "request.csr", SETTINGS / "issued.txt"
    ledger.write_text("")
    (settings := SETTINGS / "ca.cnf").write_text(_SIGNING.format(ledger=ledger, folder=SETTINGS))
    call(*_REQUEST, "-new", *subject, "-keyout", key, "-out", request)
    # Only `ca` takes an end to the second.
    signer = ["-config", settings, "-cert", AUTHORITY, "-keyfile", _AUTHORITY_KEY, "-batch", "-notext", "-rand_serial"]
    call("openssl", "ca", *signer, "-enddate", f"{until:%Y%m%d%H%M%SZ}", "-in", request, "-out", certificate)
    both.write_text(certificate.read_text() + key.read_text())
    return both
