"""One home's price against one of its facts, and against an asking price."""

import plotly.graph_objects as go

from ..data.wording import fact_text
from ..formats import money, percent
from ..models.valuer.model import Estimate
from ..pricing.what_if import Curve
from .theme import BLUE, ORANGE, faded, figure, money_axis, plain


def price_curve(curve: Curve, currency: str) -> go.Figure:
    """A line for a number and a row for each category, with the home as it is in orange."""
    names = [plain(fact_text(curve.column, value)) for value in curve.values]
    prices = [plain(money(price, currency)) for price in curve.prices]
    own = [value == curve.own for value in curve.values]
    points = {
        "hovertext": [f"{name}: {price}" for name, price in zip(names, prices, strict=True)],
        "hoverinfo": "text",
        "text": ["This home" if mine else "" for mine in own],
        "cliponaxis": False,
        "marker": {"color": [ORANGE if mine else BLUE for mine in own], "opacity": 1},
    }
    axis = money_axis("Estimate", currency)
    if curve.column.is_numeric:
        line = go.Scatter(points, x=curve.values, y=curve.prices, mode="lines+markers+text")
        line.update(marker_size=[14 if mine else 5 for mine in own], textposition="top left")
        title = {"title": {"text": plain(curve.column.title)}, "exponentformat": "none"}
        return figure(line, xaxis=title, yaxis=axis, dragmode=False)
    dots = go.Scatter(points, x=curve.prices, mode="markers+text", y0=0, dy=1)
    dots.update(marker_size=12, textposition="middle right")
    rows = {"tickvals": list(range(len(names))), "ticktext": names, "zeroline": False}
    return figure(dots, height=130 + 26 * len(names), xaxis=axis, yaxis=rows, dragmode=False)


def asking_in_range(estimate: Estimate, asking: float | None, currency: str) -> go.Figure:
    band = go.Scatter(
        x=[estimate.low, estimate.high],
        y=[0, 0],
        mode="lines",
        line={"color": faded(BLUE, 0.25), "width": 26},
        name=f"{percent(estimate.level)} range",
    )
    marks = [
        go.Scatter(
            x=[price],
            y=[0],
            mode="markers+text",
            text=[f"{name}<br><b>{plain(money(price, currency))}</b>"],
            textposition=side,
            marker={"color": colour, "size": 18, "symbol": symbol},
            cliponaxis=False,
            showlegend=False,
        )
        for name, price, colour, symbol, side in (
            ("Estimate", estimate.price, BLUE, "circle", "bottom center"),
            ("Asking", asking, ORANGE, "diamond", "top center"),
        )
        if price
    ]
    low, high = min(estimate.low, asking or estimate.low), max(estimate.high, asking or 0)
    room = (high - low) / 7
    return figure(
        band,
        *marks,
        height=200,
        xaxis=money_axis(None, currency) | {"range": [low - room, high + room]},
        yaxis={"visible": False},
        showlegend=True,
        hovermode=False,
        dragmode=False,
    )
