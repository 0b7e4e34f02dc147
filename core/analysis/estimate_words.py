"""An estimate, its date and its reasons in plain sentences."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..data.columns import COORDINATE_ROLES, Column
from ..formats import day, listed, money, percent

if TYPE_CHECKING:
    from ..models.reasons import Reasons
    from ..models.valuer import Estimate

_NAMED_REASONS = 3


def as_shown(price: float) -> float:
    """The price to the four figures that `money` shows."""
    return float(f"{price:.4g}")


def range_text(estimate: "Estimate", currency: str) -> str:
    return f"{money(estimate.low, currency)} to {money(estimate.high, currency)}"


def range_sentence(estimate: "Estimate", currency: str) -> str:
    return (
        f"{percent(estimate.level)} of homes like this sell for {range_text(estimate, currency)}."
    )


def date_sentence(valued_at: pd.Timestamp | None, last_sale: pd.Timestamp | None) -> str:
    if valued_at is None or last_sale is None:
        return "The sales have no dates, so this is at the prices of their time."
    if valued_at == last_sale:
        return f"Valued as of {day(valued_at)}, the date of the last sale."
    if valued_at > last_sale:
        return f"Valued as of {day(valued_at)}, projected from the last sale on {day(last_sale)}."
    return f"Valued as of {day(valued_at)}."


def assumed_sentence(count: int, currency: str, without: "Estimate | None" = None) -> str:
    """`without` is the estimate from the entered facts alone."""
    facts, them = ("One fact is", "it") if count == 1 else (f"{count} facts are", "them")
    sentence = f"{facts} assumed from similar homes, and the range relies on {them}."
    return f"{sentence} Without {them}: {range_text(without, currency)}." if without else sentence


def useful_fact_sentence(column: Column) -> str:
    fact = "The exact location" if column.role in COORDINATE_ROLES else f"“{column.label}”"
    return f"{fact} is the unknown fact that would narrow the range most."


def reasons_sentence(reasons: "Reasons", currency: str) -> str:
    shown = main_reasons(reasons)
    gap = shown.estimate - shown.typical
    if not reasons.steps:
        return "This is the market's typical home. Change a fact to see what it adds or takes away."
    if not gap:
        return "This home is worth the same as the market's typical home."
    causes = [step.label for step in reasons.steps if step.amount * gap > 0][:_NAMED_REASONS]
    return (
        f"This home is worth {money(abs(gap), currency, digits=None)} "
        f"{'more' if gap > 0 else 'less'} than the market's typical home, "
        f"mainly for its {listed([in_sentence(cause) for cause in causes])}."
    )


def in_sentence(label: str) -> str:
    """`Living area` loses its capital; `HOA fee` and `GrLivArea` keep theirs."""
    return label[0].lower() + label[1:] if label[1:].islower() else label


def main_reasons(reasons: "Reasons", count: int = 8) -> "Reasons":
    """The largest steps and one line for the rest, rounded so that they add up as shown."""
    unit = 10.0 ** (np.floor(np.log10(reasons.estimate)) - 3)
    main = [step for step in reasons.steps[:count] if abs(step.amount) >= unit / 2]
    rest = [step for step in reasons.steps if step.amount and step not in main]
    if len(rest) > 1:
        amount = sum(step.amount for step in rest)
        rest = [replace(rest[0], label=f"{len(rest)} other facts", value="", amount=amount)]
    steps = [*main, *rest]
    remaining = np.cumsum([0, *(step.amount for step in reversed(steps))])[::-1]
    totals = np.round((reasons.estimate - remaining) / unit) * unit
    rounded = zip(steps, np.diff(totals).tolist(), strict=True)
    return replace(
        reasons,
        typical=float(totals[0]),
        steps=tuple(replace(step, amount=amount) for step, amount in rounded if amount),
        estimate=float(totals[-1]),
    )
