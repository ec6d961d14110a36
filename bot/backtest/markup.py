"""HTML in which any text that is not already markup is redacted and escaped."""

from html import escape

from engine.redact import redact


class Markup(str):
    pass


def tag(name: str, /, *children: str, kind: str = "", **attributes: object) -> Markup:
    """`kind` is its class."""
    given = ({"class": kind} if kind else {}) | attributes
    opening = "".join(f' {key}="{escape(str(value))}"' for key, value in given.items())
    inner = "".join(each if isinstance(each, Markup) else escape(redact(each)) for each in children)
    return Markup(f"<{name}{opening}>{inner}</{name}>")
