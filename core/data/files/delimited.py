"""Text with separators, as columns of text."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from charset_normalizer import from_bytes
from pyarrow import csv as arrow_csv

from ...errors import InputError
from ..options import ENCODINGS, Question
from ..text.cells import matches
from .layout import HEAD_ROWS, OVERFLOW, find_header
from .limits import check_size, check_width

# Encodings whose texts are garbled within this much of each other can't be told apart.
_CLEARER = 0.02
# How Polish letters look in Windows-1252, which the library does not count as garbled.
_SIGN_IN_A_WORD = re.compile(r"[£¥¯³¹][a-zóêæ]{2}")
_SEPARATORS = "\t;|,"
_HEAD_BYTES = 400_000
_BLOCK_BYTES = 2_000_000
_BLOCK_ROWS = 10_000


def _as_utf8(content: bytes, name: str, encoding: str | None) -> bytes:
    if encoding is not None:
        try:
            return content.decode(encoding, "replace").encode()
        except LookupError as error:
            raise InputError(f'There is no text encoding "{encoding}".') from error
    # The library's own ranking can pass over valid UTF-8 that has signs such as €.
    with suppress(UnicodeDecodeError):
        content.decode()
        return content
    found = from_bytes(content, cp_isolation=list(ENCODINGS), threshold=1)
    readings = {each: reading for reading in found for each in reading.could_be_from_charset}
    if "utf_16" in readings:
        return readings["utf_16"].output()
    least = min((reading.chaos for reading in found), default=1)
    best = [each for each, reading in readings.items() if reading.chaos < least + _CLEARER]
    if "cp1252" in best and _SIGN_IN_A_WORD.search(str(readings["cp1252"])):
        best = []
    if "cp1252" in best or (len(best) == 1 and least < _CLEARER):
        return readings["cp1252" if "cp1252" in best else best[0]].output()
    if content.count(b"\0", 0, 1_000) > 5:
        return content
    raise Question(
        f'"{name}" is not saved as UTF-8, and its encoding is not clear.',
        "encoding",
        list(dict.fromkeys([*readings, *ENCODINGS])),
    )


def read_delimited(
    content: bytes, name: str, encoding: str | None = None
) -> tuple[list[str], list[pa.Array]]:
    """The header (empty if there is none) and the columns under it."""
    data = _as_utf8(content, name, encoding)
    if data.count(b"\0", 0, 1_000) > 5:
        raise InputError(
            f'"{name}" is not text that can be read. Save it as CSV (UTF-8), Excel or Parquet.'
        )
    text = data[:_HEAD_BYTES].decode("utf-8-sig", "ignore")
    if not text.strip():
        raise InputError(f'"{name}" is empty. Export the table again.')
    separator = _separator(text)
    if separator == " ":
        data = re.sub(rb"(?m)^ +| +(?=\r?$)", b"", re.sub(b" +", b" ", data))
        text = "\n".join(line.strip() for line in text.splitlines())
    head = _split(text, separator, HEAD_ROWS)
    check_width(name, head)
    start, header = find_header(head)
    body = [row for row in head[start:] if any(row)]
    usual = Counter(map(len, body)).most_common(1)[0][0] if body else 0
    if header and all(len(row) == len(header) + 1 and row[-1] for row in body) and len(body) > 5:
        header = _with_row_names(header, body)
    # The same words after every row are a column with no header, and no sign of slipped cells.
    extras = {tuple(row[len(header) :]) for row in body if len(row) > len(header)}
    if header and usual > len(header) and len(extras) == 1 and len(body) > 5:
        header += [""] * (usual - len(header)) * bool(re.search(r"[^\W\d]", "".join(*extras)))
    try:
        columns, uneven = _even_rows(data, name, separator, max(usual, 1), len(header))
    except pa.ArrowInvalid as error:
        raise InputError(
            f'"{name}" has a cell of enormous length, perhaps from a quotation mark that is not '
            "closed. Save the file again from a spreadsheet."
        ) from error
    columns = _fitted(columns, len(header) or len(columns), separator)
    columns = _with_uneven_rows(columns, uneven, separator) if uneven else columns
    _check_quotes(data, columns, name, separator)
    names = [*header, *[""] * (len(columns) - 1 - len(header)), OVERFLOW]
    return names, [column[start:] for column in columns]


def _check_quotes(data: bytes, columns: list[pa.Array], name: str, separator: str) -> None:
    """A quotation mark that is never closed swallows the rows after it."""
    if b'"' not in data or data.count(b"\n") <= len(columns[0]) - (not data.endswith(b"\n")):
        return
    cell, width = rf"([^ \n{separator}][^\n{separator}]*)?", len(columns) - 1
    whole_row = rf"\n{cell}([{separator}]{cell}){{{min(width - 1, 100)}}}"
    for column in columns if width > 1 and separator != " " else ():
        if (swallows := matches(column, whole_row)).any():
            raise InputError(
                f'Row {swallows.argmax() + 1:,} of "{name}" has a quotation mark that is not '
                "closed. Remove it, or save the file again from a spreadsheet."
            )


def _with_row_names(header: list[str], body: list[list[str]]) -> list[str]:
    """R writes each row's number first, with no header over it."""
    is_numbered = all(row[0].isdigit() for row in body) and body[0][0] == "1"
    return ["", *header] if is_numbered else header


def _split(text: str, separator: str, count: int) -> list[list[str]]:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    found: list[list[str]] = []
    # A quote that never closes makes a cell too long; the rows before it still count.
    with suppress(csv.Error):
        found.extend(islice(rows, count))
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


def _even_rows(
    data: bytes, name: str, separator: str, width: int, headers: int
) -> tuple[list[pa.Array], dict[int, str]]:
    """The columns of the rows with `width` cells, and the text of each other row by its place."""
    uneven: dict[int, str] = {}

    def keep_for_later(row: arrow_csv.InvalidRow) -> str:
        uneven[row.number - 1] = row.text
        return "skip"

    names = [str(place) for place in range(width)]
    batches = arrow_csv.open_csv(
        pa.BufferReader(data if data.endswith(b"\n") else data + b"\n"),
        arrow_csv.ReadOptions(use_threads=False, column_names=names, block_size=_BLOCK_BYTES),
        arrow_csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=keep_for_later,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    read, rows = [], -HEAD_ROWS
    for batch in batches:
        read.append(batch)
        rows += len(batch)
        check_size(name, rows=rows + len(uneven), cells=(rows + len(uneven)) * max(width, headers))
    table = pa.Table.from_batches(read, batches.schema)
    return [column.combine_chunks() for column in table.columns], uneven


def _fitted(columns: list[pa.Array], width: int, separator: str) -> list[pa.Array]:
    """`width` columns, and one for whatever lies beyond them."""
    blank = pa.repeat("", len(columns[0]))
    beyond = pc.binary_join_element_wise(blank, *columns[width:], separator)
    padding = [blank] * (width - len(columns))
    return [*columns[:width], *padding, pc.utf8_trim(beyond, f"{separator} ")]


def _with_uneven_rows(
    columns: list[pa.Array], uneven: dict[int, str], separator: str
) -> list[pa.Array]:
    texts, width = list(uneven.values()), len(columns) - 1
    # As Python's strings, all the cells at once would take ten times the memory.
    blocks = [
        _fitted_rows(texts[start : start + _BLOCK_ROWS], width, separator)
        for start in range(0, len(texts), _BLOCK_ROWS)
    ]
    is_uneven = np.zeros(len(columns[0]) + len(texts), bool)
    is_uneven[list(uneven)] = True
    order = np.argsort(np.argsort(is_uneven, kind="stable"))
    return [pa.concat_arrays(pieces).take(order) for pieces in zip(columns, *blocks, strict=True)]


def _fitted_rows(texts: list[str], width: int, separator: str) -> list[pa.Array]:
    """As `_fitted`, from the text of each row."""
    rows = []
    for text in texts:
        cells = _split(text, separator, 1)[0]
        beyond = separator.join(filter(str.strip, cells[width:]))
        rows.append([*cells[:width], *[""] * (width - len(cells)), beyond])
    return [pa.array(column, pa.string()) for column in zip(*rows, strict=True)]
