"""Draws the symptom above the suspect, to be read on a phone."""

# matplotlib.dates has no type annotations.
# mypy: allow-untyped-calls

import io
import threading
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from engine.language import Language, Phrase
from engine.text import clip, one_line
from tools.diagnosis.types import Chart, Kind, Panel
from tools.diagnosis.words import amount

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.font_manager import FontProperties

WIDTH, PANEL_HEIGHT, DPI = 5.0, 1.6, 200  # inches: narrow, so that the text stays large when it is scaled down
MAX_TITLE_LENGTH = 48
GAP_STEPS = 2.5  # no line is drawn across a longer gap

# These stay apart for the colour-blind, and the marks differ by their dashes too.
SYMPTOM, SUSPECT, ONSET, DEPLOY, FAINT = "#0072B2", "#D55E00", "#222222", "#009E73", "#777777"
# The font that ships with matplotlib has no Chinese, so these fill in where one is installed.
FONTS = ("DejaVu Sans", "Noto Sans CJK SC", "Noto Sans CJK JP", "PingFang SC", "WenQuanYi Zen Hei", "Microsoft YaHei")

MEASURES: dict[Kind, Phrase] = {
    "down": Phrase("instances down", "宕机实例"),
    "errors": Phrase("errors", "错误率"),
    "latency": Phrase("latency", "延迟"),
    "cpu": Phrase("CPU", "CPU"),
    "memory": Phrase("memory", "内存"),
    "disk": Phrase("disk", "磁盘"),
    "traffic": Phrase("requests", "请求量"),
    "saturation": Phrase("in use or waiting", "占用或排队"),
}
BEGAN_AT = Phrase("began {time}", "开始于 {time}")
DEPLOYED_AT = Phrase("deploy of {service} {time}", "{service} 发布 {time}")
THRESHOLD = Phrase("threshold", "阈值")

_drawing = threading.Lock()  # matplotlib's font and text caches are shared


def render(chart: Chart, language: Language) -> bytes:
    """A PNG. It blocks for some tenths of a second, so call it in a thread."""
    with _drawing:
        from matplotlib.dates import AutoDateLocator, DateFormatter
        from matplotlib.figure import Figure

        lettering = _Lettering(language)
        figure = Figure(figsize=(WIDTH, PANEL_HEIGHT * len(chart.panels) + 0.7), dpi=DPI, layout="constrained")
        rows = figure.subplots(len(chart.panels), sharex=True, squeeze=False)[:, 0]
        for place, (axes, panel) in enumerate(zip(rows, chart.panels, strict=True)):
            _draw(axes, panel, SUSPECT if place else SYMPTOM, lettering)
            _mark(axes, chart, lettering)

        times = [at for panel in chart.panels for at, _ in panel.points]
        brief = max(times, default=0) - min(times, default=0) < 300
        rows[-1].xaxis.set_major_locator(AutoDateLocator(UTC, minticks=2, maxticks=6))
        rows[-1].xaxis.set_major_formatter(DateFormatter("%H:%M:%S" if brief else "%H:%M", UTC))
        rows[-1].set_xlabel(f"{_time(max(times, default=0)):%Y-%m-%d} UTC", color=FAINT, loc="right")
        marks = {label: line for axes in rows for line, label in zip(*axes.get_legend_handles_labels(), strict=True)}
        if marks:
            legend = figure.legend(
                marks.values(), marks, loc="outside lower left", ncols=2, frameon=False, prop=lettering.font(9)
            )
            for text in legend.get_texts():
                text.set_parse_math(False)
        picture = io.BytesIO()
        figure.savefig(picture, format="png", facecolor="white")
        return picture.getvalue()


class _Lettering:
    """Text that the installed fonts can draw."""

    def __init__(self, language: Language) -> None:
        from matplotlib.font_manager import fontManager, get_font

        paths = {font.name: font.fname for font in fontManager.ttflist if font.name in FONTS}
        self._families = [name for name in FONTS if name in paths]
        self._faces = [get_font(path) for path in paths.values()]
        self._language: Language = language if self._has("中") else "en"

    def font(self, size: float) -> "FontProperties":
        from matplotlib.font_manager import FontProperties

        return FontProperties(family=self._families, size=size)

    def text(self, text: str) -> str:
        return "".join(letter if self._has(letter) else "?" for letter in clip(one_line(text), MAX_TITLE_LENGTH))

    def say(self, phrase: Phrase, **values: object) -> str:
        return self.text(phrase(self._language, **values))

    def _has(self, letter: str) -> bool:
        return any(face.get_char_index(ord(letter)) for face in self._faces)


def _draw(axes: "Axes", panel: Panel, colour: str, lettering: _Lettering) -> None:
    from matplotlib.dates import date2num

    for run in unbroken(panel):
        times, values = date2num([_time(at) for at, _ in run]), [value for _, value in run]
        axes.plot(times, values, color=colour, linewidth=2, marker="." if len(run) == 1 else None, clip_on=False)
        axes.fill_between(times, values, color=colour, alpha=0.12, linewidth=0)
    if panel.threshold is not None:
        axes.axhline(panel.threshold, color=FAINT, linewidth=1, label=lettering.say(THRESHOLD))
    what = f": {lettering.say(MEASURES[panel.measure])}" if panel.measure in MEASURES else ""
    title = lettering.text(clip(panel.title, MAX_TITLE_LENGTH - len(what)) + what)
    axes.set_title(title, loc="left", fontproperties=lettering.font(12), parse_math=False)
    axes.set_ylim(bottom=min(0, panel.threshold or 0, *(value for _, value in panel.points)))
    axes.locator_params(axis="y", nbins=4)
    axes.yaxis.set_major_formatter(lambda value, _: amount(value, panel.unit) if value else "0")
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="y", color="#E5E5E5")
    axes.set_axisbelow(True)
    axes.margins(x=0.02)


def _mark(axes: "Axes", chart: Chart, lettering: _Lettering) -> None:
    from matplotlib.dates import date2num

    def line(at: datetime, phrase: Phrase, colour: str, dashes: str, service: str = "") -> None:
        label = lettering.say(phrase, time=f"{at.astimezone(UTC):%H:%M:%S}", service=clip(service, 16))
        axes.axvline(date2num(at), color=colour, linestyle=dashes, linewidth=1.4, label=label)

    if chart.onset:
        line(chart.onset, BEGAN_AT, ONSET, "--")
    for at, service in chart.deploys:
        line(at, DEPLOYED_AT, DEPLOY, ":", service)


def unbroken(panel: Panel) -> list[list[tuple[float, float]]]:
    step = min((b[0] - a[0] for a, b in zip(panel.points, panel.points[1:], strict=False)), default=0)
    runs: list[list[tuple[float, float]]] = []
    for point in panel.points:
        if not runs or point[0] - runs[-1][-1][0] > GAP_STEPS * step:
            runs.append([])
        runs[-1].append(point)
    return runs


def _time(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
