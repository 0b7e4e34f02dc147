"""Columns that are put together from several, or taken out of one."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from ..columns import PLAIN_ROLES, Column, Origin, Role, first_with
from ..text import vocabulary as names
from ..text.cells import joined
from ..text.dates import parse_dates
from ..text.headers import read_header
from ..text.levels import is_yes_no, members_of
from ..text.values import AREA_ROLES, cells_for
from ..text.vocabulary import is_named, kind_named
from .profiles import MOSTLY, Profile, Profiles
from .roles import by_kind

_AREA_UNIT = r"(?i)^(sq|square|acre|hectare|ha$|m2|m²|ft2)"
_POINT = r"^(?i:point ?)?[(\[]? ?({}-?\d+\.\d+)[, ]+({}-?\d+\.\d+) ?[)\]]?$"
_PIECE = "?P<piece>"
# Two facts in one cell, such as "3/2" under "Br/Ba". By the header's phrase.
_PAIRS = {
    "bedrooms per bathrooms": {
        Role.BEDROOMS: r"^(?P<piece>\d+) ?/",
        Role.BATHS: r"/ ?(?P<piece>\d+(?:\.\d+)?)",
    },
    "per lot( sf| sq ft| sqft)?": {Role.LOT_AREA: r"/ ?(?P<piece>[\d,]+)$"},
    "(l|lot) per ac": {Role.LOT_AREA: r"^(?P<piece>[\d,]+) ?/"},
}
# The "LS6" of "LS6 2AB", and the street of "12 Elm St, Apt 3".
_DISTRICT = r"(?i)^(?P<piece>[a-z]{1,2}\d[a-z\d]?|\d{4}) ?(?:\d[a-z][a-z\d]|[a-z]{2})$"
# The key of each entry in "Key:Value;" or "Group|Key|Value;", and how many are read.
_KEY = re.compile(r"(?:^|;) ?([^;:|\\]{2,60}(?:\|[^;|\\]{1,60})?)[:|](?=[^;])")
_MOST_KEYS, _KEY_SHARE, _MEMBERS_A_KEY = 25, 0.05, 4
_STREET = r"^\d\S* +(?P<piece>[^,#]*[^,# ])"


def with_composites(columns: list[Column], profiles: Profiles, fixed: set[str]) -> list[Column]:
    """Adds a sale date, an address and coordinates where the file has them in another shape."""
    free = {name: profile for name, profile in profiles.items() if name not in fixed}
    by_name = {column.name: column for column in columns}
    for compose in (_sale_date, _address, _coordinates, _areas_with_units, _pairs, _places):
        for column in list(compose(by_name, free)):
            by_name[column.name] = column
    return list(by_name.values())


def _new_name(columns: Mapping[str, Column], name: str) -> str:
    taken = {taken.casefold() for taken in columns}
    while name.casefold() in taken:
        name += " (combined)"
    return name


def _holder(columns: Mapping[str, Column], role: Role) -> Column | None:
    return first_with(role, columns.values())


def _piece(column: Column, of: str) -> Column:
    return replace(column, role=Role.TEXT, note=f"Read as part of {of}.", doubt=None)


def _sale_date(columns: Mapping[str, Column], profiles: Profiles) -> Iterator[Column]:
    def first(*patterns: str) -> str | None:
        return next((n for pattern in patterns for n in profiles if is_named(n, pattern)), None)

    year = first(names.SALE_YEAR, names.BARE_YEAR)
    month = first(names.SALE_MONTH, names.BARE_MONTH)
    day = month and first(names.SALE_DAY, names.BARE_DAY)
    whole = _holder(columns, Role.SALE_DATE)
    if year is None or not 1900 < profiles[year].typical() < 2200:
        return
    pieces = [name for name in (year, month, day) if name and (not whole or name != whole.name)]
    if whole is not None and whole.name not in profiles:
        return
    is_apart = not month if whole is None else not _agree(profiles[whole.name], profiles[year])
    if is_apart and is_named(year, names.BARE_YEAR) and _is_year_built(columns, profiles[year]):
        if _holder(columns, Role.YEAR_BUILT) is None:
            yield replace(columns[year], role=Role.YEAR_BUILT)
        return
    if whole is not None and is_apart:
        return
    if whole is None:
        dates = Profile("", joined([profiles[name].cells for name in pieces]))
        pieces = pieces if dates.date_share >= MOSTLY else [year]
        origin = Origin(tuple(pieces))
        yield Column(_new_name(columns, "Sale date"), Role.SALE_DATE, "Sale date", origin=origin)
    yield from (_piece(columns[name], "the sale date") for name in pieces)


def _is_year_built(columns: Mapping[str, Column], year: Profile) -> bool:
    """Whether a bare "Year" is not surely the year of the sale."""
    years = year.numbers()
    span = np.ptp(years[years > 0])
    return bool(span > (12 if _holder(columns, Role.YEAR_BUILT) is None else 60))


def _agree(dates: Profile, years: Profile) -> bool:
    rows = np.flatnonzero((dates.cells.codes >= 0) & (years.cells.codes >= 0))[:200]
    days, given = dates.cells.take(rows), years.cells.take(rows).rows().to_pylist()
    found = days.spread(np.fmax.reduce(parse_dates(days.texts).readings[:, :2], axis=1), "NaT")
    same = [str(day)[:4] == year[:4] for day, year in zip(found, given, strict=True)]
    return sum(same) > MOSTLY * len(same)


def _address(columns: Mapping[str, Column], profiles: Profiles) -> Iterator[Column]:
    found = {kind_named(name, names.ADDRESS_PARTS): name for name in reversed(list(profiles))}
    parts = {kind: found[kind] for kind in names.ADDRESS_PARTS if kind in found}
    if "unit" in parts and profiles[parts["unit"]].share(r"\d|^\pL$") < 0.3:
        del parts["unit"]
    whole, street = _holder(columns, Role.ADDRESS), parts.get("street")
    if whole is not None:
        pieces = [whole.name, *(parts[kind] for kind in ("flat", "unit") if kind in parts)]
    elif street and "number" in parts:
        pieces = list(parts.values())
    elif street and profiles[street].share(r"^\d+\S* \pL") >= MOSTLY:
        pieces = [street, *(parts[kind] for kind in ("unit",) if kind in parts)]
    else:
        return
    # A street's or a building's name is a fact about the home too.
    for name in parts.values():
        is_name = name in (street, parts.get("number")) and profiles[name].share(r"^\pL") > 0.5
        if not (is_name and columns[name].role is Role.CATEGORY):
            yield _piece(columns[name], "the address")
    if len(pieces) == 1:
        yield replace(columns[pieces[0]], role=Role.ADDRESS)
        return
    if whole is not None:
        yield _piece(whole, "the full address")
    name = _new_name(columns, "Full address")
    yield Column(name, Role.ADDRESS, "Address", origin=Origin(tuple(pieces)))


def _coordinates(columns: Mapping[str, Column], profiles: Profiles) -> Iterator[Column]:
    if _holder(columns, Role.LATITUDE) is not None:
        return
    for name, profile in profiles.items():
        if not columns[name].is_numeric and profile.share(_POINT.format("?:", "?:")) >= MOSTLY:
            east_first = profile.share("(?i)^point") > 0 or profile.header.has(
                "longitude.*latitude"
            )
            first, second = _POINT.format(_PIECE, "?:"), _POINT.format("?:", _PIECE)
            yield _piece(columns[name], "the location")
            yield _taken_out(columns, name, Role.LATITUDE, second if east_first else first)
            yield _taken_out(columns, name, Role.LONGITUDE, first if east_first else second)
            return


def _taken_out(
    columns: Mapping[str, Column], header: str, role: Role, pattern: str, label: str = ""
) -> Column:
    label = label or names.ROLE_LABELS[role]
    return Column(_new_name(columns, label), role, label, origin=Origin((header,), pattern=pattern))


def _pairs(columns: Mapping[str, Column], profiles: Profiles) -> Iterator[Column]:
    for name, profile in profiles.items():
        for phrase, patterns in _PAIRS.items():
            if is_named(name, phrase) and profile.share("/") >= MOSTLY:
                yield replace(columns[name], role=Role.TEXT, note="Read as separate facts.")
                for role, pattern in patterns.items():
                    if _holder(columns, role) is None:
                        yield _taken_out(columns, name, role, pattern)


def _places(columns: Mapping[str, Column], profiles: Profiles) -> Iterator[Column]:
    """Without coordinates, a place that homes share: in the postcode, or else in the address."""
    postcode = _holder(columns, Role.POSTCODE)
    whole = postcode or _holder(columns, Role.ADDRESS)
    if whole is None or whole.headers[0] not in profiles or _holder(columns, Role.LATITUDE):
        return
    header, cells = whole.headers[0], profiles[whole.headers[0]].cells
    pattern, label = (_DISTRICT, "Postcode district") if postcode else (_STREET, "Street")
    place = _taken_out(columns, header, Role.CATEGORY, pattern, label)
    found = cells_for(place, {header: cells})
    if found.filled >= cells.filled / 2 and 1 < len(found.texts) < found.filled / 2:
        yield place


def _areas_with_units(columns: Mapping[str, Column], profiles: Profiles) -> Iterator[Column]:
    """Portals give a lot as `0.25` in one column and `acres` in another."""
    for name, profile in profiles.items():
        is_land = profile.names_land_units
        if is_land or (profile.header.has("units?|uom") and profile.share(_AREA_UNIT) >= MOSTLY):
            stem = re.sub(r" (units?|uom)$", "", profile.header.phrase)
            areas = [c for c in columns.values() if c.role in AREA_ROLES]
            area = next((c for c in areas if read_header(c.name).phrase == stem), None)
            is_land |= profile.header.has("lot|land|plot")
            if area is None and (
                is_land or is_named(name, r"((area|size|floor area) )?(units?|uom)")
            ):
                area = _holder(columns, Role.LOT_AREA if is_land else Role.LIVING_AREA)
            if area is not None and not profiles.get(area.name, profile).header.unit:
                yield replace(area, origin=Origin((area.name, name)))
            yield _piece(columns[name], "an area")


def one_fact_each(column: Column, profiles: Profiles) -> list[Column]:
    """For cells like `Brick, Frame`: the column as text, then a yes or no for each value."""
    facts = [
        Column(
            name, Role.CATEGORY, f"{column.label}: {member}", origin=Origin(column.headers, member)
        )
        for member in members_of(profiles[column.name].cells)
        if (name := f"{column.name}: {member}") not in profiles
    ]
    if len(facts) < 2:
        return [column]
    return [replace(column, role=Role.TEXT, note="Read as one fact for each value."), *facts]


def one_fact_a_key(column: Column, profiles: Profiles) -> list[Column]:
    """For cells like `Roof:Slate;Fireplaces:2;`: the column as text, then a fact for each key."""
    profile = profiles.get(column.name)
    if (
        profile is None
        or column.note
        or column.role not in (Role.TEXT, Role.CATEGORY, Role.IDENTIFIER)
    ):
        return []
    if profile.share(r"^[^;:|]{2,60}[:|][^;]+;[^;:|]{2,60}[:|]") < 0.5:
        return []
    sample, uses = profile.cells.sample, Counter[str]()
    for text, count in zip(sample.texts.to_pylist(), sample.counts, strict=True):
        uses.update(dict.fromkeys(_KEY.findall(text), count))
    facts: dict[str, Column] = {}
    for key, count in uses.most_common(_MOST_KEYS):
        *group, last = (word.strip() for word in key.split("|"))
        origin = Origin((column.name,), pattern=rf"(?:^|;) ?\Q{key}\E[:|] ?(?P<piece>[^;]+)")
        found = cells_for(replace(column, origin=origin), {column.name: profile.cells})
        # "Laundry|Shared|Yes" is a thing that is ticked. Its key alone would mean nothing.
        name = ": ".join([*group, last]) if is_yes_no(found) and len(found.texts) == 1 else last
        name = _new_name({**dict.fromkeys(profiles, column), **facts}, name)
        role = by_kind(Profile(name, found)) if found.filled else Role.TEXT
        if count < _KEY_SHARE * sample.filled:
            break
        if len(members := members_of(found)[:_MEMBERS_A_KEY]) > 1:
            for member in members:
                label = f"{name}: {member}"
                facts[label] = Column(
                    label, Role.CATEGORY, label, origin=replace(origin, member=member)
                )
        elif role in PLAIN_ROLES:
            facts[name] = Column(name, role, name, origin=origin)
    text = replace(column, role=Role.TEXT, note="Read as one fact for each key.")
    return [text, *facts.values()] if facts else []
