import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from core.data.columns import Role
from core.explore.drivers import FALLS, MIXED, RISES, rank_drivers, ranking_finding
from core.explore.relation import MOST_POINTS, cloud, levels, views_of
from tests.markets import market_of


def test_a_categorys_strength_is_statsmodels_adjusted_r_squared(simulated):
    dummies = pd.get_dummies(simulated.sales["Neighbourhood"], dtype=float, drop_first=True)
    expected = sm.OLS(np.log(simulated.prices), sm.add_constant(dummies)).fit().rsquared_adj
    strengths = {driver.column.name: driver.strength for driver in rank_drivers(simulated)}
    assert strengths["Neighbourhood"] == pytest.approx(expected)


def test_numbers_and_categories_share_a_scale_and_many_levels_earn_nothing():
    random = np.random.default_rng(0)
    up, down, bend = random.uniform(-1, 1, (3, 4000))
    side = random.integers(2, size=4000)
    # Each of the four terms has a variance of 1.
    log_prices = 3**0.5 * (up - down) + 2 * side + (45 / 4) ** 0.5 * bend**2
    market = market_of(
        np.exp(log_prices),
        up=(Role.QUANTITY, up),
        down=(Role.QUANTITY, down),
        bend=(Role.QUANTITY, bend),
        side=(Role.CATEGORY, side.astype(str)),
        noise=(Role.CATEGORY, random.integers(1000, size=4000).astype(str)),
        unique=(Role.CATEGORY, np.arange(4000).astype(str)),
        asking=(Role.LIST_PRICE, np.exp(log_prices)),
    )
    found = {driver.column.name: driver for driver in rank_drivers(market)}
    expected = dict.fromkeys(["up", "down", "bend", "side"], 0.25) | {"noise": 0, "unique": 0}
    assert {name: d.strength for name, d in found.items()} == pytest.approx(expected, abs=0.03)
    assert [found[name].direction for name in ("up", "down", "bend")] == [RISES, FALLS, MIXED]


def test_the_finding_names_the_closest_tie(simulated):
    assert ranking_finding(rank_drivers(simulated)).startswith("Living area goes most closely")


def test_grades_keep_their_order_and_categories_go_by_median():
    words = ["Good", "Good", "Poor", "Fair"]
    market = market_of(
        [1, 3, 9, 5],
        grade=(Role.GRADE, words, {"levels": ("Poor", "Fair", "Good")}),
        kind=(Role.CATEGORY, words),
    )
    assert [level.label for level in levels(market, "grade").levels] == ["Poor", "Fair", "Good"]
    by_median = [(level.label, level.count) for level in levels(market, "kind").levels]
    assert by_median == [("Good", 2), ("Fair", 1), ("Poor", 1)]


def test_a_large_cloud_is_sampled_but_its_trend_uses_every_sale():
    areas = np.linspace(500, 5000, 50_000)
    found = cloud(market_of(100 * areas, area=(Role.LIVING_AREA, areas)), "area")
    assert (len(found.rows), found.known) == (MOST_POINTS, 50_000)
    np.testing.assert_allclose(found.trend, 100 * found.trend.index)
    assert found.trend.index[0] == pytest.approx(np.median(areas[:2500]))


def test_a_count_is_drawn_as_boxes_and_an_area_as_a_scatter(simulated):
    assert views_of(simulated, "Bedrooms")[0] == "Box"
    assert views_of(simulated, "Living area") == ("Scatter",)
