"""Which columns of an added file are the earlier files' columns under other headers."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

import pandas as pd
import pyarrow.compute as pc

from ...errors import InputError
from ..columns import KEY_ROLES, SINGLE_ROLES, Role
from ..options import Question, ReadOptions
from ..schema.profiles import Profile
from ..schema.roles import assign_roles, choose_price
from ..text.cells import Cells, text_array
from ..text.headers import read_header
from ..text.vocabulary import IDENTIFIERS, PLAIN_ID, kind_named

_ROWS = 2000


def renamed(
    cells: pd.DataFrame, file: str, earlier: Mapping[str, pd.Series], options: ReadOptions
) -> pd.DataFrame:
    """Under the earlier headers: by spelling, by the user's word, by role, or else by asking."""
    spellings = {read_header(header).key: header for header in reversed(list(earlier))}
    said = {new: old for old, new in options.same_as}
    matched = {header: header for header in cells if header in earlier}
    for header in cells:
        old = said.get(header) or spellings.get(read_header(header).key)
        if old in earlier and header not in matched and old not in matched.values():
            matched[header] = old
    orphans = [header for header in earlier if header not in matched.values()]
    orphans = [header for header in orphans if (header, "") not in options.same_as]
    strangers = [header for header in cells if header not in matched]
    if orphans and strangers:
        theirs, own = _profiles(earlier), _profiles(dict(cells.items()))
        their_roles, own_roles = _meanings(theirs, options), _meanings(own, options)
        by_meaning = {own_roles[h]: h for h in reversed(strangers) if h in own_roles}
        for old in orphans:
            new = by_meaning.pop(their_roles.get(old, ""), None)
            if new and _is_comparable(theirs[old], own[new]):
                matched[new] = old
                cells = _with_unit(cells, new, old)
        for old in orphans if 2 * len(matched) > max(len(earlier), cells.shape[1]) else ():
            free = [header for header in strangers if header not in matched and header in own]
            if free and old not in matched.values() and their_roles.get(old) in KEY_ROLES:
                raise Question(
                    f'"{file}" has no column "{old}", the {their_roles[old]}. Which of its '
                    f'columns is that? It has, for one, "{free[0]}".',
                    "same_as",
                    [*free, ""],
                    old,
                )
    return cells.rename(columns=matched)


def _profiles(columns: Mapping[str, pd.Series]) -> dict[str, Profile]:
    every = {
        name: Cells.of(text_array(values.iloc[:: 1 + len(values) // _ROWS]))
        for name, values in columns.items()
    }
    return {name: Profile(name, cells) for name, cells in every.items() if cells.filled}


def _meanings(profiles: Mapping[str, Profile], options: ReadOptions) -> dict[str, str]:
    """The role or the kind of id of each column that can have only one counterpart."""
    fixed = {name: role for name, role in options.roles.items() if name in profiles}
    with suppress(InputError):
        price = options.price if options.price in profiles else None
        fixed[choose_price(profiles, replace(options, price=price, roles=fixed))] = Role.PRICE
    roles, doubts = assign_roles(profiles, fixed)
    return dict(_single(roles, doubts))


def _single(roles: Mapping[str, Role], doubts: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for name, role in roles.items():
        kind = kind_named(name, IDENTIFIERS)
        if role in SINGLE_ROLES and name not in doubts:
            yield name, role
        elif role is Role.IDENTIFIER and kind not in (None, PLAIN_ID):
            yield name, str(kind)


def _is_comparable(old: Profile, new: Profile) -> bool:
    """Numbers of one role may be in other units, or in thousands."""
    is_measured = old.number_share() > 0.5 and not old.date_share and old.typical() > 0
    is_id = kind_named(old.name, IDENTIFIERS)
    if is_id or not is_measured or (old.header.unit and new.header.unit):
        return True
    return 1 / 3 < new.typical() / old.typical() < 3


def _with_unit(cells: pd.DataFrame, new: str, old: str) -> pd.DataFrame:
    """Bare numbers take their header's unit with them."""
    unit, target = read_header(new).unit, read_header(old).unit
    if not unit or not target or unit == target:
        return cells
    texts = pc.replace_substring_regex(text_array(cells[new]), r"\d\s*$", rf"\0 {unit}")
    return cells.assign(**{new: texts.to_pandas()})
