import pytest

from bot.triage.replay import keeper


@pytest.fixture(autouse=True)
def kept_at_once(monkeypatch):
    monkeypatch.setattr(keeper, "REPORT_FIRST_SECONDS", 0)
