"""Things that a home may lack, which is how "none" is told from unknown."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from .columns import ABSENT, NO, YEAR_ROLES, YES, Column
from .text.cells import categorical
from .text.headers import read_header
from .text.vocabulary import RENOVATION, THINGS, WHOLE_THING

_NONE = frozenset({ABSENT, NO})


def lacks(columns: Sequence[Column], homes: pd.DataFrame, thing: str) -> np.ndarray:
    """Which homes are known to have no such thing."""
    absent = np.zeros(len(homes), dtype=bool)
    for column in columns:
        if column.part_of == thing and column.tells_absence:
            absent |= says_none(column, homes[column.name].values)
    return absent


def settle_parts(columns: Sequence[Column], homes: pd.DataFrame) -> pd.DataFrame:
    """The homes, with `ABSENT` or 0 in the unknown parts of each thing that one is said to lack."""
    settled = homes.copy(deep=False)
    for name, values in _settled(columns, lambda name: homes[name].values, {}):
        settled[name] = pd.Series(values, homes.index, values.dtype)
    return settled


def fill_blank_parts(
    columns: Sequence[Column], values: Mapping[str, Any], blank: Mapping[str, np.ndarray]
) -> pd.DataFrame:
    """A table of these values, with "none" told from unknown.

    `blank` has the blank rows of each column in which a blank stands for none.
    """
    return pd.DataFrame(
        {**values, **dict(_settled(columns, values.__getitem__, blank))}, copy=False
    )


def _settled(
    columns: Sequence[Column], values_of: Callable[[str], Any], blank: Mapping[str, np.ndarray]
) -> Iterator[tuple[str, Any]]:
    """The parts that change. What is stated stays, and one part that is there proves its thing."""
    for parts in _parts_by_thing(columns).values():
        values = [values_of(part.name) for part in parts]
        unknown = np.array([pd.isna(each) for each in values])
        none = np.array(list(map(says_none, parts, values)))
        absent = none[[part.tells_absence for part in parts]].any(axis=0)
        for part in parts:
            absent |= blank.get(part.name, False)
        absent &= (unknown | none).all(axis=0)
        for part, own, rows in zip(parts, values, unknown & ~none & absent, strict=True):
            if rows.any():
                yield part.name, _emptied(part, own, rows)


def describe_parts(columns: Sequence[Column], homes: pd.DataFrame) -> list[Column]:
    """The columns, marked with what each can tell of a home's lacking its thing."""
    described = {column.name: column for column in columns}
    for parts in _parts_by_thing(columns).values():
        tellers = [part for part in parts if _speaks_for_whole(part, parts, homes)]
        is_ever_said = any(says_none(part, homes[part.name].values).any() for part in tellers)
        for part in parts:
            is_yes_no = _is_yes_no(part, homes[part.name])
            is_worded = part.is_categorical and not is_yes_no
            by_blank = part in tellers and is_worded and not is_ever_said
            levels = part.levels
            if levels and ABSENT not in levels and (is_ever_said or homes[part.name].hasnans):
                levels = (ABSENT, *levels)
            origin = replace(part.origin, blank_is_absent=by_blank, is_yes_no=is_yes_no)
            described[part.name] = replace(
                part, levels=levels, tells_absence=part in tellers, origin=origin
            )
    return list(described.values())


def _parts_by_thing(columns: Sequence[Column]) -> dict[str, list[Column]]:
    things: dict[str, list[Column]] = {}
    for column in columns:
        if column.part_of and (column.is_numeric or column.is_categorical):
            things.setdefault(column.part_of, []).append(column)
    return things


def says_none(column: Column, values: Any) -> np.ndarray:
    """Which of a column's values, in a list or an array, are 0, `NO`, `ABSENT` or no year."""
    if column.role in YEAR_ROLES:
        return np.isnan(np.asarray(values, float))
    if column.is_numeric:
        return np.asarray(values, float) == 0
    if isinstance(values, pd.Categorical):
        return np.array([*(n in _NONE for n in values.categories.tolist()), False])[values.codes]
    return np.array([value in _NONE for value in values], bool)


def _is_yes_no(column: Column, values: pd.Series) -> bool:
    return column.is_categorical and not column.levels and set(values.cat.categories) <= {YES, NO}


def _speaks_for_whole(part: Column, parts: list[Column], homes: pd.DataFrame) -> bool:
    """ "Garage area" does; "Basement finished area" and "Attached garage" do not."""
    if part.role in YEAR_ROLES:
        return part.part_of == RENOVATION
    thing = THINGS.get(part.part_of or "", re.escape(part.part_of or ""))
    phrase = read_header(part.name).phrase
    others = re.sub(rf"\b({thing})\b", "", phrase).split()
    if not (WHOLE_THING.issuperset(others) or len(parts) == 1):
        return False
    none = says_none(part, homes[part.name].values)
    rest = [p for p in parts if p is not part and p.is_numeric and p.role not in YEAR_ROLES]
    contradicted = (homes[[p.name for p in rest]].to_numpy(float)[none] > 0).any(axis=1)
    return phrase != "miscellaneous value" and contradicted.sum() <= 0.2 * none.sum()


def _emptied(part: Column, values: Any, rows: np.ndarray) -> Any:
    if part.is_numeric:
        return np.where(rows, 0.0, values)
    none = NO if part.origin.is_yes_no else ABSENT
    if not isinstance(values, pd.Categorical):
        return np.where(rows, none, np.asarray(values, object))
    levels, codes = tuple(values.categories.tolist()), values.codes.astype(int)
    if none not in levels:
        levels, codes = (none, *levels), codes + (codes >= 0)
    return categorical(np.where(rows, levels.index(none), codes), levels)


def means_absent(column: Column, value: Any) -> bool:
    """Whether this value says that the home lacks the whole thing that the column describes."""
    return column.tells_absence and value is not None and bool(says_none(column, [value])[0])
