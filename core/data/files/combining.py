"""Several files as one table of cells."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
import pandas as pd
import pyarrow as pa

from ...errors import InputError
from ..market import IDS_PER_FILE
from ..options import ReadOptions
from ..text.cells import Cells, text_array
from .limits import check_size
from .renames import renamed
from .tables import Table

_STEMS = 2**31


@dataclass(frozen=True, eq=False)
class CombinedFiles:
    grid: dict[str, Cells]
    cells: pd.DataFrame
    # For each row: its file's place among the files, and an id that other files do not move.
    files: np.ndarray
    ids: np.ndarray
    rows_before: dict[int, int]


def combine(tables: Sequence[Table], options: ReadOptions) -> CombinedFiles:
    """The rows of each file in turn, under the headers of the first that has each column."""
    sizes = [len(table.cells) for table in tables]
    frames: list[pd.DataFrame] = []
    earlier: dict[str, pd.Series] = {}
    for table in tables:
        frames.append(renamed(table.cells, table.name, earlier, options) if frames else table.cells)
        earlier |= {
            header: values for header, values in frames[-1].items() if header not in earlier
        }
    headers = list(earlier)
    for table, frame in zip(tables[1:], frames[1:], strict=True):
        shared = len(frame.columns.intersection(frames[0].columns))
        if 2 * shared <= max(frame.shape[1], frames[0].shape[1]):
            raise InputError(
                f'"{table.name}" does not have the same columns as "{tables[0].name}". '
                "Export both in the same way, or open it as a market of its own."
            )
    together = " and ".join(table.name for table in tables)
    check_size(together, rows=sum(sizes), cells=sum(sizes) * len(headers))
    cells = frames[0]
    if len(frames) > 1:
        cells = pa.table({header: _column(frames, header) for header in headers}).to_pandas()
    stems, breaks = _stems(tables), tuple(accumulate(sizes[:-1]))
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        columns = pool.map(lambda c: Cells.of(text_array(c), breaks), [cells[h] for h in headers])
    return CombinedFiles(
        grid=dict(zip(headers, columns, strict=True)),
        cells=cells,
        files=np.repeat(np.arange(len(tables)), sizes),
        ids=np.concatenate(
            [stem * IDS_PER_FILE + np.arange(size) for stem, size in zip(stems, sizes, strict=True)]
        ),
        rows_before=dict(zip(stems, (0, *breaks), strict=True)),
    )


def _column(frames: list[pd.DataFrame], header: str) -> pa.Array:
    return pa.concat_arrays(
        [text_array(f[header]) if header in f else pa.nulls(len(f), pa.string()) for f in frames]
    )


def _stems(tables: Sequence[Table]) -> list[int]:
    stems: list[int] = []
    for table in tables:
        stem = int(table.digest, 16) % _STEMS
        while stem in stems:
            stem += 1
        stems.append(stem)
    return stems
