import numpy as np
import pytest

from benchmarks.ablation import PARTS
from core import fit, read_sales
from tests.simulate import simulated_sales

SALES = simulated_sales(60)
SALES.loc[0, "Sale price"] *= 10
SALES["Zip"] = SALES["Neighbourhood"].map(lambda name: f"010{ord(name[0])}")
MARKET = read_sales(SALES)


def figures():
    valuer = fit(MARKET)
    homes = (SALES[:8], SALES[["Zip"]][:8])
    return np.vstack([valuer.value(each)[["estimate", "low", "high"]] for each in homes])


@pytest.fixture(scope="module")
def whole():
    return figures()


# This market has coordinates, and so no use for a made-up map.
@pytest.mark.parametrize("part", [part for part in PARTS if part != "Made-up map"])
def test_each_switch_still_reaches_its_part(whole, part):
    with PARTS[part]():
        without = figures()
    assert np.isfinite(without).all()
    assert (without != whole).any()
