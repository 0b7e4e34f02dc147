"""The Overview's price distribution."""

import plotly.graph_objects as go
import streamlit as st

from core.charts.distributions import price_histogram
from core.charts.quantiles import qq_plot
from core.data.market import Market
from core.explore.distribution import TRANSFORMS, PriceShape, price_shape, shape_text
from pages.common.caching import cached_by_digest
from pages.common.display import chart, lead
from pages.common.views import choice


def show(market: Market) -> None:
    top = st.container()
    transform = choice(
        "Scale of prices",
        "overview.transform",
        list(TRANSFORMS),
        help="A transform pulls in the costliest homes. Models learn best from a bell shape, so "
        "the valuer works on log prices. Box-Cox finds the power that comes closest to a bell.",
    )
    shape, histogram, quantiles = cached_by_digest(_pictures, market, transform)
    with top:
        lead(shape.finding)
    skew, kurtosis = shape_text(shape.skew), shape_text(shape.kurtosis)
    left, right = st.columns([3, 2])
    with left:
        chart(histogram)
        st.caption(
            f"Skew **{skew}**, kurtosis **{kurtosis}**. Both are 0 for a bell curve.",
            help="Skew above 0 means a long tail of costly homes. Kurtosis above 0 means more "
            "extreme prices than a bell curve has. The box holds the middle half of the sales.",
        )
    with right:
        chart(quantiles)
        st.caption("Q-Q plot: bell-shaped prices would keep to the line.")


def _pictures(market: Market, transform: str) -> tuple[PriceShape, go.Figure, go.Figure]:
    shape = price_shape(market, transform)
    return shape, price_histogram(shape), qq_plot(shape.values, shape.title)
