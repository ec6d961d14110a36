"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "audit",
        sa.Column("id", ID, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("event", sa.Text, nullable=False),
        sa.Column("actor", sa.Text, nullable=False),
        sa.Column("proposal_id", ID),
        sa.Column("session_id", sa.Text),
        sa.Column("action", sa.Text),
        sa.Column("detail", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="audit_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("audit_at_ix", "audit", ["at"])
    op.create_table(
        "changes",
        sa.Column("id", ID, nullable=False),
        sa.Column("service", sa.Text, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("link", sa.Text),
        sa.PrimaryKeyConstraint("id", name="changes_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("changes_at_ix", "changes", ["at"])
    op.create_table(
        "jobs",
        sa.Column("id", ID, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("payload", sa.Text, nullable=False),
        sa.Column("session_id", sa.Text),
        sa.Column("lane", sa.Text),
        sa.Column("held_lane", sa.Text),
        sa.Column("priority", sa.Integer, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
        sa.Column("owner", sa.Text),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("stopped", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("id", name="jobs_pk"),
        sa.UniqueConstraint("held_lane", name="jobs_held_lane_uq"),
        sqlite_autoincrement=True,
    )
    op.create_index("jobs_kind_due_at_ix", "jobs", ["kind", "due_at"])
    op.create_index("jobs_lane_id_ix", "jobs", ["lane", "id"])
    op.create_index("jobs_owner_ix", "jobs", ["owner"])
    op.create_table(
        "receipts",
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("key", name="receipts_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("receipts_at_ix", "receipts", ["at"])
    op.create_table(
        "sessions",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("surface", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("channel", sa.Text),
        sa.Column("channel_name", sa.Text),
        sa.Column("thread", sa.Text),
        sa.Column("link", sa.Text),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("evidence_count", sa.Integer, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("id", name="sessions_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("sessions_channel_thread_ix", "sessions", ["channel", "thread"])
    op.create_index("sessions_updated_at_ix", "sessions", ["updated_at"])
    op.create_table(
        "spending",
        sa.Column("day", sa.Text, nullable=False),
        sa.Column("tokens", ID, nullable=False),
        sa.PrimaryKeyConstraint("day", name="spending_pk"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "switches",
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("value", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("name", name="switches_pk"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "evidence",
        sa.Column("session_id", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, autoincrement=False, nullable=False),
        sa.Column("tool", sa.Text, nullable=False),
        sa.Column("query", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("detail", sa.Text),
        sa.Column("link", sa.Text),
        sa.Column("code", sa.Text),
        sa.Column("at", sa.Double, nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["sessions.id"], name="evidence_session_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("session_id", "number", name="evidence_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("evidence_at_ix", "evidence", ["at"])
    op.create_table(
        "files",
        sa.Column("session_id", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["sessions.id"], name="files_session_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("session_id", "name", name="files_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("files_at_ix", "files", ["at"])
    op.create_table(
        "inbox",
        sa.Column("id", ID, nullable=False),
        sa.Column("session_id", sa.Text, nullable=False),
        sa.Column("message", sa.Text, nullable=False),
        sa.Column("author", sa.Text),
        sa.Column("typed", sa.Text),
        sa.Column("at", sa.Double, nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["sessions.id"], name="inbox_session_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="inbox_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("inbox_session_id_ix", "inbox", ["session_id"])
    op.create_table(
        "incidents",
        sa.Column("id", ID, nullable=False),
        sa.Column("session_id", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("severity", sa.Text, nullable=False),
        sa.Column("route", sa.Text, nullable=False),
        sa.Column("labels", sa.Text, nullable=False),
        sa.Column("generator_url", sa.Text, nullable=False),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("opened_at", sa.Double, nullable=False),
        sa.Column("active_at", sa.Double, nullable=False),
        sa.Column("resolved_at", sa.Double),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("unseen", sa.Text, nullable=False),
        sa.Column("diagnosis", sa.Text),
        sa.Column("suspect", sa.Text),
        sa.Column("report", sa.Text),
        sa.Column("feedback", sa.Text),
        sa.Column("correction", sa.Text),
        sa.Column("fixed", sa.Boolean, nullable=False),
        sa.Column("joined", ID),
        sa.Column("tokens", sa.Integer, nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["sessions.id"], name="incidents_session_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="incidents_pk"),
        sa.UniqueConstraint("session_id", name="incidents_session_id_uq"),
        sqlite_autoincrement=True,
    )
    op.create_index("incidents_opened_at_ix", "incidents", ["opened_at"])
    op.create_index("incidents_resolved_at_ix", "incidents", ["resolved_at"])
    op.create_table(
        "messages",
        sa.Column("id", ID, nullable=False),
        sa.Column("session_id", sa.Text, nullable=False),
        sa.Column("strand", sa.Text, nullable=False),
        sa.Column("message", sa.Text, nullable=False),
        sa.Column("author", sa.Text),
        sa.Column("typed", sa.Text),
        sa.Column("forgotten", sa.Boolean, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["sessions.id"], name="messages_session_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="messages_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("messages_session_id_strand_ix", "messages", ["session_id", "strand"])
    op.create_table(
        "outbox",
        sa.Column("id", ID, nullable=False),
        sa.Column("session_id", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("card", sa.Text, nullable=False),
        sa.Column("priority", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("due_at", sa.Double),
        sa.Column("delivery", sa.Text),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["sessions.id"], name="outbox_session_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="outbox_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("outbox_due_at_ix", "outbox", ["due_at"])
    op.create_index("outbox_session_id_key_ix", "outbox", ["session_id", "key"], unique=True)
    op.create_table(
        "proposals",
        sa.Column("id", ID, nullable=False),
        sa.Column("session_id", sa.Text, nullable=False),
        sa.Column("proposal", sa.Text, nullable=False),
        sa.Column("asker", sa.Text),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("decided_by", sa.Text),
        sa.Column("outcome", sa.Text),
        sa.Column("verdict", sa.Text),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False),
        sa.Column("ran_at", sa.Double),
        sa.ForeignKeyConstraint(["session_id"], ["sessions.id"], name="proposals_session_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="proposals_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("proposals_session_id_ix", "proposals", ["session_id"])
    op.create_index("proposals_state_ix", "proposals", ["state"])
    op.create_table(
        "summaries",
        sa.Column("session_id", sa.Text, nullable=False),
        sa.Column("strand", sa.Text, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["sessions.id"], name="summaries_session_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("session_id", "strand", name="summaries_pk"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "alerts",
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("starts_at", sa.Double, nullable=False),
        sa.Column("incident_id", ID),
        sa.Column("group_key", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("labels", sa.Text, nullable=False),
        sa.Column("annotations", sa.Text, nullable=False),
        sa.Column("generator_url", sa.Text, nullable=False),
        sa.Column("service", sa.Text),
        sa.Column("node", sa.Text),
        sa.Column("ends_at", sa.Double),
        sa.Column("seen_at", sa.Double, nullable=False),
        sa.Column("polled", sa.Boolean, nullable=False),
        sa.ForeignKeyConstraint(["incident_id"], ["incidents.id"], name="alerts_incident_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("fingerprint", "starts_at", name="alerts_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("alerts_group_key_ix", "alerts", ["group_key"])
    op.create_index("alerts_incident_id_ix", "alerts", ["incident_id"])
    op.create_index("alerts_node_ix", "alerts", ["node"])
    op.create_index("alerts_service_ix", "alerts", ["service"])
    op.create_table(
        "timeline",
        sa.Column("id", ID, nullable=False),
        sa.Column("incident_id", ID, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(["incident_id"], ["incidents.id"], name="timeline_incident_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="timeline_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("timeline_incident_id_ix", "timeline", ["incident_id"])
