"""Pictures of how prices and other columns spread, and of what is missing."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ..explore.distribution import Box, ColumnShape, PriceShape, shape_text
from ..explore.missing import Gaps
from ..formats import number
from .theme import BLUE, GREEN, GREY, ORANGE, faded, figure, hover_money, money_axis, plain

_MOST_STRAYS = 60
MOST_GAPS = 25
_ROW_PIXELS = 24
# A small histogram's share of its row's height, and of the figure's width.
_PANEL_HEIGHT, _PANEL_WIDTH = 0.6, 0.46


def labelled_rows(labels: Sequence[str]) -> dict[str, Any]:
    """An axis with row 0 on top. Plotly's own category axis would merge labels that are alike."""
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": [plain(label if len(label) <= 34 else f"{label[:33]}…") for label in labels],
        "range": [len(labels) - 0.4, -0.6],
        "showgrid": False,
        "zeroline": False,
        "fixedrange": True,
    }


def rows_height(rows: int) -> int:
    return 110 + _ROW_PIXELS * rows


def boxes(found: Sequence[Box], **options: Any) -> go.Box:
    """Horizontal boxes on rows 0, 1, ..., from figures worked out on every sale."""
    return go.Box(
        y=list(range(len(found))),
        lowerfence=[box.low for box in found],
        q1=[box.lower for box in found],
        median=[box.median for box in found],
        q3=[box.upper for box in found],
        upperfence=[box.high for box in found],
        orientation="h",
        line={"color": BLUE, "width": 1.5},
        fillcolor=faded(BLUE, 0.25),
        showlegend=False,
        hoverinfo="x",
        xhoverformat=",.4~r",
        **options,
    )


def price_histogram(shape: PriceShape) -> go.Figure:
    """The histogram with the bell curve of the same mean and spread, under a box plot."""
    edges, values = shape.histogram.edges, shape.values
    grid, width = np.linspace(edges[0], edges[-1], 150), edges[1] - edges[0]
    scores = (grid - values.mean()) / values.std()
    bell = np.exp(-(scores**2) / 2) / np.sqrt(2 * np.pi) / values.std() * width * len(values)
    strays = np.unique(values[(values < shape.box.low) | (values > shape.box.high)])
    strays = strays[np.linspace(0, len(strays) - 1, min(len(strays), _MOST_STRAYS)).astype(int)]
    return figure(
        go.Bar(
            x=edges[:-1] + width / 2,
            y=shape.histogram.counts,
            name="Sales",
            marker={"color": faded(BLUE, 0.8)},
            hovertemplate=f"%{{y:,}} sales near {hover_money('x', shape.currency)}<extra></extra>",
        ),
        go.Scatter(x=grid, y=bell, name="Bell curve", line={"color": ORANGE}, hoverinfo="skip"),
        boxes([shape.box], yaxis="y2"),
        go.Scatter(
            x=strays,
            y=np.zeros(len(strays)),
            yaxis="y2",
            mode="markers",
            marker={"color": faded(BLUE, 0.5), "size": 4},
            showlegend=False,
            hovertemplate=f"{hover_money('x', shape.currency)}<extra></extra>",
        ),
        bargap=0.05,
        xaxis=money_axis(shape.title, shape.currency),
        yaxis={"title": {"text": "Sales"}, "domain": [0, 0.84]},
        yaxis2={"domain": [0.86, 1], "visible": False, "fixedrange": True},
    )


def histogram_rows(shapes: Sequence[ColumnShape]) -> go.Figure:
    """A row for each column: as given on the left, and after the skew correction on the right.

    All share one pair of axes, as a browser takes seconds to lay out a hundred subplots.
    """
    titles = [
        {"text": _shape_title(shape), "x": 0, "y": _PANEL_HEIGHT - row, "align": "left"}
        | {"showarrow": False, "xanchor": "left", "yanchor": "bottom"}
        for row, shape in enumerate(shapes)
    ]
    hidden = {"visible": False, "fixedrange": True}
    return figure(
        _small_histograms(shapes, after=False),
        _small_histograms(shapes, after=True),
        height=105 * len(shapes),
        margin={"l": 0, "r": 8, "t": 0, "b": 0},
        barmode="overlay",
        showlegend=False,
        annotations=titles,
        xaxis=hidden | {"range": [0, 1]},
        yaxis=hidden | {"range": [0.95 - len(shapes), 1]},
    )


def _shape_title(shape: ColumnShape) -> str:
    skews = [shape.skew_before, shape.skew_after][: 1 + shape.corrected]
    change = " → ".join(map(shape_text, skews))
    return f"<b>{plain(shape.column.label)}</b>  skew {change}"


def _small_histograms(shapes: Sequence[ColumnShape], after: bool) -> go.Bar:
    bars: list[tuple[float, float, float, int, str, str]] = []
    for row, shape in enumerate(shapes):
        found = shape.after if after else shape.before
        colour = BLUE if not after else GREEN if shape.corrected else faded(GREY, 0.5)
        width = _PANEL_WIDTH / len(found.counts)
        for place in np.flatnonzero(found.counts):
            count, middle = found.counts[place], found.edges[place : place + 2].mean()
            left = after * (1 - _PANEL_WIDTH) + width * place
            # A lone sale in a long tail would otherwise be too short to see.
            height = max(count / found.counts.max(), 0.02) * _PANEL_HEIGHT
            bars.append(
                (left, height, width * 0.9, -row, colour, f"{count:,} near {number(middle)}")
            )
    lefts, heights, widths, bases, colours, tips = zip(*bars, strict=True)
    return go.Bar(
        x=np.array(lefts, np.float32),
        y=np.array(heights, np.float32),
        width=np.array(widths, np.float32),
        base=bases,
        offset=0,
        marker={"color": np.array(colours)},
        hovertext=np.array(tips),
        hoverinfo="text",
    )


def gap_bars(found: Gaps) -> go.Figure:
    gaps = found.gaps[:MOST_GAPS]
    kinds = [
        ("Unknown", ORANGE, np.array([gap.unknown for gap in gaps])),
        ("The home has none", faded(GREY, 0.5), np.array([gap.absent for gap in gaps])),
    ]
    bars = [
        go.Bar(
            x=counts / found.sales,
            name=name,
            orientation="h",
            marker={"color": colour},
            customdata=counts,
            hovertemplate=f"{name}: %{{customdata:,}} sales (%{{x:.1%}})<extra></extra>",
        )
        for name, colour, counts in kinds
        if counts.any()
    ]
    return figure(
        *bars,
        height=rows_height(len(gaps)),
        barmode="stack",
        showlegend=True,
        xaxis={"title": {"text": "Share of sales"}, "tickformat": ".1~%"},
        yaxis=labelled_rows([gap.column.label for gap in gaps]),
    )
