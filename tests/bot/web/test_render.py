import re
from html.parser import HTMLParser

from hypothesis import given
from hypothesis import strategies as st

from bot.text.markdown import literal
from bot.web.render import as_html, as_text

TAGS = re.compile("p|br|hr|em|strong|s|a|code|pre|blockquote|ul|ol|li|table|thead|tbody|tr|th|td|h[1-6]")
PIECES = [
    *("<script>x()</script>", "<img src=x onerror=x()>", "![a](https://a.test/a.png)", "[a](javascript:x())"),
    *("[a](data:text/html,x)", "<javascript:x()>", '[a](https://a.test "b\\" onclick=\\"x()")', "[a](//a.test)"),
    *("[a][r]", "\n\n[r]: vbscript:x\n", "\n\n|a|b|\n|:-:|-:|\n|1|2|\n", '\n```x" onload="x()\n', "&lt;", "\n> "),
    *("*", "`", "[", "](", ")", "\n", " ", "https://a.test"),
]


def elements(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_markdown_makes_anything_that_runs_or_loads(markdown):
    for tag, attributes in elements(as_html(markdown)):
        assert TAGS.fullmatch(tag)
        assert attributes.keys() <= {"href", "title", "target", "rel", "class", "start"}
        assert attributes.get("href", "https://").startswith("https://")


def test_a_link_shows_where_it_really_goes_and_opens_apart():
    ((_, link),) = elements(as_html('[grafana](https://a.test/x "https://grafana.test")'))[1:]
    assert link == dict.fromkeys(("href", "title"), "https://a.test/x") | {
        "target": "_blank",
        "rel": "noopener noreferrer",
    }


def test_a_column_keeps_its_alignment():
    assert ("td", {"class": "right"}) in elements(as_html("|a|\n|-:|\n|1|"))


def test_escaped_text_comes_back_as_it_was():
    assert as_text(f"**Failed:** {literal('a_* <b> [c]')}\n\n```\nx\n```") == "Failed: a_* <b> [c]\nx"
