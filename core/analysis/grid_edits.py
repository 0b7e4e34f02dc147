"""What a user has changed in a grid."""

from dataclasses import dataclass, field, replace
from typing import Any

from ..data.market import Facts
from ..errors import InputError

MOST_COMPARABLES = 8
LONGEST_LABEL = 40


@dataclass(frozen=True)
class GridEdits:
    """Sales are named by id, as text, and every field is of a JSON type."""

    dropped: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    weights: dict[str, float] = field(default_factory=dict)
    # Line key, then sale: the user's amount in place of ours.
    overrides: dict[str, dict[str, float]] = field(default_factory=dict)
    # The user's own label, then sale: an amount on a line that we don't have.
    own: dict[str, dict[str, float]] = field(default_factory=dict)
    # The home's facts when the user last chose a sale or an amount for it.
    facts: dict[str, Any] = field(default_factory=dict)

    def made_for(self, facts: Facts) -> "GridEdits":
        return replace(self, facts=dict(facts))

    def predate(self, facts: Facts) -> bool:
        """Whether the home has changed since, so that the user's choices may no longer suit it."""
        return bool(self.added or self.overrides or self.own) and self.facts != facts

    def dropping(self, sale: str) -> "GridEdits":
        return replace(
            self,
            dropped=[*_without(self.dropped, sale), sale],
            added=_without(self.added, sale),
        )

    def adding(self, sale: str) -> "GridEdits":
        return replace(
            self,
            dropped=_without(self.dropped, sale),
            added=[*_without(self.added, sale), sale],
        )

    def weighting(self, sale: str, weight: float) -> "GridEdits":
        return replace(self, weights=self.weights | {sale: weight})

    def overriding(self, line: str, sale: str, amount: float | None) -> "GridEdits":
        """None brings back the amount that the sales support."""
        return replace(self, overrides=_with(self.overrides, line, sale, amount))

    def adjusting(self, label: str, sale: str, amount: float | None) -> "GridEdits":
        """None removes the amount, and with its last amount the line."""
        label = " ".join(label.split())[:LONGEST_LABEL]
        if not label:
            raise InputError("Give your adjustment a name, such as Condition or View.")
        return replace(self, own=_with(self.own, label, sale, amount))


def _without(sales: list[str], sale: str) -> list[str]:
    return [other for other in sales if other != sale]


def _with(
    lines: dict[str, dict[str, float]], line: str, sale: str, amount: float | None
) -> dict[str, dict[str, float]]:
    amounts = {other: value for other, value in lines.get(line, {}).items() if other != sale}
    if amount is not None:
        amounts[sale] = amount
    return {key: values for key, values in (lines | {line: amounts}).items() if values}
