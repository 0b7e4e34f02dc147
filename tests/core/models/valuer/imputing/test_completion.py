import numpy as np

from core import fit, read_sales
from tests.simulate import simulated_sales


def test_a_home_with_no_year_of_renovation_is_not_given_one():
    sales = simulated_sales(150)
    sales["Year renovated"] = np.where(np.arange(150) % 3, 2015 + np.arange(150) % 7, 0)
    valuer = fit(read_sales(sales))
    home = valuer.complete(valuer.market.frame([{"Living area": 1800.0}])).iloc[0]
    assert np.isnan(home["Year renovated"]) and home["Bedrooms"] > 0
