"""Reading scans and pictures with tesseract."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from engine.language import Phrase
from tools.documents import children
from tools.documents.pages import SUBSTANTIAL_LENGTH, Gap, Page
from tools.documents.programs import OCR_LANGUAGES, installed, ocr_languages

MAX_PAGES = 10  # in one call
PARALLEL_PAGES = 2
DOTS_PER_INCH = 300  # at 200, much of a Chinese page is misread
MAX_PIXELS_A_SIDE = 4200
MIN_CONFIDENCE = 60  # of 100

NO_TESSERACT = Gap(
    Phrase(
        "this takes OCR, and tesseract is not installed (apt-get install tesseract-ocr tesseract-ocr-chi-sim).",
        "需要 OCR，但没有安装 tesseract（apt-get install tesseract-ocr tesseract-ocr-chi-sim）。",
    ),
    "ERR_MISSING_PROGRAM",
)
NO_RENDERER = Gap(
    Phrase(
        "this takes OCR, and poppler's pdftoppm is not installed (apt-get install poppler-utils).",
        "需要 OCR，但没有安装 poppler 的 pdftoppm（apt-get install poppler-utils）。",
    ),
    "ERR_MISSING_PROGRAM",
)
NO_LANGUAGE = Gap(
    Phrase(
        "tesseract lacks a language that this may need (apt-get install tesseract-ocr-chi-sim tesseract-ocr-eng).",
        "tesseract 缺少可能需要的语言包（apt-get install tesseract-ocr-chi-sim tesseract-ocr-eng）。",
    ),
    "ERR_MISSING_PROGRAM",
)
ILLEGIBLE = Gap(
    Phrase(
        "OCR found no legible English or Chinese. If there is text, send a sharper copy or paste it.",
        "OCR 没有识别出清晰的中文或英文。如果其中有文字，请提供更清晰的版本，或直接粘贴文字。",
    ),
    "ERR_UNREADABLE",
)
BAD_IMAGE = Gap(Phrase("the image is damaged. Send it again.", "图像已损坏，请重新发送。"), "ERR_CORRUPT")
TOO_HEAVY = Gap(
    Phrase("OCR ran out of time or memory. Send a smaller copy.", "OCR 超出了时间或内存上限，请提供更小的版本。"),
    "ERR_TOO_LARGE",
)
LATER = Gap(
    Phrase(
        "one call reads only so much. Ask for a few of these pages.", "单次调用能读取的页数有限，请按页码分批读取。"
    ),
    "ERR_TIMEOUT",
)

_HAN = "\u3000-\u303f\u4e00-\u9fff\uff00-\uffef"
_SPACE_IN_CHINESE = re.compile(f"(?<=[{_HAN}]) (?=[{_HAN}])")
_UPRIGHT, _ANY_WAY_UP = "3", "1"  # tesseract's page segmentation modes


async def read_image(image: Path) -> Page:
    languages = await ocr_languages()
    return await _recognise(image, Page(1), languages) if languages else Page(1, gap=await _what_is_missing())


async def read_scans(pdf: Path, scans: Mapping[Page, float], deadline: float) -> list[Page]:
    """`scans` has each page's longer side in inches. A page that isn't read by the loop's `deadline` says so."""
    languages = await ocr_languages()
    if not languages or not await installed("pdftoppm"):
        gap = NO_RENDERER if languages else await _what_is_missing()
        return [replace(page, gap=gap) for page in scans]
    pages = {page.number: replace(page, gap=LATER) for page in scans}
    waiting = iter(list(scans)[:MAX_PAGES])

    async def work() -> None:
        for page in waiting:
            try:
                pages[page.number] = await _recognise(await _render(pdf, page.number, scans[page]), page, languages)
            except children.OverLimit:
                pages[page.number] = replace(page, gap=TOO_HEAVY)

    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline), asyncio.TaskGroup() as group:
            for _ in range(PARALLEL_PAGES):
                group.create_task(work())
    return list(pages.values())


async def _what_is_missing() -> Gap:
    return NO_LANGUAGE if await installed("tesseract") else NO_TESSERACT


async def _render(pdf: Path, number: int, inches: float) -> Path:
    image, resolution = pdf.with_name(f"page-{number}.pgm"), min(DOTS_PER_INCH, MAX_PIXELS_A_SIDE / inches)
    which = ("-f", str(number), "-l", str(number), "-singlefile")
    await children.run("pdftoppm", *which, "-gray", "-r", f"{resolution:.2f}", pdf, image.with_suffix(""))
    return image


async def _recognise(image: Path, page: Page, languages: list[str]) -> Page:
    """The page with what OCR read, unless that adds nothing to the text it had."""
    for mode in (_UPRIGHT, _ANY_WAY_UP):
        options = ("-l", "+".join(languages), "--psm", mode, "-c", "tessedit_create_tsv=1")
        finished = await children.run("tesseract", image, "stdout", *options)
        if not finished.succeeded:
            return replace(page, gap=BAD_IMAGE if mode == _UPRIGHT else ILLEGIBLE)
        text, confidence = _parse(finished.output.decode(errors="replace"))
        legible = confidence >= MIN_CONFIDENCE
        if len(text) <= len(page.text) * 1.2 and (legible or len(page.text) >= SUBSTANTIAL_LENGTH):
            return page
        if legible:
            return Page(page.number, text, by_ocr=True)
    return replace(page, gap=ILLEGIBLE if len(languages) == len(OCR_LANGUAGES) else NO_LANGUAGE)


def _parse(table: str) -> tuple[str, float]:
    """The text in tesseract's table of words, and its mean confidence per character."""
    rows = [row.split("\t") for row in table.splitlines()[1:]]
    words = [(row[1:5], float(row[10]), row[11]) for row in rows if len(row) == 12 and row[11].strip()]
    lines = [" ".join(word for _, _, word in line) for _, line in groupby(words, lambda entry: entry[0])]
    length = sum(len(word) for _, _, word in words)
    confidence = sum(score * len(word) for _, score, word in words) / length if length else 0
    return _SPACE_IN_CHINESE.sub("", "\n".join(lines)), confidence
