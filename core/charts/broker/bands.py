"""Each fit's unseen sales inside its bands, on shared axes."""

from dataclasses import dataclass, replace

import numpy as np
import plotly.graph_objects as go

from ...broker.approaches import OLS, Fit
from ...broker.findings import error_summary
from ...broker.quotes import FLAT_RULE
from ...broker.scores import Comparison
from ...formats import percent
from ...stats.splits import thinned
from ..predictions import diagonal, sale_points
from ..theme import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    RED,
    faded,
    figure,
    hover_money,
    money_axis,
    signed_money_axis,
)

_ORDINARY = {"marker": {"color": faded(BLUE, 0.5), "size": 4.5}, "showlegend": False}
_COSTLY = {"marker": {"color": faded(ORANGE, 0.85), "size": 6, "symbol": "diamond"}}
_BAND_POINTS = 24
# A chart is redrawn with each move of the slider, and a browser's time goes on its dots.
_MOST_POINTS = 600
# An axis reaches this many times the span of the middle 98% beyond either end of it.
_FENCE = 0.75


@dataclass(frozen=True, eq=False)
class Canvas:
    """The sales to draw, and axes that suit every strength, so that the slider moves no axis."""

    rows: np.ndarray
    names: np.ndarray
    prices: tuple[float, float]
    errors: tuple[float, float]
    legend: str


@dataclass(frozen=True, eq=False)
class Panel:
    title: str
    summary: str
    against_actual: go.Figure
    residual_bands: go.Figure


def draw_panels(comparison: Comparison) -> tuple[dict[Fit, Panel], str]:
    """A panel for OLS and for each tested fit, and how to read them."""
    canvas = _canvas(comparison)
    fits = (OLS, *comparison.tested)
    return {fit: _panel(replace(comparison, fit=fit), canvas) for fit in fits}, canvas.legend


def _canvas(comparison: Comparison) -> Canvas:
    study = comparison.study
    rows = thinned(np.arange(len(study.prices)), _MOST_POINTS)
    prices = study.prices[rows]
    tested = (study.ols, *comparison.tested.values())
    estimates = np.array([quotes.estimates[rows] for quotes in tested])
    price_span, cut = _span(np.maximum(np.append(estimates, np.tile(prices, len(tested))), 0))
    (lowest, highest), also_cut = _span(prices - estimates)
    rule = 2.5 * study.ols.deviations.max()
    legend = "Each dot is a sale. Above the dashed line, it sold for more than its estimate."
    if len(rows) < len(study.prices):
        legend += f" A random {len(rows):,} are drawn."
    if cut or also_cut:
        legend += " The wildest few may lie off the charts, but count in every figure."
    names = study.market.names(study.market.sales.iloc[study.scored[rows]]).to_numpy()
    return Canvas(rows, names, price_span, (min(lowest, -rule), max(highest, rule)), legend)


def _span(values: np.ndarray) -> tuple[tuple[float, float], bool]:
    """An axis that a few wild values can't stretch, and whether it leaves any out."""
    low, high = np.quantile(values, [0.01, 0.99])
    inside = values[np.abs(values - (low + high) / 2) <= (0.5 + _FENCE) * (high - low)]
    margin = 0.03 * np.ptp(inside)
    return (float(inside.min() - margin), float(inside.max() + margin)), inside.size < values.size


def _panel(comparison: Comparison, canvas: Canvas) -> Panel:
    fit, currency = comparison.fit, comparison.study.market.currency
    quotes, prices = comparison.quotes(fit), comparison.study.prices
    x, below, above = _smooth_band(comparison, canvas)
    x_axis = money_axis("Estimate", currency) | {"range": canvas.prices, "zeroline": False}
    against_actual = figure(
        _band(x, x + below, x + above, f"{percent(comparison.level)} range"),
        *_dots(comparison, canvas, prices, "Sold for", legend=True),
        diagonal(*canvas.prices, showlegend=False),
        xaxis=x_axis,
        yaxis=x_axis | money_axis("Sale price", currency),
    )
    residual_bands = figure(
        _band(x, below, above, "Proper range"),
        *_dots(comparison, canvas, prices - quotes.estimates, "Difference", legend=False),
        _flat_rule(FLAT_RULE[comparison.level], quotes.deviations.mean(), canvas),
        xaxis=x_axis,
        yaxis=signed_money_axis("Sale price minus estimate", currency, *canvas.errors)
        | {"zerolinecolor": GREY},
    )
    title = f"WLS: {fit.label.lower()}" if fit.is_weighted else fit.label
    return Panel(title, error_summary(comparison), against_actual, residual_bands)


def _dots(
    comparison: Comparison, canvas: Canvas, heights: np.ndarray, height: str, legend: bool
) -> list[go.Scatter]:
    currency = comparison.study.market.currency
    hover = f"Estimate {hover_money('x', currency)}<br>{height} {hover_money('y', currency)}"
    x, y = comparison.quotes(comparison.fit).estimates[canvas.rows], heights[canvas.rows]
    costly = comparison.costly[canvas.rows]
    styles = (_ORDINARY, _COSTLY | {"name": "Costly homes", "showlegend": legend})
    return [
        sale_points(x[rows], y[rows], canvas.names[rows].tolist(), hover, **style)
        for rows, style in zip((~costly, costly), styles, strict=True)
    ]


def _flat_rule(multiple: float, deviation: float, canvas: Canvas) -> go.Scatter:
    half = multiple * deviation
    return go.Scatter(
        x=[*canvas.prices, None, *canvas.prices],
        y=[half, half, None, -half, -half],
        mode="lines",
        name=f"Flat rule, ±{multiple:g} SD",
        line={"color": RED, "dash": "dot", "width": 1.5},
        hoverinfo="skip",
    )


def _smooth_band(comparison: Comparison, canvas: Canvas) -> list[np.ndarray]:
    """Estimates, and the band's usual reach below and above each. Every home has its own band."""
    quotes = comparison.quotes(comparison.fit)
    estimates = quotes.estimates[canvas.rows]
    reaches = np.array(quotes.band(comparison.level))[:, canvas.rows] - estimates
    ends = np.quantile(estimates, [0.001, 0.999], method="nearest")
    first, last = np.clip(ends, *canvas.prices)
    x = np.linspace(first, last, _BAND_POINTS)
    # Tails that fall off slowly give a value even where no sale is near.
    nearness = (1 + np.square((x[:, None] - estimates) / (np.ptp(x) / 10 or 1))) ** -4
    return [x, *(reaches @ nearness.T / nearness.sum(axis=1))]


def _band(x: np.ndarray, low: np.ndarray, high: np.ndarray, name: str) -> go.Scatter:
    return go.Scatter(
        x=np.append(x, x[::-1]),
        y=np.append(low, high[::-1]),
        mode="lines",
        name=name,
        fill="toself",
        fillcolor=faded(GREEN, 0.16),
        line={"width": 0},
        hoverinfo="skip",
    )
