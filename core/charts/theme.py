"""One look for every chart. The colours are Okabe and Ito's, which suit colour-blind readers."""

import math
import re
from html import unescape
from typing import Any

import plotly.graph_objects as go

from ..formats import money, round_step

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
# Readable on light and dark. The dashboard shows text of this colour in its theme's own.
INK = "rgb(119, 130, 141)"
_RULE, _CLEAR = "rgba(128,138,148,0.22)", "rgba(0,0,0,0)"
_AXIS = {"automargin": True, "gridcolor": _RULE, "zerolinecolor": _RULE, "title_standoff": 12}
_ACROSS = _AXIS | {"showgrid": False, "zeroline": False}
_LAYOUT = {
    "template": "none",
    "colorway": PALETTE,
    "paper_bgcolor": _CLEAR,
    "plot_bgcolor": _CLEAR,
    "font": {"family": "'Source Sans', sans-serif", "size": 12, "color": INK},
    "hoverlabel": {"bgcolor": "#1B2733", "bordercolor": GREY, "font": {"color": "white"}},
    "modebar": {"bgcolor": _CLEAR, "color": INK, "activecolor": BLUE},
    "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
}
_FEWEST_TICKS = 3
_MULTIPLES = ((1e9, "B"), (1e6, "M"), (1e3, "k"))


def faded(colour: str, opacity: float = 0.2) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def plain(text: object) -> str:
    """Users' text for a chart. Plotly would read tags, `$…$` and `%{…}` in it as markup."""
    escaped = str(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return escaped.replace("$", "&#36;").replace("%{", "&#37;{")


def money_axis(title: str | None, currency: str) -> dict[str, Any]:
    axis = {"tickprefix": plain(currency), "exponentformat": "B"}
    return axis | {"title": {"text": plain(title)}} if title else axis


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


class _Chart(go.Figure):
    """Streamlit hands Plotly each chart twice, and Plotly draws it again unless it sees no change.

    It takes any template, and any array packed as binary, for a change.
    """

    def to_dict(self) -> dict[str, Any]:
        layout = self.layout.to_plotly_json() | {"datarevision": 1}
        del layout["template"]
        return {"data": [trace.to_plotly_json() for trace in self.data], "layout": layout}


def figure(*traces: Any, height: int = 380, **layout: Any) -> go.Figure:
    """A figure with no background of its own, so it suits either theme."""
    across, up = _ACROSS | layout.get("xaxis", {}), _AXIS | layout.get("yaxis", {})
    # Margins that turn out too small are widened, at the cost of one more drawing.
    margin = {"l": _left_margin(up), "r": 28, "t": 42, "b": 58, "pad": 6} | layout.get("margin", {})
    axes = {name: _AXIS | axis for name, axis in layout.items() if name.startswith("yaxis")}
    axes |= {"xaxis": across, "yaxis": up, "margin": margin}
    return _Chart(list(traces), _LAYOUT | layout | axes | {"height": height})


def _left_margin(axis: dict[str, Any]) -> int:
    lines = [line for label in axis.get("ticktext", ()) for line in label.split("<br>")]
    letters = max((len(unescape(re.sub("<.*?>", "", line))) for line in lines), default=6)
    return 14 + 6 * letters + 34 * ("title" in axis) if axis.get("visible", True) else 8
