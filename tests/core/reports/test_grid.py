import io

import pandas as pd
import pytest

from core.comparables.edits import GridEdits
from core.reports.grid import grid_workbook
from tests.grids import export_valuer, grid_of


def test_the_workbook_holds_numbers_that_add_up_and_text_that_stays_text():
    first = grid_of(export_valuer()).comparables[0].id
    grid = grid_of(export_valuer(), edits=GridEdits().adjusting("=1+1", first, -750.0))
    book = io.BytesIO(grid_workbook([("12 Elm Street", grid)]))
    sheets = pd.read_excel(book, sheet_name=None, index_col=0, engine="calamine")
    amounts = sheets["Grid"].filter(like="Amount")
    assert amounts.loc["=1+1", "Amount A"] == -750
    assert list(amounts["Sale price":"=1+1"].sum()) == pytest.approx(list(grid.adjusted))
    assert list(amounts.loc["Adjusted price"]) == list(grid.adjusted)
    assert sheets["Grid"].loc["Value by comparables", "12 Elm Street"] == grid.value
    assert sheets["Support"].loc["Lot area", "Rate"].endswith("per doubling")
