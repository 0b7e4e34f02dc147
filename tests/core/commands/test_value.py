import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from core.cli import COMMANDS, main
from core.models.valuer.training import train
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
        patched.setattr("core.models.valuer.model.train", train)
        patched.setattr(moment, interrupt)
        assert main([*words, "--level", "0.5"]) == 130
    assert {path: path.read_bytes() for path in files.iterdir()} == before
    assert main(words) == 0
    assert (files / "out.csv").read_bytes() == before[files / "out.csv"]


def test_unused_columns_and_unreadable_cells_are_named(files, capsys):
    homes = pd.DataFrame({"Living area": [1500, 1600], "Bedroms": 3, "Asking price": ["call", 1]})
    with pd.ExcelWriter("homes.xlsx", engine="xlsxwriter") as book:
        homes.assign(Bathrooms=2).to_excel(book, index=False)
        book.sheets["Sheet1"].write_formula(2, 3, "=1/0", None, "#DIV/0!")
    assert main(["value", "sales.csv", "homes.xlsx", "-o", "out.csv"]) == 0
    told = capsys.readouterr().err
    assert '"Bedroms" (is it "Bedrooms"?)' in told
    assert 'Asking price "call" (home 1)' in told
    assert 'Bathrooms "#DIV/0!" (home 2)' in told
    assert "#DIV/0!" in pd.read_csv("out.csv")["flags"][1]


@pytest.mark.parametrize("command", ["value", "report"])
def test_an_output_never_replaces_an_input(files, capsys, command):
    pd.read_csv("sales.csv").to_excel("sales.xlsx", index=False)
    (files / "link.xlsx").symlink_to("sales.xlsx")
    before = (files / "sales.xlsx").read_bytes()
    for output in ("sales.xlsx", "./link.xlsx"):
        assert main([command, "sales.xlsx", "homes.csv", "-o", output]) == 2
        assert main([command, "sales.csv", "sales.xlsx", "-o", output]) == 2
    assert capsys.readouterr().err.count("would replace an input") == 4
    assert (files / "sales.xlsx").read_bytes() == before


@pytest.mark.parametrize("output", ["out.xls", "out.pdf"])
def test_an_output_is_never_misnamed(files, output):
    assert main(["value", "sales.csv", "homes.csv", "-o", output]) == 2
    assert not (files / output).exists()


def test_an_existing_output_keeps_its_mode_and_a_link_its_target(files):
    (target := files / "private.csv").touch(0o600)
    (files / "out.csv").symlink_to(target)
    assert main(["value", "sales.csv", "homes.csv", "-o", "out.csv"]) == 0
    assert (files / "out.csv").is_symlink()
    assert (target.stat().st_mode & 0o777, len(pd.read_csv(target))) == (0o600, 3)


def test_numbers_from_a_csv_are_numbers_in_excel(files):
    text = 'Zip,Living area,Asking price,Floors\n01001,"1,850","$425,000",2\n11001,big,,1.5\n'
    (files / "homes.csv").write_text(text)
    assert main(["value", "sales.csv", "homes.csv", "-o", "out.xlsx"]) == 0
    rows = CalamineWorkbook.from_path("out.xlsx").get_sheet_by_index(0, load_merged_cells=False)
    assert [row[:4] for row in rows.to_python()[1:]] == [
        ["01001", 1850, 425_000, 2],
        ["11001", "big", "", 1.5],
    ]


@pytest.mark.parametrize("command", [["broker"], ["ratio", "--estimate", "Lot area"]])
def test_a_windows_code_page_can_take_the_output(files, command):
    sample = Path(__file__).parents[3] / "core/data/samples/windsor.csv"
    words = [sys.executable, "-m", "core", *command, "--price", "Sale price", "--", sample]
    settings = {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(Path(__file__).parents[3])}
    done = subprocess.run(words, capture_output=True, env=os.environ | settings, check=True)
    assert re.search(r" -\d", done.stdout.decode("cp1252"))
