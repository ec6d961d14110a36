"""A checkup, from the sources to its findings."""

from datetime import UTC, datetime

from engine.context import Context
from tools.diagnosis.checkup.findings import Checkup
from tools.diagnosis.diagnoser import Diagnoser


async def checkup(diagnoser: Diagnoser, context: Context, at: datetime | None = None) -> Checkup:
    """As of `at`, or of now. A source's failure is never an error here: it is listed in `not_checked`."""
    site, gaps = await diagnoser.site_map(context)
    return Checkup(at or datetime.now(UTC), not_checked=tuple(gaps), components=len(site.components))
