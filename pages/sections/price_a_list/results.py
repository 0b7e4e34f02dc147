"""The priced list: its summary, its rows and its downloads."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from core.data.homes.spreadsheet import with_numbers
from core.formats import UNKNOWN, percent
from core.models.valuer.model import Valuer
from core.pricing import price_list as pricing
from core.pricing.words import date_sentence
from core.reports.tables import csv_bytes, excel_bytes
from pages.common.caching import cached_for_visitor
from pages.common.display import download, lead, literal, note
from pages.common.terms import Terms, current_terms, terms_control
from pages.common.widgets import kept
from pages.sections.price_a_list.homes import Source

_ROWS_SHOWN = 2000


def show(valuer: Valuer, source: Source) -> None:
    terms = current_terms(valuer)
    inputs = (valuer.market.digest, source.key, terms)
    priced = cached_for_visitor("list", inputs, lambda: _priced(valuer, source, terms))
    lead(priced.summary)
    if priced.common_flags:
        st.warning(literal(f"For every home: {'. '.join(priced.common_flags)}."))
    if priced.notices:
        st.info("  \n".join(map(literal, priced.notices)))
    rows = priced.ranking
    with st.container(horizontal=True):
        _downloads(priced)
        terms_control(valuer)
        has_both = 0 < len(priced.flagged) < len(rows)
        if has_both and kept(st.toggle, "Only flagged rows", "list.flagged", False):
            rows = priced.flagged
    _table(rows, valuer.market.currency, terms.level)
    last_sale = valuer.index.last if valuer.index else None
    note(date_sentence(valuer.valuation_date(terms.as_of), last_sale))


def _priced(valuer: Valuer, source: Source, terms: Terms) -> pricing.PricedList:
    bar = st.progress(0.0, "Reading the list…")
    report = partial(bar.progress, text="Pricing the homes and finding their comparables…")
    try:
        return pricing.price_list(valuer, source.read(), terms.level, terms.as_of, report)
    finally:
        bar.empty()


def _downloads(priced: pricing.PricedList) -> None:
    def workbook() -> bytes:
        return excel_bytes({"Priced homes": with_numbers(priced.table, priced.homes)})

    download("Download Excel", "priced-homes.xlsx", workbook, type="primary")
    download("Download CSV", "priced-homes.csv", lambda: csv_bytes(priced.table))


def _table(rows: pd.DataFrame, currency: str, level: float) -> None:
    shown = pricing.for_screen(rows, _ROWS_SHOWN)
    config = st.column_config
    money: dict[str, Any] = {
        "format": "localized",
        "step": 1 if rows["estimate"].median() > 1000 else 0.01,
    }
    unit = f" ({currency})" if currency else ""
    columns = {
        "home": config.TextColumn("Home", pinned=True),
        "estimate": config.NumberColumn(f"Estimate{unit}", **money),
        "low": config.NumberColumn("Low", help=f"The {percent(level)} range starts here.", **money),
        "high": config.NumberColumn("High", help=f"The {percent(level)} range ends here.", **money),
        "asking": config.NumberColumn("Asking", **money),
        pricing.GAP: config.NumberColumn("Over estimate", format="%+.1f%%"),
        pricing.VERDICT: config.TextColumn("Asking is"),
        "flags": config.TextColumn("Flags", width=340),
        pricing.SEEN: config.TextColumn(
            "Sale seen", help="Whether the model has learned from a sale of this very home."
        ),
    } | {name: f"Comparable {place}" for place, name in enumerate(pricing.COMPARABLES, 1)}
    order = [name for name in columns if name in shown]
    st.dataframe(
        shown, column_config=columns, column_order=order, hide_index=True, placeholder=UNKNOWN
    )
    if len(shown) < len(rows):
        note(f"The top and bottom {len(shown) // 2:,} rows are shown. The downloads have all.")
