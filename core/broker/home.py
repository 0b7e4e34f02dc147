"""One home, priced under each strategy."""

import numpy as np
import pandas as pd

from ..data.market import Facts
from ..errors import InputError
from ..formats import percent
from .approaches import OLS
from .costs import LOCAL, bounding_fit
from .quotes import quote
from .scores import Comparison
from .tables import FigureTable


def home_table(comparison: Comparison, facts: Facts) -> FigureTable:
    """As of the last sale. A strategy that gives no quote has no estimate."""
    study, market = comparison.study, comparison.study.market
    if refusal := market.extent.screen(market.frame([facts]))[2][0]:
        raise InputError(f"{refusal}.")
    if market.dates is not None:
        facts = {**facts, str(market.dates.name): market.dates.max()}
    home = study.design.matrix(study.encoder.transform(market.frame([facts])))
    rows = {}
    for fit in comparison.tested:
        quotes = quote(study.training, fit, home)
        estimate = quotes.estimates[0]
        low, high = np.maximum(quotes.band(comparison.level), 0)[:, 0]
        rows[fit.label] = (estimate, low, high) if estimate > 0 else (np.nan,) * 3
    bound = (np.nan, rows[bounding_fit(comparison).label][1], np.nan)
    rows[LOCAL] = bound if rows[OLS.label][0] > comparison.threshold else rows[OLS.label]
    figures = [(label, *row) for label, row in rows.items()]
    text = [(label, *_written(comparison, *row)) for label, row in rows.items()]
    return FigureTable(
        pd.DataFrame(figures, columns=["Strategy", "Estimate", "Low", "High"]),
        pd.DataFrame(text, columns=["Strategy", "Quote", f"{percent(comparison.level)} range"]),
    )


def _written(comparison: Comparison, estimate: float, low: float, high: float) -> tuple[str, str]:
    money = comparison.money
    if not np.isnan(estimate):
        return money(estimate), f"{money(low)} to {money(high)}"
    return "No quote", "The line falls below zero" if np.isnan(low) else f"At least {money(low)}"
