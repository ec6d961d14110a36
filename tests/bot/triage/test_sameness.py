"""The rules for what counts as one fault, and for what a report warrants."""

from datetime import UTC, datetime, timedelta

import pytest

from bot.incidents.report import Fault, Report
from bot.incidents.report import Suspect as Reported
from bot.incidents.sameness import is_news, one_fault, recurs
from bot.triage.analysis.caution import drop_rollback_if_unsure, is_warranted
from bot.triage.analysis.lessons import Lesson
from tools.actions.config import ActionConfig
from tools.diagnosis.types import Diagnosis, NamedFault, Suspect

NOON = datetime(2026, 3, 4, 12, tzinfo=UTC)


def found(service="redis", kind="process.down", confidence="high", *, minutes=0, **fields):
    suspect = Suspect(service, 0.9, (), NOON + timedelta(minutes=minutes), kind and NamedFault(kind, "It is broken."))
    return Diagnosis((suspect,), confidence, **fields)


@pytest.mark.parametrize(
    ("other", "is_one"),
    [
        (found(minutes=30), True),
        (found("redis-server", aliases=("redis",)), True),
        (found(kind=None, confidence="medium"), True),
        (found(kind="process.crashing"), True),
        (found(kind="code.errors"), True),
        (found(kind="code.errors", minutes=-30), False),
        (found(kind="certificate.expiring"), False),
        (found("postgres"), False),
        (found(confidence="low"), False),
        (Diagnosis(), False),
    ],
)
def test_two_alerts_at_once(other, is_one):
    assert one_fault(found(), other) == one_fault(other, found()) == is_one


@pytest.mark.parametrize(
    ("now", "is_same", "replaces"),
    [
        (found(confidence="medium"), True, False),
        (found(), True, True),
        (found(kind=None, confidence="low"), True, False),
        (found(kind="cache.full", confidence="medium"), False, True),
        (found("postgres", confidence="medium"), False, True),
        (found("postgres", confidence="low"), False, False),
        (Diagnosis(nothing_worse=True), False, False),
    ],
)
def test_a_later_look(now, is_same, replaces):
    before = found(confidence="medium")
    assert (recurs(before, now), is_news(before, now)) == (is_same, replaces)


def test_a_look_that_sees_only_what_a_fault_brings_about_is_no_news():
    fault, symptom = found(kind="database.read_only"), found(kind="code.errors")
    assert (is_news(fault, symptom), is_news(symptom, fault)) == (False, True)
    assert is_news(fault, found(kind="code.errors", minutes=30))


@pytest.mark.parametrize(
    ("kind", "diagnosis", "is_recognised"),
    [
        ("process.down", found(signature=("down", "log: something else")), True),
        ("process.down", found(kind="cache.full", signature=("errors", "log: it broke")), False),
        ("process.down", found("postgres"), False),
        ("code.errors", found(kind="code.errors", signature=("latency", "log: it broke")), True),
        ("code.errors", found(kind="code.errors", signature=("errors", "log: something else")), False),
        (None, found(signature=("down", "log: it broke")), True),
        (None, found("cache", aliases=("redis",), signature=("log: it broke",)), True),
        (None, found(signature=("errors", "log: something else")), False),
    ],
)
def test_a_lesson_is_recognised_by_component_and_kind_or_else_by_its_signature(kind, diagnosis, is_recognised):
    lesson = Lesson(suspect="redis", kind=kind, signature=["errors", "log: it broke"])
    assert lesson.matches(diagnosis, "shop") == is_recognised


def blaming(confidence, kind="resource.disk", steps=()):
    suspect = Reported(service="cart", score=0.5, evidence=[], fault=Fault(kind=kind, summary="It is full."))
    words = {"summary": "", "cause": "", "written_by": "evidence", "claims": [], "next_steps": list(steps)}
    return Report(**words, confidence=confidence, suspects=[suspect], service="cart")


@pytest.mark.parametrize(
    ("call", "at_low", "at_medium"),
    [
        (("scale", {"name": "deployment/cart"}), False, True),
        (("scale", {"name": "Cart-V2"}), False, True),
        (("rollback_workload", {"name": "search"}), False, True),
        (("silence", {"alertname": "DiskFull"}), True, True),
    ],
)
def test_a_guess_warrants_nothing_aimed_at_it_and_no_rollback(call, at_low, at_medium):
    assert [is_warranted(call, blaming(level), ["cart-v2"], None) for level in ("low", "medium")] == [at_low, at_medium]


def test_an_action_is_not_warranted_for_a_kind_that_it_does_not_mend():
    restart = ActionConfig(description="Restart", command=["true"], approvers=["web"], when={"fault": "process.*"})
    call = "restart", {"service": "cart"}
    assert not is_warranted(call, blaming("high"), [], restart)
    assert is_warranted(call, blaming("high", "process.down"), [], restart)


def test_a_guess_advises_no_rollback():
    advice = ["Roll back cart.", "Consider rolling cart v2 back.", "Revert it.", "kubectl rollout undo", "回滚 cart"]
    others = ["Read the controller's log, and come back.", "Check the rollout."]
    reports = [blaming(level, steps=advice + others) for level in ("low", "medium")]
    for report in reports:
        drop_rollback_if_unsure(report)
    assert [report.next_steps for report in reports] == [others, advice + others]
