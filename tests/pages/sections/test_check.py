"""The check after an upload, and what it remembers."""

from pathlib import Path

import numpy as np

from core.data.columns import Role
from core.workspace.contents import LAST_READ
from tests.screens import enter, labelled, press, run, space, text
from tests.simulate import simulated_sales

SALES = simulated_sales(120)
ODD = SALES.rename(columns={"Living area": "Xq"})
ASKED = "Are these the right columns?"


def upload(app, content, name="town.csv", box=0):
    content = content if isinstance(content, bytes) else content.to_csv(index=False).encode()
    app.file_uploader[box].set_value([(name, content, "application/octet-stream")])
    return run(app)


def links(app):
    return " ".join(link.proto.label for link in app.get("page_link"))


def test_a_clear_file_takes_one_click(visit):
    app = upload(visit(), SALES)
    assert ASKED in text(app) and not links(visit(page="overview"))
    assert labelled(app.selectbox, "Living area").value == "Living area"
    assert f"{SALES['Sale price'][0]:,.0f} · " in text(app)
    assert ASKED not in text(press(app, "Yes, go on")) + text(visit())


def test_a_doubt_comes_first_shows_on_other_pages_and_its_answer_is_remembered(visit):
    app = upload(visit(), ODD)
    assert app.main.selectbox[0].label == "Living area" and "not certain" in text(app)
    assert "1 question about your file" in links(visit(page="overview"))
    press(enter(enter(app, "Lot area", "Xq"), "Living area", "Lot area"), "Yes, go on")
    assert not links(visit(page="overview"))
    other = upload(visit(), simulated_sales(60, 1).set_axis(ODD.columns, axis=1), "other.csv")
    assert space(other).options.roles == {"Xq": Role.LOT_AREA, "Lot area": Role.LIVING_AREA}
    assert "as you chose for “town”" in text(other)


def test_a_column_that_moves_prices_is_confirmed_or_set_aside(visit):
    code = np.resize([0, 1, 1, 0, 1], 120)
    app = upload(visit(), SALES.assign(Zq=code, **{"Sale price": SALES["Sale price"] * 1.5**code}))
    assert space(press(app, "Set it aside")).options.set_aside == {"Zq": True}
    press(press(app, "Undo"), "It is a fact")
    assert labelled(visit(page="estimate").selectbox, "Zq")


def test_an_addition_is_counted_asks_for_a_lost_column_and_can_be_undone(visit):
    app = upload(visit(), SALES[:100])
    upload(app, SALES[80:].rename(columns={"Bedrooms": "Zq"}), "july.csv", box=1)
    assert 'no column "Bedrooms"' in text(app)
    assert "20 new sales, 0 updated and 20 already there" in text(enter(app, "That column", "Zq"))
    assert "100 closed sales" in text(press(app, "Undo"))


def test_an_unclear_encoding_is_chosen_on_the_page(visit):
    rows = "Prix,Surface m²,Quartier\n" + "".join(f"{100 + n},{50 + n},Côte\n" for n in range(30))
    app = upload(visit(), rows.encode() + b"100,50,Caf\xe9\n")
    assert "encoding is not clear" in text(app)
    assert "31 closed sales" in text(enter(app, "Encoding", "utf_8"))


def test_what_a_release_reads_differently_is_said(visit):
    app = press(upload(visit(), SALES), "Yes, go on")
    space(app).settings[LAST_READ]["found"] |= {"Pool": "Set aside", "Sales used": "121"}
    run(app)
    assert "read your sales differently" in links(visit(page="overview"))
    app = visit()
    assert app.table[0].value.to_numpy().tolist() == [
        ["Sales used", "121", "120"],
        ["Pool", "Set aside", "Category"],
    ]
    assert not press(app, "Yes, go on").table


def test_a_workspace_that_kept_no_record_says_so(visit):
    path = Path(__file__).parents[2] / "core/workspace/version-1.homeworth"
    app = upload(visit(), path.read_bytes(), path.name)
    assert "An earlier release saved this market" in text(app)
    assert "An earlier release" not in text(press(app, "Yes, go on")) + text(visit())
