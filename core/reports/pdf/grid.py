"""The report's page of comparable sales."""

from reportlab.platypus import Flowable, Spacer

from ...comparables.grid import Grid
from ...comparables.text import (
    SUPPORT_HEADERS,
    Row,
    cautions,
    grid_rows,
    key_to,
    lettered,
    support_rows,
    verdict,
)
from . import typesetting as ts

_SIZE = 8
_LONGEST_CELL = 40


def comparables_page(grid: Grid, width: float) -> list[Flowable]:
    table = _grid_table(grid, width)
    return [
        ts.heading("Comparable sales"),
        ts.text(" ".join([verdict(grid), *cautions(grid)])),
        Spacer(0, 8),
        table,
        ts.small(key_to(grid)),
        *_support(grid, table.wrap(width, 0)[0]),
    ]


def _grid_table(grid: Grid, width: float) -> Flowable:
    rows = grid_rows(grid)
    header = [
        ts.text(name, _SIZE, colour=ts.WHITE, bold=True, align=ts.RIGHT, longest=60)
        for name in ["", "This home", *lettered(grid)]
    ]
    # Too wide a table is scaled down with its page, which beats breaking a figure in two.
    figures = (figure for row in rows for _, figure in row.cells())
    narrowest = max(62, 10 + max(ts.width_of(figure, _SIZE) for figure in figures))
    count = len(header) - 1
    column = max(narrowest, min((width - 80) / count, 90))
    return ts.table(
        [header, *map(_cells, rows)],
        [max(width - count * column, 80), *[column] * count],
        ("BACKGROUND", (0, 0), (-1, 0), ts.ACCENT),
        ("VALIGN", (0, 0), (-1, 0), "BOTTOM"),
        ("LEFTPADDING", (0, 0), (-1, -1), 4),
        ("RIGHTPADDING", (0, 0), (-1, -1), 4),
        ("LINEBELOW", (0, 1), (-1, -1), 0.3, ts.RULE),
        *(
            ("BACKGROUND", (0, at), (-1, at), ts.PANEL)
            for at, row in enumerate(rows, 1)
            if row.is_total
        ),
        pad=2.2,
    )


def _cells(row: Row) -> list[object]:
    def described(words: str) -> Flowable:
        return ts.text(words, _SIZE, colour=ts.MUTED, align=ts.RIGHT, longest=_LONGEST_CELL)

    label = ts.text(row.label, _SIZE, bold=row.is_total, longest=_LONGEST_CELL)
    return [
        label,
        described(row.home),
        *(
            [described(words), ts.text(figure, _SIZE, bold=not row.is_share, align=ts.RIGHT)]
            for words, figure in row.cells()
        ),
    ]


def _support(grid: Grid, width: float) -> list[Flowable]:
    rows = [SUPPORT_HEADERS, *support_rows(grid)]
    aligns = (ts.LEFT, ts.LEFT, ts.RIGHT, ts.RIGHT)
    cells = [
        [
            ts.text(
                words,
                _SIZE,
                bold=not at,
                align=align,
                colour=ts.MUTED if len(row) == 2 and place else ts.INK,
            )
            for place, (words, align) in enumerate(zip(row, aligns, strict=False))
        ]
        for at, row in enumerate(rows)
    ]
    return [
        ts.heading("What supports each adjustment"),
        ts.table(
            cells,
            [width * share for share in (0.2, 0.42, 0.3, 0.08)],
            ("LINEBELOW", (0, 0), (-1, -1), 0.3, ts.RULE),
            *(("SPAN", (1, at), (-1, at)) for at, row in enumerate(rows) if len(row) == 2),
            pad=1.6,
        ),
    ]
