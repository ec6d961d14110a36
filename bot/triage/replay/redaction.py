"""Takes out of a recording its secrets, and what neither a replay nor a reader needs."""

from dataclasses import replace
from functools import cache

from bot.triage.replay.recording import Recording
from bot.triage.replay.texts import rewritten, texts_in
from engine.redact import MASK, MIN_KNOWN_SECRET_LENGTH, is_secret, redact
from tools.diagnosis.observations import Complaint
from tools.logs.template import template_of


def redacted(recording: Recording) -> Recording:
    """A secret that a label gives away is also hidden wherever else it stands."""
    recording = _trimmed(recording)
    secrets = {text for text, _, label in texts_in(recording) if label and is_secret(label, text)} - {MASK}
    quotable = sorted((each for each in secrets if len(each) >= MIN_KNOWN_SECRET_LENGTH), key=lambda s: (-len(s), s))

    @cache
    def cleaned(text: str) -> str:
        for secret in quotable:
            text = text.replace(secret, MASK)
        return redact(text)

    def change(text: str, field: str, label: str) -> str:
        return MASK if text in secrets and is_secret(label, text) else cleaned(text)

    recording = rewritten(recording, change)
    recording.observations.complaints = list(map(_with_safe_template, recording.observations.complaints))
    return recording


def _trimmed(recording: Recording) -> Recording:
    """A digest's detail is whole log lines and series, which no finding cites. Runbooks are the team's own."""
    seen = recording.observations
    digests = {topic: replace(each, result=replace(each.result, detail=None)) for topic, each in seen.digests.items()}
    report = recording.report.model_copy(update={"runbook_notes": []})
    return replace(recording, report=report, observations=replace(seen, digests=digests))


def _with_safe_template(complaint: Complaint) -> Complaint:
    """A template is made before redaction, and a secret that has lost its digits is no longer recognised."""
    return replace(complaint, template=template_of(complaint.trace)) if MASK in complaint.trace else complaint
