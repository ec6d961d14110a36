"""A report as two cards: one that fits a phone's screen, and the evidence below it."""

from collections.abc import Sequence

from bot.incidents.report import Claim, Confidence, Deploy, Report
from bot.text.cards import Button, Card
from bot.text.markdown import link, literal, prose
from engine.language import Language, Phrase
from engine.text import clip

SUMMARY_LENGTH = 600  # more than a headline or the model's summary can have
ASIDES_SHOWN = 2
STEP_LENGTH = 240

CONFIDENCE: dict[Confidence, Phrase] = {
    "high": Phrase("high", "高"),
    "medium": Phrase("medium", "中"),
    "low": Phrase("low", "低"),
}
SINCE = Phrase("Since {time} UTC", "开始于 {time} UTC")
AFFECTED = Phrase("affects {services}", "影响 {services}")
SURE = Phrase("confidence {level}", "置信度{level}")
DO_NOW = Phrase("**Do now**", "**现在该做**")
DEPLOY = Phrase("**Deploy:** {what}, at {time} UTC", "**变更：** {what}，{time} UTC")
ALSO_SEEN = Phrase("**Also seen**", "**另外发现**")
NOT_CHECKED = Phrase("**Not checked:** {gaps}", "**未能检查：** {gaps}")
UNVERIFIED_CLAIMS = Phrase("⚠️ Claims that the evidence does not support: {count}", "⚠️ 有 {count} 条论断未得到证据支持")
UNVERIFIED = Phrase("⚠️ **Unverified:** ", "⚠️ **未经证实：** ")
EVIDENCE = Phrase("**Evidence**", "**证据**")
RISK = Phrase("**Risk:** {text}", "**风险：** {text}")
UNDO = Phrase("**To undo:** {text}", "**如何撤销：** {text}")
RUNBOOK = Phrase("**Runbook:** {text}", "**运行手册：** {text}")
OTHERS = Phrase("**Other suspects:** {text}", "**其他嫌疑：** {text}")
SOURCES = Phrase("**Looked at**", "**已查看**")
RIGHT = Phrase("Right", "正确")
WRONG = Phrase("Wrong, it was…", "不对，其实是…")
WHAT_WAS_IT = Phrase("What was the real cause?", "真正的原因是什么？")


def report_card(report: Report, language: Language, *, status: str = "", vote_on: str | None = None) -> Card:
    """`vote_on` is the value of its buttons. Without one it has none."""
    facts = [SINCE(language, time=report.since[11:19])] if report.since else []
    if victims := [service for service in report.affected if service != report.service]:
        facts.append(AFFECTED(language, services=literal(clip(", ".join(victims), 80))))
    facts.append(SURE(language, level=CONFIDENCE[report.confidence](language)))
    marks = {claim.text: UNVERIFIED(language) for claim in report.claims if not claim.verified}
    parts = [f"{marks.get(report.summary, '')}**{prose(clip(report.summary, SUMMARY_LENGTH))}**"]
    has_cause = report.service or report.written_by == "model"
    if has_cause and report.cause.rstrip(".。") not in report.summary:
        parts.append(f"{marks.get(report.cause, '')}{prose(clip(report.cause, 320))}")
    if report.deploy:
        parts.append(deploy_line(report.deploy, language))
    parts.append(" · ".join(facts))
    if unverified := sum(not claim.verified for claim in report.claims):
        parts.append(UNVERIFIED_CLAIMS(language, count=unverified))
    parts += [f"⚠️ {literal(clip(warning, 200))}" for warning in report.warnings[:2]]
    if report.next_steps:
        steps = (f"{number}. {prose(clip(step, STEP_LENGTH))}" for number, step in enumerate(report.next_steps[:3], 1))
        parts.append("\n".join([DO_NOW(language), *steps]))
    parts += _asides(report.asides[:ASIDES_SHOWN], report, language)
    if report.not_checked:
        parts.append(NOT_CHECKED(language, gaps=literal(clip("; ".join(report.not_checked), 200))))
    buttons = (
        Button(RIGHT(language), "right", vote_on or ""),
        Button(WRONG(language), "wrong", vote_on or "", asks=WHAT_WAS_IT(language)),
    )
    return Card("\n\n".join(parts), status or report.footnote, buttons if vote_on else ())


def evidence_card(report: Report, language: Language, chart: str | None = None) -> Card:
    """Also holds, in full, whatever the report's own card had to shorten."""
    parts = [prose(report.cause)] if len(report.cause) > 320 else []
    if report.claims:
        parts.append(
            "\n".join([EVIDENCE(language), *(f"- {claim_line(claim, report, language)}" for claim in report.claims)])
        )
    parts += _asides(report.asides[ASIDES_SHOWN:], report, language)
    if len(report.next_steps) > 3 or any(len(step) > STEP_LENGTH for step in report.next_steps):
        parts.append(
            "\n".join([DO_NOW(language), *(f"{n}. {prose(step)}" for n, step in enumerate(report.next_steps, 1))])
        )
    others = ", ".join(
        f"{each.service} ({each.score:.2f})" for each in report.suspects[:4] if each.service != report.service
    )
    parts += [
        phrase(language, text=prose(text))
        for phrase, text in ((RISK, report.risk), (UNDO, report.undo), (OTHERS, others))
        if text
    ]
    if report.runbook:
        parts.append(RUNBOOK(language, text=link(report.runbook, report.runbook)))
    if len(gaps := "; ".join(report.not_checked)) > 200:
        parts.append(NOT_CHECKED(language, gaps=literal(clip(gaps, 2000))))
    sources = (f"- {link(each.id, each.link)} {literal(each.summary)}" for each in report.evidence[:15])
    return Card("\n\n".join([*parts, "\n".join([SOURCES(language), *sources])]), image=chart)


def _asides(asides: Sequence[Claim], report: Report, language: Language) -> list[str]:
    shortened = (aside.model_copy(update={"text": clip(aside.text, 400)}) for aside in asides)
    lines = [f"- {claim_line(aside, report, language)}" for aside in shortened]
    return ["\n".join([ALSO_SEEN(language), *lines])] if lines else []


def deploy_line(deploy: Deploy, language: Language) -> str:
    what = link(clip(f"{deploy.service}: {deploy.summary}", 200), deploy.link)
    return DEPLOY(language, what=what, time=deploy.at[11:19])


def claim_line(claim: Claim, report: Report, language: Language) -> str:
    links = {citation.id: citation.link for citation in report.evidence}
    cited = ", ".join(link(each, links.get(each)) for each in claim.evidence)
    return f"{'' if claim.verified else UNVERIFIED(language)}{prose(claim.text)}{f' ({cited})' if cited else ''}"
