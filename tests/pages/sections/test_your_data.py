"""The Your data page, and the shell and sidebar around it."""

import io

import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from core.data.columns import Role
from core.workspace.archive import pack
from core.workspace.start import Start
from core.workspace.state import STATE
from core.workspace.store import Store
from tests.screens import SECRET, space
from tests.simulate import simulated_sales

SALES = simulated_sales(60)


@pytest.fixture
def app(visit):
    return upload(visit(), SALES)


def upload(app, content, name="town.csv", box=0):
    if isinstance(content, pd.DataFrame):
        content = content.to_csv(index=False).encode()
    app.file_uploader[box].set_value([(name, content, "application/octet-stream")]).run()
    assert not app.exception
    return app


def words(app):
    assert not app.exception
    parts = [*app.markdown, *app.caption, *app.warning, *app.error, *app.info]
    return " ".join(part.value for part in parts).replace("\\", "")


def control(elements, label):
    return next(element for element in elements if label in element.label.replace("\\", ""))


def view(app, name):
    space(app).settings["data.tab"] = name
    return app.run()


def test_it_opens_on_ames_with_its_credit_and_saves_nothing_yet(visit):
    said = words(visit())
    assert "2,930 closed sales, January 2006 to July 2010" in said
    assert "De Cock" in said
    assert Store.of(SECRET).workspaces() == []


def test_an_upload_is_the_market_after_a_reload_and_for_no_other_browser(app, visit):
    assert "town: 60 closed sales" in words(app)
    assert "town: 60 closed sales" in words(visit())
    other = visit("b" * 64)
    assert "Ames" in words(other)
    assert all("(sample)" in title for title in other.sidebar.selectbox[0].options)


@pytest.mark.parametrize(
    ("content", "name", "box", "message"),
    [
        (b"", "empty.csv", 0, "is empty"),
        (b"%PDF-1.7", "sales.csv", 0, "is a PDF"),
        (b"PK junk", "work.homeworth", 0, "damaged"),
        (b"Price,Colour\n5,red\n", "other.csv", 1, "same columns"),
        (SALES, "again.csv", 1, "nothing to add"),
    ],
)
def test_a_failed_upload_changes_nothing(app, content, name, box, message):
    (saved,) = Store.of(SECRET).workspaces()
    before = saved.state()
    said = words(upload(app, content, name, box))
    assert message in said
    assert "town: 60 closed sales" in said
    assert (Store.of(SECRET).workspaces(), saved.state()) == ([saved], before)


def test_it_asks_for_the_price_and_then_the_date_order(visit):
    unclear = SALES.rename(columns={"Sale price": "Figure A"}).assign(
        **{"Figure B": SALES["Sale price"].to_numpy()[::-1]},
        **{"Sale date": [f"{1 + n % 12:02}/{1 + n // 5:02}/2025" for n in range(60)]},
    )
    app = upload(visit(), unclear)
    assert "Ames" in words(app)
    assert "Figure B" in app.dataframe[0].value
    control(app.selectbox, "Price column").select("Figure A").run()
    control(app.selectbox, "Date order").select("dmy").run()
    assert "60 closed sales, January 2025 to December 2025; price from Figure A" in words(app)


def test_a_month_can_be_added_and_removed(app):
    later = simulated_sales(15, seed=1).assign(Address=lambda sales: sales["Address"] + " East")
    assert "75 closed sales" in words(upload(app, later, "later.csv", box=1))
    view(app, "Files and units")
    [button for button in app.button if button.label == "Remove"][1].click().run()
    assert "60 closed sales" in words(app)


def test_another_sheet_can_be_chosen(visit):
    with pd.ExcelWriter(book := io.BytesIO()) as writer:
        SALES.to_excel(writer, sheet_name="North", index=False)
        SALES[:30].to_excel(writer, sheet_name="South", index=False)
    app = view(upload(visit(), book.getvalue(), "town.xlsx"), "Files and units")
    assert "60 closed sales" in words(app)
    assert "30 closed sales" in words(control(app.selectbox, "Sheet").select("South").run())


def test_roles_switches_and_currency_reach_the_market_and_can_be_undone(visit):
    app = view(upload(visit(), SALES.assign(ListPrice=SALES["Sale price"] + 900)), "Columns")
    assert "1 column set aside" in words(app)
    control(app.toggle, "ListPrice").set_value(True).run()
    assert "column set aside" not in words(app)
    control(app.selectbox, "Change a column").select("Bedrooms").run()
    control(app.selectbox, "Read as").select(Role.CATEGORY).run()
    assert app.dataframe[0].value.set_index("Column")["Read as"]["Bedrooms"] == "Category"
    control(view(app, "Files and units").selectbox, "Currency").select("€").run()
    assert control(visit().selectbox, "Currency").value == "€"
    control(app.button, "Undo my").click().run()
    assert "1 column set aside" in words(app)


def test_a_grade_can_be_put_in_another_order(app):
    control(view(app, "Columns").selectbox, "Change a column").select("Neighbourhood").run()
    control(app.selectbox, "Read as").select(Role.GRADE).run()
    order = sorted(set(SALES["Neighbourhood"]), reverse=True)
    control(app.multiselect, "worst to best").set_value(order).run()
    control(app.button, "Use this order").click().run()
    assert app.dataframe[0].value.set_index("Column")["Note"]["Neighbourhood"] == " < ".join(order)


def test_a_rule_shows_its_rows_and_can_be_switched_off(visit):
    sales = SALES.copy()
    sales.loc[:2, "Sale price"] = 10
    app = view(upload(visit(), sales), "Screening")
    assert "leaves out 3 of 60 rows" in words(app)
    app.session_state["TOKEN_PRICE"] = True
    assert app.run().dataframe[0].value["Address"].tolist() == SALES["Address"][:3].tolist()
    assert "60 closed sales" in words(control(app.toggle, "Token").set_value(False).run())


def test_unreadable_cells_are_shown_and_markup_stays_text(visit):
    sales = SALES.astype({"Lot area": object})
    sales.loc[4, "Lot area"] = "![a](b)"
    app = upload(visit(), sales, "*$town$*.csv")
    assert app.dataframe[-1].value.iloc[0].tolist() == ["Lot area", 1, "![a](b)"]
    assert any(r"\*\$town\$\*" in text.value for text in app.markdown)


def test_filters_outlast_a_reload_say_when_nothing_is_left_and_clear_in_a_click(visit):
    control(visit().sidebar.multiselect, "Property type").select("Duplex").run()
    app = visit(page="overview")
    assert "109 of 2,930 sales" in words(app)
    control(app.sidebar.multiselect, "Neighbourhood").select("Stone Brook").run()
    assert "No sales match the filters" in words(app)
    control(app.button, "Clear filters").click().run()
    assert not space(app).filters
    assert [box.value for box in app.sidebar.multiselect] == [[], []]


def test_a_period_left_open_lets_later_sales_in(app):
    last = f"{SALES['Sale date'].max():%Y-%m}"
    app.sidebar.select_slider[0].set_range("2025-02", last).run()
    passing = (SALES["Sale date"] >= "2025-02").sum()
    assert f"{passing} of 60 sales" in words(app)
    later = simulated_sales(15, seed=1).assign(**{"Sale date": "2026-12-15"})
    assert f"{passing + 15} of 75 sales" in words(upload(app, later, "later.csv", box=1))


def test_each_market_keeps_its_own_work(app):
    town = space(app).id
    space(app).home["Bedrooms"] = 5
    app.sidebar.selectbox[0].select(Store.of(SECRET).place_for("windsor").id).run()
    assert "546 closed sales" in words(app)
    assert space(app).home == {}
    assert space(app.sidebar.selectbox[0].select(town).run()).home == {"Bedrooms": 5}


def test_california_offline_leaves_the_market_as_it_was(app, monkeypatch):
    def offline(**_):
        raise OSError

    monkeypatch.setattr("sklearn.datasets.fetch_california_housing", offline)
    app.sidebar.selectbox[0].select(Store.of(SECRET).place_for("california").id).run()
    assert "Connect to the internet" in words(app)
    assert "town: 60 closed sales" in words(app)


def test_a_download_opens_in_another_browser(app, visit):
    space(app).home["Bedrooms"] = 5
    content = pack(space(app), app.session_state["tab"].saved.table)
    other = upload(visit("b" * 64), content, "town.homeworth")
    assert "town: 60 closed sales" in words(other)
    assert space(other).home == {"Bedrooms": 5}


def test_deleting_removes_the_sales_and_tells_other_tabs(app, visit):
    second = visit()
    folder = app.session_state["tab"].saved.folder
    control(view(app, "Saved work").button, "Delete").click().run()
    assert "Ames" in words(app)
    assert not folder.exists()
    assert "deleted in another tab" in words(second.run())
    control(view(app, "Saved work").button, "Restore").click().run()
    assert "town: 60 closed sales" in words(app)
    control(view(app, "Saved work").button, "Delete").click().run()
    control(view(app, "Saved work").button, "Erase").click().run()
    control(app.button, "Erase for good").click().run()
    assert not list(folder.parent.rglob("*.parquet"))


def test_removing_a_file_can_be_undone(app):
    upload(app, simulated_sales(30, seed=1).drop(columns="Address"), "july.csv", box=1)
    control(view(app, "Files and units").button, "Remove").click().run()
    assert "30 closed sales" in words(app)
    assert "90 closed sales" in words(control(app.button, "Undo").click().run())


@pytest.mark.parametrize("box", [0, 1])
def test_uploading_the_same_sales_repairs_a_damaged_table(app, box):
    saved = app.session_state["tab"].saved
    table = next(saved.folder.rglob("*.parquet"))
    whole = table.read_bytes()
    table.write_bytes(whole[:100])
    assert not view(app, "Saved work").get("download_button")
    assert "has been repaired" in words(upload(app, SALES, box=box))
    assert (table.read_bytes(), space(app).id) == (whole, saved.id)


def test_a_damaged_workspace_is_reported_and_left_alone(app, visit):
    (state := app.session_state["tab"].saved.folder / STATE).write_text("{")
    said = words(visit())
    assert "damaged" in said
    assert "2,930 closed sales" in said
    assert state.read_text() == "{"


def test_samples_work_where_nothing_can_be_saved(visit, monkeypatch, tmp_path):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("HOMEWORTH_HOME", str(tmp_path / "a file"))
    app = visit()
    app.sidebar.selectbox[0].select(Store.of(SECRET).place_for("windsor").id).run()
    assert "546 closed sales" in words(app)
    assert "not being saved" in words(view(app, "Columns"))


def test_what_the_command_was_given_opens_once_for_each_browser(visit, monkeypatch, tmp_path):
    SALES.to_csv(path := tmp_path / "given.csv", index=False)
    monkeypatch.setenv("HOMEWORTH_START", "")
    Start(str(path)).announce()
    app = visit()
    assert "given: 60 closed sales" in words(app)
    app.sidebar.selectbox[0].select(Store.of(SECRET).place_for("windsor").id).run()
    assert "546 closed sales" in words(visit())


def run_alone(script, monkeypatch):
    monkeypatch.setattr("pages.common.state.browser_secret", lambda: SECRET)
    app = AppTest.from_function(script, default_timeout=60).run()
    assert not app.exception
    return app


def test_a_change_is_saved_without_the_shell_as_in_a_fragment(monkeypatch):
    def script():
        from pages.common.notices import fragment
        from pages.common.state import workspace

        fragment(lambda: workspace().settings.update(level=0.8))()

    run_alone(script, monkeypatch)
    assert Store.of(SECRET).workspaces()[0].load().settings == {"level": 0.8}


def test_invalid_sales_are_dropped_and_held_out_ones_passed_on(monkeypatch, ames):
    def script():
        import streamlit as st

        from pages.common.state import current_market, workspace

        ids = current_market().sales.index.tolist()
        workspace().invalid, workspace().held_out = {ids[0]}, {ids[1], 5}
        st.session_state["narrowed"] = current_market()

    market = run_alone(script, monkeypatch).session_state["narrowed"]
    assert market.sales.index.equals(ames.sales.index[1:])
    assert market.held_out == {ames.sales.index[1]}
    assert market.digest != ames.digest
