"""What each stage of triage is handed. `bot/triage/flow.py` has their order."""

from typing import Literal

from pydantic import Field

from bot.incidents.webhook import Webhook
from bot.store.jobs import Payload
from bot.store.proposals import Verdict

WEBHOOKS = "alerts"  # the lane in which they wait

Occasion = Literal[
    "new",
    "parted",  # its first look, after its alert was moved out of another fault's thread
    "again",  # it had resolved, and fires again
    "joined",  # a review has found more than its report says
    "fix_failed",
    "asked",  # a person has said "look again"
    "split",  # the alert that it was diagnosed by has left it
]
Outcome = Literal[
    "anew",  # a new report
    "refreshed",  # the old one is edited, to have today's figures
    "as before",  # it stands, and its fix is offered again
    "nothing to say",  # the thread hears nothing of this look
]


class Group(Webhook, Payload):
    kind = "alerts"
    is_part: bool = False  # of a larger webhook, so it does not speak for its whole group

    @property
    def lane(self) -> str:
        return WEBHOOKS


class _OfIncident(Payload):
    incident: int

    @property
    def lane(self) -> str | None:
        return f"{self.kind}:{self.incident}"


class Diagnose(_OfIncident):
    kind = "diagnose"
    occasion: Occasion = "new"
    about: str | None = None  # the fingerprint of the alert to look at, if not the incident's own
    parted_from: int | None = None
    examined: Outcome | None = None
    doubted: bool = False  # it has had the incidents that disagree with it reviewed

    @property
    def lane(self) -> str:
        """What a review finds does not wait for the model."""
        return f"review:{self.incident}" if self.occasion == "joined" else f"triage:{self.incident}"


class Review(_OfIncident):
    kind = "review"
    newcomers: dict[str, str] = Field(default_factory=dict)  # a fingerprint for each kind of alert
    begun: bool = False


class Explain(_OfIncident):
    kind = "explain"
    round: int
    failures: int = 0

    @property
    def lane(self) -> str | None:
        """One that waits to try again must not hold up a diagnosis."""
        return None if self.failures else f"triage:{self.incident}"


class Chart(_OfIncident):
    kind = "chart"
    round: int


class Propose(_OfIncident):
    kind = "propose"
    round: int


class Remind(_OfIncident):
    kind = "remind"


class Act(Payload):
    kind = "act"
    proposal: int

    @property
    def lane(self) -> str:
        return f"proposal:{self.proposal}"


class Verify(Payload):
    kind = "watch"
    proposal: int
    labels: dict[str, str] | None = None  # of the alert that the incident was about when the watch began
    since: float | None = None  # when it began, if the clock has stepped back since the action
    clear_since: float | None = None
    clear_at: float = 0  # the last look
    verdict: Verdict | None = None
    why: str = ""

    @property
    def lane(self) -> str:
        return f"watch:{self.proposal}"


class Learn(_OfIncident):
    kind = "learn"
