"""One home's price: its reasons, its change with a fact, and an asking price beside it."""

import plotly.graph_objects as go

from ..data.wording import fact_text
from ..formats import money, percent
from ..models.valuer.model import Estimate
from ..models.valuer.reasons import Reasons
from ..pricing.what_if import Curve
from .theme import BLUE, GREEN, GREY, ORANGE, RED, faded, figure, money_axis, plain


def waterfall(reasons: Reasons, currency: str) -> go.Figure:
    """Read from the top. Bars are placed by position, as two facts may share a label."""
    amounts = [step.amount for step in reasons.steps]
    labels = [
        f"{plain(step.label)}<br><b>{plain(step.value)}</b>" if step.value else plain(step.label)
        for step in reasons.steps
    ]
    running = [reasons.typical + sum(amounts[:count]) for count in range(len(amounts) + 1)]
    span = max(running) - min(running) or reasons.typical / 10
    start = max(min(running) - span / 2, 0)
    texts = [
        money(reasons.typical, currency, digits=None),
        *(money(amount, currency, digits=None, signed=True) for amount in amounts),
        money(reasons.estimate, currency),
    ]
    bars = {
        "type": "bar",
        "orientation": "h",
        "base": [start, *map(min, running, running[1:]), start],
        "x": [reasons.typical - start, *map(abs, amounts), reasons.estimate - start],
        "marker": {"color": [GREY, *(GREEN if amount > 0 else RED for amount in amounts), BLUE]},
        "text": [plain(text) for text in texts],
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    return figure(
        bars,
        height=50 + 42 * len(texts),
        xaxis=money_axis(None, currency) | {"range": [start, max(running) + span / 2]},
        yaxis={
            "tickvals": list(range(len(texts))),
            "ticktext": ["Typical home", *labels, "<b>This home</b>"],
            "autorange": "reversed",
            "showgrid": False,
            "zeroline": False,
        },
        margin={"t": 8, "b": 32},
        dragmode=False,
    )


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
