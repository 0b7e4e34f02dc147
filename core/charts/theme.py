"""One look for every chart. The colours are Okabe and Ito's, which suit colour-blind readers."""

from typing import Any

import plotly.graph_objects as go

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


def faded(colour: str, opacity: float = 0.2) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def plain(text: object) -> str:
    """Users' text for a chart. Plotly would read tags, `$…$` and `%{…}` in it as markup."""
    escaped = str(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return escaped.replace("$", "&#36;").replace("%{", "&#37;{")


def money_axis(title: str, currency: str) -> dict[str, Any]:
    return {"title": {"text": plain(title)}, "tickprefix": plain(currency), "exponentformat": "B"}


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
