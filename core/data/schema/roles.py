"""Which role each column has, by the weight of the evidence."""

from collections.abc import Collection, Iterator, Mapping

import numpy as np

from ...errors import InputError
from ...formats import listed
from ..columns import DATE_ROLES, KEY_ROLES, SINGLE_ROLES, Role
from ..options import Question, ReadOptions
from ..text import vocabulary as names
from ..text.headers import read_header
from ..text.levels import is_yes_no
from ..text.units import SQUARE_METRES
from ..text.vocabulary import is_named, kind_named, roles_named
from .evidence import ENOUGH, SURE, Context, fits, header_scores, support
from .profiles import MOSTLY, Profile, Profiles

# A rival that scores within this much leaves a doubt.
_CLOSE = 0.25
_WEIGHTY = (Role.SALE_DATE, Role.LIVING_AREA)
# A column's name, a role and its score.
Claim = tuple[str, Role, float]
_NOT_THE_PRICE = (
    r"per|by|ratio|percent|%|changes?|cuts?|rent|tax|fee|hoa|psf|previous|prior|list|listing"
    r"|asking|estimated?|loan|log|number|count|met(er|re)|search"
)
_UNLIKELY = 4
_FREE_TEXT = (
    r"remarks?|comments?|notes?|url|uri|link|href|photos?|images?|email|phone|title|directions"
    r"|beschreibung|bemerkungen|titre|titulo|legal"
)
_MOST_AREA_PER_BEDROOM = 1_200


def header_meant(wanted: str, headers: list[str]) -> str | None:
    """The header that the user means, whatever its case and spacing."""
    if wanted.strip() in headers:
        return wanted.strip()
    return next((h for h in headers if read_header(h).key == read_header(wanted).key), None)


def choose_price(profiles: Profiles, options: ReadOptions) -> str:
    chosen = options.price or next((n for n, r in options.roles.items() if r is Role.PRICE), None)
    if chosen:
        found = header_meant(chosen, list(profiles))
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
        return _UNLIKELY - 1 - header.has("(sales?|sold|close) price")
    return _UNLIKELY if header.has(names.VALUE_WORDS) else _UNLIKELY + 1


def _price_question(problem: str, profiles: Profiles) -> InputError:
    priced = sorted(
        filter(_could_be_price, profiles.values()),
        key=lambda each: (
            _price_rank(each),
            not (each.typical() > 5000 and each.share("00$") > 0.3),
        ),
    )
    if not priced:
        return InputError("No column holds prices. Export the sales with their sale prices.")
    some = listed([f'"{profile.name}"' for profile in priced[:4]])
    return Question(f"{problem} The likeliest: {some}.", "price", [each.name for each in priced])


def _could_be_price(profile: Profile) -> bool:
    return profile.number_share(Role.PRICE) >= 0.2 and profile.typical(Role.PRICE) > 0


def assign_roles(
    profiles: Profiles, fixed: Mapping[str, Role], without: Collection[Role] = ()
) -> tuple[dict[str, Role], dict[str, str]]:
    """A role for each column, and the doubt about some. No column gets a role in `without`."""
    if any(is_named(name, "(tax )?block") for name in profiles):
        lots = (name for name, each in profiles.items() if each.header.words in ("lot", "tax lot"))
        fixed = {**dict.fromkeys(lots, Role.IDENTIFIER), **fixed}
    claims = [
        (name, role, score)
        for name, profile in profiles.items()
        if name not in fixed
        for role, score in header_scores(profile).items()
        if role not in without
    ]
    earlier = (each for each in profiles.values() if each.header.has(names.BEFORE_THE_SALE))
    dates = tuple(each for each in earlier if fits(each, Role.DATE))
    # The headers alone give a first idea of the roles, against which all are then judged.
    roles = _best_first(profiles, fixed, claims)
    context = Context({role: profiles[name] for name, role in roles.items()}, dates, profiles)
    claims = [(n, role, score + support(profiles[n], role, context)) for n, role, score in claims]
    roles = _best_first(profiles, fixed, claims)
    _tell_lot_from_floor(profiles, roles, fixed)
    doubts = dict(_doubts(profiles, roles, claims))
    return {name: roles.get(name) or by_kind(each) for name, each in profiles.items()}, doubts


def _best_first(
    profiles: Profiles, fixed: Mapping[str, Role], claims: list[Claim]
) -> dict[str, Role]:
    """A role that loses its best column to another role is looked for among those left."""
    roles = dict(fixed)
    for name, role, score in sorted(claims, key=lambda claim: -_standing(profiles, claim)):
        if (
            score >= ENOUGH
            and name not in roles
            and not (role in SINGLE_ROLES and role in roles.values())
        ):
            roles[name] = role
    return roles


def _standing(profiles: Profiles, claim: Claim) -> float:
    """A column that is mostly blank, or all alike, gives way to a fuller one."""
    name, role, score = claim
    cells = profiles[name].cells
    blank = 1 - cells.filled / len(cells.codes)
    is_flat = len(cells.texts) == 1 and role is not Role.STATUS
    return score - 3 * (blank > 0.7 and role not in DATE_ROLES) - 3 * is_flat - round(blank, 1) / 2


def _doubts(
    profiles: Profiles, roles: Mapping[str, Role], claims: list[Claim]
) -> Iterator[tuple[str, str]]:
    for claim in claims:
        name, role, score = claim
        if roles.get(name) is not role or role not in KEY_ROLES:
            continue
        rivals = (
            rival[0]
            for rival in claims
            if rival[1] is role is not Role.NEIGHBOURHOOD and rival[0] not in roles
            if _standing(profiles, rival) > _standing(profiles, claim) - _CLOSE
        )
        if score < SURE:
            yield name, f'"{name}" is taken as the {role}, but that is not certain.'
        elif role in _WEIGHTY and (
            rival := next((r for r in rivals if _differ(profiles[name], profiles[r], role)), None)
        ):
            yield name, f'"{name}" is taken as the {role}, but "{rival}" would suit as well.'


def _differ(one: Profile, other: Profile, role: Role) -> bool:
    """By over a month, or by over 5%, in the middle row."""
    if role is Role.SALE_DATE:
        gaps = np.abs(one.days - other.days) / 30
    else:
        shares = [each.by_row(role) / each.typical(role) for each in (one, other)]
        is_converted = (
            one.header.unit != other.header.unit and one.is_measured and other.is_measured
        )
        scale = 1 if is_converted else other.typical(role) / one.typical(role)
        gaps = np.abs(shares[0] - scale * shares[1]) / 0.05
    return bool(np.sum(gaps > 1) > np.sum(gaps <= 1))


def _tell_lot_from_floor(
    profiles: Profiles, roles: dict[str, Role], fixed: Mapping[str, Role]
) -> None:
    """A bare "area" is the lot in a land register, or if it is far too large for its bedrooms."""
    holders = {role: profiles[name] for name, role in roles.items() if name in profiles}
    bare = (each for name, each in profiles.items() if name not in roles and fits(each, Role.AREA))
    bare = (each for each in bare if roles_named(each.name).get(Role.LIVING_AREA) == 2)
    area, bedrooms = holders.get(Role.LIVING_AREA) or next(bare, None), holders.get(Role.BEDROOMS)
    if area is None or Role.LOT_AREA in holders or area.name in fixed:
        return
    if bedrooms is None:
        is_lot = any(p.names_land_units or p.header.has("strata lot") for p in profiles.values())
    else:
        each = area.typical() / max(bedrooms.typical(Role.BEDROOMS), 3)
        most = _MOST_AREA_PER_BEDROOM / (10 if area.header.unit == SQUARE_METRES else 1)
        # With no unit: too much for square metres, and too little for square feet.
        is_between = not area.header.unit and most / 10 < each < most / 5.5
        is_lot = each > most or (is_between and bedrooms.typical(Role.BEDROOMS) >= 3)
    if is_lot and roles_named(area.name).get(Role.LIVING_AREA) == 2:
        roles[area.name] = Role.LOT_AREA


def by_kind(profile: Profile) -> Role:
    """The role of a column whose header names none."""
    header = profile.header
    if is_yes_no(profile.cells) and not (profile.is_whole and _counts(profile)):
        return Role.CATEGORY
    kind = kind_named(profile.name, names.IDENTIFIERS)
    if kind or profile.is_row_number:
        # "Zone ID" groups many homes; it does not name one.
        is_shared = profile.distinct_share < 0.05
        is_code = kind == names.PLAIN_ID and is_shared and header.words.endswith(" id")
        return Role.CATEGORY if is_code else Role.IDENTIFIER
    # Among a few levels, some that are not numbers make it a category: 1 Story, 2 Story, Split.
    if profile.number_share() >= (MOSTLY if len(profile.cells.texts) > 15 else 0.95):
        return _number_kind(profile)
    if profile.date_share >= MOSTLY or header.has("date$"):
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
    is_rate = header.has(f"per|ratio|rate|{names.VALUE_WORDS}") or header.currency
    if profile.is_measured and not is_rate:
        return Role.AREA
    is_padded = profile.share(r"^0\d+$") > 0.02
    is_coded = header.has(names.CODE_WORDS) and not header.has(
        f"{names.GRADE_WORDS}|{names.VALUE_WORDS}|number|count|total|per|distance|tax(es)?$"
        "|population|income|size|age|rank|rate"
    )
    # Beside a living area, a bare "Area" with a few values is an MLS area code.
    is_coded |= header.words == "area" and profile.distinct_share < 0.1
    is_long = profile.share(r"^\W*\d{10,}$") >= MOSTLY and not is_rate
    is_numbered = header.words.endswith((" number", " no")) and typical > 12
    if (is_long or is_numbered) and profile.distinct_share > 0.1:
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
    is_score = header.has(names.GRADE_WORDS) and not header.has(
        "rank|distance|count|number|(above|below) grade"
    )
    return Role.GRADE if is_score and abs(typical) <= 100 else Role.QUANTITY
