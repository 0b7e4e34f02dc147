"""Pictures that help a broker to choose: the trade-off, the weights, bias and costs."""

import numpy as np
import plotly.graph_objects as go

from ...broker.approaches import STRENGTHS, Fit
from ...broker.bias import TENTHS, BiasReading
from ...broker.costs import Advice
from ...broker.scores import Comparison, FitErrors
from ...broker.tradeoff import TradeOff
from ..predictions import drawn_rows, sale_points
from ..theme import (
    BLUE,
    GREEN,
    GREY,
    GUIDE,
    ORANGE,
    faded,
    figure,
    hover_money,
    money_axis,
    signed_money_axis,
)

_ENDS = {STRENGTHS[0]: "OLS", STRENGTHS[-1]: f"Strength {STRENGTHS[-1]:g}"}


def trade_off_curve(comparison: Comparison, trade: TradeOff) -> go.Figure:
    currency = comparison.study.market.currency
    hover = (
        f"<b>%{{hovertext}}</b><br>Ordinary homes {hover_money('x', currency)}"
        f"<br>Costly homes {hover_money('y', currency)}<extra></extra>"
    )

    def points(scores: dict[Fit, FitErrors], **options: object) -> go.Scatter:
        return go.Scatter(
            x=[score.rmse_other for score in scores.values()],
            y=[score.rmse_costly for score in scores.values()],
            hovertext=["OLS" if fit.is_ols else fit.label for fit in scores],
            hovertemplate=hover,
            **{"mode": "markers"} | options,
        )

    curve = points(
        trade.curve,
        name=next(iter(trade.curve)).approach.label,
        mode="lines+markers+text",
        text=[_ENDS.get(fit.strength, "") for fit in trade.curve],
        textposition="bottom left",
        line={"color": BLUE},
        cliponaxis=False,
    )
    # A label near the left edge runs inwards, clear of the axis.
    middle = np.median(curve.x)
    others = points(
        trade.others,
        mode="markers+text",
        text=[fit.label for fit in trade.others],
        textposition=[
            "top right" if score.rmse_other < middle else "top center"
            for score in trade.others.values()
        ],
        marker={"color": GREY, "size": 8, "symbol": "square"},
        showlegend=False,
        cliponaxis=False,
    )
    chosen = points(
        {comparison.fit: comparison.scores(comparison.fit)},
        name="Your setting",
        marker={"color": ORANGE, "size": 20, "symbol": "circle-open", "line": {"width": 3}},
    )
    return figure(
        curve,
        chosen,
        others,
        height=480,
        xaxis=money_axis("Error on ordinary homes", currency),
        yaxis=money_axis("Error on costly homes", currency),
    )


def weights_by_price(prices: np.ndarray, weights: np.ndarray, currency: str) -> go.Figure:
    rows = drawn_rows(len(prices))
    hover = f"Sold for {hover_money('x', currency)}<br>Counts as %{{y:.2f}} sales"
    return figure(
        sale_points(prices[rows], weights[rows] / weights.mean(), None, hover, name="WLS"),
        go.Scatter(
            x=[prices[rows].min(), prices[rows].max()],
            y=[1, 1],
            mode="lines",
            name="OLS",
            line=GUIDE,
            hoverinfo="skip",
        ),
        height=300,
        xaxis=money_axis("Sale price", currency),
        yaxis={"title": {"text": "How much the sale counts"}, "rangemode": "tozero"},
    )


def bias_by_tenth(reading: BiasReading, grouping: str, currency: str) -> go.Figure:
    """Both groupings get the same scale."""
    every = np.array([list(sides.values()) for sides in reading.biases.values()])
    span = 1.08 * np.array([min(every.min(), 0), max(every.max(), 0)])
    bars = [
        go.Bar(
            x=np.arange(1, TENTHS + 1),
            y=biases,
            name=side,
            marker={"color": colour},
            hovertemplate=f"Tenth %{{x}}: {hover_money('y', currency)}",
        )
        for (side, biases), colour in zip(
            reading.biases[grouping].items(), (BLUE, ORANGE), strict=True
        )
    ]
    return figure(
        *bars,
        xaxis={"title": {"text": f"Tenth {grouping}, cheapest first"}, "dtick": 1},
        yaxis=signed_money_axis("Too low  ←  Bias  →  Too high", currency, *span),
    )


def strategy_costs(advice: Advice, currency: str) -> go.Figure:
    strategies = advice.strategies
    return figure(
        go.Bar(
            x=[item.cost for item in strategies],
            y=[item.label.replace(", ", ",<br>") for item in strategies],
            orientation="h",
            marker={
                "color": [
                    GREEN if item.as_good_as_best else faded(GREY, 0.6) for item in strategies
                ]
            },
            error_x={
                "array": [item.high - item.cost for item in strategies],
                "arrayminus": [item.cost - item.low for item in strategies],
                "color": ORANGE,
            },
            hovertemplate=f"%{{y}}: {hover_money('x', currency)}<extra></extra>",
        ),
        height=320,
        xaxis=money_axis("Expected cost for each home", currency),
        yaxis={"autorange": "reversed", "ticksuffix": " "},
    )
