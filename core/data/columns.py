"""What a column means. Code outside `data/` asks for roles, never for names."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from .text.headers import read_header

# The level of a category or grade for a home that lacks the thing: no garage, no pool.
ABSENT = "None"
NO, YES = "No", "Yes"


class Role(StrEnum):
    PRICE = "price"
    SALE_DATE = "sale date"
    CONTRACT_DATE = "contract date"
    CONCESSIONS = "concessions"
    STATUS = "status"
    SALE_TERMS = "terms of sale"
    LIST_PRICE = "asking price"
    DAYS_ON_MARKET = "days on market"
    LIVING_AREA = "living area"
    LOT_AREA = "lot area"
    AREA = "other area"
    FRONTAGE = "frontage"
    BEDROOMS = "bedrooms"
    BATHS = "bathrooms"
    HALF_BATHS = "half bathrooms"
    YEAR_BUILT = "year built"
    YEAR = "other year"
    PROPERTY_TYPE = "property type"
    NEIGHBOURHOOD = "neighbourhood"
    POSTCODE = "postcode"
    LATITUDE = "latitude"
    LONGITUDE = "longitude"
    ADDRESS = "address"
    IDENTIFIER = "identifier"
    QUANTITY = "quantity"
    GRADE = "ordered grade"
    CATEGORY = "category"
    DATE = "other date"
    TEXT = "free text"


DATE_ROLES = frozenset({Role.SALE_DATE, Role.CONTRACT_DATE, Role.DATE})
TEXT_ROLES = frozenset({Role.ADDRESS, Role.IDENTIFIER, Role.TEXT})
PLACE_ROLES = frozenset({Role.NEIGHBOURHOOD, Role.POSTCODE})
COORDINATE_ROLES = frozenset({Role.LATITUDE, Role.LONGITUDE})
LOCATION_ROLES = PLACE_ROLES | COORDINATE_ROLES
YEAR_ROLES = frozenset({Role.YEAR_BUILT, Role.YEAR})
CATEGORY_ROLES = PLACE_ROLES | {Role.STATUS, Role.SALE_TERMS, Role.PROPERTY_TYPE, Role.CATEGORY}
BUILDING_ROLES = (Role.LIVING_AREA, Role.BEDROOMS, Role.YEAR_BUILT)
# What the check after an upload shows, in its order.
KEY_ROLES = (
    *(Role.PRICE, Role.SALE_DATE, Role.LIVING_AREA, Role.LOT_AREA, Role.BEDROOMS, Role.BATHS),
    *(Role.YEAR_BUILT, Role.PROPERTY_TYPE, Role.NEIGHBOURHOOD),
)
# Roles that say only what kind of values a column has, and not what they mean.
PLAIN_ROLES = frozenset({Role.QUANTITY, Role.CATEGORY, Role.GRADE, Role.AREA, Role.YEAR})
# Only one column can have each of these.
SINGLE_ROLES = (
    frozenset(Role)
    - PLAIN_ROLES
    - {*(Role.SALE_TERMS, Role.DAYS_ON_MARKET, Role.IDENTIFIER, Role.DATE, Role.TEXT)}
)
# Roles that describe the deal or name the home; they are never facts that a model prices.
NON_FACT_ROLES = (
    DATE_ROLES
    | TEXT_ROLES
    | {Role.PRICE, Role.CONCESSIONS, Role.STATUS, Role.LIST_PRICE, Role.DAYS_ON_MARKET}
)


@dataclass(frozen=True)
class Origin:
    """How a column was read from the sales, so that homes to be priced are read alike."""

    # The headers that it is made from, where it is not simply the column of its own name.
    headers: tuple[str, ...] = ()
    # In cells that list several values, the one that this column stands for.
    member: str = ""
    # Where it is only a piece of each cell: a regular expression with a group named "piece".
    pattern: str = ""
    # The unit of numbers that state none, where they were converted.
    unit: str = ""
    decimal: str = ""
    date_order: str | None = None
    # Whether 2.1 bathrooms are two full and one half.
    counts_halves: bool = False
    # Whether the file has no word for "none" here, and leaves the cell blank instead.
    blank_is_absent: bool = False
    is_yes_no: bool = False
    # For an identifier: whether it names a parcel, a listing or a deed.
    identifies: str = ""


@dataclass(frozen=True)
class Column:
    """One column of a market.

    Numbers are held as float64, dates as datetime64, categories and worded grades as pandas
    categories of text, and the rest as text. A missing value is always unknown: a home that
    lacks a thing has `ABSENT` or 0 in its parts (but no value for a year).
    """

    name: str
    role: Role
    label: str
    unit: str = ""
    # Worst to best, for a grade given in words. A grade given in numbers has none.
    levels: tuple[str, ...] = ()
    # The thing that a home may lack, such as "garage".
    part_of: str | None = None
    # Whether 0, `NO`, `ABSENT` or no year here means that the home lacks the whole thing.
    tells_absence: bool = False
    # For terms of sale: the level of an ordinary sale.
    ordinary: str | None = None
    # Why the column may not price a home.
    set_aside: str | None = None
    # For a copy that is set aside, the column that it fills in for a home that gives only this.
    copy_of: str | None = None
    note: str | None = None
    # Why its role may be wrong, until the user has said.
    doubt: str | None = None
    # Whether it is known to be a fact about the home. Any other may help the model, but stays off
    # the main form, the grid and a client's report.
    is_recognised: bool = True
    origin: Origin = Origin()

    @property
    def kind(self) -> str:
        """The role in words. Text with a note has been joined into other columns, or split."""
        is_used_up = self.role is Role.TEXT and self.note is not None
        return "Joined or split" if is_used_up else self.role.capitalize()

    @property
    def headers(self) -> tuple[str, ...]:
        """The file's columns that this one is read from."""
        return self.origin.headers or (self.name,)

    @property
    def subject(self) -> str:
        """The words that say what it is: its header, or for a fact out of a list, its key."""
        return self.name if self.origin.pattern else self.headers[0]

    @property
    def is_categorical(self) -> bool:
        return self.role in CATEGORY_ROLES or bool(self.levels)

    @property
    def is_numeric(self) -> bool:
        return not (self.is_categorical or self.role in DATE_ROLES or self.role in TEXT_ROLES)

    @property
    def is_feature(self) -> bool:
        return self.set_aside is None and self.role not in NON_FACT_ROLES

    @property
    def title(self) -> str:
        """The label with its unit, for a form field or an axis."""
        header = read_header(self.label)
        says_unit = header.unit == self.unit or self.unit in header.words.split()
        return f"{self.label} ({self.unit})" if self.unit and not says_unit else self.label


def first_with(role: Role, columns: Iterable[Column]) -> Column | None:
    return next((column for column in columns if column.role is role), None)
