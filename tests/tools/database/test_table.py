from engine.redact import MASK
from tools.database.table import Table


def rows(columns, *given):
    table = Table(10, columns)
    for row in given:
        table.add(row)
    return table.rows


def test_a_column_is_hidden_by_its_name_however_that_is_spelt():
    columns = ["accessToken", "PASSWORD_HASH", "client secret", "refresh_token", "tokenCount", "password_changed_at"]
    assert rows(columns, ["a", "b", "c", None, "7", "today"]) == [[MASK, MASK, MASK, "NULL", "7", "today"]]


def test_in_a_table_of_settings_the_row_names_the_secret():
    found = rows(["name", "value"], ["smtp_password", "letmein"], ["smtp_host", "mail"], [None, "x"])
    assert found == [["smtp_password", MASK], ["smtp_host", "mail"], ["NULL", "x"]]
