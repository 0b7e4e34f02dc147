"""Several files as one table of cells."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import repeat

import numpy as np
import pandas as pd
import pyarrow as pa

from ..errors import InputError
from .cells import Cells, text_array
from .headers import read_header
from .limits import check_size
from .tables import Table

# An id is a number from the file's content, followed by the row's number in the file.
_ROW_BITS, _FILE_BITS = 21, 31


@dataclass(frozen=True, eq=False)
class Combined:
    grid: dict[str, Cells]
    cells: pd.DataFrame
    # For each row: its file's place among the files, and an id that other files do not move.
    files: np.ndarray
    ids: np.ndarray


def combine(tables: Sequence[Table]) -> Combined:
    """The rows of each file in turn. Headers match whatever their case, spacing and order."""
    sizes = [len(table.cells) for table in tables]
    names: dict[str, str] = {}
    frames = [table.cells.set_axis(_shared_names(table, names), axis=1) for table in tables]
    headers = list(dict.fromkeys(header for frame in frames for header in frame.columns))
    for table, frame in zip(tables[1:], frames[1:], strict=True):
        shared = len(frame.columns.intersection(frames[0].columns))
        if 2 * shared <= max(frame.shape[1], frames[0].shape[1]):
            raise InputError(
                f'"{table.name}" does not have the same columns as "{tables[0].name}". '
                "Export both in the same way, or open it as a market of its own."
            )
    check_size(" and ".join(table.name for table in tables), rows=sum(sizes))
    texts = {header: _column(frames, header) for header in headers}
    breaks = tuple(np.cumsum(sizes[:-1], dtype=int).tolist())
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        grid = dict(zip(texts, pool.map(Cells.of, texts.values(), repeat(breaks)), strict=True))
    return Combined(
        grid=grid,
        cells=frames[0] if len(frames) == 1 else pa.table(texts).to_pandas(),
        files=np.repeat(np.arange(len(tables)), sizes),
        ids=np.concatenate(
            [
                (stem << _ROW_BITS) + np.arange(size)
                for stem, size in zip(_stems(tables), sizes, strict=True)
            ]
        ),
    )


def _shared_names(table: Table, names: dict[str, str]) -> list[str]:
    """The table's headers, spelled as in the files before it."""
    own = list(table.cells.columns)
    shared: list[str] = []
    for header in own:
        name = names.get(read_header(header).key, header)
        shared.append(header if name in own or name in shared else name)
    names.update({read_header(name).key: name for name in shared} | names)
    return shared


def _column(frames: list[pd.DataFrame], header: str) -> pa.Array:
    pieces = [
        text_array(f[header]) if header in f else pa.nulls(len(f), pa.string()) for f in frames
    ]
    return pieces[0] if len(pieces) == 1 else pa.concat_arrays(pieces)


def _stems(tables: Sequence[Table]) -> list[int]:
    stems: list[int] = []
    for table in tables:
        stem = int(table.digest, 16) % 2**_FILE_BITS
        while stem in stems:
            stem += 1
        stems.append(stem)
    return stems
