"""A backtest as one HTML file, which runs no script and fetches nothing."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from bot.backtest import summary as words
from bot.backtest.chart import draw
from bot.backtest.grouping import Thread
from bot.backtest.looks import Look
from bot.backtest.markup import Markup, tag
from bot.backtest.summary import Summary, counted_names, later_look, outcome_of
from bot.incidents.report import Claim
from bot.text.times import date_and_time, moment
from bot.triage.cards import report as card
from engine.language import Language, Phrase
from tools.prometheus.promql import selector

EPISODES_SHOWN = 20

TITLE = Phrase("PulseAgent backtest", "PulseAgent 回测")
HEADING = Phrase("What PulseAgent would have said", "如果当时有 PulseAgent，它会这样说")
METHOD = Phrase(
    "Code diagnosed each alert as of its own time, with no model. Nobody has checked these answers.",
    "每条告警均由程序按其发生时的数据诊断，未使用模型。这些结论未经人工核对。",
)
COUNT = Phrase("alerts → threads", "告警 → 话题")
THREADS = Phrase("Threads", "话题")
MORE = Phrase("Alerts, and what was not checked", "告警明细与未能检查的内容")
SAID_LATER = Phrase("Later, at {time}", "之后，{time}")

_HEAD = (
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
)


def write_page(summary: Summary, path: Path) -> None:
    with path.open("w", encoding="utf-8", errors="replace") as file:
        file.writelines(_parts(summary))


def _parts(summary: Summary) -> Iterator[str]:
    language, style = summary.language, Path(__file__).with_name("page.css").read_text("utf-8")
    yield f'<!doctype html>\n<html lang="{language}">'
    yield tag("head", Markup(_HEAD), tag("title", TITLE(language)), tag("style", Markup(style)))
    yield "<body><main>"
    yield tag("header", tag("p", TITLE(language), kind="brand"), tag("h1", HEADING(language)), tag("p", summary.span))
    yield from (tag("p", warning, kind="warning") for warning in summary.warnings)
    if summary.threads:
        yield from (_figures(summary), _timeline(summary), _remarks(summary), tag("h2", THREADS(language)))
        yield from (_thread(thread, summary) + "\n" for thread in summary.threads)
    yield tag("footer", METHOD(language))
    yield "</main></body></html>\n"


def _figures(summary: Summary) -> Markup:
    language, counts = summary.language, summary.outcomes
    tiles = [tag("div", tag("b", f"{summary.alerts} → {len(summary.threads)}"), COUNT(language))]
    tiles += [
        tag("div", tag("b", str(counts[each])), said(language), kind=each) for each, said in words.OUTCOMES.items()
    ]
    return tag("section", *tiles, kind="figures")


def _timeline(summary: Summary) -> Markup:
    since, until = summary.window.start.timestamp(), summary.window.end.timestamp()

    def mark(thread: Thread) -> Markup:
        left, right = (100 * max(0, at - since) / (until - since) for at in (thread.began, thread.ended or until))
        place, name = f"left:{left:.2f}%;width:{right - left:.2f}%", ", ".join(counted_names(thread))
        return tag("a", tag("span", name), kind=outcome_of(thread.standing), href=f"#thread-{thread.id}", style=place)

    longest_first = sorted(summary.threads, key=lambda each: each.began - (each.ended or until))
    ends = tag("p", *(tag("span", date_and_time(at)) for at in (since, until)))
    return tag("nav", tag("div", *map(mark, longest_first)), ends)


def _remarks(summary: Summary) -> Markup:
    language = summary.language
    rules = [
        tag(
            "li",
            tag("code", rule.name),
            tag("span", words.NOISE(language, harmless=rule.harmless, fired=rule.fired)),
            tag("i", tag("i", style=f"width:{100 * rule.harmless / rule.fired:.0f}%")),
        )
        for rule in summary.noisy_rules
    ]
    noise = tag("ul", *rules, kind="rules") if rules else tag("p", words.NO_NOISE(language))
    unknown = tag("ul", *(tag("li", each) for each in summary.unknowns))
    parts = (
        tag("div", tag("h2", said(language)), body) for said, body in ((words.NOISY, noise), (words.UNKNOWN, unknown))
    )
    return tag("section", *parts, kind="remarks")


def _thread(thread: Thread, summary: Summary) -> Markup:
    language, first = summary.language, thread.opening.look
    head = [tag("time", date_and_time(thread.began)), tag("span", summary.lasted(thread))]
    parts = [tag("div", *head, *(tag("code", name) for name in counted_names(thread)), kind="head")]
    parts += [tag("p", words.FLOOD(language), kind="warning")] if thread.kind == "flood" else []
    parts.append(_report(first, language))
    if later := later_look(thread):
        parts += [
            tag("p", SAID_LATER(language, time=date_and_time(later.as_of)), kind="later"),
            _report(later, language),
        ]
    episodes = [f"{moment(each.began):%m-%d %H:%M:%S} {selector(each.labels)}" for each in thread.episodes]
    if len(episodes) > EPISODES_SHOWN:
        episodes[EPISODES_SHOWN:] = [f"+{len(episodes) - EPISODES_SHOWN}"]
    gaps = dict.fromkeys([*first.report.not_checked, *thread.standing.report.not_checked])
    more = [tag("ul", *(tag("li", tag("code", each)) for each in episodes)), _list("ul", "", gaps)]
    parts.append(tag("details", tag("summary", MORE(language)), *more))
    return tag("article", *parts, kind=outcome_of(thread.standing), id=f"thread-{thread.id}")


def _report(look: Look, language: Language) -> Markup:
    report = look.report

    def told(claim: Claim) -> str:
        return claim.text if claim.verified else _plain(card.UNVERIFIED, language) + claim.text

    sureness = card.SURE(language, level=card.CONFIDENCE[report.confidence](language))
    facts = [sureness, report.kind, " → ".join(report.path) if len(report.path) > 1 else report.service]
    text = tag(
        "div",
        tag("h3", report.summary),
        tag("p", *(tag("span", each) for each in facts if each), kind=f"facts {report.confidence}"),
        _list("ul", "", map(told, report.proofs[: card.PROOFS_SHOWN])),
        _list("ol", _plain(card.DO_NOW, language), report.next_steps[: card.STEPS_SHOWN]),
        _list("ul", _plain(card.ALSO_SEEN, language), map(told, report.asides[: card.ASIDES_SHOWN])),
    )
    return tag("div", text, draw(look.diagnosis.chart, language) if look.diagnosis.chart else "", kind="report")


def _list(name: str, heading: str, lines: Iterable[str]) -> Markup:
    if not (items := [tag("li", line) for line in lines]):
        return Markup()
    return Markup((tag("h4", heading) if heading else "") + tag(name, *items))


def _plain(phrase: Phrase, language: Language) -> str:
    return phrase(language).replace("**", "")
