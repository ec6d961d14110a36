"""Adds an incident's owner, earlier votes, observations and search columns, and a mark on answers' cards."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("incidents", sa.Column("earlier_votes", sa.Text, nullable=False, server_default="[]"))
    op.add_column("incidents", sa.Column("owner", sa.Text))
    op.add_column("outbox", sa.Column("is_answer", sa.Boolean, nullable=False, server_default=sa.false()))
    op.execute("UPDATE outbox SET is_answer = TRUE WHERE key LIKE 'answer:%'")
    op.add_column("incidents", sa.Column("blamed", sa.Text))
    op.add_column("incidents", sa.Column("fault", sa.Text))
    op.add_column("incidents", sa.Column("words", sa.Text, nullable=False, server_default=""))
    _fill_search_columns()
    op.create_table(
        "observations",
        sa.Column("incident_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("round", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("content", sa.LargeBinary),
        sa.PrimaryKeyConstraint("incident_id", "round", name="observations_pk"),
        sa.ForeignKeyConstraint(
            ["incident_id"], ["incidents.id"], name="observations_incident_id_fk", ondelete="CASCADE"
        ),
    )
    op.create_index("observations_at_ix", "observations", ["at"])


def _fill_search_columns() -> None:
    read = sa.text(
        "SELECT id, kind, title, report, feedback, correction FROM incidents WHERE id > :last ORDER BY id LIMIT 500"
    )
    write = sa.text("UPDATE incidents SET blamed = :blamed, fault = :fault, words = :words WHERE id = :id")
    connection, last = op.get_bind(), 0
    while rows := connection.execute(read, {"last": last}).all():
        connection.execute(write, [{"id": row.id, **_search_columns(row)} for row in rows])
        last = rows[-1].id


def _search_columns(row: sa.Row[Any]) -> dict[str, str | None]:
    report = json.loads(row.report) if row.report and row.feedback != "wrong" and row.kind != "flood" else {}
    blamed = report.get("service")
    suspect: dict[str, Any] = next((each for each in report.get("suspects", ()) if each["service"] == blamed), {})
    fault = (suspect.get("fault") or {}).get("kind")
    words = row.title, row.correction, report.get("summary"), report.get("cause"), blamed, fault
    columns = {"blamed": blamed, "fault": fault, "words": "\n".join(filter(None, words)).lower()}
    # JSON can hold a NUL or half a surrogate pair, and a column cannot.
    return {name: text and text.replace("\0", "").encode(errors="replace").decode() for name, text in columns.items()}
