"""Saving, reopening and updating a valuation, on uploaded sales that then change."""

from datetime import date
from pathlib import Path

import pytest

from core import InputError
from core.data.filters import Filters
from core.workspace.archive import pack, unpack
from core.workspace.sales import Draft
from core.workspace.state import basis_of
from tests.screens import amount, charts, enter, labelled, press, run, space, text
from tests.simulate import simulated_sales

SALES = simulated_sales(160).rename(columns={"Living area": "Living area (sq ft)"})
EARLY = SALES["Sale date"] < "2025-09-01"
VERSION_1 = Path(__file__).parents[3] / "core/workspace/version-1-edited.homeworth"


def upload(app, content, name, box=0):
    app.file_uploader[box].set_value([(name, content, "application/octet-stream")])
    return run(app)


def figures(app):
    """All that the price card and the comparables show."""
    run(app, tab="Comparables")
    tables = [html.proto.body for html in app.get("html") if "Comparables grid" in html.proto.body]
    card = labelled_text(app, "% of homes"), labelled_text(app, "Valued as of")
    return amount(app), amount(app, "Value by comparables"), card, tables


def labelled_text(app, part):
    return next(each.value for each in (*app.markdown, *app.caption) if part in each.value)


@pytest.fixture
def app(visit):
    """With an edited grid, a level and a date of its own, saved."""
    upload(visit(), SALES[EARLY].to_csv(index=False).encode(), "early.csv")
    app = enter(enter(visit(page="estimate"), "Living area", 2400.0), "Bathrooms", 2.0)
    labelled(run(app, "terms").slider, "Range level").set_value(80)
    run(app, "terms").date_input[0].set_value(date(2025, 6, 1))
    enter(press(run(app, tab="Comparables"), "Drop"), "Weight", 3.0)
    enter(enter(app, "Set an adjustment", "time"), "Amount", 1500.0)
    press(app, "Apply")
    press(run(app, tab="Saved"), "Save this valuation")
    return app


def test_it_reopens_as_it_stood_whatever_has_changed_and_is_updated_in_a_step(app, visit):
    stood = figures(app)
    space(press(app, "New home")).settings |= {"estimate.level": 95, "estimate.date": None}
    run(app)
    data = upload(visit(), SALES[~EARLY].to_csv(index=False).encode(), "late.csv", box=1)
    press(run(data, tab="Files and units"), "Remove")
    app = run(visit(page="estimate"), tab="Saved")
    assert figures(press(app, "Reopen")) == stood
    assert f"on its own {EARLY.sum()} sales" in text(app)
    assert amount(enter(app, "Bathrooms", 3.0)) > stood[0]
    assert figures(enter(app, "Bathrooms", 2.0)) == stood

    press(app, "Bring up to date")
    changes = app.table[0].value.set_index(" ")
    assert changes.loc["Sales"].tolist() == [str(EARLY.sum()), str((~EARLY).sum())]
    assert "95% of homes" in text(app) and amount(app) != stood[0]
    assert "4 chosen comparables" in text(app) and "edits are kept" not in text(app)
    assert changes.loc["Comparables", "Now"].startswith("4 sales")
    assert figures(press(app, "Undo")) == stood
    assert space(app).settings["estimate.level"] == 95


def test_a_download_carries_the_sales_that_a_valuation_rests_on(app):
    tab, (key,) = app.session_state["tab"], space(app).files
    other = Draft(space(app)).changed(files={}, sample="ames").workspace
    assert list(unpack(pack(other, tab.saved.table), "x").tables) == [f"tables/{key}-0.parquet"]


def test_saving_twice_saves_once_and_a_deletion_can_be_undone(app):
    assert amount(app, "Saved estimate") == amount(app)
    assert len(space(press(app, "Save this valuation")).valuations) == 1
    assert "Nothing is saved yet" in text(press(app, "Delete"))
    assert amount(press(app, "Undo"), "Saved estimate") == amount(app)


def test_reopening_over_unsaved_work_can_be_undone(app):
    price = amount(enter(app, "Bedrooms", 5.0))
    assert amount(press(app, "Reopen")) != price
    assert amount(press(app, "Undo")) == price


def test_saved_is_said_only_after_the_write(app, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "replace", full)
    assert "not being saved" in text(enter(app, "Bedrooms", 5.0))
    assert "The valuation was not saved" in text(press(app, "Save this valuation"))
    assert not app.toast
    assert len(space(app).valuations) == 1


def test_nothing_is_called_saved_in_a_workspace_that_another_tab_has_deleted(app):
    tab = enter(app, "Bedrooms", 5.0).session_state["tab"]
    tab.saved.delete()
    with pytest.raises(InputError, match="deleted in another tab"):
        tab.commit(Draft(tab.workspace).changed(valuations={"new": {}}).workspace, {})
    assert "new" not in tab.workspace.valuations
    assert "deleted in another tab" in text(run(app))


def test_undoing_a_drop_keeps_the_facts_and_edits_made_since(app):
    def names():
        return [each.value.split("**")[1][4:] for each in app.markdown if " · " in each.value[:7]]

    run(app, tab="Comparables")
    before = names()
    enter(enter(press(app, "Drop"), "Bedrooms", 5.0), "Weight", 4.0)
    price = amount(app)
    assert len(names()) == len(before) - 1 == 3
    assert amount(press(app, "Undo")) == price
    assert names() == before
    assert 4 in space(app).settings["grid.weights"].values()


def test_another_unit_converts_the_form_and_the_saved_homes(app, visit):
    price, today = amount(app), amount(app, "Estimate today")
    stood = figures(app)
    enter(run(visit(), tab="Files and units"), "Area unit", "m²")
    app = run(visit(page="estimate"), tab="Saved")
    assert labelled(app.number_input, "Living area").value == pytest.approx(222.967, abs=0.001)
    assert [amount(app), amount(app, "Estimate today")] == pytest.approx([price, today], rel=0.005)
    assert figures(press(app, "Reopen")) == stood
    assert labelled(app.number_input, "Living area").value == pytest.approx(2400)
    assert "m²" in figures(press(app, "Bring up to date"))[-1][0]


def test_a_version_1_valuation_opens_with_its_figures_as_they_stood(visit):
    upload(visit(), VERSION_1.read_bytes(), VERSION_1.name)
    assert "2 homes priced" in text(visit(page="price_a_list"))
    app = visit(page="estimate")
    assert labelled(app.number_input, "Living area").value == 200
    assert "Check your edits" not in text(run(app, tab="Comparables"))

    price, value, (span, dated), (grid,) = figures(press(run(app, tab="Saved"), "Reopen"))
    assert (price, value) == (562_100, 551_700)
    assert "80% of homes like this sell for $502,500 to $628,800" in span.replace("\\", "")
    assert "1 June 2025" in dated
    for part in ("$551,800", "$533,700", "$573,300", "$548,000", "+$1,500*", "−$7,000*", "40.0%"):
        assert part in grid
    assert "facts that nobody gave" in text(app) and "1 fact given" in text(app)
    assert labelled(app.number_input, "Bathrooms").value is None
    assert charts(run(app, tab="Why this price"))[0]["data"][0]["text"][-1].endswith("562,100")
    assert "nobody gave" not in text(press(app, "Bring up to date"))

    enter(run(visit(), tab="Files and units"), "Area unit", "sq ft")
    area = labelled(visit(page="estimate").number_input, "Living area").value
    assert area == pytest.approx(2152.78, abs=0.01)


@pytest.mark.parametrize("was_kept", [True, False])
def test_a_version_1_valuation_finds_its_sales_or_says_that_it_cannot(app, visit, was_kept):
    data = upload(visit(), SALES[~EARLY].to_csv(index=False).encode(), "late.csv", box=1)
    space(data).filters = Filters(first_month="2025-01")
    # As the upgrade leaves it: with the workspace's sales of that day, and no whole grid.
    (saved,) = space(data).valuations.values()
    saved |= {"basis": basis_of(space(data)), "sales": saved["sales"] if was_kept else 33}
    saved["grid"]["whole"] = None
    run(data)
    said = text(press(run(visit(page="estimate"), tab="Saved"), "Reopen"))
    assert (f"on its own {EARLY.sum()} sales" in said) == was_kept
    assert ("Its 33 sales can't be found as they were" in said) != was_kept
