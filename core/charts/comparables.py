"""A home and its comparables on a map."""

import numpy as np
import plotly.graph_objects as go

from ..analysis.grid import Grid
from ..analysis.grid_text import LETTERS, lettered, sale_line
from .maps import base_map, map_points
from .theme import BLUE, GREEN, GREY, ORANGE, PURPLE, RED, SKY, plain

# Letters on a map would need a font from the network, so colours tie it to the grid's columns.
COLOURS = (BLUE, ORANGE, GREEN, PURPLE, SKY, GREY, "#B8B000", "#6A4C93")


def comparables_map(grid: Grid, *, tiles: bool = False) -> go.Figure:
    traces = [
        map_points(
            np.array(sale.point),
            name=letter,
            marker={"size": 15, "color": colour},
            hoverinfo="text",
            hovertext=f"{plain(name)}<br>{plain(sale_line(sale, grid.currency))}",
        )
        for letter, colour, name, sale in zip(
            LETTERS, COLOURS, lettered(grid), grid.comparables, strict=False
        )
        if np.isfinite(sale.point).all()
    ]
    if np.isfinite(grid.point).all():
        marker = {"size": 24, "color": RED}
        home = map_points(np.array(grid.point), name="This home", marker=marker, hoverinfo="name")
        traces.insert(0, home)
    result = base_map(grid.points, *traces, tiles=tiles, height=340)
    return result.update_layout(showlegend=True, margin_t=32)
