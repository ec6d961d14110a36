"""Checks that what a claim quotes, counts and names is in the evidence that it cites.

That shows the facts were not made up. It does not show that they mean what the claim says.
"""

import asyncio
import re
from collections.abc import Collection, Iterable, Sequence

from bot.triage.analysis.quantities import unsupported_quantities
from engine.evidence import Evidence, EvidenceStore
from engine.text import clip
from tools.services import POD_SUFFIX

MAX_CITED = 10

# A model wrote these, so they can vouch for nothing.
_HEARSAY = ("submit_report", "sub_agent")
_EVIDENCE_ID = re.compile(r"(?<![A-Za-z0-9])E[0-9]+(?![A-Za-z0-9])")
_QUOTATION = re.compile(r'"([^"]+)"|“([^”]+)”|「([^」]+)」|`([^`]+)`|‘([^’]+)’(?!\w)|(?<!\w)\'([^\']+)\'(?!\w)')
_GAP = re.compile(r"…|\.\.\.|<(?:\*|\w+)>")
_SELECTOR_GAP = re.compile(r"[{},]")  # people leave out some of a series' labels
_QUOTES_AND_SPACES = re.compile(r"""[\s"'`\\]+""")
_SEARCHED_FOR = re.compile(r" for /.*?/(?= from )")  # a digest repeats even the words that matched nothing
_CLAUSE_END = re.compile(r"[,;:.] |[，；：。]| (?:but|while|and|so|because) ")
_ABSENCE = re.compile(
    r"\b(?:no|none|nothing|never|neither|absent|empty|zero)\b"
    r"|(?:\bnot|n't) (?:appear|show|log|find|found|seen|change|contain|match|mention)"
    r"|没有|未(?!能)|无(?!法)|不存在",
    re.IGNORECASE,
)
_FAILURE = re.compile(
    r"\b(?:could not|couldn't|cannot|unable|failed|refused|timed out|unreachable|unavailable|not checked)\b"
    r"|未能|无法|失败|超时|不可[用达]",
    re.IGNORECASE,
)
# Words that can only be the name of something: snake_case, web-3, orders-db.
_NAME = re.compile(
    r"(?<![\w-])(?!(?:per|cross|inter|multi|single|non|in|of|top|http|utf|tier|(?:up|down)stream)-)"
    rf"[a-z][\w-]*?(?:{POD_SUFFIX}|_\w+|-\d+|-(?:service|svc|api|db|cache|gateway|worker|proxy))\b",
    re.IGNORECASE | re.ASCII,
)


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
    if not (cited := [evidence for evidence in cited if _can_support(evidence, text)]):
        return [f"{', '.join(ids)} found nothing, failed or is not from a source"]
    return await asyncio.to_thread(_compare, text, cited, services)


def is_concrete(text: str, service: str) -> bool:
    """Whether it quotes or counts anything. Any other claim passes on its citation alone."""
    rest = _NAME.sub(" ", _EVIDENCE_ID.sub(" ", text).casefold().replace(service.casefold() or " ", " "))
    return any(_bare("".join(groups)) for groups in _QUOTATION.findall(rest)) or bool(re.search(r"\d", rest))


def mentions(text: str, names: Iterable[str]) -> bool:
    return any(_names(text.casefold(), name) for name in names)


def _can_support(evidence: Evidence, claim: str) -> bool:
    """A search that found nothing shows only that, and one that failed does not even show that nothing is there."""
    says = {"ok": None, "empty": _ABSENCE, "error": _FAILURE}[evidence.status]
    return says is None or bool(says.search(_QUOTATION.sub(" ", claim)))


def _compare(text: str, cited: Sequence[Evidence], services: Collection[str]) -> list[str]:
    shown = "\n".join(f"{evidence.tool} {evidence.query}\n{evidence.text}" for evidence in cited)
    if not _ABSENCE.search(text):
        shown = _SEARCHED_FOR.sub("", shown)
    lines = [line for evidence in cited for line in (evidence.detail or "").splitlines()]
    whole = "\n".join([shown, *lines]).casefold()

    quotations = {(quotation := "".join(groups)): _pieces(quotation) for groups in _QUOTATION.findall(text)}
    bare_shown = _bare(shown)
    unseen = {each: pieces for each, pieces in quotations.items() if not _holds(bare_shown, pieces)}
    bare = _bare(whole) if unseen else ""  # the detail can be a thousand times the size of what was shown
    missing = [f'"{clip(each, 80)}"' for each, pieces in unseen.items() if not _holds(bare, pieces)]

    own_words = _EVIDENCE_ID.sub(" ", _QUOTATION.sub(" ", text))
    names = {*_NAME.findall(own_words), *(service for service in services if _names(own_words.casefold(), service))}
    # "No deploy of cart" is true of evidence that never mentions cart.
    asserted = " ".join(each for each in _CLAUSE_END.split(own_words) if not _ABSENCE.search(each)).casefold()
    missing += [
        name
        for name in sorted(names)
        if (name not in services or _names(asserted, name)) and not _names(whole, name.removesuffix("-service"))
    ]
    for name in sorted(names, key=lambda name: (-len(name), name)):
        own_words = re.sub(re.escape(name), " ", own_words, flags=re.IGNORECASE)

    quantities = unsupported_quantities(own_words, shown)
    if quantities and quotations:
        # Thousands of raw lines hold nearly every small number, so of those only the quoted ones count.
        quoted = [line for line in lines if any(_holds(_bare(line), pieces) for pieces in quotations.values())]
        quantities = unsupported_quantities(own_words, "\n".join([shown, *quoted]))
    missing += quantities
    return [f"{each} is not in {', '.join(evidence.id for evidence in cited)}" for each in missing]


def _pieces(quotation: str) -> list[str]:
    gaps = _SELECTOR_GAP if re.fullmatch(r"[\w:]*\{.*\}", quotation) else _GAP
    return [_bare(piece).strip(".,;:。，") for piece in gaps.split(quotation)]


def _holds(bare_text: str, pieces: Iterable[str]) -> bool:
    return all(piece in bare_text for piece in pieces)


def _names(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<![a-z0-9]){re.escape(name.casefold())}(?![a-z0-9])", text))


def _bare(text: str) -> str:
    return _QUOTES_AND_SPACES.sub("", text).casefold()
