"""Charts of the model lab."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ..models.lab import Entry
from ..models.lab.studies import ChoiceEffect, EliminationStep
from ..models.lab.tuning import Attempt
from .theme import BLUE, GREY, ORANGE, RED, faded, figure, plain

_ERROR = "Log RMSE (lower is better)"


def bars(
    labels: Sequence[str],
    values: Sequence[float],
    spreads: Sequence[float],
    colours: str | Sequence[str],
    title: str,
) -> go.Figure:
    """Bars with whiskers, the first at the top."""
    names = [plain(label) for label in labels]
    trace = go.Bar(
        x=list(values),
        y=list(range(len(names))),
        orientation="h",
        error_x={"array": list(spreads), "color": GREY, "thickness": 1.2, "width": 3},
        marker={"color": colours},
        hovertext=names,
        hovertemplate="%{hovertext}<br>%{x:.4f}<extra></extra>",
    )
    return figure(
        trace,
        height=90 + 24 * len(names),
        xaxis={"title": {"text": title}},
        yaxis={"tickvals": trace.y, "ticktext": names, "autorange": "reversed", "zeroline": False},
        margin={"t": 8},
    )


def standings(leaderboard: Sequence[Entry]) -> go.Figure:
    scores = [entry.score for entry in leaderboard]
    chart = bars(
        [entry.name for entry in leaderboard],
        [score.rmsle for score in scores],
        [score.spread for score in scores],
        [BLUE] + [faded(BLUE, 0.45)] * (len(scores) - 1),
        _ERROR,
    )
    # One hopeless model runs off the edge, rather than squashing the rest.
    edge = min(max(score.rmsle + score.spread for score in scores), 3 * scores[0].rmsle)
    return chart.update_xaxes(range=[0, 1.02 * edge])


def effect_bars(effects: Sequence[ChoiceEffect]) -> go.Figure:
    effects = sorted(effects, key=lambda effect: effect.change)
    return bars(
        [effect.label for effect in effects],
        [effect.change for effect in effects],
        [2 * effect.error for effect in effects],
        [(RED if it.change > 0 else BLUE) if it.is_clear else faded(GREY, 0.6) for it in effects],
        "Change in log RMSE",
    )


def error_curve(curve: Sequence[EliminationStep]) -> go.Figure:
    trace = go.Scatter(
        x=[step.count for step in curve],
        y=[step.rmsle for step in curve],
        error_y={"array": [step.spread for step in curve], "color": faded(BLUE, 0.4), "width": 0},
        mode="lines+markers",
        line={"color": BLUE},
        hovertemplate="%{x} facts: %{y:.4f}<extra></extra>",
    )
    return figure(trace, height=320, xaxis={"title": "Facts kept"}, yaxis={"title": _ERROR})


def correlation_grid(correlations: pd.DataFrame) -> go.Figure:
    names = [plain(name) for name in correlations.columns]
    trace = go.Heatmap(
        z=correlations.to_numpy().round(3),
        x=names,
        y=names,
        colorscale=[[0, "#EAF2F8"], [1, BLUE]],
        texttemplate="%{z:.2f}",
        showscale=False,
        xgap=2,
        ygap=2,
        hovertemplate="%{y} and %{x}: %{z:.3f}<extra></extra>",
    )
    yaxis = {"autorange": "reversed", "showgrid": False}
    return figure(trace, height=150 + 34 * len(names), yaxis=yaxis, margin={"t": 8})


def tuning_history(attempts: Sequence[Attempt]) -> go.Figure:
    seconds = [attempt.seconds_in for attempt in attempts]
    errors = np.array([attempt.rmsle for attempt in attempts])
    settings = ["<br>".join(it.recipe.details()) or "Default settings" for it in attempts]
    return figure(
        go.Scatter(
            x=seconds,
            y=errors,
            name="Attempts",
            mode="markers",
            marker={"color": faded(BLUE, 0.7), "size": 8},
            text=settings,
            hovertemplate="<b>%{y:.4f}</b><br>%{text}<extra></extra>",
        ),
        go.Scatter(
            x=seconds,
            y=np.minimum.accumulate(errors),
            name="Best so far",
            mode="lines",
            line={"color": ORANGE, "shape": "hv"},
            hoverinfo="skip",
        ),
        xaxis={"title": "Seconds", "rangemode": "tozero"},
        yaxis={"title": _ERROR},
    )


def loss_curves(losses: np.ndarray) -> go.Figure:
    epochs = np.arange(1, len(losses) + 1)
    lines = (("Training", BLUE, "dot"), ("Validation", ORANGE, "solid"))
    return figure(
        *(
            go.Scatter(x=epochs, y=loss, name=name, line={"color": colour, "dash": dash})
            for loss, (name, colour, dash) in zip(losses.T, lines, strict=True)
        ),
        height=320,
        xaxis={"title": "Epoch (one pass over the sales)"},
        yaxis={"title": "Loss (share of variance left)", "rangemode": "tozero"},
    ).update_traces(mode="lines", hovertemplate="%{y:.4f}")
