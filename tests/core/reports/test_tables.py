import io
import zipfile

import numpy as np
import pandas as pd
import pytest

from core.errors import InputError
from core.reports.tables import csv_bytes, excel_bytes

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "-1\n=2"]


def read_csv(content):
    return pd.read_csv(io.BytesIO(content), dtype=str, keep_default_na=False)


@pytest.mark.parametrize("dtype", [object, "str", "category"])
def test_csv_defuses_formulas_in_cells_and_headers(dtype):
    table = read_csv(csv_bytes(pd.DataFrame({"=x": pd.Series(FORMULAS, dtype=dtype)})))
    assert table["'=x"].tolist() == [f"'{cell}" for cell in FORMULAS]


def test_csv_leaves_numbers_blanks_and_repeated_headers_alone():
    frame = pd.DataFrame([["-93.6", -1.5, "01001"], [None, np.nan, "-"]], columns=["a", "b", "a"])
    assert csv_bytes(frame).decode().splitlines() == ["a,b,a", "-93.6,-1.5,01001", ",,-"]


def test_csv_marks_its_encoding_only_where_it_matters():
    assert csv_bytes(pd.DataFrame({"a": ["Łódź"]})).startswith(b"\xef\xbb\xbf")
    assert csv_bytes(pd.DataFrame({"a": ["Ames"]})).startswith(b"a")


def test_excel_keeps_text_as_text():
    cells = ["=1+1", "{=1+1}", "https://example.com", "<b>x</b>"]
    frame = pd.DataFrame({"=x": cells, "n": [1.5, np.nan, 3, 4], "on": pd.Timestamp("2025-03-04")})
    content = excel_bytes({"Homes": frame, "Empty": frame.iloc[:0]})
    sheet = zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet
    assert b"hyperlink" not in sheet
    read = pd.read_excel(io.BytesIO(content), engine="calamine")
    pd.testing.assert_frame_equal(read, frame, check_dtype=False)


def test_excel_refuses_more_rows_than_a_sheet_holds():
    with pytest.raises(InputError, match="Use CSV"):
        excel_bytes({"Homes": pd.DataFrame({"a": np.zeros(1_048_576)})})


def test_excel_holds_every_row_and_kind_of_a_table_written_in_chunks(monkeypatch):
    monkeypatch.setattr("core.reports.tables._CELLS_A_CHUNK", 10)
    frame = pd.DataFrame(
        {
            "rank": pd.array([1, None, 3], "Int64"),
            "kind": pd.Categorical(["01001", None, "b"]),
            "on": pd.to_datetime(["2025-03-04", None, "2025-03-06"]),
            "mixed": [np.float64(1.5), "Studio", np.int64(2)],
        }
    )
    content = io.BytesIO(excel_bytes({"Homes": frame}))
    read = pd.read_excel(content, engine="calamine", dtype=object).fillna("blank")
    assert read.to_numpy().tolist() == [
        [1, "01001", pd.Timestamp("2025-03-04"), 1.5],
        ["blank", "blank", "blank", "Studio"],
        [3, "b", pd.Timestamp("2025-03-06"), 2],
    ]
