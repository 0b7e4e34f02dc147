"""From a file's columns to a market's: roles, labels, units, conventions and grade orders."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from . import vocabulary as names
from .columns import ABSENT, DATE_ROLES, Column, Role
from .composites import one_fact_each, with_composites
from .dates import parse_dates
from .headers import fold, is_in_words, label_of, read_header
from .leaks import ASIDE_BY_ROLE, set_aside_by_name
from .levels import is_yes_no, tidy_levels
from .options import ReadOptions
from .profiles import MOSTLY, Profile
from .roles import assign_roles, choose_price
from .scales import ranks_on_scale
from .units import CURRENCIES, SQUARE_FEET, SQUARE_METRES, conversion, is_area, usual_unit
from .values import AREA_ROLES, MONEY_ROLES, Grid, cells_for

_MOST_GRADES = 40


def describe(grid: Grid, options: ReadOptions) -> tuple[list[Column], str, str]:
    """The columns of a file, its currency and its unit of area."""
    profiles = {name: Profile(name, cells) for name, cells in grid.items() if cells.filled}
    price = choose_price(profiles, options)
    fixed: dict[str, Role] = {
        n: role for n, role in options.roles.items() if n in profiles and role != Role.PRICE
    }
    fixed |= {name: Role.GRADE for name in options.grades if name in profiles and name not in fixed}
    fixed[price] = Role.PRICE
    roles = assign_roles(profiles, fixed)
    columns = [Column(name, role, _label(name, role)) for name, role in roles.items()]
    columns = with_composites(columns, profiles, set(fixed))
    columns = [
        each
        for column in columns
        for each in (
            one_fact_each(column, profiles[column.name], grid)
            if column.name not in fixed and _may_list_values(column)
            else [column]
        )
    ]
    profiles |= {c.name: Profile(c.name, cells_for(c, grid)) for c in columns if c.origin.headers}
    columns = [_as_chosen(column, profiles[column.name], options) for column in columns]
    columns = [
        _graded(column, profiles[column.name], options, is_fixed=column.name in fixed)
        for column in columns
    ]
    columns, area_unit = _with_units(columns, profiles, options)
    columns = _with_conventions(columns, profiles, options)
    currency = _currency(columns, profiles) if options.currency is None else options.currency
    return columns, currency, area_unit


def _label(name: str, role: Role) -> str:
    label, header = label_of(name), read_header(name)
    is_unit_alone = not header.phrase and name.replace(" ", "").isalpha()
    is_raw = not is_in_words(name) or name.isupper() or is_unit_alone
    if role is Role.BATHS and header.has("full") and is_raw:
        return "Full bathrooms"
    if role is Role.PRICE and Role.PRICE not in names.roles_named(name):
        return label
    return names.ROLE_LABELS.get(role, label) if is_raw else label


def _may_list_values(column: Column) -> bool:
    is_place = Role.NEIGHBOURHOOD in names.roles_named(column.name)
    lists_features = read_header(column.name).has(names.LIST_WORDS) and not column.note
    is_aside = set_aside_by_name(replace(column, role=Role.CATEGORY))
    return not (is_place or is_aside) and (
        column.role is Role.CATEGORY or (column.role is Role.TEXT and lists_features)
    )


def _as_chosen(column: Column, profile: Profile, options: ReadOptions) -> Column:
    """With the user's label and thing, and a role that can price a home if they switched it on."""
    name, role = column.name, column.role
    if column.origin.headers and options.roles.get(name, Role.PRICE) is not Role.PRICE:
        role = options.roles[name]
    if options.set_aside.get(name) is False and role in ASIDE_BY_ROLE:
        role = Role.QUANTITY if profile.number_share() >= MOSTLY else Role.CATEGORY
    thing = next(
        (thing for thing, words in names.THINGS.items() if profile.header.has(words)), None
    )
    if not replace(column, role=role).is_feature:
        thing = None
    kind = names.kind_named(name, names.IDENTIFIERS) or names.PLAIN_ID
    if kind != names.UNIT and len(profile.cells.texts) < 0.2 * profile.cells.filled:
        # "MLS" may name the service, and "Sale number" may count a home's sales.
        kind = names.PLAIN_ID
    return replace(
        column,
        role=role,
        label=options.labels.get(name, column.label),
        part_of=options.part_of.get(name, thing),
        origin=replace(column.origin, identifies=kind if role is Role.IDENTIFIER else ""),
    )


def _graded(column: Column, profile: Profile, options: ReadOptions, *, is_fixed: bool) -> Column:
    """As an ordered grade, if its words are on a known scale or the user says that it is one."""
    order = options.grades.get(column.name)
    is_asked = column.role is Role.GRADE and (order or profile.number_share() < MOSTLY)
    may_be = column.role is Role.CATEGORY and not is_fixed and not is_yes_no(profile.cells)
    if not (is_asked or (may_be and len(profile.cells.texts) <= _MOST_GRADES)):
        return column
    cells = tidy_levels(column, profile.cells)
    words = cells.texts.to_pylist()
    ranks = {ABSENT: -1} | ranks_on_scale(column.name, words)
    if order:
        ranks = {ABSENT: -1} | {level: place for place, level in enumerate(order)}
    rungs = {ranks[word] for word in words if word in ranks} - {-1}
    is_on_scale = cells.share(np.isin(words, list(ranks))) >= 0.98 and len(rungs) > 1
    if not (is_asked or is_on_scale):
        return column
    # A word that a user's order leaves out stays visible, at the top, until they place it.
    levels = set(words) | set(order or ()) if is_asked else set(words) & set(ranks)
    ordered = sorted(levels, key=lambda level: (ranks.get(level, np.inf), level))
    return replace(column, role=Role.GRADE, levels=tuple(ordered))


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


def _with_units(
    columns: list[Column], profiles: Mapping[str, Profile], options: ReadOptions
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


def _with_conventions(
    columns: list[Column], profiles: Mapping[str, Profile], options: ReadOptions
) -> list[Column]:
    """Where a column does not show its decimal mark or its date order, the rest of the file may."""
    marks = Counter(profiles[c.name].decimal for c in columns if c.is_numeric)
    dated = [c.name for c in columns if c.role in DATE_ROLES]
    orders = {name: parse_dates(profiles[name].cells.texts[:3_000]).order for name in dated}
    shown = set(orders.values()) - {None}
    usual_order = options.date_order or (shown.pop() if len(shown) == 1 else None)
    result = []
    for column in columns:
        decimal = profiles[column.name].decimal if column.is_numeric else ""
        is_large = column.role in MONEY_ROLES | AREA_ROLES and column.unit not in ("acres", "ha")
        if column.is_numeric and not decimal and not is_large:
            decimal = "," if marks[","] > marks["."] else "."
        hint = re.search(r"(dd\W?mm)|mm\W?dd\W?yy", column.name.lower())
        hinted = hint and ("dmy" if hint[1] else "mdy")
        order = orders.get(column.name) or hinted or usual_order if column.name in dated else None
        result.append(
            replace(column, origin=replace(column.origin, decimal=decimal, date_order=order))
        )
    return result


def _currency(columns: list[Column], profiles: Mapping[str, Profile]) -> str:
    """The currency that the prices, or else the other sums in the file, are given in."""
    numeric = sorted((c for c in columns if c.is_numeric), key=lambda c: c.role is not Role.PRICE)
    if profiles[numeric[0].name].header.is_scaled:
        # "$450" would be wrong for a price in thousands.
        return ""
    for column in numeric:
        profile = profiles[column.name]
        signs = profile.cells.sample.spread(profile.parsed(column.role).currencies, "")
        if sign := next((s for s, _ in Counter(signs).most_common() if s), profile.header.currency):
            return sign
    stated = (p for name, p in profiles.items() if names.is_named(name, "currency( code)?"))
    codes = [fold(code) for profile in stated for code in profile.cells.texts.to_pylist()]
    return CURRENCIES.get(codes[0], "") if len(codes) == 1 else ""
