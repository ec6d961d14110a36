"""A report's runbooks: the alert's own, and one for the fault behind it."""

from pathlib import Path

import pytest

from bot.triage.analysis.case import Case
from bot.triage.analysis.runbooks import FAULT_NAMES, related_to, runbook_for_fault, runbooks_for
from engine.memory.note import Note
from engine.memory.notebook import Notebook
from tests.bot.harness import alert, running_bot, write_outage
from tests.tools.diagnosis.history import ALERTED
from tests.tools.diagnosis.scenes import Scenes
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.kinds import KINDS
from tools.diagnosis.types import Diagnosis, NamedFault, Suspect, Symptom

TITLES = [
    "Redis is down",
    "KubeAPIDown",
    "KubeletServerCertificateExpiration",
    "MySQL lock waits",
    "Payments high latency",
    "Troubleshooting Postgres replication lag",
    "磁盘空间不足 (MySQL)",
]


@pytest.fixture
async def notebook(tmp_path):
    notebook = Notebook(tmp_path / "notes")
    for title in TITLES:
        await notebook.save(Note(title=title, body="Call the owner."))
    await notebook.save(Note(title="When writes are refused", aliases=("database.read_only",), body="Fail back."))
    return notebook


@pytest.mark.parametrize(
    ("kind", "technology", "component", "title"),
    [
        ("process.down", "redis", "sessions", "Redis is down"),
        ("process.down", "memcached", "sessions", "A scrape target is down"),
        ("process.down", "service", "api", "A scrape target is down"),
        ("database.lock", "mysql", "orders", "MySQL lock waits"),
        ("database.lock", "postgresql", "orders", None),
        ("database.replication_lag", "postgresql", "orders", "Troubleshooting Postgres replication lag"),
        ("database.read_only", "mysql", "orders", "When writes are refused"),
        ("code.slow", "service", "payments", "Payments high latency"),
        ("code.slow", "service", "cart", "High latency"),
        ("resource.cpu", "service", "payments", "High CPU or throttling"),
        ("resource.disk", "mysql", "orders", "磁盘空间不足 (MySQL)"),
        ("resource.disk", "machine", "db-1", "A disk is filling up"),
        ("certificate.expiring", "machine", "edge", "A TLS certificate is expiring"),
        ("queue.backlog", "kafka", "events", "Kafka consumer lag"),
        ("queue.backlog", "rabbitmq", "events", None),
        ("process.crashing", "service", "cart", None),
        ("plugin.jammed", "service", "cart", None),
    ],
)
async def test_a_fault_finds_the_runbook_for_its_kind_and_technology(notebook, kind, technology, component, title):
    note = await runbook_for_fault(notebook, kind, technology, component)
    assert (note and note.title) == title


def test_every_kind_has_names_and_every_name_a_kind():
    assert {kind if kind in FAULT_NAMES else kind.partition(".")[0] for kind in KINDS} == FAULT_NAMES.keys()


@pytest.mark.parametrize(
    ("name", "confidence", "found"),
    [
        ("HighErrorRate", "high", ["high-error-rate", "pod-restarts"]),
        ("KubePodCrashLooping", "high", ["pod-restarts"]),
        ("CheckoutLatencyTooHigh", "medium", ["pod-restarts"]),
        ("CheckoutLatencyTooHigh", "low", ["high-latency"]),
    ],
)
async def test_the_alerts_words_are_the_last_resort(notebook, name, confidence, found):
    suspect = Suspect("cart", 0.9, (), fault=NamedFault("process.crashing", "It has restarted 9 times."))
    case = Case(name, Symptom(ALERTED, {"namespace": "shop"}))
    notes = await runbooks_for(notebook, case, Diagnosis((suspect,), confidence)) or await related_to(notebook, case)
    assert [note.stem for note in notes] == found


async def test_the_technology_comes_from_the_map(notebook, tmp_path):
    scenes = Scenes()

    @scenes()
    def a_dead_store(site):
        site.app("shop", 8001, failing=1)
        site.exporter("sessions", 9121, "redis_up", 0)
        site.alert("StoreGone", job="sessions")

    [(site, _)] = scenes.values()
    with scenes.served(tmp_path) as url:
        diagnosis = await site.ask(Diagnoser.diagnose, url, tmp_path)
    assert diagnosis.suspects[0].service == "sessions"
    [note] = await runbooks_for(notebook, Case("StoreGone", site.symptom), diagnosis)
    assert note.title == "Redis is down"


async def test_the_report_offers_the_faults_runbook_after_the_alerts():
    write_outage()
    Path("notes").mkdir()
    Path("notes/errors.md").write_text("---\naliases: [HighErrorRate]\n---\nLook downstream.")
    Path("notes/pool.md").write_text("# Connection pool exhausted\n\nLook for a leak.")
    async with running_bot() as bot:
        await bot.post(alert(service="storefront"))
        report = (await bot.incident()).report
    assert report.runbook == "errors.md"
    assert [each.file for each in report.runbook_notes] == ["errors.md", "pool.md"]
