"""Time and memory just under and just over each limit on files: `python -m benchmarks.limits`."""

import gzip
import io
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
import pyarrow as pa
import xlsxwriter
from pyarrow import csv, parquet
from xlsxwriter.utility import xl_col_to_name

from benchmarks.browser import ROOT, Memory
from core.data.files import limits
from core.data.files.tables import table_of
from core.workspace.archive import pack
from core.workspace.sales import untouched
from tests.archives import zipped

MOST_SECONDS, MOST_MEGABYTES = 300, 8_000
_OPEN_WORKSPACE = """import sys
from core.data.workspace_start import Start
from core.data.workspace_sales import read_workspace
from core.errors import InputError
try:
    draft = Start(sys.argv[1]).draft()
    read_workspace(draft.workspace, draft.tables.__getitem__)
except InputError as error:
    print(error, file=sys.stderr)
    sys.exit(2)"""


def sales(rows: int, columns: int = 5) -> pa.Table:
    """A price, and facts of one digit: the most cells for the fewest bytes."""
    chance = np.random.default_rng(0)
    facts = {f"Fact {n}": chance.integers(1, 8, rows, np.int8) for n in range(1, columns)}
    return pa.table({"Price": chance.integers(100_000, 900_000, rows)} | facts)


def with_remarks(size: int) -> pa.Table:
    """About `size` bytes as text, nearly all of them remarks."""
    rows = size // 4_000
    remarks = [f"{row:07} {'Sunny rooms. ' * 307}" for row in range(rows)]
    return sales(rows, 1).append_column("Remarks", pa.array(remarks))


def written(write: Callable[[pa.Table, io.BytesIO], None], table: pa.Table) -> bytes:
    write(table, file := io.BytesIO())
    return file.getvalue()


as_csv, as_parquet = partial(written, csv.write_csv), partial(written, parquet.write_table)


def workbook(table: pa.Table, stray: tuple[int, int] = (0, 0)) -> bytes:
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write(*stray, 1)
        for place, name in enumerate(table.column_names):
            sheet.write_column(0, place, [name, *table[name].to_pylist()])
    return file.getvalue()


def long_workbook(size: int) -> bytes:
    """About `size` bytes unpacked. Its rows are written as XML, since a writer takes minutes."""
    with zipfile.ZipFile(io.BytesIO(workbook(sales(0, 40)))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    cells = "".join(f'<c r="{xl_col_to_name(n)}#"><v>{n % 7}</v></c>' for n in range(1, 40))
    row = f'<row r="#"><c r="A#"><v>9#</v></c>{cells}</row>'.encode()
    rows, numbers = bytearray(), count(2)
    while len(rows) < size:
        rows += row.replace(b"#", b"%d" % next(numbers))
    sheet, end = "xl/worksheets/sheet1.xml", b"</sheetData>"
    return zipped(parts | {sheet: parts[sheet].replace(end, rows + end)})


def workspace(table: pa.Table, notes: int = 0) -> bytes:
    draft = untouched(None).with_file([table_of(table.to_pandas(), "Sales")])
    draft.workspace.settings["notes"] = "x" * notes
    return pack(draft.workspace, draft.tables.__getitem__)


# By the name of a file: its limit, and how to make one of a given size.
CASES: dict[str, tuple[int, Callable[[int], bytes]]] = {
    "bytes.csv": (limits.MAX_BYTES, lambda n: as_csv(with_remarks(n))),
    "bytes.csv.gz": (limits.MAX_BYTES, lambda n: gzip.compress(as_csv(with_remarks(n)), 1)),
    "bytes.zip": (limits.MAX_BYTES, lambda n: zipped({"sales.csv": as_csv(with_remarks(n))})),
    "bytes.parquet": (limits.MAX_BYTES, lambda n: as_parquet(with_remarks(n))),
    "bytes.xlsx": (limits.MAX_BYTES, long_workbook),
    "bytes.homeworth": (limits.MAX_BYTES, lambda n: workspace(with_remarks(n))),
    "state-bytes.homeworth": (limits.MAX_STATE_BYTES, lambda n: workspace(sales(100), n)),
    "rows.csv": (limits.MAX_ROWS, lambda n: as_csv(sales(n))),
    "rows.parquet": (limits.MAX_ROWS, lambda n: as_parquet(sales(n))),
    "columns.csv": (limits.MAX_COLUMNS, lambda n: as_csv(sales(10_000, n))),
    "columns.parquet": (limits.MAX_COLUMNS, lambda n: as_parquet(sales(10_000, n))),
    "columns.xlsx": (limits.MAX_COLUMNS, lambda n: workbook(sales(200, n))),
    "cells.csv": (limits.MAX_CELLS, lambda n: as_csv(sales(n // 100, 100))),
    "cells.parquet": (limits.MAX_CELLS, lambda n: as_parquet(sales(n // 100, 100))),
    "cells.xlsx": (limits.MAX_WORKBOOK_CELLS, lambda n: workbook(sales(100), (n // 100, 99))),
}


def measure(path: Path) -> str:
    """The outcome of reading the file, its seconds and its peak memory, as cells of a table."""
    reader = ["-c", _OPEN_WORKSPACE] if path.suffix == ".homeworth" else ["-m", "core", "inspect"]
    started = time.perf_counter()
    with tempfile.TemporaryFile("w+") as errors:
        command = [sys.executable, *reader, str(path)]
        process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=errors)
        memory = Memory(process.pid)
        while process.poll() is None:
            if memory.peak > MOST_MEGABYTES or time.perf_counter() - started > MOST_SECONDS:
                process.kill()
            time.sleep(0.05)
        errors.seek(0)
        outcome = {0: "Read", 2: errors.read().strip()}.get(process.returncode, "FAILED")
    return f"{outcome} | {time.perf_counter() - started:.1f} | {memory.peak:,.0f}"


def main() -> None:
    print("| File | Size | Outcome | Seconds | Peak MB |\n|---|--:|---|--:|--:|")
    for name in sys.argv[1:] or CASES:
        limit, make = CASES[name]
        for size in (limit * 99 // 100, limit * 101 // 100):
            with tempfile.TemporaryDirectory() as folder:
                (path := Path(folder, name)).write_bytes(make(size))
                print(f"| {name} | {size:,} | {measure(path)} |", flush=True)


if __name__ == "__main__":
    main()
