"""What a look at an alert came to, as the digest and a backtest count it."""

from typing import Literal

from bot.incidents.report import Report
from tools.diagnosis.types import Diagnosis

Outcome = Literal["fault", "harmless", "unsure"]


def outcome(report: Report, diagnosis: Diagnosis) -> Outcome:
    """Blaming nobody is not enough to be harmless: code must have seen that all was well."""
    if report.service and report.confidence != "low":
        return "fault"
    return "harmless" if diagnosis.nothing_worse else "unsure"
