"""The map of sales, and the market over time."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ..data.columns import Column
from ..data.market import Market
from ..explore.grouping import value_text
from ..explore.places import MapMeasure, SalesMap
from ..explore.trends import PriceTrend, Seasons
from ..formats import money, percent
from .maps import base_map, map_points
from .theme import (
    BLUE,
    GREY,
    ORANGE,
    RED,
    SEQUENTIAL,
    faded,
    figure,
    hover_money,
    money_axis,
    plain,
)

# The theme's diverging scale fades to the colour of the land, where small errors would vanish.
_ERROR_COLOURS = ((0, RED), (0.5, "#C3C9CF"), (1, BLUE))


def sales_map_chart(market: Market, found: SalesMap, size: Column | None, tiles: bool) -> go.Figure:
    markers, measure = found.markers, found.measure
    points = markers[["latitude", "longitude"]].to_numpy()
    tips = markers["name"].map(plain) + "<br>" + markers["value"].map(measure.text).map(plain)
    if size:
        readings = markers["size"].map(lambda value: plain(value_text(market, size, value)))
        tips += "<br>" + readings
    dots = map_points(
        points,
        hovertext=tips.to_numpy(str),
        hoverinfo="text",
        marker=_colours(measure, markers["value"].to_numpy()) | {"size": _sizes(markers["size"])},
    )
    result = base_map(points, dots, tiles=tiles, height=560, names=found.names, snug=True)
    return result.update_layout(showlegend=False, margin_b=48)


def _colours(measure: MapMeasure, values: np.ndarray) -> dict[str, Any]:
    """Prices on a log scale; the ends are clipped, or a few mansions would use up the colours."""
    if measure.is_error:
        reach = max(float(np.quantile(np.abs(values), 0.9)), 0.01)
        ticks = np.linspace(-reach, reach, 5)
        labels = [percent(tick, signed=True) for tick in ticks]
    else:
        values = np.log(values)
        low, high = np.quantile(values, [0.02, 0.98])
        ticks = np.linspace(low, max(high, low + 0.1), 4)
        labels = [plain(money(np.exp(tick), measure.currency, digits=2)) for tick in ticks]
    return {
        "color": values.astype(np.float32),
        "cmin": ticks[0],
        "cmax": ticks[-1],
        "colorscale": _ERROR_COLOURS if measure.is_error else SEQUENTIAL,
        "opacity": 0.85,
        "colorbar": {"tickvals": ticks, "ticktext": labels, "orientation": "h", "thickness": 10}
        | {"y": 0, "yanchor": "top", "len": 0.8, "outlinewidth": 0},
    }


def _sizes(values: pd.Series) -> np.ndarray | int:
    low, high = values.quantile([0.01, 0.99])
    if not high > low:
        return 7 if len(values) < 1000 else 6
    shares = ((values - low) / (high - low)).clip(0, 1).fillna(0).to_numpy(np.float32)
    return np.sqrt(3**2 + shares * (16**2 - 3**2))


def trend_chart(found: PriceTrend, currency: str) -> go.Figure:
    """The median and the index on one scale of money, over the number of sales."""
    periods, dates = found.periods, found.curve["date"]
    same = found.curve[["low", "high", "index"]] * found.typical / 100
    price = hover_money("y", currency)
    edge = {"x": dates, "mode": "lines", "line": {"width": 0}, "hoverinfo": "skip"}
    return figure(
        go.Scatter(y=same["low"], showlegend=False, **edge),
        go.Scatter(y=same["high"], fill="tonexty", fillcolor=faded(BLUE), showlegend=False, **edge),
        go.Scatter(
            x=periods.index,
            y=periods["median"],
            text=periods["name"],
            name="Median of what sold",
            mode="lines+markers",
            line={"color": ORANGE, "width": 1.5},
            marker={"size": 5},
            hovertemplate=f"%{{text}}<br>Median {price}<extra></extra>",
        ),
        go.Scatter(
            x=dates,
            y=same["index"],
            customdata=found.curve["index"],
            name="The same home (index)",
            mode="lines",
            line={"color": BLUE, "width": 3},
            hovertemplate=f"%{{x|%B %Y}}<br>{price}, index %{{customdata:.1f}}<extra></extra>",
        ),
        go.Bar(
            x=periods.index,
            y=periods["sales"],
            hovertext=periods["name"],
            yaxis="y2",
            marker={"color": faded(GREY, 0.7)},
            showlegend=False,
            hovertemplate="%{hovertext}<br>%{y:,} sales<extra></extra>",
        ),
        height=480,
        xaxis={"anchor": "y2"},
        yaxis=money_axis("Price", currency) | {"domain": [0.28, 1]},
        yaxis2={"title": {"text": "Sales"}, "domain": [0, 0.22]},
    )


def season_charts(found: Seasons) -> tuple[go.Figure, go.Figure]:
    """Sales in each calendar month, and what sells then against the trend."""
    months = [name[:3] for name in found.months.index]
    panels = [
        ("sales", "Sales in an average year", ",.3~r", faded(GREY, 0.7)),
        ("price", "Median price against the trend", "+.1~%", ORANGE),
    ]
    volume, prices = (
        figure(
            go.Bar(x=months, y=found.months[measure], marker={"color": colour}, hoverinfo="x+y"),
            height=260,
            yaxis={"title": {"text": title}, "tickformat": pattern},
        )
        for measure, title, pattern, colour in panels
    )
    return volume, prices
