import json

import pytest

from core.cli import main


def test_json_gives_each_fit_s_figures_in_the_file_s_units(capsys):
    assert main(["broker", "windsor", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    ols, costly, even = (result["fits"][name] for name in ("ols", "wls_costly", "wls_variance"))
    assert 15_000 < ols["rmse"] < 17_000
    assert costly["rmse_costly"] < ols["rmse_costly"]
    assert costly["rmse_other"] > ols["rmse_other"]
    assert even["coverage_by_third"] == pytest.approx([0.95] * 3, abs=0.03)


def test_options_set_the_facts_the_test_and_the_level(capsys):
    options = ["--features", "lot area", "Storeys", "--split", "--level", "0.8", "--strength", "0"]
    assert main(["broker", "windsor", "--json", *options]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["features"], result["sales"]) == (["Lot area", "Storeys"], 109)
    assert result["fits"]["ols"]["coverage"] < 0.95
    assert result["level"] == 0.8
    assert result["fits"]["wls_costly"] == result["fits"]["ols"]


def test_the_report_leads_with_the_verdict(capsys):
    assert main(["broker", "windsor"]) == 0
    report = capsys.readouterr().out
    assert report.startswith("Favouring costly homes cuts the error")
    assert "Gamma curve" in report


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--features", "Sale price"], '"Sale price" is not a column that can price a home'),
        (["--strength", "nan"], "from 0 to 2"),
        (["--costly-share", "7"], "at most 0.5"),
    ],
)
def test_bad_options_get_one_message(capsys, options, message):
    assert main(["broker", "windsor", *options]) == 2
    output = capsys.readouterr()
    assert not output.out
    assert message in output.err
