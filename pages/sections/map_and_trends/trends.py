"""The market over time."""

import plotly.graph_objects as go
import streamlit as st

from core.charts.places import season_charts, trend_chart
from core.data.market import Market
from core.errors import InputError
from core.explore.trends import PERIODS, default_period, seasons, trend
from core.models.valuer.index.hedonic import market_index
from core.models.valuer.index.trend import MarketIndex
from pages.common.caching import cached_by_digest
from pages.common.display import chart, lead, note
from pages.common.views import choice, if_possible


def show(market: Market) -> None:
    default = cached_by_digest(default_period, market)
    top = st.container()
    period = choice("Group sales by", "map.period", list(PERIODS), default)
    finding, figure = cached_by_digest(_trend, market, period, working="Working out the index…")
    with top:
        lead(finding)
    chart(figure)
    st.caption(
        "The median moves when larger or better homes happen to sell. The index follows a "
        "typical home that never changes; the shaded band is its uncertainty.",
        help="A constant-quality index: a regression allows for each home's facts and place, and "
        "what is left is the effect of the date. It is 100 at the last sale.",
    )
    st.subheader("Seasons", anchor=False)
    with if_possible():
        finding, figures = cached_by_digest(_seasons, market)
        lead(finding)
        for place, figure in zip(st.columns(2), figures, strict=True):
            with place:
                chart(figure)
        note(
            "A month's median also reflects the kind of home that sells in it. The first and last "
            "months of the sales may be partial, so they are left out."
        )


def _index(market: Market) -> MarketIndex:
    if (index := cached_by_digest(market_index, market)) is None:
        raise InputError("Too few of these sales have dates to show a trend.")
    return index


def _trend(market: Market, period: str) -> tuple[str, go.Figure]:
    found = trend(market, _index(market), period)
    return found.finding, trend_chart(found, market.currency)


def _seasons(market: Market) -> tuple[str, tuple[go.Figure, go.Figure]]:
    found = seasons(market, _index(market))
    return found.finding, season_charts(found)
