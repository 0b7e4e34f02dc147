import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

from core.data.columns import Role
from core.explore.significance import pair_tests, price_tests
from tests.markets import market_of


@pytest.fixture(scope="module")
def market():
    random = np.random.default_rng(1)
    kind, idle, other = random.integers(4, size=(3, 300))
    echo = np.where(random.random(300) < 0.6, kind, other).astype(str).astype(object)
    echo[:40] = None
    return market_of(
        np.round(np.exp(5 + 0.1 * kind + random.normal(0, 0.3, 300)), -1),
        kind=(Role.CATEGORY, kind.astype(str)),
        idle=(Role.CATEGORY, idle.astype(str)),
        echo=(Role.CATEGORY, echo),
    )


@pytest.mark.parametrize(
    ("test", "reference"), [("ANOVA", stats.f_oneway), ("Kruskal-Wallis", stats.kruskal)]
)
def test_price_tests_equal_scipys_and_their_correction_statsmodels(market, test, reference):
    tested = price_tests(market, test)
    for row in tested.table.itertuples():
        groups = [np.log(prices) for _, prices in market.sales.groupby(row.Column)["price"]]
        assert (row.Statistic, row.p) == pytest.approx(tuple(reference(*groups)), rel=1e-8)
    corrected = multipletests(tested.table["p"], method="fdr_bh")[1]
    np.testing.assert_allclose(tested.table["Corrected p"], corrected)
    assert tested.finding.endswith("no sign of an effect for idle.")


def test_pair_tests_equal_scipys(market):
    table = pair_tests(market).table
    for _, row in table.iterrows():
        counts = pd.crosstab(market.sales[row["Column"]], market.sales[row["And"]])
        expected = stats.chi2_contingency(counts, correction=False)
        assert (row["Chi-squared"], row["p"]) == pytest.approx(
            (expected.statistic, expected.pvalue)
        )
        assert row["Cramér's V"] == pytest.approx(stats.contingency.association(counts))
    assert not table["Rough"].any()
    assert table["Beyond chance"].tolist() == [True, False, False]


def test_thousands_of_postcodes_give_their_town_away_but_only_roughly():
    postcodes = np.arange(10_000) // 5
    market = market_of(
        postcodes + 1,
        postcode=(Role.POSTCODE, postcodes.astype(str)),
        town=(Role.NEIGHBOURHOOD, (postcodes // 100).astype(str)),
    )
    (pair,) = pair_tests(market).table.to_dict("records")
    assert (pair["Cramér's V"], pair["Rough"]) == (pytest.approx(1), True)


def test_among_many_idle_columns_the_lucky_ones_are_not_called_effects():
    random = np.random.default_rng(0)
    facts = {f"c{i}": (Role.CATEGORY, random.integers(3, size=200).astype(str)) for i in range(60)}
    table = price_tests(market_of(random.lognormal(size=200), **facts)).table
    assert (table["p"] < 0.05).any()
    assert not table["Beyond chance"].any()
