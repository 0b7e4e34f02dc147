import numpy as np
import pandas as pd
import pytest

from core import fit, read_sales
from core.features.implied import find_implications, with_implied


def test_a_street_gives_its_town_but_chance_and_unique_levels_give_nothing():
    random = np.random.default_rng(0)
    street = random.integers(30, size=600)
    codes = np.column_stack([street, street // 10, random.integers(3, size=600), np.arange(600)])
    found = find_implications(codes.astype(float))
    assert [(each.source, each.target) for each in found] == [(0, 1)]
    homes = np.array([[25, np.nan, np.nan, 0], [25, 0, 0, 0], [-1, np.nan, 0, 0]])
    towns = with_implied(homes, found, np.ones(3, dtype=bool))[:, 1]
    np.testing.assert_array_equal(towns, [2, 0, np.nan])


def test_either_of_two_twin_columns_carries_their_effect():
    random = np.random.default_rng(0)
    kind, area = random.choice(["A1", "A2", "A5"], 300), random.integers(900, 2500, 300)
    price = 200 * area * np.where(kind == "A2", 1.3, 1) * random.lognormal(0, 0.03, 300)
    sales = {"Price": price.round(), "Living area": area, "Class now": kind, "Class then": kind}
    sales |= {"Bedrooms": random.integers(2, 5, 300)}
    valuer = fit(read_sales(pd.DataFrame(sales)))
    for name in ("Class now", "Class then"):
        homes = [{"Living area": 1500, name: level} for level in ("A1", "A2")]
        plain, better = valuer.value(homes)["estimate"]
        assert better / plain == pytest.approx(1.3, abs=0.04)
