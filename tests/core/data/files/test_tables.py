import gzip
import io
import random
import zipfile

import pandas as pd
import pytest
import xlsxwriter
import xlwt

from core import InputError
from core.data.files import limits
from core.data.files.layout import OVERFLOW
from core.data.files.tables import choose_sheet, read_tables

ROWS = [
    ["Town", "Price", "Area", "Beds"],
    ["Orléans", "250000", "80,5", "3"],
    ["Saint-Rémy, le bas", "310000 €", "95", "4"],
    ["Nîmes", "199000", "61,25", "2"],
]


def as_text(rows=ROWS, separator=",", newline="\n"):
    return pd.DataFrame(rows).to_csv(
        sep=separator, lineterminator=newline, header=False, index=False
    )


def rows_of(content):
    cells = read_tables(content.encode() if isinstance(content, str) else content, "f.csv")[0].cells
    return [list(cells.columns), *cells.to_numpy().tolist()]


def workbook(sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for place, row in enumerate(rows):
                sheet.write_row(place, 0, row)
    return content.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_ordinary_ways_of_saving(encoding, separator, newline):
    assert rows_of(as_text(ROWS, separator, newline).encode(encoding)) == ROWS


def test_utf8_that_is_mostly_signs_is_not_garbled():
    assert rows_of("Price,Longitude\n" + "1€,−72.5\n" * 40)[1] == ["1€", "−72.5"]


def test_columns_aligned_with_spaces():
    assert rows_of(" price  area\n 100    5\n 2000  60\n")[1:] == [["100", "5"], ["2000", "60"]]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Sales report\nPrinted on 5 May, 2025\n\n", ""),
        ("sep=,\n", ""),
        ("Report:,Sales,,\n,,,\n", ",,,\n\n"),
        ("", "Total,759000,,\nAverage,253000,79,\n"),
        ("", ",759000,,\n"),
        ("", "Information deemed reliable but not guaranteed\n"),
        ("", "\nPrinted by,Ann\n"),
        ("", "Town,Price,Area,Beds\n"),
    ],
)
def test_titles_notices_and_totals_are_passed_over(before, after):
    assert rows_of(before + as_text() + after) == ROWS


def test_a_row_of_units_is_passed_over():
    assert rows_of(as_text([ROWS[0], ["", "€", "(m²)", ""], *ROWS[1:]])) == ROWS


def test_a_grade_called_average_is_not_a_total():
    assert len(rows_of("Condition,Price,Area\nGood,1,2\nAverage,3,4\n")) == 3


def test_short_rows_are_padded_and_long_ones_marked_in_their_place():
    rows = rows_of('Price,Area,Town\n1,2,"A\nB"\n\n3,4\n5,000,6,C\n7,8,D\n')
    assert rows[0] == ["Price", "Area", "Town", OVERFLOW]
    assert [row[0] + row[3] for row in rows[1:]] == ["1", "3", "5C", "7"]


def test_a_file_without_a_header_keeps_its_first_row():
    assert rows_of("250000,80,Elm\n310000,95,Oak\n")[:2] == [
        ["Column 1", "Column 2", "Column 3"],
        ["250000", "80", "Elm"],
    ]


def test_the_sheet_with_the_sales_comes_first_and_can_be_changed():
    notes = [["Code", "Meaning"], *[[f"c{n}", "text"] for n in range(30)]]
    tables = read_tables(workbook({"Notes": notes, "Empty": [], "Sales": [["Title"], *ROWS]}), "f")
    assert [table.sheet for table in tables] == ["Sales", "Notes"]
    assert choose_sheet(tables, "notes").sheet == "Notes"
    with pytest.raises(InputError, match='It has "Sales" and "Notes"'):
        choose_sheet(tables, "Other")


def test_old_workbooks_parquet_and_packed_files():
    book, old, packed = xlwt.Workbook(), io.BytesIO(), io.BytesIO()
    sheet = book.add_sheet("Sales")
    for row, cells in enumerate(ROWS):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(old)
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("sales.csv", as_text())
    parquet = pd.DataFrame(ROWS[1:], columns=ROWS[0]).to_parquet()
    for content in (old.getvalue(), parquet, packed.getvalue(), gzip.compress(as_text().encode())):
        assert rows_of(content) == ROWS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b" \r\n\r\n", "is empty"),
        (b"Price,Area\n", "a header but no rows"),
        (b"%PDF-1.7\n1 0 obj", "is a PDF"),
        (b"<html><table>", "a web page"),
        (b'[{"price": 1}]', "is JSON"),
        (workbook({"Sales": ROWS})[:900], "is damaged"),
        (b"PAR1 and nothing more", "is damaged"),
        (b"\0\1\2\x81" * 100, "not text"),
        (b'Price,Note\n1,a\n2,"open\n3,b\n4,c\n', "quotation mark"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_tables(content, "sales.csv")


def test_limits(monkeypatch):
    wide = [[f"Fact {n}" for n in range(501)], ["1"] * 501]
    with pytest.raises(InputError, match="500 columns"):
        rows_of(as_text(wide))
    assert len(rows_of(as_text([wide[0], ["1"] * 500 + [""]]))) == 2
    monkeypatch.setattr(limits, "MAX_ROWS", 2)
    with pytest.raises(InputError, match="2 rows"):
        rows_of(as_text())
    monkeypatch.setattr(limits, "MAX_ROWS", 100)
    monkeypatch.setattr(limits, "MAX_BYTES", 10_000)
    categories = pd.DataFrame({"Note": ["x" * 500] * 30}, dtype="category").to_parquet()
    long_cell = workbook({"Sales": [["x" * 30_000]]})
    for packed in (gzip.compress(b"1,2\n" * 9_000), long_cell, categories):
        assert len(packed) < 10_000
        with pytest.raises(InputError, match="packed or unpacked"):
            rows_of(packed)


@pytest.mark.parametrize("write", [pd.DataFrame.to_csv, pd.DataFrame.to_parquet])
def test_empty_cells_count_towards_the_limit_on_cells(monkeypatch, write):
    monkeypatch.setattr(limits, "MAX_CELLS", 1_000)
    table = pd.DataFrame({"Price": range(1, 201)} | dict.fromkeys("ABCDEFGHI"))
    assert len(rows_of(write(table.head(100), index=False))) == 101
    with pytest.raises(InputError, match="1,000 cells"):
        rows_of(write(table, index=False))


def test_a_workbook_is_measured_by_its_own_rows_and_columns(monkeypatch):
    monkeypatch.setattr("core.data.files.workbook_extent.MAX_WORKBOOK_CELLS", 90)
    rows = [[f"Fact {n}" for n in range(30)], *[[7] * 30] * 3]
    assert len(rows_of(workbook({"Sales": rows[:3]}))) == 3
    with pytest.raises(InputError, match="90 cells"):
        rows_of(workbook({"Sales": rows}))


def test_a_stray_cell_far_from_the_table_is_refused_before_it_fills_the_memory():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "Price")
        sheet.write(1_000_000, 16_000, 1)
    with pytest.raises(InputError, match="far outside"):
        rows_of(content.getvalue())


def test_damaged_text_gives_a_table_or_a_message():
    rng, outcomes = random.Random(5), set()
    for _ in range(150):
        content = bytearray(as_text().encode())
        for _ in range(rng.randint(1, 25)):
            content[rng.randrange(len(content))] = rng.choice(b',;"\n\r\0\xff 1a')
        try:
            outcomes.add(len(rows_of(bytes(content))) > 1)
        except InputError:
            outcomes.add(None)
    assert True in outcomes and False not in outcomes
