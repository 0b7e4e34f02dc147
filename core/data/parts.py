"""Things that a home may lack, which is how "none" is told from unknown."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from .columns import ABSENT, NO, Column


def lacks(columns: Sequence[Column], homes: pd.DataFrame, thing: str) -> np.ndarray:
    """Which homes are known to have no such thing."""
    absent = np.zeros(len(homes), dtype=bool)
    for column in columns:
        if column.part_of == thing and column.tells_absence:
            absent |= homes[column.name].isin([0] if column.is_numeric else [ABSENT, NO]).to_numpy()
    return absent
