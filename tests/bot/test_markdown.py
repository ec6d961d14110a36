from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.text.markdown import code, code_block, link, literal, prose
from engine.text import one_line

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
TRICKY = st.text(alphabet="*_`[]()<>!#|~&;\\-+=.:1a 中\n", min_size=1).filter(str.strip)


def inline(markdown):
    (paragraph, content, _) = MARKDOWN.parse(markdown)
    assert paragraph.type == "paragraph_open"
    return content.children


@given(TRICKY)
def test_literal_text_shows_as_it_is(text):
    assert [(token.type, token.content) for token in inline(literal(text))] == [("text", one_line(text))]


@given(TRICKY)
def test_prose_allows_code_and_nothing_else(text):
    assert {token.type for token in inline(prose(text))} <= {"text", "code_inline"}


@given(TRICKY)
def test_nothing_breaks_out_of_code(text):
    assert [(token.type, token.content) for token in inline(code(text))] == [("code_inline", one_line(text))]
    assert [(token.type, token.content) for token in MARKDOWN.parse(code_block(text))] == [
        ("fence", text.rstrip() + "\n")
    ]


def test_only_web_addresses_become_links():
    assert link("E1", "javascript:alert(1)") == "E1"
    assert link("E1", "http://graph.test/?q=rate(x) > 1") == "[E1](http://graph.test/?q=rate%28x%29%20%3E%201)"
