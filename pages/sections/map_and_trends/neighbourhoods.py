"""The table of neighbourhoods, and two of them side by side."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from streamlit.column_config import NumberColumn, ProgressColumn

from core.charts.drivers import level_chart
from core.charts.theme import BLUE
from core.data.market import Market
from core.errors import InputError
from core.explore.grouping import per_area_title
from core.explore.places import (
    PlaceComparison,
    compare_places,
    place_columns,
    place_table,
    places_finding,
)
from core.formats import UNKNOWN
from pages.common.caching import cached_by_digest
from pages.common.display import chart, lead
from pages.common.views import amount_format, column_choice, controls
from pages.common.widgets import kept

_MOST_OFFERED = 1000


def show(market: Market) -> None:
    columns = cached_by_digest(place_columns, market)
    if not columns:
        raise InputError("These sales don't name different neighbourhoods or postcodes to compare.")
    top = st.container()
    name = column_choice("Places by", "map.places", columns) if columns[1:] else columns[0].name
    with top:
        lead(cached_by_digest(places_finding, market, name))
    table = cached_by_digest(place_table, market, name)
    _show_table(market, table)
    _show_pair(market, name, table["Sales"].nlargest(_MOST_OFFERED).index.tolist())


def _show_table(market: Market, table: pd.DataFrame) -> None:
    money = amount_format(table["Median price"].median(), market.currency)
    formats = {header: NumberColumn(format="%.0f") for header in table} | {
        "Sales": NumberColumn(format="localized"),
        "Median price": ProgressColumn(
            format=money, max_value=table["Median price"].max(), color=BLUE, width=160
        ),
        "Vs market": NumberColumn(format="%+.0f%%", help="Against the whole market's median."),
        "A quarter below": NumberColumn(format=money, help="A quarter of the homes sold for less."),
        "A quarter above": NumberColumn(format=money, help="A quarter of the homes sold for more."),
    }
    if (per_area := per_area_title(market)) in table:
        pattern = amount_format(table[per_area].median(), market.currency)
        formats[per_area] = NumberColumn(format=pattern)
    st.dataframe(table, column_config=formats, placeholder=UNKNOWN, lazy=True)
    st.caption("Sizes and years are medians. Prices are as paid, with no allowance for the date.")


def _show_pair(market: Market, name: str, busiest: list[str]) -> None:
    st.subheader("Side by side", anchor=False)
    places = sorted(busiest)
    with controls():
        first = kept(st.selectbox, "Compare", "map.first", busiest[0], options=places, width=260)
        others = [place for place in places if place != first]
        default = next(place for place in busiest if place != first)
        second = kept(st.selectbox, "With", "map.second", default, options=others, width=260)
    comparison, figure = cached_by_digest(_compared, market, name, first, second)
    lead(comparison.finding)
    left, right = st.columns(2, gap="medium")
    with left:
        chart(figure)
    right.dataframe(comparison.facts)


def _compared(
    market: Market, name: str, first: str, second: str
) -> tuple[PlaceComparison, go.Figure]:
    comparison = compare_places(market, name, first, second)
    return comparison, level_chart(comparison.levels, market.currency, violin=True, log=False)
