"""What a report says of the commits that a deploy brought."""

from collections.abc import Callable, Sequence

from engine.language import Phrase
from engine.redact import redact
from engine.result import Result
from tools.commits.release import Release
from tools.diagnosis.explain.commits import Ranked
from tools.diagnosis.types import Shipped, ShippedCommit
from tools.diagnosis.words import NOTHING, Words, say, sentences

MAX_SHOWN = 5

_ONE = Phrase("1 commit from {before} to {after}.", "从 {before} 到 {after} 有 1 个提交。")
_SOME = Phrase("{count} commits from {before} to {after}.", "从 {before} 到 {after} 有 {count} 个提交。")
_NONE = Phrase(
    "{after} has no commit to the code of {service} that {before} lacks.",
    "与 {before} 相比，{after} 没有涉及 {service} 代码的新提交。",
)
_UNREAD = Phrase("The diffs of {count} were not read.", "其中 {count} 个的差异未读取。")
_NO_TIE = Words("Nothing in what was read ties any to the fault.", "已读取的内容中没有与故障相关联的提交。")
_LEADS = Words("What ties one to the fault is a lead, not proof.", "与故障的关联只是线索，并非定论。")


def as_reported(release: Release, ranked: Sequence[Ranked], evidence: str, said: Callable[[Words], str]) -> Shipped:
    def shown(each: Ranked) -> ShippedCommit:
        commit, why = each.commit, said(each.ties[0].words) if each.ties else None
        return ShippedCommit(commit.id, commit.subject, commit.author, commit.link, why)

    return Shipped(
        repository=release.repository,
        before=redact(release.before),
        after=redact(release.after),
        total=release.total,
        summary=said(summary_of(release, ranked)),
        link=release.link,
        evidence=(evidence,),
        commits=tuple(map(shown, ranked[:MAX_SHOWN])),
    )


def summary_of(release: Release, ranked: Sequence[Ranked]) -> Words:
    phrase = {0: _NONE, 1: _ONE}.get(release.total, _SOME)
    read = sum(each.edits is not None for each in release.commits)
    return sentences(
        say(phrase, count=release.total, before=release.before, after=release.after, service=release.service),
        say(_UNREAD, count=release.total - read) if release.total > read else NOTHING,
        (_LEADS if ranked[0].ties else _NO_TIE) if read else NOTHING,
    )


def as_evidence(release: Release, ranked: Sequence[Ranked]) -> Result:
    heading = f"{release.service} in {release.repository}: {summary_of(release, ranked).en}"
    lines = [
        f'{each.commit.id[:7]} "{each.commit.subject}" by {each.commit.author}'
        + "".join(f"; it {tie.words.en}" for tie in each.ties[:2])
        for each in ranked
    ]
    files = [", ".join(edit.path for edit in each.commit.edits or ()) for each in ranked]
    whole = (f"{line}\n  {paths}".rstrip() for line, paths in zip(lines, files, strict=True))
    return Result(
        "\n".join([heading, *lines[:MAX_SHOWN]]),
        "ok" if ranked else "empty",
        "\n".join([heading, *whole]),
        f"{release.service} {release.before}..{release.after}",
        release.link,
    )
