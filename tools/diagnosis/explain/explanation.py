"""What explaining comes to."""

from dataclasses import dataclass, field

from tools.diagnosis.compare.rank import Comparison, Suspicion
from tools.diagnosis.explain.course import Course
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.look import Site
from tools.diagnosis.types import Confidence

MAX_SUSPECTS = 5


@dataclass(frozen=True)
class Explanation:
    site: Site
    course: Course
    comparison: Comparison
    faults: list[Fault]  # all that were found
    mistakes: list[str]  # of inspectors that failed
    cause: Fault | Suspicion | None = None  # the latter has changed, but nothing shows what is wrong with it
    confidence: Confidence = "low"
    effects: list[Fault] = field(default_factory=list)  # the nearest to the cause first
    rivals: list[Fault] = field(default_factory=list)  # would account for the alert too, if less well
    is_presumed: bool = False  # no link from the alert to the cause is shown
    has_ended: bool = False

    @property
    def suspects(self) -> list[Fault | Suspicion]:
        """Beside a cause that is sure, what merely changed or suffers is no suspect."""
        if not self.cause:
            return []
        if self.confidence == "high":
            changed, cleared = [], {each.component for each in self.effects}
        else:
            harmful = {each.component for each in self.faults if each.harmful}
            changed, cleared = self.comparison.suspects, {each.component for each in self.faults} - harmful
        by_name: dict[str, Fault | Suspicion] = {self.cause.component: self.cause}
        others: list[Fault | Suspicion] = [*changed[:2], *self.rivals, *changed[2:]]
        for each in others:
            if each.component not in cleared:
                by_name.setdefault(each.component, each)
        return list(by_name.values())[:MAX_SUSPECTS]
