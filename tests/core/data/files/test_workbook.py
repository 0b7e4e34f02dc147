"""Workbooks as people leave them, and text in other encodings."""

import io
import struct

import pytest
import xlsxwriter

from core import InputError, read_sales
from core.data.files.tables import read_tables
from core.data.options import Question, Rule
from core.data.reading import inspect_sales


def workbook(path, change=lambda book, sheet: None):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Sales")
        sheet.write_row(1, 1, ["Price", "Town", "Beds"])
        for row in range(2, 8):
            sheet.write_row(row, 1, [100 * row, f"T{row}", 3])
        change(book, sheet)
    return path


def test_filtered_rows_are_left_out_said_and_can_be_let_in(tmp_path):
    path = workbook(tmp_path / "a.xlsx", lambda _, sheet: sheet.set_row(3, options={"hidden": 1}))
    reading = inspect_sales(path)
    assert reading.market.prices.tolist() == [200, 400, 500, 600, 700]
    assert "1 row that the workbook hides left out" in reading.summary
    assert len(read_sales(path, rules_off={Rule.HIDDEN})) == 6


def test_a_hidden_sheet_gives_way_to_one_that_is_shown(tmp_path):
    def add_larger(book, _):
        old = book.add_worksheet("Old")
        old.write_column(0, 0, ["Price", *range(1000, 1100)])
        old.hide()

    assert len(read_sales(workbook(tmp_path / "a.xlsx", add_larger))) == 6


def test_merged_cells_are_filled_down_and_errors_counted(tmp_path):
    def change(_, sheet):
        sheet.merge_range(2, 2, 4, 2, "Marlpit")
        sheet.write_formula(5, 3, "=1/0", value="#DIV/0!")

    reading = inspect_sales(workbook(tmp_path / "a.xlsx", change))
    assert reading.market.sales["Town"].tolist()[:4] == ["Marlpit"] * 3 + ["T5"]
    assert [(u.column, u.count, u.examples) for u in reading.unreadable] == [
        ("Beds", 1, ("#DIV/0!",))
    ]


def test_a_date_that_no_calendar_has_gets_a_message(tmp_path):
    def change(book, sheet):
        sheet.write_number(3, 3, -1e15, book.add_format({"num_format": "yyyy-mm-dd"}))

    with pytest.raises(InputError, match="formatted as a date"):
        read_sales(workbook(tmp_path / "a.xlsx", change))


def test_an_archive_whose_times_disagree_still_opens():
    content = bytearray(workbook(io.BytesIO()).getvalue())
    struct.pack_into("<H", content, content.index(b"xl/sharedStrings.xml") - 20, 1234)
    assert len(read_tables(bytes(content), "a.xlsx")[0].cells) == 6


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Cena;Łazienki;Dzielnica\n" + "100;2;Śródmieście Łódź Żoliborz\n" * 30, "cp1250"),
        ("Prix;Pièces;Quartier\n" + "100;2;Côte à Crèvecœur\n" * 30, "cp1252"),
        ("거래금액,층,시군구\n" + "100,2,서울특별시 강남구 개포동\n" * 30, "cp949"),
    ],
)
def test_another_encoding_is_read_right_or_asked_for(text, encoding):
    try:
        (table,) = read_tables(text.encode(encoding), "a.csv")
    except Question as asked:
        assert "encoding" in str(asked) and encoding in asked.choices
        (table,) = read_tables(text.encode(encoding), "a.csv", encoding)
    assert table.cells.iloc[0, 2] == text.splitlines()[1][6:]


def test_one_stray_byte_in_utf8_is_asked_about():
    content = ("Prix,Surface m²,Quartier\n" + "100,50,Côte\n" * 50).encode() + b"100,50,Caf\xe9\n"
    with pytest.raises(Question, match="encoding"):
        read_tables(content, "a.csv")
    assert read_tables(content, "a.csv", "utf-8")[0].cells["Quartier"][0] == "Côte"
    with pytest.raises(InputError, match="no text encoding"):
        read_tables(content, "a.csv", "klingon")
