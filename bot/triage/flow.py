"""The main job, from an alert to a lesson.

Each stage is a job in the store, and hands on by queueing the next in the transaction that ends its own work. Only
`lifecycle` changes an incident. `stages/receive` stores a webhook as the first job; a person's approval queues `Act`,
and their vote `Learn`.
"""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic

from bot.store.jobs import Job, P, Payload
from bot.store.payloads import Act, Chart, Diagnose, Explain, Group, Learn, Propose, Remind, Review, Verify
from bot.store.worker import Handler
from bot.triage.parts import Triage
from bot.triage.stages import act, chart, diagnose, explain, group, learn, propose, remind, review, verify


@dataclass(frozen=True)
class Stage(Generic[P]):
    payload: type[P]
    run: Callable[[Triage, Job[P]], Awaitable[None]]
    then: tuple[type[Payload], ...] = ()  # what it may queue
    at_once: int | None = 1  # in each replica. None is the setting `investigations`
    give_up: Callable[[Triage, Job[P], str], Awaitable[None]] | None = None
    to_the_end: bool = False


# fmt: off
FLOW: tuple[Stage[Any], ...] = (
    # Which alerts have begun or ended, and in which incident?
    Stage(Group,    group.run,    then=(Diagnose, Review, Verify, Remind)),
    # Has somebody taken it?
    Stage(Remind,   remind.run),
    # What is wrong, by code alone? Is it another incident's fault?
    Stage(Diagnose, diagnose.run, then=(Chart, Explain, Propose, Diagnose, Review, Remind),
                                  at_once=4, give_up=diagnose.failed),
    # Do the alerts that joined change the answer?
    Stage(Review,   review.run,   then=(Diagnose, Review, Remind)),
    Stage(Chart,    chart.run),
    # The model digs further, and writes the report.
    Stage(Explain,  explain.run,  then=(Chart, Propose, Explain), at_once=None, give_up=diagnose.failed),
    # A fix goes up for approval. A rule may approve it at once.
    Stage(Propose,  propose.run,  then=(Act,), at_once=4),
    # It is not cut off halfway because the store is down: it may be what mends the store.
    Stage(Act,      act.run,      then=(Verify,), at_once=4, to_the_end=True),
    # Did it hold? If not, its undoing is offered, and the incident is looked at again.
    Stage(Verify,   verify.run,   then=(Diagnose, Act), at_once=4, give_up=verify.failed),
    # A person's vote goes into the incident's note, as a verdict does.
    Stage(Learn,    learn.run),
)
# fmt: on


def handlers(triage: Triage) -> Iterator[Handler[Any]]:
    for stage in FLOW:
        slots, give_up = stage.at_once or triage.config.investigations, stage.give_up and partial(stage.give_up, triage)
        yield Handler(stage.payload, partial(stage.run, triage), slots, give_up, stage.to_the_end)
