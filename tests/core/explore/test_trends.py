import numpy as np
import pandas as pd
import pytest

from core.data.columns import Role
from core.errors import InputError
from core.explore.trends import default_period, seasons, trend
from core.models.valuer.index.hedonic import market_index
from tests.markets import market_of


def dated_market(dates, growth=0.0, upsizing=0.0):
    random = np.random.default_rng(0)
    years = (dates - dates.min()).days.to_numpy() / 365.25
    areas = 1500 * np.exp(upsizing * years + random.normal(0, 0.2, len(dates)))
    prices = 100 * areas * np.exp(growth * years + random.normal(0, 0.02, len(dates)))
    return market_of(prices, sold=(Role.SALE_DATE, dates), area=(Role.LIVING_AREA, areas))


DAILY = pd.date_range("2021-01-01", "2023-12-31")


def test_larger_homes_selling_is_not_taken_for_rising_prices():
    market = dated_market(DAILY, upsizing=0.1)
    finding = trend(market, market_index(market), "Year").finding
    rise = np.median(market.prices[-365:]) / np.median(market.prices[:365]) - 1
    assert f"the same home held steady; the median price rose {rise:.0%}" in finding


def test_a_real_rise_is_reported_with_the_volume_of_each_period():
    market = dated_market(DAILY, growth=np.log(1.1))
    found = trend(market, market_index(market), "Year")
    assert found.finding.startswith("From 2021 to 2023, the price of the same home rose 21%")
    assert found.periods["sales"].tolist() == [365, 365, 365]
    assert found.periods["median"].iloc[0] == np.median(market.prices[:365])


def test_sparse_sales_are_grouped_by_longer_periods():
    periods = [default_period(dated_market(DAILY[::step])) for step in (1, 5, 20)]
    assert periods == ["Month", "Quarter", "Year"]


def test_a_month_that_the_file_covers_twice_is_not_a_busy_season():
    market = dated_market(pd.date_range("2021-01-25", "2022-07-03"))
    assert seasons(market, market_index(market)).finding.startswith("No month is busier")


def test_a_busy_june_is_found():
    market = dated_market(DAILY.append(DAILY[DAILY.month == 6]))
    found = seasons(market, market_index(market))
    assert found.finding.startswith("June is the busiest month")
    assert found.months.loc["June", "sales"] == 60


def test_one_month_of_sales_has_no_trend():
    with pytest.raises(InputError, match="all from one month"):
        default_period(dated_market(DAILY[:30]))
