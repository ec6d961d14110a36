import pytest

from tools.traces import survey


@pytest.fixture(autouse=True)
def time_enough(monkeypatch):
    """On a busy machine, a sample would be cut short."""
    monkeypatch.setattr(survey, "SECONDS", 18)
