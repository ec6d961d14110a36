"""In any order of events, each firing alert has an open incident, and each open incident a firing alert."""

import asyncio
import shutil
import time
from contextlib import AsyncExitStack

import time_machine
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.commands.thread import split
from bot.store.worker import Later
from bot.triage.grouping.episodes import STRAGGLER_SECONDS
from tests.bot.harness import ADA, alert, resolved, restart_action, running_bot, write_outage

ALERTS = (
    ("HighErrorRate", {"service": "storefront"}),
    ("HighLatency", {"service": "storefront", "severity": "warning"}),
    ("PoolFull", {"service": "payments"}),
    ("DiskFull", {"instance": "web-1:9100"}),
    ("DiskFull", {"instance": "web-2:9100"}),
    ("QueueLong", {"service": "mailer"}),
)
CONFIG = {
    "actions": {"restart": restart_action(command=["true", "{service}"])},
    "triage": {"fix_works_within": "45s", "fix_holds_for": "15s", "threads_per_minute": 4},
}
STEP_SECONDS = 15

an_alert = st.integers(0, len(ALERTS) - 1)
a_replica = st.sampled_from([0, 10])  # by how much it dates an alert later
a_choice = st.integers(0, 50)


class OnCall(RuleBasedStateMachine):
    """No worker runs. Jobs are done one at a time where a rule says so, so that they fall between any two events."""

    def __init__(self):
        super().__init__()
        self.loop, self.stack = asyncio.Runner(), AsyncExitStack()
        self.travel = time_machine.travel(1_800_000_000, tick=False)
        self.clock, self.firing, self.sent = self.travel.start(), {}, []

    @initialize()
    def start(self):
        for folder in ("data", "notes"):
            shutil.rmtree(folder, ignore_errors=True)
        write_outage(at=time.time() + 30)
        self.restart()

    def teardown(self):
        self.loop.run(self.stack.aclose())
        self.loop.close()
        self.travel.stop()

    def send(self, *alerts):
        self.sent.append((time.time(), alerts))
        self.loop.run(self.bot.post(*alerts, wait=False))

    def as_told(self, number, late):
        name, labels = ALERTS[number]
        return alert(name, at=self.firing[number] + late, **labels)

    @rule(number=an_alert, late=a_replica)
    def fires_or_is_repeated(self, number, late):
        self.clock.shift(STEP_SECONDS)
        self.firing.setdefault(number, time.time())
        self.send(self.as_told(number, late))

    @precondition(lambda self: self.firing)
    @rule(choice=a_choice, late=a_replica)
    def resolves(self, choice, late):
        self.clock.shift(STEP_SECONDS)
        number = pick(sorted(self.firing), choice)
        end = resolved(self.as_told(number, late))
        del self.firing[number]
        self.send(end, *(self.as_told(each, 0) for each in self.firing if ALERTS[each][0] == ALERTS[number][0]))

    @precondition(lambda self: self.sent)
    @rule(choice=a_choice)
    def an_old_webhook_arrives_again(self, choice):
        sent_at, alerts = pick(self.sent, choice)
        if time.time() - sent_at < STRAGGLER_SECONDS:
            self.loop.run(self.bot.post(*alerts, wait=False))

    @rule(choices=st.lists(a_choice, min_size=1, max_size=8))
    def some_jobs_are_done(self, choices):
        self.clock.shift(STEP_SECONDS)
        for choice in choices:
            if kinds := sorted(self.loop.run(self.bot.store.jobs.kinds_due()) - {"chart"}):
                self.loop.run(self.work(pick(kinds, choice)))

    @rule(choice=a_choice, number=an_alert)
    def a_person_splits(self, choice, number):
        def is_chosen(episode):
            return ALERTS[number][1].items() <= episode.labels.items()

        if incidents := self.loop.run(self.bot.incidents()):
            self.loop.run(split(self.bot.app.triage, pick(incidents, choice).id, is_chosen, ADA.name, "en"))

    @rule(choice=a_choice)
    def a_person_presses(self, choice):
        buttons = [
            (key, button.label, ADA, incident)
            for incident in self.loop.run(self.bot.incidents())
            for key, card in self.loop.run(self.bot.cards(incident)).items()
            for button in card.buttons
            if not button.opens
        ]
        if buttons:
            self.loop.run(self.bot.press(*pick(buttons, choice)))

    @rule(word=st.sampled_from(["pause", "resume", "resume"]))
    def a_person_pauses_or_resumes(self, word):
        self.loop.run(self.bot.command(word))

    @rule()
    def restart(self):
        self.loop.run(self.stack.aclose())
        self.bot = self.loop.run(self.stack.enter_async_context(running_bot(CONFIG, work=False)))

    @rule()
    def once_every_webhook_is_read_it_knows_what_fires(self):
        while self.loop.run(self.bot.store.jobs.any_in("alerts")):
            self.loop.run(self.work("alerts"))
        known = [sorted(each.labels.items()) for each in self.loop.run(self.bot.store.episodes.firing())]
        assert sorted(known) == sorted(sorted(self.as_told(each, 0)["labels"].items()) for each in self.firing)

    @invariant()
    def the_open_incidents_are_those_with_a_firing_alert(self):
        with_alerts = {each.incident_id for each in self.loop.run(self.bot.store.episodes.firing())}
        incidents = self.loop.run(self.bot.store.incidents.recent(500))
        assert {each.id for each in incidents if not each.resolved_at} == with_alerts
        for incident in incidents:
            assert ("Firing since" in self.loop.run(self.bot.said("head", incident))) == (incident.id in with_alerts)

    async def work(self, kind):
        jobs, (handler,) = self.bot.store.jobs, [each for each in self.bot.app.handlers if each.shape.kind == kind]
        for job in await jobs.take(handler.shape, 1):
            try:
                await handler.run(job)
                await jobs.finish(job)
            except Later:
                await jobs.put_back(job, 0, attempts=0, keep_lane=True)


def pick(among, choice):
    return among[choice % len(among)]


TestOnCall = OnCall.TestCase
TestOnCall.settings = settings(max_examples=20, stateful_step_count=50)
