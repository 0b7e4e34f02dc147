"""Checks of a least-squares fit on the sales that it learnt from, each with a one-line reading."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from statsmodels.stats.diagnostic import het_breuschpagan

from ..errors import InputError
from ..formats import counted, listed, number, percent
from ..stats.collinearity import HIGH_INFLATION, variance_inflation
from ..stats.metrics import tiers
from .approaches import Fit
from .equation import regress
from .study import Study

COOK_LIMIT = 0.5
_BEYOND_THREE_SD = 0.0027
_CHANCE = 0.05
_UNEVEN = 1.25
_EXACT = 1e-9


@dataclass(frozen=True, eq=False)
class Diagnostics:
    names: np.ndarray
    prices: np.ndarray
    fitted: np.ndarray
    # Weighted, and divided by their own standard errors.
    residuals: np.ndarray
    leverage: np.ndarray
    cooks: np.ndarray
    breusch_pagan: float
    breusch_pagan_p: float
    inflation: pd.DataFrame

    @cached_property
    def table(self) -> pd.DataFrame:
        """The most influential sale first."""
        columns = {
            "Home": self.names,
            "Price": self.prices,
            "Fitted": self.fitted,
            "Standardised error": self.residuals,
            "Leverage": self.leverage,
            "Cook's distance": self.cooks,
        }
        return pd.DataFrame(columns).sort_values("Cook's distance", ascending=False)

    @property
    def inflation_text(self) -> pd.DataFrame:
        return self.inflation.assign(VIF=[number(factor, 2) for factor in self.inflation["VIF"]])

    @property
    def finding(self) -> str:
        concerns = {
            "more very large misses than a bell curve expects": self._has_long_tails,
            "errors whose size depends on the home": self.breusch_pagan_p < _CHANCE,
            "a sale that bends the line": self.cooks.max() > COOK_LIMIT,
            "facts that repeat each other": self.inflation["VIF"].max() > HIGH_INFLATION,
        }
        found = [concern for concern, holds in concerns.items() if holds]
        return f"This fit has {listed(found)}." if found else "This fit passes every check."

    @property
    def _tails(self) -> tuple[int, float]:
        """How many errors lie beyond three SDs, and how many a bell curve would put there."""
        return int(np.sum(np.abs(self.residuals) > 3)), _BEYOND_THREE_SD * len(self.residuals)

    @property
    def _has_long_tails(self) -> bool:
        far, expected = self._tails
        return far > expected + 2 * np.sqrt(expected)

    @property
    def shape_reading(self) -> str:
        far, expected = self._tails
        if not self._has_long_tails:
            return "Very large misses are no more common than a bell curve expects."
        return (
            f"Very large misses are more common than a bell curve expects: {far:,} lie beyond "
            f"three standard deviations, against about {expected:,.0f}."
        )

    @property
    def spread_reading(self) -> str:
        thirds = tiers(self.fitted, 3)
        cheap, costly = (np.abs(self.residuals[thirds == third]).mean() for third in (0, 2))
        if max(cheap, costly) <= _UNEVEN * min(cheap, costly):
            return "Errors are about the same size at both ends of the market."
        larger, smaller = ("upper", "lower") if costly > cheap else ("lower", "upper")
        return (
            f"Errors in the {smaller} third of the market are only "
            f"{percent(min(cheap, costly) / max(cheap, costly))} the size of those in the {larger}."
        )

    @property
    def influence_reading(self) -> str:
        strong = int(np.sum(self.cooks > COOK_LIMIT))
        name, distance = self.names[self.cooks.argmax()], self.cooks.max()
        most = f"the strongest pull is from {name} (Cook's distance {distance:.2f})"
        if not strong:
            return f"No single sale bends the line much; {most}."
        return f"The line is bent by {counted(strong, 'sale')}, worth checking; {most}."

    @property
    def evenness_reading(self) -> str:
        chance = "p < 0.001" if self.breusch_pagan_p < 0.001 else f"p = {self.breusch_pagan_p:.3f}"
        figures = f"(statistic {self.breusch_pagan:,.1f}, {chance})"
        if self.breusch_pagan_p < _CHANCE:
            return f"The size of errors depends on the kind of home, beyond chance {figures}."
        return f"There is no sign that the size of errors depends on the kind of home {figures}."

    @property
    def overlap_reading(self) -> str:
        overlapping = self.inflation["Fact"][self.inflation["VIF"] > HIGH_INFLATION].tolist()
        if not overlapping:
            return f"No fact merely repeats the others: every VIF is under {HIGH_INFLATION}."
        return (
            f"Other facts nearly repeat {listed(overlapping)}: estimates are unharmed, but read "
            "those coefficients with care."
        )


def diagnose(study: Study, fit: Fit) -> Diagnostics:
    """For OLS or a weighted fit."""
    (regression,) = regress(study, fit)
    results, market, training = regression.results, study.market, study.training
    if results.rsquared > 1 - _EXACT:
        raise InputError("The line fits every sale exactly, so there are no errors to check.")
    model = results.model
    # statsmodels' influence measures leave the weights out of a weighted fit's residuals.
    leverage = np.minimum(np.sum(model.wexog * model.pinv_wexog.T, axis=1), 1 - _EXACT)
    residuals = results.wresid / np.sqrt(results.scale * (1 - leverage))
    statistic, chance, *_ = het_breuschpagan(results.wresid, training.matrix)
    factors = pd.DataFrame(
        {
            "Fact": [step.term.column.label for step in regression.steps],
            "VIF": variance_inflation(training.matrix[:, 1:]),
        }
    )
    return Diagnostics(
        names=market.names(market.sales).to_numpy()[market.trainable],
        prices=training.prices,
        fitted=training.in_money(results.fittedvalues),
        residuals=residuals,
        leverage=leverage,
        cooks=np.square(residuals) * leverage / (1 - leverage) / len(results.params),
        breusch_pagan=float(statistic),
        breusch_pagan_p=float(chance),
        inflation=factors.groupby("Fact", as_index=False, sort=False).max(),
    )
