"""Whether costly homes are really priced low: bias by tenth, by sale price and by estimate.

Homes that sold high include the lucky sales, so grouping by sale price makes any model look low
at the top. Grouping by the estimate uses only what is known before the sale.
"""

from dataclasses import dataclass

import numpy as np

from ..stats.metrics import bias, tiers
from .approaches import OLS, Fit
from .scores import Comparison

TENTHS = 10
BY_PRICE, BY_ESTIMATE = "by sale price", "by estimate"


@dataclass(frozen=True)
class BiasReading:
    # For each grouping, then each side: the bias in each tenth.
    biases: dict[str, dict[str, list[float]]]
    finding: str


def bias_reading(comparison: Comparison) -> BiasReading:
    study = comparison.study
    groupings = {
        BY_PRICE: tiers(study.prices, TENTHS),
        BY_ESTIMATE: tiers(study.ols.estimates, TENTHS),
    }
    biases = {
        grouping: {
            side: [
                bias(comparison.quotes(fit).estimates[rows], study.prices[rows])
                for rows in tenths == np.arange(TENTHS)[:, None]
            ]
            for side, fit in comparison.pair.items()
        }
        for grouping, tenths in groupings.items()
    }
    sold, expected = (tenths == TENTHS - 1 for tenths in groupings.values())
    return BiasReading(biases, _finding(comparison, sold, expected))


def _finding(comparison: Comparison, sold: np.ndarray, expected: np.ndarray) -> str:
    def leaning(fit: Fit, rows: np.ndarray) -> str:
        errors = (comparison.quotes(fit).estimates - comparison.study.prices)[rows]
        size = (
            f"{comparison.money(abs(errors.mean()))} too {'high' if errors.mean() > 0 else 'low'}"
        )
        beyond_chance = abs(errors.mean()) > 2 * errors.std(ddof=1) / np.sqrt(len(errors))
        return size if beyond_chance else f"{size}, which could be chance"

    text = (
        f"On the tenth of homes that sold for most, OLS looks {leaning(OLS, sold)}. On the tenth "
        f"that it expected to sell for most, which is all you know beforehand, it is "
        f"{leaning(OLS, expected)}."
    )
    if comparison.fit.is_ols:
        return text
    return f"{text} {comparison.fit.approach.doing} makes that {leaning(comparison.fit, expected)}."
