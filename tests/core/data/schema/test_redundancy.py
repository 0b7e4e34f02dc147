"""Columns that earn no place, whatever their names."""

import numpy as np
import pandas as pd
import pytest

from core import fit, read_sales
from core.data.reading import inspect_sales
from tests.simulate import simulated_sales

SALES = simulated_sales(240).sort_values("Sale price", ascending=False, ignore_index=True)
PRICE, SOLD, RANDOM = SALES["Sale price"], SALES["Sale date"], np.random.default_rng(0)


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        (SALES.index // 35 * 35 + 1, "band of the price"),
        (SALES.index % 25 + 1, "order of the rows"),
        (RANDOM.choice(RANDOM.integers(2e7, 3e7, 60), 240), "code or an identifier"),
        (SALES["Latitude"].round(4), "Latitude"),
        ((SALES["Living area"] / 10.764).round(1), "Living area"),
        (np.log(SALES["Lot area"]), "Lot area"),
        (SALES["Neighbourhood"].str[::-1], "Neighbourhood"),
        ((SOLD.max() - SOLD).dt.days, "sale date"),
        (SOLD.dt.quarter.map("Q{}".format), "sale date"),
        (pd.qcut(PRICE, 5, labels=list("vwxyz")).astype(str), "band of the price"),
        ((PRICE * RANDOM.lognormal(-0.3, 0.12, 240)).round(-2), "later assessment"),
    ],
)
def test_it_is_set_aside_under_a_name_that_says_nothing(values, reason):
    reading = inspect_sales(SALES.assign(Zq=values))
    assert reason in reading.market.column("Zq").set_aside
    assert [c.name for c in reading.set_aside] == ["Zq"]


def test_honest_unknown_columns_stay_in_any_order_of_the_rows():
    for seed in range(12):
        random, sales = np.random.default_rng(99 + seed), simulated_sales(40 + 25 * seed, seed)
        size, by = len(sales), ["Sale price", "Sale date", "Living area"][seed % 3]
        noisy = sales["Living area"] * random.lognormal(0, 0.2, size)
        more = {"Za": random.integers(0, 4, size), "Zb": noisy, "Zc": random.choice([*"pqr"], size)}
        assert inspect_sales(sales.assign(**more).sort_values(by)).set_aside == ()


def test_a_page_counter_gives_no_home_two_prices():
    valuer = fit(read_sales(SALES.assign(Zq=SALES.index // 35 * 35 + 1)))
    with pytest.warns(UserWarning, match="Zq"):
        first, last = valuer.value([{"Living area": 2000, "Zq": n} for n in (1, 176)])["estimate"]
    assert first == last


def test_a_home_that_gives_only_a_copy_is_priced_by_it():
    valuer = fit(read_sales(SALES.assign(Zq=SALES["Living area"] / 10)))
    for size in (1234.0, 1.1 * SALES["Living area"].max()):
        by_copy = valuer.estimate_one({"Zq": size / 10}).price
        assert by_copy == pytest.approx(valuer.estimate_one({"Living area": size}).price)


def test_what_follows_the_asking_price_or_the_deal_is_set_aside():
    asking = (PRICE * RANDOM.lognormal(0, 0.08, 240)).round(-3)
    more = {
        "List Price": asking,
        "Average Living": asking / SALES["Living area"],
        "Building": RANDOM.integers(1000, 3000, 240) * 100,
        "Sold Terms": RANDOM.choice(["Cash", "Conventional", "FHA"], 240),
        "Office": RANDOM.choice([f"Firm {letter}" for letter in "abcdefgh"], 240),
        "DOM": (days := RANDOM.integers(1, 200, 240)),
        "PMP": days + RANDOM.integers(0, 20, 240),
    }
    assert {column.name for column in inspect_sales(SALES.assign(**more)).set_aside} == set(more)
