"""Which role each column has, from its header and its values."""

from collections.abc import Mapping

import numpy as np

from ...errors import InputError
from ...formats import listed
from ..columns import DATE_ROLES, Role
from ..options import Question, ReadOptions
from ..text import vocabulary as names
from ..text.headers import read_header
from ..text.levels import is_yes_no
from ..text.units import SQUARE_METRES, is_area
from ..text.values import AREA_ROLES, MONEY_ROLES, ROOM_ROLES
from ..text.vocabulary import is_named, kind_named, roles_named
from .kinds import ANY_STATUS, HOME_TYPES, PLAIN_STATUS
from .profiles import MOSTLY, Profile, Profiles

# A column has a numeric role only if its typical value is within these bounds.
_TYPICAL = {
    **dict.fromkeys(MONEY_ROLES | AREA_ROLES | {Role.FRONTAGE}, (0, np.inf)),
    **dict.fromkeys(ROOM_ROLES, (0, 12)),
    Role.LIVING_AREA: (5, 50_000),
    Role.DAYS_ON_MARKET: (0, np.inf),
    Role.YEAR_BUILT: (1500, 2200),
    Role.LATITUDE: (-90, 90),
    Role.LONGITUDE: (-180, 180),
}
# Any number of columns may have these roles; each of the others goes to one column.
_SHARED = frozenset({Role.SALE_TERMS, Role.DAYS_ON_MARKET})
_NOT_THE_PRICE = (
    r"per|by|ratio|percent|%|changes?|cuts?|rent|tax|fee|hoa|psf|previous|prior|list|listing"
    r"|asking|estimated?|loan|log|number|count|met(er|re)|search"
)
_UNLIKELY = 4
_FREE_TEXT = (
    r"remarks?|comments?|notes?|url|uri|link|href|photos?|images?|email|phone|title|directions"
    r"|beschreibung|bemerkungen|titre|titulo|legal"
)
_STREET_ADDRESS = (
    r"(?i)^\d+\S* .*\b(st|street|ave?|avenue|rd|road|dr|drive|ln|lane|ct|court|pl|way|blvd)\b"
)
_MOST_AREA_PER_BEDROOM = 1_200


def _header_meant(wanted: str, headers: list[str]) -> str | None:
    """The header that the user means, whatever its case and spacing."""
    if wanted.strip() in headers:
        return wanted.strip()
    return next((h for h in headers if read_header(h).key == read_header(wanted).key), None)


def choose_price(profiles: Profiles, options: ReadOptions) -> str:
    chosen = options.price or next((n for n, r in options.roles.items() if r is Role.PRICE), None)
    if chosen:
        found = _header_meant(chosen, list(profiles))
        if found and _could_be_price(profiles[found]):
            return found
        problem = "has no prices in it" if found else "is missing or empty"
        raise _price_question(f'Column "{chosen}" {problem}.', profiles)
    ranks = {name: _price_rank(profile) for name, profile in profiles.items()}
    named = [name for name in ranks if ranks[name] < _UNLIKELY and _could_be_price(profiles[name])]
    best = [profiles[name] for name in named if ranks[name] == min(map(ranks.__getitem__, named))]
    # Beside a total price, a plain one is for each unit of area.
    best = [profile for profile in best if profile.header.has("total|final|gross")] or best
    if best and all(best[0].cells.rows().equals(other.cells.rows()) for other in best[1:]):
        return best[0].name
    raise _price_question("It is not clear which column holds the sale price.", profiles)


def _price_rank(profile: Profile) -> int:
    """How well a header names the sale price: 0 is best."""
    header, named = profile.header, roles_named(profile.name)
    if header.unit:
        # "Price sqft" is a price for each square foot.
        return _UNLIKELY + (not header.has(names.PRICE_WORDS))
    if Role.PRICE in named:
        return named[Role.PRICE]
    is_other = named or header.has(f"{_NOT_THE_PRICE}|{names.ASSESSED_WORDS}")
    if header.has(names.HOME_VALUE_WORDS) and not is_other:
        return _UNLIKELY - 1
    return _UNLIKELY if header.has(names.VALUE_WORDS) else _UNLIKELY + 1


def _price_question(problem: str, profiles: Profiles) -> InputError:
    priced = sorted(filter(_could_be_price, profiles.values()), key=_price_rank)
    if not priced:
        return InputError("No column holds prices. Export the sales with their sale prices.")
    some = listed([f'"{profile.name}"' for profile in priced[:4]])
    return Question(f"{problem} The likeliest: {some}.", "price", [each.name for each in priced])


def _could_be_price(profile: Profile) -> bool:
    return profile.number_share(Role.PRICE) >= 0.2 and profile.typical(Role.PRICE) > 0


def assign_roles(profiles: Profiles, fixed: Mapping[str, Role]) -> dict[str, Role]:
    """A role for each column. Those in `fixed` keep theirs."""
    roles = dict(fixed)
    if any(is_named(name, "(tax )?block") for name in profiles):
        lots = (name for name, each in profiles.items() if each.header.words in ("lot", "tax lot"))
        roles = dict.fromkeys(lots, Role.IDENTIFIER) | roles
    price = next((profiles[name] for name in fixed if fixed[name] is Role.PRICE), None)
    claims = [
        (rank + _handicap(profile, role), place, name, role)
        for place, (name, profile) in enumerate(profiles.items())
        if name not in roles
        for role, rank in _claims(profile).items()
        if _fits(profile, role) and (role is not Role.LIST_PRICE or _is_like(profile, price))
    ]
    for _, _, name, role in sorted(claims):
        if name not in roles and (role in _SHARED or role not in roles.values()):
            roles[name] = role
    _tell_lot_from_floor(profiles, roles, fixed)
    roles = {name: roles.get(name) or _by_kind(profile) for name, profile in profiles.items()}
    dates = [name for name, role in roles.items() if role is Role.DATE and name not in fixed]
    dates = [name for name in dates if not profiles[name].header.has(names.NOT_THE_SALE_DATE)]
    if len(dates) == 1 and Role.SALE_DATE not in roles.values():
        roles[dates[0]] = Role.SALE_DATE
    return roles


def _claims(profile: Profile) -> dict[Role, int]:
    claims = dict(roles_named(profile.name))
    if claims.pop(Role.PRICE, None) == 1:
        # Beside a sale price, a plain "Price" is what was asked.
        claims[Role.LIST_PRICE] = 2
    if profile.share(r"(?i)^\d+ ?(bhk|bed|bd|br\b)") >= MOSTLY:
        return {Role.BEDROOMS: 1}
    is_place = claims.keys() <= {Role.NEIGHBOURHOOD} and not profile.header.has(names.PEOPLE)
    if is_place and profile.is_nearly_unique and profile.share(_STREET_ADDRESS) >= 0.5:
        return {Role.ADDRESS: 1}
    is_shared = 2 * len(profile.cells.texts) < profile.cells.filled
    if Role.ADDRESS in claims and is_shared and profile.share(r"\d") < 0.2:
        # An "address" that many homes share, with no number, names their district.
        return {Role.NEIGHBOURHOOD: 2}
    if profile.header.has("^(point )?[xy]$") and profile.share(r"[.,]\d{4}") < MOSTLY:
        return {}
    if not claims and len(profile.cells.texts) < 40 and profile.share(HOME_TYPES) >= 0.5:
        return {Role.PROPERTY_TYPE: 3}
    if not claims and profile.header.has(names.DATE_WORDS) and profile.header.has("sale|sold"):
        return {} if profile.header.has(names.NOT_THE_SALE_DATE) else {Role.SALE_DATE: 3}
    return claims


def _is_like(asking: Profile, price: Profile | None) -> bool:
    """Whether the sums are of the price's own size."""
    return price is None or 0.1 < asking.typical(Role.PRICE) / price.typical(Role.PRICE) < 10


def _handicap(profile: Profile, role: Role) -> float:
    """A column that is mostly blank, or all alike, gives way to a fuller one."""
    blank = 1 - profile.cells.filled / len(profile.cells.codes)
    is_flat = len(profile.cells.texts) == 1 and role is not Role.STATUS
    return 3 * (blank > 0.7 and role not in DATE_ROLES) + 3 * is_flat + round(blank, 1) / 2


def _fits(profile: Profile, role: Role) -> bool:
    if role in _TYPICAL:
        low, high = _TYPICAL[role]
        return profile.number_share(role) >= 0.5 and low <= profile.typical(role) <= high
    if role in DATE_ROLES:
        return profile.date_share >= 0.5
    if role is Role.STATUS:
        return profile.share(ANY_STATUS) >= 0.5 and profile.share(PLAIN_STATUS) > 0
    if role is Role.POSTCODE:
        return profile.share(r"\d") >= 0.5
    if role is Role.ADDRESS:
        return profile.share(r"\pL") >= 0.5
    if role is Role.NEIGHBOURHOOD:
        is_measure = profile.number_share() >= MOSTLY and (
            not profile.is_whole or Role.LIVING_AREA in roles_named(profile.name)
        )
        return not (is_measure or is_yes_no(profile.cells) or profile.share(r"\d\.\d{3}") > 0.5)
    return True


def _tell_lot_from_floor(
    profiles: Profiles, roles: dict[str, Role], fixed: Mapping[str, Role]
) -> None:
    """A bare "area" is the lot in a land register, or if it is far too large for its bedrooms."""
    holders = {role: profiles[name] for name, role in roles.items() if name in profiles}
    area, bedrooms = holders.get(Role.LIVING_AREA), holders.get(Role.BEDROOMS)
    if area is None or Role.LOT_AREA in holders or area.name in fixed:
        return
    if bedrooms is None:
        is_lot = any(p.names_land_units or p.header.has("strata lot") for p in profiles.values())
    else:
        most = _MOST_AREA_PER_BEDROOM / (10 if area.header.unit == SQUARE_METRES else 1)
        is_lot = area.typical() > most * max(bedrooms.typical(Role.BEDROOMS), 3)
    if is_lot and roles_named(area.name).get(Role.LIVING_AREA) == 2:
        roles[area.name] = Role.LOT_AREA


def _by_kind(profile: Profile) -> Role:
    """The role of a column whose header names none."""
    header = profile.header
    if is_yes_no(profile.cells) and not (profile.is_whole and _counts(profile)):
        return Role.CATEGORY
    kind = kind_named(profile.name, names.IDENTIFIERS)
    if kind or profile.is_row_number:
        # "Zone ID" groups many homes; it does not name one.
        is_shared = len(profile.cells.texts) * 20 < profile.cells.filled
        is_code = kind == names.PLAIN_ID and is_shared and header.words.endswith(" id")
        return Role.CATEGORY if is_code else Role.IDENTIFIER
    # Among a few levels, some that are not numbers make it a category: 1 Story, 2 Story, Split.
    if profile.number_share() >= (MOSTLY if len(profile.cells.texts) > 15 else 0.95):
        return _number_kind(profile)
    if profile.date_share >= MOSTLY:
        return Role.DATE
    if header.has(_FREE_TEXT) or profile.share(r"^https?://|^www\.|\S@\S+\.|(\s\S+){25}") > 0.3:
        return Role.TEXT
    if profile.is_nearly_unique:
        return Role.TEXT if profile.share(r"\s") > 0.5 else Role.IDENTIFIER
    return Role.CATEGORY


def _counts(profile: Profile) -> bool:
    """Whether a column of 0 and 1 counts something, such as fireplaces."""
    header = profile.header
    return header.has(names.COUNT_WORDS) and not header.has("has|is|yn|flag|\\w+ss")


def _number_kind(profile: Profile) -> Role:
    header, typical = profile.header, profile.typical()
    if header.has(names.YEAR_WORDS) and 1500 <= typical <= 2200:
        return Role.YEAR
    if header.has(names.DATE_WORDS) and profile.date_share >= MOSTLY:
        return Role.DATE
    is_measured = header.unit or is_area(max(profile.parsed().units))
    is_rate = header.has(f"per|ratio|rate|{names.VALUE_WORDS}") or header.currency
    if is_measured and not is_rate:
        return Role.AREA
    is_padded = profile.share(r"^0\d+$") > 0.02
    is_coded = header.has(names.CODE_WORDS) and not header.has(
        f"{names.GRADE_WORDS}|{names.VALUE_WORDS}|number|count|total|per|distance|tax(es)?$"
        "|population|income|size|age|rank|rate"
    )
    # Beside a living area, a bare "Area" with a few values is an MLS area code.
    is_coded |= header.words == "area" and 10 * len(profile.cells.texts) < profile.cells.filled
    is_long = profile.share(r"^\d{10,}$") >= MOSTLY and not is_rate
    if (is_long or header.words.endswith((" number", " no"))) and profile.is_nearly_unique:
        return Role.IDENTIFIER
    if profile.is_whole and (is_padded or is_coded or Role.POSTCODE in roles_named(profile.name)):
        return Role.IDENTIFIER if profile.is_nearly_unique else Role.CATEGORY
    if header.has(names.AREA_WORDS) and not is_rate and not header.has(names.NOT_AN_AREA):
        # A garage of size 2 is for two cars.
        return Role.QUANTITY if header.has("garage") and 0 < typical < 8 else Role.AREA
    if (
        header.has("porch|deck|patio|terrace|basement")
        and (typical > 20 or not typical)
        and not is_rate
    ):
        return Role.AREA
    is_score = header.has(names.GRADE_WORDS) and not header.has("rank|distance|count|number")
    return Role.GRADE if is_score and abs(typical) <= 100 else Role.QUANTITY
