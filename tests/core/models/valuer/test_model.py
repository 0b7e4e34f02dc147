"""The valuer against markets whose truth is known."""

import numpy as np
import pandas as pd
import pytest

from core import InputError, fit, read_sales
from core.data.homes.reading import read_homes
from core.models.valuer.index.hedonic import market_index
from core.stats.metrics import coverage, rmsle, tiers
from tests.simulate import POOL, simulated_sales, true_index, true_value

FIGURES = ["estimate", "low", "high"]


@pytest.fixture(scope="module")
def valuer():
    return fit(read_sales(simulated_sales(1000, seed=3)))


@pytest.fixture(scope="module")
def unseen():
    return simulated_sales(1500, seed=4).drop(columns="Address")


@pytest.fixture(scope="module")
def homes(unseen):
    return unseen.drop(columns=["Sale date", "Sale price"])


def covered(priced, prices):
    return coverage(priced["low"].to_numpy(), priced["high"].to_numpy(), np.asarray(prices))


def widths(priced):
    return np.log(priced["high"] / priced["low"])


def test_estimates_at_the_last_date_are_close_to_the_noiseless_value(valuer, homes):
    priced = valuer.value(homes)
    assert (priced["valued_at"] == valuer.market.dates.max()).all()
    assert rmsle(priced["estimate"], true_value(homes, priced["valued_at"])) < 0.035


def test_the_index_follows_a_market_that_turns(valuer):
    curve = valuer.index.curve()
    gaps = np.log(curve["index"] / 100) - true_index(curve["date"])
    assert np.abs(gaps - gaps.mean()).max() < 0.02
    assert (curve["low"] < curve["index"]).all()
    pd.testing.assert_frame_equal(market_index(valuer.market).curve(), curve)


def test_a_pools_effect_is_recovered(valuer, homes):
    with_pool, without = (valuer.value(homes.assign(Pool=has))["estimate"] for has in ("Yes", "No"))
    assert np.log(with_pool / without).mean() == pytest.approx(POOL, abs=0.02)


@pytest.mark.parametrize(("level", "slack"), [(0.5, 0.05), (0.9, 0.03), (0.99, 0.012)])
def test_ranges_cover_what_they_promise(valuer, unseen, level, slack):
    priced = valuer.value(unseen, level)
    assert covered(priced, unseen["Sale price"]) == pytest.approx(level, abs=slack)


def test_ranges_hold_in_each_price_tier(valuer, unseen):
    priced = valuer.value(unseen)
    for _, third in priced.groupby(tiers(priced["estimate"].to_numpy(), 3)):
        assert covered(third, third["Sale price"]) > 0.85


def test_ranges_hold_on_later_sales():
    sales = simulated_sales(1200, seed=5)
    later = sales["Sale date"] >= "2026-01-01"
    priced = fit(read_sales(sales[~later])).value(sales[later])
    assert covered(priced, sales["Sale price"][later]) > 0.86


def test_ranges_are_wider_where_prices_are_noisier():
    sales = simulated_sales(1000, seed=6, noise=0.03)
    old = (sales["Year built"] < 1975).to_numpy()
    sales["Sale price"] *= np.exp(np.random.default_rng(0).normal(0, 0.15, len(sales)) * old)
    width = widths(fit(read_sales(sales)).value(sales))
    assert width[old].mean() > 1.5 * width[~old].mean()


@pytest.mark.parametrize(
    "given",
    [["Living area"], ["Living area", "Neighbourhood", "Bathrooms"], ["Latitude", "Longitude"]],
)
def test_with_few_facts_the_range_widens_and_still_covers(valuer, unseen, given):
    priced = valuer.value(unseen[[*given, "Sale date"]])
    assert widths(priced).mean() > 1.15 * widths(valuer.value(unseen)).mean()
    assert 0.86 < covered(priced, unseen["Sale price"]) < 0.95


def test_the_most_useful_unknown_fact_is_named(valuer, homes):
    facts = homes.iloc[0].to_dict()
    assert valuer.most_useful_fact(facts) is None
    for unknown in ("Living area", "Year built"):
        fewer = {name: facts[name] for name in facts if name not in (unknown, "Bedrooms")}
        assert valuer.most_useful_fact(fewer).name == unknown


def test_a_home_alone_and_in_a_shuffled_list_gets_the_same_figures(valuer, unseen):
    homes = unseen.head(60).mask(np.random.default_rng(0).random((60, unseen.shape[1])) < 0.2)
    shuffled = homes.sample(frac=1, random_state=0)
    together = valuer.value(shuffled).set_axis(shuffled.index)
    for row in range(8):
        alone = valuer.value(homes.iloc[[row]]).iloc[0]
        assert list(alone[[*FIGURES, "flags"]]) == list(together.loc[row, [*FIGURES, "flags"]])


def test_a_second_fit_gives_the_same_figures(simulated, simulated_valuer, homes):
    pd.testing.assert_frame_equal(fit(simulated).value(homes), simulated_valuer.value(homes))


def test_a_price_among_the_homes_is_never_used(valuer, unseen):
    tenfold = unseen.assign(**{"Sale price": unseen["Sale price"] * 10})
    assert valuer.value(tenfold)[FIGURES].equals(valuer.value(unseen)[FIGURES])


def test_more_living_area_does_not_lower_the_price(valuer, homes):
    larger = homes.assign(**{"Living area": homes["Living area"] * 1.1})
    assert np.mean(valuer.value(larger)["estimate"] < valuer.value(homes)["estimate"]) < 0.01


def test_a_better_grade_does_not_lower_the_price(ames, ames_valuer):
    homes = ames.sales.iloc[::10]
    before = ames_valuer.predict(homes)
    grades = [column for column in ames.features if column.levels]
    assert len(grades) > 10
    for column in grades:
        next_up = dict(zip(column.levels, [*column.levels[1:], column.levels[-1]], strict=True))
        better = homes[column.name].astype(object).map(next_up | {"None": "None"})
        after = ames_valuer.predict(homes.assign(**{column.name: better}))
        assert np.mean(after < before) < 0.01, column.name


def test_a_neighbourhood_never_seen_is_valued_wider_and_flagged(valuer):
    seen = valuer.estimate_one({"Living area": 1800.0, "Neighbourhood": "Dogwood"})
    strange = valuer.estimate_one({"Living area": 1800.0, "Neighbourhood": "Atlantis"})
    assert strange.high / strange.low > seen.high / seen.low
    assert strange.flags[0] == "Not seen before: no sale has this Neighbourhood"


def test_a_home_twice_the_largest_sold_is_not_capped(valuer):
    sales = valuer.market.sales
    largest = valuer.market.facts(sales.loc[sales["Living area"].idxmax()])
    known = valuer.estimate_one(largest)
    double = valuer.estimate_one(largest | {"Living area": 2 * largest["Living area"]})
    assert double.price / known.price == pytest.approx(2**0.6, rel=0.2)
    assert double.price > valuer.market.prices.max()
    assert double.high / double.low > known.high / known.low
    assert double.flags == ("Unusual home: Living area is higher than in any sale here",)


def test_past_the_last_sale_the_range_widens_and_long_past_it_time_stops(valuer, homes):
    facts, last = homes.iloc[0].to_dict(), valuer.index.last
    now, soon, far, past = (
        valuer.estimate_one(facts, as_of=last + pd.Timedelta(days=days))
        for days in (0, 180, 2000, -600)
    )
    assert soon.valued_at == last + pd.Timedelta(days=180)
    assert soon.high / soon.low > now.high / now.low
    assert abs(np.log(soon.price / now.price)) < 0.03
    assert (far.price, far.valued_at) == (now.price, last)
    assert far.flags[0].startswith("Valued as of the last sale")
    assert past.flags == ("Valued at a date over a year before the last sale",)
    with pytest.raises(InputError, match="not a date"):
        valuer.estimate_one(facts, as_of="soon")


def test_reasons_add_up_and_name_the_users_columns(valuer, homes):
    facts = homes.iloc[0].to_dict() | {"Living area": 3200.0, "Pool": "Yes"}
    reasons = valuer.reasons(facts)
    amounts = {step.label: step.amount for step in reasons.steps}
    assert reasons.estimate == valuer.estimate_one(facts).price
    assert reasons.typical + sum(amounts.values()) == pytest.approx(reasons.estimate, abs=1e-6)
    assert reasons.steps[0].label == "Living area"
    assert 0.03 < amounts["Pool"] / reasons.estimate < 0.08
    assert "Location" in amounts
    assert not {"Latitude", "Longitude", "Neighbourhood"} & set(amounts)


def test_the_chance_of_selling_under_a_price_agrees_with_the_range(valuer, homes):
    facts = homes.iloc[0].to_dict()
    estimate = valuer.estimate_one(facts, 0.8)
    assert valuer.share_below(facts, estimate.low) == pytest.approx(0.1, abs=0.01)
    assert valuer.share_below(facts, estimate.high) == pytest.approx(0.9, abs=0.01)


def test_a_large_fine_home_is_not_filled_in_like_a_starter_home(ames, ames_valuer):
    best = ames.sales["Overall quality"].max()
    filled = ames_valuer.complete(ames.frame([{"Living area": 3500.0, "Overall quality": best}]))
    for part in ("Basement area", "Garage area"):
        assert filled[part][0] > ames.sales[part].quantile(0.85)
    assert filled["Living area"][0] == 3500


def test_a_bad_row_gets_its_reason_and_the_rest_are_priced(valuer):
    rows = [{"Living area": "1500"}, {"Living area": "ask"}, {"Living area": "2500"}]
    priced = valuer.value(read_homes(rows, valuer.market))
    assert list(priced["estimate"].notna()) == [True, False, True]
    assert '"ask" could not be read' in priced["flags"][1]


@pytest.mark.parametrize("facts", [{}, {"Pool": "No"}, {"Living area": 3000.0, "Bedrooms": 2.0}])
def test_every_homes_reasons_start_at_the_one_typical_price(valuer, facts):
    typical = valuer.estimate_one({}).price
    assert valuer.reasons(facts).typical == typical
    level = np.exp(true_index([valuer.index.last]) - true_index(valuer.market.dates))
    assert typical == pytest.approx(np.median(valuer.market.prices * level), rel=0.03)


def test_a_file_in_order_of_price_does_not_bias_a_home_with_one_fact():
    sales = simulated_sales(300).drop(columns="Sale date").sort_values("Sale price")
    usual = sales["Sale price"][sales["Pool"] == "No"].median()
    assert fit(read_sales(sales)).estimate_one({"Pool": "No"}).price == pytest.approx(
        usual, rel=0.04
    )


@pytest.mark.parametrize(
    "home", [{"living area": 3500}, {"Living area": "3,500"}, {"sqft": "3500"}]
)
def test_one_home_is_read_as_a_list_is(valuer, home):
    one, listed = valuer.estimate_one(home), valuer.value(home).iloc[0]
    assert one == valuer.estimate_one({"Living area": 3500.0})
    assert [one.price, one.low, one.high] == listed[FIGURES].tolist()


def test_python_is_told_of_what_was_not_used(valuer):
    home = {"Living area": 2000, "Bedroms": 4, "Year built": "old"}
    for call in (valuer.value, valuer.estimate_one, valuer.reasons):
        with pytest.warns(UserWarning) as told:
            call(home)
        assert '"Bedroms" (is it "Bedrooms"?)' in str(told[0].message)
        assert 'Year built "old"' in str(told[1].message)
    with pytest.raises(InputError, match="No column of the homes matches"):
        valuer.estimate_one({"Bedroms": 4})


def test_a_fact_in_which_no_sale_differs_is_said_not_to_be_priced():
    valuer = fit(read_sales(simulated_sales(40).assign(**{"Property type": "House"})))
    flat, house = (valuer.estimate_one({"Property type": kind}).flags for kind in ("Flat", "House"))
    assert set(flat) - set(house) == {"Not priced: Property type is House in every sale here"}


@pytest.fixture(scope="module")
def ames_halves(ames):
    """Each half's sales, with a valuer that has seen only the other half."""
    half = np.random.default_rng(0).random(len(ames)) < 0.5
    return [(fit(ames.take(~unseen)), ames.sales[unseen]) for unseen in (half, ~half)]


@pytest.mark.parametrize("count", [1, 2, 4, 8, None])
def test_the_range_covers_unseen_ames_sales_however_many_facts_are_given(ames, ames_halves, count):
    facts = ["Living area", "Bedrooms", "Neighbourhood", "Year built", "Full bathrooms"]
    facts += ["Lot area", "Overall quality", "Garage spaces"]
    given = ["Sale date", *(facts[:count] if count else [each.name for each in ames.features])]
    shares = [covered(own.value(sales[given]), sales["Sale price"]) for own, sales in ames_halves]
    assert 0.87 <= np.mean(shares) <= 0.93
