"""Saved valuations, each beside today's estimate of the same home."""

import secrets
from dataclasses import asdict

import streamlit as st

from core.analysis.form import Form
from core.analysis.valuations import Valuation, describe, read_valuations, record_valuation
from core.data.market import Facts
from core.formats import money
from core.models.valuer import Estimate, Valuer
from pages.common.caching import remembered
from pages.common.display import literal, note
from pages.common.estimate_terms import latest_date
from pages.common.grid_state import current_grid
from pages.common.home import current_form, home_settings, start_home
from pages.common.state import workspace
from pages.common.views import delete_button
from pages.common.widgets import kept, widget_key

_A_PAGE = 8


def show(valuer: Valuer, home: Facts, estimate: Estimate) -> None:
    form = current_form(valuer.market)
    _save(valuer, form, home, estimate)
    saved = list(read_valuations(workspace().valuations).items())
    if not saved:
        note("Nothing is saved yet. A saved valuation keeps its figures as they stand today.")
        return
    if len(saved) > _A_PAGE:
        page = st.pagination(-(-len(saved) // _A_PAGE))
        saved = saved[(page - 1) * _A_PAGE : page * _A_PAGE]
    homes = [form.valid(valuation.home) for _, valuation in saved]
    market, today = valuer.market, latest_date(valuer)
    prices = remembered(
        "today", (market.digest, homes, today), lambda: valuer.predict(market.frame(homes), today)
    )
    for (key, valuation), price in zip(saved, prices, strict=True):
        _card(form, key, valuation, price)


def _save(valuer: Valuer, form: Form, home: Facts, estimate: Estimate) -> None:
    usual = describe(form, home)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = kept(
            st.text_input, "Name", "home.name", "", placeholder=usual, max_chars=80, width=400
        )
        pressed = st.button("Save this valuation", type="primary", icon=":material/bookmark_add:")
    if pressed:
        space, grid = workspace(), current_grid(valuer, home, estimate).figures()
        valuation = record_valuation(
            name.strip() or usual, form, space.home, estimate, grid, home_settings()
        )
        space.valuations[secrets.token_hex(8)] = asdict(valuation)
        st.toast("Valuation saved.", icon=":material/check:")


def _card(form: Form, key: str, valuation: Valuation, today: float) -> None:
    currency = form.market.currency
    with st.container(border=True):
        st.markdown(f"**{literal(valuation.name)}**")
        figures = st.grid(4, min_column_width=140)
        figures.metric("Saved estimate", literal(money(valuation.price, currency)))
        change = round(today / valuation.price - 1, 3)
        figures.metric(
            "Estimate today",
            literal(money(today, currency)),
            f"{change:+.1%}" if change else None,
            help="The same facts, priced on the market's present sales at the latest date.",
        )
        figures.metric("By comparables", literal(money(valuation.grid["value"], currency)))
        note(valuation.sentence(currency))
        _actions(form, key, valuation)


def _actions(form: Form, key: str, valuation: Valuation) -> None:
    with st.container(horizontal=True):
        st.button(
            "Reopen",
            key=widget_key(f"reopen.{key}"),
            icon=":material/edit:",
            on_click=lambda: start_home(valuation.entries(form), valuation.settings),
            help="Puts this home and its comparables in place of the one on the form.",
        )
        delete_button(
            widget_key(f"delete.{key}"),
            f"The saved valuation “{valuation.name}” will be deleted.",
            lambda: workspace().valuations.pop(key, None),
        )
