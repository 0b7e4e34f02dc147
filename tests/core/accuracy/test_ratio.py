import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from core.accuracy import ratio
from core.errors import InputError


def values_of(study):
    return {each.measure.key: each.value for each in study.statistics}


def assessed(count, tilt=0.0, seed=0):
    random = np.random.default_rng(seed)
    worth = np.exp(random.normal(12, 0.5, count))
    noise = np.exp(random.normal(0, 0.07, (2, count)))
    return worth * (worth / np.exp(12)) ** tilt * noise[0], worth * noise[1]


def test_a_study_small_enough_to_work_on_paper():
    study = ratio.ratio_study(np.array([120.0, 200, 320]), np.array([100.0, 200, 400]))
    values = values_of(study)
    assert values["median_ratio"] == 1
    assert values["cod"] == pytest.approx(100 * 0.4 / 3)
    assert values["prd"] == pytest.approx(1 / (640 / 700))


def test_prb_is_the_slope_of_the_standards_regression():
    estimates, prices = assessed(300, tilt=-0.2)
    middle = np.median(estimates / prices)
    value = np.log(0.5 * estimates / middle + 0.5 * prices) / np.log(2)
    fit = sm.OLS((estimates / prices - middle) / middle, sm.add_constant(value)).fit()
    assert ratio.price_related_bias(estimates, prices) == pytest.approx(fit.params[1])


def test_it_agrees_with_assesspy_on_cook_county():
    assesspy = pytest.importorskip("assesspy")
    sample = assesspy.ccao_sample()
    estimates, prices = sample["estimate"], sample["sale_price"]
    values = values_of(ratio.ratio_study(estimates.to_numpy(), prices.to_numpy()))
    for key, published in {"cod": 17.8146, "prd": 1.0484, "prb": 0.0025}.items():
        assert values[key] == pytest.approx(published, abs=5e-5)
        assert values[key] == pytest.approx(getattr(assesspy, key)(estimates, prices), rel=1e-9)
    trimmed = ratio.ratio_study(estimates.to_numpy(), prices.to_numpy(), trim=True)
    kept = prices[~assesspy.is_outlier(estimates / prices, "iqr")]
    assert trimmed.prices.tolist() == kept.tolist()


@pytest.mark.parametrize("count", [200, 5000])
def test_intervals_agree_with_scipys_bootstrap(count):
    pair = assessed(count)
    cod = ratio.ratio_study(*pair).statistics[1]
    expected = stats.bootstrap(
        pair, cod.measure.formula, paired=True, n_resamples=1000, method="percentile", rng=1
    ).confidence_interval
    assert (cod.low, cod.high) == pytest.approx(expected, abs=0.1 * (expected[1] - expected[0]))


def test_the_verdict_says_who_is_favoured():
    assert "all four measures are within" in ratio.ratio_study(*assessed(300)).verdict
    verdict = ratio.ratio_study(*assessed(300, tilt=-0.2)).verdict
    assert "PRD and PRB are outside" in verdict
    assert verdict.count("cheap homes are valued high") == 1


def test_unusable_rows_are_counted_and_extremes_go_only_on_request():
    estimates, prices = assessed(100)
    estimates[:3] = np.nan, 0, 9 * prices[2]
    assert len(ratio.ratio_study(estimates, prices).prices) == 98
    trimmed = ratio.ratio_study(estimates, prices, trim=True)
    assert (trimmed.unusable, trimmed.trimmed) == (2, 1)
    assert "don't show regulatory compliance" in trimmed.small_print


def test_identical_sales_give_plain_figures():
    study = ratio.ratio_study(np.full(5, 90.0), np.full(5, 100.0), trim=True)
    assert list(values_of(study).values()) == pytest.approx([0.9, 0, 1, 0])


def test_too_few_rows_are_refused():
    with pytest.raises(InputError, match=r"at least 3 rows .* found 1"):
        ratio.ratio_study(np.array([1.0, np.nan]), np.array([1.0, 2.0]))
