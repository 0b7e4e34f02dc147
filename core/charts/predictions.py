"""Estimates against the prices that homes really fetched."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ..stats.splits import thinned
from .theme import BLUE, GUIDE, faded, figure, hover_money, money_axis, plain

# A browser takes about as long over these dots as over the rest of the chart.
MOST_POINTS = 800


def drawn_rows(count: int) -> np.ndarray:
    """The positions to draw: all of a small market, a fixed random sample of a large one."""
    return thinned(np.arange(count), MOST_POINTS)


def sale_points(
    x: np.ndarray, y: np.ndarray, names: Sequence[str] | None, hover: str, **options: Any
) -> go.Scatter:
    """A dot for each sale, whose tooltip starts with the home's name."""
    heading = "" if names is None else "<b>%{text}</b><br>"
    return go.Scatter(
        x=x.astype(np.float32),
        y=y.astype(np.float32),
        text=None if names is None else np.array([plain(name) for name in names]),
        hovertemplate=f"{heading}{hover}<extra></extra>",
        **{"mode": "markers", "marker": {"color": faded(BLUE, 0.55), "size": 5}} | options,
    )


def diagonal(low: float, high: float, **options: Any) -> go.Scatter:
    """The 45° line, on which an estimate equals the price."""
    return go.Scatter(
        x=[low, high],
        y=[low, high],
        mode="lines",
        name="Exactly right",
        line=GUIDE,
        hoverinfo="skip",
        **options,
    )


def predicted_against_actual(
    estimates: np.ndarray,
    prices: np.ndarray,
    currency: str = "",
    names: Sequence[str] | None = None,
    height: int = 420,
) -> go.Figure:
    """Dots above the line sold for more than their estimate. A missing estimate is left out."""
    known = np.flatnonzero(np.isfinite(estimates))
    rows = thinned(known, MOST_POINTS)
    x, y = estimates[rows], prices[rows]
    hover = f"Estimate {hover_money('x', currency)}<br>Sold for {hover_money('y', currency)}"
    label = "Sales" if len(rows) == len(known) else f"{len(rows):,} of {len(known):,} sales"
    shown = None if names is None else np.asarray(names)[rows].tolist()
    return figure(
        sale_points(x, y, shown, hover, name=label),
        diagonal(min(x.min(), y.min()), max(x.max(), y.max())),
        height=height,
        xaxis=money_axis("Estimate", currency),
        yaxis=money_axis("Sale price", currency),
    )
