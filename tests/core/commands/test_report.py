import pandas as pd
import pytest
from pypdf import PdfReader

from core.cli import main
from core.formats import money
from tests.simulate import simulated_sales

CELLS = ["=1+1", "<b>x</b>", "![a](b)"]
HOMES = (
    "Address,Living area,Bedrooms\n1 Łódź Lane,1500,3\n2 Blank Road,big,\n3 Elm Street,2600,many\n"
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, shared_fits):
    monkeypatch.chdir(tmp_path)
    simulated_sales(40).to_csv("sales.csv", index=False)
    (tmp_path / "homes.csv").write_text(HOMES, encoding="utf-8")
    return tmp_path


def test_each_home_that_can_be_priced_gets_a_report_at_the_price_that_value_gives(capsys):
    assert main(["report", "sales.csv", "homes.csv", "-o", "out.pdf", "--broker", "Ash & Co"]) == 0
    assert 'Home 2. Living area "big" could not be read' in capsys.readouterr().err
    assert main(["value", "sales.csv", "homes.csv", "-o", "out.csv"]) == 0
    pdf, prices = PdfReader("out.pdf"), pd.read_csv("out.csv")["estimate"].dropna()
    assert [entry.title for entry in pdf.outline] == ["1 Łódź Lane", "3 Elm Street"]
    fronts = [pdf.pages[pdf.get_destination_page_number(e)].extract_text() for e in pdf.outline]
    for front, price in zip(fronts, prices, strict=True):
        assert "Ash & Co" in front
        assert f"Recommended price\n{money(price)}" in front
    assert '"many" could not be read' in fronts[1]


def test_a_name_that_cannot_be_printed_is_warned_of(capsys):
    assert main(["report", "sales.csv", "homes.csv", "-o", "out.pdf", "--broker", "כהן"]) == 0
    assert 'no font for "כהן"' in capsys.readouterr().err


def test_the_grids_alone_go_to_excel():
    assert main(["report", "sales.csv", "homes.csv", "-o", "out.xlsx"]) == 0
    sheets = pd.read_excel("out.xlsx", sheet_name=None, engine="calamine")
    assert list(sheets) == ["Grid 1", "Support 1", "Grid 2", "Support 2"]
    assert "3 Elm Street" in sheets["Grid 2"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--logo", "homes.csv"], "can't be read as a picture"),
        (["--logo", "nowhere.png"], "Could not read the logo"),
        (["--recommend", "400000"], "is for one home"),
        (["--recommend", "nan"], "invalid amount"),
        (["-o", "out.docx"], "must be a .pdf"),
    ],
)
def test_bad_input_leaves_the_output_alone(folder, capsys, options, message):
    (folder / "out.pdf").write_text("mine")
    assert main(["report", "sales.csv", "homes.csv", "-o", "out.pdf", *options]) == 2
    assert message in capsys.readouterr().err
    assert (folder / "out.pdf").read_text() == "mine"


@pytest.mark.parametrize("cell", CELLS)
def test_a_formula_or_markup_in_the_sales_is_plain_text_in_the_pdf_and_the_workbook(cell):
    simulated_sales(40).assign(Neighbourhood=[*CELLS, "Elm"] * 10).to_csv("sales.csv", index=False)
    pd.DataFrame({"Address": [cell], "Neighbourhood": [cell]}).to_csv("homes.csv", index=False)
    for output in ("out.pdf", "out.xlsx"):
        assert main(["report", "sales.csv", "homes.csv", "-o", output]) == 0
    assert f"Neighbourhood\n{cell}" in PdfReader("out.pdf").pages[0].extract_text()
    assert pd.read_excel("out.xlsx", engine="calamine").columns[1] == cell
