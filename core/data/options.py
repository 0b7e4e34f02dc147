"""What a user can decide about how a file is read."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

from ..errors import InputError
from .columns import Role

DATE_ORDERS = {"dmy": "Day first", "mdy": "Month first"}


class Rule(StrEnum):
    """Why a row is not a sale to learn from, in the order that the rules are applied."""

    MISALIGNED = "More cells than the header has"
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

    @property
    def can_be_off(self) -> bool:
        return self not in (Rule.MISALIGNED, Rule.NO_PRICE)


@dataclass(frozen=True)
class ReadOptions:
    """Choices that overrule the reader's own. Mappings are by column name."""

    price: str | None = None
    # A key of DATE_ORDERS, for dates that no row settles.
    date_order: str | None = None
    roles: Mapping[str, Role] = field(default_factory=dict)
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

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"rules_off": sorted(rule.name for rule in self.rules_off)}


class Question(InputError):
    """The file leaves something open: set the field `option` of ReadOptions to one of `choices`.

    `question` is the message without the advice on where to answer it.
    """

    def __init__(self, question: str, option: str, choices: Sequence[str]) -> None:
        flag = "--" + option.replace("_", "-")
        super().__init__(f"{question} Choose under Your data, or with {flag}.")
        self.question = question
        self.option = option
        self.choices = tuple(choices)
