from dataclasses import replace

import numpy as np
import pytest

from core.analysis.lab_pricing import submission
from core.data.columns import Role
from core.data.homes import read_homes
from core.models.lab_fitting import fit_single
from core.models.lab_recipes import LABELS, Single
from tests import screens
from tests.screens import run, settled, text
from tests.simulate import simulated_sales


def view(app, name):
    return settled(run(app, tab=name))


def press(app, label):
    return settled(screens.press(app, label))


def test_from_the_default_leaderboard_to_a_priced_file(open_page, simulated):
    app = settled(open_page("model_lab", simulated.take(np.arange(120))))
    board = app.dataframe[0].value
    assert set(board["Model"]) == set(LABELS.values())
    assert board["Log RMSE"].is_monotonic_increasing
    assert f"{board['Model'][0]} does best of 14 models" in text(app)
    assert "Locked" not in board

    board = press(app, "Test on the locked fifth").dataframe[0].value
    assert (board["Gap"] != "").tolist() == [True] + [False] * 13

    assert "the largest clear loss" in text(view(app, "Preparation"))
    assert "Kept most often" in text(press(app, "Eliminate facts"))

    view(app, "Ensembles").multiselect[0].set_value(["Ridge", "Decision tree"]).run()
    assert "Linear stack has a log RMSE of" in text(press(app, "Build and score"))

    view(app, "Tuning").number_input[0].set_value(1).run()
    assert "Best so far" in text(press(app, "Tune"))

    picker = next(each for each in view(app, "Use a result").selectbox if each.label == "Model")
    picker.set_value("Neural network").run()
    assert len(app.get("plotly_chart")) == 2
    assert 200_000 < float(app.metric[0].value.strip("\\$").replace(",", "")) < 700_000
    homes = simulated_sales(5, seed=9).to_csv(index=False).encode()
    app.main.file_uploader[0].upload("homes.csv", homes).run()
    assert list(app.dataframe[0].value) == ["Id", "SalePrice"]
    assert "Priced 5 of 5 homes" in text(app)


def test_every_view_works_on_twenty_sales_of_one_category(open_page, simulated):
    kept = tuple(it for it in simulated.columns if it.role in (Role.PRICE, Role.NEIGHBOURHOOD))
    market = replace(simulated.take(np.arange(20)), columns=kept, digest="bare")
    app = settled(open_page("model_lab", market))
    assert len(app.dataframe[0].value) == 12
    assert not app.dataframe[0].value.isna().any(axis=None)
    for name in ("Preparation", "Ensembles", "Tuning", "Use a result"):
        assert not view(app, name).warning
        assert "could not be worked out" not in text(app)


def test_a_submission_keeps_the_files_ids_and_ignores_its_prices(simulated):
    model, homes = fit_single(Single("ridge"), simulated), simulated_sales(30, seed=4)
    table = submission(model, simulated, read_homes(homes.assign(Id=range(1461, 1491)), simulated))
    assert table["Id"].tolist() == list(range(1461, 1491))
    assert table["SalePrice"].tolist() == pytest.approx(homes["Sale price"].tolist(), rel=0.3)
    unpriced = submission(model, simulated, read_homes(homes.drop(columns="Sale price"), simulated))
    assert unpriced["SalePrice"].equals(table["SalePrice"])
    assert unpriced["Id"].tolist() == list(range(1, 31))
