"""Checks that what a claim quotes, counts and names is in the evidence that it cites.

That shows the facts were not made up. It does not show that they mean what the claim says.
"""

import asyncio
import re
from collections.abc import Collection, Iterable, Sequence

from bot.triage.quantities import unsupported_quantities
from engine.evidence import Evidence, EvidenceStore
from engine.text import clip, one_line

MAX_CITED = 10

# A model wrote these, so they can vouch for nothing.
_HEARSAY = ("submit_report", "sub_agent")
_EVIDENCE_ID = re.compile(r"(?<![A-Za-z0-9])E[0-9]+(?![A-Za-z0-9])")
_QUOTATION = re.compile(r'"([^"]+)"|“([^”]+)”|「([^」]+)」|`([^`]+)`|‘([^’]+)’(?!\w)|(?<!\w)\'([^\']+)\'(?!\w)')
_GAP = re.compile(r"…|\.\.\.|<\*>")
_DENIAL = re.compile(r"\b(?:no|not|none|nothing|never|without|absent)\b|n't|[没未无不]", re.IGNORECASE)
# Words that can only be the name of something: snake_case, web-3, orders-db.
_NAME = re.compile(r"\b[a-z][\w-]*?(?:_\w+|-\d+|-(?:service|svc|api|db|cache|gateway|worker|proxy))\b", re.I | re.A)


def evidence_ids(written: Iterable[str]) -> list[str]:
    """Models write `[E2]`, `e2` and `E2, E5`."""
    return list(dict.fromkeys(_EVIDENCE_ID.findall(" ".join(written).upper())))[:MAX_CITED]


async def faults_of(text: str, ids: Sequence[str], store: EvidenceStore, services: Collection[str]) -> list[str]:
    """Why the claim is not supported; nothing if it is."""
    if not ids:
        return ["it cites no evidence"]
    found = {evidence_id: await store.get(evidence_id) for evidence_id in ids}
    if missing := [evidence_id for evidence_id, evidence in found.items() if evidence is None]:
        return [f"there is no {', '.join(missing)}"]
    cited = [evidence for evidence in found.values() if evidence and evidence.tool not in _HEARSAY]
    denies = bool(_DENIAL.search(text))
    # A search that found nothing, or failed, repeats its query. That can support only a claim that says so.
    if not (cited := [evidence for evidence in cited if evidence.status == "ok" or denies]):
        return [f"{', '.join(ids)} found nothing, failed or is not from a source"]
    return await asyncio.to_thread(_compare, text, cited, services)


def _compare(text: str, cited: Sequence[Evidence], services: Collection[str]) -> list[str]:
    shown = "\n".join(f"{evidence.query}\n{evidence.text}" for evidence in cited)
    lines = [_plain(line) for evidence in cited for line in (evidence.detail or "").splitlines()]
    whole = " ".join([_plain(shown), *lines])
    where = ", ".join(evidence.id for evidence in cited)

    quotations = ["".join(groups) for groups in _QUOTATION.findall(text)]
    pieces = {
        quotation: [_plain(piece).strip(" .,;:。，") for piece in _GAP.split(quotation)] for quotation in quotations
    }
    faults = [
        f'"{clip(quotation, 80)}" is not in {where}'
        for quotation, parts in pieces.items()
        if not all(part in whole for part in parts)
    ]

    own_words = _EVIDENCE_ID.sub(" ", _QUOTATION.sub(" ", text))
    names = {*_NAME.findall(own_words), *(service for service in services if _names(own_words.casefold(), service))}
    faults += [f"{name} is not in {where}" for name in sorted(names) if not _names(whole, name)]
    for name in sorted(names, key=len, reverse=True):
        own_words = re.sub(re.escape(name), " ", own_words, flags=re.IGNORECASE)

    # Thousands of raw lines hold nearly every small number, so of those only the quoted ones count.
    quoted = [line for line in lines if any(all(part in line for part in parts) for parts in pieces.values())]
    return faults + [
        f"{each} is not in {where}" for each in unsupported_quantities(own_words, "\n".join([shown, *quoted]))
    ]


def _names(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<![a-z0-9]){re.escape(name.casefold())}(?![a-z0-9])", text))


def _plain(text: str) -> str:
    return one_line(text).replace('\\"', '"').casefold()
