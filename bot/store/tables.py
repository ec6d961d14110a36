"""The tables. Times are Unix seconds. A change here needs a migration, and a test fails until it has one."""

from typing import Any

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, LargeBinary, MetaData, Table

from bot.incidents.incident import Vote
from bot.incidents.report import Report
from bot.store.columns import Id, Json, Words
from bot.text.cards import Card
from engine.context import Proposal, Summary
from engine.messages import Message
from tools.diagnosis.types import Diagnosis

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pk",
        "fk": "%(table_name)s_%(column_0_name)s_fk",
        "ix": "%(table_name)s_%(column_0_N_name)s_ix",
        "uq": "%(table_name)s_%(column_0_N_name)s_uq",
    }
)


def _table(name: str, *parts: Any) -> Table:
    # Ids are shown to people and kept in buttons, so SQLite must never use one twice.
    return Table(name, metadata, *parts, sqlite_autoincrement=True)


def _required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _belongs_to(name: str, target: str, nullable: bool = False, **options: Any) -> Column[Any]:
    return Column(name, ForeignKey(target, ondelete="CASCADE"), nullable=nullable, **options)


sessions = _table(
    "sessions",
    Column("id", Words, primary_key=True),
    _required("surface", Words),
    _required("title", Words),
    Column("channel", Words),
    Column("channel_name", Words),
    Column("thread", Words),
    Column("link", Words),
    _required("language", Words),
    _required("evidence_count", Integer, default=0),
    _required("created_at", Double),
    _required("updated_at", Double, index=True),
    Index(None, "channel", "thread"),
)

messages = _table(
    "messages",
    Column("id", Id, primary_key=True),
    _belongs_to("session_id", "sessions.id"),
    _required("strand", Words),
    _required("message", Json(Message)),
    Column("author", Words),
    Column("typed", Words),
    _required("forgotten", Boolean, default=False),
    _required("at", Double),
    Index(None, "session_id", "strand"),
)

summaries = _table(
    "summaries",
    _belongs_to("session_id", "sessions.id", primary_key=True),
    Column("strand", Words, primary_key=True),
    _required("summary", Json(Summary)),
)

inbox = _table(
    "inbox",
    Column("id", Id, primary_key=True),
    _belongs_to("session_id", "sessions.id", index=True),
    _required("message", Json(Message)),
    Column("author", Words),
    Column("typed", Words),
    _required("at", Double),
)

evidence = _table(
    "evidence",
    _belongs_to("session_id", "sessions.id", primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    _required("tool", Words),
    _required("query", Words),
    _required("status", Words),
    _required("text", Words),
    Column("detail", Words),
    Column("link", Words),
    Column("code", Words),
    _required("at", Double, index=True),
)

files = _table(
    "files",
    _belongs_to("session_id", "sessions.id", primary_key=True),
    Column("name", Words, primary_key=True),
    _required("digest", Words),
    _required("size", Integer),
    _required("at", Double, index=True),
    _required("content", LargeBinary),
)

outbox = _table(
    "outbox",
    Column("id", Id, primary_key=True),
    _belongs_to("session_id", "sessions.id"),
    _required("key", Words),
    _required("card", Json(Card)),
    _required("priority", Integer),
    _required("version", Integer),
    Column("due_at", Double, index=True),
    Column("delivery", Json(dict[str, Any])),
    _required("created_at", Double),
    _required("updated_at", Double),
    _required("is_answer", Boolean),
    Index(None, "session_id", "key", unique=True),
)

jobs = _table(
    "jobs",
    Column("id", Id, primary_key=True),
    _required("kind", Words),
    _required("payload", Json(dict[str, Any])),
    Column("session_id", Words),
    Column("lane", Words),
    Column("held_lane", Words, unique=True),
    _required("priority", Integer, default=0),
    _required("due_at", Double),
    Column("owner", Words, index=True),
    _required("attempts", Integer, default=0),
    _required("stopped", Boolean, default=False),
    _required("created_at", Double),
    Index(None, "kind", "due_at"),
    Index(None, "lane", "id"),
)

receipts = _table("receipts", Column("key", Words, primary_key=True), _required("at", Double, index=True))

incidents = _table(
    "incidents",
    Column("id", Id, primary_key=True),
    _belongs_to("session_id", "sessions.id", unique=True),
    _required("kind", Words),
    _required("title", Words),
    _required("severity", Words),
    _required("route", Words),
    _required("labels", Json(dict[str, str])),
    _required("generator_url", Words),
    _required("started_at", Double),
    _required("opened_at", Double, index=True),
    _required("active_at", Double),
    Column("resolved_at", Double, index=True),
    _required("round", Integer),
    _required("unseen", Json(dict[str, int])),
    Column("diagnosis", Json(Diagnosis)),
    Column("suspect", Words),
    Column("report", Json(Report)),
    Column("feedback", Words),
    Column("correction", Words),
    _required("fixed", Boolean),
    Column("joined", Id),
    _required("tokens", Integer),
    _required("earlier_votes", Json(list[Vote])),
    Column("owner", Words),
    # These three follow from the rest, and only a search reads them.
    Column("blamed", Words),
    Column("fault", Words),
    _required("words", Words, default=""),
)

alerts = _table(
    "alerts",
    Column("fingerprint", Words, primary_key=True),
    Column("starts_at", Double, primary_key=True),
    _belongs_to("incident_id", "incidents.id", nullable=True, index=True),
    _required("group_key", Words, index=True),
    _required("name", Words),
    _required("labels", Json(dict[str, str])),
    _required("annotations", Json(dict[str, str])),
    _required("generator_url", Words),
    Column("service", Words, index=True),
    Column("node", Words, index=True),
    Column("ends_at", Double),
    _required("seen_at", Double),
    _required("polled", Boolean),
)

observations = _table(
    "observations",
    _belongs_to("incident_id", "incidents.id", primary_key=True),
    Column("round", Integer, primary_key=True, autoincrement=False),
    _required("at", Double, index=True),
    _required("state", Words),
    _required("size", Integer),
    Column("content", LargeBinary),
)

timeline = _table(
    "timeline",
    Column("id", Id, primary_key=True),
    _belongs_to("incident_id", "incidents.id", index=True),
    _required("at", Double),
    _required("kind", Words),
    _required("text", Words),
)

proposals = _table(
    "proposals",
    Column("id", Id, primary_key=True),
    _belongs_to("session_id", "sessions.id", index=True),
    _required("proposal", Json(Proposal)),
    Column("asker", Words),
    _required("state", Words, index=True),
    Column("decided_by", Words),
    Column("outcome", Words),
    Column("verdict", Words),
    _required("created_at", Double),
    _required("expires_at", Double),
    Column("ran_at", Double),
)

# It outlives the sessions that it speaks of, so it refers to them only by name.
audit = _table(
    "audit",
    Column("id", Id, primary_key=True),
    _required("at", Double, index=True),
    _required("event", Words),
    _required("actor", Words),
    Column("proposal_id", Id),
    Column("session_id", Words),
    Column("action", Words),
    _required("detail", Words),
)

changes = _table(
    "changes",
    Column("id", Id, primary_key=True),
    _required("service", Words),
    _required("summary", Words),
    _required("at", Double, index=True),
    Column("link", Words),
    Column("previous_version", Words),
    Column("version", Words),
)

switches = _table("switches", Column("name", Words, primary_key=True), _required("value", Words))

spending = _table("spending", Column("day", Words, primary_key=True), _required("tokens", Id))
