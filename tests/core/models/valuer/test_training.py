"""Small, odd and dirty markets, and what a model must never learn from."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import KFold

from core import InputError, fit, read_sales
from core.models.valuer import training
from core.models.valuer.index.hedonic import market_index
from core.models.valuer.intervals.calibration import calibration_folds
from core.models.valuer.pipeline import fit_pipeline
from core.models.valuer.settings import Plan
from core.stats.metrics import rmsle
from core.stats.splits import fold_numbers
from tests.simulate import START, simulated_sales, true_value

HOMES = simulated_sales(300, seed=9).drop(columns=["Address", "Sale price"])


def repriced(market, prices):
    return replace(market, sales=market.sales.assign(**{market.price.name: prices}))


def test_fewer_sales_give_wider_ranges_and_a_flag():
    many, few = (fit(read_sales(simulated_sales(n, seed=1))).value(HOMES) for n in (100, 30))
    assert (few["high"] / few["low"]).median() > (many["high"] / many["low"]).median()
    assert few["flags"].str.contains("only 30 sales").all()
    assert rmsle(few["estimate"], true_value(HOMES, HOMES["Sale date"])) < 0.15


@pytest.mark.parametrize("count", [12, 4])
def test_under_twenty_sales_are_refused(count):
    with pytest.raises(InputError, match=rf"at least 20 sales.* has {count}\."):
        fit(read_sales(simulated_sales(count)))


def test_a_level_that_the_sales_cannot_support_is_refused():
    valuer = fit(read_sales(simulated_sales(30)))
    assert valuer.value(HOMES, valuer.highest_level)["high"].notna().all()
    with pytest.raises(InputError, match="30 sales are too few to support a 99% range"):
        valuer.value(HOMES, 0.99)
    with pytest.raises(InputError, match=r"from 0\.5 to 0\.99"):
        valuer.value(HOMES, 90)


def test_prices_rising_one_percent_a_month_rise_to_the_last_month():
    random = np.random.default_rng(0)
    months, area = np.arange(480) // 20, random.integers(900, 3000, 480)
    dates = [START + pd.DateOffset(months=int(month)) for month in months]
    sales = pd.DataFrame({"Sale date": dates, "Living area": area})
    index = market_index(read_sales(sales.assign(Price=np.round(200 * area * 1.01**months))))
    steps = np.diff(index.log_level(sorted(set(dates))))
    assert steps == pytest.approx(np.log(1.01), abs=0.001)


def test_the_index_is_not_fooled_by_a_change_in_what_sells():
    random = np.random.default_rng(0)
    days = np.sort(random.integers(0, 720, 600))
    area = np.round((1200 + 2 * days) * np.exp(random.normal(0, 0.2, 600)))
    prices = np.round(200 * area * np.exp(random.normal(0, 0.05, 600)))
    sales = {"Sale date": START + pd.to_timedelta(days, "D"), "Living area": area, "Price": prices}
    assert np.ptp(market_index(read_sales(pd.DataFrame(sales))).curve()["index"]) < 3


def test_facts_that_spell_out_the_date_do_not_take_the_trend_from_the_index():
    random = np.random.default_rng(0)
    years, start = random.uniform(0, 8, 1500), random.integers(1970, 2015, 1500)
    left = 99 - (2024 + years - start)
    prices = np.round(np.exp(12 + 0.05 * years + 0.01 * start - 20 + random.normal(0, 0.05, 1500)))
    dates = START + pd.to_timedelta(np.round(years * 365), "D")
    sales = {"Sale date": dates, "Lease start year": start, "Lease left": left, "Price": prices}
    index = market_index(read_sales(pd.DataFrame(sales)))
    assert -index.log_level([index.first])[0] == pytest.approx(0.4, abs=0.08)


def test_one_price_with_an_extra_zero_barely_moves_other_estimates():
    clean = read_sales(simulated_sales(200, seed=2))
    slipped = repriced(clean, clean.prices * np.where(np.arange(200) == 17, 10, 1))
    before, after = (fit(market).value(HOMES)["estimate"] for market in (clean, slipped))
    assert np.median(np.abs(after / before - 1)) < 0.01


def test_a_sales_own_price_does_not_reach_the_predictions_that_calibrate_it(simulated, monkeypatch):
    trials = []
    monkeypatch.setattr(training, "ConformalIntervals", lambda full, *rest: trials.append(full))
    for slip in (1, 1.5):
        market = repriced(simulated, simulated.prices * np.where(np.arange(400) == 7, slip, 1))
        training.train(market, "quick", lambda *progress: None)
    own = trials[0].rows == 7
    before, after = (trial.predictions.members for trial in trials)
    assert np.array_equal(before[own], after[own])
    assert not np.array_equal(before[~own], after[~own])


def test_prices_that_are_pure_noise_cannot_be_learned_from_a_sales_own_scores():
    random = np.random.default_rng(0)
    sales = simulated_sales(1500).assign(Builder=[f"B{n}" for n in random.integers(0, 500, 1500)])
    sales["Sale price"] = np.round(np.exp(random.normal(12, 0.3, 1500)))
    market = read_sales(pd.concat([sales, sales.assign(**{"Sale date": START})]))
    assert len(np.unique(market.groups)) == 1500
    pipeline = fit_pipeline(market, Plan("quick", 3000), lambda: None)
    scores = pipeline["impute"].sales_
    ties = [np.corrcoef(column, np.log(market.prices))[0, 1] for column in scores.T]
    assert np.nanmax(np.abs(ties)) < 0.12


def test_a_home_sold_twice_is_never_on_both_sides_of_a_split():
    sales = simulated_sales(100)
    market = read_sales(pd.concat([sales, sales.assign(**{"Sale date": START})]))
    for test in calibration_folds(market):
        assert not set(market.sales["Address"][test]) & set(market.sales["Address"][~test])


def test_folds_are_scikit_learns():
    folds = fold_numbers(np.arange(53), 10)
    for fold, (_, test) in enumerate(KFold(10, shuffle=True, random_state=0).split(folds)):
        assert list(np.flatnonzero(folds == fold)) == list(test)


def test_sales_excluded_by_hand_teach_nothing_but_still_count_in_the_ranges(simulated):
    hard = np.arange(400) % 5 == 0
    held = simulated.holding_out(frozenset(simulated.sales.index[hard]))
    calm, wild = fit(held), fit(repriced(held, held.prices * np.where(hard, 1.6, 1)))
    assert np.array_equal(calm.pipeline["blend"].slopes_, wild.pipeline["blend"].slopes_)
    assert wild.out_of_fold.notna().all()
    narrow, wide = (v.value(HOMES).eval("high / low").median() for v in (calm, wild))
    assert wide > 1.3 * narrow


def test_a_thin_postcode_borrows_from_its_wider_area():
    random = np.random.default_rng(0)
    district = random.integers(0, 4, 400)
    codes = [f"AB{d} {random.integers(1, 9)}X{'ABCDEFGH'[random.integers(8)]}" for d in district]
    prices = np.round(2e5 * np.exp(0.3 * district + random.normal(0, 0.05, 400)))
    valuer = fit(read_sales(pd.DataFrame({"Postcode": codes, "Price": prices})))
    priced = valuer.value([{"Postcode": "AB0 9ZZ"}, {"Postcode": "AB3 9ZZ"}])["estimate"]
    assert list(priced) == pytest.approx([2e5, 2e5 * np.exp(0.9)], rel=0.1)


def test_thorough_is_no_worse_than_quick(simulated, simulated_valuer):
    truth = true_value(HOMES, HOMES["Sale date"])
    quick, thorough = (v.value(HOMES) for v in (simulated_valuer, fit(simulated, "thorough")))
    assert rmsle(thorough["estimate"], truth) < 1.05 * rmsle(quick["estimate"], truth)
    with pytest.raises(InputError, match="quick"):
        fit(simulated, "best")
