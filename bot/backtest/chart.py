"""A diagnosis's chart as SVG. Slack's picture takes tenths of a second to draw, and a page may hold hundreds."""

from datetime import datetime

from bot.backtest.markup import Markup, tag
from bot.text.times import moment
from engine.language import Language
from engine.text import clip, one_line
from tools.diagnosis.chart import BEGAN_AT, DEPLOYED_AT, MEASURES, THRESHOLD, unbroken
from tools.diagnosis.types import Chart, Panel
from tools.diagnosis.words import amount

WIDTH, HEIGHT = 400, 92
TOP, BOTTOM = 16, 76  # of the plot; the labels are above and below it


def draw(chart: Chart, language: Language) -> Markup:
    if not (panels := [panel for panel in chart.panels if panel.points]):
        return Markup()
    times = [at for panel in panels for at, _ in panel.points]
    span = min(times), max(times)
    marks = [(chart.onset, "onset", BEGAN_AT(language, time=_clock(chart.onset)))] if chart.onset else []
    marks += [(at, "deploy", DEPLOYED_AT(language, service=name, time=_clock(at))) for at, name in chart.deploys]
    marks = [mark for mark in marks if span[0] <= mark[0].timestamp() <= span[1]]
    lines = [tag("path", kind=kind, d=f"M{_x(at.timestamp(), span):.1f} {TOP - 4}V{BOTTOM}") for at, kind, _ in marks]
    key = [tag("span", text, kind=kind) for _, kind, text in marks]
    key += [
        tag("span", f"{THRESHOLD(language)} {amount(each.threshold, each.unit)}", kind="threshold")
        for each in panels
        if each.threshold is not None
    ]
    figures = [_panel(each, span, lines, "suspect" if n else "symptom", language) for n, each in enumerate(panels)]
    return tag("div", *figures, tag("p", *key, kind="key"), kind="chart")


def _panel(panel: Panel, span: tuple[float, float], marks: list[Markup], kind: str, language: Language) -> Markup:
    values = [value for _, value in panel.points]
    low, high = min(0, panel.threshold or 0, *values), max(0, panel.threshold or 0, *values)

    def y(value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (value - low) / ((high - low) or 1)

    parts = [tag("path", kind="grid", d=f"M0 {TOP}H{WIDTH}M0 {BOTTOM}H{WIDTH}")]
    for run in unbroken(panel):
        line = "M" + "L".join(f"{_x(at, span):.1f} {y(value):.1f}" for at, value in run)
        parts.append(tag("path", kind="area", d=f"{line}V{y(0):.1f}H{_x(run[0][0], span):.1f}Z"))
        parts.append(tag("path", kind="line", d=f"{line}h0"))  # so that a lone point shows
    if panel.threshold is not None:
        parts.append(tag("path", kind="threshold", d=f"M0 {y(panel.threshold):.1f}H{WIDTH}"))
    labels = [
        tag("text", amount(high, panel.unit), x=0, y=TOP - 4),
        tag("text", _clock(moment(span[0])), x=0, y=HEIGHT - 3),
        tag("text", _clock(moment(span[1])), kind="end", x=WIDTH, y=HEIGHT - 3),
    ]
    what = f": {MEASURES[panel.measure](language)}" if panel.measure in MEASURES else ""
    picture = tag("svg", *parts, *marks, *labels, viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img")
    return tag("figure", tag("figcaption", clip(one_line(panel.title), 200) + what), picture, kind=kind)


def _x(at: float, span: tuple[float, float]) -> float:
    return WIDTH * (at - span[0]) / ((span[1] - span[0]) or 1)


def _clock(at: datetime) -> str:
    return f"{moment(at.timestamp()):%H:%M:%S}"
