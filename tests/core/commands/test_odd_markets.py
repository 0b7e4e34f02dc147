"""Every command gives a result or one plain message, however odd the market."""

from pathlib import Path

import pytest
from pypdf import PdfReader

from core.cli import main
from tests.odd_markets import NOT_A_NUMBER, ODD, PRICE, odd_sales

pytestmark = [
    pytest.mark.usefixtures("shared_fits", "short_backtests"),
    pytest.mark.filterwarnings("error::RuntimeWarning"),
]
RUNS = [
    "inspect sales.csv",
    "inspect sales.csv --json",
    "value sales.csv homes.csv -o out.csv",
    "report sales.csv homes.csv -o out.pdf",
    "broker sales.csv",
    "broker sales.csv --json --log-price",
    "evaluate sales.csv --models all --json",
    "evaluate sales.csv --split latest --models ridge",
    "ratio sales.csv",
]


def written():
    pages = [page for path in Path().glob("out.pdf") for page in PdfReader(path).pages]
    tables = [path.read_text("utf-8") for path in Path().glob("out.csv")]
    return " ".join([*tables, *(page.extract_text() for page in pages)])


@pytest.mark.parametrize("words", RUNS)
@pytest.mark.parametrize("kind", ODD)
def test_a_command_gives_a_result_or_one_plain_message(tmp_path, monkeypatch, capsys, kind, words):
    monkeypatch.chdir(tmp_path)
    odd_sales(kind).to_csv("sales.csv", index=False)
    odd_sales(kind, seed=1).head(2).rename(columns={PRICE: "Asking price"}).to_csv(
        "homes.csv", index=False
    )
    status, printed = main(words.split()), capsys.readouterr()
    if status:
        assert kind == "three sales" or words.startswith(("broker", "evaluate", "ratio"))
        assert (status, printed.out, printed.err.count("\n")) == (2, "", 1)
    else:
        assert printed.out
    assert not NOT_A_NUMBER.search(printed.out + printed.err + written())
