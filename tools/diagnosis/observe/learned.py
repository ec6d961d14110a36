"""What the server's last map learned of a big site's Prometheus, so that an alert need not read it all again."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from tools.diagnosis.observe.samples import Sampled
from tools.diagnosis.observe.survey import Survey
from tools.diagnosis.types import Symptom

GOOD_FOR = timedelta(minutes=30)


@dataclass(frozen=True)
class Learned:
    at: datetime
    survey: Survey
    sampled: Sampled

    def serves(self, symptom: Symptom) -> bool:
        is_too_late = symptom.until is not None and self.at > symptom.until
        return abs((symptom.until or symptom.at) - self.at) <= GOOD_FOR and not is_too_late and not symptom.is_checkup
