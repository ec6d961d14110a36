"""In any order of events, each firing alert has an open incident, and each open incident a firing alert."""

import random
import time
from contextlib import AsyncExitStack

import pytest
import time_machine

from bot.commands.thread import split
from bot.store.worker import Later
from bot.triage.grouping.episodes import STRAGGLER_SECONDS
from tests.bot.harness import ADA, alert, resolved, restart_action, running_bot, write_outage

ALERTS = (
    ("HighErrorRate", {"service": "storefront"}),
    ("HighLatency", {"service": "storefront", "severity": "warning"}),
    ("MobileErrors", {"service": "mobile"}),
    ("PoolFull", {"service": "payments"}),
    ("DiskFull", {"instance": "web-1:9100"}),
    ("DiskFull", {"instance": "web-2:9100"}),
)
CONFIG = {
    "actions": {"restart": restart_action(command=["true", "{service}"])},
    "triage": {"fix_works_within": "30s", "fix_holds_for": "10s", "threads_per_minute": 4},
}
STEPS, STEP_SECONDS = 70, 12


class Shift:
    """No worker runs. A few jobs are done after each event, so that any stage may fall between any two events."""

    def __init__(self, chance, stack):
        self.chance, self.stack = chance, stack
        self.firing, self.sent = {}, []  # the truth: when each alert began; and every webhook

    async def an_alert_fires_or_is_repeated(self):
        self.firing.setdefault(number := self.chance.randrange(len(ALERTS)), time.time())
        await self.send(self.as_a_replica_tells_it(number))

    async def an_alert_resolves(self):
        if self.firing:
            end = resolved(self.as_a_replica_tells_it(number := self.chance.choice(sorted(self.firing))))
            del self.firing[number]
            its_group = (each for each in self.firing if ALERTS[each][0] == ALERTS[number][0])
            await self.send(end, *map(self.as_a_replica_tells_it, its_group))

    async def an_old_webhook_arrives_again(self):
        if recent := [alerts for at, alerts in self.sent if time.time() - at < STRAGGLER_SECONDS]:
            await self.bot.post(*self.chance.choice(recent), wait=False)

    async def the_fault_moves(self):
        culprit, other = self.chance.sample(["payments", "cart"], 2)
        write_outage(other, at=time.time() - 600, callers=())
        write_outage(culprit, callers=("storefront", "mobile"))

    async def a_person_splits(self):
        labels = self.chance.choice(ALERTS)[1].items()
        if incidents := await self.bot.incidents():
            incident = self.chance.choice(incidents)
            await split(self.bot.app.triage, incident.id, lambda each: labels <= each.labels.items(), ADA.name, "en")

    async def a_person_presses(self):
        buttons = [
            (key, button.label, ADA, incident)
            for incident in await self.bot.incidents()
            for key, card in (await self.bot.cards(incident)).items()
            for button in card.buttons
            if not button.opens
        ]
        approvals = [each for each in buttons if each[1] == "Approve"]
        if buttons:
            await self.bot.press(*self.chance.choice(self.chance.choice([approvals, buttons]) or buttons))

    async def a_person_pauses_or_resumes(self):
        await self.bot.command(self.chance.choice(["pause", "resume", "resume", "resume"]))

    async def the_bot_restarts(self):
        await self.stack.aclose()
        self.bot = await self.stack.enter_async_context(running_bot(CONFIG, work=False))

    def as_a_replica_tells_it(self, number):
        name, labels = ALERTS[number]
        return alert(name, at=self.firing[number] + self.chance.choice([0, 10]), **labels)

    async def send(self, *alerts):
        self.sent.append((time.time(), alerts))
        await self.bot.post(*alerts, wait=False)

    async def do_a_job(self):
        jobs = self.bot.store.jobs
        if kinds := sorted((await jobs.outlook()).kinds_due - {"chart"}):
            kind = self.chance.choice(kinds)
            (handler,) = [each for each in self.bot.app.handlers if each.shape.kind == kind]
            (job,) = await jobs.take(handler.shape, 1)
            try:
                await handler.run(job)
                await jobs.finish(job)
            except Later as later:
                await jobs.put_back(job, max(1, later.seconds), attempts=0, keep_lane=True)

    async def check(self):
        store = self.bot.store
        episodes, incidents = await store.episodes.firing(), await store.incidents.recent(500)
        assert {each.id for each in incidents if not each.resolved_at} == {each.incident_id for each in episodes}
        for incident in incidents:
            assert ("Firing since" in await self.bot.said("head", incident)) == (not incident.resolved_at)
        if not await store.jobs.any_in("alerts"):
            truth = [alert(ALERTS[each][0], **ALERTS[each][1])["labels"] for each in self.firing]
            assert len(episodes) == len(truth)
            assert all(each.labels in truth for each in episodes)


EVENTS = {
    Shift.an_alert_fires_or_is_repeated: 6,
    Shift.an_alert_resolves: 4,
    Shift.a_person_presses: 5,
    Shift.an_old_webhook_arrives_again: 2,
    Shift.the_fault_moves: 2,
    Shift.a_person_splits: 2,
    Shift.a_person_pauses_or_resumes: 1,
    Shift.the_bot_restarts: 1,
}


@pytest.mark.parametrize("seed", range(3))
async def test_the_open_incidents_are_those_with_a_firing_alert(seed):
    with time_machine.travel(1_800_000_000, tick=False) as clock:
        async with AsyncExitStack() as stack:
            shift = Shift(chance := random.Random(seed), stack)
            await shift.the_fault_moves()
            await shift.the_bot_restarts()
            for event in chance.choices(list(EVENTS), list(EVENTS.values()), k=STEPS):
                clock.shift(STEP_SECONDS)
                await event(shift)
                for _ in range(chance.randrange(6)):
                    await shift.do_a_job()
                await shift.check()
