"""A home and its comparables on a map."""

import numpy as np
import plotly.graph_objects as go

from ..comparables.grid import Grid
from ..comparables.text import LETTERS, lettered
from .maps import base_map, map_points
from .theme import BLUE, GREEN, GREY, ORANGE, PURPLE, RED, SKY, faded, plain

# The grid's columns are underlined in the same colours.
COLOURS = (BLUE, ORANGE, GREEN, PURPLE, SKY, "#8C564B", "#B8B000", "#6A4C93")


def comparables_map(grid: Grid, backdrop: np.ndarray, *, tiles: bool = False) -> go.Figure:
    traces = [
        map_points(
            point,
            name=letter,
            marker={"size": 22, "color": colour},
            hoverinfo="text",
            hovertext=f"{plain(name)}<br>{plain(sale.summary)}",
        )
        for letter, colour, name, sale, point in zip(
            LETTERS, COLOURS, lettered(grid), grid.comparables, grid.points[1:], strict=False
        )
        if np.isfinite(point).all()
    ]
    if grid.is_placed:
        marker = {"size": 28, "color": RED}
        home = map_points(grid.points[0], name="This home", marker=marker, hoverinfo="name")
        traces.insert(0, home)
    others = map_points(
        backdrop, showlegend=False, marker={"size": 5, "color": faded(GREY, 0.5)}, hoverinfo="skip"
    )
    # Framed wide enough for a phone, and so that no marker is cut by the edge.
    centre = (np.nanmin(grid.points, axis=0) + np.nanmax(grid.points, axis=0)) / 2
    frame = centre + [1.2, 2.0] * (grid.points - centre)
    letters = {
        letter: point
        for letter, point in zip(LETTERS, grid.points[1:], strict=False)
        if np.isfinite(point).all()
    }
    result = base_map(frame, others, *traces, tiles=tiles, height=360, names=letters, crowded=True)
    return result.update_layout(showlegend=True, margin_t=38)
