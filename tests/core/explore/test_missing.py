import numpy as np
import pytest

from core.data.columns import Role
from core.explore.missing import find_gaps
from tests.markets import market_of

GARAGE = {"part_of": "garage"}


def test_having_no_garage_is_told_from_an_unknown_garage_year():
    market = market_of(
        [1, 2, 3, 4],
        kind=(
            Role.CATEGORY,
            ["None", "None", "Attached", "Attached"],
            GARAGE | {"tells_absence": True},
        ),
        built=(Role.YEAR, [np.nan, np.nan, np.nan, 1990], GARAGE),
    )
    found = find_gaps(market)
    assert [(g.column.name, g.unknown, g.absent) for g in found.gaps] == [
        ("built", 1, 2),
        ("kind", 0, 2),
    ]
    assert "similar homes" in found.gaps[0].filling
    assert "No garage" in found.gaps[0].filling
    assert "1 sale" in found.finding


def test_columns_that_go_missing_together_are_named():
    values = np.ones((3, 10))
    values[0, :4] = values[1, :3] = values[2, 7:] = np.nan
    facts = {name: (Role.QUANTITY, row) for name, row in zip("abc", values, strict=True)}
    found = find_gaps(market_of(range(1, 11), **facts))
    assert found.overlap.loc["a"].tolist() == pytest.approx([1, 0.75, 0])
    assert found.together.startswith("a and b are")


def test_a_complete_market_says_so(windsor):
    assert find_gaps(windsor).finding == "No fact is unknown for any sale."
