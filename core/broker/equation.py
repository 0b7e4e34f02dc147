"""The regression on all sales, fitted by statsmodels and put in words."""

from collections import Counter
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
from statsmodels.genmod.families import Gamma, links
from statsmodels.genmod.generalized_linear_model import GLM
from statsmodels.regression.linear_model import WLS

from ..data.columns import DATE_ROLES, NO, YEAR_ROLES, YES
from ..features.terms import LevelsTerm, Term, expand, independent
from ..formats import MINUS, UNKNOWN, counted, number, percent
from ..stats.regression import gamma_regression
from .approaches import OLS, Fit, upper_line_from
from .scores import Comparison
from .study import Study
from .training import TrainingSales

_LARGER = 0.1


@dataclass(frozen=True)
class Coefficient:
    """The change in a home that one coefficient prices."""

    term: Term
    variable: str
    words: str
    size: float = 1.0


@dataclass(frozen=True, eq=False)
class FullFit:
    """statsmodels' `results`, in the file's units: the intercept, then one entry for each step."""

    title: str
    results: Any
    steps: tuple[Coefficient, ...]
    log_price: bool
    # Categories whose commonest level none of its sales has: their steps start from another.
    unanchored: frozenset[Term]

    @property
    def equation(self) -> str:
        intercept, *slopes = self.results.params
        parts: dict[Term, str] = {}
        for step, slope in zip(self.steps, slopes, strict=True):
            term = step.term
            if isinstance(term, LevelsTerm) and len(term.names) > 2:
                parts[term] = f"+ an amount for {term.column.label}"
            else:
                parts[term] = (
                    f"{MINUS if slope < 0 else '+'} {number(abs(slope), 5)} × {step.variable}"
                )
        price = "log(Price)" if self.log_price else "Price"
        return "\n  ".join([f"{price} = {number(intercept, 5)}", *parts.values()])

    def effects(self, typical: float) -> dict[Coefficient, np.ndarray]:
        """Each step's worth and its 95% interval; a percentage becomes money at `typical`."""
        figures = np.column_stack([self.results.params, self.results.conf_int()])[1:]
        figures = figures * np.array([step.size for step in self.steps])[:, None]
        if self.log_price:
            figures = typical * np.expm1(np.minimum(figures, 20))
        pairs = zip(self.steps, figures, strict=True)
        return {step: worth for step, worth in pairs if step.term not in self.unanchored}


def regress(study: Study, fit: Fit) -> tuple[FullFit, ...]:
    """One regression, or two for two lines. Errors are robust unless weights are variances."""
    training, terms = study.training, study.design.terms
    facts = study.facts[study.market.trainable]
    steps = [step for term in terms for step in _steps(term, facts)]
    log_price = training.log_price or fit.name == "gamma"
    parts = {fit.approach.short: np.ones(len(facts), dtype=bool)}
    if fit.name == "two_lines":
        upper = training.guesses > upper_line_from(training, fit.costly_share)
        parts = {"Ordinary line": ~upper, "Costly line": upper}
    regressions = []
    for title, rows in parts.items():
        matrix = expand(terms, facts[rows])
        if rows.any() and (kept := independent(matrix)).sum() < rows.sum():
            results = _results(training, fit, matrix[:, kept], rows)
            used = tuple(compress(steps, kept[1:]))
            unanchored = _unanchored(terms, facts[rows])
            regressions.append(FullFit(title, results, used, log_price, unanchored))
    return tuple(regressions)


def _unanchored(terms: tuple[Term, ...], facts: np.ndarray) -> frozenset[Term]:
    categories = (term for term in terms if isinstance(term, LevelsTerm))
    return frozenset(term for term in categories if term.expand(facts).any(axis=1).all())


def _results(training: TrainingSales, fit: Fit, matrix: np.ndarray, rows: np.ndarray) -> Any:
    if fit.name == "gamma":
        model = GLM(training.prices, matrix, family=Gamma(links.Log()))
        return model.fit(start_params=gamma_regression(matrix, training.prices))
    model = WLS(training.target[rows], matrix, weights=fit.weights(training)[rows])
    robust = fit.is_weighted and not (fit.is_ols or fit.weights_are_variances)
    return model.fit(cov_type="HC1" if robust else "nonrobust", use_t=True)


def _steps(term: Term, facts: np.ndarray) -> list[Coefficient]:
    column, label = term.column, term.column.label
    if isinstance(term, LevelsTerm):
        usual, *others = term.names
        if set(term.names) == {YES, NO}:
            variable = label if usual == NO else f"No {label}"
            return [
                Coefficient(
                    term, variable, f"{label}: Yes rather than No", 1 if usual == NO else -1
                )
            ]
        return [
            Coefficient(term, f"{label} is {name}", f"{label}: {name} rather than {usual}")
            for name in others
        ]
    if term.floor is not None:
        words = f"{label}: {percent(_LARGER)} larger"
        return [Coefficient(term, f"log({label})", words, np.log1p(_LARGER))]
    if column.role in DATE_ROLES:
        return [Coefficient(term, f"{label} in years", f"{label}: a year later")]
    values = term.expand(facts)
    size = 10.0 ** round(np.log10(values.std() or 1) - 0.15)
    size = size if np.any(values % 1) else max(size, 1)
    amount = f"{number(size)} {column.unit}".strip()
    more = f"{counted(int(size), 'year')} later" if column.role in YEAR_ROLES else f"{amount} more"
    return [Coefficient(term, label, f"{label}: {more}", size)]


@dataclass(frozen=True, eq=False)
class Equations:
    regressions: tuple[FullFit, ...]
    # For reading: each step's worth in money. For download: the coefficients themselves.
    worth: pd.DataFrame
    coefficients: pd.DataFrame
    finding: str
    notes: str


def equations(comparison: Comparison) -> Equations:
    study, money = comparison.study, comparison.money
    (ols,) = regress(study, OLS)
    regressions = (ols,) if comparison.fit.is_ols else (ols, *regress(study, comparison.fit))
    typical = float(np.median(study.training.prices))
    cells = {
        regression.title: {
            step: f"{money(worth, signed=True)} ({money(min(ends))} to {money(max(ends))})"
            for step, (worth, *ends) in regression.effects(typical).items()
        }
        for regression in regressions
    }
    # A long list of neighbourhoods goes last, so that it hides nothing.
    lengths = Counter(step.term for step in ols.steps)
    steps = sorted(ols.steps, key=lambda step: lengths[step.term])
    worth = pd.DataFrame(
        {"All else being equal": [step.words for step in steps]}
        | {title: [of.get(step, UNKNOWN) for step in steps] for title, of in cells.items()}
    )
    finding = (
        f"With {counted(len(study.design.terms), 'fact')}, OLS accounts for "
        f"{percent(ols.results.rsquared)} of the differences in price between these sales."
    )
    spread = np.sqrt(ols.results.scale)
    notes = (
        f"OLS on all {len(study.training.prices):,} sales: R² {ols.results.rsquared:.4f}, "
        f"residual SD {number(spread, 5)}. Brackets hold 95% intervals."
    )
    if regressions[-1].log_price:
        notes += f" Where facts add a percentage, it is shown for a home of {money(typical)}."
    coefficients = pd.concat(map(_coefficients, regressions), ignore_index=True)
    return Equations(regressions, worth, coefficients, finding, notes)


def _coefficients(regression: FullFit) -> pd.DataFrame:
    results = regression.results
    low, high = results.conf_int().T
    return pd.DataFrame(
        {
            "Fit": regression.title,
            "Variable": ["Intercept", *(step.variable for step in regression.steps)],
            "Coefficient": results.params,
            "Standard error": results.bse,
            "95% low": low,
            "95% high": high,
            "p": results.pvalues,
        }
    )
