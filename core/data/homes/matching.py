"""Which columns of a list of homes stand for which columns of a market."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..columns import Column, Origin, Role
from ..schema.composites import with_composites
from ..schema.profiles import Profile
from ..schema.roles import assign_roles
from ..text.headers import read_header
from ..text.values import CellsByHeader
from ..text.vocabulary import IDENTIFIERS, LISTING, NAMES, PARCEL, kind_named, roles_named

# Roles that only one column has, so that a column with the role can only mean that one.
_TELLING_ROLES = frozenset(NAMES) - {Role.PRICE, Role.SALE_TERMS, Role.DAYS_ON_MARKET}


def match_columns(
    columns: Sequence[Column], grid: CellsByHeader, price: Column
) -> dict[str, Origin]:
    """For each column that the homes give, by name: where to read it from."""
    found: dict[str, Origin] = {}
    free = [header for header in grid if read_header(header).key != read_header(price.name).key]
    for spell in (_exact, _loose, _by_label):
        spellings = {spelling: header for header in reversed(free) for spelling in spell(header)}
        for column in [column for column in columns if free and column.name not in found]:
            wanted = [column.name] if spell is not _by_label else [column.title, column.label]
            hits = [spellings[s] for name in wanted for s in spell(name) if s in spellings]
            if hits and hits[0] in free:
                found[column.name] = Origin((hits[0],))
                free.remove(hits[0])
    for column in columns:
        pieces = [found[name].headers[0] for name in column.origin.headers if name in found]
        is_extended = column.name in column.origin.headers
        is_enough = pieces and (column.role is Role.ADDRESS or column.headers[0] in found)
        if is_enough and (column.name not in found or is_extended):
            found[column.name] = replace(column.origin, headers=tuple(pieces))
    for column in columns:
        kind = column.origin.identifies
        same = [h for h in free if kind in (PARCEL, LISTING) and kind_named(h, IDENTIFIERS) == kind]
        if same:
            found.setdefault(column.name, Origin((same[0],)))
    wanting = {c.role: c for c in reversed(columns) if c.role in _TELLING_ROLES}
    wanting = {role: column for role, column in wanting.items() if column.name not in found}
    if free and wanting:
        for column in _by_role(grid, free):
            if column.role in wanting:
                origin = replace(column.origin, headers=column.headers)
                found.setdefault(wanting[column.role].name, origin)
    return found


def _exact(name: str) -> Iterator[str]:
    yield name


def _loose(name: str) -> Iterator[str]:
    yield read_header(name).key or name


def _by_label(name: str) -> Iterator[str]:
    yield from _loose(name)
    yield read_header(name).phrase.replace(" ", "") or name


def _by_role(grid: CellsByHeader, headers: list[str]) -> list[Column]:
    """The columns as they would be understood in a file of sales. A price is never one of them."""
    profiles = {
        header: Profile(header, grid[header])
        for header in headers
        if grid[header].filled and Role.PRICE not in roles_named(header)
    }
    roles, doubts = assign_roles(profiles, {})
    # A few homes are no evidence, so a header that names nothing is not matched.
    columns = [
        Column(name, Role.TEXT if name in doubts else role, name) for name, role in roles.items()
    ]
    return with_composites(columns, profiles, set())
