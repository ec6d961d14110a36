import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.patterns import matcher
from tools.opensearch.narrowing import needed_words

PIECES = ["abc", "ABD", "123", " ", "|", "(", ")", "(?:", "?", "*", "+", "{0,2}", "{1}", "[abc]", "[^]abd]", "[", "]"]
PIECES += [".", "\\", r"\d", r"\x61", r"\141", r"\pL", r"\p{Latin}", "[[:alpha:]]", r"\Q", r"\E", "(?i)", r"\b"]
TEXTS = ["", "ab", "abc", "abd", "abcabd", "12", "123", "aabc", "abc 123", "ababd", "abc|abd", "1abc", "abd(abc)", "a"]


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("Timeout|refused by db", [["timeout"], ["refused"]]),
        (r"order-\d+ failed", [["order", "failed"]]),
        ("colou?r (red|green)", [["colou", "red", "green"], ["colo"]]),
        ("余额", [["余", "额"]]),
    ],
)
def test_the_words_of_a_pattern(pattern, words):
    assert needed_words(pattern)[-len(words) :] == words  # the text as it stands is a branch too


@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join), min_size=10, max_size=10))
def test_no_match_lacks_the_words(patterns):
    for pattern in patterns:
        for text in filter(matcher(pattern), [*TEXTS, pattern]):
            assert any(all(word in text.lower() for word in words) for words in needed_words(pattern)), (pattern, text)
