import subprocess
import sys

import pandas as pd
import pytest

from core.cli import COMMANDS, main
from core.models.training import train
from tests.simulate import simulated_sales


@pytest.fixture
def files(tmp_path, monkeypatch, shared_fits):
    monkeypatch.chdir(tmp_path)
    simulated_sales(60).to_csv("sales.csv", index=False)
    homes = "Note,Living area,Sale date\n=1+1,1500,2026-01-15\n007,2500,\nbad,ask,\n"
    (tmp_path / "homes.csv").write_text(homes)
    return tmp_path


@pytest.mark.parametrize("output", ["out.csv", "out.xlsx"])
def test_one_row_comes_out_for_each_row_in(files, output):
    assert main(["value", "sales.csv", "homes.csv", "-o", output]) == 0
    is_csv = output.endswith("csv")
    out = (
        pd.read_csv(output, dtype={"Note": str})
        if is_csv
        else pd.read_excel(output, engine="calamine", dtype={"Note": str})
    )
    assert list(out.columns[3:]) == ["estimate", "low", "high", "valued_at", "flags"]
    assert list(out["Note"]) == ["'=1+1" if is_csv else "=1+1", "007", "bad"]
    assert out["low"][0] < out["estimate"][0] < out["high"][0]
    assert out["estimate"][0] < out["estimate"][1]
    last = simulated_sales(60)["Sale date"].max()
    assert list(pd.to_datetime(out["valued_at"][:2])) == [pd.Timestamp("2026-01-15"), last]
    assert "could not be read" in out["flags"][2]


def test_as_of_overrides_each_homes_own_date(files):
    main(["value", "sales.csv", "homes.csv", "-o", "out.csv", "--as-of", "2026-03-01"])
    assert list(pd.read_csv("out.csv")["valued_at"][:2]) == ["2026-03-01"] * 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["missing.csv", "homes.csv"], "missing.csv"),
        (["sales.csv", "homes.csv", "--level", "0.99"], "too few"),
        (["sales.csv", "homes.csv", "--as-of", "soon"], "soon"),
        (["sales.csv", "homes.csv", "--price", "Cost"], "Cost"),
        (["sales.csv"], "HOMES"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_the_output_alone(files, capsys, words, cause):
    (files / "out.csv").write_text("old")
    assert main(["value", *words, "-o", "out.csv"]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err
    assert (files / "out.csv").read_text() == "old"


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)])
def test_help_needs_no_heavy_import(command):
    words = [sys.executable, "-X", "importtime", "-m", "core", *command, "--help"]
    ran = subprocess.run(words, capture_output=True, text=True, check=True)
    assert "usage: homeworth" in ran.stdout
    assert not [name for name in ("numpy", "pandas", "streamlit") if name in ran.stderr]


@pytest.mark.parametrize("moment", ["core.commands.value.show_progress", "os.fsync"])
def test_interrupting_the_fit_or_the_save_harms_nothing(files, monkeypatch, moment):
    def interrupt(*_):
        raise KeyboardInterrupt

    words = ["value", "sales.csv", "homes.csv", "-o", "out.csv"]
    assert main(words) == 0
    before = {path: path.read_bytes() for path in files.iterdir()}
    with monkeypatch.context() as patched:
        patched.setattr("core.models.valuer.train", train)
        patched.setattr(moment, interrupt)
        assert main([*words, "--level", "0.5"]) == 130
    assert {path: path.read_bytes() for path in files.iterdir()} == before
    assert main(words) == 0
    assert (files / "out.csv").read_bytes() == before[files / "out.csv"]
