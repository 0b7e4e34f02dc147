"""An estimate, its date and its reasons in plain sentences."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..data.columns import COORDINATE_ROLES, Column
from ..data.market import Facts
from ..formats import counted, day, listed, money, percent

if TYPE_CHECKING:
    from ..models.valuer.model import Estimate, Valuer
    from ..models.valuer.reasons import Reasons
    from .form.fields import Form

_NAMED_REASONS, _SHOWN_REASONS = 3, 8


def as_shown(price: float) -> float:
    """The price to the four figures that `money` shows."""
    return float(f"{price:.4g}")


def range_text(estimate: "Estimate", currency: str) -> str:
    return f"{money(estimate.low, currency)} to {money(estimate.high, currency)}"


def range_sentence(estimate: "Estimate", currency: str, homes: str = "like this") -> str:
    return f"{percent(estimate.level)} of homes {homes} sell for {range_text(estimate, currency)}."


def date_sentence(valued_at: pd.Timestamp | None, last_sale: pd.Timestamp | None) -> str:
    if valued_at is None or last_sale is None:
        return "The sales have no dates, so this is at the prices of their time."
    if valued_at == last_sale:
        return f"Valued as of {day(valued_at)}, the date of the last sale."
    if valued_at > last_sale:
        return f"Valued as of {day(valued_at)}, projected from the last sale on {day(last_sale)}."
    return f"Valued as of {day(valued_at)}."


def progress_sentence(
    form: "Form", home: Facts, estimate: "Estimate", typical: "Estimate", useful: Column | None
) -> str:
    """How far the facts given have narrowed the range, and which would narrow it most."""
    given = len(form.fields.keys() & home.keys())
    widths = np.log([estimate.high / estimate.low, typical.high / typical.low])
    sentence = f"{counted(given, 'fact')} given"
    if not given:
        sentence = "Fill in what you know, and the range narrows"
    elif widths[0] < 0.99 * widths[1]:
        sentence += f": the range is {percent(1 - widths[0] / widths[1])} narrower than with none"
    if useful is None:
        return f"{sentence}." if form.fields else ""
    fact = "The exact location" if useful.role in COORDINATE_ROLES else f"“{useful.label}”"
    return f"{sentence}. {fact} would help most."


def reasons_for(valuer: "Valuer", facts: Facts, estimate: "Estimate") -> "Reasons":
    """Ending at the estimate, even at a saved one that today's valuer would not give."""
    reasons = valuer.reasons(facts, estimate.valued_at)
    if not reasons.steps or (gap := estimate.price - reasons.estimate) == 0:
        return reasons
    since = replace(reasons.steps[0], label="Difference from today's model", value="", amount=gap)
    return replace(reasons, steps=(*reasons.steps, since), estimate=estimate.price)


def reasons_sentence(reasons: "Reasons", currency: str) -> str:
    shown = main_reasons(reasons)
    gap = shown.estimate - shown.typical
    if not reasons.steps:
        return "This is the market's typical price. Give a fact to see what it adds or takes away."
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


def main_reasons(reasons: "Reasons") -> "Reasons":
    """The largest steps and one line for the rest, rounded so that they add up as shown."""
    unit = 10.0 ** (np.floor(np.log10(reasons.estimate)) - 3)
    main = [step for step in reasons.steps[:_SHOWN_REASONS] if abs(step.amount) >= unit / 2]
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
