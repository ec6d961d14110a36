"""Which files may be opened: this session's uploads, and those under the document folders."""

import asyncio
import os
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from engine.context import Context
from engine.language import Language, Phrase
from engine.result import ToolError
from engine.text import clip
from tools.documents.limits import MAX_FILE_BYTES

SHOWN_NAMES = 40
SEARCHED_FILES = 5000

NOT_FOUND = Phrase("There is no file {name!r}.", "没有找到文件 {name!r}。")
OUTSIDE = Phrase(
    "{name!r} may not be opened: only this conversation's uploads and files under PULSE_DOCUMENT_DIRS may. Upload it.",
    "不能打开 {name!r}：只能读取本会话上传的文件，以及 PULSE_DOCUMENT_DIRS 下的文件。请直接上传它。",
)
AMBIGUOUS = Phrase(
    "{name!r} could mean several files. Name one: {names}", "{name!r} 对应多个文件，请指定其中一个：{names}"
)
CHOICES = Phrase("These can be read: {names}", "可以读取的文件：{names}")
NOTHING_YET = Phrase("Upload it to this conversation.", "请把它上传到本会话。")
UNREADABLE = Phrase("{name!r} cannot be opened: {reason}.", "无法打开 {name!r}：{reason}。")


async def fetch(name: str, folders: Sequence[Path], context: Context) -> bytes:
    """The file's bytes. Of a file on disk that is too large, only enough to show that it is."""
    uploads = await context.files.names()
    matches = [name] if name in uploads else [upload for upload in uploads if _plain(upload) == _plain(name)]
    if len(matches) > 1:
        raise ToolError(AMBIGUOUS(context.language, name=name, names=_listed(matches)), "ERR_BAD_ARGUMENTS")
    if matches and (content := await context.files.read(matches[0])) is not None:
        return content
    return await asyncio.to_thread(_from_folders, name.strip(), folders, uploads, context.language)


def _from_folders(name: str, folders: Sequence[Path], uploads: Sequence[str], language: Language) -> bytes:
    roots, shown = [folder.expanduser().resolve() for folder in folders], clip(name, 200)
    if "\0" in name:
        raise ToolError(NOT_FOUND(language, name=shown), "ERR_NOT_FOUND")
    # Judged on the path alone, so that the answer never tells whether something outside exists.
    permitted = [path for root in roots if (path := _confined(root / name, roots))]
    if not permitted and (roots or Path(name).name != name):
        raise ToolError(OUTSIDE(language, name=shown), "ERR_FORBIDDEN")
    try:
        path = next((path for path in permitted if path.is_file()), None) or _by_name(name, roots, uploads, language)
        with open(path, "rb", opener=_without_following) as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ToolError(UNREADABLE(language, name=shown, reason=error.strerror), "ERR_UNAVAILABLE") from None


def _by_name(name: str, roots: Sequence[Path], uploads: Sequence[str], language: Language) -> Path:
    """People give a file's name without its folder, and in any case."""
    files = list(islice(_files(roots), SEARCHED_FILES))
    matches = {path: short for short, path in files if f"/{_plain(short)}".endswith(f"/{_plain(name)}")}
    if len(matches) == 1:
        return next(iter(matches))
    if matches:
        names = list(matches.values()) if len(roots) == 1 else list(map(str, matches))
        raise ToolError(AMBIGUOUS(language, name=name, names=_listed(names)), "ERR_BAD_ARGUMENTS")
    stem = _plain(Path(name).stem)
    choices = sorted([*uploads, *(short for short, _ in files)], key=lambda choice: stem not in _plain(choice))
    hint = CHOICES(language, names=_listed(choices)) if choices else NOTHING_YET(language)
    raise ToolError(f"{NOT_FOUND(language, name=clip(name, 200))} {hint}", "ERR_NOT_FOUND")


def _files(roots: Sequence[Path]) -> Iterator[tuple[str, Path]]:
    for root in roots:
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
            for path in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
                if (real := _confined(path, roots)) and real.is_file():
                    yield str(path.relative_to(root)), real


def _confined(path: Path, roots: Sequence[Path]) -> Path | None:
    try:
        real = path.resolve()
    except (OSError, RuntimeError):  # links in a loop
        return None
    return real if any(real.is_relative_to(root) for root in roots) else None


def _without_following(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_NOFOLLOW | os.O_NONBLOCK)  # in case it was swapped since it was judged


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip(" `'\"").casefold()


def _listed(names: Sequence[str]) -> str:
    return ", ".join(clip(name, 120) for name in names[:SHOWN_NAMES]) + (", …" if len(names) > SHOWN_NAMES else "")
