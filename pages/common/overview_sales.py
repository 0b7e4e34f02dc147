"""The Overview's list of sales."""

from typing import Any

import pandas as pd
import streamlit as st

from core.analysis.profile import sales_table, search
from core.data.columns import DATE_ROLES, Role
from core.data.market import Market
from core.formats import counted
from core.reports.tables import CSV_TYPE, csv_bytes
from pages.common.caching import computed
from pages.common.display import lead
from pages.common.views import amount_format, controls
from pages.common.widgets import kept


def show(market: Market) -> None:
    top = st.container()
    with controls():
        query = kept(
            st.text_input,
            "Search",
            "overview.search",
            "",
            placeholder="An address, a neighbourhood, a price…",
            help="Finds the sales that have every word, in any column. Numbers must match in full.",
        )
        table = computed(_matching, market, query)
        st.download_button(
            "Download as CSV",
            lambda: csv_bytes(table),
            "sales.csv",
            CSV_TYPE,
            on_click="ignore",
            icon=":material/download:",
            disabled=table.empty,
        )
    with top:
        total = counted(len(market), "sale")
        lead(
            f"The search finds {len(table):,} of {total}."
            if query.strip()
            else f"Here are all {total}."
        )
    if not table.empty:
        st.dataframe(table, hide_index=True, lazy=True, **sales_formats(market))


def _matching(market: Market, query: str) -> pd.DataFrame:
    return sales_table(market, search(market, query)) if query.strip() else sales_table(market)


def sales_formats(market: Market) -> dict[str, Any]:
    """Options for `st.dataframe` that suit a table of sales."""
    formats: dict[str, Any] = {}
    for column in market.columns:
        if column.role in DATE_ROLES:
            formats[column.title] = st.column_config.DateColumn(format="D MMM YYYY")
        elif column.role in (Role.PRICE, Role.LIST_PRICE):
            pattern = amount_format(market.prices.mean(), market.currency)
            formats[column.title] = st.column_config.NumberColumn(format=pattern)
        elif column.role in (Role.LIVING_AREA, Role.LOT_AREA):
            formats[column.title] = st.column_config.NumberColumn(format="localized")
    # A blank is shown as a dash, since "None" is a real answer for a garage.
    return {"column_config": formats, "placeholder": "–"}
