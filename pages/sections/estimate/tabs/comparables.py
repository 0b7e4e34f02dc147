"""The comparable sales: their value, a map, the grid and what supports it."""

from typing import Any

import streamlit as st

from core.charts.comparables import comparables_map
from core.comparables.grid import Grid
from core.comparables.search import sales_around
from core.comparables.text import NO_MAP, cautions, exact, key_to, verdict
from core.data.market import Facts, Market
from core.formats import money
from core.models.valuer.model import Estimate, Valuer
from pages.common.caching import cached_for_visitor
from pages.common.display import chart, lead, literal, note
from pages.common.tiles import street_tiles
from pages.sections.estimate.grid import controls
from pages.sections.estimate.grid.edits import current_grid
from pages.sections.estimate.grid.tables import grid_html, support_html


def show(valuer: Valuer, home: Facts, estimate: Estimate) -> None:
    grid = current_grid(valuer, home, estimate)
    lead(verdict(grid))
    for caution in cautions(grid):
        st.warning(literal(caution))
    controls.recheck_notice()

    choosing, beside = st.columns(2, gap="medium")
    with choosing:
        controls.chosen_sales(grid)
        controls.add_sale(valuer, home, estimate, grid)
    with beside:
        _values(grid)
        _map(valuer.market, grid)

    st.subheader("The grid", anchor=False)
    st.html(grid_html(grid))
    note(key_to(grid))
    controls.adjust(grid)
    with st.expander("What supports each adjustment"):
        st.html(support_html(grid))
        note(
            "Each rate is what that fact added to prices here, with the other facts in the grid "
            "held the same. An interval that spans zero means that the sales can't tell it from "
            "nothing."
        )


def _values(grid: Grid) -> None:
    with st.container(horizontal=True):
        st.metric(
            "Value by comparables",
            literal(exact(grid.value, grid.currency)),
            help="The weighted average of the adjusted prices: an appraiser's reconciled value.",
        )
        st.metric("Model's estimate", literal(money(grid.estimate, grid.currency)))


def _map(market: Market, grid: Grid) -> None:
    if not grid.is_mapped:
        note(NO_MAP)
        return
    tiles = street_tiles("comparables")

    def draw() -> Any:
        return comparables_map(grid, sales_around(market, grid.points), tiles=tiles)

    inputs = (market.digest, [sale.id for sale in grid.comparables], str(grid.point), tiles)
    chart(cached_for_visitor("grid map", inputs, draw))
    unplaced = "" if grid.is_placed else " Place the home under Location to see distances."
    note(f"Grey dots are other sales.{unplaced}")
