"""Finds the notes whose names say what is wrong. A wrong runbook is worse than none, so a body's words don't count."""

from collections.abc import Iterable, Sequence

from engine.memory.note import Note
from engine.memory.question import products_in
from engine.memory.words import senses_in_name, terms_of

# These add nothing to a name: `KubeQuotaAlmostFull` and `High latency` say what `quota full` and `latency` say.
_PADDING = senses_in_name(
    "kubernetes service production high low usage utilization rate number detected "
    "alert playbook guide troubleshooting debugging investigating handling fixing"
)


def titled_for(notes: Iterable[Note], phrases: Sequence[str], subject: str, setting: str = "") -> list[Note]:
    """Those with a name that holds one of the phrases, and no words but theirs, the subject's and the setting's.

    One that names the subject comes before a general one, and may have a few more words. Ties keep their order.
    """
    wanted = [senses_in_name(phrase) for phrase in phrases]
    own, products = senses_in_name(subject) - _PADDING - senses_in_name(setting), products_in(terms_of(subject))
    expected = own.union(senses_in_name(setting), *wanted)

    def is_for_another(name: str) -> bool:
        named = products_in(terms_of(name))
        return bool(named) and not named & products

    def fit(name: str) -> tuple[bool, float] | None:
        senses = senses_in_name(name)
        if is_for_another(name) or not any(phrase <= senses for phrase in wanted):
            return None
        telling = senses - _PADDING
        share = len(telling & expected) / max(len(telling), 1)
        names_subject = bool(senses & own)
        return (names_subject, share) if share == 1 or (names_subject and share > 1 / 2) else None

    fits = [
        (best, note)
        for note in notes
        if not is_for_another(note.title) and (best := max(filter(None, map(fit, note.names)), default=None))
    ]
    return [note for _, note in sorted(fits, key=lambda each: each[0], reverse=True)]
