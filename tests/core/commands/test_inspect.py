import json

import pytest

from core.cli import main

SALES = """ListingId,Status, ClosePrice ,ListPrice,CloseDate,Beds
A1,Closed,"$300,000","$310,000",04/25/2025,3
A2,Closed,"$400,000","$390,000",05/06/2025,many
A3,Active,,"$500,000",,4
"""


@pytest.fixture
def sales(tmp_path):
    path = tmp_path / "sales.csv"
    path.write_text(SALES)
    return str(path)


def test_json_reports_the_reading(sales, capsys):
    assert main(["inspect", sales, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    expected = {
        "rows_read": 3,
        "price_column": "ClosePrice",
        "positive_prices": 2,
        "median_price": 350_000,
        "rows_used": 2,
        "first_sale": "2025-04-25",
        "last_sale": "2025-05-06",
        "features": ["Beds"],
        "excluded": {"Not sold": 1},
    }
    assert {key: report[key] for key in expected} == expected
    assert list(report["set_aside"]) == ["ListingId", "ListPrice"]


def test_plain_output_leads_with_the_summary_and_shows_unreadable_cells(sales, capsys):
    main(["inspect", sales])
    output = capsys.readouterr().out
    assert output.startswith("2 closed sales, April 2025 to May 2025; price from ClosePrice")
    assert '1, such as "many"' in output


def test_a_missing_file_gives_one_message(tmp_path, capsys):
    assert main(["inspect", str(tmp_path / "none.csv"), "--json"]) == 2
    printed = capsys.readouterr()
    assert printed.out == "" and "Could not open" in printed.err
