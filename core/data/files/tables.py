"""From the bytes of a file to its tables."""

import gzip
import hashlib
import io
import re
import zipfile
import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import parquet
from python_calamine import CalamineError

from ...errors import InputError
from ...formats import listed
from ..columns import Role
from ..market import digest_of
from ..text.cells import text_array
from ..text.vocabulary import roles_named
from .delimited import read_delimited
from .layout import table_extent, unique_names
from .limits import MAX_BYTES, check_size
from .workbook import read_workbook
from .workbook_extent import check_extent

_NOT_TABLES = {
    rb"%PDF": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8": "a picture",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|table|\?xml|meta)": "a web page or XML",
    rb'\s*(\[\s*)?\{\s*"': "JSON",
    rb"SQLite format": "a database",
}
_DAMAGED = (
    CalamineError,
    pa.ArrowException,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    UnicodeError,
)
# What a number, or the place of a text, takes in memory. The limit on cells bounds these.
_CELL_BYTES = 8


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    # Empty unless the file is a workbook.
    sheet: str
    # The rows of data under unique, trimmed headers: text, or numbers and dates where typed.
    cells: pd.DataFrame
    digest: str


def file_content(path: Path) -> bytes:
    try:
        check_size(path.name, size=path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f'Could not open "{path}": {error.strerror}.') from error


def read_file(path: str | Path, encoding: str | None = None) -> tuple[Table, ...]:
    return read_tables(file_content(Path(path)), Path(path).name, encoding)


def read_tables(content: bytes, name: str, encoding: str | None = None) -> tuple[Table, ...]:
    """One table for each sheet that has one. The likeliest to hold the homes comes first."""
    check_size(name, size=len(content))
    try:
        sheets, hidden = _sheets(_unpacked(content, name), name, encoding)
    except _DAMAGED as error:
        raise InputError(
            f'"{name}" is damaged or locked with a password. Open it and save it again.'
        ) from error
    if not any(len(cells) for cells in sheets.values()):
        has_header = any(len(cells.columns) for cells in sheets.values())
        cause = "has a header but no rows under it" if has_header else "is empty"
        raise InputError(f'"{name}" {cause}. Export the table again.')
    digest = hashlib.sha256(content).digest()
    tables = [Table(name, s, cells, digest_of(digest, s)) for s, cells in sheets.items()]
    filled = (table for table in tables if len(table.cells))
    return tuple(sorted(filled, key=lambda table: _promise(table, hidden), reverse=True))


def choose_sheet(tables: Sequence[Table], sheet: str | None) -> Table:
    """The table on the named sheet of one file, or else its likeliest."""
    if sheet is None or not tables[0].sheet:
        return tables[0]
    for table in tables:
        if table.sheet.strip().casefold() == sheet.strip().casefold():
            return table
    sheets = listed([f'"{table.sheet}"' for table in tables])
    raise InputError(f'"{tables[0].name}" has no table on a sheet "{sheet}". It has {sheets}.')


def table_of(frame: pd.DataFrame, name: str) -> Table:
    """A table that is already in memory."""
    cells = _storable(frame, name)
    hashes = pd.util.hash_pandas_object(cells, index=False) if cells.size else pd.Series()
    return Table(name, "", cells, digest_of(*cells.columns, hashes.to_numpy(np.uint64).tobytes()))


def _promise(table: Table, hidden: Collection[str]) -> tuple[bool, bool, int]:
    has_price = any(Role.PRICE in roles_named(name) for name in table.cells.columns)
    return has_price, table.sheet not in hidden, table.cells.size


def _unpacked(content: bytes, name: str) -> bytes:
    if content.startswith(b"\x1f\x8b"):
        with gzip.GzipFile(fileobj=io.BytesIO(content)) as file:
            # Seeking unpacks the file without keeping it.
            size = file.seek(MAX_BYTES + 1)
            check_size(name, size=size)
            file.rewind()
            content = file.read(size)
    if not content.startswith(b"PK\x03\x04"):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_size(name, size=sum(entry.file_size for entry in archive.infolist()))
        entries = [e for e in archive.namelist() if not re.search(r"/$|^__MACOSX", e)]
        if len(entries) == 1 and not (inner := archive.read(entries[0])).startswith(b"PK\x03\x04"):
            return inner
        if not any(entry.startswith("xl/") or entry == "content.xml" for entry in entries):
            raise InputError(f'"{name}" is not a workbook. Unpack it and choose the table in it.')
        check_extent(archive, name)
    return content


def _sheets(
    content: bytes, name: str, encoding: str | None
) -> tuple[dict[str, pd.DataFrame], Collection[str]]:
    """The tables by sheet, and which sheets are hidden."""
    for signature, kind in _NOT_TABLES.items():
        if re.match(signature, content):
            raise InputError(f'"{name}" is {kind}, not a table. Export CSV, Excel or Parquet.')
    if not content:
        return {}, ()
    if content.startswith(b"PAR1"):
        return {"": _parquet(content, name)}, ()
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_workbook(content, name)
    header, columns = read_delimited(content, name, encoding)
    keep, places = table_extent(header, columns, name)
    table = pa.table({title: columns[place] for title, place in places.items()})
    return {"": (table if keep.all() else table.filter(keep)).to_pandas()}, ()


def _parquet(content: bytes, name: str) -> pd.DataFrame:
    file = parquet.ParquetFile(pa.BufferReader(content))
    rows, names = file.metadata.num_rows, file.schema_arrow.names
    cells = rows * len(names)
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    stored = sum(group.total_byte_size for group in groups)
    check_size(name, size=stored - _CELL_BYTES * cells, rows=rows, cells=cells)
    size = 0
    # Repeated values are stored once, so only reading shows how large the table is.
    for batch in file.iter_batches(batch_size=4_096):
        plain = (
            c.dictionary_decode() if pa.types.is_dictionary(c.type) else c for c in batch.columns
        )
        size += sum(column.nbytes - _CELL_BYTES * len(column) for column in plain)
        check_size(name, size=size, columns=sum(c.null_count < len(c) for c in batch.columns))
    places = [n for n, column in enumerate(names) if not column.startswith("__index_level_")]
    return _storable(file.read().select(places).to_pandas(ignore_metadata=True), name)


def _storable(frame: pd.DataFrame, name: str) -> pd.DataFrame:
    """Under unique headers, with text for whatever is not a number, a date or a yes or no."""
    check_size(name, rows=len(frame), cells=frame.size)
    check_size(name, columns=int(frame.notna().any().sum()))
    columns = {
        title: column if column.dtype.kind in "iufbM" else text_array(column).to_pandas()
        for title, (_, column) in zip(
            unique_names(frame.columns), frame.reset_index(drop=True).items(), strict=True
        )
    }
    return pd.DataFrame(columns, index=pd.RangeIndex(len(frame)))
