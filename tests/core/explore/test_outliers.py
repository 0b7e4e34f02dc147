import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from core.errors import InputError
from core.explore import outliers


def test_z_scores_equal_scipys(simulated):
    lots = outliers.by_z_score(simulated, "Lot area", 3)
    expected = stats.zscore(simulated.sales["Lot area"].to_numpy())
    np.testing.assert_allclose(lots.scores, expected)
    assert set(lots.flagged) == set(np.flatnonzero(np.abs(expected) > 3))
    prices = outliers.by_z_score(simulated, simulated.price.name, 3)
    np.testing.assert_allclose(prices.scores, stats.zscore(np.log(simulated.prices)))


def test_price_for_size_follows_statsmodels_robust_line(ames):
    size = outliers.size_column(ames)
    fit = sm.RLM(
        np.log(ames.prices), sm.add_constant(np.log(ames.sales[size.name].to_numpy()))
    ).fit()
    scores = outliers.by_price_for_size(ames, size.name, 3).scores
    np.testing.assert_allclose(scores, fit.resid / fit.scale, atol=1e-3)


def test_the_huge_cheap_homes_of_ames_are_flagged_and_drawn(ames):
    size = outliers.size_column(ames)
    found = outliers.by_price_for_size(ames, size.name, 3)
    odd = set(np.flatnonzero((ames.sales[size.name] > 4000) & (ames.prices < 200_000)))
    assert len(odd) == 3
    assert odd <= set(found.flagged) <= set(found.drawn)


def test_exclusions_must_leave_enough_sales_to_learn_from(simulated):
    ids = simulated.sales.index.tolist()
    market = simulated.holding_out(frozenset(ids[21:]))
    outliers.check_enough_remain(market, set(ids[:1]))
    with pytest.raises(InputError, match="under 20 sales"):
        outliers.check_enough_remain(market, set(ids[:2]))
