"""Read-only SQL on MySQL, MariaDB and PostgreSQL."""
