"""`HomeValuer` among scikit-learn's own tools."""

import pickle

import numpy as np
import pytest
from sklearn.base import clone, is_regressor
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import KFold, cross_val_score
from sklearn.utils import estimator_checks

from core import HomeValuer, InputError, fit, read_sales
from core.models.valuer.ensemble import members
from tests.simulate import simulated_sales

SALES = simulated_sales(150)
X, Y = SALES.drop(columns="Sale price"), SALES["Sale price"]
HOMES = simulated_sales(20, seed=1).drop(columns="Sale price")


@pytest.fixture(scope="module")
def model():
    return HomeValuer().fit(X, Y)


def test_it_gives_the_figures_of_the_three_line_api(model):
    priced = fit(read_sales(SALES)).value(HOMES, 0.8)
    np.testing.assert_array_equal(model.predict(HOMES), priced["estimate"])
    np.testing.assert_array_equal(model.predict_interval(HOMES, 0.8), priced[["low", "high"]])
    assert list(model.feature_names_in_) == list(X)


def test_it_pickles_with_what_it_has_cached(model):
    few = HOMES[["Living area", "Neighbourhood"]]
    ends = model.predict_interval(few)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(model)).predict_interval(few), ends)


def test_a_clone_keeps_its_settings_and_is_not_fitted():
    copy = clone(HomeValuer("thorough", {"set_aside": {"Pool": True}}))
    assert is_regressor(copy) and copy.effort == "thorough"
    with pytest.raises(NotFittedError):
        copy.predict(HOMES)
    assert not copy.fit(X[:30], Y[:30]).valuer_.market.column("Pool").is_feature


def test_it_is_cross_validated_on_a_raw_table():
    scores = cross_val_score(HomeValuer(), X.astype("str"), Y, cv=KFold(3), error_score="raise")
    assert (scores > 0.75).all()


def test_it_takes_arrays_and_series_with_any_index():
    numbers = X[["Living area", "Year built"]].to_numpy()
    assert HomeValuer().fit(numbers, Y.set_axis(Y.index + 7)).score(numbers, Y) > 0.5


@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_estimator_cloneable,
        estimator_checks.check_estimators_unfitted,
        estimator_checks.check_no_attributes_set_in_init,
        estimator_checks.check_parameters_default_constructible,
        estimator_checks.check_do_not_raise_errors_in_init_or_set_params,
        estimator_checks.check_set_params,
        estimator_checks.check_valid_tag_types,
    ],
)
def test_scikit_learns_checks_of_its_conventions(check):
    check("HomeValuer", HomeValuer())


def test_bad_input_and_a_far_home_are_told(model):
    with pytest.raises(InputError, match="at least 20"):
        HomeValuer().fit(X[:10], Y[:10])
    with pytest.warns(UserWarning, match="Home 1. No estimate"):
        assert np.isnan(model.predict(HOMES[:1].assign(Longitude=72.6))).all()


def test_a_member_joins_the_blend_by_one_row(model):
    class Lazy:
        def __init__(self, task):
            pass

        def predict(self, design, inputs):
            return np.zeros(len(inputs))

    members.MEMBERS.append(members.Member("Lazy", 1.0, Lazy))
    try:
        flatter = HomeValuer().fit(X, Y).predict(HOMES)
    finally:
        members.MEMBERS.pop()
    assert 0 < np.log(flatter).std() < np.log(model.predict(HOMES)).std()
