"""What a user can decide about how a file is read."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import Any

from ..errors import InputError
from .columns import SINGLE_ROLES, Role

DATE_ORDERS = {"dmy": "Day first", "mdy": "Month first"}
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean",
    "cp950": "Traditional Chinese (Big5)",
    "gb18030": "Simplified Chinese",
}


class Rule(StrEnum):
    """Why a row is not a sale to learn from, in the order that the rules are applied."""

    MISALIGNED = "More cells than the header has"
    OVERLAP = "Also in another file"
    HIDDEN = "Hidden or filtered out in the workbook"
    RETRACTED = "Withdrawn by the registry"
    SUPERSEDED = "Replaced by a newer row for the same listing"
    UNSOLD = "Not sold"
    LEASE = "Leases and rentals"
    NO_PRICE = "No price, or a price of zero"
    REPEATED = "Repeated rows"
    NOT_A_HOME = "Land and commercial property"
    SAME_DEED = "Further rows of a sale of one dwelling"
    PACKAGE = "One price for several dwellings"
    TOKEN_PRICE = "Token prices"
    NOT_ARMS_LENGTH = "Marked as not arm's length"
    DOUBTFUL_CODE = "Validity codes under which prices scatter widely"
    SAME_CLOSING = "Further records of one closing"

    @property
    def can_be_off(self) -> bool:
        return self not in (Rule.MISALIGNED, Rule.OVERLAP, Rule.NO_PRICE)


@dataclass(frozen=True)
class Correction:
    """The user's word on one sale."""

    # By column, the right value as text; "" for unknown.
    values: dict[str, str]
    note: str = ""
    # Cells that tell the sale from all others, should its file be replaced by a later export.
    cells: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class ReadOptions:
    """Choices that overrule the reader's own. Mappings are by column name."""

    price: str | None = None
    # A key of DATE_ORDERS, for dates that no row settles.
    date_order: str | None = None
    roles: Mapping[str, Role] = field(default_factory=dict)
    # The roles that no column has.
    without_roles: tuple[Role, ...] = ()
    # Pairs of a header and what a later file calls that column; "" where it has none.
    same_as: tuple[tuple[str, str], ...] = ()
    # Levels from worst to best.
    grades: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # The thing that a column is part of, or None for no thing.
    part_of: Mapping[str, str | None] = field(default_factory=dict)
    # True sets a column aside; False lets it price homes.
    set_aside: Mapping[str, bool] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)
    rules_off: frozenset[Rule] = frozenset()
    # Takes as true a date, size or location that stands far from all others.
    keep_strays: bool = False
    # None takes what the file gives; "" prints none.
    currency: str | None = None
    area_unit: str | None = None
    # By sale id.
    corrections: Mapping[str, Correction] = field(default_factory=dict)
    # Columns that no file has, which corrections fill.
    own_columns: Mapping[str, Role] = field(default_factory=dict)

    def with_role(self, column: str | None, role: Role) -> "ReadOptions":
        """A role that only one column can have moves to this one, or with None to none."""
        if role is Role.PRICE:
            return replace(self, price=column)
        roles = {n: r for n, r in self.roles.items() if r is not role or role not in SINGLE_ROLES}
        others = tuple(other for other in self.without_roles if other is not role)
        if column is None:
            return replace(self, roles=roles, without_roles=(*others, role))
        return replace(self, roles=roles | {column: role}, without_roles=others)

    def answering(self, question: "Question", answer: str) -> "ReadOptions":
        if question.column is not None:
            return replace(self, same_as=(*self.same_as, (question.column, answer)))
        return replace(self, **dict[str, Any]({question.option: answer}))

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"rules_off": sorted(rule.name for rule in self.rules_off)}


class Question(InputError):
    """The file leaves something open: set the field `option` of ReadOptions to one of `choices`.

    `question` is the message without the advice on where to answer it.
    """

    def __init__(
        self, question: str, option: str, choices: Sequence[str], column: str | None = None
    ) -> None:
        flag = "--" + option.replace("_", "-") + (f' "{column}=COLUMN"' if column else "")
        super().__init__(f"{question} Choose under Your data, or with {flag}.")
        self.question, self.option, self.choices = question, option, tuple(choices)
        # The header that the question is about, for `same_as`.
        self.column = column
