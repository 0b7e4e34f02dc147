"""The ranking of columns by their tie to price, and any one column against price."""

import plotly.graph_objects as go
import streamlit as st

from core.charts.drivers import cloud_chart, level_chart, ranking_bars
from core.data.columns import DATE_ROLES
from core.data.market import Market
from core.errors import InputError
from core.explore import relation
from core.explore.drivers import rank_drivers, ranking_finding
from pages.common.caching import cached_by_digest
from pages.common.display import chart, lead, note
from pages.common.views import choice, column_choice, controls
from pages.common.widgets import kept

_FIRST_SHOWN = 15


def show_ranking(market: Market) -> None:
    drivers = cached_by_digest(rank_drivers, market, working="Ranking the columns…")
    lead(ranking_finding(drivers))
    every = len(drivers) > _FIRST_SHOWN and kept(
        st.toggle, f"Show all {len(drivers)} columns", "drivers.all", False
    )
    chart(cached_by_digest(_ranking, market, None if every else _FIRST_SHOWN))
    st.caption(
        "Each column is judged alone, so the shares overlap: large homes also have large garages. "
        "Going with price is not the same as causing it.",
        help="Adjusted R² of log price on the column's categories, or on bands of its numbers. The "
        "adjustment removes the head start of a column with many categories.",
    )


def _ranking(market: Market, most: int | None) -> go.Figure:
    return ranking_bars(cached_by_digest(rank_drivers, market)[:most])


def show_column(market: Market) -> None:
    columns = cached_by_digest(relation.comparable_columns, market)
    if not columns:
        raise InputError("No column varies between these sales, so there is none to draw.")
    top = st.container()
    with controls():
        name = column_choice("Column", "drivers.column", columns)
        views = cached_by_digest(relation.views_of, market, name)
        view = choice("Picture", "drivers.picture", views) if len(views) > 1 else views[0]
        colour, log_across = None, False
        if view == "Scatter":
            colours = [column for column in columns if column.role not in DATE_ROLES]
            colour = column_choice("Colour by", "drivers.colour", colours, nothing="Nothing")
            if market.column(name).is_numeric and market.sales[name].min() > 0:
                log_across = kept(st.toggle, "Log column", "drivers.log_column", False)
        log_price = kept(
            st.toggle,
            "Log price",
            "drivers.log_price",
            False,
            help="On a log axis, equal steps are equal percentages.",
        )
    if view == "Scatter":
        finding, figure, remark = cached_by_digest(
            _scatter, market, name, colour, log_across, log_price
        )
    else:
        finding, figure, remark = cached_by_digest(
            _by_level, market, name, view == "Violin", log_price
        )
    with top:
        lead(finding)
    chart(figure)
    note(remark)


def _scatter(
    market: Market, name: str, colour: str | None, log_across: bool, log_price: bool
) -> tuple[str, go.Figure, str]:
    cloud = cached_by_digest(relation.cloud, market, name)
    remark = f"The line is the median price along the column, from all {cloud.known:,} sales."
    if len(cloud.rows) < cloud.known:
        remark += f" The dots are {len(cloud.rows):,} of them, picked at random."
    return cloud.finding, cloud_chart(market, cloud, colour, log_across, log_price), remark


def _by_level(market: Market, name: str, violin: bool, log: bool) -> tuple[str, go.Figure, str]:
    found = cached_by_digest(relation.levels, market, name)
    remark = (
        "Each box holds the middle half of the prices, with a line at the median; the whiskers "
        "reach all but the most unusual."
    )
    if found.left_out:
        remark += f" Only the {len(found.levels)} commonest values are drawn."
    return found.finding, level_chart(found.levels, market.currency, violin, log), remark
