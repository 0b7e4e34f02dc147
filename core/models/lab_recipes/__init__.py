"""What a lab model is made of. A recipe holds no data, so it can be fitted on any sales."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from ...errors import InputError
from ...formats import number
from .algorithms import ALGORITHMS
from .combiners import METHODS
from .preparation import Preparation

VALUER, BASELINE = "homeworth", "price_per_area"
# The valuer is the slowest, so it comes last.
LABELS = (
    {key: algorithm.label for key, algorithm in ALGORITHMS.items()}
    | {BASELINE: "Price per area"}
    | {VALUER: "Homeworth valuer"}
)


@dataclass(frozen=True)
class Single:
    """One model: a key of `LABELS`. The valuer and the baseline prepare their own inputs."""

    key: str
    preparation: Preparation = field(default_factory=Preparation)
    # Tuned settings, in place of the algorithm's defaults.
    settings: tuple[tuple[str, float], ...] = ()
    # The most sales to learn from. It is still scored on all.
    sample: int | None = None

    @property
    def label(self) -> str:
        return LABELS[self.key] + (" (tuned)" if self.settings else "")

    @property
    def can_join(self) -> bool:
        """Whether it can be in an ensemble, which refits its members many times."""
        return self.key != VALUER

    def details(self) -> list[str]:
        details = [f"Learns from a sample of {self.sample:,}"] if self.sample else []
        if self.settings:
            labels = {setting.name: setting.label for setting in ALGORITHMS[self.key].settings}
            details += [f"{labels[name]}: {number(value, 3)}" for name, value in self.settings]
        return details + self.preparation.differences()


@dataclass(frozen=True)
class Ensemble:
    """Several models, combined by a key of `METHODS`."""

    method: str
    members: tuple["Recipe", ...]
    # For the method that takes weights by hand. They need not sum to one.
    weights: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        if len(self.members) < 2:
            raise InputError("An ensemble needs at least two models. Choose more.")
        if self.weights and (min(self.weights) < 0 or not any(self.weights)):
            raise InputError("Give at least one model a weight above zero, and none below zero.")
        if not all(member.can_join for member in self.members):
            raise InputError("The valuer and blends can't join an ensemble. Choose other models.")
        if self.is_stack and any(isinstance(member, Ensemble) for member in self.members):
            raise InputError("A stack can join a blend but not another stack. Choose a blend.")

    @property
    def label(self) -> str:
        return METHODS[self.method].label

    @property
    def is_stack(self) -> bool:
        return METHODS[self.method].is_stack

    @property
    def can_join(self) -> bool:
        return self.is_stack

    def details(self) -> list[str]:
        return [member.label for member in self.members]


Recipe = Single | Ensemble


def suggested_members(ranked: Sequence[Recipe]) -> list[Single]:
    """The best of each family, since models that work differently miss differently."""
    best: dict[str, Single] = {}
    for recipe in ranked:
        if isinstance(recipe, Single) and recipe.key in ALGORITHMS:
            best.setdefault(ALGORITHMS[recipe.key].family, recipe)
    return list(best.values())


def recipe_json(recipe: Recipe) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(recipe))


def recipe_from(stored: Mapping[str, Any]) -> Recipe:
    """A workspace file may come from anywhere, so nothing passes that the lab doesn't offer."""
    try:
        if "members" in stored:
            members = tuple(map(recipe_from, stored["members"]))
            weights = msgspec.convert(stored["weights"], tuple[float, ...])
            return Ensemble(stored["method"], members, weights)
        single = msgspec.convert(stored, Single)
        single.details()
        offered = {s.name: s for s in ALGORITHMS[single.key].settings} if single.settings else {}
        if single.label and all(offered[n].low <= v <= offered[n].high for n, v in single.settings):
            typed = ((name, type(offered[name].default)(value)) for name, value in single.settings)
            return replace(single, settings=tuple(typed))
    except (KeyError, TypeError, ValueError):
        pass
    raise InputError("A saved model is damaged, and is left off the leaderboard.")
