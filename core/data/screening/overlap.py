"""Which rows of overlapping exports are the same sale, and what each file adds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from ...formats import counted, first_few
from ..columns import Column, Role
from ..text.cells import combine_codes, mix
from ..text.vocabulary import DEED, LISTING, PARCEL, PLAIN_ID
from .identity import is_counter, key_codes
from .rows import Rows

# A listing that an export shows as unsold may have closed this long before its last sale.
_LATE_NEWS = np.timedelta64(45, "D")


@dataclass(frozen=True)
class Addition:
    """What one file made of the sales of the files before it."""

    file: str
    new: int
    updated: int
    already_there: int
    # Its rows that are no ordinary sale of a home.
    left_out: int
    # Columns of the earlier files that it lacks.
    lacks: tuple[str, ...]

    @property
    def sentence(self) -> str:
        text = f"{counted(self.new, 'new sale')}, {self.updated:,} updated and "
        text += f"{self.already_there:,} already there"
        text += f"; {counted(self.left_out, 'other row')}." if self.left_out else "."
        names = [f'"{name}"' for name in self.lacks]
        return f"{text} It has no {first_few(names, 4)}." if names else text


def file_ends(rows: Rows, files: np.ndarray) -> np.ndarray:
    """For each file, its last sale's date. That tells which is newer, in any order of adding."""
    past = pd.Series(rows.dates).where(rows.dates <= np.datetime64(date.today()))
    return past.groupby(files).max().fillna(pd.Timestamp.min.ceil("D")).to_numpy()


def first_versions(rows: Rows, files: np.ndarray, unsold: np.ndarray) -> np.ndarray:
    """For each row, the row of the same sale in the earliest file that has it.

    Two rows of one file are never matched, so twin sales stay two however often they are exported.
    """
    firsts, all_rows = np.arange(len(files)), np.ones(len(files), bool)
    if not files.any():
        return firsts
    keys, homes, ends = list(_keys(rows, files)), _homes(rows, files), file_ends(rows, files)[files]
    for file in range(1, files.max() + 1):
        old, new = np.flatnonzero(files < file), np.flatnonzero(files == file)
        # Last, with no id to follow: a listing, and its home's later listing or sale.
        tries = [(key, all_rows, all_rows) for key in keys]
        tries += [(homes, unsold, all_rows), (homes, all_rows, unsold)]
        for key, old_rows, new_rows in tries:
            known = key >= 0
            earlier, later = _pairs(
                key, firsts, old[(known & old_rows)[old]][::-1], new[(known & new_rows)[new]][::-1]
            )
            if key is homes:
                is_after = ~(rows.dates[earlier] < ends[later] - _LATE_NEWS) | unsold[earlier]
                is_after &= ~(rows.dates[later] < ends[earlier] - _LATE_NEWS) | unsold[later]
                earlier, later = earlier[is_after], later[is_after]
            firsts[later] = firsts[earlier]
            old, new = old[~np.isin(firsts[old], firsts[later])], np.setdiff1d(new, later)
    return firsts


def _pairs(key: np.ndarray, firsts: np.ndarray, old: np.ndarray, new: np.ndarray) -> np.ndarray:
    """The nth old sale with a key, beside the nth new one."""
    sides = []
    for rows in (old, new):
        side = pd.DataFrame({"key": key[rows], "first": firsts[rows], "row": rows})
        side = side.drop_duplicates(["key", "first"])
        sides.append(side.assign(turn=side.groupby("key").cumcount()))
    pairs = sides[0].merge(sides[1], on=["key", "turn"]).drop_duplicates("first_x")
    return pairs[["row_x", "row_y"]].to_numpy().T


def _everywhere(rows: Rows, files: np.ndarray, columns: Sequence[Column]) -> list[Column]:
    """Those that every file has."""
    return [c for c in columns if rows.table[c.name].notna().groupby(files).any().all()]


def _lasting_ids(rows: Rows, files: np.ndarray) -> list[Column]:
    """Each export numbers its rows afresh, so a counter is none."""
    plain = [c for c in rows.identifiers(PLAIN_ID) if not is_counter(rows.table[c.name])]
    return _everywhere(rows, files, [*rows.identifiers(PARCEL), *rows.of(Role.ADDRESS), *plain])


def _where(codes: np.ndarray, *others: np.ndarray) -> np.ndarray:
    return np.where(codes < 0, -1, combine_codes([codes, *others]))


def _homes(rows: Rows, files: np.ndarray) -> np.ndarray:
    named = [key_codes(rows, c) for c in _lasting_ids(rows, files)[:1]]
    facts = _everywhere(rows, files, rows.of(Role.LIVING_AREA, Role.POSTCODE))
    return _where(*named, *map(rows.keys, facts)) if named else np.full(len(files), -1)


def _keys(rows: Rows, files: np.ndarray) -> Iterator[np.ndarray]:
    """What two versions of a sale share, the surest first; -1 where a row can't tell."""
    deal, ids = [rows.prices, rows.dates], _lasting_ids(rows, files)
    listings = [key_codes(rows, column) for column in rows.identifiers(LISTING, DEED)]
    named = [key_codes(rows, column) for column in ids]
    facts = [c for c in rows.columns if c.is_feature and c.is_recognised]
    facts = _everywhere(rows, files, facts)
    same = mix([*deal, *named, *map(rows.keys, facts)])
    # Without any name, rows are one sale only if they are alike in every fact.
    others = [c for c in rows.columns if c.is_feature and not c.is_recognised]
    every = [same, *map(rows.keys, _everywhere(rows, files, others))]
    for codes in listings:
        yield _where(codes, same)
        yield codes
    is_listed = np.any([codes >= 0 for codes in listings], axis=0)
    # Two listings are two sales, unless they are of one home.
    is_apart = is_listed & bool(_everywhere(rows, files, rows.identifiers(LISTING, DEED)))
    is_apart = is_apart & ~np.any([codes >= 0 for codes in named], axis=0)
    yield np.where(is_apart, -1, combine_codes(every))
    if rows.has_days:
        is_dated = ~np.isnat(rows.dates)
        yield np.where(is_apart | ~is_dated, -1, combine_codes([same]))
        size = rows.numbers(Role.LIVING_AREA)
        for codes in named:
            yield np.where(is_dated, _where(codes, *deal), -1)
            yield np.where(is_dated, _where(codes, rows.dates, size), -1)


def additions(
    rows: Rows,
    files: np.ndarray,
    firsts: np.ndarray,
    is_sold: np.ndarray,
    sales: np.ndarray,
    names: Sequence[str],
) -> Iterator[Addition]:
    """For each file after the first. `sales` marks the rows that pass screening."""
    is_sale = is_sold & np.isin(firsts, firsts[sales])
    compared = [c for c in rows.columns if c.is_feature and c.is_recognised]
    ends = file_ends(rows, files)
    for file in range(1, len(names)):
        earlier = np.flatnonzero(is_sale & (files < file))
        own = np.flatnonzero(is_sale & (files == file))
        last = np.full(len(files), -1)
        last[firsts[earlier]] = earlier
        before = last[firsts[own]]
        given = rows.table[files == file].notna().any()
        shared = [rows.keys(column) for column in compared if given[column.name]]
        facts = mix([rows.prices, rows.dates, *shared])
        is_updated = (
            (before >= 0) & (facts[own] != facts[before]) & (ends[file] >= ends[files[before]])
        )
        new, updated = int(np.sum(before < 0)), int(is_updated.sum())
        had = rows.table[files < file].notna().any()
        lacks = tuple(
            column.name
            for column in rows.columns
            if column.is_feature or column.role in (Role.PRICE, Role.SALE_DATE)
            if had[column.name] and not given[column.name]
        )
        left_out = int(np.sum(files == file)) - len(own)
        yield Addition(names[file], new, updated, len(own) - new - updated, left_out, lacks)
