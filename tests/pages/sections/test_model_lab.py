from dataclasses import replace

import numpy as np
import pytest

from core import InputError, read_sales
from core.data.columns import Role
from core.data.homes.reading import read_homes
from core.models.lab.fitting import fit_single
from core.models.lab.pricing import submission
from core.models.lab_recipes import LABELS, Single, recipe_from
from core.workspace.store import Store
from pages.sections.model_lab import runs
from tests import screens
from tests.screens import SECRET, run, settled, space, text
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
    table, _ = submission(
        model, simulated, read_homes(homes.assign(Id=range(1461, 1491)), simulated)
    )
    assert table["Id"].tolist() == list(range(1461, 1491))
    assert table["SalePrice"].tolist() == pytest.approx(homes["Sale price"].tolist(), rel=0.3)
    unpriced, _ = submission(
        model, simulated, read_homes(homes.drop(columns="Sale price"), simulated)
    )
    assert unpriced["SalePrice"].equals(table["SalePrice"])
    assert unpriced["Id"].tolist() == list(range(1, 31))


def test_a_test_file_keeps_its_ids_beside_a_blank_and_hears_what_was_not_used():
    market = read_sales(simulated_sales(60).assign(Parcel=[f"P-{n}" for n in range(60)]))
    text = b"Parcel,Living area,Bedroms,Bathrooms\nA,see remarks,3,2\n,1500,3,2\nC,90000,3,2\n"
    homes = read_homes(("test.csv", text), market)
    table, notices = submission(fit_single(Single("ridge"), market), market, homes)
    assert table["Id"].dropna().tolist() == ["A", "C"]
    assert table["SalePrice"].notna().tolist() == [True, True, False]
    for part, notice in zip(
        ("Bedroms", "see remarks", "Home 3. No estimate"), notices, strict=True
    ):
        assert part in notice


def test_the_leaderboards_recipes_outlast_the_lab_and_a_change_of_sales(visit, monkeypatch):
    monkeypatch.setattr("core.models.lab.models_for", lambda market: ["ridge", "decision_tree"])

    def board(app):
        return set(view(app, "Leaderboard").dataframe[0].value["Model"])

    app = visit(page="model_lab")
    windsor = Store.of(SECRET).place_for("windsor").id
    app = settled(app.sidebar.selectbox[0].select(windsor).run())
    press(view(app, "Ensembles"), "Build and score")
    space(app).settings |= {"lab.tuned": "decision_tree", "lab.budget": 1, "lab.entry": "Ridge"}
    press(view(app, "Tuning"), "Tune")
    press(view(app, "Use a result"), "Remove from the leaderboard")
    kept = {"Decision tree", "Decision tree (tuned)", "Linear stack"}
    assert board(app) == kept
    assert board(press(app, "Undo")) == kept | {"Ridge"}
    press(app, "Redo")

    runs._lab.clear()
    again = visit(page="model_lab")
    space(again).held_out = {int(read_sales("windsor").sales.index[0])}
    assert board(again) == kept


@pytest.mark.parametrize(
    "stored",
    [
        {"key": "wizard"},
        {"key": "lightgbm", "settings": [["num_leaves", 1e9]]},
        {"key": "ridge", "preparation": {"encoding": "magic"}},
        {"method": "magic", "members": [{"key": "ridge"}, {"key": "ols"}], "weights": []},
        {"members": 3},
    ],
)
def test_a_stored_recipe_holds_only_what_the_lab_offers(stored):
    with pytest.raises(InputError, match="damaged"):
        recipe_from(stored)
