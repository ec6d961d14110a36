"""Replaces a site's names and addresses throughout a recording, and checks that its diagnosis stays the same."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import count

from bot.incidents.report import Report
from bot.triage.replay.common_words import COMMON_WORDS
from bot.triage.replay.pseudonyms import Pseudonyms, addresses_in, for_addresses, for_words, words_in
from bot.triage.replay.reading import Refused
from bot.triage.replay.recording import Recording
from bot.triage.replay.replaying import replay
from bot.triage.replay.texts import rewritten, texts_in
from engine.language import Phrase
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.kinds import KINDS

MAX_TRIALS = 40
NO_LINK = "https://removed.invalid/"

NOT_THE_SAME = Phrase(
    "With its names replaced, the diagnosis comes out differently, because it reads one of them as a word."
    " Export it with its real names, and edit the file.",
    "替换名称后诊断结果会不同，因为诊断把其中某个名称当作普通词语读取。请按真实名称导出，再手动编辑文件。",
)

# Fields whose values are our own or a standard's words.
_FIXED = {
    *("kind", "unit", "technology", "need", "tool", "status", "code", "dialect", "operator", "language", "confidence"),
    *("written_by", "feedback", "plugin_inspectors", "digests key", "role", "scheme", "protocol", "phase", "effect"),
    *("reason", "waiting", "dns_policy", "access_modes", "mode", "owner_kind", "conditions key", "evidence", "id"),
}
_NAMES = {
    *("service", "component", "name", "caller", "callee", "aliases", "machines", "job", "instance", "source", "client"),
    *("user", "application", "database", "host", "hosts", "address", "addresses", "namespace", "node", "app", "image"),
    *("account", "accounts", "pull_secrets", "claims", "external_name", "storage_class", "volume", "holder", "target"),
    *("namespace_labels key", "config_maps key", "endpoints", "nameservers", "arguments", "runbook", "recognised"),
    *("repository", "author", "before", "after"),
}
_NAMELESS_LABELS = {
    *("alertname", "severity", "le", "quantile", "code", "status", "method", "mode", "state", "type", "fstype", "area"),
    *("reason", "result", "outcome", "phase", "condition", "resource", "unit", "command", "cmd", "__name__"),
    *("wait_event", "wait_event_type", "memtype"),
}
_GENERATED = re.compile(r"\b(?:[bcdfghjklmnpqrstvwxz2456789]{5,10}|(?=[a-f]*\d)[\da-f]{4,})\b")  # suffixes and hashes
_IN_TEXT = re.compile(
    r"(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)++"  # an email address
    r"|(?<=://)[\w.-]++"
    r"|(?<![\w.-])(?:[\w-]++\.)+(?:com|net|org|io|cn|dev|cloud|internal|local|lan|corp|svc|test|example)\b(?!\.?\w)"
)


async def with_names_replaced(recording: Recording, plugins: Sequence[Inspector] = ()) -> Recording:
    """Raises `Refused`, and never hands out a file that tells another story, or keeps a component's own name."""
    before, everything = await replay(recording, plugins), await asyncio.to_thread(pseudonyms_for, recording)
    trials = count(1)

    async def attempt(kept: set[str]) -> Recording | None:
        if next(trials) > MAX_TRIALS:
            raise Refused(NOT_THE_SAME)
        pseudonyms = replace(everything, words={k: v for k, v in everything.words.items() if k not in kept})
        renamed = await asyncio.to_thread(renamed_by, recording, pseudonyms)
        is_same = gist(renamed_report(before, pseudonyms)) == gist(await replay(renamed, plugins))
        return replace(renamed, words_kept=sorted(kept)) if is_same else None

    if renamed := await attempt(set()):
        return renamed
    # A label's value may be a word that an inspector looks for in the logs. Halving finds the few that are.
    kept = set(everything.words) - {word for name in recording.observations.map.components for word in words_in(name)}
    if not (renamed := await attempt(kept)):
        raise Refused(NOT_THE_SAME)
    doubted = [sorted(kept)]
    while doubted:
        if better := await attempt(kept - set(words := doubted.pop())):
            renamed, kept = better, kept - set(words)
        elif half := len(words) // 2:
            doubted += [words[:half], words[half:]]
    return renamed


def pseudonyms_for(recording: Recording) -> Pseudonyms:
    named: set[str] = set()
    addresses: set[str] = set()
    taken = set(COMMON_WORDS)
    for text, field, label in texts_in(recording):
        is_label = field != "annotations" and label and label not in _NAMELESS_LABELS
        for name in [text] if is_label or field in _NAMES else _IN_TEXT.findall(text):
            named.update(words_in(_GENERATED.sub(" ", name)))
        addresses.update(addresses_in(text))
        taken.update(words_in(text))
    return Pseudonyms(for_words(named - COMMON_WORDS, named & COMMON_WORDS, taken), for_addresses(addresses))


def renamed_by(recording: Recording, pseudonyms: Pseudonyms) -> Recording:
    """Links go, since they hold names in encodings of their own. So does all of a digest but its first line."""
    renamed = cache(pseudonyms.__call__)
    authors: dict[str, int] = {}

    def change(text: str, field: str, label: str) -> str:
        if field == "correction":  # which may name a kind of fault
            return "".join(part if part in KINDS else renamed(part) for part in re.split(r"([a-z]+\.[a-z_]+)", text))
        if field in ("link", "source_url"):  # that a deploy has one counts
            return text and NO_LINK
        if field == "author":  # whole, since a person's name may be short, or a common word
            return f"author {authors.setdefault(text, len(authors) + 1)}"
        return text if field in _FIXED else renamed(text.partition("\n")[0] if field == "text" else text)

    return rewritten(
        replace(recording, names_replaced=True, observations=replace(recording.observations, graphs={})), change
    )


def renamed_report(report: Report, pseudonyms: Pseudonyms) -> Report:
    return rewritten(report, lambda text, field, _: text if field in _FIXED else pseudonyms(text))


def gist(report: Report) -> object:
    suspects = [(each.service, each.score, each.fault and each.fault.kind) for each in report.suspects]
    shipped = report.deploy and report.deploy.shipped
    return (
        report.confidence,
        suspects,
        report.since,
        sorted(report.affected),
        report.path,
        report.deploy and report.deploy.at,
        shipped and [(commit.id, bool(commit.why)) for commit in shipped.commits],
    )
