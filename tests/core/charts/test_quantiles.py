import numpy as np
from scipy import stats

from core.charts.quantiles import qq_plot


def test_points_are_the_normal_quantiles_of_the_sorted_values():
    values = np.random.default_rng(0).lognormal(size=80)
    points = qq_plot(np.append(values, np.nan)).data[0]
    np.testing.assert_allclose(points.x, stats.norm.ppf((np.arange(80) + 0.5) / 80))
    np.testing.assert_array_equal(points.y, np.sort(values))


def test_many_values_are_thinned_but_keep_their_extremes():
    values = np.random.default_rng(0).normal(5, 2, size=200_000)
    points, line = qq_plot(values).data
    assert len(points.y) < 500
    assert (points.y[0], points.y[-1]) == (values.min(), values.max())
    np.testing.assert_allclose(line.y, 5 + 2 * np.array(line.x), atol=0.1)
