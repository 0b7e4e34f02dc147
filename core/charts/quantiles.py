"""The normal Q-Q plot."""

from statistics import NormalDist

import numpy as np
import plotly.graph_objects as go

from .theme import BLUE, GUIDE, figure, plain

_BODY_POINTS = 100
_TAIL_POINTS = 25


def qq_plot(values: np.ndarray, title: str = "Observed value", height: int = 380) -> go.Figure:
    """Bell-shaped values lie on the line, which passes through the quartiles.

    Of many values, both tails are drawn in full and the middle is thinned.
    """
    ordered = np.sort(values[np.isfinite(values)])
    count = len(ordered)
    tail = np.arange(count if count <= _BODY_POINTS + 2 * _TAIL_POINTS else _TAIL_POINTS)
    normal = NormalDist()
    edge = -normal.inv_cdf(0.5 / count)
    body = [int(normal.cdf(score) * count) for score in np.linspace(-edge, edge, _BODY_POINTS)]
    ranks = np.unique(np.concatenate([tail, body, count - 1 - tail]))
    scores = np.array([normal.inv_cdf((rank + 0.5) / count) for rank in ranks])

    lower, upper = np.quantile(ordered, [0.25, 0.75])
    ends = scores[[0, -1]]
    line = (lower + upper) / 2 + ends * (upper - lower) / (2 * normal.inv_cdf(0.75))
    return figure(
        go.Scatter(
            x=scores,
            y=ordered[ranks],
            mode="markers",
            marker={"color": BLUE, "size": 5},
            hovertemplate="%{y:,.4~r}<extra></extra>",
        ),
        go.Scatter(x=ends, y=line, mode="lines", line=GUIDE, hoverinfo="skip"),
        height=height,
        showlegend=False,
        xaxis={"title": {"text": "Standard deviations on a bell curve"}, "zeroline": False},
        yaxis={"title": {"text": plain(title)}, "exponentformat": "B", "zeroline": False},
    )
