"""A report as one card that fits a phone's screen. Its buttons open the rest."""

from collections.abc import Iterable, Sequence

from bot.approvals.card import RISK, UNDO
from bot.incidents.report import Claim, Confidence, Deploy, Report
from bot.text.cards import Button, Card
from bot.text.markdown import link, literal, prose
from engine.language import Language, Phrase
from engine.text import clip, shorten
from tools.diagnosis.types import ShippedCommit

SUMMARY_LENGTH = 600  # more than a headline or the model's summary can have
LINE_LENGTH = 240
PROOFS_SHOWN = 3
STEPS_SHOWN = 3
ASIDES_SHOWN = 2
COMMITS_SHOWN = 3
GAP_LENGTH = 60  # at the least

CONFIDENCE: dict[Confidence, Phrase] = {
    "high": Phrase("high", "高"),
    "medium": Phrase("medium", "中"),
    "low": Phrase("low", "低"),
}
SINCE = Phrase("since {time} UTC", "开始于 {time} UTC")
AFFECTED = Phrase("affects {services}", "影响 {services}")
SURE = Phrase("confidence {level}", "置信度{level}")
DO_NOW = Phrase("**Do now**", "**现在该做**")
DEPLOY = Phrase("**Deploy:** {what}, at {time} UTC", "**变更：** {what}，{time} UTC")
CHANGED = Phrase("**What changed:** {summary}", "**代码变更：** {summary}")
COMMIT = Phrase("{id} {subject} ({author})", "{id} {subject}（{author}）")
TIED = Phrase("{commit}: it {why}", "{commit}：它{why}")
ALSO_SEEN = Phrase("**Also seen**", "**另外发现**")
NOT_CHECKED = Phrase("**Not checked:** {gaps}", "**未能检查：** {gaps}")
UNVERIFIED_CLAIMS = Phrase("⚠️ Claims that the evidence does not support: {count}", "⚠️ 有 {count} 条论断未得到证据支持")
UNVERIFIED = Phrase("⚠️ **Unverified:** ", "⚠️ **未经证实：** ")
EVIDENCE = Phrase("**Evidence**", "**证据**")
RUNBOOK = Phrase("**Runbook:** {text}", "**运行手册：** {text}")
OTHERS = Phrase("**Other suspects**", "**其他嫌疑**")
SOURCES = Phrase("**Looked at**", "**已查看**")
DETAILS = Phrase("Details", "详情")
OPEN_RUNBOOK = Phrase("Runbook", "运行手册")
RIGHT = Phrase("Right", "正确")
WRONG = Phrase("Wrong, it was…", "不对，其实是…")
WHAT_WAS_IT = Phrase("What was the real cause?", "真正的原因是什么？")


def report_card(report: Report, language: Language, *, status: str = "", vote_on: str | None = None) -> Card:
    """What is broken, what proves it, and what to do. `vote_on` is the value of its buttons for judging it."""
    marks = {claim.text: UNVERIFIED(language) for claim in report.claims if not claim.verified}
    parts = [f"{marks.get(report.summary, '')}**{prose(shorten(report.summary, SUMMARY_LENGTH))}**"]
    if has_own_cause(report):
        parts.append(f"{marks.get(report.cause, '')}{prose(shorten(report.cause, 320))}")
    parts += [
        _listed("", (claim_line(each, report, language, LINE_LENGTH) for each in report.proofs[:PROOFS_SHOWN])),
        deploy_line(deploy, language)
        if (deploy := report.deploy) and (deploy.link or deploy.summary not in report.summary)
        else "",
        _shipped(report, language, COMMITS_SHOWN),
        _standing(report, language),
        UNVERIFIED_CLAIMS(language, count=len(marks)) if marks else "",
        *(f"⚠️ {literal(shorten(warning, 200))}" for warning in report.warnings[:2]),
        _numbered(DO_NOW(language), [shorten(step, LINE_LENGTH) for step in report.next_steps[:STEPS_SHOWN]]),
        _runbook(report, language),
        _listed(
            ALSO_SEEN(language), (claim_line(each, report, language, 400) for each in report.asides[:ASIDES_SHOWN])
        ),
        _gaps(report, language, 200),
    ]
    buttons = [Button(DETAILS(language), "details", "", opens=details(report, language))]
    for place, note in enumerate(report.runbook_notes):
        label = (
            OPEN_RUNBOOK(language)
            if note.file == report.runbook and not note.is_guess
            else clip(f"📄 {note.title}", 36)
        )
        buttons.append(Button(label, f"note-{place}", "", opens=f"**{literal(note.title)}**\n\n{note.text}"))
    if vote_on:
        buttons.append(Button(RIGHT(language), "right", vote_on))
        buttons.append(Button(WRONG(language), "wrong", vote_on, asks=WHAT_WAS_IT(language)))
    return Card("\n\n".join(filter(None, parts)), status or report.footnote, tuple(buttons))


def details(report: Report, language: Language) -> str:
    """All the evidence, and in full whatever the card had to shorten or leave out."""
    steps = report.next_steps
    is_cut = len(steps) > STEPS_SHOWN or any(len(step) > LINE_LENGTH for step in steps)
    others = (each for each in report.suspects if each.service != report.service)
    parts = [
        prose(report.cause) if has_own_cause(report) and len(report.cause) > 320 else "",
        _listed(EVIDENCE(language), (claim_line(claim, report, language) for claim in report.claims)),
        _shipped(report, language, None),
        _listed(ALSO_SEEN(language), (claim_line(each, report, language) for each in report.asides[ASIDES_SHOWN:])),
        _numbered(DO_NOW(language), steps if is_cut else []),
        *(phrase(language, text=prose(text)) for phrase, text in ((RISK, report.risk), (UNDO, report.undo)) if text),
        _listed(OTHERS(language), (prose(each.fault.summary if each.fault else each.service) for each in others)),
        _gaps(report, language, 2000) if len("; ".join(report.not_checked)) > 200 else "",
        _listed(SOURCES(language), (f"{link(e.id, e.link)} {literal(e.summary)}" for e in report.evidence[:15])),
    ]
    return "\n\n".join(filter(None, parts))


def deploy_line(deploy: Deploy, language: Language) -> str:
    what = link(shorten(f"{deploy.service}: {deploy.summary}", 200), deploy.link)
    return DEPLOY(language, what=what, time=deploy.at[11:19])


def claim_line(claim: Claim, report: Report, language: Language, length: int = 2000) -> str:
    links = {citation.id: citation.link for citation in report.evidence}
    cited = ", ".join(link(each, links.get(each)) for each in claim.evidence)
    mark = "" if claim.verified else UNVERIFIED(language)
    return f"{mark}{prose(shorten(claim.text, length))}{f' ({cited})' if cited else ''}"


def has_own_cause(report: Report) -> bool:
    """Code's is its first proofs, which are listed anyway, unless a note gave it."""
    is_written = report.written_by == "model" or (report.recognised and not report.fault)
    return bool(is_written) and report.cause.rstrip(".。") not in report.summary


def _shipped(report: Report, language: Language, most: int | None) -> str:
    """With `most`, the commits that nothing ties to the fault are left out if there are others."""
    if not (shipped := report.deploy and report.deploy.shipped):
        return ""
    commits = ([each for each in shipped.commits if each.why] or shipped.commits)[:most] if most else shipped.commits
    summary = claim_line(Claim(text=shipped.summary, evidence=list(shipped.evidence), verified=True), report, language)
    return "\n".join([CHANGED(language, summary=summary), *(f"- {_commit_line(each, language)}" for each in commits)])


def _commit_line(commit: ShippedCommit, language: Language) -> str:
    subject, author = literal(clip(commit.subject, 80)), literal(commit.author)
    line = COMMIT(language, id=link(commit.id[:7], commit.link), subject=subject, author=author)
    return TIED(language, commit=line, why=prose(shorten(commit.why, LINE_LENGTH))) if commit.why else line


def _standing(report: Report, language: Language) -> str:
    """The path from the alert to its cause, and what the first line has not said."""
    facts = []
    if len(report.path) > 1:
        facts.append(" → ".join([*map(literal, report.path[:-1]), f"**{literal(report.path[-1])}**"]))
    if victims := [name for name in report.affected if name not in (report.service, *report.path)]:
        facts.append(AFFECTED(language, services=literal(shorten(", ".join(victims), 80))))
    if report.service and report.since and report.since[11:19] not in report.summary:
        facts.append(SINCE(language, time=report.since[11:19]))
    return " · ".join([*facts, SURE(language, level=CONFIDENCE[report.confidence](language))])


def _runbook(report: Report, language: Language) -> str:
    note = next(iter(report.runbook_notes), None)
    is_the_note = note and note.file == report.runbook
    name = literal(note.title) if note and is_the_note else link(shorten(report.runbook or "", 80), report.runbook)
    steps = (f"- {prose(shorten(step, LINE_LENGTH))}" for step in (note.steps if note else ()))
    return "\n".join([RUNBOOK(language, text=name), *steps]) if report.runbook and not (note and note.is_guess) else ""


def _gaps(report: Report, language: Language, length: int) -> str:
    """Each is shortened by itself, so that one long error does not hide which other sources failed."""
    if len("; ".join(shown := report.not_checked)) > length:
        share = max(length // len(shown), GAP_LENGTH)
        shown = [shorten(gap, share) for gap in shown[: 2 * length // share]]
    gaps = "; ".join([*shown, *(["…"] if len(shown) < len(report.not_checked) else [])])
    return NOT_CHECKED(language, gaps=literal(gaps)) if gaps else ""


def _listed(heading: str, lines: Iterable[str]) -> str:
    items = [f"- {line}" for line in lines]
    return "\n".join([heading, *items]).strip() if items else ""


def _numbered(heading: str, steps: Sequence[str]) -> str:
    return "\n".join([heading, *(f"{n}. {prose(step)}" for n, step in enumerate(steps, 1))]) if steps else ""
