"""Lets the model go back to the whole of a result that it saw as a digest."""

import asyncio
from typing import Annotated

from pydantic import Field

from engine.context import Context
from engine.evidence import Evidence
from engine.patterns import matcher
from engine.result import Result, ToolError
from engine.text import counted
from engine.tool import tool

PAGE_BYTES = 6000


@tool
async def read_evidence(
    context: Context, id: str, page: Annotated[int, Field(ge=1)] = 1, pattern: str | None = None
) -> Result:
    """Read the whole of an earlier result (E3) by page, or only its lines that match a regex."""
    evidence = await context.evidence.get(normal_id(id))
    if evidence is None:
        raise ToolError(f"This conversation has no evidence {id}.", "ERR_NOT_FOUND")
    return await page_of(evidence, page, pattern)


def normal_id(cited: str) -> str:
    return cited.strip("[] ").upper()


async def page_of(evidence: Evidence, page: int, pattern: str | None) -> Result:
    pages = await asyncio.to_thread(_pages, evidence.detail or evidence.text, pattern)
    if not pages:
        return Result(f"No line of {evidence.id} matches.", status="empty")
    if page > len(pages):
        raise ToolError(f"It has only {counted(len(pages), 'page')}.", "ERR_BAD_ARGUMENTS")
    return Result(f"{evidence.id}, page {page} of {len(pages)}\n{pages[page - 1]}", link=evidence.link)


def _pages(text: str, pattern: str | None) -> list[str]:
    lines = filter(matcher(pattern), text.splitlines()) if pattern else text.splitlines()
    piece_length = PAGE_BYTES // 4  # so that a piece fits a page in any script
    pages: list[str] = []
    size = PAGE_BYTES
    for line in lines:
        ended = line + "\n"
        for start in range(0, len(ended), piece_length):
            piece = ended[start : start + piece_length]
            if size + len(piece.encode()) > PAGE_BYTES:
                pages.append("")
                size = 0
            pages[-1] += piece
            size += len(piece.encode())
    return pages
