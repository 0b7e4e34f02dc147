"""A file's conventions: its units, decimal marks, order of day and month, and currency."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from ..columns import DATE_ROLES, Column, Role
from ..options import ReadOptions
from ..text import vocabulary as names
from ..text.dates import parse_dates
from ..text.headers import fold, read_header
from ..text.units import (
    CURRENCIES,
    LARGE_UNITS,
    SQUARE_FEET,
    SQUARE_METRES,
    conversion,
    is_area,
    usual_unit,
)
from ..text.values import AREA_ROLES, MONEY_ROLES, read_numbers
from .profiles import MOSTLY, Profile, Profiles


def _stated_unit(column: Column, profile: Profile) -> str:
    """The unit of a column's numbers, as far as its header and cells tell."""
    units = Counter(profile.cells.sample.spread(profile.parsed(column.role).units, ""))
    if column.role in MONEY_ROLES:
        return ""
    if column.role not in AREA_ROLES:
        return next((unit for unit, _ in units.most_common() if unit), "")
    areas = [unit for unit, _ in units.most_common() if is_area(unit)]
    if profile.header.unit or not areas:
        return profile.header.unit
    if len(areas) == 1 and units[areas[0]] > units[""]:
        return areas[0]
    # Some cells name their unit because it is not the usual one.
    numbers = profile.parsed(column.role)
    if column.role is Role.LIVING_AREA and units[""]:
        return usual_unit(numbers.values[numbers.units == ""])
    return SQUARE_METRES if areas[0] in (SQUARE_METRES, "ha") else SQUARE_FEET


def with_units(
    columns: list[Column], profiles: Profiles, options: ReadOptions
) -> tuple[list[Column], str]:
    stated = {c.name: _stated_unit(c, profiles[c.name]) for c in columns if c.is_numeric}
    areas = sorted(
        (c for c in columns if c.role in AREA_ROLES), key=lambda c: c.role != Role.LIVING_AREA
    )
    usual = (SQUARE_FEET, SQUARE_METRES)
    own = next((stated[c.name] for c in areas if stated[c.name] in usual), "")
    area_unit = own if options.area_unit is None else options.area_unit
    result = []
    for column in columns:
        given = unit = stated.get(column.name, "")
        if column.role in AREA_ROLES:
            # A lot of 0.3 with no unit is in acres or hectares, whatever the floors are in.
            is_tiny = column.role is Role.LOT_AREA and profiles[column.name].typical() < 20
            given = given or ("" if is_tiny else own or area_unit)
            unit = area_unit if given in usual and area_unit in usual else given
        unit = options.units.get(column.name, unit)
        if given != unit and given and np.isfinite(conversion(given, unit)):
            label = names.ROLE_LABELS.get(column.role) if read_header(column.label).unit else None
            origin = replace(column.origin, unit=given)
            column = replace(column, label=label or column.label, origin=origin)
        result.append(replace(column, unit=unit))
    return result, area_unit


def with_conventions(
    columns: list[Column], profiles: Profiles, options: ReadOptions
) -> list[Column]:
    """Where a column does not show its decimal mark or its date order, the rest of the file may."""
    marks = Counter(profiles[c.name].decimal for c in columns if c.is_numeric)
    orders = {c.name: _date_order(profiles[c.name]) for c in columns if c.role in DATE_ROLES}
    shown = set(orders.values()) - {None}
    usual_order = options.date_order or (shown.pop() if len(shown) == 1 else None)
    result = []
    for column in columns:
        decimal = profiles[column.name].decimal if column.is_numeric else ""
        is_large = column.role in MONEY_ROLES | AREA_ROLES and column.unit not in LARGE_UNITS
        if column.is_numeric and not decimal and not is_large:
            decimal = "," if marks[","] > marks["."] else "."
        order = (orders[column.name] or usual_order) if column.name in orders else None
        origin = replace(column.origin, decimal=decimal, date_order=order)
        column = replace(column, origin=origin)
        is_baths = column.role is Role.BATHS
        result.append(_with_way_of_halves(column, profiles[column.name]) if is_baths else column)
    return result


def _with_way_of_halves(baths: Column, profile: Profile) -> Column:
    """Appraisers write 2.1 for two full and one half. An average would end in other digits too."""
    fractions = np.round(read_numbers(baths, profile.cells).values % 1, 6)
    odd = fractions[fractions % 0.25 > 0]
    if np.isin(odd, (0.1, 0.2)).sum() < MOSTLY * len(odd):
        return baths
    note = "2.1 is read as two full and one half, or 2.5." if len(odd) else None
    return replace(baths, note=note, origin=replace(baths.origin, counts_halves=True))


def _date_order(profile: Profile) -> str | None:
    """The order that the dates settle, or else the one that the header gives."""
    hint = re.search(r"(dd\W?mm)|mm\W?dd\W?yy", profile.name.lower())
    return parse_dates(profile.cells.texts[:3_000]).order or (
        hint and ("dmy" if hint[1] else "mdy")
    )


def stated_currency(columns: list[Column], profiles: Profiles) -> str:
    """The currency that the prices, or else the other sums in the file, are given in."""
    numeric = sorted((c for c in columns if c.is_numeric), key=lambda c: c.role is not Role.PRICE)
    if profiles[numeric[0].name].header.is_scaled:
        # "$450" would be wrong for a price in thousands.
        return ""
    for column in numeric:
        profile = profiles[column.name]
        signs = profile.cells.sample.spread(profile.parsed(column.role).currencies, "")
        # Away from the price, "RM" is rooms and not ringgit.
        named = profile.header.currency
        named = "" if named.isalpha() and column.role is not Role.PRICE else named
        if sign := next((s for s, _ in Counter(signs).most_common() if s), named):
            return sign
    stated = (p for name, p in profiles.items() if names.is_named(name, "currency( code)?"))
    codes = [fold(code) for profile in stated for code in profile.cells.texts.to_pylist()]
    return CURRENCIES.get(codes[0], "") if len(codes) == 1 else ""
