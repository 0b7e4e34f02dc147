"""Corrections lie over the files, and outlast them."""

from dataclasses import replace

import pandas as pd
import pytest

from core import InputError
from core.data import editing
from core.data.columns import Role
from core.data.files.tables import table_of
from core.data.options import ReadOptions
from core.data.reading import read_market
from core.workspace.contents import Workspace
from core.workspace.state import decode, encode
from tests.simulate import simulated_sales

SALES = simulated_sales(90).rename(columns={"Living area": "Living area (sq ft)"})
SALES = SALES.sort_values("Sale date", ignore_index=True)
SALES.loc[40, "Sale price"] = 10
JUNE, JULY = table_of(SALES[:70], "june"), table_of(SALES[30:], "july")
SIZE = "Living area (sq ft)"


def read(options, *tables):
    stored = decode(encode(Workspace(sample="ames", options=options)), "").options
    return read_market(tables or [JUNE], stored, "Town")


def edited(options, row, values, note=None):
    reading = read(options)
    return editing.with_edits(reading, options, int(reading.cells.index[row]), values, note)


def sale(reading, row):
    sales = reading.market.sales
    return sales[sales["Address"] == SALES["Address"][row]].iloc[0]


@pytest.mark.parametrize("tables", [[JUNE], [JUNE, JULY], [JULY, JUNE], [JULY]])
def test_a_correction_outlasts_later_exports_and_its_own_file(tables):
    values = {SIZE: 1234.5, "Pool": None, "Neighbourhood": "New Ground", "Sale date": "2025-02-03"}
    options = edited(edited(ReadOptions(), 50, values, "Measured"), 40, {"Sale price": 410_000})
    reading = read(options, *tables)
    found = sale(reading, 50)
    assert (found[SIZE], found["Neighbourhood"]) == (1234.5, "New Ground")
    assert pd.isna(found["Pool"]) and found["Sale date"] == pd.Timestamp("2025-02-03")
    assert editing.note_on(reading, found.name) == "Measured"
    assert sale(reading, 40)["Sale price"] == 410_000
    assert float(reading.cells.loc[found.name, SIZE]) == SALES[SIZE][50]
    assert "2 sales corrected" in reading.summary


def test_it_stays_true_in_another_unit_and_can_be_taken_back():
    options = edited(ReadOptions(), 50, {SIZE: 1076.391})
    assert sale(read(replace(options, area_unit="m²")), 50)[SIZE] == pytest.approx(100)
    (key,) = options.corrections
    assert sale(read(editing.without_correction(options, key)), 50)[SIZE] == SALES[SIZE][50]


def test_one_whose_sale_is_gone_is_kept_and_said_to_be():
    reading = read(edited(ReadOptions(), 3, {"Bedrooms": 6}), JULY)
    assert not reading.corrected
    assert "no longer in the files: Bedrooms 6" in next(iter(editing.described(reading).values()))


@pytest.mark.parametrize("values", [{"Sale price": None}, {"Year built": 19}, {SIZE: -5}])
def test_an_impossible_value_is_refused(values):
    with pytest.raises(InputError, match="can't be the"):
        edited(ReadOptions(), 3, values)


def test_a_column_of_ones_own_becomes_a_fact():
    options = editing.with_own_column(read(ReadOptions()), ReadOptions(), "Condition", Role.GRADE)
    assert not read(options).market.column("Condition").is_feature
    options = edited(edited(options, 1, {"Condition": "Good"}), 2, {"Condition": "Poor"})
    reading = read(options, JUNE, JULY)
    assert reading.market.feature(Role.GRADE).levels[::4] == ("Poor", "Excellent")
    assert reading.market.sales["Condition"].dropna().tolist() == ["Good", "Poor"]
    assert editing.without_own_column(options, "Condition") == ReadOptions()
    with pytest.raises(InputError, match="already have"):
        editing.with_own_column(reading, options, "pool", Role.CATEGORY)


def test_a_row_that_screening_left_out_can_be_found_and_says_why():
    reading = read(ReadOptions())
    rows, _ = editing.sales_to_correct(reading, SALES["Address"][40], 10)
    assert "Left out: token prices" in reading.standing(rows.index)
