"""From a file's columns to a market's: roles, labels, units, conventions and grade orders."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ..columns import ABSENT, KEY_ROLES, PLACE_ROLES, PLAIN_ROLES, Column, Role, first_with
from ..options import ReadOptions
from ..text import vocabulary as names
from ..text.headers import is_in_words, label_of, read_header
from ..text.levels import is_yes_no, tidy_levels
from ..text.scales import ranks_on_scale
from ..text.values import CellsByHeader, cells_for
from ..text.vocabulary import roles_named
from .composites import one_fact_a_key, one_fact_each, with_composites
from .conventions import stated_currency, with_conventions, with_units
from .leaks import ASIDE_BY_ROLE, set_aside_by_name
from .profiles import MOSTLY, Profile, Profiles
from .roles import assign_roles, choose_price

_MOST_GRADES = 40


def describe(grid: CellsByHeader, options: ReadOptions) -> tuple[list[Column], str, str]:
    """The columns of a file, its currency and its unit of area."""
    profiles = {name: Profile(name, cells) for name, cells in grid.items() if cells.filled}
    price = choose_price(profiles, options)
    fixed: dict[str, Role] = {
        n: role for n, role in options.roles.items() if n in profiles and role != Role.PRICE
    }
    fixed |= {name: Role.GRADE for name in options.grades if name in profiles and name not in fixed}
    fixed[price] = Role.PRICE
    roles, doubts = assign_roles(profiles, fixed, options.without_roles)
    if not (options.price or options.roles.get(price)) and Role.PRICE not in roles_named(price):
        doubts[price] = f'"{price}" is taken as the sale price, but that is not certain.'
    columns = [Column(n, role, _label(n, role), doubt=doubts.get(n)) for n, role in roles.items()]
    columns = with_composites(columns, profiles, set(fixed))
    columns = [c for c in _dated(columns, fixed, options) if c.role not in options.without_roles]
    columns = [
        fact
        for column in columns
        for fact in ([column] if column.name in fixed else _facts_in(column, profiles))
    ]
    profiles |= {c.name: Profile(c.name, cells_for(c, grid)) for c in columns if c.origin.headers}
    columns = [_as_chosen(column, profiles[column.name], options) for column in columns]
    columns = [
        _graded(column, profiles[column.name], options, is_fixed=column.name in fixed)
        for column in columns
    ]
    columns = [_recognised(column, options) for column in _halves_once(columns, profiles, fixed)]
    columns, area_unit = with_units(columns, profiles, options)
    columns = with_conventions(columns, profiles, options)
    currency = stated_currency(columns, profiles) if options.currency is None else options.currency
    return columns, currency, area_unit


def _dated(columns: list[Column], fixed: Mapping[str, Role], options: ReadOptions) -> list[Column]:
    """With no other, the date of the contract is that of the sale."""
    signed = first_with(Role.CONTRACT_DATE, columns)
    is_settled = first_with(Role.SALE_DATE, columns) or Role.SALE_DATE in options.without_roles
    if is_settled or signed is None or signed.name in fixed:
        return columns
    doubt = f'"{signed.name}" is taken as the sale date, for want of a closing date.'
    return [replace(c, role=Role.SALE_DATE, doubt=doubt) if c is signed else c for c in columns]


def _recognised(column: Column, options: ReadOptions) -> Column:
    """A fact by its role or its words, or by the user's."""
    is_confirmed = column.name in {*options.roles, *options.grades, *options.labels}
    is_confirmed |= options.set_aside.get(column.name) is False
    if column.role not in PLAIN_ROLES or is_confirmed:
        return column
    header = read_header(column.subject)
    is_fact = bool(column.part_of) or header.has(f"{names.FACT_WORDS}|{names.GRADE_WORDS}")
    is_fact |= names.kind_named(column.name, names.ADDRESS_PARTS) == "street"
    is_fact &= not header.has(names.RECORD_WORDS)
    # A second place or type.
    is_fact |= bool(roles_named(column.name).keys() & {*PLACE_ROLES, Role.PROPERTY_TYPE})
    return replace(column, is_recognised=column.is_recognised and is_fact)


def _halves_once(
    columns: list[Column], profiles: Profiles, fixed: Mapping[str, Role]
) -> list[Column]:
    """Where the bathrooms are a total, the half ones are not added to them again."""
    baths, halves = (first_with(role, columns) for role in (Role.BATHS, Role.HALF_BATHS))
    if baths is None or halves is None or halves.name in fixed:
        return columns
    total = profiles[baths.name]
    has_halves = total.share(r"[.,]\d*[1-9]") > 0.02
    if total.header.has("full|f|fb") or not (has_halves or total.header.has("total")):
        return columns
    note = f'Already counted in "{baths.name}".'
    counted = replace(halves, role=Role.QUANTITY, is_recognised=False, note=note)
    return [counted if column is halves else column for column in columns]


def _label(name: str, role: Role) -> str:
    label, header = label_of(name), read_header(name)
    is_unit_alone = not header.phrase and name.replace(" ", "").isalpha()
    is_raw = not is_in_words(name) or name.isupper() or is_unit_alone
    if role is Role.BATHS and header.has("full|f") and is_raw:
        return "Full bathrooms"
    if role is Role.PRICE and Role.PRICE not in names.roles_named(name):
        return label
    if is_raw and role in KEY_ROLES and role not in roles_named(name):
        return role.capitalize()
    return names.ROLE_LABELS.get(role, label) if is_raw else label


def _facts_in(column: Column, profiles: Profiles) -> list[Column]:
    """The column itself, or one fact for each value that its cells list."""
    if keyed := one_fact_a_key(column, profiles):
        return keyed
    lists_features = column.role is Role.TEXT and read_header(column.name).has(names.LIST_WORDS)
    may_list = column.role is Role.CATEGORY or (lists_features and not column.note)
    is_place = Role.NEIGHBOURHOOD in names.roles_named(column.name) or column.origin.pattern
    if not may_list or is_place or set_aside_by_name(replace(column, role=Role.CATEGORY)):
        return [column]
    return one_fact_each(column, profiles)


def _as_chosen(column: Column, profile: Profile, options: ReadOptions) -> Column:
    """With the user's label and thing, and a role that can price a home if they switched it on."""
    name, role = column.name, column.role
    if column.origin.headers and options.roles.get(name, Role.PRICE) is not Role.PRICE:
        role = options.roles[name]
    if options.set_aside.get(name) is False and role in ASIDE_BY_ROLE:
        role = Role.QUANTITY if profile.number_share() >= MOSTLY else Role.CATEGORY
    thing = _thing(role, profile) if replace(column, role=role).is_feature else None
    kind = names.kind_named(name, names.IDENTIFIERS) or names.PLAIN_ID
    if kind != names.UNIT and profile.distinct_share < 0.2:
        # "MLS" may name the service, and "Sale number" may count a home's sales.
        kind = names.PLAIN_ID
    return replace(
        column,
        role=role,
        label=options.labels.get(name, column.label),
        part_of=options.part_of.get(name, thing),
        origin=replace(column.origin, identifies=kind if role is Role.IDENTIFIER else ""),
    )


def _thing(role: Role, profile: Profile) -> str | None:
    """What the column describes, of the things that a home may lack."""
    header, cells = profile.header, profile.cells
    thing = next((thing for thing, words in names.THINGS.items() if header.has(words)), None)
    if thing is None and role is Role.YEAR and header.has(names.RENOVATED_WORDS):
        # Where nearly every home has the year, as a rule that of building, a blank is unknown.
        has_year = profile.share("[1-9]") * cells.filled / len(cells.codes)
        return names.RENOVATION if has_year < MOSTLY else None
    return thing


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
