import tarfile

import numpy as np
import pytest

from core import InputError, read_sales
from core.cli import main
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


@pytest.fixture
def download(tmp_path, monkeypatch):
    """Where scikit-learn's own download looks for California: a file that a test may write."""
    from sklearn.datasets import _california_housing as source

    archive = tmp_path / "served.tgz"
    remote = source.ARCHIVE._replace(url=archive.as_uri(), checksum=None)
    monkeypatch.setattr(source, "ARCHIVE", remote)
    monkeypatch.setenv("SCIKIT_LEARN_DATA", str(tmp_path / "scikit-learn"))
    return archive


def test_california_is_downloaded_once_in_dollars_and_labelled(download, tmp_path):
    # Longitude, latitude, age, rooms, bedrooms, people, households, income and value.
    lows = [-123, 33, 2, 1500, 300, 800, 300, 1, 50_000]
    highs = [-115, 41, 50, 3000, 500, 1500, 500, 9, 500_000]
    districts = np.random.default_rng(0).uniform(lows, highs, (80, 9))
    np.savetxt(tmp_path / "table", districts, delimiter=",")
    with tarfile.open(download, "w:gz") as archive:
        archive.add(tmp_path / "table", "CaliforniaHousing/cal_housing.data")
    assert main(["inspect", "california"]) == 0
    download.unlink()
    market = read_sales("california")
    assert "1990 district medians" in market.name
    assert market.prices == pytest.approx(districts[:, -1], abs=1)
    assert len(market.features) == 8
    assert market.coordinates == pytest.approx(districts[:, [1, 0]], abs=0.01)


@pytest.mark.filterwarnings("ignore:Retry downloading")
def test_california_offline_says_so(download):
    with pytest.raises(InputError, match="Connect to the internet"):
        read_sales("california")
