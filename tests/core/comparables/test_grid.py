import json
import re
from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest

from core import InputError, fit, read_sales
from core.comparables.edits import GridEdits
from core.comparables.text import cautions, exact, grid_rows, support_rows, verdict
from core.stats.metrics import mdape
from tests.grids import HOME, export_valuer, grid_of
from tests.simulate import simulated_sales, true_index, true_value


@pytest.fixture(scope="module")
def valuer():
    return export_valuer()


@pytest.fixture(scope="module")
def grid(valuer):
    return grid_of(valuer)


def line(grid, label):
    return next(line for line in grid.lines if line.label == label)


def ids(grid):
    return [sale.id for sale in grid.comparables]


def sales_in(grid, valuer):
    return valuer.market.sales.loc[list(map(int, ids(grid)))]


def assert_adds_up_as_shown(grid):
    rows = grid_rows(grid)
    first, last = (at for at, row in enumerate(rows) if row.is_total)
    shown = [
        [float(re.sub(r"[^\d.-]", "", figure.replace("−", "-")) or 0) for figure in row.figures]
        for row in rows[first : last + 1]
    ]
    assert np.sum(shown[:-1], axis=0) == pytest.approx(shown[-1], rel=1e-12)


def test_the_figures_add_up_as_shown(grid):
    assert_adds_up_as_shown(grid)
    assert grid.net == pytest.approx(grid.adjusted / grid.prices - 1)
    assert (grid.gross >= np.abs(grid.net)).all()
    assert grid.value == pytest.approx(grid.adjusted.mean(), abs=50)


def test_each_adjustment_is_its_rate_times_the_difference(valuer, grid):
    sales = sales_in(grid, valuer)
    differences = {
        "Living area": HOME["Living area"] - sales["Living area"],
        "Year built": HOME["Year built"] - sales["Year built"],
        "Lot area": np.log2(HOME["Lot area"] / sales["Lot area"]),
    }
    for label, difference in differences.items():
        (support,) = line(grid, label).support
        assert 0 < support.low < support.rate < support.high
        assert support.sales == len(valuer.market)
        assert line(grid, label).amounts == pytest.approx(list(support.rate * difference), abs=50)
    (size,) = line(grid, "Living area").support
    assert size.low < 0.6 * grid.estimate / HOME["Living area"] < size.high


def test_a_better_sale_is_adjusted_down_and_a_twin_not_at_all(valuer):
    market = valuer.market
    sale = market.sales[market.sales["Pool"] == "Yes"].iloc[-5]
    chosen, twin = GridEdits(added=[str(sale.name)]), market.facts(sale)
    for facts, sign in [
        (twin, 0),
        (twin | {"Pool": "No", "Living area": twin["Living area"] - 300}, -1),
    ]:
        grid = grid_of(valuer, facts, chosen)
        at = ids(grid).index(str(sale.name))
        assert np.sign(grid.amounts[2:, at].sum()) == sign
        assert {np.sign(line(grid, label).amounts[at]) for label in ("Pool", "Living area")} == {
            sign
        }


def test_more_of_a_good_thing_is_never_a_reason_to_adjust_up():
    sales = simulated_sales(150)
    sales["Sale price"] *= 0.9 ** sales["Bedrooms"] * np.where(sales["Pool"] == "Yes", 0.8, 1)
    grid = grid_of(fit(read_sales(sales)), HOME | {"Bedrooms": 1.0})
    assert not any(line(grid, "Bedrooms").amounts)
    assert "not sold for more" in line(grid, "Bedrooms").remark


def test_concessions_come_off_before_time_runs_from_the_contract(valuer):
    market = valuer.market
    rows = market.sales[market.sales["Sale date"].between("2024-03-01", "2024-10-01")]
    signed = rows[rows["Contract date"].notna() & (rows["Seller concessions"] > 0)].iloc[0]
    grid = grid_of(valuer, edits=GridEdits(added=[str(signed.name)]))
    at, time = ids(grid).index(str(signed.name)), line(grid, "Date")
    dates = [valuer.index.last, signed["Contract date"]]
    rise = np.expm1(np.subtract(*valuer.index.log_level(dates)))
    assert line(grid, "Concessions").amounts[at] == -4000
    assert time.values[at].startswith("Contract")
    assert time.amounts[at] == pytest.approx((signed["Sale price"] - 4000) * round(rise, 3), abs=50)
    support = next(s for s in time.support if s.rate == round(rise, 3))
    assert support.low < np.expm1(np.subtract(*true_index(dates))) < support.high


def test_the_untouched_grid_beats_price_per_area(simulated_valuer):
    market, homes = simulated_valuer.market, simulated_sales(25, seed=9)
    grids = [grid_of(simulated_valuer, market.facts(home)) for _, home in homes.iterrows()]
    truth = true_value(homes, [simulated_valuer.index.last] * len(homes))
    per_area = [(g.prices / sales_in(g, simulated_valuer)["Living area"]).median() for g in grids]
    by_area = mdape(homes["Living area"].to_numpy() * per_area, truth)
    assert mdape(np.array([g.value for g in grids]), truth) < 0.75 * by_area


def test_sales_are_dropped_added_and_weighted(valuer, grid):
    first, second, *rest = ids(grid)
    flat = str(valuer.market.sales.query("`Property type` == 'Flat'").index[0])
    edited = grid_of(valuer, edits=GridEdits().dropping(first).adding(flat).weighting(second, 6))
    assert ids(edited) == [second, *rest, flat]
    assert edited.value == pytest.approx(
        np.average(edited.adjusted, weights=[6, 1, 1, 1, 1]), abs=50
    )
    assert cautions(edited) == ["This home's type is House, unlike 1 of these 5 sales."]
    assert ids(grid_of(valuer, edits=GridEdits().dropping(first).adding(first))) == ids(grid)


def test_an_override_and_an_own_line_change_their_own_cells_only(valuer, grid):
    first, second, *_ = ids(grid)
    size = line(grid, "Living area")
    edits = GridEdits().overriding(size.key, first, 1234.0).adjusting(" View ", second, -5000.0)
    edited = grid_of(valuer, edits=GridEdits(**json.loads(json.dumps(asdict(edits)))))
    assert list(edited.adjusted - grid.adjusted) == [1234 - size.amounts[0], -5000, 0, 0, 0]
    assert ("View", "Set by judgement for B") in support_rows(edited)
    assert_adds_up_as_shown(edited)
    assert edits.overriding(size.key, first, None).adjusting("View", second, None) == GridEdits()
    with pytest.raises(InputError, match="name"):
        edits.adjusting("  ", first, 1.0)


def test_edits_that_no_longer_apply_leave_a_working_grid(valuer, grid):
    own = valuer.market.sales.iloc[40]
    edits = GridEdits(added=["12345", str(own.name)], weights=dict.fromkeys(ids(grid), 0.0))
    assert str(own.name) not in ids(grid_of(valuer, HOME | {"Address": own["Address"]}, edits))
    emptied = GridEdits(dropped=ids(grid), weights=edits.weights)
    again = grid_of(valuer, edits=emptied)
    assert (ids(again), again.value, again.lines) == (ids(grid), grid.value, grid.lines)


@pytest.mark.parametrize(
    ("count", "columns", "scale"),
    [
        (21, None, 1),
        (40, ["Living area"], 1 / 5000),
        (40, ["Neighbourhood", "Pool"], 40_000),
    ],
)
def test_thin_markets_give_a_grid_that_adds_up(count, columns, scale):
    sales = simulated_sales(count)
    prices = pd.Series(sales["Sale price"] * scale, name="Sale price").round(2)
    valuer = fit(read_sales(sales[columns or sales.columns].assign(**{"Sale price": prices})))
    for facts in (HOME, {}, HOME | {"Living area": 7_000.0, "Neighbourhood": "Nowhere"}):
        grid = grid_of(valuer, {name: facts[name] for name in facts if name in (columns or facts)})
        assert_adds_up_as_shown(grid)
        assert (grid.adjusted > 0).all()
        assert not re.search(r"\bnan\b", f"{grid_rows(grid)}{support_rows(grid)}{verdict(grid)}")


@pytest.mark.parametrize(
    ("amount", "text"), [(57.9, "$57.90"), (144_034, "$144,034"), (0.0494, "$0.0494")]
)
def test_exact_money(amount, text):
    assert exact(amount, "$") == text


def test_an_edited_grid_keeps_its_sales_when_the_home_changes_and_says_if_one_has_gone(
    valuer, grid
):
    edits = GridEdits().pinned(ids(grid)).weighting(ids(grid)[0], 3.0)
    larger = HOME | {"Living area": 3200.0}
    assert ids(grid_of(valuer, larger)) != ids(grid) == ids(grid_of(valuer, larger, edits))
    gone = grid_of(valuer, edits=GridEdits(similar=[*ids(grid)[:4], "12345"]))
    assert "1 chosen comparable" in gone.warnings[0]
