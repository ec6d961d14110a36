"""The optional programs, poppler and tesseract: whether they are here, and how to get them."""

import asyncio
import shutil

from engine.language import Phrase
from tools.diagnosis.words import listing
from tools.documents import children
from tools.health import Check

OCR_LANGUAGES = ("chi_sim", "eng")  # in the other order, tesseract misreads Chinese
MISSING_PACK = "Missing language pack"

# The least that makes poppler look for its Chinese character tables.
_CHINESE_PDF = b"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type0
/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light
/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>>>>>>> endobj
4 0 obj <</Length 31>> stream
BT /F 9 Tf 9 9 Td <4E2D> Tj ET
endstream endobj
trailer <</Root 1 0 R>>
"""

INSTALL = Phrase("apt-get install {packages}", "请运行 apt-get install {packages}")
NO_POPPLER = Phrase(
    "not installed, so scanned PDFs and some Chinese and Japanese ones cannot be read",
    "未安装，因此无法读取扫描版 PDF 和部分中文、日文 PDF",
)
NO_TABLES = Phrase(
    "its character tables are missing, so some Chinese and Japanese PDFs cannot be read",
    "缺少字符映射表，因此无法读取部分中文、日文 PDF",
)
READS_PDFS = Phrase("reads PDFs, Chinese and Japanese ones included", "可以读取 PDF，包括中文和日文的")
NO_TESSERACT = Phrase(
    "not installed, so scans and screenshots cannot be read as text", "未安装，因此无法识别扫描件和截图中的文字"
)
LACKS = Phrase("lacks the language data {data}", "缺少语言数据 {data}")
READS_SCANS = Phrase("reads scans in English and Chinese", "可以识别英文和中文扫描件")


async def installed(program: str) -> bool:
    return await asyncio.to_thread(shutil.which, program) is not None


async def ocr_languages() -> list[str]:
    """Those of `OCR_LANGUAGES` that tesseract has; none if it is missing."""
    listed = (await children.run("tesseract", "--list-langs")).output.decode(errors="replace").split()
    return [language for language in OCR_LANGUAGES if language in listed]


async def check_programs() -> list[Check]:
    return [await _check_poppler(), await _check_tesseract()]


async def _check_poppler() -> Check:
    if not (await installed("pdftotext") and await installed("pdftoppm")):
        return Check("poppler", "warning", NO_POPPLER.both(), INSTALL.both(packages="poppler-utils poppler-data"))
    if "中" not in (await children.run("pdftotext", "-", "-", given=_CHINESE_PDF)).output.decode(errors="replace"):
        return Check("poppler", "warning", NO_TABLES.both(), INSTALL.both(packages="poppler-data"))
    return Check("poppler", "ok", READS_PDFS.both())


async def _check_tesseract() -> Check:
    remedy = INSTALL.both(packages="tesseract-ocr tesseract-ocr-eng tesseract-ocr-chi-sim")
    if not await installed("tesseract"):
        return Check("tesseract", "warning", NO_TESSERACT.both(), remedy)
    languages = await ocr_languages()
    if missing := [language for language in OCR_LANGUAGES if language not in languages]:
        return Check("tesseract", "warning", LACKS.both(data=listing(missing).both()), remedy)
    return Check("tesseract", "ok", READS_SCANS.both())
