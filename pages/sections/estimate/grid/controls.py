"""Dropping, adding and weighting comparables, and setting an adjustment by judgement."""

import streamlit as st

from core.comparables.adjustments import Line
from core.comparables.edits import LONGEST_LABEL, MOST_COMPARABLES, GridEdits
from core.comparables.grid import Comparable, Grid
from core.comparables.search import sales_on_offer
from core.comparables.text import LETTERS, lettered
from core.data.homes.recognition import identity_columns
from core.data.market import Facts
from core.errors import InputError
from core.models.valuer.model import Estimate, Valuer
from pages.common.caching import cached_for_visitor
from pages.common.display import literal
from pages.common.state import undoable, workspace
from pages.common.views import if_possible
from pages.common.widgets import widget_key
from pages.sections.estimate.grid.edits import current_edits, edits_of, store_edits

_OWN_LINE = "own"


def recheck_notice() -> None:
    if (edits := current_edits()).predate(home := workspace().home):
        st.warning("The home's facts have changed since you edited the grid. Check your edits.")
        with st.container(horizontal=True):
            st.button("Keep my edits", on_click=store_edits, args=[edits.made_for(home)])
            st.button("Discard them", on_click=_reset)


def _reset() -> None:
    with undoable("Reset the grid"):
        store_edits(GridEdits())


def _drop(grid: Grid, sale: Comparable) -> None:
    # Later edits rest on the grid's sales too, so undoing the drop must not let go of them.
    store_edits(edits := edits_of(grid))
    with undoable(f"Dropped {sale.name}"):
        store_edits(edits.dropping(sale.id))


def chosen_sales(grid: Grid) -> None:
    for letter, name, sale in zip(LETTERS, lettered(grid), grid.comparables, strict=False):
        row = st.container(horizontal=True, wrap=False, vertical_alignment="bottom")
        row.container().markdown(f"**{literal(name)}**  \n{literal(sale.summary)}")
        key = widget_key(f"grid.weight.{sale.id}")
        st.session_state[key] = float(sale.weight)
        row.number_input(
            f"Weight {letter}",
            min_value=0.0,
            max_value=100.0,
            step=0.5,
            format="%g",
            key=key,
            on_change=_weigh,
            args=[grid, sale.id, key],
            width=66,
        )
        row.button(
            f"Drop {letter}",
            key=widget_key(f"grid.drop.{sale.id}"),
            on_click=_drop,
            args=[grid, sale],
            disabled=len(grid.comparables) == 1,
        )


def _weigh(grid: Grid, sale: str, key: str) -> None:
    store_edits(edits_of(grid).weighting(sale, st.session_state[key]))


def add_sale(valuer: Valuer, home: Facts, estimate: Estimate, grid: Grid) -> None:
    row = st.container(horizontal=True, vertical_alignment="bottom")
    choice, key = row.container(), widget_key("grid.add")
    search = ""
    if identity_columns(valuer.market):
        search = row.text_input("Search all sales", key=widget_key("grid.search"), width=150)
    offer = cached_for_visitor(
        "sales on offer",
        (valuer.market.digest, home, estimate.valued_at, search),
        lambda: sales_on_offer(valuer, home, estimate.valued_at, search),
    )
    chosen = {sale.id for sale in grid.comparables}
    options = [sale for sale in offer if sale not in chosen]

    def add() -> None:
        if sale := st.session_state[key]:
            store_edits(edits_of(grid).adding(sale))
        st.session_state[key] = None

    is_full = len(chosen) >= MOST_COMPARABLES
    prompt = "Most similar first" if options else "No sale matches"
    choice.selectbox(
        "Add a comparable",
        options,
        index=None,
        format_func=offer.__getitem__,
        placeholder="The grid is full: drop one first" if is_full else prompt,
        disabled=is_full,
        key=key,
        on_change=add,
    )


def adjust(grid: Grid) -> None:
    edits = edits_of(grid)
    with st.container(horizontal=True, vertical_alignment="bottom", border=True):
        at, line = _cell(grid)
        sale, present = grid.comparables[at].id, line.amounts[at] if line else 0.0
        label = line.label if line else _new_label()
        amount = _amount(present, grid.places, f"{sale}.{line and line.key}")

        def store(amount: float | None) -> None:
            if line and not line.is_own:
                store_edits(edits.overriding(line.key, sale, amount))
            else:
                store_edits(edits.adjusting(label, sale, amount))

        def remove() -> None:
            with undoable(f"Removed your amount for {label}"):
                store(None)

        is_applied = st.button("Apply", type="primary")
        if line and at in line.edited:
            st.button("Remove my amount", on_click=remove)
    if is_applied:
        with if_possible():
            if grid.adjusted[at] + amount - present <= 0:
                raise InputError("That amount would take the adjusted price to zero or below.")
            store(amount)
            st.rerun()
    if current_edits() != GridEdits():
        icon = ":material/restart_alt:"
        st.button("Reset the grid", icon=icon, on_click=_reset)


def _amount(present: float, places: int, cell: str) -> float:
    """The key changes with the cell and its amount, so the field always starts from that."""
    amount = st.number_input(
        "Amount",
        value=float(present),
        step=10.0**-places,
        format=f"%.{max(places, 0)}f",
        help="Below zero where the sale is better than this home.",
        key=widget_key(f"grid.amount.{cell}.{present}"),
        width=160,
    )
    return round(amount, max(places, 0))


def _cell(grid: Grid) -> tuple[int, Line | None]:
    """The comparable and the line to adjust; no line for a new one."""
    lines = {line.key: line for line in grid.lines}
    labels = {_OWN_LINE: "A new line of my own"} | {key: line.label for key, line in lines.items()}
    key = _choice("Set an adjustment", labels, "grid.line")
    names = dict(zip((sale.id for sale in grid.comparables), lettered(grid), strict=True))
    return list(names).index(_choice("For comparable", names, "grid.sale")), lines.get(key)


def _choice(label: str, titles: dict[str, str], name: str) -> str:
    return st.selectbox(
        label, titles, format_func=titles.__getitem__, key=widget_key(name), width=220
    )


def _new_label() -> str:
    return st.text_input(
        "Name of the line",
        placeholder="Condition, view…",
        max_chars=LONGEST_LABEL,
        key=widget_key("grid.label"),
        width=200,
    )
