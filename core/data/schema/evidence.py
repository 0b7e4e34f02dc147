"""How well a column suits a key role: by its header, its values and the other columns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date

import numpy as np

from ...stats.robust import rank_correlation
from ..columns import DATE_ROLES, Role
from ..text import vocabulary as names
from ..text.levels import is_yes_no
from ..text.values import AREA_ROLES, MONEY_ROLES, ROOM_ROLES
from ..text.vocabulary import roles_named
from .kinds import ANY_STATUS, HOME_TYPES, PLAIN_STATUS
from .profiles import MOSTLY, Profile, Profiles

# The header's share of a score: the surest name, less one for each rank; words that nearly name
# the role, or only suggest it; and none. Values and relations then add or take up to about 4.
NAMED, NEARLY, SUGGESTED, SILENT = 6.0, 3.2, 1.8, 1.0
# A role needs this score, and is taken unasked from this one.
ENOUGH, SURE = 2.5, 4.0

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
# The middle home of a market, from a small flat in square metres to a mansion in square feet.
_BELIEVABLE_SIZES = (18, 8000)
_FEWEST_TO_RELATE = 15
_STREET_ADDRESS = (
    r"(?i)^\d+\S* .*\b(st|street|ave?|avenue|rd|road|dr|drive|ln|lane|ct|court|pl|way|blvd)\b"
)
# Values that name their own role, whatever the header.
_TELLING = {
    Role.BEDROOMS: r"(?i)^\d+ ?(bhk|bed|bd|br\b)",
    Role.POSTCODE: r"^[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}$|^[A-Z]\d[A-Z] ?\d[A-Z]\d$",
    Role.BATHS: r"(?i)^\d+ ?f(ull)?\W*\d ?h(alf)?$|^[\d.]+ ?(bath|ba\b)",
}


@dataclass(frozen=True)
class Context:
    """The columns that the others are judged against."""

    # By role, the column that has it so far.
    holders: Mapping[Role, Profile]
    # The dates that come before a sale: of its listing and its contract.
    earlier_dates: tuple[Profile, ...]
    profiles: Profiles

    def has_price_per(self, sizes: np.ndarray) -> bool:
        """Whether some column is the price divided by these sizes."""
        if (price := self.holders.get(Role.PRICE)) is None:
            return False
        rates = price.by_row(Role.PRICE) / np.where(sizes > 0, sizes, np.nan)
        if (known := rates > 0).sum() < _FEWEST_TO_RELATE:
            return False
        usual = np.median(rates[known])
        others = (each for each in self.profiles.values() if each.number_share() >= MOSTLY)
        likely = (each.by_row()[known] for each in others if 0.7 < each.typical() / usual < 1.4)
        return any(np.mean(np.abs(own / rates[known] - 1) < 0.01) > 0.5 for own in likely)

    def tie(self, values: np.ndarray, role: Role) -> float | None:
        """The rank correlation with the column that has a role; None where too few rows tell."""
        if (other := self.holders.get(role)) is None:
            return None
        theirs = other.by_row(role)
        # Land and token prices would hide what goes with the price of a home.
        rows = (values > 0) & (theirs > (other.typical(role) / 20 if role is Role.PRICE else 0))
        return (
            rank_correlation(values[rows], theirs[rows])
            if rows.sum() >= _FEWEST_TO_RELATE and np.ptp(theirs[rows])
            else None
        )


def header_scores(profile: Profile) -> dict[Role, float]:
    """Each role that the column could have, with what its header, or its own words, say for it."""
    header, named = profile.header, dict(roles_named(profile.name))
    if named.pop(Role.PRICE, None) == 1:
        # Beside a sale price, a plain "Price" is what was asked.
        named[Role.LIST_PRICE] = 2
    named = _named_by_values(profile, named)
    scores = {role: NAMED - rank for role, rank in named.items()}
    # "Neighbourhood ID" groups many homes, and names none.
    is_id = names.kind_named(profile.name, names.IDENTIFIERS) and profile.distinct_share > 0.2
    if not (named or is_id or header.has(names.PEOPLE)):
        is_known = header.has(f"{names.FACT_WORDS}|{names.VALUE_WORDS}") or profile.is_money
        for role, (nearly, suggested, against) in names.HINTS.items():
            if header.has(against):
                continue
            is_suggested = suggested and header.has(suggested)
            if header.has(nearly) or (is_suggested and profile.is_measured and not header.unit):
                scores[role] = NEARLY
            elif is_suggested:
                scores[role] = SUGGESTED
            elif role in _BY_VALUES_ALONE and not is_known:
                scores[role] = SILENT
    return {role: score for role, score in scores.items() if fits(profile, role)}


def _named_by_values(profile: Profile, named: dict[Role, int]) -> dict[Role, int]:
    for role, pattern in _TELLING.items():
        if profile.share(pattern) >= MOSTLY:
            return {role: min(1, named.get(role, 1))}
    is_place = named.keys() <= {Role.NEIGHBOURHOOD} and not profile.header.has(names.PEOPLE)
    if is_place and profile.is_nearly_unique and profile.share(_STREET_ADDRESS) >= 0.5:
        return {Role.ADDRESS: 1}
    if Role.ADDRESS in named and profile.distinct_share < 0.5 and profile.share(r"\d") < 0.2:
        # An "address" that many homes share, with no number, names their district.
        return {Role.NEIGHBOURHOOD: 2}
    if profile.header.has("^(point )?[xy]$") and profile.share(r"[.,]\d{4}") < MOSTLY:
        return {}
    if not named and len(profile.cells.texts) < 40 and profile.share(HOME_TYPES) >= 0.5:
        return {Role.PROPERTY_TYPE: 2}
    if not named and len(profile.cells.texts) < 15 and profile.share(PLAIN_STATUS) > 0.95:
        return {Role.STATUS: 3} if profile.header.has("status|column") else {}
    return named


def fits(profile: Profile, role: Role) -> bool:
    """Whether the values are of the role's kind at all."""
    if role in _TYPICAL:
        low, high = _TYPICAL[role]
        return profile.number_share(role) >= 0.5 and low <= profile.typical(role) <= high
    if role in DATE_ROLES:
        # Many numbers could be dates, so the header must say that they are.
        is_said = roles_named(profile.name).keys() & DATE_ROLES or profile.header.has(
            names.DATE_WORDS
        )
        return profile.date_share >= 0.5 and bool(is_said or profile.number_share() < MOSTLY)
    if role is Role.STATUS:
        return profile.share(ANY_STATUS) >= 0.5 and profile.share(PLAIN_STATUS) > 0
    if role is Role.POSTCODE:
        return profile.share(r"\d") >= 0.5
    if role in (Role.PROPERTY_TYPE, Role.SALE_TERMS):
        return not profile.is_nearly_unique
    if role is Role.ADDRESS:
        return profile.share(r"\pL") >= 0.5
    if role is Role.NEIGHBOURHOOD:
        is_measure = profile.share(r"^-?\d*[.,]\d*[1-9]") > 0.5 and profile.distinct_share > 0.3
        return not (is_measure or is_yes_no(profile.cells) or profile.share(r"\d\.\d{3}") > 0.5)
    return True


def support(profile: Profile, role: Role, context: Context) -> float:
    """What the values, and their relation to the other columns, add to the header's score."""
    return _SUPPORT[role](profile, context) if role in _SUPPORT else 0.0


def _living_area(profile: Profile, context: Context) -> float:
    """It has a believable size and spread, and goes with the price and the bedrooms."""
    sizes = profile.by_row(Role.LIVING_AREA)
    known = sizes[sizes > 0]
    if len(known) < _FEWEST_TO_RELATE:
        return 0.0
    lower, middle, upper = np.quantile(known, [0.25, 0.5, 0.75])
    is_believable = _BELIEVABLE_SIZES[0] <= middle <= _BELIEVABLE_SIZES[1] and upper < 4 * lower
    is_code = len(np.unique(known)) < 8 and not profile.is_measured
    ties = [context.tie(sizes, role) for role in (Role.PRICE, Role.BEDROOMS)]
    tie = max((each for each in ties if each is not None), default=0.3)
    total = sum(each for each in ties if each is not None)
    # A header with a unit is of a size, even where size tells little about the price.
    related = np.clip(5 * tie - 1.8, -0.5 if profile.is_measured else -1.5, 1.5) + total / 2
    # Every home has one, unlike a basement.
    related -= 1.5 * (profile.zero_share > 0.2 and not roles_named(profile.name))
    related += 1.5 * (is_believable and context.has_price_per(sizes))
    return float(related - 2 * (not is_believable) - is_code * (tie < 0.5))


def _lot_area(profile: Profile, context: Context) -> float:
    """Small whole numbers are the numbers of lots, and not their sizes."""
    is_sized = profile.header.has(names.AREA_WORDS) or profile.is_measured
    if profile.is_whole and profile.typical() < 150 and not is_sized:
        return -4.0
    return 1.0 * (len(profile.cells.texts) > 10)


def _rooms(role: Role) -> Callable[[Profile, Context], float]:
    def rooms(profile: Profile, context: Context) -> float:
        """They are counted, and go with the size."""
        counts = profile.by_row(role)
        tie = context.tie(counts, Role.LIVING_AREA) or context.tie(counts, Role.PRICE) or 0
        is_rare = role is not Role.HALF_BATHS and np.sum(counts == 0) > np.sum(counts > 0)
        return 1.5 * (tie > 0.25 or role is Role.HALF_BATHS) - 1.5 * is_rare

    return rooms


def _year_built(profile: Profile, context: Context) -> float:
    """Whole years that span decades, and are past."""
    years = profile.numbers(Role.YEAR_BUILT)
    years = years[years > 0]
    if len(years) < _FEWEST_TO_RELATE:
        return 0.0
    low, high = np.quantile(years, [0.03, 0.97])
    is_past = low >= 1600 and 1900 < high <= date.today().year + 2 and not np.any(years % 1)
    return 2.0 * (is_past and high - low > 25) - 2.0 * (not is_past)


def _sale_date(profile: Profile, context: Context) -> float:
    """It comes with a price, varies, is past, and follows the listing and the contract."""
    days = profile.days
    is_dated, score = np.isfinite(days), 2.0
    if (price := context.holders.get(Role.PRICE)) and (sold := price.by_row(Role.PRICE) > 0).any():
        score -= 2 * np.mean(~is_dated[sold])
    if is_dated.sum() >= _FEWEST_TO_RELATE:
        today = (date.today() - date(1970, 1, 1)).days
        score -= 2 * (np.ptp(days[is_dated]) < 7) + 2 * (np.mean(days[is_dated] > today) > 0.3)
    for earlier in context.earlier_dates:
        lags = (days - earlier.days)[is_dated & np.isfinite(earlier.days)]
        if earlier is not profile and len(lags):
            score += 0.5 if np.median(lags) > 0 else -0.5
    return float(score)


def _neighbourhood(profile: Profile, context: Context) -> float:
    """It varies, yet many homes share each one. It may be a number, but is no size."""
    if (
        profile.number_share() >= MOSTLY
        and Role.LIVING_AREA in roles_named(profile.name)
        and (
            profile.distinct_share > 0.3
            or profile.is_measured
            or _living_area(profile, context) > -1
            or profile.share(r"\.\d*[1-9]")
        )
    ):
        return -5.0
    is_counted = profile.number_share() >= MOSTLY and profile.distinct_share > 0.15
    if (is_counted or profile.zero_share > 0.2) and not roles_named(profile.name):
        return -5.0
    is_varied = profile.cells.counts.max() < 0.9 * profile.cells.filled
    return 0.8 * (is_varied and not profile.is_nearly_unique) + 0.7 * (profile.distinct_share < 0.4)


def _property_type(profile: Profile, context: Context) -> float:
    return 1.0 * (profile.share(HOME_TYPES) > 0.2) - 1.0 * (len(profile.cells.texts) > 150)


def _postcode(profile: Profile, context: Context) -> float:
    return 1.5 * (profile.share(r"^[\w -]{3,10}(\.0)?$") > MOSTLY)


def _asking_price(profile: Profile, context: Context) -> float:
    """It is of the price's own size."""
    price = context.holders.get(Role.PRICE)
    ratio = profile.typical(Role.PRICE) / price.typical(Role.PRICE) if price else 1
    return 0.0 if 0.1 < ratio < 10 else -NAMED


_SUPPORT: dict[Role, Callable[[Profile, Context], float]] = {
    Role.LIVING_AREA: _living_area,
    Role.LOT_AREA: _lot_area,
    **{role: _rooms(role) for role in ROOM_ROLES},
    Role.YEAR_BUILT: _year_built,
    Role.SALE_DATE: _sale_date,
    Role.NEIGHBOURHOOD: _neighbourhood,
    Role.PROPERTY_TYPE: _property_type,
    Role.POSTCODE: _postcode,
    Role.LIST_PRICE: _asking_price,
}
_BY_VALUES_ALONE = frozenset({Role.LIVING_AREA, Role.YEAR_BUILT, Role.SALE_DATE})
