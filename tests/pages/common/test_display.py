import re

import pytest

from pages.common.display import literal


@pytest.mark.parametrize("text", ["www.example.com", "http://example.com", "a@example.com", "a->b"])
def test_nothing_is_left_to_become_a_link_or_an_arrow(text):
    shown = literal(text).replace("\\", "")
    assert not re.search(r"www\.|://|@\w|->", shown)
    assert shown.replace("\N{WORD JOINER}", "") == text


def test_only_markup_is_escaped():
    assert literal("Living area (sq ft), 5.5%") == "Living area (sq ft), 5.5%"
    assert literal("1. $5 [a]") == r"1\. \$5 \[a\]"
