"""Saved valuations, each beside today's estimate of the same home."""

import secrets
from dataclasses import replace

import numpy as np
import streamlit as st

from core.data.market import Facts
from core.errors import InputError
from core.formats import money
from core.models.valuer.model import Estimate, Valuer
from core.pricing.valuations import Valuation, describe, read_valuation, record_valuation
from core.workspace.sales import Draft
from core.workspace.state import basis_of
from pages.common import state
from pages.common.caching import cached_for_visitor
from pages.common.display import literal, note
from pages.common.home import REOPENED, current_form, in_units_of, linked_valuation
from pages.common.terms import latest_date
from pages.common.valuer import current_valuer
from pages.common.widgets import kept, widget_key
from pages.sections.estimate.grid.edits import current_grid
from pages.sections.estimate.reopened import own_settings, reopen

_A_PAGE = 8


def show(valuer: Valuer, home: Facts, estimate: Estimate | None) -> None:
    if estimate is not None:
        _save(valuer, home, estimate)
    stored = state.workspace().valuations
    keys = sorted(stored, key=lambda key: str(stored[key].get("saved_at")), reverse=True)
    if not keys:
        note("Nothing is saved yet. A saved valuation keeps its sales, your edits and its figures.")
        return
    if len(keys) > _A_PAGE:
        page = st.pagination(-(-len(keys) // _A_PAGE))
        keys = keys[(page - 1) * _A_PAGE : page * _A_PAGE]
    saved = [read_valuation(stored[key]) for key in keys]
    for key, valuation, price in zip(keys, saved, _prices_today(saved), strict=True):
        _card(key, valuation, price, valuer.market.currency)


def _prices_today(saved: list[Valuation]) -> np.ndarray:
    market = state.current_market()
    valuer, form = current_valuer(market), current_form(market)
    homes = [form.valid(in_units_of(market, valuation.home)) for valuation in saved]
    today = latest_date(valuer)
    return cached_for_visitor(
        "today",
        (market.digest, homes, today),
        lambda: valuer.estimate(market.frame(homes), as_of=today)["estimate"].to_numpy(),
    )


def _save(valuer: Valuer, home: Facts, estimate: Estimate) -> None:
    usual = describe(current_form(valuer.market), home)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = kept(
            st.text_input, "Name", "home.name", "", placeholder=usual, max_chars=80, width=400
        )
        pressed = st.button("Save this valuation", type="primary", icon=":material/bookmark_add:")
    if not pressed:
        return
    space, reopened = state.workspace(), linked_valuation(REOPENED)
    valuation = record_valuation(
        name.strip() or usual,
        space.home,
        estimate,
        current_grid(valuer, home, estimate),
        own_settings(),
        reopened.basis if reopened else basis_of(space),
        len(valuer.market),
    )
    if reopened and estimate == reopened.estimate:
        valuation = replace(valuation, assumed=reopened.assumed, sales=reopened.sales)
    stored = valuation.to_json()
    if any(
        other | {"saved_at": 0} == stored | {"saved_at": 0} for other in space.valuations.values()
    ):
        st.toast("This valuation is already saved.")
        return
    try:
        state.commit(
            Draft(space).changed(valuations=space.valuations | {secrets.token_hex(8): stored})
        )
    except InputError as error:
        state.tell(f"The valuation was not saved. {error}")
    else:
        st.toast("Valuation saved.", icon=":material/check:")


def _card(key: str, valuation: Valuation, today: float, currency: str) -> None:
    with st.container(border=True):
        st.markdown(f"**{literal(valuation.name)}**")
        figures = st.grid(4, min_column_width=140)
        figures.metric("Saved estimate", literal(money(valuation.price, currency)))
        change = round(np.nan_to_num(today / valuation.price - 1), 3)
        figures.metric(
            "Estimate today",
            literal(money(today, currency)),
            f"{change:+.1%}" if change else None,
            help="The same facts, priced on the market's present sales at the latest date.",
        )
        figures.metric("By comparables", literal(money(valuation.grid.value, currency)))
        note(valuation.sentence(currency))
        with st.container(horizontal=True):
            st.button(
                "Reopen",
                key=widget_key(f"reopen.{key}"),
                icon=":material/edit:",
                on_click=reopen,
                args=[key, valuation],
            )
            st.button(
                "Delete",
                key=widget_key(f"delete.{key}"),
                icon=":material/delete:",
                on_click=_delete,
                args=[key, valuation],
            )


def _delete(key: str, valuation: Valuation) -> None:
    with state.undoable(f"Deleted the valuation “{valuation.name}”"):
        state.workspace().valuations.pop(key, None)
