"""A busy night around the real process: people ask, alerts fire and fixes are approved, while it is being killed.

Every question and alert has a name of its own, which the stand-ins repeat. So what was lost or doubled can be counted
from outside, with no look at the store.
"""

import asyncio
import itertools
import re
import time
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import aiohttp
from aiohttp import web

from tests.bot.harness import alert, resolved, webhook
from tests.fakes.loki import FakeLoki
from tests.fakes.model import calls, fake_model, says, stalls, tool_names
from tests.fakes.slack import ALICE, BOB, fake_slack
from tests.support import serving

CHANNELS = 8
PATIENCE_SECONDS = 120  # for any one thing that should happen
UNFINISHED = re.compile("Thinking…|Running|is investigating|Watching|⏳")


class Shift:
    def __init__(self, random):
        self.random = random
        self.urls = []  # of the replicas, which take webhooks in turn
        self.kills = 0
        self.is_over = False
        self.conversations = []  # each a list of the messages that asked
        self.faults = []  # each one's number
        self.restarts = Counter()  # by fault
        self.steps = defaultdict(list)  # by question or fault: (how far its run had come, kills so far)
        self.older_messages = Counter()  # by fault, those of kinds that only the release posts
        self.overdue = []
        self.stuck = set()  # the questions and faults whose second model reply, or whose fix, never ends
        self._numbers = itertools.count(1)
        self._turns = itertools.count()

    @property
    def env(self):
        return self.slack.env | {"OPENAI_BASE_URL": self.model.url, "OPENAI_MODEL": self.model.name}

    @property
    def config(self):
        restart = {
            "description": "Restart one service",
            "http": {"url": f"{self.shop_url}/restart/{{service}}"},
            "parameters": {"service": {"pattern": "svc[0-9]+"}},
            "when": {"arguments": {"service": "{labels.service}"}},
            "approvers": [ALICE, BOB],
        }
        return {
            "sources": {"loki": {"type": "loki", "url": self.shop_url}},
            "actions": {"restart": restart},
            "routes": [{"match": {"team": f"t{n}"}, "channel": f"#alerts{n}"} for n in range(CHANNELS)],
            "triage": {"threads_per_minute": 1000, "fix_holds_for": "1s"},
        }

    @property
    def calls_made(self):
        """By the bot, to anything."""
        return len(self.slack.calls) + sum(map(len, self.steps.values())) + self.restarts.total()

    # What people and alerts do

    async def keep_busy(self, at_once):
        """So many conversations and so many incidents at all times, until it `is_over` and the last has ended."""

        async def repeat(story):
            while not self.is_over:
                try:
                    await story()
                except TimeoutError as error:
                    self.overdue.append(str(error))

        await asyncio.gather(*(repeat(story) for story in (self.converse, self.have_an_incident) * at_once))

    async def converse(self):
        """Up to three questions in a thread, some without waiting for the answer to the one before."""
        number = next(self._numbers)
        asked = [await self.slack.mention(f"why question-{number}?", channel=f"#team{number % CHANNELS}")]
        self.conversations.append(asked)
        for _ in range(self.random.randrange(3)):
            await _until("an acknowledgement", lambda: not self.slack.unacknowledged)
            await asyncio.sleep(self.random.uniform(0, 2))
            asked.append(await self.slack.say(f"why question-{next(self._numbers)}?", thread=asked[0]))
        last = _questions_in(asked[-1].text)[0]
        await _until(f"the answer to {last}", lambda: last in _questions_in(self.slack.said_in(asked[0])))

    async def have_an_incident(self):
        """It fires, two people approve the fix at once, and it resolves."""
        number = next(self._numbers)
        firing = alert(f"Fault{number}x", service=f"svc{number}", team=f"t{number % CHANNELS}")
        await self.post(firing)
        self.faults.append(number)
        card, *_ = await _until(f"a proposal for fault {number}", lambda: self.replies(number, "/restart/"))
        await asyncio.gather(self._approve(card, ALICE), self._approve(card, BOB))
        await _until(f"the fix of fault {number}", lambda: re.search("and done|outcome unknown", card.shown))
        await self.post(resolved(firing))
        if "and done" in card.shown:
            await _until(f"a verdict on fault {number}", lambda: self.replies(number, "The fix held"))

    async def post(self, *alerts):
        """As Alertmanager does: again and again, until it gets a 200."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            url = self.urls[next(self._turns) % len(self.urls)]
            with suppress(aiohttp.ClientError):
                async with self.http.post(f"{url}/api/alerts", json=webhook(*alerts), raise_for_status=True):
                    return
            await asyncio.sleep(0.2)
        raise TimeoutError("no webhook was taken")

    async def _approve(self, card, user):
        """Slack does not repeat a click. It shows a warning, and the person clicks again."""
        while "Approve" in card.buttons and not await self.slack.press(card, "Approve", user=user):
            pass

    # What the model and the shop do

    def script(self, body):
        """Two searches of the logs, and then the answer or the report."""
        messages = body["messages"]
        begun = max(n for n, each in enumerate(messages) if n == 0 or _is_answer(each))
        searches = sum(each["role"] == "tool" for each in messages[begun:])
        said = "\n".join(each["content"] for each in messages[begun:] if each["role"] == "user")
        is_triage = "submit_report" in tool_names(body)
        names = re.findall(r"Fault\d+x" if is_triage else r"\] \w+: why (question-\d+)", said)
        self.steps[names[0]].append((2 * searches, self.kills))
        if searches == 1 and names[0] in self.stuck:
            return stalls()
        if searches < 2:
            return calls(("search_logs", {"query": f"{names[0]}-step{2 * searches + 1}"}), delay=0.03)
        if not is_triage:
            return says(f"Here is what I found out about {', '.join(names)}.", delay=0.12)
        words = "The logs show nothing new."
        report = {"summary": words, "cause": words, "confidence": "low", "claims": [], "next_steps": ["Restart it."]}
        return calls(("submit_report", report), delay=0.01)

    def shop(self):
        @web.middleware
        async def slowly(request, handler):
            if search := re.search(r"(Fault\d+x|question-\d+)-step(\d+)", request.query.get("query", "")):
                self.steps[search[1]].append((int(search[2]), self.kills))
            await asyncio.sleep(0.1)
            return await handler(request)

        async def restart(request):
            self.restarts[int(request.match_info["number"])] += 1
            await asyncio.sleep(PATIENCE_SECONDS if f"Fault{request.match_info['number']}x" in self.stuck else 0.3)
            return web.Response(text="restarted")

        app = FakeLoki().app
        app.middlewares.append(slowly)
        app.router.add_post("/restart/svc{number}", restart)
        return app

    # What must hold

    async def broken_promises(self):
        """Once the last edits have had time to arrive."""
        with suppress(TimeoutError):
            await _until("quiet", lambda: not any(self._unfinished()))
        found = self._unfinished(), self._of_answers(), self._of_incidents(), self._of_steps()
        return [*self.overdue, *itertools.chain(*found), *map(str, self.slack.refused + self.model.refused)]

    def _unfinished(self):
        yield from (f"left unfinished: {each}" for each in self.slack.messages if UNFINISHED.search(each.shown))
        for number in self.faults:
            if not any("resolved" in thread[0].shown for thread in self.threads(number)):
                yield f"fault {number} is not shown as resolved"

    def _of_answers(self):
        for asked in self.conversations:
            answers = [_questions_in(reply.shown) for reply in self.slack.replies(asked[0])]
            if not all(answers) or [*itertools.chain(*answers)] != [_questions_in(each.text)[0] for each in asked]:
                yield f"not one answer to each question, in order: {self.slack.thread(asked[0])}"

    def _of_incidents(self):
        for number in self.faults:
            done = len(self.replies(number, "and done"))
            expected = {"Written by": 1, "/restart/": 1, "The fix held": done}
            counts = {words: len(self.replies(number, words)) for words in expected}
            threads, length = self.threads(number), 3 + self.older_messages[number]  # a verdict is on its proposal
            if counts != expected or [len(thread) for thread in threads] != [length]:
                yield f"fault {number} has not one thread with one of each card: {threads}"
            if not done <= self.restarts[number] <= 1:
                yield f"the fix of fault {number} ran {self.restarts[number]} times"

    def _of_steps(self):
        """Only the step that a kill cut off may be done again. Odd steps are searches, of several requests each."""
        for name, steps in self.steps.items():
            for before, after in itertools.pairwise(steps):
                if after[0] < before[0] or (after == before and after[0] % 2 == 0):
                    yield f"a finished step of {name} was done again: {steps}"

    def threads(self, number):
        threads = self.slack.threads(f"#alerts{number % CHANNELS}")
        return [thread for thread in threads if f"Fault{number}x" in thread[0].shown]

    def replies(self, number, words):
        return [each for thread in self.threads(number) for each in thread[1:] if words in each.shown]


@asynccontextmanager
async def night_shift(random, **slack_options):
    shift = Shift(random)
    async with AsyncExitStack() as stack:
        shift.slack = await stack.enter_async_context(fake_slack(**slack_options))
        shift.model = await stack.enter_async_context(fake_model(shift.script))
        shift.shop_url = await stack.enter_async_context(serving(shift.shop()))
        shift.http = await stack.enter_async_context(aiohttp.ClientSession())
        for name, number in itertools.product(("alerts", "team"), range(CHANNELS)):
            shift.slack.add_channel(f"{name}{number}")
        yield shift


async def _until(what, probe):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := probe()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain for {what}")
        await asyncio.sleep(0.2)
    return found


def _questions_in(text):
    return re.findall(r"question-\d+(?![\d-])", text)


def _is_answer(message):
    return message["role"] == "assistant" and not message.get("tool_calls")
