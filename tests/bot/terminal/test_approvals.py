from pathlib import Path

import pytest

from tests.fakes.model import calls, says


@pytest.fixture(autouse=True)
def proposed(pulseagent, model, actions):
    """Proposal 1 is the terminal's to decide, and 2 is not."""
    model([calls(("restart_service", {"service": "cart"})), calls(("wipe", {})), says("Two proposals.")])
    return pulseagent("ask", "fix it")


def test_an_approved_action_runs_once_and_is_audited(pulseagent):
    assert "mkdir restarted-cart" in pulseagent("proposals").out
    assert not Path("restarted-cart").exists()
    assert pulseagent("approve", 1).status == 0
    Path("restarted-cart").rmdir()
    again = pulseagent("approve", 1)
    assert again.status == 1
    assert "already settled" in again.err
    assert not Path("restarted-cart").exists()
    assert "restarted-cart" not in pulseagent("proposals").out

    entries = [entry for entry in pulseagent("audit", "--json").json if entry["proposal_id"] == 1]
    assert [entry["event"] for entry in entries] == ["proposed", "approved", "running", "done"]
    assert entries[1]["actor"] == "terminal"
    assert pulseagent("audit", "--last", 1).out.split()[1:5] == ["done", "PulseAgent", "#1", "restart_service"]


def test_a_rejected_action_never_runs(pulseagent):
    assert [pulseagent(word, 1).status for word in ("reject", "approve")] == [0, 1]
    assert not Path("restarted-cart").exists()


def test_an_action_that_fails_gives_status_1(pulseagent):
    Path("restarted-cart").mkdir()
    ran = pulseagent("approve", 1)
    assert ran.status == 1
    assert "but it failed" in ran.out


def test_the_terminal_decides_only_where_it_is_listed(pulseagent, proposed):
    assert "pulseagent approve 1" in proposed.out
    assert "pulseagent approve 2" not in proposed.out
    refused, unknown = pulseagent("approve", 2), pulseagent("approve", 99)
    assert (refused.status, unknown.status) == (1, 1)
    assert "U012ABCDEF" in refused.err
    assert "no such proposal" in unknown.err
    assert not Path("wiped").exists()


def test_nothing_runs_during_a_pause(pulseagent):
    assert "`pulseagent resume`" in pulseagent("pause").out
    refused = pulseagent("approve", 1)
    assert refused.status == 1
    assert "`pulseagent resume`" in refused.err
    assert not Path("restarted-cart").exists()
    assert [pulseagent("resume").status, pulseagent("approve", 1).status] == [0, 0]
