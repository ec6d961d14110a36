from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.memory.note import Note, parse, render
from engine.text import one_line

TRICKY = ["---", "...", "a: b", "# c", "null", "no", "1.10", "2026-01-31", "*x", "[", "'", "a\n---\nb", "\x85", "<<"]
texts = st.text() | st.sampled_from(TRICKY)
lines = texts.map(one_line).filter(bool)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.dates() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=8,
)


@given(
    st.builds(
        Note,
        file=st.just("note.md"),
        title=lines,
        description=lines,
        body=texts.map(str.strip),
        aliases=st.lists(lines, max_size=3).map(tuple),
        saved_by=st.none() | lines,
        source=st.none() | lines,
        extra=st.dictionaries(texts, values, max_size=4),
    )
)
def test_a_note_survives_a_round_trip(note):
    again = parse(note.file, render(note))
    assert (again, again.problem) == (note, None)


@given(st.lists(texts | st.sampled_from(["title:", "aliases:", "  - ", "!!int x", "? [a]", "&a", "2026-13-45"])))
def test_any_frontmatter_loads_and_loses_no_text(block):
    note = parse("note.md", "---\n" + "\n".join(block) + "\n---\nthe body")
    assert note.title
    assert note.body.endswith("the body")


def test_one_value_in_two_places_survives():
    moment = datetime(2026, 1, 31, 3, tzinfo=UTC)
    note = Note(file="a.md", title="A", extra={"first": moment, "last": moment})
    assert parse("a.md", render(note)) == note


@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: Lag\naliases: [A, B]\nseen: 2026-01-31\n---\nAdd consumers.",
        "\n\n--- \nTitle: Lag\nALIASES: A, B\nseen: 2026-01-31\n---  \n\n\nAdd consumers.\n\n",
        "---\naliases:\n  - A\n  - B\ndescription:\nseen: 2026-01-31\n...\n# Lag\n\nAdd consumers.",
        "# Lag\n\n---\naliases: A，B\nseen: 2026-01-31\n---\nAdd consumers.",
    ],
)
def test_frontmatter_as_people_type_it(text):
    note = parse("x.md", text)
    assert (note.title, note.description, note.aliases) == ("Lag", "Add consumers.", ("A", "B"))
    assert (note.extra, note.problem) == ({"seen": date(2026, 1, 31)}, None)


def test_names_are_kept_as_spelt():
    note = parse("x.md", "---\ntitle: 1.10\naliases: [NO, 007]\n---\n")
    assert (note.title, note.aliases) == ("1.10", ("NO", "007"))


def test_without_frontmatter_the_text_describes_itself():
    note = parse("kafka/x.md", "```sh\n# not a title\n```\n# Lag\n\n## Meaning\n\nConsumers are\nbehind.\n\nMore.")
    assert (note.title, note.description, note.problem) == ("Lag", "Consumers are behind.", "it has no frontmatter")
    assert parse("kafka/x.md", "").title == "x"


@pytest.mark.parametrize(
    "fault",
    [
        "owner: a: b",
        "seen: 2026-13-45",
        "a: &a [x]\nb: *a",
        "a: " + "[" * 100_000,
        "a: !!python/name:os.system",
        "a: !!bool x",
    ],
    ids=["colon", "date", "reference", "nesting", "object", "tag"],
)
def test_broken_frontmatter_keeps_the_names_and_the_text(fault):
    note = parse("x.md", f"---\ntitle: lag\naliases: [A, B]\n{fault}\n---\nAdd consumers.")
    assert (note.title, note.description, note.aliases) == ("lag", "Add consumers.", ("A", "B"))
    assert note.problem.startswith("its frontmatter is broken")
    assert fault in note.body
