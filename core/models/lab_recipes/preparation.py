"""The choices that turn facts into a lab model's inputs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ...data.columns import Role
from ...data.market import Market
from ...features.skew import SkewMethod


@dataclass(frozen=True)
class Preparation:
    absent_as_none: bool = True
    categories: str = "mode"
    frontage: str = "neighbourhood"
    years_from_built: bool = True
    drop_empty: bool = False
    drop_many_levels: bool = False
    drop_collinear: bool = False
    drop_no_effect: bool = False
    encoding: str = "one-hot"
    skew: SkewMethod | Literal["none"] = "log"
    scaling: str = "standard"
    derived: bool = True
    landmarks: bool = True
    log_price: bool = True
    remove_outliers: bool = True
    # How many facts recursive elimination keeps. None keeps all.
    best_facts: int | None = None

    def changed(self, **choices: Any) -> "Preparation":
        return replace(self, **choices)

    def differences(self) -> list[str]:
        """In words, how this departs from the defaults."""
        changes = [
            choice.describe(value)
            for choice in CHOICES
            if (value := getattr(self, choice.name)) != choice.default
        ]
        return changes + ([f"Facts: the best {self.best_facts}"] if self.best_facts else [])


@dataclass(frozen=True)
class Choice:
    """One field of `Preparation`, as it is offered."""

    name: str
    group: str
    label: str
    help: str
    options: Mapping[Any, str] = field(default_factory=lambda: {True: "Yes", False: "No"})
    applies: Callable[[Market], bool] = lambda market: True

    @property
    def default(self) -> Any:
        return getattr(Preparation, self.name)

    def describe(self, value: Any) -> str:
        return f"{self.label}: {self.options[value]}"


def _has(*roles: Role) -> Callable[[Market], bool]:
    return lambda market: all(market.feature(role) for role in roles)


def _has_categories(market: Market) -> bool:
    return any(column.is_categorical for column in market.features)


_GAPS, _DROP, _SHAPE, _LEARN = "Fill gaps", "Drop columns", "Reshape", "Learn from"
CHOICES = (
    Choice(
        "absent_as_none",
        _GAPS,
        "What a home lacks",
        "Whether a missing garage or pool counts as none and zero, or is filled like any gap.",
        {True: "None or zero", False: "A gap to fill"},
        lambda market: any(column.part_of for column in market.features),
    ),
    Choice(
        "categories",
        _GAPS,
        "Unknown categories",
        "The most common level is the mode. Unknown numbers always take the median.",
        {"mode": "Most common level", "own": "A level of their own"},
        _has_categories,
    ),
    Choice(
        "frontage",
        _GAPS,
        "Unknown frontage",
        "From the neighbourhood's median, or from the usual ratio to the side of the lot.",
        {"neighbourhood": "By neighbourhood", "lot": "By ratio to the lot", "median": "Median"},
        _has(Role.FRONTAGE),
    ),
    Choice(
        "years_from_built",
        _GAPS,
        "Unknown garage and other years",
        "A garage is usually as old as its house.",
        {True: "Year built", False: "Median"},
        _has(Role.YEAR, Role.YEAR_BUILT),
    ),
    Choice("drop_empty", _DROP, "Drop mostly empty columns", "Unknown or none for over 80%."),
    Choice(
        "drop_many_levels",
        _DROP,
        "Drop categories with many levels",
        "High cardinality: more than 20 levels.",
        applies=_has_categories,
    ),
    Choice(
        "drop_collinear",
        _DROP,
        "Drop collinear columns",
        "Of two numbers correlated above 0.8, the one less tied to price goes.",
    ),
    Choice(
        "drop_no_effect",
        _DROP,
        "Drop columns with no effect",
        "Those whose tie to price could be chance, by an F test at 5%.",
    ),
    Choice(
        "encoding",
        _SHAPE,
        "Categories",
        "One-hot gives each level its own yes or no. Ordinal ranks the levels by their prices.",
        {"one-hot": "One-hot", "ordinal": "Ordinal", "common": "Most common or not"},
        _has_categories,
    ),
    Choice(
        "skew",
        _SHAPE,
        "Skewed numbers",
        "Pulls in long tails, such as a few enormous lots.",
        {"log": "Log", "sqrt": "Square root", "box-cox": "Box-Cox", "none": "As they are"},
    ),
    Choice(
        "scaling",
        _SHAPE,
        "Scaling",
        "Standard uses the mean and standard deviation; robust, the median and the quartiles.",
        {"standard": "Standard", "robust": "Robust"},
    ),
    Choice("derived", _LEARN, "Add totals, ages and ratios", "Such as total area and age at sale."),
    Choice(
        "landmarks",
        _LEARN,
        "Add nearness to districts",
        "How near each home is to the centres of clusters of sales on the map.",
        applies=lambda market: market.coordinates is not None,
    ),
    Choice("log_price", _LEARN, "Learn log price", "So that a 10% miss counts alike at any price."),
    Choice(
        "remove_outliers",
        _LEARN,
        "Remove outliers from training",
        "Sales far from what a ridge fit expects. They are still scored.",
    ),
)


def choices_for(market: Market) -> list[Choice]:
    return [choice for choice in CHOICES if choice.applies(market)]
