import uuid

import asyncpg
import pytest

from bot.store.sessions import Session
from bot.store.store import open_store
from tests.servers.postgres import postgres


@pytest.fixture(scope="module")
def postgres_server():
    with postgres() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
async def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'store.db'}"
    server, name = request.getfixturevalue("postgres_server"), f"store_{uuid.uuid4().hex}"
    connection = await asyncpg.connect(f"{server}/postgres")
    await connection.execute(f"CREATE DATABASE {name}")
    await connection.close()
    return f"{server}/{name}"


@pytest.fixture
async def store(url):
    async with open_store(url) as opened:
        await opened.sessions.open(Session("s", "slack", channel="C1"))
        yield opened
