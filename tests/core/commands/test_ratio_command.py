import json

import pytest

from core.cli import main
from tests.simulate import simulated_sales


@pytest.fixture
def roll(tmp_path):
    path = tmp_path / "roll.csv"
    rows = ['"$120,000",100k', "200000,200000", "200000,200000", "0.32M,400000", "5000,1", "9,"]
    path.write_text("\n".join(["Assessed ,Sold", *rows]))
    return str(path)


def test_any_table_is_read_with_no_screening(roll, capsys):
    command = ["ratio", roll, "--estimate", "assessed", "--price", "Sold", "--json"]
    assert main(command) == 0
    study = json.loads(capsys.readouterr().out)
    assert (study["n"], study["unusable"], study["median_ratio"]) == (5, 1, 1)
    assert main([*command, "--trim"]) == 0
    study = json.loads(capsys.readouterr().out)
    assert (study["n"], study["cod"], study["prd"]) == pytest.approx((4, 10, 900 / 840))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--estimate", "Value", "--price", "Sold"], 'no column "Value". Choose one of "Assessed"'),
        (["--estimate", "Assessed"], "--price COLUMN"),
    ],
)
def test_a_missing_column_is_named(roll, options, message, capsys):
    assert main(["ratio", roll, *options]) == 2
    assert message in capsys.readouterr().err


def test_without_a_column_it_studies_the_valuer(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("core.accuracy.backtest.SMALL_MARKET", 0)
    simulated_sales(200).to_csv(tmp_path / "sales.csv", index=False)
    assert main(["ratio", str(tmp_path / "sales.csv")]) == 0
    assert "On 40 sales, " in capsys.readouterr().out
