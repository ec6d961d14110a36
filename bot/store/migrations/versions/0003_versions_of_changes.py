"""Adds the versions that a posted change went from and to."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("changes", sa.Column("previous_version", sa.Text))
    op.add_column("changes", sa.Column("version", sa.Text))
