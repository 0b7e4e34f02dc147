"""The lab's results as tables and sentences."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ...formats import MINUS, counted, first_few, listed, money, percent
from ..lab_recipes import BASELINE, Ensemble, Recipe, Single
from ..lab_recipes.combiners import Weights
from . import MOST_COMPARED, Entry
from .cross_validation import FittedEnsemble
from .fitting import Model
from .studies import ChoiceEffect, EliminationStep
from .tuning import Attempt


def identity(entries: Sequence[Entry]) -> tuple[str, ...]:
    """A cache key for whatever is drawn from these entries."""
    return tuple(entry.id for entry in entries)


def verdict(leaderboard: Sequence[Entry], is_running: bool = False) -> str:
    if not leaderboard:
        return "No model has been scored yet."
    best = leaderboard[0]
    sentence = (
        f"{best.name} does best of {counted(len(leaderboard), 'model')}{' so far' * is_running}, "
        f"with a median error of {percent(best.score.mdape, 1)} on sales that it never saw"
    )
    baseline = next((entry for entry in leaderboard[1:] if entry.recipe == Single(BASELINE)), None)
    if baseline:
        sentence += f", against {percent(baseline.score.mdape, 1)} for a plain price per area"
    return f"{sentence}."


def board_note(leaderboard: Sequence[Entry]) -> str:
    count = len(leaderboard[0].score.estimates)
    sales = "a random sample of " * (count == MOST_COMPARED) + counted(count, "sale")
    return (
        f"Cross-validated on {sales}: each fifth of them is priced by a fit on the rest, and the "
        f"whiskers show how much the fifths differ. {_close_rivals(leaderboard)}"
    )


def _close_rivals(leaderboard: Sequence[Entry]) -> str:
    """Names the entries that trail the best by less than twice the standard error of the gap."""
    best, rivals = leaderboard[0].score.by_fold, []
    for entry in leaderboard[1:]:
        gaps = entry.score.by_fold - best
        if gaps.mean() <= 2 * gaps.std(ddof=1) / np.sqrt(len(gaps)):
            rivals.append(entry.name)
    if not rivals:
        return ""
    return f"The leader's margin over {first_few(rivals, 3)} is small enough to be chance."


def too_slow_note(recipes: Sequence[Single], sales: int) -> str:
    models = listed([f"{recipe.label} ({recipe.sample:,})" for recipe in recipes])
    return (
        f"Some models are too slow to learn from {sales:,} sales. They can learn from a sample and "
        f"still be scored on all: {models}."
    )


def locked_note(leaderboard: Sequence[Entry], locked: Mapping[Recipe, float], sales: int) -> str:
    entry = next((entry for entry in leaderboard if entry.recipe in locked), None)
    if entry is None:
        return (
            f"The best of many scores is partly luck. So {counted(sales, 'sale')} are locked away "
            "from every model and score here. Test on them once you have chosen a model."
        )
    error = locked[entry.recipe]
    return (
        f"On the {counted(sales, 'locked sale')}, {entry.name} scores {error:.4f}, a gap of "
        f"{signed(error - entry.score.rmsle)} from its cross-validated score; a gap within about "
        f"twice its spread of {entry.score.spread:.4f} is chance. You have tested "
        f"{counted(len(locked), 'model')} here: the more you choose by this test, "
        "the less it proves."
    )


def leaderboard_table(
    leaderboard: Sequence[Entry], locked: Mapping[Recipe, float], currency: str
) -> pd.DataFrame:
    """Median error is in percent. The locked columns appear once an entry has been tested there."""
    rows = []
    for entry in leaderboard:
        score, tested = entry.score, locked.get(entry.recipe)
        rows.append(
            {
                "Model": entry.name,
                "Median error": 100 * score.mdape,
                "Log RMSE": score.rmsle,
                "Spread": score.spread,
                "Locked": "" if tested is None else f"{tested:.4f}",
                "Gap": "" if tested is None else signed(tested - score.rmsle),
                "RMSE": money(score.rmse, currency, digits=3),
                "Seconds": score.seconds,
                "Details": "; ".join(entry.recipe.details()),
            }
        )
    table = pd.DataFrame(rows)
    return table.loc[:, table.ne("").any()]


def signed(change: float) -> str:
    return f"{change:+z.4f}".replace("-", MINUS)


def error_correlations(entries: Sequence[Entry], prices: np.ndarray) -> pd.DataFrame:
    errors = {entry.name: np.log(entry.score.estimates / prices) for entry in entries}
    return pd.DataFrame(errors).corr().fillna(1.0)


def correlation_finding(correlations: pd.DataFrame) -> str:
    row, column = np.unravel_index(np.triu(1.5 - correlations, 1).argmax(), correlations.shape)
    return (
        f"{correlations.index[row]} and {correlations.columns[column]} differ most in their errors "
        f"(correlation {correlations.iat[row, column]:.2f}). Models gain from being combined when "
        "they are about as good as each other and miss on different homes."
    )


def ensemble_finding(ensemble: Entry, leaderboard: Sequence[Entry]) -> str:
    members = ensemble.recipe.members if isinstance(ensemble.recipe, Ensemble) else ()
    sentence = f"{ensemble.name} has a log RMSE of {ensemble.score.rmsle:.4f}"
    best = next((entry for entry in leaderboard if entry.recipe in members), None)
    if best is None:
        return f"{sentence}."
    beats = "beats" if ensemble.score.rmsle < best.score.rmsle else "does not beat"
    return f"{sentence}, which {beats} its best member, {best.name}, at {best.score.rmsle:.4f}."


def weights_note(recipe: Recipe, model: Model) -> str | None:
    if not (isinstance(recipe, Ensemble) and isinstance(model, FittedEnsemble)):
        return None
    if not isinstance(model.combiner, Weights):
        return f"Stacked on {'; '.join(recipe.details())}."
    pairs = zip(recipe.details(), model.combiner.shares, strict=True)
    return f"Weights: {'; '.join(f'{name} {percent(share)}' for name, share in pairs)}."


def effects_finding(recipe: Single, effects: Sequence[ChoiceEffect]) -> str:
    clear = sorted((effect for effect in effects if effect.is_clear), key=lambda it: it.change)
    gain, loss = "no single switch clearly helps", ""
    if clear and clear[0].change < 0:
        gain = (
            f"“{clear[0].label}” is the largest clear gain ({signed(clear[0].change)} in log RMSE)"
        )
    if clear and clear[-1].change > 0:
        loss = f", and “{clear[-1].label}” the largest clear loss ({signed(clear[-1].change)})"
    return f"For {recipe.label}, {gain}{loss}."


def enough_facts(curve: Sequence[EliminationStep]) -> EliminationStep:
    """The fewest facts whose error is within 1% of the least."""
    least = min(step.rmsle for step in curve)
    return next(step for step in curve if step.rmsle <= 1.01 * least)


def curve_finding(recipe: Single, curve: Sequence[EliminationStep]) -> str:
    enough, whole = enough_facts(curve), curve[-1]
    if enough is whole:
        return f"{recipe.label} does best with every fact: log RMSE {whole.rmsle:.4f}."
    return (
        f"{recipe.label} scores {enough.rmsle:.4f} with the best {counted(enough.count, 'fact')}, "
        f"against {whole.rmsle:.4f} with all {whole.count}."
    )


def tuning_finding(attempts: Sequence[Attempt]) -> str:
    first, best = attempts[0], min(attempts, key=lambda attempt: attempt.rmsle)
    tries, model = counted(len(attempts), "attempt"), first.recipe.label
    if best is first:
        return f"In {tries}, nothing beat the default settings of {model}: {first.rmsle:.4f}."
    return f"In {tries}, {model} went from a log RMSE of {first.rmsle:.4f} to {best.rmsle:.4f}."


def tuning_note(attempts: Sequence[Attempt]) -> str:
    best = min(attempts, key=lambda attempt: attempt.rmsle).recipe
    return (
        f"Best so far: {'; '.join(best.details()) or 'the defaults'}. The best joins the "
        "leaderboard when the search ends. Its score flatters it, since that score chose it; the "
        "locked fifth is the fair test."
    )
