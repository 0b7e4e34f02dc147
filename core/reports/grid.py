"""Grids as an Excel workbook, with every amount a number that can be summed."""

from collections.abc import Sequence

import pandas as pd

from ..comparables.grid import Grid
from ..comparables.text import LETTERS, SUPPORT_HEADERS, Row, grid_rows, lettered, support_rows
from .tables import excel_bytes


def grid_workbook(grids: Sequence[tuple[str, Grid]]) -> bytes:
    """Two sheets for each home, which is given as its title and its grid."""
    sheets = {}
    for at, (title, grid) in enumerate(grids, 1):
        suffix = f" {at}" * (len(grids) > 1)
        sheets[f"Grid{suffix}"] = _grid_sheet(title, grid)
        support = [row + ("",) * (len(SUPPORT_HEADERS) - len(row)) for row in support_rows(grid)]
        sheets[f"Support{suffix}"] = pd.DataFrame(support, columns=list(SUPPORT_HEADERS))
    return excel_bytes(sheets)


def _grid_sheet(title: str, grid: Grid) -> pd.DataFrame:
    headers = ["Line", title]
    for letter, name in zip(LETTERS, lettered(grid), strict=False):
        headers += [name, f"Amount {letter}"]
    blanks = [None] * (len(headers) - 2)
    rows = [
        *map(_cells, grid_rows(grid)),
        ["Value by comparables", grid.value, *blanks],
        ["Model's estimate", round(grid.estimate, grid.places), *blanks],
    ]
    return pd.DataFrame(rows, columns=headers, dtype=object)


def _cells(row: Row) -> list[str | float | None]:
    cells: list[str | float | None] = [f"{row.label} (%)" if row.is_share else row.label, row.home]
    numbers = [round(100 * number, 1) if row.is_share else number for number in row.numbers]
    for at, (text, _) in enumerate(row.cells()):
        judged = " (set by judgement)" * (at in row.edited)
        cells += [f"{text}{judged}".strip(), numbers[at] if numbers else None]
    return cells
