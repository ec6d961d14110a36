import pytest

from bot.triage.analysis.claims import evidence_ids, faults_of
from engine.evidence import record
from engine.result import Result
from engine.scratch import ScratchEvidence

SERVICES = {"payments", "checkout", "cart"}
METRICS = """payments: error ratio 0.001 → 0.3817 from 2026-03-01T03:12:40Z
payments: p99 latency 1.52 s; memory 1610612736; 1,204 requests; upstream 10.0.3.7"""
LOGS = 'payments ERROR ×412: pool exhausted after 5000 ms, host="orders-db"'
DIGEST = """57 errors in 708 log records for /route|deadlock/ from 2026-03-01T03:10:00Z to 2026-03-01T03:15:00Z.
Errors/records: payments 57/354
NEW ERROR payments ×57 03:12:40–03:14:56: order 9921 failed: no route to 'ledger'"""


@pytest.fixture
async def evidence():
    store = ScratchEvidence()
    await record(store, "query_prometheus", Result(METRICS))
    await record(store, "search_logs", Result(LOGS, detail="ERROR deadlock on row 7731\nINFO served in 86 ms"))
    await record(store, "search_logs", Result('No line matches "disk full".', "empty", query="disk full"))
    await record(store, "sub_agent", Result("cart lost 99% of its pods"))
    await record(store, "query_database", Result("refused: SELECT 'cart is locked'", "error"))
    await record(store, "search_logs", Result(DIGEST))
    await record(store, "changes", Result("No changes were seen from 2026-03-01T02:15:00Z to 2026-03-01T03:15:00Z."))
    await record(
        store, "query_prometheus", Result('1 series\nup{instance="10.0.3.7:80", job="payments"} 0', query="up == 0")
    )
    return store


@pytest.mark.parametrize(
    ("claim", "ids"),
    [
        ("payments errors rose from 0.1% to 38% at 03:12:40", ["E1"]),
        ("Payments: 38.2% errors since 03:12 on 2026-03-01 [E1]", ["E1"]),
        ("errors began around 03:13", ["E1"]),
        ("p99 is 1,520 ms, or 1.5s", ["E1"]),
        ("memory is at 1.5 GiB (1.6 GB)", ["E1"]),
        ("about 1.2k requests went to 10.0.3.7", ["E1"]),
        ('about 400 lines say "Pool exhausted … 5000 ms"', ["E2"]),
        ("it waits 5 s for orders-db, and it's the pool that isn't free", ["E2"]),
        ("the log has `deadlock on row`, for row 7731", ["E2"]),
        ("payments 的错误率在 03:12:40 升至38%，日志出现「pool exhausted」412次", ["E1", "E2"]),
        ('there is no "disk full" in the logs', ["E3"]),
        ("the database could not be queried", ["E5"]),
        ("payments logged 57 errors in the last 5 minutes", ["E6"]),
        ("57 of 354 records (16%) are errors", ["E6"]),
        ("errors ran 03:12:40-03:14:56 on March 1", ["E6"]),
        ("errors rose from 0.1% to 38%, about 380x", ["E1"]),
        ("p99 is over 1 s", ["E1"]),
        ("57 of 354 records are errors, which leaves 297", ["E6"]),
        ('the logs do not contain "disk full"', ["E3"]),
        ("`search_logs` shows per-service errors: (1) payments-service is the #1 source", ["E6"]),
        ('the log says `order <id> failed: no route to "ledger"`', ["E6"]),
        ("No deploy of payments or cart in the past 1 hour", ["E7"]),
        ("过去 60 分钟内 payments 没有变更", ["E7"]),
        ('`up{job="payments"}` is 0', ["E8"]),
    ],
)
async def test_a_supported_claim_passes(evidence, claim, ids):
    assert await faults_of(claim, ids, evidence, SERVICES) == []


@pytest.mark.parametrize(
    ("claim", "ids", "fault"),
    [
        ("payments is broken", [], "cites no evidence"),
        ("payments is broken", ["E1", "E9"], "there is no E9"),
        ("errors rose to 83%", ["E1"], "83% is not in E1"),
        ("错误率升至83%", ["E1"], "83% is not in E1"),
        ("errors rose to 38%", ["E2"], "38% is not in E2"),
        ("p99 is 1.52 ms", ["E1"], "1.52 ms is not in E1"),
        ("500 lines say so", ["E2"], "500 is not in E2"),
        ("40 pods restarted", ["E1"], "40 is not in E1"),
        ("requests take 86 ms", ["E2"], "86 ms is not in E2"),
        ("it began at 03:02:40", ["E1"], "03:02:40 is not in E1"),
        ("the upstream is 10.0.3.9", ["E1"], "10.0.3.9 is not in E1"),
        ('the log says "out of memory"', ["E2"], '"out of memory" is not in E2'),
        ("checkout has errors", ["E1"], "checkout is not in E1"),
        ("billing-service has errors", ["E1"], "billing-service is not in E1"),
        ('the log says "disk full"', ["E3"], "found nothing"),
        ("cart lost 99% of its pods", ["E4"], "not from a source"),
        ("cart is locked", ["E5"], "failed"),
        ("the database shows no locks", ["E5"], "failed"),
        ('cart could not write: "disk full"', ["E3"], "found nothing"),
        ("57 of 354 records (61%) are errors", ["E6"], "61% is not in E6"),
        ("errors have lasted 20 minutes", ["E6"], "20 minutes is not in E6"),
        ("errors ran 03:12-03:44", ["E6"], "03:44 is not in E6"),
        ("p99 is over 2 s", ["E1"], "2 s is not in E1"),
        ("100% of requests fail", ["E8"], "100% is not in E8"),
        ('the log says "deadlock"', ["E6"], "is not in E6"),
        ("payments-5f6585d649-zzzzz is slow", ["E1"], "zzzzz is not in E1"),
        ("no deploy was seen, but cart is down", ["E7"], "cart is not in E7"),
        ('`up{job="cart"}` is 0', ["E8"], "is not in E8"),
    ],
)
async def test_an_unsupported_claim_is_told_why(evidence, claim, ids, fault):
    assert fault in "; ".join(await faults_of(claim, ids, evidence, SERVICES))


def test_ids_are_read_as_models_write_them():
    assert evidence_ids(["[E2]", "e5, E2", "the logs"]) == ["E2", "E5"]
