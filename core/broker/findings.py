"""What a comparison shows, in sentences."""

import numpy as np

from ..formats import counted, percent
from .approaches import OLS, effective_sales
from .scores import THIRDS, Comparison
from .study import FOLDS

_NO_CHANGE = 0.005
_DOMINANT = 0.75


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


def error_summary(comparison: Comparison) -> str:
    scores = comparison.scores(comparison.fit)
    return (
        f"Error {comparison.money(scores.rmse_other)} on ordinary homes, "
        f"{comparison.money(scores.rmse_costly)} on costly ones"
    )


def how_tested(comparison: Comparison) -> str:
    study = comparison.study
    tested = counted(len(study.scored), "sale")
    if study.specification.split:
        text = f"Tested on {tested} that were kept out of the fit"
    else:
        text = f"Tested on {tested}, each priced by a line that never saw it ({FOLDS} folds)"
    if len(study.market) < study.all_sales:
        text += f", from a random sample of the market's {study.all_sales:,}"
    return text + "."


def cautions(comparison: Comparison) -> list[str]:
    """What a line in raw price gets wrong on this market, and the way out."""
    study, found = comparison.study, []
    counts = {
        side: int(np.sum(comparison.quotes(fit).estimates <= 0))
        for side, fit in comparison.pair.items()
    }
    if counts[side := max(counts, key=counts.__getitem__)]:
        found.append(f"{side} puts {counted(counts[side], 'home')} at zero or less.")
    squares = np.sort(np.square(study.ols.estimates - study.prices))[::-1]
    few = -(-len(squares) // 100)
    if squares[:few].sum() > _DOMINANT * squares.sum():
        found.append(f"Most of the OLS error comes from {counted(few, 'sale')}, worth checking.")
    if found and not study.specification.log_price:
        found.append("Try the log of the price, under Model settings.")
    return found


def band_finding(comparison: Comparison) -> str:
    flat, proper = comparison.scores(OLS), comparison.scores(comparison.fit)
    worst = int(np.argmin(flat.flat_coverage_by_third))
    return (
        f"With OLS, one flat margin for every home holds {percent(flat.flat_coverage)} of all "
        f"sales, and {percent(flat.flat_coverage_by_third[worst])} in the {THIRDS[worst].lower()} "
        f"of the market. The proper {comparison.fit.approach.short} range holds "
        f"{percent(proper.coverage)} of all, and {percent(proper.coverage_by_third[worst])} there."
    )


def weight_finding(weights: np.ndarray) -> str:
    if not np.ptp(weights):
        return f"All {counted(len(weights), 'sale')} count the same."
    return (
        f"With these weights, {counted(len(weights), 'sale')} tell as much as "
        f"{effective_sales(weights):,.0f} would if each counted the same. The heaviest counts "
        f"{weights.max() / weights.mean():,.1f} times as much as the average."
    )
