"""The `read_document` tool: entry checks, then the reader for that kind of file."""

import asyncio
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from engine.context import Context
from engine.encoding import CHINESE
from engine.language import Language, Phrase
from engine.result import Result, ToolError
from engine.text import clip, one_line
from engine.tool import Tool, tool
from tools.documents import children
from tools.documents.limits import MAX_FILE_BYTES, MAX_FILE_MEGABYTES
from tools.documents.locate import fetch
from tools.documents.ocr import read_image
from tools.documents.pdf import CORRUPT, is_cut_off, read_pdf
from tools.documents.programs import check_programs
from tools.documents.text import read_text
from tools.documents.view import Document, present

__all__ = ["check_programs", "document_tools"]

PARALLEL_DOCUMENTS = 3

EMPTY = Phrase("{name} is empty (0 bytes). Download or save it again.", "{name} 是空文件（0 字节）。请重新下载或保存。")
TOO_LARGE = Phrase(
    "{name} is over the limit of {limit} MB. Split it, or send the part that matters.",
    "{name} 超过了 {limit} MB 的上限。请拆分文件，或只发送相关部分。",
)
NOT_A_PDF = Phrase(
    "{name} is named as a PDF but is not one. Export it as PDF again.",
    "{name} 的扩展名是 PDF，但内容不是。请重新导出为 PDF。",
)
WEB_PAGE = Phrase(
    "{name} is a web page, not a PDF: perhaps a login page was saved in its place. Sign in and download it again.",
    "{name} 是网页而不是 PDF，可能保存的是登录页面。请登录后重新下载。",
)
TOO_HEAVY = Phrase(
    "{name} took too much time or memory to read. Ask for fewer pages, or send the part that matters.",
    "读取 {name} 超出了时间或内存上限。请减少页数，或只发送相关部分。",
)

# tesseract takes a file that is no image for a list of files to open, so these marks are the strict ones.
_IMAGE = re.compile(rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP", re.DOTALL)
_PDF_MARK = b"%PDF-"

Kind = Literal["pdf", "image", "text"]
Ranges = Annotated[str, Field(coerce_numbers_to_str=True, max_length=200)]


def document_tools(folders: Sequence[Path], encoding: str = CHINESE) -> list[Tool]:
    """`encoding` is that of text which is not Unicode."""
    turns = asyncio.Semaphore(PARALLEL_DOCUMENTS)

    @tool
    async def read_document(context: Context, path: str, pages: Ranges | None = None) -> Result:
        """Read an upload by its name, or a file in the document folders: PDF, scan, text, log. pages: "2-5,9"."""
        name, language = clip(one_line(path), 200), context.language
        async with turns:
            content = await fetch(path, folders, context)
            kind = await asyncio.to_thread(_admit, content, name, language)
            workspace = await asyncio.to_thread(tempfile.TemporaryDirectory, prefix="pulseagent-")
            try:
                copy = Path(workspace.name, "document")  # no name that a stranger chose reaches a command line
                await asyncio.to_thread(copy.write_bytes, content)
                return await _read(kind, copy, name, pages, language, encoding)
            except children.OverLimit:
                raise ToolError(TOO_HEAVY(language, name=name), "ERR_TOO_LARGE") from None
            finally:
                await asyncio.to_thread(workspace.cleanup)

    return [read_document]


def _admit(content: bytes, name: str, language: Language) -> Kind:
    if not content:
        raise ToolError(EMPTY(language, name=name), "ERR_EMPTY")
    if len(content) > MAX_FILE_BYTES:
        raise ToolError(TOO_LARGE(language, name=name, limit=MAX_FILE_MEGABYTES), "ERR_TOO_LARGE")
    start, named_pdf = content[:1024], name.lower().endswith(".pdf")
    if start.startswith(_PDF_MARK) or (named_pdf and _PDF_MARK in start):
        if is_cut_off(content):
            raise ToolError(CORRUPT(language, name=name), "ERR_CORRUPT")
        return "pdf"
    if named_pdf:
        is_web_page = b"<html" in start.lower() or b"<!doctype html" in start.lower()
        raise ToolError((WEB_PAGE if is_web_page else NOT_A_PDF)(language, name=name), "ERR_CORRUPT")
    return "image" if _IMAGE.match(start) and len(start) >= 12 else "text"


async def _read(kind: Kind, path: Path, name: str, ranges: str | None, language: Language, encoding: str) -> Result:
    if kind == "text":
        return await children.call(read_text, path, name, ranges, language, encoding)
    if kind == "image":
        document = Document(name, 1, [await read_image(path)])
    else:
        document = await read_pdf(path, name, ranges, language)
    return await asyncio.to_thread(present, document, language)
