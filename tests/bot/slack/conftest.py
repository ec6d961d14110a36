import pytest

from tests.bot.slack.harness import SPEED, running_bot
from tests.fakes.slack import fake_slack


@pytest.fixture
async def slack():
    async with fake_slack(speed=SPEED) as slack:
        yield slack
        assert (slack.notified, slack.previewed) == ([], [])


@pytest.fixture
async def bot(slack):
    async with running_bot(slack) as bot:
        yield bot
