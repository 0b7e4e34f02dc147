"""Pictures of what goes with price.

Scatters are SVG. Browsers allow few WebGL charts at once, and blank the rest.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ..data.columns import DATE_ROLES, YEAR_ROLES, Column
from ..data.market import Market
from ..explore.drivers import DIRECTIONS, Driver
from ..explore.grouping import numbers
from ..explore.outliers import Outliers
from ..explore.relation import Cloud, Level
from ..formats import counted, money, percent
from .distributions import boxes, labelled_rows, rows_height
from .predictions import sale_points
from .theme import (
    BLUE,
    GREEN,
    GREY,
    GUIDE,
    ORANGE,
    PURPLE,
    RED,
    SEQUENTIAL,
    SKY,
    faded,
    figure,
    hover_money,
    money_axis,
    plain,
)

_LEVEL_COLOURS = (BLUE, GREEN, PURPLE, SKY, ORANGE)
_MILLISECONDS_A_DAY = 86_400_000


def ranking_bars(drivers: Sequence[Driver]) -> go.Figure:
    bars = []
    for direction, colour in zip(DIRECTIONS, (BLUE, ORANGE, GREY, GREEN), strict=True):
        rows = [row for row, driver in enumerate(drivers) if driver.direction == direction]
        bars.append(
            go.Bar(
                x=[drivers[row].strength for row in rows],
                y=rows,
                text=[percent(drivers[row].strength) for row in rows],
                name=direction,
                orientation="h",
                textposition="outside",
                cliponaxis=False,
                marker={"color": colour},
                hoverinfo="skip",
            )
        )
    return figure(
        *(bar for bar in bars if bar.y),
        height=rows_height(len(drivers)),
        barmode="overlay",
        showlegend=True,
        xaxis={
            "title": {"text": "Share of price differences"},
            "tickformat": ".0%",
            "range": [0, max(0.1, drivers[0].strength * 1.15)],
            "fixedrange": True,
        },
        yaxis=labelled_rows([driver.column.label for driver in drivers]),
    )


def level_chart(levels: Sequence[Level], currency: str, violin: bool, log: bool) -> go.Figure:
    prices = np.concatenate([level.prices for level in levels])
    outlines = [
        go.Violin(
            x=level.prices.astype(np.float32),
            y0=row,
            orientation="h",
            width=0.9,
            spanmode="hard",
            points=False,
            line={"color": BLUE, "width": 1},
            fillcolor=faded(BLUE, 0.15),
            hoverinfo="skip",
        )
        for row, level in enumerate(levels if violin else ())
    ]
    return figure(
        *outlines,
        boxes([level.box for level in levels], width=0.18 if violin else 0.6),
        height=max(260, rows_height(len(levels)) + 14 * len(levels) * violin),
        showlegend=False,
        xaxis=_price_axis(prices, currency, log) | {"showgrid": True},
        yaxis=labelled_rows(
            [f"{level.label[:20]} ({counted(level.count, 'sale')})" for level in levels]
        ),
    )


def cloud_chart(
    market: Market, cloud: Cloud, colour: str | None, log_across: bool, log_price: bool
) -> go.Figure:
    trend = go.Scatter(
        x=cloud.trend.index,
        y=cloud.trend.to_numpy(),
        name="Median price",
        mode="lines",
        line={"color": RED, "width": 3},
        hovertemplate=f"Median {hover_money('y', market.currency)}<extra></extra>",
    )
    return figure(
        *_coloured_dots(market, cloud, market.column(colour) if colour else None),
        trend,
        height=480,
        xaxis=_column_axis(market, cloud.column, log_across),
        yaxis=_price_axis(market.prices, market.currency, log_price),
    ).update_layout(legend_itemsizing="constant")


def _coloured_dots(market: Market, cloud: Cloud, by: Column | None) -> list[go.Scatter]:
    rows = cloud.rows
    if by is None:
        return [_dots(market, cloud.column, rows, "Sales", BLUE)]
    values = market.sales[by.name].iloc[rows]
    if by.is_numeric:
        rest = values.isna().to_numpy()
        traces = [_dots(market, cloud.column, rows[~rest], "Sales", BLUE)]
        traces[0].update(showlegend=False, marker=_shaded(by, values.dropna()))
    else:
        commonest = list(values.value_counts().index[: len(_LEVEL_COLOURS)])
        commonest = [level for level in by.levels if level in commonest] or commonest
        rest = ~values.isin(commonest).to_numpy()
        traces = [
            _dots(market, cloud.column, rows[(values == level).to_numpy()], level, colour)
            for level, colour in zip(commonest, _LEVEL_COLOURS, strict=False)
        ]
    others = _dots(market, cloud.column, rows[rest], "Other or unknown", GREY)
    return [trace for trace in (others, *traces) if len(trace.y)]


def _shaded(column: Column, values: pd.Series) -> dict[str, Any]:
    return {
        "color": values.to_numpy(np.float32),
        "cmin": values.quantile(0.02),
        "cmax": values.quantile(0.98),
        "colorscale": SEQUENTIAL,
        "opacity": 0.75,
        "colorbar": {"title": {"text": plain(column.title), "side": "right"}, "thickness": 10},
    }


def outlier_chart(market: Market, found: Outliers) -> go.Figure:
    """Each dot's `customdata` is its sale's id, as text, which a browser can't round."""
    excluded = ~market.trainable[found.drawn]
    unusual = np.isin(found.drawn, found.flagged)
    kinds = [
        (~unusual & ~excluded, "Usual", BLUE, {}),
        (unusual & ~excluded, "Unusual", ORANGE, {"size": 8, "color": ORANGE, "symbol": "diamond"}),
        (excluded, "Excluded from training", RED, {"size": 9, "color": RED, "symbol": "x"}),
    ]
    traces = [
        _dots(market, found.across, found.drawn[mask], name, colour).update(
            marker=marker, customdata=market.sales.index[found.drawn[mask]].to_numpy().astype(str)
        )
        for mask, name, colour, marker in kinds
        if mask.any()
    ]
    traces += [
        go.Scatter(
            x=edge.index, y=edge, mode="lines", line=GUIDE, showlegend=False, hoverinfo="skip"
        )
        for _, edge in found.band.items()
    ]
    by_size = not found.band.empty
    return figure(
        *traces,
        height=440,
        dragmode="select",
        xaxis=_column_axis(market, found.across, log=by_size),
        yaxis=_price_axis(market.prices, market.currency, log=True),
    )


def _dots(
    market: Market, across: Column | None, rows: np.ndarray, name: str, colour: str
) -> go.Scatter:
    if across is None:
        x, reading = market.prices.argsort().argsort()[rows] + 1, "Rank %{x:,}"
    elif across.role in DATE_ROLES:
        # At noon, so that rounding to single precision can't move a sale into the month before.
        x, reading = (numbers(market, across)[rows] + 0.5) * _MILLISECONDS_A_DAY, "%{x|%B %Y}"
    else:
        pattern = "d" if across.role in YEAR_ROLES else ",.6~r"
        x, reading = numbers(market, across)[rows], f"{plain(across.title)}: %{{x:{pattern}}}"
    return sale_points(
        x,
        market.prices[rows],
        market.names(market.sales.iloc[rows]).tolist(),
        f"{reading}<br>Sold for {hover_money('y', market.currency)}",
        name=plain(name),
        marker={"color": faded(colour, 0.55), "size": 5 if len(market) > 600 else 7},
    )


def _column_axis(market: Market, column: Column | None, log: bool) -> dict[str, Any]:
    if column is None:
        return {"title": {"text": "Sales, from the cheapest to the costliest"}, "zeroline": False}
    axis = {"title": {"text": plain(column.title)}, "zeroline": False, "exponentformat": "B"}
    if column.role in DATE_ROLES:
        return axis | {"type": "date"}
    return axis | _log_scale(numbers(market, column)) if log else axis


def _price_axis(prices: np.ndarray, currency: str, log: bool) -> dict[str, Any]:
    axis = money_axis("Sale price", currency) | {"zeroline": False}
    return axis | _log_scale(prices, currency) if log else axis


def _log_scale(values: np.ndarray, currency: str = "") -> dict[str, Any]:
    """Plotly's own ticks between powers of ten are crowded, and drop their zeros."""
    low, high = np.log10(np.quantile(values[values > 0], [0, 1]))
    if high - low < 0.4:
        return {"type": "log"}
    steps = [1, 1.5, 2, 3, 5, 7] if high - low < 1 else [1, 2, 5] if high - low < 3 else [1]
    ticks = np.outer(10 ** np.arange(np.floor(low), high + 1), steps).ravel()
    labels = [plain(money(tick, currency)) for tick in ticks]
    return {"type": "log", "tickvals": ticks, "ticktext": labels}
