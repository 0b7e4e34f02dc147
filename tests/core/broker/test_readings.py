"""What the Broker page says of its fits."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.outliers_influence import variance_inflation_factor

from core import read_sales
from core.broker.approaches import OLS, Fit, every_strength
from core.broker.bias import BY_ESTIMATE, BY_PRICE, bias_reading
from core.broker.costs import LOCAL, Stakes, advise, local_finding
from core.broker.diagnostics import diagnose
from core.broker.equation import equations, regress
from core.broker.findings import cautions, verdict
from core.broker.scores import compare_all
from core.broker.study import Specification, Study
from core.broker.tables import home_table, tier_table
from core.broker.tradeoff import trade_off

FACTS = ("Lot area", "Bathrooms", "Storeys", "Driveway")
FORMULA = "price ~ np.log(lot) + baths + storeys + no_drive"


@pytest.fixture(scope="module")
def comparison(windsor):
    return compare_all(Study(windsor, Specification(FACTS)))


@pytest.fixture(scope="module")
def sales(windsor):
    table = windsor.sales[list(FACTS)].set_axis(["lot", "baths", "storeys", "drive"], axis=1)
    scores = (windsor.prices - windsor.prices.mean()) / windsor.prices.std()
    no_drive = (table["drive"] == "No").astype(float)
    return table.assign(price=windsor.prices, no_drive=no_drive, weight=scores - scores.min() + 0.1)


def test_coefficients_equal_statsmodels_with_robust_errors_for_favoured_homes(comparison, sales):
    noise = Fit("wls_variance")
    expected = {
        OLS: smf.ols(FORMULA, sales).fit(),
        comparison.fit: smf.wls(FORMULA, sales, weights=sales["weight"]).fit(
            cov_type="HC1", use_t=True
        ),
        noise: smf.wls(FORMULA, sales, weights=noise.weights(comparison.study.training)).fit(),
    }
    for fit, results in expected.items():
        (regression,) = regress(comparison.study, fit)
        np.testing.assert_allclose(regression.results.params, results.params, rtol=1e-8)
        np.testing.assert_allclose(regression.results.conf_int(), results.conf_int(), rtol=1e-8)


def test_coefficients_are_put_in_money_and_words(comparison, sales):
    slopes = smf.ols(FORMULA, sales).fit().params.to_numpy()
    result = equations(comparison)
    worth = dict(result.worth.iloc[:, :2].to_numpy())
    expected = {
        "Lot area: 10% larger": slopes[1] * np.log(1.1),
        "Bathrooms: 1 more": slopes[2],
        "Driveway: Yes rather than No": -slopes[4],
    }
    for words, amount in expected.items():
        assert worth[words].startswith(comparison.money(amount, signed=True))
    assert f"{slopes[1]:,.0f} × log(Lot area)" in result.regressions[0].equation


def test_with_a_log_price_a_percentage_is_shown_on_the_middle_home(windsor, sales):
    slope = smf.ols(FORMULA.replace("price", "np.log(price)"), sales).fit().params["baths"]
    (regression,) = regress(Study(windsor, Specification(FACTS, log_price=True)), OLS)
    assert list(regression.effects(1000).values())[1][0] == pytest.approx(1000 * np.expm1(slope))


def test_a_line_with_no_sale_of_the_commonest_level_gives_no_step_from_it():
    kind = np.repeat([0, 1, 2], [120, 20, 20])
    prices = 1e5 * (1 + kind**2) + np.random.default_rng(0).normal(0, 5e3, 160)
    table = pd.DataFrame({"Style": np.array(["Flat", "House", "Villa"])[kind], "Price": prices})
    comparison = compare_all(Study(read_sales(table), Specification()))
    worth = equations(replace(comparison, fit=Fit("two_lines", costly_share=0.25))).worth
    assert worth.iloc[:, 0].tolist() == [
        f"Style: {name} rather than Flat" for name in ("House", "Villa")
    ]
    assert worth["Costly line"].tolist() == ["–", "–"]


def test_diagnostics_equal_statsmodels(comparison, sales):
    results = smf.ols(FORMULA, sales).fit()
    influence, matrix = results.get_influence(), results.model.exog
    checks = diagnose(comparison.study, OLS)
    np.testing.assert_allclose(checks.leverage, influence.hat_matrix_diag)
    np.testing.assert_allclose(checks.cooks, influence.cooks_distance[0])
    assert checks.breusch_pagan == pytest.approx(het_breuschpagan(results.resid, matrix)[0])
    factors = [variance_inflation_factor(matrix, place) for place in range(1, 5)]
    np.testing.assert_allclose(checks.inflation["VIF"], factors)
    assert "errors whose size depends on the home" in checks.finding


def test_a_weighted_cook_s_distance_is_how_far_the_line_moves_without_the_sale(comparison, sales):
    full, without = (
        smf.wls(FORMULA, rows, weights=rows["weight"]).fit() for rows in (sales, sales[1:])
    )
    moved = sales["weight"] @ (full.fittedvalues - without.predict(sales)) ** 2
    assert diagnose(comparison.study, comparison.fit).cooks[0] == pytest.approx(
        moved / 5 / full.scale
    )


def test_the_verdict_and_tiers_follow_the_errors(comparison):
    prices = comparison.study.prices
    costly = prices > comparison.threshold
    errors = [
        comparison.quotes(fit).estimates[costly] - prices[costly] for fit in (OLS, comparison.fit)
    ]
    before, after = (np.sqrt(np.mean(error**2)) for error in errors)
    assert f"by {1 - after / before:.0%}, but raises it on the rest" in verdict(comparison)
    row = tier_table(comparison).figures.set_index(["Homes", "Fit"]).loc["Costly", "WLS"]
    typical = np.median(np.abs(errors[1]) / prices[costly])
    assert row.tolist() == pytest.approx([after, errors[1].mean(), typical])


def test_stronger_weights_trade_ordinary_homes_for_costly_ones(comparison):
    tested = {**comparison.tested, **comparison.study.test(every_strength(comparison.fit))}
    curve = list(trade_off(replace(comparison, tested=tested)).curve.values())
    assert curve[0] == comparison.scores(OLS)
    assert np.all(np.diff([scores.rmse_costly for scores in curve]) < 0)
    assert np.all(np.diff([scores.rmse_other for scores in curve]) > 0)


def test_a_true_model_looks_low_only_with_hindsight():
    random = np.random.default_rng(0)
    area = random.uniform(1500, 3000, 3000).round()
    table = pd.DataFrame({"Living area": area, "Price": 200 * area + random.normal(0, 5e4, 3000)})
    reading = bias_reading(compare_all(Study(read_sales(table), Specification())))
    assert reading.biases[BY_PRICE]["OLS"][-1] < -4e4
    assert abs(reading.biases[BY_ESTIMATE]["OLS"][-1]) < 6e3
    hindsight, beforehand, weighted = reading.finding.split(". ")
    assert hindsight.endswith("too low")
    assert beforehand.endswith("could be chance")
    assert weighted.endswith("too high.")


def test_costs_follow_the_stakes(comparison):
    prices, estimates = comparison.study.prices, comparison.study.ols.estimates
    costs = 0.1 * np.maximum(estimates - prices, 0) + 0.02 * np.maximum(prices - estimates, 0)
    declined = estimates > comparison.threshold
    found = {item.label: item for item in advise(comparison, Stakes(0.03, 0.1, 0.02)).strategies}
    assert found["OLS"].cost == pytest.approx(costs.mean())
    assert found[LOCAL].cost == pytest.approx(np.where(declined, 0.03 * prices, costs).mean())
    width = 2 * 1.96 * costs.std() / np.sqrt(len(costs))
    assert found["OLS"].high - found["OLS"].low == pytest.approx(width, rel=0.1)
    assert f"{prices[declined].sum() / prices.sum():.1%} of commission" in local_finding(comparison)


def test_a_wild_price_is_pointed_out(comparison, windsor):
    assert not cautions(comparison)
    sales = windsor.sales.copy()
    sales.loc[sales.index[0], windsor.price.name] *= 100
    wild = compare_all(Study(replace(windsor, sales=sales), Specification(FACTS)))
    assert "Most of the OLS error comes from 6 sales, worth checking." in cautions(wild)


@pytest.mark.parametrize(
    ("stakes", "opening"),
    [
        (Stakes(0.03, 0, 0.1), "Choose “Favour costly homes”"),
        (Stakes(0.001, 0.5, 0.5), "Choose “Stay local”"),
        (Stakes(), "can't be told apart"),
    ],
)
def test_the_advice_depends_on_the_broker(comparison, stakes, opening):
    assert opening in advise(replace(comparison, costly_share=0.2), stakes).finding


def test_the_local_broker_gives_only_a_lower_bound_for_a_costly_home(comparison, sales):
    mansion = dict(zip(FACTS, (15000, 4, 4, "Yes"), strict=True))
    row = pd.DataFrame({"lot": [15000], "baths": 4, "storeys": 4, "no_drive": 0.0})
    expected = smf.ols(FORMULA, sales).fit().get_prediction(row).summary_frame().iloc[0]
    table = home_table(comparison, mansion)
    ols = table.figures.set_index("Strategy").loc["OLS"]
    np.testing.assert_allclose(ols, expected[["mean", "obs_ci_lower", "obs_ci_upper"]], rtol=1e-8)
    bound = table.figures.set_index("Strategy").loc["Two lines", "Low"]
    assert table.text.iloc[-1].tolist() == [
        LOCAL,
        "No quote",
        f"At least {comparison.money(bound)}",
    ]
    ordinary = home_table(comparison, {"Lot area": 4000}).text
    assert ordinary.iloc[-1, 1:].tolist() == ordinary.iloc[0, 1:].tolist()
