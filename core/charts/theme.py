"""One look for every chart. The colours are Okabe and Ito's, which suit colour-blind readers."""

import math
from typing import Any

import plotly.graph_objects as go

from ..analysis.grouping import round_step
from ..formats import money

BLUE = "#2B83BA"
ORANGE = "#E69F00"
GREEN = "#009E73"
RED = "#D55E00"
PURPLE = "#CC79A7"
SKY = "#56B4E9"
GREY = "#8A949E"
PALETTE = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY)
SEQUENTIAL = "Viridis"
DIVERGING = ((0.0, RED), (0.5, "#E4E7EA"), (1.0, BLUE))
# A line to compare against, such as the one on which an estimate equals the price.
GUIDE = {"color": GREY, "dash": "dash", "width": 1.5}
_FEWEST_TICKS = 3
_MULTIPLES = ((1e9, "B"), (1e6, "M"), (1e3, "k"))


def faded(colour: str, opacity: float = 0.2) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def plain(text: object) -> str:
    """Users' text for a chart. Plotly would read tags, `$…$` and `%{…}` in it as markup."""
    escaped = str(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return escaped.replace("$", "&#36;").replace("%{", "&#37;{")


def money_axis(title: str, currency: str) -> dict[str, Any]:
    return {"title": {"text": plain(title)}, "tickprefix": plain(currency), "exponentformat": "B"}


def signed_money_axis(title: str, currency: str, low: float, high: float) -> dict[str, Any]:
    """Its ticks are written here, since Plotly would put the currency before the minus sign."""
    step = round_step((high - low) / _FEWEST_TICKS or 1)
    ticks = [count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1)]
    labels = [plain(_short_money(tick, currency)) for tick in ticks]
    return money_axis(title, "") | {"range": (low, high), "tickvals": ticks, "ticktext": labels}


def _short_money(amount: float, currency: str) -> str:
    size, letter = next((pair for pair in _MULTIPLES if abs(amount) >= pair[0]), (1, ""))
    return money(amount / size, currency) + letter


def hover_money(field: str, currency: str) -> str:
    """The part of a hover template that shows `field` as money."""
    return f"{plain(currency)}%{{{field}:,.4~r}}"


def figure(*traces: Any, height: int = 380, **layout: Any) -> go.Figure:
    """A figure with no background or text colour of its own, so it suits either theme."""
    base = {
        "template": "none",
        "height": height,
        "colorway": PALETTE,
        "margin": {"l": 8, "r": 8, "t": 32, "b": 8},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
    }
    result = go.Figure(list(traces), base | layout)
    return result.update_xaxes(automargin=True).update_yaxes(automargin=True)
