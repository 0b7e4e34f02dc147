import numpy as np
from statsmodels.api import add_constant
from statsmodels.stats.outliers_influence import variance_inflation_factor

from core.stats.collinearity import variance_inflation


def related_columns():
    random = np.random.default_rng(0)
    return random.normal(size=(200, 4)) @ random.normal(size=(4, 4)) * [1, 10, 1e4, 1e-3] + 7


def test_inflation_equals_statsmodels():
    matrix = related_columns()
    expected = [variance_inflation_factor(add_constant(matrix), i + 1) for i in range(4)]
    np.testing.assert_allclose(variance_inflation(matrix), expected, rtol=1e-6)


def test_only_exact_sums_and_constants_are_infinite():
    matrix = related_columns()
    wider = np.column_stack([matrix, matrix[:, 0] + matrix[:, 1], np.ones(200)])
    factors = variance_inflation(wider)
    assert np.isinf(factors[[0, 1, 4, 5]]).all()
    np.testing.assert_allclose(factors[2:4], variance_inflation(matrix)[2:4], rtol=1e-6)


def test_a_lone_column_is_not_inflated():
    np.testing.assert_allclose(variance_inflation(related_columns()[:, :1]), [1])
