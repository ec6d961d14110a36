"""Text files: notes are paged, logs and data are digested. Runs in a child process."""

import gzip
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from engine.digest import digest
from engine.encoding import encoding_of
from engine.evidence import MAX_DETAIL_BYTES
from engine.language import Language, Phrase
from engine.redact import redact
from engine.result import Result, ToolError
from tools.documents.limits import MAX_FILE_BYTES, MAX_FILE_MEGABYTES, SHOWN_BYTES
from tools.documents.pages import Heading, Page, parse_ranges
from tools.documents.view import Document, present

PAGE_BYTES = 3800  # two to a result
DIGEST_BYTES = 5000

BLANK = Phrase("{name} holds only white space. Check that it was saved.", "{name} 只有空白字符。请确认文件已保存。")
NOT_TEXT = Phrase(
    "{name} is not a PDF, an image or text in a known encoding. Export it as PDF, or save it as UTF-8.",
    "{name} 不是 PDF、图片或已知编码的文本。请导出为 PDF，或另存为 UTF-8 编码。",
)
BAD_GZIP = Phrase("{name} is a damaged gzip file. Send it again.", "{name} 是损坏的 gzip 文件。请重新发送。")
UNPACKS_TOO_LARGE = Phrase(
    "{name} unpacks to over {limit} MB. Send the part that matters.", "{name} 解压后超过 {limit} MB。请只发送相关部分。"
)
WHOLE = Phrase("{name}: {lines} line(s).", "{name}：共 {lines} 行。")
DIGESTED = Phrase(
    '{name}: {count} pages, digested below. Call read_document with pages="1-2", or search with read_evidence.',
    '{name}：共 {count} 页，以下是摘要。可调用 read_document 并指定 pages="1-2"，或用 read_evidence 搜索。',
)
STORED_IN_PART = Phrase("read_evidence holds only its first {size} MB.", "read_evidence 只保存了前 {size} MB。")
BAD_BYTES = Phrase(
    "{count} byte(s) are not UTF-8 and show as \ufffd. Save the file as UTF-8, or set PULSE_ENCODING.",
    "有 {count} 个字节不是 UTF-8，显示为 \ufffd。请把文件另存为 UTF-8，或设置 PULSE_ENCODING。",
)
READ_AS = Phrase("It is not UTF-8, and was read as {encoding}.", "文件不是 UTF-8，已按 {encoding} 读取。")

_PROSE = (".md", ".markdown", ".rst")
_DATA = (".yaml", ".yml", ".csv", ".tsv")
_INDENTED_JSON = re.compile(r"\s*[\[{] *\n")
_LEVEL_FIELD = re.compile(r'(?:level|severity)\w*": *"(?:debug|info|warn|error|fatal)', re.IGNORECASE)
_HEADING_OR_FENCE = re.compile(r"^(?:(#{1,6}) +(.+)|```|~~~)", re.MULTILINE)


def read_text(path: Path, name: str, ranges: str | None, language: Language, legacy_encoding: str) -> Result:
    content = _unpacked(path, name, language)
    encoding = encoding_of(content, legacy_encoding)
    text = content.decode(encoding, errors="replace").removeprefix("\ufeff")
    damaged = text.count("\ufffd")
    if damaged + text.count("\0") > 0.1 * len(text):
        raise ToolError(NOT_TEXT(language, name=name), "ERR_UNSUPPORTED")
    if not text.strip():
        raise ToolError(BLANK(language, name=name), "ERR_EMPTY")
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip("\n")
    if "PRIVATE KEY" in text:
        text = redact(text)  # now, because the half of a key on the next page would not be known for one
    result = _read(text, name, ranges, language)
    if damaged:
        return replace(result, text=f"{result.text}\n{BAD_BYTES(language, count=damaged)}")
    if not encoding.startswith("utf"):  # one such encoding can pass for another
        return replace(result, text=f"{result.text}\n{READ_AS(language, encoding=encoding)}")
    return result


def _unpacked(path: Path, name: str, language: Language) -> bytes:
    """Rotated logs come gzipped."""
    if not name.lower().endswith(".gz"):
        return path.read_bytes()
    try:
        with gzip.open(path) as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise ToolError(BAD_GZIP(language, name=name), "ERR_CORRUPT") from None
    if len(content) > MAX_FILE_BYTES:
        raise ToolError(UNPACKS_TOO_LARGE(language, name=name, limit=MAX_FILE_MEGABYTES), "ERR_TOO_LARGE")
    return content


def _read(text: str, name: str, ranges: str | None, language: Language) -> Result:
    suffix = Path(name.lower().removesuffix(".gz")).suffix
    is_data = suffix in _DATA or _INDENTED_JSON.match(text)  # full of times, and yet no log
    is_export = suffix not in _DATA and _LEVEL_FIELD.search(text, 0, PAGE_BYTES)
    if not ranges and (suffix == ".log" or (suffix not in _PROSE and (is_export or not is_data))):
        from tools.logs.digest import digest_text, looks_like_log  # slower to load than a note is to read

        if suffix == ".log" or looks_like_log(text):
            return digest_text(text, name)
    if not ranges and len(text.encode()) <= SHOWN_BYTES:
        return Result(WHOLE(language, name=name, lines=text.count("\n") + 1) + f"\n{text}")

    pages = [Page(number, part) for number, part in enumerate(_split(text), 1)]
    if not ranges and (is_data or text.startswith(("{", "[{"))):
        lines = [DIGESTED(language, name=name, count=len(pages))]
        if len(text.encode()) > MAX_DETAIL_BYTES:
            lines.append(STORED_IN_PART(language, size=MAX_DETAIL_BYTES // 10**6))
        start = pages[0].text[: SHOWN_BYTES // 10].rpartition("\n")[0]  # where a table names its columns
        return Result("\n".join([*lines, start, "…", digest(text, DIGEST_BYTES)]), detail=text[:MAX_DETAIL_BYTES])
    asked_for = [pages[number - 1] for number in parse_ranges(ranges, len(pages), language)]
    return present(Document(name, len(pages), asked_for, list(_headings(pages)) if suffix in _PROSE else []), language)


def _split(text: str) -> Iterator[str]:
    """Pages end at a line's end, or in a very long line between two words, or else between two characters."""
    content, start = text.encode(), 0
    while len(content) - start > PAGE_BYTES:
        limit = start + PAGE_BYTES
        end = content.rfind(b"\n", start, limit) + 1 or content.rfind(b" ", start, limit) + 1
        end = end or start + len(content[start:limit].decode(errors="ignore").encode())
        yield content[start:end].decode().removesuffix("\n")
        start = end
    yield content[start:].decode()


def _headings(pages: Sequence[Page]) -> Iterator[Heading]:
    in_code = False  # where `#` begins a comment
    for page in pages:
        for match in _HEADING_OR_FENCE.finditer(page.text):
            if not match[1]:
                in_code = not in_code
            elif not in_code:
                yield Heading(len(match[1]), match[2], page.number)
