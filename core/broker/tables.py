"""A comparison's tables, as figures to download and as text to read."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..data.market import Facts
from ..errors import InputError
from ..formats import percent
from ..stats.metrics import bias, mdape, rmse
from .approaches import OLS
from .bias import TENTHS, BiasReading
from .costs import LOCAL, Advice, bounding_fit
from .quotes import quote
from .scores import THIRDS, Comparison


@dataclass(frozen=True, eq=False)
class FigureTable:
    figures: pd.DataFrame
    text: pd.DataFrame


def _table(
    comparison: Comparison,
    figures: pd.DataFrame,
    shares: Collection[str] = (),
    signed: Collection[str] = (),
) -> FigureTable:
    """Fractional numbers are money unless their header is among `shares`."""

    def written(header: str, value: object) -> str:
        if not isinstance(value, float):
            return f"{value:,}" if isinstance(value, int) else str(value)
        if header in shares:
            return percent(value, 1)
        return comparison.money(value, signed=header in signed)

    text = {header: [written(header, value) for value in figures[header]] for header in figures}
    return FigureTable(figures, pd.DataFrame(text))


def coverage_table(comparison: Comparison) -> FigureTable:
    """The share of unseen sales inside each band."""
    rows = []
    for side, fit in comparison.pair.items():
        scores = comparison.scores(fit)
        rows.append((f"{side}, flat rule", scores.flat_coverage, *scores.flat_coverage_by_third))
        rows.append((f"{side}, proper range", scores.coverage, *scores.coverage_by_third))
    shares = ["All sales", *THIRDS]
    return _table(comparison, pd.DataFrame(rows, columns=["Sales held by", *shares]), shares)


def tier_table(comparison: Comparison) -> FigureTable:
    study, costly = comparison.study, comparison.costly
    tiers = {"All": np.ones_like(costly), "Ordinary": ~costly, "Costly": costly}
    tiers |= {name: study.thirds == third for third, name in enumerate(THIRDS)}
    rows = []
    for tier, members in tiers.items():
        for side, fit in comparison.pair.items():
            pair = comparison.quotes(fit).estimates[members], study.prices[members]
            rows.append((tier, side, rmse(*pair), bias(*pair), mdape(*pair)))
    figures = pd.DataFrame(rows, columns=["Homes", "Fit", "Error", "Bias", "Typical miss"])
    return _table(comparison, figures, shares=["Typical miss"], signed=["Bias"])


def approach_table(comparison: Comparison) -> FigureTable:
    """A row for each fit that was tested."""
    rows = []
    for fit in comparison.tested:
        scores = comparison.scores(fit)
        errors = (scores.rmse, scores.rmse_other, scores.rmse_costly, scores.bias_top_third)
        rows.append((fit.label, *errors, *scores.coverage_by_third))
    amounts = ["Error, all", "Error, ordinary", "Error, costly", "Bias, upper third"]
    shares = [f"In range, {third.lower()}" for third in THIRDS]
    figures = pd.DataFrame(rows, columns=["Approach", *amounts, *shares])
    return _table(comparison, figures, shares, signed=amounts[-1:])


def bias_table(comparison: Comparison, reading: BiasReading) -> FigureTable:
    columns = {
        f"{side}, {grouping}": biases
        for grouping, sides in reading.biases.items()
        for side, biases in sides.items()
    }
    figures = pd.DataFrame({"Tenth": range(1, TENTHS + 1)} | columns)
    return _table(comparison, figures, signed=columns)


def cost_table(comparison: Comparison, advice: Advice) -> FigureTable:
    rows = [(item.label, item.cost, item.low, item.high) for item in advice.strategies]
    headers = ["Strategy", "Cost for each home", "95% interval, from", "95% interval, to"]
    return _table(comparison, pd.DataFrame(rows, columns=headers))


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
