"""Finding the table in a sheet: its header, and the rows that are titles, notices or totals."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..text.cells import Cells, matches
from ..text.headers import fold
from ..text.numbers import NumberStyle, decimal_mark, parse_numbers
from ..text.units import CURRENCIES, UNITS
from ..text.vocabulary import roles_named
from .limits import check_size

# The column that holds what a row has beyond the header, which means its cells have slipped.
OVERFLOW = "Cells beyond the last column"
# The column that marks the rows which a workbook hides, as its filters do.
HIDDEN = "Hidden in the workbook"
HEAD_ROWS = 60
_TAIL_ROWS = 12
_TOTAL = (
    r"(?i)^((grand|sub)[ -]?)?(totals?|totaux|totale|totaal|sum|summe|gesamt|suma|soma)\b[^a-z]*"
)
_TOTAL += r"(:.*|general|for .*|of .*|sales|rows|records|listings)?$"
_STATISTIC = r"(?i)^(average|avg|mean|median|min|max|minimum|maximum|count|high|low|moyenne)s?:?$"
_NOTICE = r"^#|^[^\pL\pN]+$|^\PN\S*(\s+\S+){6}|(?i)^page \d"
_SHORT_NOTICE = r"^\PN(\S*(\s+\S+){3}|.*:)|(?i)^\(?\d+ (rows|records|results|listings)|^end of"
# HM Land Registry gives its files no header. By the look of the id that starts each row: the
# columns of its bulk files, and of its search tool.
_PRICE_PAID = "Transaction ID,Price paid,Sale date,Postcode,Property type,New build,Tenure,{},"
_PRICE_PAID += "Street,Locality,Town,District,County,Transaction category,{}"
_HEADERLESS = {
    r"\{[0-9A-F-]{36}\}": _PRICE_PAID.format("PAON,SAON", "Record status").split(","),
    r"[0-9A-F-]{36}": _PRICE_PAID.format("SAON,PAON", "Link").split(","),
}


def _is_word(cell: str) -> bool:
    return bool(re.search(r"[^\W\d_]", cell)) and not re.fullmatch(r"\W*\d[\d\W]*\w{0,3}\W*", cell)


def find_header(rows: Sequence[Sequence[str]]) -> tuple[int, list[str]]:
    """The first row of data among a sheet's first rows, and the header above it, if any."""
    cells = [[cell.strip() for cell in row] for row in rows]
    words = [{cell for cell in row if _is_word(cell)} for row in cells]
    figures = [sum(bool(c) and not _is_word(c) for c in row) for row in cells]
    most = max(map(len, words))
    # A row with under half the words of another can only be a title or data.
    known = [
        sum(len(cell) > 1 and bool(roles_named(cell)) for cell in row) * (2 * len(row) >= most)
        for row in words
    ]
    scores = [len(row) + 2 * hits - n for row, hits, n in zip(words, known, figures, strict=True)]
    best = int(np.argmax(scores))
    filled = [sum(map(bool, row)) for row in cells]
    start = next(n for n, count in enumerate(filled) if 2 * count > np.median(filled) or n == best)
    for first, header in _HEADERLESS.items():
        if len(cells[start]) == len(header) and re.fullmatch(first, cells[start][0]):
            return start, list(header)
    if not known[best] and figures[start] > len(words[start]) // 6 and figures[best]:
        return start, []
    if not known[best] and filled[best] < max(filled) / 2 and figures[start]:
        return start, []
    return best + 1, cells[best]


def unique_names(header: Sequence[object]) -> list[str]:
    """Trimmed; a blank one is `Column 3`, and a second `Area` is `Area (2)`."""
    names: dict[str, None] = {}
    for place, cell in enumerate(header, 1):
        given = re.sub(r"\s*[\r\n\t]\s*", " ", str(cell)).strip().strip("\ufeff")
        name = given = given or f"Column {place}"
        copy = 1
        while name in names:
            copy += 1
            name = f"{given} ({copy})"
        names[name] = None
    return list(names)


def table_extent(
    header: list[str], columns: list[pa.Array], name: str
) -> tuple[np.ndarray, dict[str, int]]:
    """The rows of data, and the place of each column that has a header or a value."""
    filled = np.array([is_filled(column) for column in columns])
    keep = data_rows(columns, filled, header)
    used = (filled & keep).any(axis=1)
    check_size(name, rows=int(keep.sum()), columns=int(used.sum()))
    header = header or [""] * len(columns)
    places = {
        title: place
        for place, title in enumerate(unique_names(header))
        if used[place] or header[place] not in ("", OVERFLOW)
    }
    return keep, places


def is_filled(column: pa.Array) -> np.ndarray:
    return (np.asarray(pc.binary_length(column)) > 0) & ~np.asarray(pc.ascii_is_space(column))


def data_rows(columns: Sequence[pa.Array], filled: np.ndarray, header: Sequence[str]) -> np.ndarray:
    """Which of the rows under a header are data, given which cells of each column are filled."""
    counts = filled.sum(axis=0, dtype=np.int32)
    keep = counts > 0
    if not keep.any() or len(columns) < 2:
        return keep
    usual = np.median(counts[keep])
    tail = np.flatnonzero(keep)[-_TAIL_ROWS:]
    doubtful = np.union1d(np.flatnonzero(keep & (counts < 0.7 * usual)), tail)
    leads = _leading_cells(columns, filled, doubtful)
    is_sparse = counts[doubtful] < usual
    is_alone = (counts[doubtful] == 1) & filled[0, doubtful] & is_sparse
    is_at_edge = (doubtful == keep.argmax()) | (
        doubtful > np.flatnonzero(counts > 1).max(initial=0)
    )
    keep[doubtful] = ~(
        matches(leads, _TOTAL)
        | (matches(leads, _STATISTIC) & is_sparse & (doubtful >= tail[0]))
        | (is_alone & (matches(leads, _NOTICE) | (is_at_edge & matches(leads, _SHORT_NOTICE))))
    )
    # Pages of a report, and files pasted together, repeat the header.
    named = [(column, name) for column, name in zip(columns, header, strict=False) if name][1:3]
    if named:
        keep &= ~np.all([np.asarray(pc.equal(column, name)) for column, name in named], axis=0)
    keep[0] &= not _is_units_row([column[0].as_py() for column in columns])
    # Under a blank row at the end, a few words are a footer.
    last_gap = np.flatnonzero(counts[: tail[-1]] == 0).max(initial=-1)
    if last_gap >= tail[0] and counts[last_gap:].max() <= min(2, usual / 2):
        keep[last_gap:] = False
    if keep[tail[-1]] and counts[tail[-1]] <= 0.7 * usual and _adds_up(columns, keep):
        keep[tail[-1]] = False
    return keep


def _is_units_row(cells: list[str]) -> bool:
    """Whether a row under the header only gives units, like `($)` and `sq ft`, or dashes."""
    words = [re.sub(r"[\s.]", "", fold(cell)) for cell in cells if cell.strip(" -=")]
    is_unit = [
        w in UNITS or w in CURRENCIES or re.fullmatch(r"[(\[]\D+[23]?[)\]]", w) for w in words
    ]
    return sum(map(bool, is_unit)) >= len(words) * 0.6 and not any(word.isdigit() for word in words)


def _leading_cells(columns: Sequence[pa.Array], filled: np.ndarray, rows: np.ndarray) -> pa.Array:
    """The first filled cell of each of these rows."""
    firsts = [pc.if_else(f[rows], c.take(rows), None) for c, f in zip(columns, filled, strict=True)]
    return pc.utf8_trim_whitespace(pc.coalesce(*firsts))


def _adds_up(columns: Sequence[pa.Array], keep: np.ndarray) -> bool:
    """Whether the last row is a total without a label."""
    last = int(np.flatnonzero(keep)[-1])
    for column in columns:
        if sum(letter.isdigit() for letter in column[last].as_py()) >= 4:
            cells = Cells.of(column.filter(keep))
            parsed = parse_numbers(cells.texts, NumberStyle(decimal_mark(cells.texts)))
            *values, total = cells.spread(parsed.values, np.nan)
            if np.count_nonzero(np.nan_to_num(values)) > 2 and np.isclose(np.nansum(values), total):
                return True
    return False
