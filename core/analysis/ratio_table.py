"""The amounts of money in one column of any table, with no row screened out."""

import numpy as np

from ..data.cells import Cells, text_array
from ..data.numbers import NumberStyle, decimal_mark, parse_numbers
from ..data.tables import Table
from ..errors import InputError


def amounts_in(table: Table, header: str) -> np.ndarray:
    """One for each row; NaN where a cell holds no amount."""
    headers = {name.casefold(): name for name in table.cells}
    name = header if header in table.cells else headers.get(header.strip().casefold())
    if name is None:
        names = ", ".join(f'"{name}"' for name in table.cells.columns[:30])
        raise InputError(f'"{table.name}" has no column "{header}". Choose one of {names}.')
    cells = Cells.of(text_array(table.cells[name]))
    style = NumberStyle(decimal_mark(cells.texts), is_money=True)
    return cells.spread(parse_numbers(cells.texts, style).values, np.nan)
