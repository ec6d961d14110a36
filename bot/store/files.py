"""A session's uploads and charts. They live in the store so that every replica can read them."""

import asyncio
import hashlib
import time
from dataclasses import dataclass
from itertools import count
from pathlib import PurePosixPath

from sqlalchemy import delete, insert, select

from bot.store.database import Database
from bot.store.tables import files
from engine.text import clip_bytes, one_line

MAX_FILES = 100
MAX_SESSION_BYTES = 500_000_000


class TooManyFiles(Exception):
    pass


@dataclass(frozen=True)
class StoredFiles:
    database: Database
    session_id: str

    async def save(self, name: str, content: bytes) -> str:
        """Return the name that it is kept under: `app (2).log`, if another file is already `app.log`."""
        digest = await asyncio.to_thread(lambda: hashlib.sha256(content).hexdigest())
        path = PurePosixPath(PurePosixPath(one_line(name).replace("\\", "/")).name or "file")
        stem, suffix = clip_bytes(path.stem, 200), clip_bytes(path.suffix, 20)
        async with self.database.transaction(lock=self.session_id):
            query = select(*files.c["name", "digest", "size"]).filter_by(session_id=self.session_id)
            kept = {row["name"]: row for row in await self.database.read(query)}
            names = (f"{stem} ({n}){suffix}" if n > 1 else stem + suffix for n in count(1))
            name = next(name for name in names if name not in kept or kept[name]["digest"] == digest)
            if name in kept:
                return name
            if len(kept) >= MAX_FILES or sum(row["size"] for row in kept.values()) + len(content) > MAX_SESSION_BYTES:
                raise TooManyFiles(
                    f"a conversation holds at most {MAX_FILES} files and {MAX_SESSION_BYTES // 10**6} MB"
                )
            row = {"name": name, "digest": digest, "size": len(content), "content": content, "at": time.time()}
            await self.database.write(insert(files).values(**row, session_id=self.session_id))
        return name

    async def delete(self, name: str) -> None:
        await self.database.write(delete(files).filter_by(session_id=self.session_id, name=name))

    async def names(self) -> list[str]:
        query = select(files.c.name).filter_by(session_id=self.session_id).order_by(files.c.at)
        return [row["name"] for row in await self.database.read(query)]

    async def read(self, name: str) -> bytes | None:
        query = select(files.c.content).filter_by(session_id=self.session_id, name=name)
        content: bytes | None = await self.database.value(query)
        return content
