"""The grid and its support as HTML tables, which scroll sideways on a narrow screen."""

from html import escape

from core.charts.comparables import COLOURS
from core.comparables.grid import Grid
from core.comparables.text import SUPPORT_HEADERS, Row, grid_rows, lettered, support_rows

_STYLE = """<style>
.grid-table { overflow-x: auto; font-size: 0.875rem; font-variant-numeric: tabular-nums; }
.grid-table table { width: 100%; border-collapse: collapse; }
.grid-table :is(th, td) {
  padding: 0.3rem 0.6rem; border-bottom: 1px solid #8a949e40; text-align: right;
  vertical-align: top; line-height: 1.3; min-width: 6.5rem; max-width: 14rem;
  overflow-wrap: break-word;
}
.grid-table thead th { vertical-align: bottom; }
.grid-table tbody th { font-weight: 400; }
.grid-table th:first-child {
  text-align: left; position: sticky; left: 0; background: light-dark(#ffffff, #11171e);
}
.grid-table .total :is(th, td) { font-weight: 700; background: light-dark(#f2f5f8, #1c2630); }
.grid-table span { opacity: 0.7; }
.grid-table b { display: block; white-space: nowrap; font-weight: 600; }
.grid-table .share b { font-weight: 400; }
.grid-table .edited { background: #e69f0030; }
.grid-table.support :is(th, td) { text-align: left; max-width: none; }
</style>"""


def grid_html(grid: Grid) -> str:
    names = "".join(
        f'<th scope="col" style="border-bottom: 3px solid {colour}">{escape(name)}</th>'
        for name, colour in zip(lettered(grid), COLOURS, strict=False)
    )
    header = f'<th></th><th scope="col">This home</th>{names}'
    return _STYLE + _table("", "Comparables grid", header, list(map(_row, grid_rows(grid))))


def _row(row: Row) -> str:
    cells = "".join(
        f'<td class="{"edited" * (at in row.edited)}">'
        f"<span>{escape(words)}</span><b>{escape(figure)}</b></td>"
        for at, (words, figure) in enumerate(row.cells())
    )
    kind = "total" if row.is_total else "share" if row.is_share else ""
    label = f'<th scope="row">{escape(row.label)}</th>'
    return f'<tr class="{kind}">{label}<td>{escape(row.home)}</td>{cells}</tr>'


def support_html(grid: Grid) -> str:
    rows = []
    for label, *cells in support_rows(grid):
        opening = "<td>" if len(cells) > 1 else f'<td colspan="{len(SUPPORT_HEADERS) - 1}">'
        details = "".join(f"{opening}{escape(cell)}</td>" for cell in cells)
        rows.append(f'<tr><th scope="row">{escape(label)}</th>{details}</tr>')
    header = "".join(f'<th scope="col">{title}</th>' for title in SUPPORT_HEADERS)
    return _table("support", "Support for the adjustments", header, rows)


def _table(kind: str, label: str, header: str, rows: list[str]) -> str:
    return (
        f'<div class="grid-table {kind}" role="region" aria-label="{label}" tabindex="0"><table>'
        f"<thead><tr>{header}</tr></thead><tbody>{''.join(rows)}</tbody></table></div>"
    )
