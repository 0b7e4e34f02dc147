"""The valuer's numerical parts against libraries' own."""

import numpy as np
import pytest
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import Matern
from sklearn.linear_model import Ridge

from core.models.valuer.imputing.patterns import by_pattern
from core.models.valuer.index import additive
from core.models.valuer.spatial.kriging import Kriging, separations
from core.stats import metrics
from core.stats.gaussian_process import MaternRegression
from core.stats.ridge import LEAST_SLOPE, signed_ridge


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.mark.parametrize(("landmarks", "slack"), [(200, 1e-6), (120, 0.05)])
def test_the_kernel_model_is_a_matern_gaussian_process(random, landmarks, slack):
    points, new = random.normal(size=(200, 2)), random.uniform(-1, 1, (20, 2))
    target, noises = np.sin(points).sum(axis=1), random.uniform(0.05, 0.2, 200)
    exact = GaussianProcessRegressor(Matern(3**0.5, nu=1.5), alpha=noises, optimizer=None)
    ours = MaternRegression(points, target, noises, landmarks).predict(new)
    assert ours == pytest.approx(exact.fit(points, target).predict(new), abs=slack)


def test_the_additive_model_is_a_ridge_on_one_hot_levels(random):
    numbers, levels = random.normal(size=(300, 2)), random.integers(0, 12, 300)
    target, weights = numbers[:, 0] + levels / 6 + random.normal(size=300), random.random(300)
    model = additive.AdditiveModel(np.column_stack([np.ones(300), numbers]), [levels])
    slopes, effects = model.fit(target, weights, np.array([0, 5, 5]), np.array([5]))
    matrix = np.column_stack([numbers, np.eye(12)[levels]])
    expected = Ridge(5).fit(matrix, target, weights).predict(matrix)
    assert slopes[0] + numbers @ slopes[1:] + effects[0] == pytest.approx(expected, abs=1e-4)


def test_a_slope_keeps_its_direction(random):
    matrix = random.normal(size=(500, 3))
    target = 2 + matrix @ [0.5, -0.3, -0.2] + random.normal(0, 0.01, 500)
    slopes, level = signed_ridge(matrix, target, np.ones(500), np.array([1, 1, 0]))
    assert slopes == pytest.approx([0.5, LEAST_SLOPE, -0.2], abs=0.04)
    assert level == pytest.approx(2, abs=0.04)


def test_kriging_learns_which_distance_matters(random):
    place, other = random.random((2, 40, 30, 1)) * 4
    truth = np.sin(2 * place[..., 0])
    values, apart = truth + random.normal(0, 0.2, (40, 30)), separations(place, other)
    assert apart[0, 3] == pytest.approx(np.abs(place[3] - place[3].T), abs=2e-3)
    kriging = Kriging(apart, values, np.ones((40, 30)), np.full((2, 2), 0.3))
    means = kriging.predict(apart, values[:, :-1], np.ones((40, 29)))[:, 0]
    assert metrics.rmse(means, truth[:, -1]) < 0.18


def test_every_row_falls_in_the_one_group_of_its_pattern(random):
    mask = random.random((500, 70)) < 0.01
    groups = list(by_pattern(mask))
    assert len(groups) == len(np.unique(mask, axis=0))
    assert all((mask[rows] == pattern).all() for pattern, rows in groups)
    assert sorted(np.concatenate([rows for _, rows in groups])) == list(range(500))


def test_metrics_on_figures_worked_by_hand():
    estimates, prices = np.array([110.0, 95, 130]), np.array([100.0, 100, 100])
    assert metrics.rmse(estimates, prices) == pytest.approx((1025 / 3) ** 0.5)
    assert metrics.mdape(estimates, prices) == pytest.approx(0.1)
    assert metrics.share_within(estimates, prices, 0.2) == pytest.approx(2 / 3)
    assert metrics.bias(estimates, prices) == pytest.approx(35 / 3)
    low, high, sold = np.exp([[0.0, 0], [1, 1], [0.5, 1.25]])
    assert metrics.coverage(low, high, sold) == 0.5
    assert metrics.interval_score(low, high, sold, 0.9) == pytest.approx(1 + 20 * 0.25 / 2)
    assert list(metrics.tiers(np.array([5, 1, 9, 3, 7, 2]), 3)) == [1, 0, 2, 1, 2, 0]
