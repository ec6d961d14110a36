"""Keeps who has an incident and the votes on its earlier reports, and marks the cards that answer a person."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("incidents", sa.Column("earlier_votes", sa.Text, nullable=False, server_default="[]"))
    op.add_column("incidents", sa.Column("owner", sa.Text))
    op.add_column("outbox", sa.Column("is_answer", sa.Boolean, nullable=False, server_default=sa.false()))
    op.execute("UPDATE outbox SET is_answer = TRUE WHERE key LIKE 'answer:%'")
