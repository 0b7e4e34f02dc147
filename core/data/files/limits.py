"""The largest files that are read."""

from collections.abc import Sequence

from ...errors import InputError

MAX_BYTES = 500_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 500
# Rows times columns. An empty cell takes memory too.
MAX_CELLS = 100_000_000
# A sheet is held as a full rectangle of Python objects, however little of it is filled.
MAX_WORKBOOK_CELLS = 25_000_000
# Of a workspace's JSON, which takes many times its own size once parsed.
MAX_STATE_BYTES = 50_000_000


def check_size(
    name: str, *, size: int = 0, rows: int = 0, columns: int = 0, cells: int = 0
) -> None:
    if size > MAX_BYTES:
        limit, advice = f"{MAX_BYTES // 1_000_000} MB, packed or unpacked", "sales or columns"
    elif rows > MAX_ROWS:
        limit, advice = f"{MAX_ROWS:,} rows", "years or a smaller area"
    elif columns > MAX_COLUMNS:
        limit, advice = f"{MAX_COLUMNS} columns", "columns"
    elif cells > MAX_CELLS:
        limit, advice = f"{MAX_CELLS:,} cells, empty or not", "sales or columns"
    else:
        return
    raise InputError(f'"{name}" is over the limit of {limit}. Export fewer {advice}.')


def check_width(name: str, first_rows: Sequence[Sequence[str]]) -> None:
    """Refuses a table that is too wide before the rest of it is read."""
    check_size(name, columns=max((sum(map(bool, row)) for row in first_rows[1:]), default=0))
