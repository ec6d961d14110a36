"""An inspector tells of what ended a minute ago, as an alert comes late. A checkup tells only of what lasts."""

from collections.abc import Sequence
from dataclasses import replace

from tools.diagnosis.explain.links import ENDS
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.inspect.look import Site
from tools.diagnosis.inspect.registry import faults_in
from tools.diagnosis.observations import Complaint

LEAST_SILENCE = 20  # seconds: a line may take some to arrive
GAPS = 4  # of those that it usually leaves, after which a line has stopped


def lasting_faults(site: Site, inspectors: Sequence[Inspector]) -> tuple[list[Fault], list[str]]:
    """Those that show without the log lines that have stopped, in the words that all lines give them."""
    seen = site.seen
    found, mistakes = faults_in(site, inspectors)
    coming = [each for each in seen.complaints if _is_coming(each, seen.now)]
    if not found or len(coming) == len(seen.complaints):
        return found, mistakes
    still, _ = faults_in(Site(replace(seen, complaints=coming), list(site.technologies.values())), inspectors)
    lasting = set(map(_identity, still))
    return [each for each in found if _identity(each) in lasting], mistakes


def _is_coming(complaint: Complaint, now: float) -> bool:
    latest = sorted(complaint.per_second)[-10:]
    gap = (latest[-1] - latest[0]) / max(1, len(latest) - 1)
    return now - latest[-1] <= max(LEAST_SILENCE, GAPS * gap)


def _identity(fault: Fault) -> tuple[str, str]:
    """Last words are said once, and tell how a program ended."""
    has_ended = fault.kind in (*ENDS, "resource.oom_killed")
    return fault.component, "process.down" if has_ended else fault.kind
