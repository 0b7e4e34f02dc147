"""What was understood: in a sentence, in figures, and row by row."""

from typing import Any

import pandas as pd
import pyarrow as pa
import streamlit as st

from core.data.columns import DATE_ROLES, YEAR_ROLES, Column, Role
from core.data.market import Market
from core.data.record import Reading
from core.data.samples import SAMPLES
from core.formats import UNKNOWN, counted
from pages.common.caching import cached_by_digest
from pages.common.display import lead, literal, note
from pages.common.state import workspace
from pages.common.views import choice

SHOWN_ROWS = 200
_WIDTHS = {Role.ADDRESS: 230, Role.SALE_DATE: 100}
_FIRST_ROLES = (Role.ADDRESS, Role.PRICE, Role.SALE_DATE, Role.LIVING_AREA, Role.BEDROOMS)


def summary(reading: Reading) -> None:
    space = workspace()
    lead(f"{space.title}: {reading.summary}")
    for addition in reading.additions[-1:]:
        st.markdown(f":material/add_circle: {literal(f'{addition.file}: {addition.sentence}')}")
    if space.sample is not None:
        sample = SAMPLES[space.sample]
        note(f"A sample. {sample.description} Source: {sample.credit}")
    elif not reading.market.currency and space.options.currency is None:
        note("The file names no currency, so none is shown. Set one under Files and units.")


def show(reading: Reading) -> None:
    market = reading.market
    figures = {
        "Rows read": reading.rows_read,
        "Sales used": len(market),
        "Rows left out": sum(reading.excluded.values()),
        "Facts that price a home": len(market.features),
        "Cells taken as unknown": sum(cells.count for cells in reading.unreadable),
    }
    with st.container(horizontal=True):
        for label, count in figures.items():
            st.metric(label, f"{count:,}")
    views = ["As understood", "As in the file"]
    view = choice("Show the rows", "data.rows", views, label_visibility="collapsed")
    if view == views[0]:
        _understood(reading)
    else:
        rows(reading.cells.head(SHOWN_ROWS), reading.rows_read)
    _unreadable(reading)


def rows(cells: pd.DataFrame | pa.Table, total: int, **options: Any) -> None:
    st.dataframe(cells, hide_index=True, placeholder=UNKNOWN, **options)
    if len(cells) < total:
        note(f"The first {len(cells):,} of {counted(total, 'row')}.")


def _understood(reading: Reading) -> None:
    table, formats = cached_by_digest(_first_sales, reading.market)
    rows(table, len(reading.market), column_config=formats)


def _first_sales(market: Market) -> tuple[pa.Table, dict[str, Any]]:
    first = [column for role in _FIRST_ROLES if (column := market.find(role))]
    columns = list(dict.fromkeys([*first, *market.features]))
    table = market.sales.head(SHOWN_ROWS)[[column.name for column in columns]]
    # A category would send every one of its levels to the browser.
    table = table.astype({column.name: "str" for column in columns if column.is_categorical})
    return pa.table(table.reset_index(drop=True)), {
        column.name: _format(column) for column in columns
    }


def _format(column: Column) -> Any:
    # Left to find the widths, the browser formats and measures the cells of every column.
    width = max(
        20 + 7 * len(column.title), _WIDTHS.get(column.role, 95 if column.is_numeric else 150)
    )
    if column.role in DATE_ROLES:
        return st.column_config.DateColumn(column.title, width=width, format="D MMM YYYY")
    if column.is_numeric:
        style = "plain" if column.role in YEAR_ROLES else "localized"
        return st.column_config.NumberColumn(column.title, width=width, format=style)
    return st.column_config.Column(column.title, width=width)


def _unreadable(reading: Reading) -> None:
    if not reading.unreadable:
        return
    st.subheader("Cells taken as unknown", anchor=False)
    note(
        "These could not be read, or can't be true. If a whole column is misread, change its role "
        "under Columns."
    )
    table = [
        {"Column": cells.column, "Cells": cells.count, "Examples": " · ".join(cells.examples)}
        for cells in reading.unreadable
    ]
    st.dataframe(table, hide_index=True)
