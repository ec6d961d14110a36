"""What is seen from outside, by blackbox_exporter: probes that fail or are slow, and certificates."""

from collections.abc import Iterator
from datetime import UTC, datetime

from engine.language import Phrase
from tools.diagnosis import trends
from tools.diagnosis.advice import advice
from tools.diagnosis.faults import Fault, Proof
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.inspect.look import Look, matching
from tools.diagnosis.inspect.pulses import is_alive
from tools.diagnosis.map.sitemap import ENDPOINT
from tools.diagnosis.map.technology import Technology
from tools.diagnosis.observations import Reading
from tools.diagnosis.proofs import moved
from tools.diagnosis.trends import Spell
from tools.diagnosis.words import amount, duration, quotable, say, since

SOON, ASKED_SOON = 14 * 86_400, 45 * 86_400
QUICK = 1  # second: a probe that fails sooner was turned away, and did not time out
_BAD_CERTIFICATE = (
    r"certificate (?:has expired|verify failed|is not valid|is valid for)|x509: "
    r"|CERT_HAS_EXPIRED|PKIX path|self.signed cert"
)

_EXPIRES = Phrase(
    "The certificate of {what} expires in {length}, on {date}.", "{what} 的证书将在 {length}后（{date}）过期。"
)
_EXPIRED = Phrase(
    "The certificate of {what} expired {length} ago, on {date}.", "{what} 的证书已于 {length}前（{date}）过期。"
)
_VALID_UNTIL = Phrase("{name}: the certificate of {what} is valid until {date}", "{name}：{what} 的证书有效期至 {date}")
_REJECTED = Phrase(
    'The certificate of {title} is rejected{since}: "{line}".', '{title} 的证书被拒绝{since}："{line}"。'
)
_HANDSHAKE = Phrase(
    "TLS to {instance} fails at once{since}, although {title} is up: its certificate is likely invalid.",
    "到 {instance} 的 TLS 连接立即失败{since}，但 {title} 在运行：其证书很可能无效。",
)
_RENEW = Phrase("Renew the certificate, and reload the server that presents it.", "更新证书，并重载使用它的服务器。")
_SEE_CERTIFICATE = Phrase(
    "See what it presents with `openssl s_client`, and replace it.", "用 `openssl s_client` 查看其证书并更换。"
)
_ANSWERS = Phrase("{instance} answers {status}{since}.", "{instance} 返回 {status}{since}。")
_NO_ANSWER = Phrase("{instance} does not answer{since}.", "{instance} 无响应{since}。")
_REFUSES = Phrase(
    "{title} is down{since}: {instance} refuses connections.", "{title} 已宕机{since}：{instance} 拒绝连接。"
)
_SLOW = Phrase(
    "{instance} takes {now} to answer{since}, up from {before}.",
    "{instance} 的响应耗时为 {now}{since}，此前为 {before}。",
)


def inspect(look: Look) -> Iterator[Fault]:
    yield from _certificates(look)
    failing = look.spells("probe", lambda success: not success, least=2)[:1]
    yield from (_failed(look, reading, spell) for reading, spell in failing)
    for reading, spell in [] if failing or look.health.is_timed else look.rises("probe time", times=3, by=0.2)[:1]:
        values = {
            "now": amount(spell.level, "seconds"),
            "before": amount(spell.usual, "seconds"),
            "since": since(spell.since),
        }
        summary, steps = say(_SLOW, instance=reading.labels["instance"], **values), advice("code.slow", look.name)
        yield look.fault(
            "code.slow",
            summary,
            since=spell.since,
            proofs=[moved(reading, spell)],
            steps=steps,
            shown=False,
            delay=spell.added,
        )


def _failed(look: Look, reading: Reading, spell: Spell) -> Fault:
    instance = reading.labels["instance"]
    status, took = look.latest("status", reading), look.latest("probe time", reading) or 0
    values = {"instance": instance, "title": look.title, "status": f"{status or 0:.0f}", "since": since(spell.since)}
    behind = [look, *(look.site[name] for name in look.site.graph.callees(look.name))]
    is_up = any(is_alive(each, spell.points[0][0]) for each in behind)
    if status:
        kind, summary = "code.errors", say(_ANSWERS, **values)
    elif took >= QUICK:
        kind, summary = "code.slow" if is_up else "process.down", say(_NO_ANSWER, **values)
    elif is_up and instance.startswith("https:"):
        kind, summary = "certificate.invalid", say(_HANDSHAKE, **values)
    else:
        kind, summary = "process.down", say(_REFUSES if not is_up else _NO_ANSWER, **values)
    steps = [say(_SEE_CERTIFICATE)] if kind == "certificate.invalid" else advice(kind, look.name)
    shown = (
        kind == "process.down"
        and took < QUICK
        and not is_up
        and (look.component.technology != ENDPOINT or len(behind) == 1)
    )
    waits_on = frozenset(each.name for each in behind[1:] if look.component.technology == ENDPOINT)
    return look.fault(
        kind, summary, since=spell.since, proofs=[moved(reading, spell)], steps=steps, shown=shown, waits_on=waits_on
    )


def _certificates(look: Look) -> Iterator[Fault]:
    """A probe that rejects a certificate does not report its date, so the last one that was seen counts."""
    for reading in look.readings["certificate"]:
        known = [value for at, value in reading.points if at <= look.seen.now + look.seen.step]
        left = known[-1] - look.seen.now if known else ASKED_SOON
        is_current = trends.current(reading.points, look.seen) is not None
        if left < 0 or (is_current and left < (ASKED_SOON if look.is_asked_about("certificate") else SOON)):
            what = reading.labels.get("name") or reading.labels.get("subject_CN") or reading.labels["instance"]
            values = {"what": what, "date": f"{datetime.fromtimestamp(known[-1], UTC):%Y-%m-%d %H:%M} UTC"}
            proof = Proof(
                say(_VALID_UNTIL, name=look.name, **values), "query_prometheus", reading.query, source=reading.source
            )
            yield look.fault(
                "certificate.invalid" if left < 0 else "certificate.expiring",
                say(_EXPIRED if left < 0 else _EXPIRES, length=duration(abs(left)), **values),
                since=None,
                proofs=[proof],
                lines=look.complaints(_BAD_CERTIFICATE) if left < 0 else (),
                steps=[say(_RENEW)],
                harmful=left < 0,
                undated=True,
                labels={label: reading.labels[label] for label in ("instance", "name") if label in reading.labels},
            )
    if rejected := trends.burst(matching(_BAD_CERTIFICATE, look.mentions), look.seen):
        summary = say(
            _REJECTED, title=look.title, since=since(rejected.since), line=quotable(rejected.complaint.point, 120)
        )
        yield look.fault("certificate.invalid", summary, since=None, lines=[rejected], steps=[say(_SEE_CERTIFICATE)])


RECOGNISER = Inspector(technology=Technology(ENDPOINT, "endpoint", prefixes=("probe_",), signs=("probe_success",)))
INSPECTOR = Inspector(
    each=inspect,
    needs=[
        Need("probe", "probe_success{$mine}"),
        Need("probe time", "probe_duration_seconds{$mine}", "seconds"),
        Need("status", "probe_http_status_code{$mine}"),
        Need("certificate", "probe_ssl_earliest_cert_expiry{$mine}"),
        Need("certificate", "ssl_cert_not_after{$mine}"),
        Need("certificate", "x509_cert_not_after{$mine}"),
        Need("certificate", "certmanager_certificate_expiration_timestamp_seconds{$mine} > 0"),
    ],
)
