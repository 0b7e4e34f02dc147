import numpy as np
import pytest
from scipy import stats

from core.data.columns import Role
from core.explore.correlations import correlations, inflation
from tests.markets import market_of


@pytest.fixture(scope="module")
def twins():
    a, b, noise, more = np.random.default_rng(0).normal(size=(4, 300))
    facts = {"a": a, "b": b, "twin a": a + noise / 10, "anti b": more / 3 - b}
    return market_of(np.exp(a + b), **{name: (Role.QUANTITY, v) for name, v in facts.items()})


@pytest.mark.parametrize(
    ("method", "reference"), [("Pearson", stats.pearsonr), ("Spearman", stats.spearmanr)]
)
def test_correlations_equal_scipys(simulated, method, reference):
    table = correlations(simulated, method).clustered(20)
    expected = reference(simulated.sales["Bedrooms"], simulated.prices).statistic
    assert table.loc["Bedrooms", simulated.price.label] == pytest.approx(expected)


def test_each_pair_uses_the_sales_that_know_both():
    prices, sizes = np.random.default_rng(0).lognormal(size=(2, 50))
    market = market_of(prices, size=(Role.QUANTITY, np.append(sizes[:30], [np.nan] * 20)))
    assert correlations(market).matrix[0, 1] == pytest.approx(
        stats.pearsonr(prices[:30], sizes[:30])[0]
    )


def test_alike_columns_sit_side_by_side_and_head_the_pairs(twins):
    found = correlations(twins)
    order = list(found.clustered(4).index)
    assert abs(order.index("a") - order.index("twin a")) == 1
    assert abs(order.index("b") - order.index("anti b")) == 1
    assert found.pairs()["And"].head(2).tolist() == ["twin a", "anti b"]
    assert found.finding.startswith("a and twin a")


def test_inflation_is_highest_for_twins_and_needs_more_sales_than_columns(twins):
    assert set(inflation(twins)["Column"].head(2)) == {"a", "twin a"}
    assert inflation(twins.take(np.arange(5))).empty
