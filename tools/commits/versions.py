"""Versions: those that a deploy's own words name, and the commits or tags that one may stand for."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

MAX_LENGTH = 300

_HASH = r"(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,40}"
_NUMBERS = r"v\d+(?:\.\d+)*|\d+\.\d+\.\d+"
# A bare 2.0 or 30 may be a flag's value, and four numbers are an address.
_VERSION = rf"(?:[\w./-]+[:/@_-])?(?:(?<![\d.])(?:{_NUMBERS})(?!\.?\d)(?:[-+.]\w+)*|g?{_HASH})"
_IN_WORDS = rf"(?<![\w./:@-])({_VERSION})(?![\w-]|\.\w)|\b(?:version|release|tag|commit|版本)[ :=]*(\d[\w.-]*\w|\d)"
_UUID = r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}"
_BEFORE_IT = r"(?:\bfrom|\bwas|\breplac\w+|\bprevious\w*|从|由)[ :]*$"
_AFTER_IT = r"\s*(?:→|-+>|=>|\.\.\.?|to\b|到|至|升级)"


def versions_in(summary: str, link: str | None) -> tuple[str, str]:
    """Before and after, as far as CI's sentence or link tells them. A link is the more exact."""
    address = unquote(link or "").partition("?")[0].partition("#")[0]
    if both := re.search(r"/compare/(\S+?)\.{2,3}([^\s.]\S*)$", address):
        return both[1], both[2]
    text = re.sub(rf"https?://\S+|{_UUID}", " ", summary[:2000]).replace("...", " → ").replace("..", " → ")
    before: list[str] = []
    after: list[str] = []
    found = list(re.finditer(_IN_WORDS, text, re.ASCII))
    for each in found:
        has_next = each is not found[-1] and re.match(_AFTER_IT, text[each.end() :])
        (before if has_next or re.search(_BEFORE_IT, text[: each.start()]) else after).append(each[1] or each[2])
    if linked := re.search(r"/(?:commits?/([\da-f]{7,64})|(?:releases/tag|-/tags|-/releases)/(\S+?))/?$", address):
        after.insert(0, linked[1] or linked[2])
    return _most_exact(before), _most_exact(after)


def _most_exact(versions: list[str]) -> str:
    return next((each for each in versions if re.fullmatch(_HASH, each)), versions[0] if versions else "")


def label_of(version: str) -> str:
    """An image's tag, and any other version as it is. Empty for an image that is named by its digest alone."""
    name, pinned, _ = version.strip()[:MAX_LENGTH].partition("@sha256:")
    _, has_tag, tag = name.rpartition("/")[2].rpartition(":")
    return tag if has_tag else "" if pinned else name


def short(version: str) -> str:
    label = label_of(version) or version
    return label[:7] if re.fullmatch(r"[\da-f]{40,64}", label) else label[:60]


def hashes_in(label: str) -> list[str]:
    """`main-abc1234`, `1.2.3-4-gabc1234`, `sha-abc1234`. One of digits alone is more often a date, and comes last."""
    found = re.findall(r"(?<![^\W_])g?([\da-f]{7,64})(?![^\W_])", label.lower())
    return sorted(found, key=str.isdigit)[:2]


def tags_for(label: str, service: str, *, is_shared: bool) -> list[str]:
    """The likeliest first. In a monorepo, a bare v1.2.3 may be another service's."""
    bare = re.sub(r"^v(?=\d)", "", re.sub(rf"^{re.escape(service)}[-_/@]", "", label))
    plain, own = [label, f"v{bare}", bare], list(_own_tags(service, bare))
    return list(dict.fromkeys([*own, *plain] if is_shared else [*plain, *own]))


def _own_tags(service: str, bare: str) -> Iterator[str]:
    return (f"{service}{joint}{bare}" for joint in ("-v", "-", "/v", "/", "@"))
