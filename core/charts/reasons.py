"""The steps from the typical home's price to one home's."""

import plotly.graph_objects as go

from ..formats import money
from ..models.valuer.reasons import Reasons
from .theme import BLUE, GREEN, GREY, RED, figure, money_axis, plain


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
