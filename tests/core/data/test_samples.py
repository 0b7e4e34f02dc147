from types import SimpleNamespace
from urllib.error import URLError

import numpy as np
import pandas as pd
import pytest

from core import InputError, read_sales
from core.data.columns import ABSENT, Role


def test_ames_has_the_published_sales(ames):
    assert (len(ames), np.median(ames.prices), ames.prices.max()) == (2930, 160_000, 755_000)
    assert (ames.currency, ames.area_unit, ames.is_sample) == ("$", "sq ft", True)
    assert f"{ames.dates.min():%Y-%m} {ames.dates.max():%Y-%m}" == "2006-01 2010-07"
    assert np.abs(ames.coordinates - [42.03, -93.64]).max() < 0.1
    assert ames.sales["Parcel ID"].iloc[0] == "0526301100"


def test_windsor_has_the_published_sales(windsor):
    assert (len(windsor), round(windsor.prices.mean())) == (546, 68_122)
    assert (windsor.currency, len(windsor.features)) == ("C$", 11)
    assert windsor.find(Role.LIVING_AREA) is None
    assert windsor.find(Role.LOT_AREA).unit == "sq ft"


@pytest.mark.parametrize(
    ("name", "role", "thing"),
    [
        ("Living area", Role.LIVING_AREA, None),
        ("Lot frontage (ft)", Role.FRONTAGE, None),
        ("Neighbourhood", Role.NEIGHBOURHOOD, None),
        ("Property type", Role.PROPERTY_TYPE, None),
        ("Overall quality", Role.GRADE, None),
        ("Full bathrooms", Role.BATHS, None),
        ("Sale condition", Role.SALE_TERMS, None),
        ("Basement full bathrooms", Role.QUANTITY, "basement"),
        ("Basement finish", Role.GRADE, "basement"),
        ("Garage year built", Role.YEAR, "garage"),
        ("Pool area", Role.AREA, "pool"),
    ],
)
def test_ames_roles_and_parts(ames, name, role, thing):
    column = ames.column(name)
    assert (column.role, column.part_of, column.is_feature) == (role, thing, True)


def test_ames_grades_are_words_in_order(ames):
    assert ames.column("Kitchen quality").levels == ("Poor", "Fair", "Average", "Good", "Excellent")


def test_ames_tells_none_from_unknown(ames):
    quality = ames.sales["Garage quality"]
    assert ((quality == ABSENT).sum(), quality.isna().sum()) == (157, 2)
    assert (ames.sales["Garage area"][quality == ABSENT] == 0).all()


def test_california_is_in_dollars_and_labelled(monkeypatch):
    random = np.random.default_rng(0)
    spans = {
        "MedInc": (1, 9),
        "HouseAge": (2, 50),
        "AveRooms": (3, 8),
        "AveBedrms": (0.9, 1.3),
        "Population": (300, 3000),
        "AveOccup": (2, 4),
        "Latitude": (33, 41),
        "Longitude": (-123, -115),
        "MedHouseVal": (0.5, 5),
    }
    frame = pd.DataFrame({name: random.uniform(*span, 80) for name, span in spans.items()})
    monkeypatch.setattr(
        "sklearn.datasets.fetch_california_housing", lambda **_: SimpleNamespace(frame=frame)
    )
    market = read_sales("california")
    assert "1990 district medians" in market.name
    assert market.prices == pytest.approx(frame["MedHouseVal"] * 100_000, abs=1)
    assert len(market.features) == 8
    assert market.coordinates is not None


def test_california_offline_says_so(monkeypatch):
    def offline(**_):
        raise URLError("no route")

    monkeypatch.setattr("sklearn.datasets.fetch_california_housing", offline)
    with pytest.raises(InputError, match="Connect to the internet"):
        read_sales("california")
