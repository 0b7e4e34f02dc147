import random

import pytest

from core.data.files import workbook_extent
from core.data.files.tables import read_tables
from core.errors import InputError
from tests.archives import zipped


def cell(value=None, times=1):
    start = f'<table:table-cell table:number-columns-repeated="{times}"'
    if isinstance(value, str):
        return f'{start} office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
    return f'{start} office:value-type="float" office:value="{value}"/>' if value else f"{start}/>"


def row(*cells, times=1):
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def ods(*sheets):
    """As LibreOffice writes it, with blanks out to the last row and column."""
    blanks = row(cell(times=16_384), times=1_000_000)
    tables = "".join(
        f'<table:table table:name="Sheet {n}"><table:table-column/>{rows}{blanks}</table:table>'
        for n, rows in enumerate(sheets)
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
            "content.xml": f"<office:spreadsheet>{tables}</office:spreadsheet>",
        }
    )


SALES = row(cell("Price"), cell("Area")) + row(cell(250_000), cell(1_200), times=3)


def test_an_ods_file_is_read_whatever_blanks_surround_its_table():
    (table,) = read_tables(ods(SALES), "sales.ods")
    assert table.cells.to_dict("list") == {"Price": [250_000] * 3, "Area": [1_200] * 3}


def test_a_stray_cell_in_an_ods_file_is_refused():
    stray = row(cell(), times=999_000) + row(cell(times=90), cell(1))
    with pytest.raises(InputError, match="far outside its table"):
        read_tables(ods(SALES + stray), "sales.ods")


@pytest.mark.parametrize("seed", range(20))
def test_an_ods_file_is_refused_just_past_the_limit(monkeypatch, seed):
    chance = random.Random(seed)
    gaps = [(chance.randint(1, 30), chance.randint(2, 30)) for _ in range(chance.randint(1, 3))]
    sheets = [SALES + row(cell(), times=down) + row(cell(times=on), cell(1)) for down, on in gaps]
    cells = sum((4 + down + 1) * (on + 1) for down, on in gaps)
    monkeypatch.setattr(workbook_extent, "MAX_WORKBOOK_CELLS", cells)
    assert len(read_tables(ods(*sheets), "sales.ods")) == len(sheets)
    monkeypatch.setattr(workbook_extent, "MAX_WORKBOOK_CELLS", cells - 1)
    with pytest.raises(InputError, match="cells in a workbook"):
        read_tables(ods(*sheets), "sales.ods")


def test_a_binary_workbook_is_refused_with_the_way_out():
    content = zipped({"xl/workbook.bin": b"", "xl/worksheets/sheet1.bin": b""})
    with pytest.raises(InputError, match=r"Save it as \.xlsx"):
        read_tables(content, "sales.xlsb")
