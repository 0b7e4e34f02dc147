"""Diagnostic plots of a least-squares fit."""

import numpy as np
import plotly.graph_objects as go

from ...broker.diagnostics import COOK_LIMIT, Diagnostics
from ...stats.metrics import tiers
from ..predictions import drawn_rows, sale_points
from ..theme import ORANGE, figure, hover_money, money_axis

_ALWAYS_DRAWN = 50


def scale_location(checks: Diagnostics, currency: str) -> go.Figure:
    rows, sizes = drawn_rows(len(checks.fitted)), np.sqrt(np.abs(checks.residuals))
    tenths = tiers(checks.fitted, 10)
    x, y = (np.bincount(tenths, values) / np.bincount(tenths) for values in (checks.fitted, sizes))
    hover = f"Fitted {hover_money('x', currency)}"
    return figure(
        sale_points(
            checks.fitted[rows], sizes[rows], checks.names[rows].tolist(), hover, name="Sales"
        ),
        go.Scatter(x=x, y=y, name="Average", line={"color": ORANGE}, hoverinfo="skip"),
        xaxis=money_axis("Fitted price", currency),
        yaxis={"title": {"text": "Size of error (square root of SDs)"}},
    )


def influence(checks: Diagnostics) -> go.Figure:
    """However many sales there are, the most influential are drawn."""
    rows = np.union1d(drawn_rows(len(checks.cooks)), np.argsort(checks.cooks)[-_ALWAYS_DRAWN:])
    hover = "Leverage %{x:.3f}<br>Cook's distance %{y:.3f}"
    result = figure(
        sale_points(checks.leverage[rows], checks.cooks[rows], checks.names[rows].tolist(), hover),
        showlegend=False,
        xaxis={"title": {"text": "How unusual the home is (leverage)"}},
        yaxis={"title": {"text": "Pull on the line (Cook's distance)"}},
    )
    if checks.cooks.max() > COOK_LIMIT:
        result.add_hline(COOK_LIMIT, line={"color": ORANGE, "dash": "dash"})
    return result
