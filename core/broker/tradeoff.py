"""The error on ordinary homes against that on costly ones, as the weights grow stronger."""

from dataclasses import dataclass

from .approaches import OLS, Fit, every_strength
from .findings import change
from .scores import Comparison, FitErrors


@dataclass(frozen=True)
class TradeOff:
    curve: dict[Fit, FitErrors]
    others: dict[Fit, FitErrors]
    finding: str


def curve_fit(chosen: Fit) -> Fit:
    """An approach that has no weights is set against the curve for favouring costly homes."""
    return chosen if chosen.is_weighted else Fit("wls_costly")


def trade_off(comparison: Comparison) -> TradeOff:
    curve = {fit: comparison.scores(fit) for fit in every_strength(curve_fit(comparison.fit))}
    others = {
        fit: comparison.scores(fit)
        for fit in comparison.tested
        if fit not in curve and not fit.is_ols
    }
    return TradeOff(curve, others, _finding(comparison, curve | others))


def _finding(comparison: Comparison, scores: dict[Fit, FitErrors]) -> str:
    ols, chosen = comparison.scores(OLS), comparison.scores(comparison.fit)
    money = comparison.money
    text = (
        f"Your setting takes the error from {money(ols.rmse_costly)} to "
        f"{money(chosen.rmse_costly)} on costly homes, and from {money(ols.rmse_other)} to "
        f"{money(chosen.rmse_other)} on ordinary ones."
    )
    better = [
        fit
        for fit, score in scores.items()
        if change(chosen.rmse_costly, score.rmse_costly) < 0
        and change(chosen.rmse_other, score.rmse_other) < 0
    ]
    if not better:
        return f"{text} Nothing else on this chart does better on both."
    return f"{text} “{min(better, key=lambda fit: scores[fit].rmse).label}” does better on both."
