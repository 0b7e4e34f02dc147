"""Which rows are not sales to learn from, and why."""

from dataclasses import dataclass

import numpy as np

from ..columns import Role
from ..options import Question, ReadOptions, Rule
from .deeds import find_deeds
from .marks import (
    doubtful_codes,
    leases,
    not_arms_length,
    not_homes,
    retracted,
    several_parcels,
    unsold_rows,
)
from .repeats import Repeats, second_records
from .rows import Rows


@dataclass(frozen=True, eq=False)
class Screening:
    # For each rule that catches a row: whether it is on, and which rows it catches.
    caught: dict[Rule, tuple[bool, np.ndarray]]
    sales: np.ndarray
    listings: np.ndarray
    # For each row, the deed that it shares with other rows, or -1.
    deeds: np.ndarray


def screen(
    rows: Rows, repeats: Repeats, misaligned: np.ndarray, hidden: np.ndarray, options: ReadOptions
) -> Screening:
    """Applies each rule to the rows that the rules before it have left."""
    left = np.ones(len(hidden), bool)
    caught: dict[Rule, tuple[bool, np.ndarray]] = {}

    def apply(rule: Rule, found: np.ndarray) -> None:
        found = found & left
        if not found.any():
            return
        is_all = found.sum() == left.sum()
        is_chosen = options.price or rule in options.rules_off
        if is_all and rule in (Rule.UNSOLD, Rule.LEASE) and not is_chosen:
            raise _no_sales_question(rows, rule)
        # A file of nothing but land is a market in land.
        on = not rule.can_be_off or not (rule in options.rules_off or is_all)
        caught[rule] = on, found
        left[found] = not on

    unsold, lease, not_a_home = unsold_rows(rows), leases(rows), not_homes(rows)
    apply(Rule.MISALIGNED, misaligned)
    apply(Rule.OVERLAP, repeats.overlapping)
    apply(Rule.HIDDEN, hidden)
    apply(Rule.RETRACTED, retracted(rows))
    apply(Rule.SUPERSEDED, repeats.superseded)
    listings = left & unsold & ~(lease | not_a_home | repeats.copies)
    apply(Rule.UNSOLD, unsold)
    apply(Rule.LEASE, lease)
    apply(Rule.NO_PRICE, ~(rows.prices > 0))
    apply(Rule.REPEATED, repeats.copies)
    apply(Rule.NOT_A_HOME, not_a_home)
    tokens = rows.prices < _token_limit(rows.prices[left])
    deeds = find_deeds(rows, left & ~tokens)
    apply(Rule.SAME_DEED, deeds.further_rows)
    apply(Rule.PACKAGE, deeds.packages | several_parcels(rows))
    apply(Rule.TOKEN_PRICE, tokens)
    apply(Rule.NOT_ARMS_LENGTH, not_arms_length(rows))
    apply(Rule.DOUBTFUL_CODE, doubtful_codes(rows, left) if left.any() else left)
    apply(Rule.SAME_CLOSING, second_records(rows, left))
    return Screening(caught, left, listings & ~left, deeds.numbers)


def _no_sales_question(rows: Rows, rule: Rule) -> Question:
    price = rows.of(Role.PRICE)[0].name
    what = "unsold listings" if rule is Rule.UNSOLD else "leases"
    return Question(
        f"The file has only {what}, and no closed sale. Export closed sales; or, to learn "
        f'from these figures anyway, name "{price}" as the price.',
        "price",
        [price],
    )


def _token_limit(prices: np.ndarray) -> float:
    """A twentieth of the usual price, or less in a market whose prices range very widely."""
    if not len(prices):
        return 0.0
    # Where most transfers are for $10, the median itself is a token.
    real = prices[prices > np.quantile(prices, 0.9) / 1_000]
    middle, upper = np.quantile(real, [0.5, 0.75])
    return float(middle * np.clip((middle / upper) ** 5, 1 / 1_000, 1 / 20))
