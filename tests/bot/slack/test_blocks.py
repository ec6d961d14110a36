from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.slack.blocks import MAX_MESSAGES, render
from bot.text.cards import Button, Card
from bot.text.markdown import code, code_block, link, literal
from engine.text import one_line
from tests.fakes import slack_rules as rules


def rendered(card):
    messages = render(card if isinstance(card, Card) else Card(card), "en")
    for message in messages:
        rules.check_message(message.text, message.blocks, edit=True)
        assert not rules.notified(message.fields)
        assert not rules.previewed(message.fields, unfurls=False)
    return messages


def shown(card):
    return "\n".join(rules.shown(message.text, message.blocks) for message in rendered(card))


def nodes(markdown, kind):
    return [node for message in rendered(markdown) for node in rules.nodes(message.blocks) if node.get("type") == kind]


def styles(markdown):
    return {node["text"]: sorted(node["style"]) for node in nodes(markdown, "text") if "style" in node}


def squeezed(text):
    return "".join(text.split())


def test_emphasis_becomes_style():
    assert styles("# Cause\n\nIt is **very *full***, ~~not~~ `df -h`") == {
        "Cause": ["bold"],
        "very ": ["bold"],
        "full": ["bold", "italic"],
        "not": ["strike"],
        "df -h": ["code"],
    }


def test_chinese_bold_needs_no_space_after_it():
    assert styles("**原因：**磁盘已满") == {"原因：": ["bold"]}
    assert shown(literal("**原因：**磁盘已满")) == "**原因：**磁盘已满"


def test_lists_keep_their_numbers_around_code_and_nested_items():
    markdown = "1. Look\n   - here\n2. Run\n   ```\n   df -h\n   ```\n3. Wait\n\n> quoted"
    assert shown(markdown) == "1. Look\n  • here\n2. Run\ndf -h\n3. Wait\nquoted"


def test_a_table_lines_up_in_chinese_too():
    assert shown("| 服务 | p99 |\n|---|---|\n| payments | 2 s |\n| 购物车 | 9 ms |").splitlines() == [
        "服务      p99",
        "--------  ----",
        "payments  2 s",
        "购物车    9 ms",
    ]


def test_a_bar_in_code_does_not_cost_a_table_its_cell():
    assert shown("| query | n |\n|---|---|\n| `5..|429` | 7 |").endswith("5..|429  7")


def test_a_line_that_looks_like_a_link_definition_is_shown():
    assert shown("[E2]: timeout") == "[E2]: timeout"


def test_an_images_label_may_hold_escapes():
    assert shown(r"![p99 \* 2 &amp; more](http://a.test/p.png)") == "p99 * 2 & more"


def test_a_wide_table_becomes_a_list():
    assert shown(f"| Service | Note |\n|---|---|\n| cart | {'x' * 80} |") == f"• Service: cart\nNote: {'x' * 80}"


def test_links_open_only_web_pages_and_images_are_not_fetched():
    markdown = (
        f"{link('graph', 'http://prom/g?a=1&b=2')} ![shot](https://x.test/a.png) [no](slack://open) http://a.test/b."
    )
    assert [(node["text"], node["url"]) for node in nodes(markdown, "link")] == [
        ("graph", "http://prom/g?a=1&b=2"),
        ("shot", "https://x.test/a.png"),
        ("http://a.test/b", "http://a.test/b"),
    ]


@pytest.mark.parametrize("ping", ["<!channel>", "<!here|here>", "<!everyone>", "<@U0BOB>", "<!subteam^S01>", "@here"])
def test_nothing_on_a_card_notifies_anyone(ping):
    card = Card(f"{literal(ping)} {code(ping)}\n{code_block(ping)}", status=ping, buttons=(Button(ping, "a", "1"),))
    assert shown(card).count(ping) == 4


def test_status_and_buttons_go_on_the_last_message():
    first, last = rendered(Card("word " * 1000, "Thinking…", (Button("Yes", "vote", "1"), Button("No", "vote", "2"))))
    assert [block["type"] for block in first.blocks] == ["rich_text"]
    assert [block["type"] for block in last.blocks] == ["rich_text", "context", "actions"]


def test_code_is_cut_between_lines_and_stays_code():
    lines = [f"    line {number} & <more>" for number in range(600)]
    parts = nodes(code_block("\n".join(lines)), "rich_text_preformatted")
    assert len(parts) > 3
    assert [line for part in parts for line in part["elements"][0]["text"].split("\n")] == lines


def test_many_long_links_stay_within_the_limit_on_blocks():
    markdown = " ".join(link(f"E{number}", f"http://prom/{number}?q={'x' * 2500}") for number in range(30))
    assert len(nodes(markdown, "link")) == 30


def test_an_endless_card_says_that_it_was_cut():
    messages = rendered("word " * 1_000_000)
    assert len(messages) == MAX_MESSAGES
    assert "left out" in messages[-1].text


@pytest.mark.parametrize("markdown", ["*a " * 2000 + "deep" + " a*" * 2000, ">" * 500 + " deep", "- " * 200 + "deep"])
def test_absurd_nesting_loses_no_words(markdown):
    assert "deep" in shown(markdown)


fragments = st.text("ab 1.&<>@!*_`|#-\\[]\n磁盘，。😀", min_size=1, max_size=20).filter(str.strip)
passages = st.builds(lambda text, times: text * times, fragments, st.sampled_from([1, 1, 30, 400]))
shapes = st.sampled_from(
    [
        lambda text: (literal(text), text),
        lambda text: (code_block(text), text),
        lambda text: (f"> {literal(text)}", text),
        lambda text: (f"- {literal(text)}", f"•{text}"),
        lambda text: (f"## x {code(text)}", f"x{text}"),
    ]
)


@settings(max_examples=60)
@given(st.lists(st.tuples(shapes, passages), min_size=1, max_size=4))
def test_splitting_loses_and_doubles_nothing(parts):
    markdown, words = zip(*(shape(text) for shape, text in parts), strict=True)
    assert squeezed(shown("\n\n".join(markdown))) == squeezed("".join(words))


@given(fragments)
def test_literal_text_shows_as_it_was(text):
    assert shown(literal(text)) == one_line(text)


@settings(max_examples=50)
@given(st.lists(passages | st.sampled_from(["\n```\n", "\n|a|b|\n|-|-|\n", "\n1. ", "[](http://a.test)"]), max_size=6))
def test_slack_accepts_any_markdown(pieces):
    assert rendered(Card("".join(pieces), status="Thinking…"))[-1].text.endswith("Thinking…")


@pytest.mark.parametrize(
    "written", ["[E1](payments)", "![E1](a/b.png)", "handlers[0]()", 'calls[2]("cart")', "[no](slack://open)", "<a:b>"]
)
def test_what_only_looks_like_a_link_is_shown_as_written(written):
    assert shown(written) == written


def test_a_links_title_is_shown():
    assert shown('[graph](http://a.test "p99 by pod")') == "graph (p99 by pod)"


NEAR = datetime(2026, 3, 5, 0, 1, tzinfo=UTC).timestamp()


def in_the_readers_zone(card):
    [message] = render(card, "en", near=NEAR)
    rules.check_message(message.text, message.blocks)
    return rules.shown(message.text, message.blocks)


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("**down since 05:02:11 UTC**.", "down since 01:02:11 PM."),
        ("- 2026-03-04 23:59:00 UTC → 2026-03-05 00:01 UTC", "• Mar 05, 2026 07:59:00 AM → Mar 05, 2026 08:01 AM"),
        ("fired at 2026-03-04T05:02:11Z.", "fired at Mar 04, 2026 01:02:11 PM."),
        ("自05:02:11 UTC起", "自01:02:11 PM起"),
        ("from 05:00:00 to 05:10:00 UTC", "from 01:00:00 PM to 01:10:00 PM"),
        ('"full" and "a="b"" since 05:02:11 UTC', '"full" and "a="b"" since 01:02:11 PM'),
        ('"see http://a.test/b" at 05:02:11 UTC', '"see http://a.test/b" at 01:02:11 PM'),
    ],
)
def test_our_times_are_shown_in_the_readers_zone(written, seen):
    assert in_the_readers_zone(Card(written)) == seen
    assert in_the_readers_zone(Card("", "*Expires* at 05:02:11 UTC.")) == "*Expires* at 01:02:11 PM."


@pytest.mark.parametrize(
    "written",
    [
        "`05:02:11 UTC`",
        "```\n05:02:11 UTC\n```",
        "> 05:02:11 UTC",
        'logs "expired at 05:02:11 UTC"',
        'logs "msg="expired at 05:02:11 UTC" x"',
        'logs "see http://a.test/b at 05:02:11 UTC"',
        "日志“于 05:02:11 UTC 过期”",
        "05:02:11 UTC+8",
        "start=2026-03-04T05:02:11Z 2026-03-04T05:02:11+08:00",
        "March 4 05:02:11 UTC",
        "25:61:00 UTC, 2026-13-01 05:02:11 UTC, 0001-01-01 00:00:00 UTC",
    ],
)
def test_other_peoples_times_stay_as_they_were(written):
    assert not nodes(written, "date")


def test_a_time_without_a_date_is_the_nearest_one():
    [date] = [node for node in rules.nodes(render(Card("23:59:00 UTC"), "en", near=NEAR)[0].blocks) if "format" in node]
    assert (date["timestamp"], date["fallback"]) == (NEAR - 120, "23:59:00 UTC")
