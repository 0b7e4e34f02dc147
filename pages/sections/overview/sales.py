"""The Overview's list of sales."""

from typing import Any

import pyarrow as pa
import streamlit as st

from core.data.columns import DATE_ROLES, Role
from core.data.market import Market
from core.explore.profile import sales_table, search
from core.formats import UNKNOWN, counted
from core.reports.tables import csv_bytes
from pages.common.caching import cached_by_digest
from pages.common.display import download, lead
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
        found = cached_by_digest(search, market, query)
        download(
            "Download as CSV",
            "sales.csv",
            lambda: csv_bytes(sales_table(market, found)),
            disabled=not found.any(),
        )
    with top:
        total = counted(len(market), "sale")
        lead(
            f"The search finds {found.sum():,} of {total}."
            if query.strip()
            else f"Here are all {total}."
        )
    if found.any():
        table = cached_by_digest(_every_sale, market)
        table = table if found.all() else table.filter(found)
        st.dataframe(table, hide_index=True, lazy=True, **sales_formats(market))


def _every_sale(market: Market) -> pa.Table:
    """Converted once, or Streamlit would convert every row on each rerun."""
    return pa.Table.from_pandas(sales_table(market), preserve_index=False)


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
    return {"column_config": formats, "placeholder": UNKNOWN}
