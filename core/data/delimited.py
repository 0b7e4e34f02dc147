"""Text with separators, as columns of text."""

import csv
import io
import re
from collections import Counter
from itertools import islice

import numpy as np
import pyarrow as pa
from charset_normalizer import from_bytes
from pyarrow import csv as arrow_csv

from ..errors import InputError
from .layout import HEAD_ROWS, find_header
from .limits import check_size

# The column that holds what a row has beyond the header, which means its cells have slipped.
OVERFLOW = "Cells beyond the last column"
_SEPARATORS = "\t;|,"
_HEAD_BYTES = 1_000_000


def read_delimited(content: bytes, name: str) -> tuple[list[str], list[pa.Array]]:
    """The header (empty if there is none) and the columns under it."""
    decoded = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if decoded is None or "\0" in str(decoded)[:1_000]:
        raise InputError(
            f'"{name}" is not text that can be read. Save it as CSV (UTF-8), Excel or Parquet.'
        )
    text = re.sub(r"\A\ufeff?(sep=.\r?\n)?", "", str(decoded), count=1).rstrip("\x1a\0")
    if not text or text.isspace():
        raise InputError(f'"{name}" is empty. Export the table again.')
    separator = _separator(text[:_HEAD_BYTES])
    if separator == " ":
        text = re.sub(r"(?m)^ +| +(?=\r?$)", "", re.sub(" +", " ", text))
    head = _split(text[:_HEAD_BYTES], separator, HEAD_ROWS)
    check_size(name, columns=max(sum(map(bool, row)) for row in head[1:] or head))
    start, header = find_header(head)
    body = [row for row in head[start:] if any(row)]
    usual = Counter(map(len, body)).most_common(1)[0][0] if body else 0
    if header and all(len(row) == len(header) + 1 and row[-1] for row in body) and len(body) > 5:
        header = _with_row_names(header, body)
    width = len(header) if header else usual
    columns = _columns(text.encode(), name, separator, max(width, 1))
    names = [*header, *[""] * (len(columns) - 1 - len(header)), OVERFLOW]
    return names, [column[start:] for column in columns]


def _with_row_names(header: list[str], body: list[list[str]]) -> list[str]:
    """R writes each row's number first, with no header over it."""
    is_numbered = all(row[0].isdigit() for row in body) and body[0][0] == "1"
    return ["", *header] if is_numbered else header


def _split(text: str, separator: str, count: int) -> list[list[str]]:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    found: list[list[str]] = []
    try:
        found.extend(islice(rows, count))
    except csv.Error:
        # A quote that never closes makes a cell too long; the rows before it still count.
        return found or [[""]]
    return found or [[""]]


def _separator(head: str) -> str:
    """The one that cuts the most rows into the same number of cells."""
    scores = {}
    for separator in _SEPARATORS + " ":
        rows = _split(head, separator, HEAD_ROWS)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        width, count = widths.most_common(1)[0] if widths else (0, 0)
        # Decimal commas cut rows evenly too, but not the header.
        has_header = any(
            len(row) >= width and not re.search(r"\d{3}", "".join(row)) for row in rows
        )
        covers = sum(widths.values()) > sum(map(bool, rows)) / 2
        scores[separator] = (covers, covers and has_header, count * min(width, 4), width)
    best = max(_SEPARATORS, key=scores.__getitem__)
    if scores[best][0] or not scores[" "][0]:
        return best
    return " " if scores[" "][1] and re.search(r"\d +[\d\"]", head) else best


def _columns(data: bytes, name: str, separator: str, width: int) -> list[pa.Array]:
    """`width` columns and one for the overflow, with a row for each line of the file."""
    uneven: dict[int, str] = {}

    def keep_for_later(row: arrow_csv.InvalidRow) -> str:
        uneven[row.number - 1] = row.text
        return "skip"

    names = [str(place) for place in range(width)]
    batches = arrow_csv.open_csv(
        pa.BufferReader(data if data.endswith(b"\n") else data + b"\n"),
        arrow_csv.ReadOptions(use_threads=False, column_names=names, block_size=1 << 23),
        arrow_csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=keep_for_later,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    read, rows = [], 0
    for batch in batches:
        read.append(batch)
        rows += len(batch)
        check_size(name, rows=rows + len(uneven) - HEAD_ROWS)
    table = pa.Table.from_batches(read, batches.schema)
    columns = [*(column.combine_chunks() for column in table.columns), pa.repeat("", rows)]
    return _with_uneven_rows(columns, uneven, separator) if uneven else columns


def _with_uneven_rows(
    columns: list[pa.Array], uneven: dict[int, str], separator: str
) -> list[pa.Array]:
    width = len(columns) - 1
    rows = []
    for text in uneven.values():
        cells = _split(text, separator, 1)[0]
        beyond = separator.join(filter(str.strip, cells[width:]))
        rows.append([*cells[:width], *[""] * (width - len(cells)), beyond])
    is_uneven = np.zeros(len(columns[0]) + len(rows), bool)
    is_uneven[list(uneven)] = True
    order = np.argsort(np.argsort(is_uneven, kind="stable"))
    return [
        pa.concat_arrays([column, pa.array(more, pa.string())]).take(order)
        for column, more in zip(columns, zip(*rows, strict=True), strict=True)
    ]
