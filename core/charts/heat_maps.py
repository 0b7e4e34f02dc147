"""Square tables of how columns go together."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from .distributions import labelled_rows, rows_height
from .theme import DIVERGING, ORANGE, figure, plain

_MOST_NUMBERED = 20


def correlation_map(table: pd.DataFrame) -> go.Figure:
    return _heat_map(table, ".2f", zmin=-1, colorscale=DIVERGING)


def overlap_map(table: pd.DataFrame) -> go.Figure:
    return _heat_map(table, ".0%", zmin=0, colorscale=((0, DIVERGING[1][1]), (1, ORANGE)))


def _heat_map(table: pd.DataFrame, pattern: str, **scale: Any) -> go.Figure:
    labels, values = list(table.index), table.to_numpy(np.float32)
    tips = [
        [
            f"{plain(first)}<br>{plain(second)}<br>"
            + (format(value, pattern) if np.isfinite(value) else "Too few sales know both")
            for second, value in zip(labels, row, strict=True)
        ]
        for first, row in zip(labels, values, strict=True)
    ]
    cells = go.Heatmap(
        z=values,
        zmax=1,
        texttemplate=f"%{{z:{pattern}}}" if len(labels) <= _MOST_NUMBERED else None,
        xgap=1,
        ygap=1,
        hovertext=np.array(tips),
        hoverinfo="text",
        colorbar={"thickness": 10, "tickformat": pattern, "outlinewidth": 0},
        **scale,
    )
    rows = labelled_rows(labels)
    return figure(
        cells,
        height=rows_height(len(labels)) + 100,
        xaxis=rows | {"range": rows["range"][::-1], "tickangle": -90},
        yaxis=rows,
    )
