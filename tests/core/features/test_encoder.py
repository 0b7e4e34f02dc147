import numpy as np
import pandas as pd
import pytest
from scipy import stats

from core.data.columns import Column, Role
from core.features.dates import dates_of, years_of
from core.features.derived import DerivedFacts
from core.features.encoder import UNSEEN, FactEncoder
from core.features.main_facts import main_facts
from core.features.skew import SkewCorrector


def test_grades_are_ranks_and_a_new_category_is_told_from_a_blank():
    columns = [
        Column("kitchen", Role.GRADE, "", levels=("Poor", "Good", "Fine")),
        Column("style", Role.CATEGORY, ""),
    ]
    sales = pd.DataFrame({"kitchen": ["Good", "Poor"], "style": ["Villa", "Barn"]})
    homes = pd.DataFrame({"kitchen": ["Fine", None, "Poor"], "style": ["Villa", "Igloo", None]})
    matrix = FactEncoder(columns).fit(sales).transform(homes)
    np.testing.assert_array_equal(matrix, [[2, 1], [np.nan, UNSEEN], [0, np.nan]])


def test_areas_add_up_and_age_counts_at_the_sale():
    columns = [
        Column("living", Role.LIVING_AREA, "Living"),
        Column("cellar", Role.AREA, "Cellar", part_of="basement"),
        Column("finished", Role.AREA, "Finished", part_of="basement"),
        Column("built", Role.YEAR_BUILT, "Built"),
        Column("sold", Role.SALE_DATE, "Sold"),
    ]
    derived = DerivedFacts(columns).fit_transform(np.array([[1500, 800, 300, 1990, 2020.5]]))
    assert list(derived[0, 5:]) == [2300, 30.5]


@pytest.mark.parametrize("method", ["log", "sqrt", "box-cox"])
def test_only_skewed_columns_change_and_they_can_be_changed_back(method):
    random = np.random.default_rng(0)
    matrix = np.column_stack([random.lognormal(7, 0.6, 2000), random.normal(50, 5, 2000)])
    corrector = SkewCorrector(method).fit(matrix)
    corrected = corrector.transform(matrix)
    assert abs(stats.skew(corrected[:, 0])) < stats.skew(matrix[:, 0]) / 2
    assert np.array_equal(corrected[:, 1], matrix[:, 1])
    assert corrector.inverse_transform(corrected) == pytest.approx(matrix)


def test_dates_survive_the_trip_through_years():
    dates = pd.date_range("1950-01-01", "2040-01-01", freq="13D")
    assert (dates_of(years_of(dates)) == dates).all()
    assert years_of(pd.to_datetime(["2024-07-01"]))[0] == pytest.approx(2024.5, abs=0.005)


def test_the_main_facts_of_ames_are_those_a_broker_would_ask(ames):
    names = {column.name for column in main_facts(ames)}
    assert len(names) == 10
    assert {"Living area", "Neighbourhood", "Overall quality", "Year built"} <= names
