import pytest

from tests.bot.slack.harness import SPEED, running_bot
from tests.fakes.slack import fake_slack


@pytest.fixture(autouse=True)
def no_safety_look(monkeypatch):
    """Or a card that fails to wake the sender would only be late."""
    monkeypatch.setattr("bot.store.bells.LONGEST_NAP_SECONDS", 600)


@pytest.fixture
async def slack():
    async with fake_slack(speed=SPEED) as slack:
        yield slack
        assert (slack.notified, slack.previewed) == ([], [])
        in_threads = (each for each in slack.messages + slack.private if each.thread and each.from_bot)
        assert [each for each in in_threads if "/pulse" in each.shown] == []  # Slack takes no slash command there


@pytest.fixture
async def bot(slack):
    async with running_bot(slack) as bot:
        yield bot
