"""How soon 200 questions in 20 channels are answered at Slack's real rates, and how soon a head is posted.

    python -m benchmarks.slack_rates [SECONDS_FOR_AN_ANSWER]

The bot and the stand-ins for Slack and the model share one process, and so one core.
"""

import asyncio
import logging
import statistics
import sys
import tempfile
import time

import structlog

from bot.store.outbox import HEAD
from bot.text.cards import Card, Priority
from tests.bot.slack.harness import running_bot
from tests.fakes.model import says
from tests.fakes.slack import fake_slack

QUESTIONS, CHANNELS, HEADS = 200, 20, 9
ANSWER = "It is the disk."


async def seconds_until(is_done, pause):
    started = time.monotonic()
    while not is_done():
        await asyncio.sleep(pause)
    return time.monotonic() - started


async def time_a_head(slack, bot, number):
    session = await bot.incident(f"incident-{number}")
    await asyncio.sleep(1.1)
    putting = asyncio.create_task(bot.put(session, HEAD, Card("Firing"), Priority.HEAD))
    seconds = await seconds_until(lambda: len(slack.messages) > number, 0.002)
    await putting
    return seconds


async def main(model_seconds):
    async def script(body):
        await asyncio.sleep(model_seconds if body.get("tools") else 0)
        return says(ANSWER)

    with tempfile.TemporaryDirectory() as folder:
        async with fake_slack() as slack, running_bot(slack, script, speed=1, pulse_data_dir=folder) as bot:
            heads = [await time_a_head(slack, bot, number) for number in range(HEADS)]
            print(f"outbox to head: median {statistics.median(heads):.3f} s, slowest {max(heads):.3f} s")
            channels = [slack.add_channel(f"team{number}") for number in range(CHANNELS)]
            asking = asyncio.gather(*(slack.mention("why?", channel=channels[n % CHANNELS]) for n in range(QUESTIONS)))
            seconds = await seconds_until(lambda: sum(each.text == ANSWER for each in slack.messages) >= QUESTIONS, 0.1)
            await bot.idle(slack)
            doubled = sum(len(slack.replies(question)) > 1 for question in await asking)
            print(f"{QUESTIONS} questions answered in {seconds:.1f} s, {doubled} doubled")
            posts, edits = slack.count("chat.postMessage") - HEADS, slack.count("chat.update")
            print(f"{posts} posts, {edits} edits, {len(slack.rate_limited)} rate-limited calls")


if __name__ == "__main__":
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING))
    asyncio.run(main(float(sys.argv[1]) if sys.argv[1:] else 0))
