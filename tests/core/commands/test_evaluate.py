import json

import pytest

from core.cli import main
from core.models.lab_recipes import LABELS
from tests.simulate import simulated_sales


@pytest.fixture
def sales(tmp_path):
    simulated_sales(200).to_csv(tmp_path / "sales.csv", index=False)
    return str(tmp_path / "sales.csv")


def test_all_models_are_measured_on_a_fifth(sales, capsys):
    assert main(["evaluate", sales, "--models", "all", "--json"]) == 0
    output = json.loads(capsys.readouterr().out)
    models = output["models"]
    assert (set(models), output["sales_tested"]) == (set(LABELS), 40)
    assert all({"rmsle", "mdape", "within_10", "seconds"} <= set(each) for each in models.values())
    assert 0.05 < models["homeworth"]["rmsle"] < models["price_per_area"]["rmsle"]
    assert output["accuracy"]["mdape"] == models["homeworth"]["mdape"]
    assert sum(tier["count"] for tier in output["accuracy"]["by_tier"].values()) == 40


def test_the_default_is_the_valuer_beside_its_baseline(sales, capsys):
    assert main(["evaluate", sales, "--split", "latest"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[0] for line in lines[3:5]] == ["homeworth", "price_per_area"]
    assert lines[-1].startswith("On the latest")


def test_an_unknown_model_is_refused_with_the_choices(sales, capsys):
    assert main(["evaluate", sales, "--models", "ridge,magic"]) == 2
    assert 'no model "magic" for these sales. Give --models all' in capsys.readouterr().err
