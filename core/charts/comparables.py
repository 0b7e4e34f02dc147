"""A home and its comparables on a map."""

import numpy as np
import plotly.graph_objects as go

from ..analysis.grid import Grid
from ..analysis.grid_text import exact
from .maps import base_map, map_points
from .theme import BLUE, GREEN, GREY, ORANGE, PURPLE, RED, SKY, plain

# Numbers on a map would need a font from the network, so colours tie it to the grid's columns.
COLOURS = (BLUE, ORANGE, GREEN, PURPLE, SKY, GREY, "#B8B000", "#6A4C93")


def comparables_map(grid: Grid, *, tiles: bool = False) -> go.Figure:
    traces = [
        map_points(
            np.array(comparable.point),
            name=f"{at + 1}",
            marker={"size": 15, "color": COLOURS[at]},
            hoverinfo="text",
            hovertext=f"{at + 1}. {plain(comparable.name)}<br>"
            + plain(f"Sold for {exact(comparable.price, grid.currency)} {comparable.way}"),
        )
        for at, comparable in enumerate(grid.comparables)
        if np.isfinite(comparable.point).all()
    ]
    if np.isfinite(grid.point).all():
        marker = {"size": 24, "color": RED}
        home = map_points(np.array(grid.point), name="This home", marker=marker, hoverinfo="name")
        traces.insert(0, home)
    result = base_map(grid.points, *traces, tiles=tiles, height=340)
    return result.update_layout(showlegend=True, margin_t=32)
