"""What a comparison shows, in sentences."""

import numpy as np

from ..formats import counted, percent
from .broker_approaches import OLS, Fit, effective_sales
from .broker_scores import THIRDS, Comparison
from .broker_study import FOLDS

_NO_CHANGE = 0.005


def verdict(comparison: Comparison) -> str:
    fit, money = comparison.fit, comparison.money
    before, after = comparison.scores(OLS), comparison.scores(fit)
    costly = f"homes above {money(comparison.threshold)}"
    if fit.is_ols:
        return (
            f"At strength zero WLS is plain OLS, whose error is {money(before.rmse_costly)} on "
            f"{costly} and {money(before.rmse_other)} on the rest."
        )
    top, rest = (
        change(before.rmse_costly, after.rmse_costly),
        change(before.rmse_other, after.rmse_other),
    )
    link = "but" if top * rest < 0 else "and"
    return (
        f"{fit.approach.doing} {_moves(top, f'the error on {costly}')}, {link} "
        f"{_moves(rest, 'it on the rest')}."
    )


def change(before: float, after: float) -> float:
    """As a share of `before`; exactly 0 where it would round to 0%."""
    share = after / before - 1 if before else 0.0
    return share if abs(share) >= _NO_CHANGE else 0.0


def _moves(share: float, what: str) -> str:
    if not share:
        return f"barely changes {what}"
    return f"{'raises' if share > 0 else 'cuts'} {what} by {percent(abs(share))}"


def error_summary(comparison: Comparison, fit: Fit) -> str:
    scores = comparison.scores(fit)
    return (
        f"Error {comparison.money(scores.rmse_other)} on ordinary homes, "
        f"{comparison.money(scores.rmse_costly)} on costly ones"
    )


def how_tested(comparison: Comparison) -> str:
    study = comparison.study
    tested = counted(len(study.scored), "sale")
    if study.recipe.split:
        text = f"Tested on {tested} that were kept out of the fit"
    else:
        text = f"Tested on {tested}, each priced by a line that never saw it ({FOLDS} folds)"
    if len(study.market) < study.all_sales:
        text += f", from a random sample of the market's {study.all_sales:,}"
    return text + "."


def impossible_prices(comparison: Comparison) -> str | None:
    counts = {
        side: int(np.sum(comparison.quotes(fit).estimates <= 0))
        for side, fit in comparison.pair.items()
    }
    side = max(counts, key=counts.__getitem__)
    if not counts[side]:
        return None
    return (
        f"{side} puts {counted(counts[side], 'home')} at zero or less, as a straight line can. "
        "Using the log of the price, under Model settings, rules that out."
    )


def band_finding(comparison: Comparison) -> str:
    flat, proper = comparison.scores(OLS), comparison.scores(comparison.fit)
    worst = int(np.argmin(flat.flat_coverage_by_third))
    return (
        f"A {percent(comparison.level)} range should hold {percent(comparison.level)} of sales. "
        f"With OLS, the same margin for every home holds {percent(flat.flat_coverage)} overall "
        f"and {percent(flat.flat_coverage_by_third[worst])} in the {THIRDS[worst].lower()} of the "
        f"market; the proper {comparison.fit.approach.short} range holds "
        f"{percent(proper.coverage)} and {percent(proper.coverage_by_third[worst])}."
    )


def weight_finding(weights: np.ndarray) -> str:
    if not np.ptp(weights):
        return f"All {counted(len(weights), 'sale')} count the same."
    return (
        f"With these weights, {counted(len(weights), 'sale')} tell as much as "
        f"{effective_sales(weights):,.0f} would if each counted the same. The heaviest counts "
        f"{weights.max() / weights.mean():,.1f} times as much as the average."
    )
