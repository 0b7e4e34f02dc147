"""What a user has changed in a grid."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any

from ..data.market import Facts
from ..errors import InputError

MOST_COMPARABLES = 8
LONGEST_LABEL = 40


@dataclass(frozen=True)
class GridEdits:
    """Sales are named by id, as text, and every field is of a JSON type."""

    # The most similar sales when the first edit was made. They stay, or edits would be lost.
    similar: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    weights: dict[str, float] = field(default_factory=dict)
    # Line key, then sale: the user's amount in place of ours.
    overrides: dict[str, dict[str, float]] = field(default_factory=dict)
    # The user's own label, then sale: an amount on a line that we don't have.
    own: dict[str, dict[str, float]] = field(default_factory=dict)
    # The home's facts when the user last edited its grid, as a workspace stores them.
    facts: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> "GridEdits":
        stored = {
            f.name: settings[key] for f in fields(cls) if (key := f"grid.{f.name}") in settings
        }
        return cls(**stored)

    def as_settings(self) -> dict[str, Any]:
        """Empty values stand for settings to remove."""
        return {f"grid.{name}": value for name, value in asdict(self).items()}

    def pinned(self, shown: Sequence[str]) -> "GridEdits":
        """Holding on to the sales in the grid, whatever is added to the market or filtered out."""
        return replace(self, similar=self.similar or [s for s in shown if s not in self.added])

    def made_for(self, facts: Facts) -> "GridEdits":
        return replace(self, facts=dict(facts))

    def predate(self, facts: Facts) -> bool:
        """Whether the home has changed since, so that the user's choices may no longer suit it."""
        return bool(self.facts) and self.facts != facts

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
