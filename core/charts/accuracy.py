"""Charts of how far the valuer can be trusted."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from ..accuracy.drivers import EffectCurve, Importance
from ..accuracy.groups import Breakdown
from ..accuracy.ratio import RatioStudy
from ..formats import percent
from ..stats.metrics import Errors, tiers
from .lab import bars
from .predictions import drawn_rows, sale_points
from .theme import BLUE, GREY, GUIDE, ORANGE, faded, figure, hover_money, money_axis, plain

MOST_BARS = 25
# The ratio axis reaches this far past all but the wildest ratios, which would flatten the rest.
_ROOM = np.array([-0.1, 0.1])


def promised_against_real(errors: Errors) -> go.Figure:
    names = [f"{percent(level)} range" for level in errors.coverage]
    series = (
        ("Promised", errors.coverage, faded(GREY, 0.6)),
        ("Real", errors.coverage.values(), BLUE),
    )
    return figure(
        *(
            go.Bar(x=names, y=list(shares), name=name, marker={"color": colour})
            for name, shares, colour in series
        ),
        height=420,
        # It stands in a narrow column, where the usual margin would slant its labels.
        margin={"r": 8},
        yaxis={"title": "Prices inside the range", "tickformat": ".0%", "range": [0, 1.06]},
    ).update_traces(texttemplate="%{y:.0%}", textposition="outside", hovertemplate="%{y:.1%}")


def errors_by_group(breakdown: Breakdown, overall: Errors) -> go.Figure:
    groups = list(breakdown.groups.items())
    if breakdown.grouping == "place":
        groups = sorted(groups[:MOST_BARS], key=lambda group: group[1].mdape)
    trace = go.Bar(
        x=[errors.mdape for _, errors in groups],
        y=[f"{plain(name)} ({errors.count:,})" for name, errors in groups],
        orientation="h",
        marker={"color": BLUE},
        texttemplate="%{x:.1%}",
        hoverinfo="skip",
    )
    chart = figure(
        trace,
        height=110 + 26 * len(groups),
        xaxis={"title": "Median error (sales in brackets)", "tickformat": ".0%"},
        yaxis={"autorange": "reversed", "type": "category"},
    )
    return chart.add_vline(
        overall.mdape, line=GUIDE, annotation={"text": "All", "yanchor": "bottom"}
    )


def importance_bars(importances: Sequence[Importance]) -> go.Figure:
    top = importances[:15]
    labels, rises = [each.label for each in top], [each.rise for each in top]
    return bars(labels, rises, [each.spread for each in top], BLUE, "Rise in log RMSE if shuffled")


def effect(curve: EffectCurve, currency: str) -> go.Figure:
    numeric = curve.column.is_numeric
    trace = go.Scatter(
        x=curve.values if numeric else [plain(value) for value in curve.values],
        y=curve.prices,
        mode="lines+markers" if numeric or curve.column.levels else "markers",
        marker={"color": BLUE, "size": 8},
        hovertemplate=f"%{{x}}: {hover_money('y', currency)}<extra></extra>",
    )
    xaxis = {"title": plain(curve.column.title), "type": "linear" if numeric else "category"}
    return figure(trace, xaxis=xaxis, yaxis=money_axis("Typical estimate", currency))


def ratios_by_value(study: RatioStudy, currency: str) -> go.Figure:
    """Against the mean of value and price, as PRB is: price alone would tilt the cloud."""
    ratios = study.estimates / study.prices
    worth = (study.estimates / np.median(ratios) + study.prices) / 2
    tier = tiers(worth, max(1, min(10, len(worth) // 20)))
    middles = np.array(
        [np.median([worth[tier == n], ratios[tier == n]], axis=1) for n in np.unique(tier)]
    )
    rows = drawn_rows(len(ratios))
    hover = f"{hover_money('x', currency)}<br>Ratio %{{y:.3f}}"
    chart = figure(
        sale_points(worth[rows], ratios[rows], None, hover, name="Sales"),
        go.Scatter(
            x=middles[:, 0],
            y=middles[:, 1],
            name="Median ratio",
            mode="lines+markers",
            line={"color": ORANGE, "width": 3},
            hovertemplate=f"{hover}<extra></extra>",
        ),
        xaxis=money_axis("Midway between value and price", currency),
        yaxis={"title": "Value ÷ price", "range": np.quantile(ratios, [0.005, 0.995]) + _ROOM},
    )
    return chart.add_hline(1, line=GUIDE)
