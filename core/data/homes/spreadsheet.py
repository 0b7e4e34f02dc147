"""A list's own cells as numbers, for a spreadsheet, where the file held them as text."""

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from ..columns import TEXT_ROLES, Column
from ..text.cells import Cells, matches, text_array
from ..text.numbers import parse_numbers
from ..text.values import style_for
from .reading import Homes

# With no leading zero to lose, and no more digits than a spreadsheet keeps.
_PLAIN = r"^-?(0|[1-9]\d{0,14})(\.(\d\d?|\d{4,}))?$"
# With a currency sign or separators, but no unit, range or other word.
_DRESSED = r"^[-$€£ ]*\d[\d.,' ]*[€£]?$"


def with_numbers(table: pd.DataFrame, homes: Homes) -> pd.DataFrame:
    """A table that starts with the homes' own columns. Each cell that is a number becomes one."""
    read_as = {
        c.headers[0]: c for c in homes.columns if len(c.headers) == 1 and not c.origin.pattern
    }
    typed = table.copy(deep=False)
    for place, (header, given) in enumerate(homes.given.items()):
        if given.dtype.kind == "O":
            cells = Cells.of(text_array(given))
            numbers = cells.spread(_numbers(cells, read_as.get(str(header))), np.nan)
            if (found := np.isfinite(numbers)).any():
                typed.isetitem(place, np.where(found, numbers.astype(object), given.astype(object)))
    return typed


def _numbers(cells: Cells, column: Column | None) -> np.ndarray:
    if column is not None and column.is_numeric:
        style = style_for(column.role, column.origin.decimal)
        return np.where(
            matches(cells.texts, _DRESSED), parse_numbers(cells.texts, style).values, np.nan
        )
    # A postcode or a parcel number stays text throughout if any has a leading zero.
    is_name = column is not None and column.role in TEXT_ROLES
    is_name |= bool(matches(cells.texts, r"^0\d+$").any())
    plain = matches(cells.texts, _PLAIN) & (not is_name)
    return np.asarray(pc.if_else(plain, cells.texts, "nan").cast("float64"))
